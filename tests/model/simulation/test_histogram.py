"""Histograms that are counted from binary digits."""

import numpy as np
import pytest

from hoopcast.model.simulation.draws import histogram, pack_digits


@pytest.mark.parametrize(("largest", "sims"), [(0, 5), (1, 8), (16, 77), (41, 1001)])
def test_they_are_plain_counts(largest, sims):
    values = np.random.default_rng(0).integers(largest + 1, size=(6, sims)).astype(np.uint8)
    counted = [np.bincount(row, minlength=largest + 1) for row in values]
    assert np.array_equal(histogram(pack_digits(values, largest), largest, sims), counted)
