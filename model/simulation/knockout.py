"""Simulates brackets of every kind: play-ins, playoff series and college tournaments."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hoopcast.model.arrays import Bools, Ints
from hoopcast.model.simulation.block import Block, cells
from hoopcast.model.simulation.inputs import NOBODY, SEMIFINALS, SITES, TEAM_BITS, Schedule, Stage

NOT_IN_FIELD = 255
# A line of a bracket holds seed << TEAM_BITS | team, so less is the better seed.


@dataclass(frozen=True)
class Round:
    """One round of a stage: the series equally far from their finals, a row of each array each."""

    rounds_left: int
    reseeded: list[Ints]
    lines: Ints  # Two columns.
    sites: Ints  # A column a game.
    wins_needed: Ints
    hosting_seeds: Ints
    host: Ints


class Knockout:
    """Plays a stage's brackets together, a round at a time."""

    def __init__(self, stage: Stage, schedule: Schedule, team_count: int) -> None:
        self._stage = stage
        sizes = np.array([bracket.size for bracket in stage.brackets], int)
        self.starts = np.cumsum(sizes) - sizes
        self._seed = (np.arange(sizes.sum()) - self.starts.repeat(sizes)).astype(np.int32)
        longest = max((len(bracket.rounds) for bracket in stage.brackets), default=0)
        self._rounds = [self._round(left) for left in range(longest, 0, -1)]
        self._undrawn = [  # The semifinalists' lines, but for the first, where any two may meet.
            start + np.ravel(bracket.rounds[-2])[1:]
            for bracket, start in zip(stage.brackets, self.starts, strict=True)
            if bracket.semifinals_unknown
        ]
        self._home = schedule.home
        # Row 0 of the wins table is for teams that have not really met.
        self._wins_row = np.zeros((team_count, team_count), np.int16)
        for number, series in enumerate(stage.series):
            self._wins_row[series.teams, series.teams[::-1]] = 2 * number + 1, 2 * number + 2

    def _round(self, rounds_left: int) -> Round:
        reseeded, lines, patterns, brackets = [], [], [], []
        for bracket, start in zip(self._stage.brackets, self.starts, strict=True):
            if len(bracket.rounds) >= rounds_left:
                pairs = bracket.rounds[-rounds_left]
                lines += [(start + better, start + worse) for better, worse in pairs]
                patterns += [bracket.series[-rounds_left]] * len(pairs)
                brackets += [bracket] * len(pairs)
                if bracket.reseed:
                    reseeded.append(
                        start + np.unique(np.concatenate(bracket.rounds[-rounds_left:]))
                    )
        longest = max(map(len, patterns))
        sites = [[SITES[site] for site in pattern.ljust(longest, "N")] for pattern in patterns]
        return Round(
            rounds_left,
            reseeded,
            np.array(lines),
            np.array(sites, np.int8),
            np.array([[len(pattern) // 2 + 1] for pattern in patterns], np.int8),
            np.array([[bracket.hosting_seeds] for bracket in brackets], np.int32),
            np.array([[bracket.host] for bracket in brackets], np.int32),
        )

    def play(
        self,
        block: Block,
        entrants: Ints,
        home_won: Bools,
        on_result: Callable[[Ints, Ints], None] | None = None,
    ) -> Ints:
        """For each team and season, the rounds that were left when it lost; 0 for a champion.

        `entrants` holds each bracket's teams by seed, and `home_won` says which scheduled games
        the home side won. `on_result` hears of winners and losers, as cells of the ratings.
        """
        exits = np.full(block.ratings.shape, NOT_IN_FIELD, np.uint8)
        board = self._play_rounds(block, entrants, home_won, on_result)
        # Each loser is left on the worse line of the last game that it played.
        for played in self._rounds:
            exits.reshape(-1)[cells(_team(board[played.lines[:, 1]]))] = played.rounds_left
        exits.reshape(-1)[cells(_team(board[self.starts]))] = 0
        return exits

    def reorder(self, block: Block, entrants: Ints, home_won: Bools) -> Ints:
        """The team on each line after a play-in, in which a loser may play again."""
        return _team(self._play_rounds(block, entrants, home_won, None))

    def _play_rounds(
        self,
        block: Block,
        entrants: Ints,
        home_won: Bools,
        on_result: Callable[[Ints, Ints], None] | None,
    ) -> Ints:
        """The lines after every series has put its winner on the first of its two."""
        block.advance(self._stage.days_ahead)
        boost = self._stage.boost[:, None]
        block.ratings += boost
        board: Ints = self._seed[:, None] << TEAM_BITS | entrants.astype(np.int32, copy=False)
        known_wins = self._known_wins(home_won)
        for played in self._rounds:
            for lines in played.reseeded:
                board[lines] = np.sort(board[lines], axis=0)
            for lines in self._undrawn if played.rounds_left == SEMIFINALS else ():
                turned = (np.arange(3)[:, None] + block.rng.integers(3, size=block.sims)) % 3
                board[lines] = np.take_along_axis(board[lines], turned, axis=0)
            one, other = board[played.lines[:, 0]], board[played.lines[:, 1]]
            better, worse = np.minimum(one, other), np.maximum(one, other)
            better_won = self._play_series(block, played, better, worse, known_wins, on_result)
            winner = worse + (better - worse) * better_won
            board[played.lines[:, 0]] = winner
            board[played.lines[:, 1]] = better + worse - winner
        block.ratings -= boost
        return board

    def _known_wins(self, home_won: Bools) -> Ints:
        """Each side's wins in the real series, with their scheduled games as simulated."""
        wins = np.zeros((2 * len(self._stage.series) + 1, home_won.shape[1]), np.int8)
        for number, series in enumerate(self._stage.series):
            for side, team in enumerate(series.teams):
                at_home = (self._home[series.scheduled] == team)[:, None]
                simulated = (home_won[series.scheduled] == at_home).sum(axis=0)
                wins[2 * number + 1 + side] = series.wins[side] + simulated
        return wins

    def _play_series(
        self,
        block: Block,
        played: Round,
        better: Ints,
        worse: Ints,
        known_wins: Ints,
        on_result: Callable[[Ints, Ints], None] | None,
    ) -> Bools:
        first, second = cells(_team(better)), cells(_team(worse))
        wins, losses = np.zeros((2, *better.shape), np.int8)
        if self._stage.series:
            sims = np.arange(block.sims)
            wins = known_wins[self._wins_row[_team(better), _team(worse)], sims]
            losses = known_wins[self._wins_row[_team(worse), _team(better)], sims]
        may_host = better >> TEAM_BITS < played.hosting_seeds
        steering, picks = block.steering, None
        if steering:
            sides = _team(np.array([better, worse]))
            # No one game of a longer series has to be won.
            picks = steering.knockout_picks(self._stage, played.rounds_left, *sides)
            picks *= played.wins_needed == 1
        for number, sites in enumerate(played.sites.T):
            due = (np.maximum(wins, losses) < played.wins_needed) & (wins + losses == number)
            site = sites[:, None] * may_host
            if (played.host != NOBODY).any():
                site[_team(better) == played.host] = 1
                site[_team(worse) == played.host] = -1
            games = ... if due.all() else due
            one, other = first[games], second[games]
            won = block.play_playoff(
                one, other, site[games], None if picks is None else picks[games]
            )
            wins[games] += won
            losses[games] += ~won
            if on_result:
                swap = (one - other) * won
                on_result(other + swap, one - swap)
        if steering:
            steering.record(self._stage, sides, np.array([wins, losses]))
        better_won: Bools = np.greater(wins, losses)
        return better_won


def in_every_season(teams: list[int], sims: int) -> Ints:
    """The same teams (rows) in each season (columns)."""
    return np.array(teams)[:, None].repeat(sims, axis=1)


def _team(lines: Ints) -> Ints:
    teams: Ints = lines & (2**TEAM_BITS - 1)
    return teams
