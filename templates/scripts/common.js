// What the other scripts share. They are joined into one file, each in a block of its own.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** An element with properties and children. Text stays text. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A path from the top of the site, as an address. */
const siteUrl = (path) => new URL(path, document.querySelector(".brand").href).href;

const loading = new Map();

/** The data in one of the site's script files. Unlike `fetch`, this works from disk. */
function load(src) {
  if (!loading.has(src)) {
    const script = element("script", { src });
    const data = new Promise((resolve, reject) => {
      script.onload = () => resolve(script.data);
      script.onerror = () => {
        loading.delete(src);
        reject(new Error("The numbers did not load. There may be newer ones: reload the page."));
      };
    });
    loading.set(src, data);
    document.head.append(script);
  }
  return loading.get(src);
}

const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** What the reader has chosen is kept after the address's #, so that it can be shared. */
const choices = () => new URLSearchParams(location.hash.slice(1));

function remember(chosen) {
  const kept = new URLSearchParams(Object.entries(chosen).filter(([, value]) => value));
  history.replaceState(null, "", Object.assign(new URL(location), { hash: kept }));
}

/** Lower case without accents or punctuation, for matching what is typed. */
const plain = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’.&]/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim();

/** The twin of `percent` in model/formatting.py, which rounds a half to the even number. */
function percent(chance) {
  if (chance < 0.01) return "<1%";
  if (chance > 0.99) return ">99%";
  const exact = 100 * chance;
  return `${exact % 1 === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact)}%`;
}

/** The shade of a cell that reads `text`, from 0 to 100. */
const shadeOf = (text) => (text.startsWith("<") ? 0 : Number(text.replace(/\D/g, "")));

function shade(cell, text) {
  cell.textContent = text;
  cell.classList.toggle("heat", shadeOf(text) > 0);
  cell.classList.toggle("nil", shadeOf(text) === 0);
  cell.style.setProperty("--p", shadeOf(text));
  return cell;
}
