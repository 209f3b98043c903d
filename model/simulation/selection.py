"""Automatic bids, and the committee's choice and seeding of the national field."""

import numpy as np

from hoopcast.model.arrays import Bools, Floats, Ints
from hoopcast.model.simulation.inputs import TEAM_BITS, Selection
from hoopcast.model.simulation.standings import TableIndex

SCORE_STEPS = 512  # To a unit of the committee's noise.
TIER = 256  # Units. Real scores lie within a quarter of this, and four tiers fit in 20 bits.


def committee_score(weights: list[float], resume: Floats, rating: Floats | float) -> Floats:
    score: Floats = np.tensordot(np.array(weights[:-1], np.float32), resume, 1)
    score += weights[-1] * rating
    return score


def automatic_bids(selection: Selection, tables: TableIndex, ranked: Ints, exits: Ints) -> Bools:
    """Each table's champion or, if it is ineligible, the runner-up or the best-placed team."""
    bids: Bools = (exits == 0) & selection.eligible[:, None]
    for table in np.unique(tables.table[tables.members][~selection.eligible[tables.members]]):
        teams = ranked[tables.starts[table] :][: tables.sizes[table]]
        sims = np.arange(teams.shape[1])
        claim = np.minimum(exits[teams, sims], 2 if selection.to_runner_up[table] else 1)
        eligible = selection.eligible[teams]
        # Of equal claims, the first is the best-placed.
        best = np.where(eligible, claim, 3).argmin(axis=0)
        bids[teams[best, sims], sims] = eligible[best, sims]
    bids[selection.without_bid] = False
    return bids


def choose_field(selection: Selection, size: int, claim: Bools | Ints, score: Floats) -> Ints:
    """For each season (rows), the field: the highest claims first, and then the best scores.

    An automatic bid is a claim of 1, and the highest is 3.
    """
    priority = score.clip(1 - TIER / 2, TIER / 2 - 1)
    priority += np.float32(TIER) * claim
    priority[~selection.eligible] = -TIER
    return _best_first(priority.T, np.arange(len(score)))[:, :size]


def _best_first(score: Floats, teams: Ints) -> Ints:
    """Teams in order of score, in each row. Sorting is several times faster than `argsort`."""
    keys = (score * -SCORE_STEPS).astype(np.int32, order="C")
    keys <<= TEAM_BITS
    keys += teams.astype(np.int32)
    keys.sort(axis=1)
    keys &= 2**TEAM_BITS - 1
    return keys


def seed_field(selection: Selection, field: Ints, automatic_bids: int, score: Floats) -> Ints:
    """The team on each line of the bracket (rows), in each season.

    The last automatic qualifiers and the last at-large teams play the opening round, neighbors
    on the list against each other. One of each pair is on a line past the end of the main draw.
    """
    sims, size = field.shape
    openers = selection.openers
    first_at_large = size - 2 * len(selection.at_large_openers)
    end = min(max(automatic_bids, 2 * len(selection.automatic_openers)), first_at_large)
    in_opener = np.r_[end - 2 * len(selection.automatic_openers) : end, first_at_large:size]
    direct = np.delete(field, in_opener, axis=1)
    by_score = _best_first(score.take(direct * sims + np.arange(sims)[:, None]), direct)
    main_draw = size - len(openers)
    lines = np.empty_like(field)
    lines[:, np.delete(np.arange(main_draw), openers)] = by_score
    lines[:, openers] = field[:, in_opener[::2]]
    lines[:, main_draw:] = field[:, in_opener[1::2]]
    return lines.T


def seed_lines(selection: Selection, size: int) -> Ints:
    """The seed, from 1, that each line of the bracket carries. There are four regions."""
    openers = selection.openers
    seeds: Ints = np.append(np.arange(size - len(openers)), np.array(openers, int)) // 4 + 1
    return seeds
