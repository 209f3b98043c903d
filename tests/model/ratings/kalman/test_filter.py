"""The day-by-day filter against the same answer from one joint normal distribution."""

from dataclasses import asdict

import numpy as np
import pytest

from hoopcast.model.data.memo import NO_MEMO
from hoopcast.model.ratings.kalman.checkpoints import resumed_walk
from hoopcast.model.ratings.kalman.filter import Belief, Design, Drift, Revision, walk

TEAMS, GAMES = 6, 40


@pytest.fixture
def problem(monkeypatch):
    monkeypatch.setattr("hoopcast.model.ratings.kalman.filter.BAND", 3)
    rng = np.random.default_rng(3)
    home = rng.integers(TEAMS, size=GAMES)
    away = (home + rng.integers(1, TEAMS, GAMES)) % TEAMS
    root = rng.normal(size=(TEAMS + 1, TEAMS + 1))
    return {
        "start": Belief(rng.normal(size=(TEAMS + 1, 2)), root @ root.T),
        "drift": Drift(team=0.3, league=0.05),
        "design": Design(home, away, rng.normal(size=(GAMES, 3))),
        "day": np.sort(rng.integers(2, 25, GAMES)),
        "evidence": rng.normal(0, 5, (GAMES, 2)),
        "noise": rng.uniform(5, 15, GAMES),
    }


def conditioned(start, drift, design, day, evidence, noise, on_day, seen):
    """The state on a day given the `seen` games, by the textbook formula, with no recursion."""
    rows = np.zeros((GAMES, TEAMS + 1))
    for game, (home, away, league) in enumerate(design.weights):
        rows[game, [design.home[game], design.away[game], -1]] = home, away, league
    daily = np.zeros((TEAMS + 1, TEAMS + 1))
    daily[:-1, :-1], daily[-1, -1] = drift.team * (np.eye(TEAMS) - 1 / TEAMS), drift.league
    read, when = rows[seen], day[seen]
    among = read @ start.covariance @ read.T + np.minimum.outer(when, when) * (
        read @ daily @ read.T
    )
    cross = start.covariance @ read.T + when * (daily @ read.T)
    gain = cross @ np.linalg.inv(among + np.diag(noise[seen]))
    means = start.means + gain @ (evidence[seen] - read @ start.means)
    return rows, means, start.covariance + on_day * daily - gain @ cross.T


def test_each_forecast_is_the_state_given_earlier_days(problem):
    walked, day = walk(**problem), problem["day"]
    for game in range(GAMES):
        rows, means, covariance = conditioned(**problem, on_day=day[game], seen=day < day[game])
        np.testing.assert_allclose(walked.forecasts[game], rows[game] @ means)
        assert walked.forecast_variance[game] == pytest.approx(rows[game] @ covariance @ rows[game])


def test_the_timeline_and_the_final_belief_include_each_days_games(problem):
    walked, day = walk(**problem), problem["day"]
    for step, today in enumerate([0, *np.unique(day)]):
        rows, means, covariance = conditioned(**problem, on_day=today, seen=day <= today)
        np.testing.assert_allclose(walked.timeline[step], means[:, 0])
        np.testing.assert_allclose(walked.state_variance[step], covariance.diagonal())
    np.testing.assert_allclose(walked.final.means, means)
    np.testing.assert_allclose(walked.final.covariance, covariance, atol=1e-12)
    variance = problem["design"].variance(covariance)
    np.testing.assert_allclose(variance, np.diag(rows @ covariance @ rows.T))


def test_a_walk_by_way_of_a_checkpoint_is_the_same_walk(problem):
    start, rng = problem["start"], np.random.default_rng(4)
    step = np.array([0, 3, 14, 15, 99, -1])  # Either side of the checkpoint, which is at 14 days.
    revision = Revision(step, rng.normal(size=(TEAMS, 2)), np.ones(TEAMS))
    problem["start"] = Belief(start.means, start.covariance, revision)
    assert 16 <= len(set(problem["day"])) < 23
    straight, resumed = (asdict(w) for w in (walk(**problem), resumed_walk(NO_MEMO, **problem)))
    np.testing.assert_equal(resumed, straight)


def test_a_large_state_in_single_precision_ends_at_the_same_belief(problem, monkeypatch):
    monkeypatch.setattr("hoopcast.model.ratings.kalman.filter.LARGEST_IN_DOUBLE", TEAMS)
    final, day = walk(**problem).final, problem["day"]
    _, means, covariance = conditioned(**problem, on_day=day[-1], seen=day >= 0)
    assert final.covariance.dtype == np.float32
    np.testing.assert_allclose(final.means, means, atol=1e-4)
    np.testing.assert_allclose(final.covariance, covariance, atol=1e-4)
