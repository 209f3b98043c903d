"""The season odds of earlier days: carried from the last forecast, or else reconstructed."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

import numpy as np

from model.forecast import WEEK
from model.forecast.parts import Snapshot
from model.forecasting.standing import ONE_DAY, Standing
from model.ratings.interface import RatingModel
from model.season import Season

RECONSTRUCTION_SIMS = 1000  # Leaves a standard error of at most 1.6 percentage points.
NEAR = timedelta(days=3)


def snapshot(standing: Standing, reconstructed: bool) -> Snapshot:
    draws = standing.simulation.draws
    wins, losses = np.transpose(standing.regular_records)
    projected_wins, projected_losses = standing.projected_records()
    rows = dict(zip(draws.outcome_keys, draws.odds(), strict=True)) | {
        "rating": standing.ratings.rating,
        "wins": wins,
        "losses": losses,
        "projected_wins": projected_wins,
        "projected_losses": projected_losses,
    }
    return Snapshot(
        through=standing.through,
        reconstructed=reconstructed,
        team_ids=standing.season.team_ids.tolist(),
        rows={key: values.astype(np.float32) for key, values in rows.items()},
    )


def missing_weeks(season: Season, through: date, kept: Sequence[Snapshot]) -> list[date]:
    """The season's eve and each week after it, unless a forecast stands within days of it."""
    if not len(season.results):
        return []
    eve: date = season.results.day[0].item() - ONE_DAY
    last = min(through, season.results.day[-1].item())
    have = [through, *(earlier.through for earlier in kept)]
    weeks = (eve + number * WEEK for number in range((last - eve) // WEEK + 1))
    return [day for day in weeks if all(abs(day - other) > NEAR for other in have)]


def reconstruct(model: RatingModel[Any], year: int, day: date, seed: int) -> Snapshot:
    """The odds that the model would have given at the end of `day`."""
    then = model.as_of(day, year)
    season = then.history.season(year)
    standing = Standing.of(then.history, season, then.rate(year), day, RECONSTRUCTION_SIMS, seed)
    return snapshot(standing, reconstructed=True)
