"""The order in which the committee fills the field."""

from types import SimpleNamespace

import numpy as np

from hoopcast.model.simulation.selection import choose_field


def test_claims_come_first_and_scores_order_each_tier():
    claim = np.array([0, 0, 1, 1, 2, 2, 3, 3, 3])[:, None]
    score = np.array([-70, 9000, -9000, 0.01, 5, 5.01, -60, 60, 99.0])[:, None]
    selection = SimpleNamespace(eligible=np.arange(9) != 8)
    assert choose_field(selection, 8, claim, score).tolist() == [[7, 6, 5, 4, 3, 2, 1, 0]]
