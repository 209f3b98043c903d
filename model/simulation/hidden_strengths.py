"""True strengths drawn from a model's posterior, and what simulated results reveal of them."""

import math
from collections.abc import Callable

import numpy as np
from threadpoolctl import threadpool_limits

from hoopcast.model.arrays import Floats
from hoopcast.model.simulation.dynamics import HiddenStrength
from hoopcast.model.simulation.inputs import SimulatorInputs
from hoopcast.model.simulation.win_sums import by_side

JITTER = 1e-3  # Points squared. More than the covariance's rounding errors.
TILT_STEPS = 20  # Of gradient ascent. A rough answer does, as the weights correct for any.


class HiddenStrengths:
    """Draws each team's true strength, and estimates it again from the simulated margins."""

    def __init__(self, inputs: SimulatorInputs, hidden: HiddenStrength) -> None:
        schedule, teams = inputs.schedule, len(inputs.wins)
        every_game, diagonal = np.ones(len(schedule.home), np.float32), np.diag_indices(teams)
        self._sides = by_side(schedule, teams, every_game, every_game)
        rating = inputs.dynamics.rating.astype(np.float32)[:, None]
        # Ratings that are centered on zero have a singular covariance. Doubt that all teams share
        # mends that, and moves no game.
        covariance = hidden.covariance.astype(np.float32) + np.float32(1 / teams)
        covariance[diagonal] += JITTER
        midway = hidden.covariance.astype(np.float32)
        midway[diagonal] += hidden.drift * (schedule.days_ahead.mean() if len(schedule.home) else 0)
        system = (self._sides @ self._sides.T @ midway).T
        system[diagonal] += inputs.dynamics.noise.var()
        with threadpool_limits(1):  # More threads would round differently on other machines.
            self._root: Floats = np.linalg.cholesky(covariance)
            # The Kalman gain for all of the games at once, applied to each team's total margin.
            self._gain = np.linalg.solve(system, midway)
            expected = self._sides @ (self._sides.T @ rating + schedule.edge[:, None])
            self._before_margins = (rating - self._gain @ expected).astype(np.float32)

    def errors(self, normal: Floats) -> Floats:
        """True strength less today's rating, from a standard normal value by team and season."""
        return self._root @ normal

    def tilted_errors(
        self, normal: Floats, pull: Callable[[Floats], Floats]
    ) -> tuple[Floats, Floats]:
        """Errors drawn around those that best explain some results, and the weights that undo that.

        `pull` gives the gradient of the results' log chance, at any errors.
        """
        center = np.zeros(len(self._root), np.float32)
        for step in range(TILT_STEPS):
            gradient = self._root.T @ pull(self._root @ center) - center
            center += gradient / max(math.hypot(*gradient), 1) * 2 / (step + 4)
        weights = np.exp(-(center @ normal) - center @ center / 2)
        return self._root @ (normal + center[:, None]), weights

    def estimates(self, margins: Floats) -> Floats:
        """The ratings that an observer would have after seeing the schedule's margins."""
        ratings: Floats = self._gain @ (self._sides @ margins)
        ratings += self._before_margins
        return ratings
