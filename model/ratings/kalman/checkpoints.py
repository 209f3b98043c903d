"""Lets a filter resume from a checkpoint, so that a new result costs days and not a season."""

from functools import partial

import numpy as np

from hoopcast.model.arrays import Floats, Ints
from hoopcast.model.data.memo import Memo
from hoopcast.model.ratings.kalman.filter import Belief, Design, Drift, Walk, walk

# Both in days with games. The latest are left out of a checkpoint, as their box scores and late
# results are still arriving. Each new checkpoint is filtered from the start of the season.
UNSETTLED_DAYS = 2
CHECKPOINT_DAYS = 7


def resumed_walk(
    memo: Memo,
    start: Belief,
    drift: Drift,
    design: Design,
    day: Ints,
    evidence: Floats,
    noise: Floats,
) -> Walk:
    """What `walk` gives, with the days up to the latest checkpoint taken from `memo`."""
    days = np.unique(day)
    settled = (len(days) - UNSETTLED_DAYS) // CHECKPOINT_DAYS * CHECKPOINT_DAYS
    if settled <= 0:
        return walk(start, drift, design, day, evidence, noise)
    cut = int(day.searchsorted(days[settled]))
    inputs = start, drift, design[:cut], day[:cut], evidence[:cut], noise[:cut]
    early = memo.recall(Walk, partial(walk, *inputs), ("walk", inputs))
    since = day[cut:] - day[cut - 1]
    late = walk(early.final, drift, design[cut:], since, evidence[cut:], noise[cut:])
    return Walk(
        np.concatenate([early.forecasts, late.forecasts]),
        np.concatenate([early.forecast_variance, late.forecast_variance]),
        np.concatenate([early.timeline, late.timeline[1:]]),
        np.concatenate([early.state_variance, late.state_variance[1:]]),
        late.final,
    )
