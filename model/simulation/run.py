"""Runs the simulator, and adds up its blocks of seasons as they come."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from hoopcast.model.arrays import Bits, Bools, Floats, tally
from hoopcast.model.simulation.block import Block
from hoopcast.model.simulation.conditions import Conditions
from hoopcast.model.simulation.draws import ROUND_KEYS, Draws, count, histogram, pack, pack_digits
from hoopcast.model.simulation.engine import Seasons, Simulator
from hoopcast.model.simulation.inputs import SimulatorInputs
from hoopcast.model.simulation.knockout import NOT_IN_FIELD

SEED_LINES = 16


@dataclass(frozen=True)
class Simulation:
    """The result of simulating a season many times. Distributions have a row for each team."""

    draws: Draws
    weights: Floats  # Of each season; all 1 unless there were conditions.
    wins: Floats  # The chance of each number of regular-season wins, from 0.
    places: Floats  # The chance of each place, from 1.
    seeds: Floats | None  # The chance of each national seed, from 1.
    committee_scores: Floats | None  # Averages for selection (first row) and seeding (second).
    committee_sample: Floats | None  # The first seasons' `NationalSeasons.sample`.

    @cached_property
    def odds(self) -> dict[str, Floats]:
        """By outcome: each team's share of the seasons."""
        shares = count(self.draws.outcomes) / self.draws.sims
        return dict(zip(self.draws.outcome_keys, shares, strict=True))


def outcomes_of(seasons: Seasons) -> dict[str, Bools]:
    """Whether each team (rows) reached each goal in each season (columns)."""
    if (national := seasons.national) is None:
        exits, outcomes = seasons.exits, {"first_place": seasons.place == 1}
    else:
        exits = national.exits
        outcomes = {
            "title_share": seasons.shares_first,
            "title_alone": seasons.alone_first,
            "conference_tournament": seasons.exits != NOT_IN_FIELD,
            "conference_final": seasons.exits <= 1,
            "conference_champion": seasons.exits == 0,
            "auto_bid": national.automatic,
            "at_large": (exits != NOT_IN_FIELD) & ~national.automatic,
        }
    outcomes |= seasons.by_place
    outcomes["postseason"] = exits != NOT_IN_FIELD
    first_round = (exits * outcomes["postseason"]).max(initial=0)
    rounds = ROUND_KEYS[: max(first_round, 1)]
    return outcomes | {key: exits <= left for left, key in reversed(list(enumerate(rounds)))}


def simulate(
    inputs: SimulatorInputs,
    sims: int,
    seed: int,
    conditions: Conditions | None = None,
    on_progress: Callable[[int], None] = lambda seasons: None,
    threads: int | None = None,
) -> Simulation:
    """Play out `sims` seasons. The same inputs and seed always give the same result.

    Under `conditions`, a season's weight is 0 if it broke one, and their mean is the chance of all.
    """
    simulator = Simulator(inputs, conditions)
    schedule, teams = inputs.schedule, simulator.team_count
    games_left = tally(teams, schedule.home, schedule.away)
    most_wins = int((inputs.wins + inputs.outsider_games + games_left).max())
    last_place = int(simulator.tables.sizes.max(initial=0))

    def play(block: Block) -> tuple[list[str], list[Bits], Floats, list[Any], Floats | None]:
        seasons = simulator.play_season(block)
        outcomes = outcomes_of(seasons)
        wins, place = pack_digits(seasons.wins, most_wins), pack_digits(seasons.place, last_place)
        sums: list[Any] = [
            histogram(wins, most_wins, block.sims),
            histogram(place, last_place, block.sims)[:, 1:],
        ]
        bits = [np.array([pack(flags) for flags in outcomes.values()]), pack(seasons.home_won)]
        bits.append(place)
        if national := seasons.national:
            bits.append(lines := pack_digits(national.seed, SEED_LINES))
            sums += [histogram(lines, SEED_LINES, block.sims)[:, 1:], national.scores]
        return list(outcomes), bits, seasons.weights, sums, national.sample if national else None

    kept: list[Bits] = []
    totals: list[Floats] = []
    weights, done = np.empty(sims), 0
    for keys, bits, block_weights, sums, sample in simulator.in_blocks(sims, seed, play, threads):
        if not done:
            first_sample = sample
            kept = [np.empty((*part.shape[:-1], -(-sims // 8)), np.uint8) for part in bits]
            ranks = dict(zip(("place", "seed"), kept[2:], strict=False))
            draws = Draws(sims, keys, kept[0], kept[1], ranks)
            totals = [np.zeros(part.shape) for part in sums]
        for whole, part in zip(kept, bits, strict=True):
            whole[..., done // 8 : done // 8 + part.shape[-1]] = part
        totals = [total + more for total, more in zip(totals, sums, strict=True)]
        weights[done : done + len(block_weights)] = block_weights
        done += len(block_weights)
        on_progress(done)
    if conditions:
        weights *= np.unpackbits(conditions.matching(draws), count=sims)
    wins, places, *national = (total / sims for total in totals)
    seeds, scores = national or (None, None)
    return Simulation(draws, weights, wins, places, seeds, scores, first_sample)
