"""A Kalman filter over every team at once, updated a day at a time.

The state is one number for each team, averaging zero, and a last one for the league as a whole.
The filter is linear in its starting means and its evidence, so several columns of those can share
one pass over the covariance, which is where the time goes.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from model.arrays import Floats, Ints

EVERY_GAME = slice(None)


@dataclass(frozen=True)
class Design:
    """How each game reads the state: a weighted sum of its two teams and the league's number."""

    home: Ints
    away: Ints
    weights: Floats  # A row a game: home, away, league.

    def read(self, state: Floats, games: slice = EVERY_GAME) -> Floats:
        """H x, for each column x of `state`."""
        home, away, league = self.weights[games].T[:, :, None]
        seen: Floats = home * state[self.home[games]] + away * state[self.away[games]]
        seen += league * state[-1]
        return seen

    def variance(self, covariance: Floats) -> Floats:
        """The diagonal of H P H'."""
        cells = np.column_stack([self.home, self.away, np.full(len(self.home), -1)])
        blocks = covariance[cells[:, :, None], cells[:, None, :]]
        variance: Floats = np.einsum("gi,gij,gj->g", self.weights, blocks, self.weights)
        return variance


@dataclass(frozen=True)
class Belief:
    means: Floats  # A row for each team and one for the league; a column for each channel.
    covariance: Floats


@dataclass(frozen=True)
class Drift:
    """Variance added each day."""

    team: float
    league: float

    def widen(self, covariance: Floats, days: float) -> None:
        """Let `days` pass, in place. Teams drift against one another, so their mean stays zero."""
        teams = len(covariance) - 1
        covariance[:teams, :teams] -= self.team * days / teams
        covariance[np.arange(teams), np.arange(teams)] += self.team * days
        covariance[-1, -1] += self.league * days


@dataclass(frozen=True)
class Walk:
    """What the filter believed as a season went by."""

    forecasts: Floats  # A row a game and a column a channel, from earlier days only.
    forecast_variance: Floats  # From doubt about the state alone, without the game's own noise.
    timeline: Floats  # The first channel's state before the season, then after each day.
    state_variance: Floats  # Shaped as `timeline`.
    final: Belief


def walk(
    start: Belief, drift: Drift, design: Design, day: Ints, evidence: Floats, noise: Floats
) -> Walk:
    """Filter games that are in order of `day`, counted from the day on which `start` holds.

    `evidence` has a row a game and a column a channel; `noise` is each row's variance.
    """
    size = len(start.covariance)
    # Side by side, one matrix product a day updates the covariance and every channel's mean.
    joint = np.hstack([start.covariance, start.means])
    covariance, means = joint[:, :size], joint[:, size:]
    update = np.empty_like(joint)  # Allocating this each day would cost as much as filling it.
    forecasts, forecast_variance = np.empty(evidence.shape), np.empty(len(day))
    timeline, state_variance = [means[:, 0].copy()], [covariance.diagonal().copy()]
    days, firsts = np.unique(day, return_index=True)
    spans = pairwise([*firsts, len(day)])
    for elapsed, (first, last) in zip(np.diff(days, prepend=0), spans, strict=True):
        games = slice(first, last)
        drift.widen(covariance, elapsed)
        seen = design.read(joint, games)
        cross = seen[:, :size].T
        doubt = design.read(cross, games)
        forecasts[games], forecast_variance[games] = seen[:, size:], doubt.diagonal()
        seen[:, size:] -= evidence[games]
        weighted = np.linalg.inv(doubt + np.diag(noise[games])) @ seen
        joint -= np.matmul(cross, weighted, out=update)
        timeline.append(means[:, 0].copy())
        state_variance.append(covariance.diagonal().copy())
    final = Belief(means, (covariance + covariance.T) / 2)
    return Walk(forecasts, forecast_variance, np.array(timeline), np.array(state_variance), final)
