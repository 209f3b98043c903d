"""The standard normal distribution over arrays. SciPy's would take longer to import than to use."""

import math
from functools import cache
from statistics import NormalDist

import numpy as np

from hoopcast.model.arrays import Floats
from hoopcast.model.simulation.dynamics import noise_probabilities


def chance_below(deviations: Floats) -> Floats:
    """The chance of falling below each of these numbers of standard deviations."""
    tails = map(math.erfc, (deviations / -math.sqrt(2)).tolist())
    chances: Floats = np.fromiter(tails, float, len(deviations)) / 2
    return chances


@cache
def noise_quantiles() -> Floats:
    """The quantiles that `Dynamics.noise` holds, for a standard deviation of 1."""
    return np.fromiter(map(NormalDist().inv_cdf, noise_probabilities().tolist()), float)
