"""What each conference's teams must beat for a bid and a seed: the rest of the country, in brief.

With that, the site's what-if can give bids while it simulates only one conference.
"""

import msgspec
import numpy as np

from hoopcast.model.arrays import Floats
from hoopcast.model.simulation.draws import Draws
from hoopcast.model.simulation.inputs import SimulatorInputs

OUT_OF_REACH = 1000  # More than any committee score.


class Rivals(msgspec.Struct, frozen=True, rename="camel"):
    """The teams outside one table, as scores of the committee, whose noise they include."""

    # The score for selection that earns the last at-large bid, then the one before it, and so on.
    # Each of the table's own teams that is ahead in the field moves the cut one line up.
    cut_lines: list[float]
    cut_doubt: float  # Their standard deviation from one season to another.
    # The scores for seeding, best first, of the field less the at-large teams of its opening round.
    seeding: list[float]
    seeding_doubt: list[float]


def rivals_of_tables(inputs: SimulatorInputs, draws: Draws, scores: Floats | None) -> list[Rivals]:
    """Each table's rivals, from the `Simulation.committee_sample`. Empty if no field is open."""
    if scores is None or not (inputs.selection and inputs.national):
        return []
    size, in_openers = inputs.national.brackets[0].size, 2 * len(inputs.selection.at_large_openers)
    automatic = np.unpackbits(draws.of("auto_bid"), axis=1, count=scores.shape[2]).T
    # The automatic qualifiers come first, so that a cut line is simply a place in this order.
    claim = np.where(inputs.selection.eligible, scores[0].T, -OUT_OF_REACH)
    claim[automatic > 0] = OUT_OF_REACH
    by_claim = np.argsort(-claim)
    direct = by_claim[:, : size - in_openers]
    strength = np.take_along_axis(scores[1].T, direct, 1)
    # No team further down can reach a cut line, even once the largest table is set aside.
    contenders = by_claim[:, : size + np.bincount(inputs.standings.table + 1)[1:].max(initial=0)]
    claim = np.take_along_axis(claim, contenders, 1)
    found = []
    for table in range(len(inputs.standings.tiebreakers)):
        is_member = inputs.standings.table == table
        claims = _best_first(np.where(is_member[contenders], -OUT_OF_REACH, claim))
        cuts = claims[:, (size - 1 - np.arange(is_member.sum() + in_openers)).clip(0)]
        ladder = _best_first(np.where(is_member[direct], strength.min(), strength))
        lines, doubts = _mean_and_deviation(cuts)
        found.append(Rivals(lines, doubts[0], *_mean_and_deviation(ladder)))
    return found


def _best_first(scores: Floats) -> Floats:
    return np.sort(scores)[:, ::-1]


def _mean_and_deviation(scores: Floats) -> tuple[list[float], list[float]]:
    """Over the seasons, which are the rows."""
    mean, deviation = scores.mean(axis=0, dtype=float), scores.std(axis=0, dtype=float)
    return mean.round(2).tolist(), deviation.round(2).tolist()
