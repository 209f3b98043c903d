"""A deck's values are as good as ones drawn one by one."""

import numpy as np
import pytest

from hoopcast.model.simulation.deck import Deck, normal_quantiles
from hoopcast.model.simulation.dynamics import NOISE_LEVELS


def normal_deck(sims, seed=0):
    return Deck(normal_quantiles(), sims, np.random.default_rng(seed))


def test_no_two_games_go_the_same_way_season_after_season():
    deck = normal_deck(1000)
    games = np.concatenate([deck.deal((100, 1000)) for _ in range(20)])
    between_games = np.corrcoef(games)[np.triu_indices(len(games), 1)]
    assert between_games.std() == pytest.approx(1000**-0.5, rel=0.05)
    assert np.abs(between_games).max() < 0.2


def test_a_season_is_as_varied_as_independent_games_would_make_it():
    totals = np.concatenate([normal_deck(1000, seed).deal((30, 1000)).sum(0) for seed in range(20)])
    assert totals.mean() == pytest.approx(0, abs=0.15)
    assert totals.std() == pytest.approx(30**0.5, rel=0.02)
    assert np.corrcoef(totals[1:], totals[:-1])[0, 1] == pytest.approx(0, abs=0.03)


def test_a_deck_that_runs_out_is_shuffled_again():
    deck = normal_deck(8)
    first, second = deck.deal((NOISE_LEVELS, 8)), deck.deal((NOISE_LEVELS, 8))
    assert np.array_equal(np.sort(first[:, 3]), normal_quantiles())
    assert np.corrcoef(first.ravel(), second.ravel())[0, 1] == pytest.approx(0, abs=0.02)
