"""Whole simulated seasons: how ratings move, what is repeatable, and what is proved."""

from itertools import permutations, product

import numpy as np
import pandas as pd
import pytest
from scipy.integrate import quad
from scipy.stats import norm

from hoopcast.model.ratings import build_model
from hoopcast.model.simulation.clinching import certain_outcomes
from hoopcast.model.simulation.conditions import Conditions
from hoopcast.model.simulation.draws import count
from hoopcast.model.simulation.dynamics import EloMoves, HiddenStrength, SurpriseMoves, elo_shift
from hoopcast.model.simulation.engine import Simulator
from hoopcast.model.simulation.run import simulate
from hoopcast.model.simulation.state.season_state import season_state
from tests.club import STILL, chance, club_history, club_league, club_setup

SIMS = 60_000


def two_teams(games, moves, ratings=(0, 0)):
    history = club_history(club_league(games=games), [(0, 1, None)] * games, teams=2)
    return club_setup(history, ratings, moves).inputs


def one_block(inputs, play):
    simulator = Simulator(inputs)
    return next(simulator.in_blocks(4000, 0, lambda block: play(simulator, block)))


@pytest.mark.parametrize(
    ("moves", "shift"),
    [
        (EloMoves(28, 28), lambda margin: elo_shift(28, 5.125 * 28, margin // 1 + 0.5) / 28),
        (SurpriseMoves(10), lambda margin: (margin - 5) / 10),
        (HiddenStrength(np.zeros((2, 2)), 0), np.zeros_like),
    ],
)
def test_ratings_move_as_the_model_says(moves, shift):
    def play(simulator, block):
        before = block.ratings.copy()
        return block.play_schedule()[0][0], block.ratings - before

    margin, moved = one_block(two_teams(1, moves, (5, 0)), play)
    assert moved == pytest.approx(np.array([shift(margin), -shift(margin)]), abs=1e-4)


def test_hidden_strengths_make_sweeps_likelier():
    draws = simulate(two_teams(2, HiddenStrength(32 * np.eye(2), 0)), SIMS, 0).draws
    expected = quad(lambda gap: norm.pdf(gap, scale=8) * chance(gap) ** 2, -60, 60)[0]
    assert expected > 0.3
    assert count(draws.home_won[0] & draws.home_won[1]) / SIMS == pytest.approx(expected, abs=0.008)


def test_hidden_strengths_drift():
    def play(_, block):
        block.advance(100)
        return block.ratings

    ratings = one_block(two_teams(1, HiddenStrength(np.zeros((2, 2)), drift=0.05)), play)
    assert ratings.var() == pytest.approx(0.05 * 100, rel=0.25)


def test_picks_are_weighted_by_their_chance():
    inputs = two_teams(3, SurpriseMoves(3), (4, 0))
    kept = simulate(inputs, SIMS, 0).draws.home_won
    came_true = ~kept[1] & ~kept[2]
    forced = simulate(inputs, SIMS, 1, Conditions({1: False, 2: False}))
    assert not forced.draws.home_won[1:].any()
    assert forced.weights.mean() == pytest.approx(count(came_true) / SIMS, abs=0.008)
    # Later losses say something about the first game too, and the weights carry that back.
    first_game = np.average(np.unpackbits(forced.draws.home_won[0]), weights=forced.weights)
    assert first_game == pytest.approx(count(kept[0] & came_true) / count(came_true), abs=0.02)
    assert first_game < chance(4) - 0.1


def test_a_seed_gives_the_same_seasons_on_any_number_of_cores(demo_forecasts):
    inputs = demo_forecasts["ncaam"].simulator
    one, three = (simulate(inputs, 1101, 5, threads=threads).draws for threads in (1, 3))
    assert np.array_equal(one.outcomes, three.outcomes)
    assert np.array_equal(one.home_won, three.home_won)
    assert not np.array_equal(one.home_won, simulate(inputs, 1101, 6).draws.home_won)


def test_what_is_proved_holds_however_the_games_go():
    assert sum(map(checked_proofs, range(15))) > 50


def checked_proofs(seed):
    """Plays the last four games of a random season every way, and counts what had been proved."""
    rng = np.random.default_rng(seed)
    pairs = rng.permutation(list(permutations(range(5), 2))).tolist()
    played = [
        (home, away, int(rng.choice([-7, 3]) + away - home) or 1) for home, away in pairs[:16]
    ]
    league = club_league("table.tournament.entrants = [2, 1]", games=8)
    history = club_history(league, played + [(*pair, None) for pair in pairs[16:]], 5)
    setup = club_setup(history, moves=STILL)
    proved = certain_outcomes(setup)
    endings = [
        simulate(setup.inputs, 64, 0, Conditions(dict(enumerate(winners)))).odds
        for winners in product([True, False], repeat=4)
    ]
    for key in endings[0]:
        chances = np.array([ending[key] for ending in endings])
        assert set(chances.mean(axis=0)[proved[key]]) <= {0, 1}, key
    return sum(proved[key].sum() for key in endings[0])


def test_a_near_certainty_is_not_proved():
    history = club_history(club_league(), [(0, 1, None)], teams=2)
    setup = club_setup(history, ratings=[200, 0])
    assert simulate(setup.inputs, 1000, 0).odds["champion"].tolist() == [1, 0]
    assert not certain_outcomes(setup)["champion"].any()


def test_playoff_odds_are_fivethirtyeights(real_history, shared):
    theirs = pd.read_csv(shared / "yardsticks/wnba_538_playoff_odds_2021.csv.gz")
    history, errors = real_history("wnba"), []
    elo, season = build_model("elo", history).rate(2021), history.season(2021)
    for day, teams in theirs.groupby("forecast_date"):
        day = pd.Timestamp(day).date()
        then, (outlook,) = history.as_of(day), elo.earlier_outlooks(season.timeline_rows([day]))
        setup = season_state(then.season(2021), then.tournament_seeds, outlook, None, day)
        ours = pd.Series(simulate(setup.inputs, 2000, 0).odds["postseason"], season.team_ids)
        errors += list(ours[teams.team_id].to_numpy() - teams.make_playoffs)
    assert len(errors) == len(theirs)
    assert np.abs(errors).mean() < 0.015
