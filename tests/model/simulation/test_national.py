"""Bids, selection and the national tournament."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from hoopcast.model.simulation.clinching import certain_outcomes
from hoopcast.model.simulation.dynamics import HiddenStrength
from hoopcast.model.simulation.run import simulate
from tests.club import YEAR, club_history, club_league, club_setup

CONFERENCES = ["east"] * 4 + ["west"] * 4
RULES = """
national.tournament.entrants = [4]
national.bubble_rank = 4
table = { games = 3, tournament.entrants = [4] }
"""
REGULAR = [(a, b, 5) for a, b in combinations(range(8), 2) if CONFERENCES[a] == CONFERENCES[b]]


def east_tournament(*games):
    return [(*game, "conf_tournament") for game in games]


def college(games, rules="", ratings=None, **tables):
    history = club_history(club_league(RULES + rules, 3), games, 8, CONFERENCES, **tables)
    return club_setup(history, ratings)


@pytest.mark.parametrize(("passes_to", "gets_bid"), [("runner_up", 2), ("standings", 0)])
def test_an_ineligible_champion_passes_on_the_bid(passes_to, gets_bid):
    games = REGULAR + east_tournament((0, 3, -5), (1, 2, -5), (2, 3, -5))
    setup = college(games, f'ineligible = [4]\nconferences.east.bid_passes_to = "{passes_to}"')
    odds = simulate(setup.inputs, 500, 0).odds
    assert odds["conference_champion"][3] == 1
    assert odds["postseason"][3] == 0
    assert odds["auto_bid"][:4].tolist() == np.eye(4)[gets_bid].tolist()


def test_the_champion_of_a_conference_without_a_bid_waits_for_the_committee():
    games = REGULAR + east_tournament((0, 3, -5), (1, 2, -5), (2, 3, -5))
    setup = college(games, "conferences.east.automatic_bid = false")
    assert not simulate(setup.inputs, 500, 0).odds["auto_bid"][:4].any()
    proved = certain_outcomes(setup)
    assert proved["auto_bid"][:4].all()
    assert not proved["postseason"][3]


def test_a_barred_team_gives_up_its_place_in_the_tournament():
    setup = college(REGULAR, "barred = [1]\nconferences.east.tournament.entrants = [2]")
    odds = simulate(setup.inputs, 500, 0).odds
    assert odds["conference_tournament"][:4].tolist() == [0, 1, 1, 0]


def test_a_champion_has_clinched_and_the_rest_wait_for_the_committee():
    proved = certain_outcomes(college(REGULAR + east_tournament((0, 3, 5), (1, 2, 5), (0, 1, -5))))
    assert proved["auto_bid"].tolist() == [True] * 4 + [False] * 4
    assert np.flatnonzero(proved["postseason"]).tolist() == [1]


def test_the_announced_bracket_overrides_the_committee():
    seeds = pd.DataFrame(
        {"season": YEAR, "team_id": [3, 4, 7, 8], "region": list("WXYZ"), "seed": 1}
    )
    setup = college([*REGULAR, (2, 3, -5, "ncaa_tournament")], tournament_seeds=seeds)
    odds = simulate(setup.inputs, 2000, 0).odds
    assert odds["postseason"].tolist() == [0, 0, 1, 1, 0, 0, 1, 1]
    assert odds["auto_bid"].tolist() == [0, 0, 1, 0, 0, 0, 1, 0]
    assert odds["final"][[2, 3]].tolist() == [0, 1]
    assert certain_outcomes(setup)["postseason"].all()


def test_a_bracket_that_is_partly_listed_keeps_what_was_proved():
    games = REGULAR + east_tournament((0, 3, 5), (1, 2, 5), (0, 1, -5))
    games += [(*game, "conf_tournament") for game in [(4, 7, 5), (5, 6, 5), (4, 5, 5)]]
    rules, ratings = "ineligible = [4]", [9, 0, 9, 0, 9, 0, 0, 0]
    before = certain_outcomes(college(games, rules, ratings))
    setup = college([*games, (0, 2, None, "ncaa_tournament")], rules, ratings)
    proved, odds = certain_outcomes(setup), simulate(setup.inputs, 200, 0).odds
    # Teams 0 and 2 are listed, 1 and 4 are their conferences' champions, and 3 is ineligible.
    assert np.flatnonzero(proved["postseason"]).tolist() == [0, 1, 2, 3, 4]
    assert odds["postseason"][:5].tolist() == [1, 1, 1, 0, 1]
    assert np.flatnonzero(proved["champion"]).tolist() == [3]
    assert proved["auto_bid"].all()
    assert not [key for key in before if (before[key] & ~proved[key]).any()]


@pytest.mark.parametrize("final", [[], [(0, 1, None)]], ids=["unlisted", "without a score"])
def test_a_final_with_no_result_stays_open_after_the_field_is_set(final):
    games = REGULAR + east_tournament((0, 3, 5), (1, 2, 5), *final)
    games += [(*game, "conf_tournament") for game in [(4, 7, 5), (5, 6, 5), (4, 5, 5)]]
    games += [(0, 5, None, "ncaa_tournament"), (1, 4, None, "ncaa_tournament")]
    setup = college(games, f"conferences.east.tournament.confirmed = [{YEAR}]")
    proved, odds = certain_outcomes(setup), simulate(setup.inputs, 200, 0).odds
    for key in ("conference_champion", "auto_bid", "at_large"):
        assert np.flatnonzero(~proved[key]).tolist() == [0, 1]
        assert 0.2 < odds[key][0] < 0.8
    assert proved["postseason"].all()


def test_the_committee_never_sees_the_drawn_truth():
    # With no games left there is nothing to reveal, so seeding cannot depend on true strength.
    games = REGULAR + east_tournament(
        (0, 3, 5), (1, 2, 5), (0, 1, 5), (4, 7, 5), (5, 6, 5), (4, 5, 5)
    )
    history = club_history(club_league(RULES, 3), games, 8, CONFERENCES)
    bids = [
        simulate(club_setup(history, moves=HiddenStrength(spread * np.eye(8), 0)).inputs, 4000, 0)
        for spread in (0.01, 400)
    ]
    assert np.array_equal(bids[0].draws.of("postseason"), bids[1].draws.of("postseason"))
    assert not np.array_equal(bids[0].draws.of("champion"), bids[1].draws.of("champion"))


@pytest.mark.parametrize("league", ["ncaam", "ncaaw"])
def test_the_field_of_2027_has_76_teams_on_the_planned_lines(demo_forecasts, league):
    teams = demo_forecasts[league].teams
    assert sum(team.odds["auto_bid"] for team in teams) == pytest.approx(32)
    assert sum(team.odds["at_large"] for team in teams) == pytest.approx(44)
    per_line = np.sum([team.seed_chances for team in teams], axis=0)
    assert per_line == pytest.approx([4] * 10 + [6, 8, 4, 4, 6, 8])
