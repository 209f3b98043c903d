"""A deck's values are as good as ones drawn one by one."""

from functools import partial

import numpy as np
import pytest

from hoopcast.model.simulation.deck import Deck, normal_quantiles
from hoopcast.model.simulation.dynamics import NOISE_LEVELS, logistic_noise


def normal_deck(sims, seed=0):
    return partial(Deck(sims, np.random.default_rng(seed)).deal, normal_quantiles())


def test_no_two_games_go_the_same_way_season_after_season():
    deal = normal_deck(1000)
    games = np.concatenate([deal((100, 1000)) for _ in range(20)])
    between_games = np.corrcoef(games)[np.triu_indices(len(games), 1)]
    assert between_games.std() == pytest.approx(1000**-0.5, rel=0.05)
    assert np.abs(between_games).max() < 0.2


def test_a_season_is_as_varied_as_independent_games_would_make_it():
    totals = np.concatenate([normal_deck(1000, seed)((30, 1000)).sum(0) for seed in range(20)])
    assert totals.mean() == pytest.approx(0, abs=0.15)
    assert totals.std() == pytest.approx(30**0.5, rel=0.02)
    assert np.corrcoef(totals[1:], totals[:-1])[0, 1] == pytest.approx(0, abs=0.03)


def test_a_deck_that_runs_out_is_shuffled_again():
    deal = normal_deck(8)
    first, second = deal((NOISE_LEVELS, 8)), deal((NOISE_LEVELS, 8))
    assert np.array_equal(np.sort(first[:, 3]), normal_quantiles())
    assert np.corrcoef(first.ravel(), second.ravel())[0, 1] == pytest.approx(0, abs=0.02)


def test_no_run_of_one_table_follows_a_run_of_another():
    deck = Deck(1000, np.random.default_rng(0))
    tables = normal_quantiles(), logistic_noise(1)
    strengths, games = (deck.deal(table, (1000, 1000)) for table in tables)
    assert games.std() == pytest.approx(np.pi / 3**0.5, rel=0.01)
    assert np.abs(np.corrcoef(strengths, games)[:1000, 1000:]).max() < 0.2
