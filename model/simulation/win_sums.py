"""Adds up a block of simulated games for each team, as one sparse matrix product."""

from typing import Any

import numpy as np
from scipy.sparse import csc_array

from hoopcast.model.arrays import Bools, Floats, Ints
from hoopcast.model.simulation.inputs import Schedule

PARTS_OF_A_WIN = 256  # Values are added as 16-bit whole numbers, which is twice as fast.


def by_side(schedule: Schedule, teams: int, to_home: Floats, to_away: Floats) -> "csc_array[Any]":
    """Teams by games: each game adds a value to its home side, and takes one from its away side."""
    games = len(schedule.home)
    cells = np.append(schedule.home, schedule.away), np.tile(np.arange(games), 2)
    sides = csc_array((np.append(to_home, -to_away), cells), shape=(teams, games))
    sides.eliminate_zeros()
    return sides


class WinSums:
    """Adds up each team's simulated wins, where every game has a value up to 1 for each side."""

    def __init__(
        self, schedule: Schedule, teams: int, to_home: Floats | Bools, to_away: Floats | Bools
    ) -> None:
        home, away = np.rint(np.array([to_home, to_away], float) * PARTS_OF_A_WIN)
        # What is taken away wraps around, and the sum comes out right.
        self._if_home_wins = by_side(schedule, teams, home, away).astype(int).astype(np.uint16)
        self._if_away_sides_win = np.bincount(schedule.away, away, teams).astype(np.uint16)

    def of(self, home_won: Ints) -> Floats:
        """`home_won` is 1 or 0 in 16 bits, by game and season."""
        parts = self._if_home_wins @ home_won
        parts += self._if_away_sides_win[:, None]
        sums: Floats = parts * np.float32(1 / PARTS_OF_A_WIN)
        return sums
