"""16.16 fixed point and 32-bit angles, and their conversion from the units that people use."""

import numpy as np

from ..batch.values import Value

FRACUNIT = 0x10000
INT_MAX, INT_MIN = 0x7FFFFFFF, -0x80000000
MAXRADIUS = 32 * FRACUNIT  # The engine widens its search for mobjs by this much, so it can miss wider ones.

ANGLE_45 = 0x20000000
ANGLE_90 = 0x40000000
ANGLE_180 = 0x80000000
ANGLE_MASK = 0xFFFFFFFF
FULL_TURN = 0x100000000

ORIG_FRICTION = 0xE800
ORIG_FRICTION_FACTOR = 0x800

BLOCK_SHIFT = 23  # A block of the blockmap is 128 units wide.
CELL_SHIFT = 20  # A cell of the index of sectors is 16 units wide.
CELLS_ACROSS_A_BLOCK = 1 << (BLOCK_SHIFT - CELL_SHIFT)
PATCH_SHIFT = 21  # A patch of the index of open space is 32 units wide.
PATCHES_ACROSS_A_BLOCK = 1 << (BLOCK_SHIFT - PATCH_SHIFT)

WIDEST_CORPSE = 1024 * FRACUNIT  # Where gibbing doubles a radius, this bounds it. The engine lets it overflow.

TICS_IN_A_SECOND = 35


def scaled(units: Value) -> Value:
    """Gives a length in 65536ths, but does not yet round it."""
    return np.multiply(units, FRACUNIT, dtype=np.float64)


def fixed(units: Value) -> Value:
    return np.rint(scaled(units)).astype(np.int64)


def binary_angle(degrees: Value) -> Value:
    return np.rint(np.mod(degrees, 360.0) / 360 * FULL_TURN).astype(np.int64) & ANGLE_MASK


def truncated(dividend: Value, divisor: int) -> Value:
    """Divides by a positive number as C does, towards zero."""
    return np.sign(dividend) * (np.abs(dividend) // divisor)
