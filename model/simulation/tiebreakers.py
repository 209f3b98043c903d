"""Tiebreakers: shared steps, tried in a league's order, starting again whenever a tie shrinks."""

from functools import cached_property

import numpy as np

from hoopcast.model.arrays import Bools, Floats, Ints
from hoopcast.model.leagues.rules import Step
from hoopcast.model.simulation.inputs import NOBODY, TEAM_BITS
from hoopcast.model.simulation.standings import Order, TiebreakData

Steps = tuple[Step, ...]
DRAW = "draw"  # Ends every list.
STEP_NAMES = {
    "head_to_head": "Head-to-head record",
    "head_to_head_points": "Head-to-head point differential",
    "against_winning_teams": "Record against teams at .500 or better",
    "down_the_standings": "Record against the best teams",
    "down_the_seeds": "Record against the best seeds",
    "points": "Point differential",
    "rating": "Rating, standing in for the NET",
    "division_winner": "Division winner",
    "division_record": "Division record",
    "conference_record": "Conference record",
    "other_conference_record": "Record outside the conference",
    "against_playoff_teams": "Record against the conference’s playoff teams",
    "against_other_playoff_teams": "Record against other conferences’ playoff teams",
    DRAW: "Drawing of lots",
}


class Groups:
    """Groups of neighbors in a row, given by which of them lead a group."""

    def __init__(self, leads: Bools) -> None:
        self.leads, self.starts = leads, np.flatnonzero(leads)
        self.group = leads.cumsum() - 1

    def separated_by(self, score: Floats) -> Bools:
        """For each group, whether its scores are all known and not all equal."""
        gaps = np.empty(len(score))
        np.subtract(score[1:], score[:-1], out=gaps[1:])
        gaps[self.starts] = 0
        separated: Bools = np.bincount(self.group, np.abs(gaps, out=gaps)) > 0
        return separated


class Ties(Groups):
    """Ties still to be broken: whole groups of level teams, as places in an `Order`."""

    def __init__(self, order: Order, places: Ints) -> None:
        super().__init__(order.leads.take(places))
        self.order, self.places = order, places
        self.team = order.team.take(places)
        self.sim = places // order.width

    def sort_by(self, score: Floats, chosen: Bools) -> Ints:
        """Reorder the chosen teams' groups, the highest score first, and return their places."""
        rows = np.flatnonzero(chosen)
        # One sort orders every group, by keys of its number (19 bits, which a block never fills),
        # the score and the team. A float's bits sort as it does, once a negative one's are flipped.
        bits = (0 - score.take(rows)).view(np.int32)
        bits ^= bits >> 31 & 0x7FFFFFFF
        key = (self.group.take(rows) << 32) + bits
        key <<= TEAM_BITS
        key += self.team.take(rows)
        key.sort()
        places = self.places.take(rows)
        self.order.team[places] = key & (2**TEAM_BITS - 1)
        key >>= TEAM_BITS
        self.order.leads[places[1:]] = key[1:] > key[:-1]
        return places

    def only(self, chosen: Bools) -> "Ties":
        return Ties(self.order, self.places.compress(chosen))


class Tiebreaker:
    """Breaks every tie in a block of seasons. Each step scores tied teams; higher is better."""

    def __init__(self, outcomes: TiebreakData, rng: np.random.Generator) -> None:
        self.outcomes, self.tables, self._rng = outcomes, outcomes.tables, rng
        members = self.tables.members
        self._table_at = self.tables.table[members]
        self.order = Order.by_record(outcomes, members[:, None], self._table_at)
        self.leads_on_record = self.order.leads.copy()
        # By place: the set of level teams that starts there.
        self._rungs_on_record, self._rungs_by_seed = np.empty((2, len(self.order.team)), np.int64)
        self._find_rungs(self._rungs_on_record, slice(None))
        self.splits: list[tuple[str, Ints]] = []  # Each step that told, and the places it ordered.
        self.division_splits: list[tuple[str, Ints]] = []  # The same for division titles, by team.

    def ranked(self) -> Ints:
        """The team in each place of each table (rows), in each season (columns)."""
        self.splits += self._settle(self.order, self._table_at, self._step_lists())
        return self._by_place(self.order)

    def seeded(self, teams: Ints, steps: Steps) -> Ints:
        """Teams from any tables (rows), put in order of record in each season (columns)."""
        together = np.zeros(len(teams), int)
        order = Order.by_record(self.outcomes, teams, together)
        self._settle(order, together, [(steps, steps)])
        return self._by_place(order)

    @cached_property
    def wins_division(self) -> Bools:
        """For each team and season, whether it won its division.

        A tie for a division is broken on its own, and the result only names the winner.
        """
        division = self.tables.division
        winners: Bools = np.zeros(self.outcomes.rating.shape, bool)
        if division is None:
            return winners
        members = np.argsort(division, kind="stable")[(division == NOBODY).sum() :]
        order = Order.by_record(self.outcomes, members[:, None], division[members])
        is_top = np.diff(division[members], prepend=NOBODY) > 0
        # Only the ties for first place matter.
        tie = order.leads.cumsum() - 1
        for_title = np.tile(is_top, winners.shape[1])[order.leads][tie]
        order.leads[~for_title] = True
        lists = self._step_lists(without="division_winner")
        splits = self._settle(order, self.tables.table[members], lists)
        self.division_splits = [(step, order.team[places]) for step, places in splits]
        winners[self._by_place(order)[is_top], np.arange(winners.shape[1])] = True
        return winners

    def _step_lists(self, without: str = "") -> list[tuple[Steps, Steps]]:
        """Each table's steps for two teams, and for more."""
        lists = [*zip(self.tables.tiebreakers, self.tables.multi_team_tiebreakers, strict=True)]
        if not without:
            return lists
        return [
            (tuple(s for s in two if s != without), tuple(s for s in more if s != without))
            for two, more in lists
        ]

    def _by_place(self, order: Order) -> Ints:
        return order.team.reshape(self.outcomes.rating.shape[1], -1).T

    def _settle(
        self, order: Order, table_at: Ints, lists: list[tuple[Steps, Steps]]
    ) -> list[tuple[str, Ints]]:
        """Break every tie in `order`. Return each step that told, with the places it ordered."""
        tied, splits = _still_level(order.leads).reshape(-1, order.width or 1), []
        for for_two, for_more in dict.fromkeys(lists):
            uses = np.array([listed == (for_two, for_more) for listed in lists])
            places = np.flatnonzero(tied & uses[table_at])
            while len(places):
                ties = Ties(order, places)
                if for_two == for_more:
                    splits += self._try_steps(ties, for_two)
                else:
                    is_pair = (np.bincount(ties.group) == 2).take(ties.group)
                    pairs, larger = ties.only(is_pair), ties.only(~is_pair)
                    splits += self._try_steps(pairs, for_two) + self._try_steps(larger, for_more)
                places = places.compress(_still_level(order.leads.take(places)))
        return splits

    def _try_steps(self, pending: Ties, steps: Steps) -> list[tuple[str, Ints]]:
        """Split each group by the first step that can. What stays level starts again."""
        ties, splits = pending, list[tuple[str, Ints]]()
        for step in (*steps, DRAW):
            if step == "down_the_seeds":
                ties = ties.only(self._may_walk_seeds(ties, pending))
            if not len(ties.places):
                break
            score = getattr(self, step)(ties).astype(np.float32, copy=False)
            separated = ties.separated_by(score).take(ties.group)
            if separated.any():
                splits.append((step, ties.sort_by(score, separated)))
                ties = ties.only(~separated)
        return splits

    def _may_walk_seeds(self, ties: Ties, pending: Ties) -> Bools:
        """Which ties `down_the_seeds` may try: a table's highest, once all of them are stuck."""
        table_start = self._table_start(ties)
        unsettled = self._table_start(pending)[_still_level(self.order.leads[pending.places])]
        first = np.searchsorted(table_start, table_start)
        stuck = np.searchsorted(table_start, table_start, "right") - first
        level = np.searchsorted(unsettled, table_start, "right")
        level -= np.searchsorted(unsettled, table_start)
        may_walk: Bools = np.logical_and(ties.group == ties.group[first], stuck == level)
        return may_walk

    def _table_start(self, ties: Ties) -> Ints:
        table = self.tables.table.take(ties.team)
        return ties.sim * self.order.width + self.tables.starts.take(table)

    def _each_other(self, ties: Ties) -> Ints:
        sets = np.bincount(ties.group, self.tables.bit.take(ties.team)).astype(np.int64)
        each_other: Ints = sets.take(ties.group)
        return each_other

    def _share_won(self, ties: Ties, opponents: Ints) -> Floats:
        return self.outcomes.records(ties.team, ties.sim).share_against(opponents)

    def head_to_head(self, ties: Ties) -> Floats:
        return self._share_won(ties, self._each_other(ties))

    def head_to_head_points(self, ties: Ties) -> Floats:
        points = self.outcomes.points[ties.team, :, ties.sim]
        in_tie = self._each_other(ties)[:, None] >> np.arange(points.shape[1]) & 1
        differential: Floats = np.sum(points * in_tie, axis=1)
        return differential

    def points(self, ties: Ties) -> Floats:
        differential: Floats = np.sum(self.outcomes.points[ties.team, :, ties.sim], axis=1)
        return differential

    def against_winning_teams(self, ties: Ties) -> Floats:
        tables = self.tables
        winning = self.outcomes.wins >= tables.games[:, None] / 2
        bits = winning * tables.bit[:, None]
        if tables.across_tables:
            return self._share_won(ties, bits.sum(axis=0)[ties.sim])
        sets = np.add.reduceat(bits[tables.members], tables.starts)
        opponents = sets[tables.table[ties.team], ties.sim]
        return self._share_won(ties, opponents)

    def division_winner(self, ties: Ties) -> Floats:
        return self.wins_division[ties.team, ties.sim].astype(np.float32)

    def division_record(self, ties: Ties) -> Floats:
        """Record within the division, only if all of the tied teams share one."""
        if self.tables.division_set is None:
            return np.zeros(len(ties.team))
        division = self.tables.division_set.take(ties.team)
        shared = self._each_other(ties) & ~division == 0
        return self._share_won(ties, division * shared)

    def conference_record(self, ties: Ties) -> Floats:
        return self._share_won(ties, self.tables.table_set[ties.team])

    def other_conference_record(self, ties: Ties) -> Floats:
        return self._share_won(ties, self.tables.outside_set[ties.team])

    def against_playoff_teams(self, ties: Ties) -> Floats:
        opponents = self._playoff_teams(ties) & self.tables.table_set[ties.team]
        return self._share_won(ties, opponents)

    def against_other_playoff_teams(self, ties: Ties) -> Floats:
        opponents = self._playoff_teams(ties) & self.tables.outside_set[ties.team]
        return self._share_won(ties, opponents)

    def _playoff_teams(self, ties: Ties) -> Ints:
        """For each tied team, the set of teams in a place that plays on, or level with one."""
        tables, sets = self.tables, np.zeros(len(ties.team), np.int64)
        for table, places in enumerate(tables.postseason_places):
            members = tables.members[self._table_at == table, None]
            rank = self.outcomes.record_ranks(members)[:, ties.sim]
            last_in = np.sort(rank, axis=0)[min(places, len(members)) - 1]
            counts = tables.across_tables | (tables.table[ties.team] == table)
            sets += counts * ((rank <= last_in) * tables.bit[members]).sum(axis=0)
        return sets

    def down_the_standings(self, ties: Ties) -> Floats:
        """Record against the top team, then the next. Teams level on record count as one."""
        return self._walk_down(ties, self._rungs_on_record)

    def down_the_seeds(self, ties: Ties) -> Floats:
        """As `down_the_standings`, but a tie that has been settled is met one team at a time."""
        leaders = self._table_start(ties).take(ties.starts)  # At most one group in a table.
        slots = np.arange(self.tables.sizes.max())
        sizes = self.tables.sizes[self.tables.table[ties.team.take(ties.starts)]]
        self._find_rungs(self._rungs_by_seed, (leaders[:, None] + slots)[slots < sizes[:, None]])
        return self._walk_down(ties, self._rungs_by_seed)

    def _find_rungs(self, rungs: Ints, places: Ints | slice) -> None:
        """Fill in the rungs of some whole tables, as the order now stands."""
        leads = self.order.leads[places]
        bits_so_far = self.tables.bit.take(self.order.team[places]).cumsum()
        sets = np.diff(bits_so_far.compress(np.roll(leads, -1)), prepend=0)
        starts = np.flatnonzero(leads) if isinstance(places, slice) else places.compress(leads)
        rungs[starts] = sets

    def _walk_down(self, ties: Ties, rungs: Ints) -> Floats:
        score, rows = np.zeros(len(ties.places), np.float32), np.arange(len(ties.places))
        groups, records = Groups(ties.leads), self.outcomes.records(ties.team, ties.sim)
        # For each group: the place that it has come down to, and the teams still to be met.
        place = self._table_start(ties).take(ties.starts)
        unmet = (self.tables.table_set.take(ties.team) & ~self._each_other(ties)).take(ties.starts)
        while len(rows):
            rung = rungs.take(place)
            opponents = rung & unmet
            share = records.share_against(opponents.take(groups.group))
            score[rows] = share
            goes_on = ~groups.separated_by(share) & (unmet != opponents)
            kept, members = np.flatnonzero(goes_on), np.flatnonzero(goes_on.take(groups.group))
            place, unmet = (place + np.bitwise_count(rung)).take(kept), (unmet & ~rung).take(kept)
            rows, records = rows.take(members), records.only(members)
            groups = Groups(groups.leads.take(members))
        return score

    def rating(self, ties: Ties) -> Floats:
        return self.outcomes.rating[ties.team, ties.sim]

    def draw(self, ties: Ties) -> Floats:
        return self._rng.random(len(ties.places))


def _still_level(leads: Bools) -> Bools:
    """Whether each place shares its group with another."""
    level: Bools = ~(leads & np.append(leads[1:], True))
    return level
