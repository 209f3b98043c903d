"""The tiebreakers of conferences that count all games, against a plain version."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from hoopcast.model.simulation.inputs import Schedule, TableResults
from hoopcast.model.simulation.standings import TableIndex, TiebreakData
from hoopcast.model.simulation.tiebreakers import Tiebreaker
from tests.model.simulation.test_tiebreakers import PlainTable

BETWEEN_TABLES = ["head_to_head", "conference_record", "other_conference_record", "points"]
STEPS = [
    *BETWEEN_TABLES,
    *("division_winner", "division_record", "against_playoff_teams"),
    *("against_other_playoff_teams", "against_winning_teams", "head_to_head_points"),
]
PLACES = 2  # That play on, in each conference.


class PlainLeague(PlainTable):
    """One season of a league with conferences and divisions, as a rule book reads."""

    def __init__(self, conference, division, games, rating, for_two, for_more):
        super().__init__(list(range(len(conference))), games, rating)
        self.conference, self.division, self.steps = conference, division, (for_two, for_more)
        self.record = {team: self.share(team, self.teams) or 0 for team in self.teams}
        self.winners = {
            self.order(self.sharing(division, team), without="division_winner")[0]
            for team in self.teams
        }

    def sharing(self, groups, team):
        return [other for other in self.teams if groups[other] == groups[team]]

    def plays_on(self, team):
        rivals = self.sharing(self.conference, team)
        return sum(self.record[other] > self.record[team] for other in rivals) < PLACES

    def apply(self, step, tie):
        def against(own, only=lambda other: True):
            return lambda team: self.share(
                team,
                [
                    other
                    for other in filter(only, self.teams)
                    if (self.conference[other] == self.conference[team]) == own
                ],
            )

        rivals = self.sharing(self.division, tie[0])
        scores = {
            "division_winner": lambda team: team in self.winners,
            "division_record": lambda team: self.share(team, rivals) if {*tie} <= {*rivals} else 0,
            "conference_record": against(True),
            "other_conference_record": against(False),
            "against_playoff_teams": against(True, self.plays_on),
            "against_other_playoff_teams": against(False, self.plays_on),
        }
        return self.split(tie, scores[step]) if step in scores else super().apply(step, tie)

    def order(self, teams, without=None, steps=None):
        if len(parts := self.split(teams, self.record.get)) == 1 < len(teams):
            tried = (
                self.apply(s, teams) for s in steps or self.steps[len(teams) > 2] if s != without
            )
            parts = next(found for found in tried if len(found) > 1)
        return (
            teams if len(teams) == 1 else [t for p in parts for t in self.order(p, without, steps)]
        )


def lists_of(steps):
    return st.permutations(steps).map(lambda order: (*order, "rating"))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    size=st.sampled_from([8, 12, 28]),
    for_two=lists_of(STEPS),
    for_more=lists_of(STEPS),
    for_finals=lists_of(BETWEEN_TABLES),
    seed=st.integers(0, 2**32),
)
def test_agrees_with_the_plain_version(size, for_two, for_more, for_finals, seed):
    rng, sims = np.random.default_rng(seed), 4
    division = rng.permutation(np.arange(size) % 4)
    conference = division // 2
    home, away = np.concatenate([rng.permutation(size).reshape(-1, 2) for _ in range(8)]).T
    margins = rng.choice([-2, -1, 1, 2], (len(home), sims)).astype(np.float32)
    rating = rng.random((size, sims)).astype(np.float32)
    none, yes = home[:0], np.ones(len(home), bool)
    standings = TableResults(
        conference, [for_two] * 2, none, none, none, [for_more] * 2, division, [PLACES] * 2, True
    )
    tables = TableIndex(standings, Schedule(home, away, yes, yes, ~yes, yes, yes, yes, yes, []))
    results = TiebreakData(tables, margins, (margins > 0).astype(np.uint16), rating)
    tiebreaker = Tiebreaker(results, rng)
    ranked = tiebreaker.ranked()
    finalists = np.array([rng.permutation(size)[:4] for _ in range(sims)]).T
    seeded = tiebreaker.seeded(finalists, for_finals)

    for sim in range(sims):
        games = list(zip(home, away, margins[:, sim], strict=True))
        plain = PlainLeague(conference, division, games, rating[:, sim], for_two, for_more)
        orders = [plain.order(np.flatnonzero(conference == n).tolist()) for n in (0, 1)]
        assert ranked[:, sim].tolist() == orders[0] + orders[1]
        assert set(np.flatnonzero(tiebreaker.wins_division[:, sim])) == plain.winners
        assert seeded[:, sim].tolist() == plain.order(finalists[:, sim].tolist(), steps=for_finals)
