"""Leagues, each described by a TOML file in this folder."""

import tomllib
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from model.leagues.rules import Rules

BUILT_IN = ("wnba", "ncaam", "ncaaw")


class League(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A league's names, calendar and rules."""

    key: str
    name: str
    short_name: str
    default_model: str
    # Games from this month on belong to the season that ends next year. 13 means none do.
    first_month: int = 13
    # Each entry changes the rules `since` a season, or `only` in one. Later entries win.
    seasons: list[dict[str, Any]] = []

    def season_of(self, day: date) -> int:
        return day.year + (day.month >= self.first_month)

    def rules(self, season: int) -> Rules:
        merged: dict[str, Any] = {}
        for entry in self.seasons:
            change = dict(entry)
            if change.pop("since", 0) <= season == change.pop("only", season):
                merged = _overlay(merged, change)
        return msgspec.convert(merged, Rules)


def _overlay(base: dict[str, Any], change: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _overlay(base[key], value) if isinstance(base.get(key), dict) and value else value
        for key, value in change.items()
    }


@cache
def built_in(key: str) -> League:
    """One of the leagues that ship with Hoopcast."""
    text = files(__name__).joinpath(f"{key}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text) | {"key": key}, League)
