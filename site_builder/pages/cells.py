"""The HTML of table cells. A site has some 200,000, so they are cached and not made by macros."""

from functools import cache, lru_cache

import numpy as np
from markupsafe import Markup

from hoopcast.model.arrays import Floats, Ints
from hoopcast.model.forecast.parts import Team
from hoopcast.model.wording import formatting

BLANK = Markup("<td></td>")
# A class and a text. Color is kept for what is still in doubt.
UNSHADED = {"100%": ("sure", "✓"), "0%": ("nil", "—"), "<1%": ("nil", "<1%"), "": ("nil", "")}


@lru_cache(maxsize=2**14)  # Most are the same few counts of simulated seasons.
def chance(probability: float, proved: bool = False, extra: bool = False) -> Markup:
    """A cell shaded by a chance. An `extra` one is folded away on a phone."""
    return shaded(formatting.percent(probability, proved), extra)


def odds(team: Team, key: str, extra: bool = False) -> Markup:
    """A cell with a team's chance of an outcome."""
    return chance(team.odds[key], key in team.proved, extra)


@cache
def shaded(percent: str, extra: bool = False) -> Markup:
    """A cell shaded by a formatted percentage. A certainty shows as a check or a dash."""
    kind, text = UNSHADED.get(percent, ("heat", percent))
    style = Markup(' style="--p:{}"').format(percent.strip(">%")) if kind == "heat" else ""
    return Markup('<td class="{}"{}>{}</td>').format(kind + " extra" * extra, style, text)


@cache
def compact(percent: str) -> Markup:
    """A shaded cell for a crowded grid: without the percent sign, and with a dot for "<1%"."""
    return Markup(str(shaded(percent)).replace("&lt;1%", "·").replace("%", ""))


def change(value: float | None, model: str) -> Markup:
    """A rating's change, colored by its sign."""
    return _signed(formatting.rating_change(value, model))


@cache
def _signed(text: str) -> Markup:
    direction = {"+": "up", formatting.MINUS: "down"}.get(text[:1], "quiet")
    return Markup('<span class="{}">{}</span>').format(direction, text)


def whole_percents(chances: Floats) -> Ints:
    """Chances as `formatting.percent` rounds them, a byte each: 0 is "<1%", and 100 is ">99%"."""
    percents = np.where(chances < 0.01, 0, np.where(chances > 0.99, 100, np.rint(100 * chances)))
    return percents.astype(np.uint8)
