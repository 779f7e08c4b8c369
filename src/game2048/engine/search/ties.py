"""An order for moves of equal value."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from game2048.engine.jit import inline

Values = NDArray[np.float64]
"""One for each direction."""

# Enough to order the directions in an array of values, and too little to show in a chance.
_NUDGE = 2**-40


@inline
def break_ties(values: Values, costs: Values) -> None:
    """Lower each value by a hair for every equal one that has a smaller cost."""
    before = values[0], values[1], values[2], values[3]
    for direction in range(4):
        for rival in range(4):
            if before[rival] == before[direction] and costs[rival] < costs[direction]:
                values[direction] *= 1 - _NUDGE
