"""True strengths drawn from a model's posterior, and what simulated results reveal of them."""

import numpy as np
from threadpoolctl import threadpool_limits

from model.arrays import Floats
from model.dynamics import HiddenStrength
from model.simulation.court import draw, normal_quantiles
from model.simulation.inputs import SimulatorInputs
from model.simulation.win_sums import WinSums

JITTER = 1e-3  # Points squared. Ratings that are centred on zero have a singular covariance.


class HiddenStrengths:
    def __init__(self, inputs: SimulatorInputs, hidden: HiddenStrength) -> None:
        schedule, teams = inputs.schedule, len(inputs.wins)
        every_game, identity = np.ones(len(schedule.home)), np.eye(teams)
        self._sides = WinSums(schedule, teams, every_game, every_game).swing
        rating = inputs.dynamics.rating.astype(np.float32)[:, None]
        days_to_midway = schedule.days_ahead.mean() if len(schedule.home) else 0
        midway = hidden.covariance + hidden.drift * days_to_midway * identity
        meetings = (self._sides @ self._sides.T).toarray()
        noise = inputs.dynamics.noise.var() * identity
        with threadpool_limits(1):  # More threads would round differently on other machines.
            root = np.linalg.cholesky(hidden.covariance + JITTER * identity)
            # The Kalman gain for all of the games at once, applied to each team's total margin.
            gain = np.linalg.solve(midway @ meetings + noise, midway)
            expected = self._sides @ (self._sides.T @ rating + schedule.edge[:, None])
            self._before_margins = (rating - gain @ expected).astype(np.float32)
        self._root, self._gain = root.astype(np.float32), gain.astype(np.float32)

    def draw_errors(self, sims: int, rng: np.random.Generator) -> Floats:
        """True strength less today's rating, for each team in each season."""
        return self._root @ draw(normal_quantiles(), (len(self._root), sims), rng)

    def estimates(self, margins: Floats) -> Floats:
        """The ratings that an observer would have after seeing the schedule's margins."""
        ratings: Floats = self._before_margins + self._gain @ (self._sides @ margins)
        return ratings
