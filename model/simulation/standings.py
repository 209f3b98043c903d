"""Standings with tiebreakers, for many seasons at once.

Each team is one bit, so a set of opponents is an integer and a record against that set is a count
of bits. Bits are numbered within a table, or within the league if tables are ever compared. A
team's games are such sets side by side in 64-bit words: first meetings, second meetings and so on.
"""

from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
from scipy.sparse import csc_array

from hoopcast.model.arrays import Bools, Floats, Ints, earlier_repeats
from hoopcast.model.errors import UserError
from hoopcast.model.simulation.inputs import NOBODY, TEAM_BITS, Schedule, TableResults

MAX_TABLE_SIZE = 53  # Sets are added up as float64, which holds so many bits exactly.
LANES = 4  # A word is added up in parts of 16 bits, which is fastest.


class TableIndex:
    """The parts of the standings that are the same in every simulated season."""

    def __init__(self, standings: TableResults, schedule: Schedule) -> None:
        self.tiebreakers = standings.tiebreakers
        self.multi_team_tiebreakers = standings.multi_team_tiebreakers or self.tiebreakers
        self.postseason_places = standings.postseason_places
        self.table = standings.table
        self.team_count = len(self.table)
        # The tables' members, one table after another.
        self.members = np.argsort(self.table, kind="stable")[(self.table == NOBODY).sum() :]
        self.sizes = np.bincount(self.table[self.members], minlength=len(self.tiebreakers))
        self.starts = np.cumsum(self.sizes) - self.sizes
        if self.sizes.max(initial=0) > MAX_TABLE_SIZE:
            raise UserError(f"A table of standings can hold at most {MAX_TABLE_SIZE} teams.")
        self.slot = np.zeros(self.team_count, np.int64)
        self.slot[self.members] = np.arange(len(self.members)) - self.starts.repeat(self.sizes)
        self.across_tables = standings.across_tables
        if self.across_tables and self.team_count > MAX_TABLE_SIZE:
            raise UserError(
                f"A league whose conferences' records are compared can hold at most "
                f"{MAX_TABLE_SIZE} teams."
            )
        self._bit_number = np.arange(self.team_count) if self.across_tables else self.slot
        self._bit_count = int(self._bit_number.max(initial=0)) + 1
        self.bit = np.left_shift(1, self._bit_number)
        self.table_set = self._sets_of(self.table)  # For each team, its table's teams.
        self.outside_set = ~self.table_set & (2**self._bit_count - 1)
        self.division = standings.division
        self.division_set = None if self.division is None else self._sets_of(self.division)

        # Every game, real ones first, once from the home side and once from the away side.
        self._columns = np.flatnonzero(schedule.in_table)
        self._width = len(schedule.home)
        self._real_margin = standings.margin
        home = np.append(standings.home, schedule.home[self._columns])
        away = np.append(standings.away, schedule.away[self._columns])
        self._team, self._opponent = np.array([home, away]), np.array([away, home])
        self.games = np.bincount(self._team.ravel(), minlength=self.team_count)

        meeting = earlier_repeats(np.minimum(home, away) * self.team_count + np.maximum(home, away))
        sets_in_a_word = 64 // self._bit_count
        word, place = np.divmod(meeting, sets_in_a_word)
        self._words = int(word.max(initial=0)) + 1
        # Multiplied by this, a set of opponents covers every meeting with them.
        self.every_meeting = np.uint64(sum(1 << n * self._bit_count for n in range(sets_in_a_word)))
        lane, bit = np.divmod(place * self._bit_count + self._bit_number[self._opponent], 16)
        rows, bits = (self._team * self._words + word) * LANES + lane, 1 << bit
        size = self.team_count * self._words * LANES
        self.played = self._as_words(np.bincount(rows.ravel(), bits.ravel(), size)[:, None])
        # Games won if the away side won every game left, and the change when a home side wins.
        home_won = np.append(standings.margin > 0, np.zeros(len(self._columns), bool))
        won = np.array([home_won, ~home_won])
        self._won = np.bincount(rows[won], bits[won], size).astype(np.uint16)[:, None]
        self._won_change = self._by_game(rows, bits, size).astype(np.uint16)

        # Equal winning percentages get equal ranks, the best first.
        shares = np.arange(self.games.max(initial=0) + 1) / np.maximum(self.games, 1)[:, None]
        ranks = np.unique(-shares, return_inverse=True)[1]
        self.record_rank = ranks  # By team and number of wins.

    def _sets_of(self, group: Ints) -> Ints:
        """For each team, the set of the teams in its group."""
        sets: Ints = np.bincount(group - NOBODY, self.bit).astype(np.int64)[group - NOBODY]
        return sets

    def _by_game(self, rows: Ints, values: Ints, size: int) -> "csc_array[np.int64]":
        """Adds each scheduled game's value to its home row, and takes it from its away row."""
        left = slice(len(self._real_margin), None)
        signed = values[:, left] * np.array([[1], [-1]])
        cells = (rows[:, left].ravel(), np.tile(self._columns, 2))
        return csc_array((signed.ravel(), cells), shape=(size, self._width))

    def games_won(self, home_won: Ints) -> Ints:
        """The games that each team won. `home_won` is 1 or 0 in 16 bits, by game and season."""
        lanes = self._won_change @ home_won
        lanes += self._won
        return self._as_words(lanes)

    def _as_words(self, lanes: Ints | Floats) -> Ints:
        """Words (rows) for each team in one season after another, from lanes by seasons."""
        words = np.ascontiguousarray(lanes.T, "<u2").view("<u8")
        return np.ascontiguousarray(words.reshape(-1, self._words).T)

    def points(self, margins: Floats) -> Floats:
        """For each team, opponent's bit and season, the points by which the team won."""
        width = self._bit_count
        rows, size = self._team * width + self._bit_number[self._opponent], self.team_count * width
        real = rows[:, : len(self._real_margin)].ravel()
        points: Floats = self._by_game(rows, np.ones_like(rows), size).astype(np.float32) @ margins
        points += np.bincount(real, np.append(self._real_margin, -self._real_margin), size)[:, None]
        return points.reshape(self.team_count, width, -1)


@dataclass(frozen=True)
class Records:
    """Some teams' games (columns), each team in a season of its own."""

    played: Ints
    won: Ints
    every_meeting: np.uint64

    def share_against(self, opponents: Ints) -> Floats:
        """Winning percentage against a set of opponents for each. NaN where there were no games."""
        games = opponents.view(np.uint64) * self.every_meeting
        with np.errstate(invalid="ignore"):
            return np.divide(_size(self.won & games), _size(self.played & games), dtype=np.float32)

    def only(self, chosen: Ints) -> "Records":
        return Records(self.played.take(chosen, 1), self.won.take(chosen, 1), self.every_meeting)


def _size(words: Ints) -> Ints:
    """The number of games in each column of words."""
    games: Ints = reduce(np.add, np.bitwise_count(words))
    return games


class TiebreakData:
    """The results of a block of seasons, in the form that the tiebreakers read."""

    def __init__(self, tables: TableIndex, margins: Floats, home_won: Ints, rating: Floats) -> None:
        self.tables, self.rating = tables, rating
        self._won = tables.games_won(home_won)
        self.wins = _size(self._won).reshape(-1, tables.team_count).T  # By team and season.
        self._margins = margins

    @cached_property
    def points(self) -> Floats:
        """Point differentials by opponent, worked out only if a tie needs them."""
        return self.tables.points(self._margins)

    def record_ranks(self, teams: Ints) -> Ints:
        """A rank by winning percentage, the best lowest, of teams by places and seasons.

        One column of `teams` stands for every season.
        """
        ranks = self.tables.record_rank
        if teams.shape[1] == 1:
            wins = self.wins.T.take(teams[:, 0], axis=1)
        else:
            wins = np.take_along_axis(self.wins, teams, 0).T
        # Worked out season by season, as an `Order` is laid out.
        found: Ints = ranks.take(teams.T * ranks.shape[1] + wins).T
        return found

    def records(self, team: Ints, sim: Ints) -> Records:
        tables = self.tables
        won = self._won.take(sim * tables.team_count + team, 1)
        return Records(tables.played.take(team, 1), won, tables.every_meeting)


@dataclass(frozen=True)
class Order:
    """Teams in order, with their ties: each season's groups laid end to end, in flat arrays."""

    team: Ints
    leads: Bools  # False where a team is level with the one before it.
    width: int  # Places in one season.

    @classmethod
    def by_record(cls, outcomes: TiebreakData, members: Ints, group: Ints) -> "Order":
        """Sort `members` (places by seasons) by the `group` of each place, then by record."""
        tables = outcomes.tables
        first_rank = group[:, None] * (tables.record_rank.max(initial=0) + 1)
        keys = np.ascontiguousarray(outcomes.record_ranks(members).T)
        keys <<= TEAM_BITS
        keys += ((first_rank << TEAM_BITS) + members).T
        keys.sort(axis=1)
        ranks = keys >> TEAM_BITS
        leads = np.ones(keys.shape, bool)
        np.not_equal(ranks[:, 1:], ranks[:, :-1], out=leads[:, 1:])
        return cls((keys & (2**TEAM_BITS - 1)).ravel(), leads.ravel(), len(members))
