"""A pool's standings: each entry's points, its chance of winning, and whom it should root for."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hoopcast.model.arrays import Bools, Floats, Ints
from hoopcast.model.forecast.noise import STANDARD_ERRORS
from hoopcast.model.forecast.parts import Team
from hoopcast.model.pools.bracket import PAIRINGS, Fixture, PoolBracket
from hoopcast.model.pools.chances import BracketChances
from hoopcast.model.pools.entries import Entry
from hoopcast.model.pools.scoring import Scoring, picks_of, right_in, right_so_far, worth

# With this many games left, as in the Sweet 16, every way of finishing is tried.
MOST_GAMES_TRIED = 15
BLOCK_CELLS = 500_000  # Tournaments x entries that are scored at once, to stay in the cache.
FEWEST_TOURNAMENTS = 20  # With each result of a game, for its swing to be measured.


class EntryStanding(NamedTuple):
    """Where one entry stands in its pool."""

    place: int  # By points, from 1. Equal points share a place.
    points: int
    most_possible: int  # No way of finishing gives it more.
    chance: float  # Of winning the pool. Entries that tie for first share that tournament.
    eliminated: bool  # Proved: it cannot finish first, even in a tie.
    clinched: bool  # Proved: it will finish first alone.

    @property
    def proved(self) -> bool:
        """For `formatting.percent`, which shows 0% and 100% only with a proof."""
        return self.eliminated or self.clinched


class PoolSwing(NamedTuple):
    """A coming game's result that helps an entry, and its chance of the pool either way."""

    root_for: Team
    against: Team
    round_name: str
    if_right: float
    if_wrong: float


class _FirstPlaces(NamedTuple):
    """Who wins the pool in the simulated tournaments."""

    chance: Floats  # By entry.
    score: Floats  # The winning one, by tournament.
    shared_by: Ints  # How many entries have it.


class Pool:
    """Some entries in one bracket, scored against its results and its simulated tournaments."""

    def __init__(
        self, bracket: PoolBracket, entries: Sequence[Entry], scoring: Scoring = "standard"
    ) -> None:
        self.bracket = bracket
        right, still_open = right_so_far(bracket)
        picks, points = picks_of(bracket, entries), worth(bracket, scoring)
        self._points = (picks & right) @ points
        self._open = np.flatnonzero(still_open & picks.any(axis=0))
        self._at_stake = picks[:, self._open] * points[self._open]  # Entries by open picks.

    @cached_property
    def standings(self) -> list[EntryStanding]:
        """Each entry's standing, in the order of the entries."""
        if not len(self._points):
            return []
        chance = self._first_places.chance
        most, can_lead = self._every_finish() or self._bounds()
        ahead = len(chance) - np.searchsorted(np.sort(self._points), self._points, side="right")
        return [
            EntryStanding(
                place=int(ahead[entry]) + 1,
                points=int(self._points[entry]),
                most_possible=int(most[entry]),
                chance=float(chance[entry]),
                eliminated=not can_lead[entry],
                clinched=bool(can_lead[entry]) and alone,
            )
            for alone in [int(can_lead.sum()) == 1]
            for entry in range(len(chance))
        ]

    def rooting(self, entry: int) -> list[PoolSwing]:
        """The coming games that move an entry's chance by more than noise, the most first."""
        bracket, exits, first = self.bracket, self._tournaments, self._first_places
        own = self._at_stake[entry] > 0
        scores = right_in(bracket, exits)[:, self._open[own]] @ self._at_stake[entry, own]
        share, swings = (scores + self._points[entry] == first.score) / first.shared_by, []
        for lines, game in bracket.meetings.items():
            given = {line: share[exits[line] < game.rounds_left] for line in lines}
            if game.decided or min(map(len, given.values())) < FEWEST_TOURNAMENTS:
                continue
            worse, better = sorted(lines, key=lambda line: given[line].mean())
            right, wrong = float(given[better].mean()), float(given[worse].mean())
            # If the game did not matter, both groups would vary as the whole does.
            error = np.sqrt(share.var() * sum(1 / len(group) for group in given.values()))
            if right - wrong > max(STANDARD_ERRORS * error, 1e-9):
                name = bracket.round_name(game.rounds_left)
                teams = bracket.teams[better], bracket.teams[worse]
                swings.append(PoolSwing(*teams, name, right, wrong))
        return sorted(swings, key=lambda swing: swing.if_wrong - swing.if_right)

    @cached_property
    def _tournaments(self) -> Ints:
        return BracketChances(self.bracket).tournaments()

    @cached_property
    def _first_places(self) -> _FirstPlaces:
        chance, best, shared_by = np.zeros(len(self._points)), [], []
        for block in self._blocks(self._tournaments):
            scores = self._scores(block)
            rows, winners = self._leaders(scores)
            shared_by.append(ties := np.bincount(rows))
            best.append(scores[rows, winners][ties.cumsum() - 1])
            chance += np.bincount(winners, 1 / ties[rows], len(chance))
        chance /= self._tournaments.shape[1]
        return _FirstPlaces(chance, np.concatenate(best), np.concatenate(shared_by))

    def _blocks(self, exits: Ints) -> list[Ints]:
        size = max(BLOCK_CELLS // len(self._points), 1)
        return [exits[:, start : start + size] for start in range(0, exits.shape[1], size)]

    def _scores(self, exits: Ints) -> Floats:
        """Each entry's final points (columns) in each tournament (rows)."""
        right = right_in(self.bracket, exits)[:, self._open].astype(np.float32)
        scores: Floats = right @ self._at_stake.T
        scores += self._points
        return scores

    @staticmethod
    def _leaders(scores: Floats) -> tuple[Ints, Ints]:
        """The row and the column of every score that is the highest in its row."""
        cells = np.flatnonzero(scores == scores.max(axis=1, keepdims=True))
        return cells // scores.shape[1], cells % scores.shape[1]

    def _every_finish(self) -> tuple[Floats, Bools] | None:
        """Each entry's best score, and whether it can be first, over all ways of finishing.

        None if there are too many, or if who would meet whom is partly a guess.
        """
        bracket, unknown = self.bracket, self.bracket.view.semifinals_unknown
        is_sure = bracket.view.seeded or bracket.games_left <= 1
        if bracket.games_left > MOST_GAMES_TRIED or not is_sure:
            return None
        count = 2**bracket.games_left * (PAIRINGS if unknown else 1)
        digits = np.arange(count)  # Each finish reads its results off its number's binary digits.
        decided = np.zeros((len(bracket.teams),) * 2, bool)
        for lines, game in bracket.meetings.items():
            decided[lines] = game.decided

        def decide(fixture: Fixture, first: Ints, second: Ints) -> Bools:
            won: Bools = digits % 2 == 0
            digits[~decided[first, second]] //= 2
            return won

        pairing = digits >> bracket.games_left if unknown else None
        exits = bracket.exits_of(bracket.play(bracket.with_results(decide), count, pairing)[1])
        most, can_lead = np.zeros(len(self._points)), np.zeros(len(self._points), bool)
        for block in self._blocks(exits):
            scores = self._scores(block)
            most = np.maximum(most, scores.max(axis=0))
            can_lead[self._leaders(scores)[1]] = True
        return most, can_lead

    def _bounds(self) -> tuple[Floats, Bools]:
        """Each entry's points if all of its open picks came true, and whether it may be first.

        It cannot if it would still trail a rival, who gains from each of them that it shares.
        """
        most = self._points + self._at_stake.sum(axis=1)
        chosen = (self._at_stake > 0).astype(np.float32)
        blocks = np.array_split(chosen, 1 + len(chosen) ** 2 // BLOCK_CELLS)
        rivals = [(block @ self._at_stake.T + self._points).max(axis=1) for block in blocks]
        return most, most >= np.concatenate(rivals)
