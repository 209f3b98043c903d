"""The normal distribution against SciPy's."""

import numpy as np
from scipy.special import ndtr, ndtri

from hoopcast.model.ratings.kalman.normal import chance_below, noise_quantiles
from hoopcast.model.simulation.dynamics import noise_probabilities


def test_chances_and_quantiles_are_scipys():
    deviations = np.append(np.linspace(-12, 12, 97), np.nan)
    np.testing.assert_allclose(chance_below(deviations), ndtr(deviations), rtol=1e-12)
    np.testing.assert_allclose(noise_quantiles(), ndtri(noise_probabilities()), rtol=1e-12)
