"""The range of margins that goes with a game's spread and win probability."""

from itertools import pairwise
from statistics import NormalDist
from typing import NamedTuple

from hoopcast.model.forecast.parts import Prediction

BAND_TOPS = (5, 10, 20)  # Wins by 1–5 points, 6–10, 11–20, and more.
LIKELY = 0.8  # The share of games that should end in the likely range.
# Nearer to an even game or to a sure one, a forecast's rounding hides how widely margins vary.
LEAST_SPREAD, LEAST_CHANCE = 0.02, 1e-5
USUAL_DEVIATION = 11.0  # Points, for such games.

_NORMAL = NormalDist()
_REACH = _NORMAL.inv_cdf((1 + LIKELY) / 2)
_EDGES = [*(-top - 0.5 for top in BAND_TOPS[::-1]), 0, *(top + 0.5 for top in BAND_TOPS)]


class MarginRange(NamedTuple):
    """How a game may end, in home points less away points."""

    low: int  # The ends of the likely range.
    high: int
    bands: list[float]  # Each band's chance, from the widest away win to the widest home win.


def margin_curve(chance: float, spread: float) -> NormalDist:
    """The bell curve of a side's margin: around its spread, and as wide as gives it its chance."""
    if min(chance, 1 - chance) < LEAST_CHANCE:
        return NormalDist(spread, USUAL_DEVIATION)
    lead = _NORMAL.inv_cdf(chance)  # In standard deviations.
    telling = abs(spread) > LEAST_SPREAD and spread * lead > 0
    deviation = spread / lead if telling else USUAL_DEVIATION
    return NormalDist(lead * deviation, deviation)


def margin_range(prediction: Prediction) -> MarginRange:
    """A game's likely range of margins, and the chance of each band."""
    curve = margin_curve(prediction.home_win_prob, prediction.home_margin)
    below, reach = [0, *map(curve.cdf, _EDGES), 1], _REACH * curve.stdev
    low, high = round(curve.mean - reach) or -1, round(curve.mean + reach) or 1  # None ends level.
    return MarginRange(low, high, [upper - lower for lower, upper in pairwise(below)])
