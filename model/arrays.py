"""The kinds of NumPy array that the model passes around, and a count that NumPy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Bits = NDArray[np.uint8]  # Flags along the last axis, packed eight to a byte.
Days = NDArray[np.datetime64]


def earlier_repeats(keys: Ints) -> Ints:
    """For each key, how many times it has appeared before."""
    order = np.argsort(keys, kind="stable")
    repeats = np.empty_like(order)
    repeats[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return repeats
