"""Plays whole seasons, in blocks that fit the cache, on every core."""

import math
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from hoopcast.model.arrays import Bools, Floats, Ints
from hoopcast.model.simulation.block import Block, cells
from hoopcast.model.simulation.conditions import Conditions
from hoopcast.model.simulation.dynamics import HiddenStrength, noise_probabilities
from hoopcast.model.simulation.hidden_strengths import HiddenStrengths
from hoopcast.model.simulation.inputs import SimulatorInputs
from hoopcast.model.simulation.national import NationalSeasons, NationalStage, SimulatedResumes
from hoopcast.model.simulation.playoffs import Playoffs
from hoopcast.model.simulation.selection import automatic_bids
from hoopcast.model.simulation.standings import TableIndex, TiebreakData
from hoopcast.model.simulation.tiebreakers import Tiebreaker
from hoopcast.model.simulation.win_sums import WinSums

BLOCK_CELLS = 480_000  # Teams x seasons in a block. More leave the cache; fewer cost more calls.
BLOCK_LIMITS = (256, 6400)  # Seasons. With fewer, a large league's matrix products run slowly.
MAX_THREADS = 8  # More only wait on each other for the interpreter, and each holds a block.
Summary = TypeVar("Summary")


class RegularSeasons(NamedTuple):
    """A block of seasons once the schedule is played, a column each."""

    home_won: Bools
    wins: Floats
    outcomes: TiebreakData
    resumes: SimulatedResumes | None


@dataclass(frozen=True)
class Seasons:
    """A block of simulated seasons, a column each."""

    home_won: Bools  # A row for each game of the schedule.
    weights: Floats
    wins: Ints  # This and the rest have a row for each team.
    place: Ints  # From 1; 0 for a team in no table.
    shares_first: Bools  # Has its table's best record.
    alone_first: Bools
    exits: Ints  # From its table's tournament and any finals; see `Knockout.play`.
    national: NationalSeasons | None
    by_place: dict[str, Bools]  # The outcomes that only divisions and a play-in give.


class Simulator:
    """Plays out a season from its inputs, steered toward any `conditions`."""

    def __init__(self, inputs: SimulatorInputs, conditions: Conditions | None = None) -> None:
        for team, points in conditions.weaker.items() if conditions else ():
            inputs = inputs.with_weaker(team, points)
        self.inputs, self._conditions = inputs, conditions
        schedule, self.team_count = inputs.schedule, len(inputs.wins)
        self.tables = TableIndex(inputs.standings, schedule)
        lists = [*self.tables.tiebreakers, *self.tables.multi_team_tiebreakers]
        lists += [inputs.finals.tiebreakers] if inputs.finals else []
        self._ties_need_points = any(step.endswith("points") for each in lists for step in each)
        self._playoffs = Playoffs(inputs, self.tables)
        self._national = NationalStage(inputs) if inputs.national else None
        self._regular_wins = WinSums(schedule, self.team_count, schedule.regular, schedule.regular)
        self._rating = inputs.dynamics.rating.astype(np.float32)[:, None]
        self._beats_outsider = (inputs.outsider_win_rate - noise_probabilities()).astype(np.float32)
        moves = inputs.dynamics.moves
        self._hidden = HiddenStrengths(inputs, moves) if isinstance(moves, HiddenStrength) else None

    def in_blocks(
        self, sims: int, seed: int, play: Callable[[Block], Summary], threads: int | None = None
    ) -> Iterator[Summary]:
        """Each block has its own random stream, so the number of cores changes no result."""
        # An even number of blocks, each of whole bytes of draws.
        blocks = 2 * math.ceil(sims / (2 * np.clip(BLOCK_CELLS / self.team_count, *BLOCK_LIMITS)))
        size = 8 * math.ceil(sims / blocks / 8)

        def run(start: int) -> Summary:
            rng = np.random.Generator(np.random.SFC64([seed, start]))
            return play(self._block(min(size, sims - start), rng))

        threads = threads or min(os.cpu_count() or 1, MAX_THREADS)
        with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
            # A new thread gets new memory, where this one can use what it has freed.
            yield from (pool.map if threads > 1 else map)(run, range(0, sims, size))

    def _block(self, sims: int, rng: np.random.Generator) -> Block:
        ratings = self._rating.repeat(sims, axis=1)
        block = Block(self.inputs, ratings, rng, self._conditions)
        if self._hidden and block.steering:
            errors, weights = self._hidden.tilted_errors(
                block.normal_by_team(), block.steering.pull
            )
            block.ratings += errors
            block.weights *= weights
        elif self._hidden:
            block.ratings += self._hidden.errors(block.normal_by_team())
        return block

    def play_regular_season(self, block: Block) -> RegularSeasons:
        margins, won = block.play_schedule()
        # Tiebreakers and the committee see what the results reveal, never the drawn truth.
        rating = self._hidden.estimates(margins) if self._hidden else block.ratings.copy()
        if not self._ties_need_points:
            margins = margins[:0].copy()  # They are the largest array of a block.
        home_won = won.astype(np.uint16)
        wins = self._regular_wins.of(home_won) + self.inputs.wins.astype(np.float32)[:, None]
        resumes = self._national.resumes(wins, home_won, rating) if self._national else None
        return RegularSeasons(
            won, wins, TiebreakData(self.tables, margins, home_won, rating), resumes
        )

    def play_season(self, block: Block) -> Seasons:
        won, wins, outcomes, resumes = self.play_regular_season(block)
        tiebreaker = Tiebreaker(outcomes, block.rng)
        ranked = np.ascontiguousarray(tiebreaker.ranked(), np.int32)
        for table, order in self.inputs.final_orders.items():
            ranked[self.tables.starts[table] :][: len(order)] = np.array(order)[:, None]
        place = np.zeros(wins.shape, np.uint8)
        places = (self.tables.slot[self.tables.members, None] + 1).astype(np.uint8)
        place.reshape(-1)[cells(ranked)] = places
        entrants, by_place = self._playoffs.qualify(block, ranked, won)
        if self.tables.division is not None:
            by_place = {"division_title": tiebreaker.wins_division} | by_place
        tournaments = self._playoffs.tournaments
        if self._national and resumes:
            del tiebreaker
            exits = tournaments.play(block, entrants, won, resumes.add_results)
            automatic = automatic_bids(self._national.selection, self.tables, ranked, exits)
            national = self._national.play(block, automatic, resumes, outcomes.rating, won)
        else:
            exits, national = tournaments.play(block, entrants, won), None
            exits = self._playoffs.with_finals(block, exits, tiebreaker, won)
        all_wins = wins.astype(np.uint8) + self._outsider_wins(block)
        firsts = self._firsts(outcomes, ranked)
        weights = block.weights * block.steering.meetings_held if block.steering else block.weights
        return Seasons(won, weights, all_wins, place, *firsts, exits, national, by_place)

    def _outsider_wins(self, block: Block) -> Ints:
        left = self.inputs.outsider_games
        wins = np.zeros(block.ratings.shape, np.uint8)
        for number in range(left.max()):
            playing = np.flatnonzero(left > number)
            wins[playing] += block.deck.deal(self._beats_outsider, (len(playing), block.sims)) > 0
        return wins

    def _firsts(self, outcomes: TiebreakData, ranked: Ints) -> tuple[Bools, Bools]:
        """Who has a table's best record, and who has it alone."""
        tables, sims = self.tables, np.arange(ranked.shape[1])
        games = np.maximum(tables.games, 1).astype(np.float32)[:, None]
        share = np.ascontiguousarray(outcomes.wins) / games
        best = share[ranked[tables.starts], sims]
        second = share[ranked[tables.starts + (tables.sizes > 1)], sims]
        clear = (best > second) | (tables.sizes == 1)[:, None]
        shares, alone = np.zeros((2, *share.shape), bool)
        table = tables.table[tables.members]
        shares[tables.members] = share.take(tables.members, 0) == best.take(table, 0)
        alone[tables.members] = shares[tables.members] & clear[table]
        return shares, alone
