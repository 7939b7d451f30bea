"""The values that a world's tables hold, in every model."""

from typing import Any

import numpy as np

NONE = -1  # This stands in for the index of a mobj, line or sector.
NEVER = 0x7FFFFFFF  # This stands in for a tic.

MOST_TICS = 100_000_000
MOST_MOBJS = 1_000_000

# A setting is one number for all the worlds of a plan, or an array with one for each.
Value = Any


def stored_as(value: Value, dtype: np.dtype[Any]) -> np.ndarray:
    """An integer field takes the nearest integer, and wraps as the engine's do."""
    given = np.asarray(value)
    is_rounded = given.dtype.kind == "f" and dtype.kind != "f"
    return (np.rint(given).astype(np.int64) if is_rounded else given).astype(dtype)
