"""The vectorised tiebreakers, against a plain version and against real standings."""

from fractions import Fraction
from itertools import groupby

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hoopcast.model.leagues import built_in
from hoopcast.model.ratings import build_model
from hoopcast.model.simulation.inputs import Schedule, TableResults
from hoopcast.model.simulation.standings import TableIndex, TiebreakData
from hoopcast.model.simulation.state.real_standings import table_states
from hoopcast.model.simulation.tiebreakers import Tiebreaker
from tests.club import club_history, club_league, club_setup

WNBA = (*built_in("wnba").rules(2026).table.tiebreakers, "rating")
COMMON = built_in("ncaam").rules(2026).table.tiebreakers
IVY = built_in("ncaam").rules(2026).conferences["ivy"].tiebreakers


class PlainTable:
    """One table in one season, a tie at a time, as a rule book reads."""

    def __init__(self, teams, games, rating):
        self.sides = games + [(away, home, -margin) for home, away, margin in games]
        self.teams, self.rating = teams, rating
        self.groups = self.split(teams, lambda team: self.share(team, teams) or 0)
        self.on_record = list(self.groups)

    def margins(self, team, opponents):
        return [margin for one, other, margin in self.sides if one == team and other in opponents]

    def share(self, team, opponents):
        margins = self.margins(team, opponents)
        return Fraction(sum(m > 0 for m in margins), len(margins)) if margins else None

    @staticmethod
    def split(tie, score):
        if any(score(team) is None for team in tie):
            return [tie]
        return [list(group) for _, group in groupby(sorted(tie, key=score, reverse=True), score)]

    def apply(self, step, tie):
        if step.startswith("down"):
            for rung in self.groups if step == "down_the_seeds" else self.on_record:
                outside = set(rung) - set(tie)
                if len(parts := self.split(tie, lambda t, o=outside: self.share(t, o))) > 1:
                    return parts
            return [tie]
        winning = [t for t in self.teams if (self.share(t, self.teams) or 0) >= Fraction(1, 2)]
        scores = {
            "head_to_head": lambda team: self.share(team, tie),
            "against_winning_teams": lambda team: self.share(team, winning),
            "head_to_head_points": lambda team: sum(self.margins(team, tie)),
            "points": lambda team: sum(self.margins(team, self.teams)),
            "rating": lambda team: self.rating[team],
        }
        return self.split(tie, scores[step])

    def ranked(self, steps):
        while ties := [group for group in self.groups if len(group) > 1]:
            # Whatever the first step can settle anywhere comes first, and then the highest tie.
            tries = [(steps[0], tie) for tie in ties] + [(step, ties[0]) for step in steps]
            tie, parts = next((t, p) for step, t in tries if len(p := self.apply(step, t)) > 1)
            at = self.groups.index(tie)
            self.groups[at : at + 1] = parts
        return [group[0] for group in self.groups]


@settings(max_examples=120, deadline=None, derandomize=True)
@given(
    tables=st.lists(
        st.tuples(st.integers(2, 9), st.sampled_from([WNBA, COMMON, IVY])), min_size=1, max_size=3
    ),
    meetings=st.sampled_from([(1, 1), (2, 2), (0, 2), (1, 4)]),
    seed=st.integers(0, 2**32),
)
def test_agrees_with_the_plain_version(tables, meetings, seed):
    rng, sims = np.random.default_rng(seed), 12
    table = rng.permutation([-1, *(n for n, (size, _) in enumerate(tables) for _ in range(size))])
    pairs = [
        (one, other) if rng.random() < 0.5 else (other, one)
        for one in range(len(table))
        for other in range(one)
        if table[one] == table[other]
        for _ in range(rng.integers(meetings[0], meetings[1] + 1))
    ]
    home, away = rng.permutation(np.array(pairs, int).reshape(-1, 2)).T
    margins = rng.choice([-2, -1, 1, 2], (len(home), sims)).astype(np.float32)
    played = len(home) // 3
    margins[:played] = margins[:played, :1]
    rating = rng.random((len(table), sims)).astype(np.float32)

    steps = [steps for _, steps in tables]
    standings = TableResults(table, steps, home[:played], away[:played], margins[:played, 0])
    yes = np.ones(len(home) - played, bool)
    schedule = Schedule(home[played:], away[played:], yes, yes, ~yes, yes, yes, yes, yes, [])
    ahead = margins[played:]
    outcomes = TiebreakData(
        TableIndex(standings, schedule), ahead, (ahead > 0).astype(np.uint16), rating
    )
    ranked = Tiebreaker(outcomes, rng).ranked()

    for sim in range(sims):
        games = list(zip(home, away, margins[:, sim], strict=True))
        plain = [
            PlainTable(np.flatnonzero(table == number).tolist(), games, rating[:, sim]).ranked(
                listed
            )
            for number, listed in enumerate(steps)
        ]
        assert ranked[:, sim].tolist() == [team for order in plain for team in order]


def test_a_shrunken_tie_starts_again_and_names_its_rule():
    # Teams 0, 1 and 2 beat each other in turn. Points among them put 0 first and leave 1 and 2
    # level, and then their own meeting decides, although 2 has by far the better points overall.
    games = [(0, 1, 5), (1, 2, 3), (2, 0, 1), (0, 3, 1), (1, 3, 1), (2, 3, 40)]
    (table,) = club_setup(club_history(club_league(games=3), games, teams=4)).tables
    assert table.order == [0, 1, 2, 3]
    assert table.decided_by == {
        0: "Head-to-head point differential",
        1: "Head-to-head record",
        2: "Head-to-head record",
    }


def by_the_rules(elo, year):
    """Each table's team ids in order, from the regular season alone."""
    season = elo.history.season(year)
    games = season.games.query("home >= 0 and away >= 0 and game_type == 'regular'")
    (last_day,) = season.timeline_rows([games.date.max().date()])
    rating = elo.rate(year).timeline[last_day]
    _, tables = table_states(season, games, rating, all_over=True)
    return {table.key: season.team_ids[table.order].tolist() for table in tables}


@pytest.mark.parametrize("year", range(2016, 2027))
def test_wnba_seeds_are_the_real_ones(real_history, shared, year):
    real = pd.read_csv(shared / "yardsticks/wnba_seeds.csv.gz").query(
        "season == @year and seed > 0"
    )
    (order,) = by_the_rules(build_model("elo", real_history("wnba")), year).values()
    assert order[:8] == real.sort_values("seed").team_id.tolist()


@pytest.mark.parametrize("league", ["ncaam", "ncaaw"])
def test_ivy_madness_has_its_real_semifinals(real_history, league):
    history = real_history(league)
    elo = build_model("elo", history)
    for year in (2017, 2018, 2019, 2022, 2023, 2024, 2025, 2026):
        ivy = by_the_rules(elo, year)["ivy"]
        games = history.season(year).games
        madness = games[(games.game_type == "conf_tournament") & games.home_id.isin(ivy)]
        semifinals = {frozenset(pair) for pair in madness[["home_id", "away_id"]].to_numpy()[:2]}
        assert semifinals == {frozenset(ivy[0:4:3]), frozenset(ivy[1:3])}, year


@pytest.mark.parametrize("gap", [1e-15, 2e-7])
def test_ratings_that_barely_differ_still_end_a_tie(gap):
    league = club_league('table.tiebreakers = ["rating"]', games=2)
    history = club_history(league, [(0, 1, None), (2, 3, None)], teams=4)
    (table,) = club_setup(history, [-90, 1, 1 + gap, 90]).tables
    assert (table.order[0], sorted(table.order[1:3]), table.order[3]) == (3, [1, 2], 0)
