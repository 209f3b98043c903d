"""Names for the kinds of NumPy array that the model passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Bits = NDArray[np.uint8]  # Flags along the last axis, packed eight to a byte.
Days = NDArray[np.datetime64]
