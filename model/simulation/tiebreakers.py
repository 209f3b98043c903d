"""Tiebreakers: shared steps, tried in a league's order, starting again whenever a tie shrinks."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from model.arrays import Bools, Floats, Ints
from model.leagues.rules import Step
from model.simulation.standings import Order, Outcomes

DRAW = "draw"  # Ends every list.
STEP_NAMES = {
    "head_to_head": "Head-to-head record",
    "head_to_head_points": "Head-to-head point differential",
    "against_winning_teams": "Record against teams at .500 or better",
    "down_the_standings": "Record against the best teams",
    "down_the_seeds": "Record against the best seeds",
    "points": "Point differential",
    "rating": "Rating, standing in for the NET",
    DRAW: "Drawing of lots",
}


@dataclass(frozen=True)
class Ties:
    """Some whole groups of level teams, as places in an `Order`."""

    order: Order
    places: Ints

    @cached_property
    def team(self) -> Ints:
        return self.order.team.take(self.places)

    @cached_property
    def sim(self) -> Ints:
        return self.places // self.order.width

    @cached_property
    def group(self) -> Ints:
        return np.cumsum(self.order.leads.take(self.places)) - 1

    @cached_property
    def starts(self) -> Ints:
        return np.flatnonzero(self.order.leads.take(self.places))

    def separated_by(self, score: Floats) -> Bools:
        """For each team, whether its group's scores are all known and not all equal."""
        with np.errstate(invalid="ignore"):
            gaps = np.abs(score - score.take(self.starts).take(self.group))
            return (np.bincount(self.group, gaps) > 0).take(self.group)

    def only(self, chosen: Bools) -> "Ties":
        return Ties(self.order, self.places[chosen])


class Tiebreaker:
    """Breaks every tie in a block of seasons. Each step scores tied teams; higher is better."""

    def __init__(self, outcomes: Outcomes, rng: np.random.Generator) -> None:
        self._outcomes, self._tables, self._rng = outcomes, outcomes.tables, rng
        self.order = Order.by_record(outcomes)
        self.leads_on_record = self.order.leads.copy()
        self._table_at = self._tables.table[self._tables.members]
        self.splits: list[tuple[str, Ints]] = []  # Each step that told, and the places it ordered.

    def ranked(self) -> Ints:
        """The team in each place of each table (rows), in each season (columns)."""
        tied = _still_level(self.order.leads).reshape(-1, self.order.width or 1)
        for steps in dict.fromkeys(self._tables.tiebreakers):
            uses = np.array([listed == steps for listed in self._tables.tiebreakers])
            places = np.flatnonzero(tied & uses[self._table_at])
            while len(places):
                self._try_steps(Ties(self.order, places), steps)
                places = places[_still_level(self.order.leads.take(places))]
        return self.order.team.reshape(self._outcomes.rating.shape[1], -1).T

    def _try_steps(self, pending: Ties, steps: tuple[Step, ...]) -> None:
        """Split each group by the first step that can. What stays level starts again."""
        ties = pending
        for step in (*steps, DRAW):
            if step == "down_the_seeds":
                ties = ties.only(self._may_walk_seeds(ties, pending))
            if not len(ties.places):
                return
            score = getattr(self, step)(ties)
            separated = ties.separated_by(score)
            self._split(ties.only(separated), score[separated], step)
            ties = ties.only(~separated)

    def _split(self, ties: Ties, score: Floats, step: str) -> None:
        if len(score):
            # One sort orders every group: scores are squeezed into the gap between group numbers.
            key = ties.group - score.astype(float) / (4 * float(np.abs(score).max()))
            by_score = np.argsort(key, kind="stable")
            self.order.team[ties.places] = ties.team.take(by_score)
            self.order.leads[ties.places[1:]] = np.diff(key.take(by_score)) > 0
            self.splits.append((step, ties.places))

    def _may_walk_seeds(self, ties: Ties, pending: Ties) -> Bools:
        """The Ivy works from the top down, once earlier steps have settled all that they can."""
        table_start = self._table_start(ties)
        unsettled = self._table_start(pending)[_still_level(self.order.leads[pending.places])]
        first = np.searchsorted(table_start, table_start)
        stuck = np.searchsorted(table_start, table_start, "right") - first
        level = np.searchsorted(unsettled, table_start, "right")
        level -= np.searchsorted(unsettled, table_start)
        may_walk: Bools = np.logical_and(ties.group == ties.group[first], stuck == level)
        return may_walk

    def _table_start(self, ties: Ties) -> Ints:
        table = self._tables.table.take(ties.team)
        return ties.sim * self.order.width + self._tables.starts.take(table)

    def _each_other(self, ties: Ties) -> Ints:
        return np.add.reduceat(self._tables.bit.take(ties.team), ties.starts).take(ties.group)

    def head_to_head(self, ties: Ties) -> Floats:
        return self._outcomes.share_won(ties.team, ties.sim, self._each_other(ties))

    def head_to_head_points(self, ties: Ties) -> Floats:
        points = self._outcomes.points[ties.team, :, ties.sim]
        in_tie = self._each_other(ties)[:, None] >> np.arange(points.shape[1]) & 1
        differential: Floats = np.sum(points * in_tie, axis=1)
        return differential

    def points(self, ties: Ties) -> Floats:
        differential: Floats = np.sum(self._outcomes.points[ties.team, :, ties.sim], axis=1)
        return differential

    def against_winning_teams(self, ties: Ties) -> Floats:
        tables = self._tables
        winning = self._outcomes.wins >= tables.games[:, None] / 2
        sets = np.add.reduceat((winning * tables.bit[:, None])[tables.members], tables.starts)
        opponents = sets[tables.table[ties.team], ties.sim]
        return self._outcomes.share_won(ties.team, ties.sim, opponents)

    def down_the_standings(self, ties: Ties) -> Floats:
        """Record against the top team, then the next. Teams level on record count as one."""
        return self._walk_down(ties, self._rungs_on_record)

    def down_the_seeds(self, ties: Ties) -> Floats:
        """The same, but ties that have been settled are met one team at a time."""
        return self._walk_down(ties, self._rungs(self.order.leads, self._table_start(ties)))

    @cached_property
    def _rungs_on_record(self) -> tuple[Ints, Ints]:
        starts = np.flatnonzero(self.leads_on_record)
        return starts, np.add.reduceat(self._tables.bit.take(self.order.team), starts)

    def _rungs(self, leads: Bools, table_starts: Ints) -> tuple[Ints, Ints]:
        """Where each group of level teams starts, and its set, in some seasons' tables."""
        width = int(self._tables.sizes.max())
        places = np.unique(table_starts[:, None] + np.arange(width))
        places = places[places < len(leads)]
        starts = np.flatnonzero(leads[places])
        return places[starts], np.add.reduceat(self._tables.bit[self.order.team[places]], starts)

    def _walk_down(self, ties: Ties, rungs: tuple[Ints, Ints]) -> Floats:
        starts, sets = rungs
        score = np.zeros(len(ties.places), np.float32)
        rung = np.searchsorted(starts, self._table_start(ties))
        everyone = np.left_shift(1, self._tables.sizes.take(self._tables.table.take(ties.team))) - 1
        unmet = everyone & ~self._each_other(ties)
        rows = np.arange(len(score))
        while len(rows):
            opponents = sets.take(rung) & unmet
            share = self._outcomes.share_won(ties.team, ties.sim, opponents)
            separated = ties.separated_by(share)
            score[rows[separated]] = share[separated]
            goes_on = ~separated & (unmet != opponents)
            ties, rows = ties.only(goes_on), rows[goes_on]
            rung, unmet = rung[goes_on] + 1, (unmet ^ opponents)[goes_on]
        return score

    def rating(self, ties: Ties) -> Floats:
        return self._outcomes.rating[ties.team, ties.sim]

    def draw(self, ties: Ties) -> Floats:
        return self._rng.random(len(ties.places))


def _still_level(leads: Bools) -> Bools:
    """Whether each place shares its group with another."""
    level: Bools = ~(leads & np.append(leads[1:], True))
    return level
