"""A Kalman filter over every team at once, updated a day at a time.

The state is one number for each team, averaging zero, and a last one for the league as a whole.
The filter is linear in its starting means and its evidence, so several columns of those can share
one pass over the covariance, which is where the time goes.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from hoopcast.model.arrays import Floats, Ints

BAND = 256  # Rows of the covariance that are updated at once, and stay in the cache meanwhile.
# A larger state is filtered in single precision, in half the time and to within 0.0001 points.
LARGEST_IN_DOUBLE = 1000


@dataclass(frozen=True)
class Design:
    """The observation matrix H: a game is a weighted sum of its teams' numbers and the league's."""

    home: Ints
    away: Ints
    weights: Floats  # A row a game: home, away, league.

    def __getitem__(self, games: slice) -> "Design":
        return Design(self.home[games], self.away[games], self.weights[games])

    def read(self, state: Floats) -> Floats:
        """What the games would show of each column x of `state`: H x."""
        home, away, league = self.weights.T[:, :, None].astype(state.dtype)
        seen: Floats = home * state[self.home] + away * state[self.away]
        seen += league * state[-1]
        return seen

    def variance(self, covariance: Floats) -> Floats:
        """The variance of each game's forecast: the diagonal of H P H'."""
        (home, away, league), own, shared = self.weights.T, covariance.diagonal(), covariance[-1]
        variance: Floats = home**2 * own[self.home] + away**2 * own[self.away] + league**2 * own[-1]
        variance += 2 * home * away * covariance[self.home, self.away]
        variance += 2 * league * (home * shared[self.home] + away * shared[self.away])
        return variance


@dataclass(frozen=True)
class Revision:
    """Changes to the teams' priors that become known during the season, one for each team."""

    step: Ints  # It comes with this day of games, counted from 1, or at 0 before any. Else never.
    means: Floats  # To add: a row a team and a column a channel.
    variance: Floats  # To add.

    def apply(self, step: int, means: Floats, covariance: Floats) -> bool:
        """Make the changes that are due, if any, in place. The average team stays at zero."""
        due = self.step == step
        if not due.any():
            return False
        change, added = self.means * due[:, None], np.diag(self.variance * due)
        means[:-1] += change - change.mean(axis=0)
        covariance[:-1, :-1] += about_zero_mean(added)
        return True

    def after(self, steps: int) -> "Revision":
        """What is still to come after so many days of games."""
        return replace(self, step=np.where(self.step > steps, self.step - steps, -1))


def about_zero_mean(covariance: Floats) -> Floats:
    """The covariance of the teams' numbers once their average is taken from each."""
    centered: Floats = covariance - covariance.mean(axis=0)
    centered -= centered.mean(axis=1, keepdims=True)
    return centered


@dataclass(frozen=True)
class Belief:
    """A normal distribution over the state."""

    means: Floats  # A row for each team and one for the league; a column for each channel.
    covariance: Floats
    revision: Revision | None = None  # Still to come, and no part of the belief until then.

    def with_channels(self, teams: Floats, revisions: Floats | float = 0) -> "Belief":
        """With a further channel for each column of the teams' means. The league's is zero."""
        means, revision = np.hstack([self.means, np.pad(teams, ((0, 1), (0, 0)))]), self.revision
        if revision:
            changes = np.hstack([revision.means, np.broadcast_to(revisions, teams.shape)])
            revision = replace(revision, means=changes)
        return Belief(means, self.covariance, revision)


@dataclass(frozen=True)
class Drift:
    """The variance that each day adds to a team's number and to the league's."""

    team: float
    league: float

    def widen(self, covariance: Floats, days: float) -> None:
        """Let `days` pass, in place. Teams drift against one another, so their mean stays zero."""
        teams = len(covariance) - 1
        covariance[:teams, :teams] -= float(self.team * days / teams)
        covariance[np.arange(teams), np.arange(teams)] += self.team * days
        covariance[-1, -1] += self.league * days


@dataclass(frozen=True)
class Walk:
    """One pass of the filter through a season: its forecasts, and its state after each day."""

    forecasts: Floats  # Shaped as the evidence, each from earlier days only.
    forecast_variance: Floats  # From doubt about the state alone, without the game's own noise.
    timeline: Floats  # The first channel's state before the season, then after each day.
    state_variance: Floats  # Shaped as `timeline`.
    final: Belief


def walk(
    start: Belief, drift: Drift, design: Design, day: Ints, evidence: Floats, noise: Floats
) -> Walk:
    """Filter games that are in order of `day`, counted from the day on which `start` holds.

    `evidence` has a row a game and a column a channel; `noise` is each row's variance. Any further
    channels of `start` have evidence of zero.
    """
    size = len(start.covariance)
    with_evidence = slice(size, size + evidence.shape[1])
    # Side by side, one matrix product a day updates the covariance and every channel's mean.
    precision = np.float64 if size <= LARGEST_IN_DOUBLE else np.float32
    joint: Floats = np.hstack([start.covariance, start.means], dtype=precision)
    covariance, means = joint[:, :size], joint[:, size:]
    forecasts, forecast_variance = np.empty(evidence.shape), np.empty(len(day))
    revision = start.revision
    if revision:
        revision.apply(0, means, covariance)
    timeline, state_variance = [means[:, 0].copy()], [covariance.diagonal().copy()]
    days, firsts = np.unique(day, return_index=True)
    spans = pairwise([*firsts, len(day)])
    for elapsed, (first, last) in zip(np.diff(days, prepend=0), spans, strict=True):
        games = slice(first, last)
        drift.widen(covariance, elapsed)
        seen, doubt = _observe(joint, design[games])
        forecasts[games], forecast_variance[games] = seen[:, with_evidence], doubt.diagonal()
        # A box score is known once its game is over: too late to forecast it, in time to learn it.
        if revision and revision.apply(len(timeline), means, covariance):
            seen, doubt = _observe(joint, design[games])
        seen[:, with_evidence] -= evidence[games]
        _learn(joint, seen, doubt + np.diag(noise[games].astype(precision)))
        timeline.append(means[:, 0].copy())
        state_variance.append(covariance.diagonal().copy())
    by_day = np.array([timeline, state_variance], float)
    final = Belief(means.astype(float), covariance, revision and revision.after(len(days)))
    return Walk(forecasts, forecast_variance, by_day[0], by_day[1], final)


def _observe(joint: Floats, design: Design) -> tuple[Floats, Floats]:
    """The games' reading of the covariance and the means, and the covariance of their forecasts."""
    seen = design.read(joint)
    return seen, design.read(seen[:, : len(joint)].T)


def _learn(joint: Floats, seen: Floats, surprise_covariance: Floats) -> None:
    """The Kalman update, in place. The covariance is symmetric, so half of it is only copied."""
    size, root = len(joint), np.linalg.cholesky(surprise_covariance)
    whitened = np.linalg.inv(root) @ seen
    for first in range(0, size, BAND):
        end = min(first + BAND, size)
        joint[first:end, first:] -= whitened[:, first:end].T @ whitened[:, first:]
        joint[end:, first:end] = joint[first:end, end:size].T
