"""Choose the constants whose walk-forward forecasts have the least squared error."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from scipy.optimize import least_squares

from model.arrays import Floats
from model.ratings.kalman.filter import Belief
from model.ratings.kalman.measures import Outcome, Setting, follow
from model.ratings.kalman.parameters import Prior, Tracking
from model.ratings.kalman.preseason import Preseason


@dataclass(frozen=True)
class Sample:
    preseason: Preseason
    before: Setting
    after: Outcome


def _run(measure: str, tracking: Tracking, sample: Sample) -> tuple[Floats, Floats]:
    """The error of the present constants, and how the forecast moves with each linear one."""
    before, after = sample.before, sample.after
    means = sample.preseason.means(measure, tracking)
    variables = np.pad(sample.preseason.variables[measure].to_numpy(), ((0, 1), (0, 0)))
    circumstances = np.column_stack(list(before.circumstances.values()))
    offset = before.offset(tracking)
    evidence = np.column_stack(
        [after.evidence(tracking) - offset, -circumstances, *after.details.values()]
    )
    starts = np.column_stack([means, np.zeros((len(means), evidence.shape[1] - 1)), variables])
    start = Belief(starts, sample.preseason.covariance(measure, tracking, means))
    padded = np.pad(evidence, ((0, 0), (0, variables.shape[1])))
    forecasts = follow(start, tracking, before, padded).forecasts
    forecasts[:, 1 : 1 + circumstances.shape[1]] += circumstances
    seen = np.isfinite(after.value)
    return (after.value - offset - forecasts[:, 0])[seen], forecasts[seen, 1:]


def fit_tracking(measure: str, samples: list[Sample]) -> Tracking:
    values = np.concatenate([sample.after.value for sample in samples])
    if np.isnan(values).all():
        return Tracking(70, 16, 0.005, 1, 0.01, 3, {}, {}, {"scores": Prior({}, 3, 0.3, 0, 0)})
    noise = {"margin": 110, "total": 260, "pace": 16}[measure]
    prior = Prior({}, noise / 6, noise / 60, 0.003, 0)
    league = 3 if measure == "margin" else float(np.nanmean(values))
    tracking = Tracking(
        league,
        noise,
        noise / 3000,
        noise / 400,
        noise / 50000,
        noise / 6,
        {},
        {},
        {"scores": prior},
    )

    def with_slopes(tracking: Tracking) -> Tracking:
        errors, moves = zip(*(_run(measure, tracking, sample) for sample in samples), strict=True)
        step = iter(
            np.linalg.lstsq(np.concatenate(moves), np.concatenate(errors), 1e-7)[0].tolist()
        )
        prior, first = tracking.priors["scores"], samples[0]
        return replace(
            tracking,
            effects={name: next(step) for name in first.before.circumstances},
            corrections={name: next(step) for name in first.after.details},
            priors={
                "scores": replace(
                    prior, slopes={name: next(step) for name in first.preseason.variables[measure]}
                )
            },
        )

    tracking = with_slopes(tracking)

    def scaled(logs: Floats) -> Tracking:
        drift, team = np.exp(logs).tolist()
        prior = tracking.priors["scores"]
        priors = {"scores": replace(prior, team_variance=prior.team_variance * team)}
        return replace(tracking, drift=tracking.drift * drift, priors=priors)

    def errors(logs: Floats) -> Floats:
        return np.concatenate([_run(measure, scaled(logs), sample)[0] for sample in samples])

    return scaled(least_squares(errors, np.zeros(2), ftol=1e-5).x)
