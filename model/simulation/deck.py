"""Random numbers for a block of seasons, dealt from a shuffled table of quantiles.

Drawing each of a block's millions of margins is most of the work of playing them. A deck is
shuffled once instead, and each game takes a run of cards from its own random place in it, which
is one copy. Within a season the games then get different cards at random, as if drawn one by one.
"""

import math
from functools import cache
from statistics import NormalDist

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hoopcast.model.arrays import Floats, Ints
from hoopcast.model.simulation.dynamics import NOISE_LEVELS, noise_probabilities


@cache
def normal_quantiles() -> Floats:
    # Importing SciPy's special functions would take longer, and a fresh what-if waits for it.
    lower = map(NormalDist().inv_cdf, noise_probabilities()[: NOISE_LEVELS // 2].tolist())
    half = np.fromiter(lower, np.float32)
    return np.append(half, -half[::-1])


class Deck:
    """Deals values from any table of `NOISE_LEVELS` quantiles, in runs of one for each season."""

    _order: Ints  # Of the cards.
    _cuts: Ints  # The places still free to start a run. The cards' order serves for these too.
    # Each table's runs of cards, by its id. The table is kept so that its id stays its own.
    _runs: dict[int, tuple[Floats, Floats]]

    def __init__(self, sims: int, rng: np.random.Generator) -> None:
        self._sims, self._rng = sims, rng
        self._shuffle()

    def deal(self, quantiles: Floats, shape: tuple[int, ...]) -> Floats:
        """An array of random values. One with a column for each season gets a run in each row."""
        count = math.prod(shape)
        runs = -(-count // self._sims)
        if runs > len(self._cuts):
            self._shuffle()
        if id(quantiles) not in self._runs:
            cards = quantiles.take(np.append(self._order, self._order[: self._sims]))
            self._runs[id(quantiles)] = quantiles, sliding_window_view(cards, self._sims)
        cuts, self._cuts = self._cuts[:runs], self._cuts[runs:]
        dealt: Floats = self._runs[id(quantiles)][1][cuts]
        return dealt.reshape(-1)[:count].reshape(shape)

    def _shuffle(self) -> None:
        # No cut is used twice, or two games would go the same way in all of the block's seasons.
        self._order = self._cuts = self._rng.permutation(NOISE_LEVELS)
        self._runs = {}
