"""A map seen from above."""

import numpy as np

from ..units import FRACUNIT


def outline_of(lines: np.ndarray) -> np.ndarray:
    """x and y of the two ends of each line, in map units."""
    x, y, dx, dy = (lines[name] / FRACUNIT for name in ("x", "y", "dx", "dy"))
    return np.column_stack([x, y, x + dx, y + dy])
