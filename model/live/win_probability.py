"""A home team's chance of winning, from the score, the clock and the pregame forecast.

The lead, plus the part of the favorite's edge that is still to come, is measured against how far
the margin can yet move. docs/models.md#live-win-probability gives the method.
"""

from functools import cache
from importlib.resources import files

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from hoopcast.model.arrays import Floats
from hoopcast.model.live.clock import OVERTIME_SECONDS, REGULATION_SECONDS, GameClock
from hoopcast.model.log_odds import logistic

# No game is certain before its final: a score can be wrong, and free throws follow the buzzer.
LEAST_CHANCE = 1e-4
AT_THE_BUZZER = 0.2  # Points of scale at 0:00, where a lead of one held in 98% of women's plays.
SHOT_SECONDS = 1.0  # With this long left, half of a last shot's variance remains.
NORMAL_PER_LOGISTIC = 1.7  # A logistic curve of scale 1 is close to a normal one this wide.
STEEPEST = 6  # Keeps sinh finite. It is far past `LEAST_CHANCE`.


class LiveConstants(msgspec.Struct, frozen=True):
    """The fitted constants of one league's live model.

    A scale is the lead, in points, that is worth one unit of log odds.
    """

    whole_game: float  # The scale of 40 minutes' play. Its square shrinks with the clock.
    last_shot: float  # The scale of fouls and a last shot, which lasts to the final second.
    fade: float  # The favorite's edge shrinks as the share of time left, to this power.
    tails: float  # How much faster than log odds a large advantage becomes safe.

    def log_odds(self, pregame: Floats, remaining: Floats, lead: Floats) -> Floats:
        """The home team's log odds, with `remaining` in seconds and `lead` in points."""
        before = np.clip(pregame, LEAST_CHANCE, 1 - LEAST_CHANCE)
        # Undoes the last line, so that a game starts at its pregame chance.
        at_tip_off = np.arcsinh(self.tails * np.log(before / (1 - before))) / self.tails
        edge = at_tip_off * self._scale(REGULATION_SECONDS)  # Points over a whole game.
        advantage = (lead + edge * self._edge_left(remaining)) / self._scale(remaining)
        in_overtime = edge * self._edge_left(OVERTIME_SECONDS) / self._scale(OVERTIME_SECONDS)
        advantage = advantage + self._overtime_chance(remaining, lead) * in_overtime
        odds: Floats = np.sinh(np.clip(self.tails * advantage, -STEEPEST, STEEPEST)) / self.tails
        return odds

    def _variance(self, remaining: Floats | int) -> Floats:
        play = self.whole_game**2 * remaining / REGULATION_SECONDS
        return np.asarray(play + self.last_shot**2 * remaining / (remaining + SHOT_SECONDS))

    def _scale(self, remaining: Floats | int) -> Floats:
        return np.asarray(np.sqrt(self._variance(remaining) + AT_THE_BUZZER**2))

    def _edge_left(self, remaining: Floats | int) -> Floats:
        return np.asarray((remaining / REGULATION_SECONDS) ** self.fade)

    def _overtime_chance(self, remaining: Floats, lead: Floats) -> Floats:
        """The normal curve's chance of a level score at 0:00, which is 1 if it is level then.

        It starts from 0, since the pregame chance already allows for overtime.
        """
        width = 1 + 2 * np.pi * NORMAL_PER_LOGISTIC**2 * self._variance(remaining)
        level: Floats = np.exp(-np.pi * lead**2 / width) / np.sqrt(width)
        return level * (1 - remaining / REGULATION_SECONDS)

    def chance(self, pregame: ArrayLike, remaining: ArrayLike, lead: ArrayLike) -> Floats:
        """The home team's chance, which is never 0 or 1."""
        odds = self.log_odds(*(np.asarray(part, float) for part in (pregame, remaining, lead)))
        return np.clip(logistic(odds), LEAST_CHANCE, 1 - LEAST_CHANCE)


@cache
def shipped_constants(league: str) -> LiveConstants:
    """The constants that the package ships for `wnba`, `ncaam` or `ncaaw`."""
    path = files("hoopcast.model").joinpath("data", "fits", f"{league}-live.json")
    return msgspec.json.decode(path.read_bytes(), type=LiveConstants)


def home_win_probability(
    league: str, pregame: ArrayLike, period: ArrayLike, seconds_left: ArrayLike, lead: ArrayLike
) -> Floats:
    """The home team's chance in a game that is not yet final. It is never 0 or 1.

    `league` is `wnba`, `ncaam` or `ncaaw`, and `pregame` is the home team's published chance.
    `seconds_left` is in the period, and `lead` is the home team's, in points.
    """
    remaining = GameClock.of(league).remaining(period, seconds_left)
    return shipped_constants(league).chance(pregame, remaining, lead)
