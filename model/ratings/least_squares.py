"""Weighted least squares on both sides' scores, as in YUSAG's write-up.

home score = baseline + offense[home] - defense[away] + home_offense
away score = baseline + offense[away] - defense[home] - home_defense
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hoopcast.model.arrays import Floats
from hoopcast.model.data.season import Results

# Weights, in games, that hold each unknown to its prior. For teams it is next to nothing: it only
# picks the solution nearest the prior while the schedule graph is not connected. Home court is
# all but unidentified in the first week, so it is held more firmly.
TEAM_ANCHOR = 1e-4
HOME_ANCHOR = 10.0
TOLERANCE = 1e-9  # Of the residual. It leaves a rating within about a millionth of a point.
MOST_STEPS = 10  # For each unknown. Without rounding, one would do.


@dataclass(frozen=True)
class Coefficients:
    """A least-squares fit: each team's offense and defense, and the league's scoring terms.

    All are in points a game. Higher is better for offense and defense alike.
    """

    offense: Floats
    defense: Floats
    baseline: float
    home_offense: float
    home_defense: float

    @property
    def rating(self) -> Floats:
        return self.offense + self.defense

    @property
    def home_court(self) -> float:
        return self.home_offense + self.home_defense


def fit_scores(
    results: Results, weights: Floats, prior: Coefficients, anchor: float = TEAM_ANCHOR
) -> Coefficients:
    """Fit the coefficients to this season's games alone, with the average team at zero.

    `anchor` is the weight of `prior` for each team, in games.
    """
    teams, home, away, hosted = len(prior.offense), results.home, results.away, results.hosted
    # The unknowns are the offenses, the defenses and the two home terms. Home scores come first.
    scorer, defender = np.append(home, away), np.append(away, home) + teams
    sites = np.kron(np.diag([1, -1]), hosted)
    weights, anchors = np.tile(weights, 2), np.repeat([anchor, HOME_ANCHOR], [2 * teams, 2])

    def scores(unknowns: Floats) -> Floats:
        above_baseline: Floats = unknowns[scorer] - unknowns[defender] + unknowns[-2:] @ sites
        return above_baseline

    def moments(errors: Floats) -> Floats:
        """For each unknown, the weighted sum of the errors in the scores that it is part of."""
        errors = weights * errors
        sums = np.bincount(scorer, errors, len(anchors)) - np.bincount(
            defender, errors, len(anchors)
        )
        return np.append(sums[:-2], sites @ errors)

    start = np.r_[prior.offense, prior.defense, prior.home_offense, prior.home_defense]
    actual = np.append(
        results.home_score - results.boost / 2, results.away_score + results.boost / 2
    )
    fitted = start + _solve(
        lambda step: moments(scores(step)) + anchors * step,
        moments(actual - prior.baseline - scores(start)),
    )
    offense, defense = fitted[:teams], fitted[teams:-2]
    baseline = prior.baseline + float(offense.mean() - defense.mean())
    return Coefficients(
        offense - offense.mean(), defense - defense.mean(), baseline, *fitted[-2:].tolist()
    )


def _solve(times: Callable[[Floats], Floats], target: Floats) -> Floats:
    """The x for which `times(x)` is `target`, where `times` multiplies by a normal matrix.

    Conjugate gradients take time in step with the games, where a dense solve would take the cube
    of the teams. SciPy's take longer to import than a night's fits do to run.
    """
    solution, residual, direction = np.zeros(len(target)), target, target
    error = first_error = target @ target
    for _ in range(MOST_STEPS * len(target)):
        if error <= TOLERANCE**2 * first_error:
            return solution
        moved = times(direction)
        step = error / (direction @ moved)
        solution, residual = solution + step * direction, residual - step * moved
        last_error, error = error, residual @ residual
        direction = residual + error / last_error * direction
    raise ArithmeticError(f"The least-squares fit of {len(target)} unknowns did not converge.")
