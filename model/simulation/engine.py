"""Plays whole seasons, in blocks that fit the cache, on every core."""

import os
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from model.arrays import Bools, Floats, Ints
from model.dynamics import HiddenStrength, logistic_noise
from model.simulation.bracket import NOT_IN_FIELD, Knockout
from model.simulation.court import Court, draw, normal_quantiles
from model.simulation.inputs import Selection, SimulatorInputs
from model.simulation.selection import (
    automatic_bids,
    choose_field,
    committee_score,
    seed_field,
    seed_lines,
)
from model.simulation.standings import Outcomes, Tables
from model.simulation.tiebreakers import Tiebreaker

BLOCK_CELLS = 190_000  # Teams x seasons in a block, whose ratings then stay in the cache.
MAX_BLOCK = 6400
MAX_THREADS = 8  # More only wait on each other for the interpreter, and each holds a block.
Block = TypeVar("Block")


@dataclass(frozen=True)
class Seasons:
    """A block of simulated seasons, a column each."""

    home_won: Bools  # A row for each game of the schedule.
    weights: Floats
    wins: Ints  # This and the rest have a row for each team.
    place: Ints  # From 1; 0 for a team in no table.
    shares_first: Bools  # Has its table's best record.
    alone_first: Bools
    exits: Ints  # From its table's tournament; see `Knockout.play`.
    national: "NationalSeasons | None"


@dataclass(frozen=True)
class NationalSeasons:
    automatic: Bools
    seed: Ints  # 0 outside the field.
    exits: Ints
    scores: Floats  # The committee's for selection and for seeding, summed over the seasons.


class Simulator:
    """Holds what is the same in every season. `picks` maps schedule rows to "home side wins"."""

    def __init__(self, inputs: SimulatorInputs, picks: Mapping[int, bool] | None = None) -> None:
        self.inputs = inputs
        schedule, self.team_count = inputs.schedule, len(inputs.wins)
        self._picks = np.zeros(len(schedule.home), np.int8)
        for row, home_wins in (picks or {}).items():
            self._picks[row] = 1 if home_wins else -1
        self.tables = Tables(inputs.standings, schedule)
        self._tournaments = Knockout(inputs.tournaments, schedule, self.team_count)
        self._national = inputs.national and Knockout(inputs.national, schedule, self.team_count)
        self._committee_noise = logistic_noise(1)
        self._sides = self._sides_matrix(np.ones(len(schedule.home), bool))
        self._regular_sides = self._sides_matrix(schedule.regular)
        self._other_sides = self._sides_matrix(~schedule.regular)
        self._rating = inputs.dynamics.rating.astype(np.float32)[:, None]
        if isinstance(inputs.dynamics.moves, HiddenStrength):
            with threadpool_limits(1):
                self._prepare_hidden(inputs.dynamics.moves)

    def _sides_matrix(self, chosen: Bools) -> "csr_array[np.float32]":
        """Teams by games: +1 for the home side and -1 for the away side of the chosen games."""
        schedule, games = self.inputs.schedule, np.flatnonzero(chosen)
        cells = np.append(schedule.home[games], schedule.away[games]), np.tile(games, 2)
        signs = np.repeat(np.array([1, -1], np.float32), len(games))
        return csr_array((signs, cells), shape=(self.team_count, len(chosen)))

    def _prepare_hidden(self, hidden: HiddenStrength) -> None:
        """How to draw true strengths, and how an observer would estimate them from the margins."""
        identity, schedule = np.eye(self.team_count), self.inputs.schedule
        covariance = hidden.covariance + 1e-4 * identity  # Centred ratings make it singular.
        self._root = np.linalg.cholesky(covariance).astype(np.float32)
        mid_schedule = schedule.days_ahead.mean() if len(schedule.home) else 0
        covariance = covariance + hidden.drift * mid_schedule * identity
        meetings = (self._sides @ self._sides.T).toarray()
        noise = self.inputs.dynamics.noise.var() * identity
        self._gain = np.linalg.solve(covariance @ meetings + noise, covariance).astype(np.float32)
        spreads = self._rating[schedule.home] - self._rating[schedule.away] + schedule.edge[:, None]
        self._expected_margins = self._sides @ spreads

    def in_blocks(
        self, sims: int, seed: int, play: Callable[[Court], Block], threads: int | None = None
    ) -> Iterator[Block]:
        """Each block has its own random stream, so the number of cores changes no result."""
        block = min(max(BLOCK_CELLS // self.team_count // 8 * 8, 64), MAX_BLOCK)

        def run(start: int) -> Block:
            rng = np.random.Generator(np.random.SFC64([seed, start]))
            return play(self._court(min(block, sims - start), rng))

        threads = threads or min(os.cpu_count() or 1, MAX_THREADS)
        with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
            yield from pool.map(run, range(0, sims, block))

    def _court(self, sims: int, rng: np.random.Generator) -> Court:
        ratings = self._rating.repeat(sims, axis=1)
        if isinstance(self.inputs.dynamics.moves, HiddenStrength):
            ratings += self._root @ draw(normal_quantiles(), ratings.shape, rng)
        return Court(self.inputs, ratings, rng)

    def play_regular_season(self, court: Court) -> tuple[Floats, Floats, Floats]:
        """The schedule's margins, 1 where the home side won, and each team's regular-season wins."""
        margins = court.play_schedule(self._picks)
        home_won = (margins > 0).astype(np.float32)
        wins = _wins(self._regular_sides, home_won) + self.inputs.wins.astype(np.float32)[:, None]
        return margins, home_won, wins

    def play_season(self, court: Court) -> Seasons:
        margins, home_won, wins = self.play_regular_season(court)
        won = margins > 0
        rating = self._revealed(court, margins)
        outcomes = Outcomes(self.tables, margins, self.tables.beaten(home_won), rating)
        tiebreaker = Tiebreaker(outcomes, court.rng)
        ranked = np.ascontiguousarray(tiebreaker.ranked())
        for table, order in self.inputs.final_orders.items():
            ranked[self.tables.starts[table] :][: len(order)] = np.array(order)[:, None]
        place = np.zeros(wins.shape, np.uint8)
        place[ranked, np.arange(court.sims)] = self.tables.slot[self.tables.members, None] + 1
        entrants = self._entrants(ranked)
        if (selection := self.inputs.selection) is None:
            exits, national = self._tournaments.play(court, entrants, won), None
        else:
            earned = wins - self.inputs.wins[:, None].astype(np.float32)
            earned += _wins(self._other_sides, home_won)
            earned += selection.opponent_credit @ (rating - self._rating)
            exits = self._tournaments.play(court, entrants, won, _crediting(earned, selection))
            automatic = automatic_bids(selection, self.tables, ranked, exits)
            national = self._play_national(court, selection, automatic, earned, rating, won)
        wins = wins.astype(np.uint8) + self._outsider_wins(court)
        firsts = self._firsts(outcomes, ranked)
        return Seasons(won, court.weights, wins, place, *firsts, exits, national)

    def _revealed(self, court: Court, margins: Floats) -> Floats:
        """The ratings that an observer would have after these results: never the drawn truth."""
        if not isinstance(self.inputs.dynamics.moves, HiddenStrength):
            return court.ratings.copy()
        surprise = self._sides @ margins - self._expected_margins
        revealed: Floats = self._rating + self._gain @ surprise
        return revealed

    def _outsider_wins(self, court: Court) -> Ints:
        left = self.inputs.outsider_games
        wins = np.zeros(court.ratings.shape, np.uint8)
        for number in range(left.max()):
            chance = court.rng.random(((left > number).sum(), court.sims), np.float32)
            wins[left > number] += chance < self.inputs.outsider_win_rate
        return wins

    def _firsts(self, outcomes: Outcomes, ranked: Ints) -> tuple[Bools, Bools]:
        """Who has a table's best record, and who has it alone."""
        tables, sims = self.tables, np.arange(ranked.shape[1])
        shares, alone = np.zeros((2, *outcomes.rating.shape), bool)
        share = outcomes.wins / np.maximum(tables.games, 1).astype(np.float32)[:, None]
        best = share[ranked[tables.starts], sims]
        second = share[ranked[tables.starts + (tables.sizes > 1)], sims]
        table = tables.table[tables.members]
        shares[tables.members] = share[tables.members] == best[table]
        clear = (best > second) | (tables.sizes == 1)[:, None]
        alone[tables.members] = shares[tables.members] & clear[table]
        return shares, alone

    def _entrants(self, ranked: Ints) -> Ints:
        """Each tournament's teams by seed."""
        fields = [ranked[:0]]
        for table, bracket in enumerate(self.inputs.tournaments.brackets):
            teams = ranked[self.tables.starts[table] :][: self.tables.sizes[table]]
            if bracket.seeds:
                teams = _in_every_season(bracket.seeds, ranked.shape[1])
            elif self.inputs.barred[teams[:, 0]].any():
                barred_last = np.argsort(self.inputs.barred[teams], axis=0, kind="stable")
                teams = np.take_along_axis(teams, barred_last, 0)
            fields.append(teams[: bracket.size])
        return np.concatenate(fields)

    def _play_national(
        self,
        court: Court,
        selection: Selection,
        automatic: Bools,
        earned: Floats,
        rating: Floats,
        home_won: Bools,
    ) -> NationalSeasons:
        assert self.inputs.national
        assert self._national
        (bracket,) = self.inputs.national.brackets
        resume = selection.resume[:, :, None] + earned
        chosen = committee_score(selection.committee.selection, resume, rating)
        seeded = committee_score(selection.committee.seeding, resume, rating)
        scores = np.array([chosen.sum(axis=1), seeded.sum(axis=1)])
        if selection.lines:
            lines = _in_every_season(selection.lines, court.sims)
        else:
            whim = draw(self._committee_noise, rating.shape, court.rng)
            field = choose_field(selection, bracket.size, automatic, chosen + whim)
            lines = seed_field(selection, field, int(automatic[:, 0].sum()), seeded + whim)
        seed = np.zeros(rating.shape, np.uint8)
        seed[lines, np.arange(court.sims)] = seed_lines(selection, len(lines))[:, None]
        entrants = _in_every_season(bracket.seeds, court.sims) if bracket.seeds else lines
        exits = self._national.play(court, entrants, home_won)
        return NationalSeasons(automatic & (exits != NOT_IN_FIELD), seed, exits, scores)


def _in_every_season(teams: list[int], sims: int) -> Ints:
    return np.array(teams)[:, None].repeat(sims, axis=1)


def _wins(sides: "csr_array[np.float32]", home_won: Floats) -> Floats:
    """A team wins all of its away games, less those that the home side won, and some at home."""
    away_games = (sides < 0).sum(axis=1).astype(np.float32)
    wins: Floats = sides @ home_won + away_games[:, None]
    return wins


def _crediting(earned: Floats, selection: Selection) -> Callable[[Ints, Ints], None]:
    """Adds conference tournament results to the wins that teams have earned above the bubble."""
    cells = earned.reshape(-1)
    bubble_chance = selection.bubble_chance.repeat(earned.shape[1])

    def credit(winners: Ints, losers: Ints) -> None:
        cells[winners] += 1 - bubble_chance.take(losers)
        cells[losers] -= bubble_chance.take(winners)

    return credit
