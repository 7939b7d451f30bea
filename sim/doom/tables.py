"""The engines' trigonometric tables (tables.c), computed with the same roundings as their authors used."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

ROUGH_PI = 3.141592657  # With the true pi, 2 of Doom's sines and 29 arctangents would differ.


def single(values: np.ndarray | float) -> np.ndarray:
    """Rounds to single precision, and gives the result as doubles."""
    return np.asarray(values, np.float32).astype(np.float64)


def _checked(values: np.ndarray, digest: str) -> np.ndarray:
    """Truncates a table, and makes sure that it is the engine's. `digest` is the start of its SHA-256."""
    table = values.astype(np.int32)
    if not hashlib.sha256(table.astype("<i4").tobytes()).hexdigest().startswith(digest):
        raise ArithmeticError("numpy's trigonometry on this machine does not give the engine's tables.")
    return table


@dataclass(frozen=True, eq=False)
class Tables:
    """One engine's `finesine` and `tantoangle`."""

    finesine: np.ndarray  # It covers a turn and a quarter, so that `finecosine` can share it.
    tantoangle: np.ndarray

    @cached_property
    def finepolar(self) -> np.ndarray:
        """Packs the low 16 bits of each angle's sine above those of its cosine, so that SIMD can fetch both at once."""
        return self.finesine[:8192] << 16 | self.finesine[2048:] & 0xFFFF

    @cached_property
    def finetangent(self) -> np.ndarray:
        """Covers half a turn, from straight down. Only the actions of MBF and MBF21 use it, so it is always Doom's."""
        angles = single((np.arange(4096) - 2047.5) * ROUGH_PI * 2 / 8192)
        return _checked(single(65536 * np.tan(angles)), "8988638b066ed2b1")

    def polar(self, size: int, angle: int) -> tuple[int, int]:
        """Gives x and y of a vector of this size and angle, as P_Thrust finds them."""
        return size * int(self.finesine[(angle >> 19) + 2048]) >> 16, size * int(self.finesine[angle >> 19]) >> 16

    def angle_of(self, x: int, y: int) -> int:
        """R_PointToAngle, for a vector in 16.16. Three octants have their angles one less than the rest would give."""
        short, long = sorted((abs(x), abs(y)))
        slope = int(self.tantoangle[min((short << 3) // (long >> 8), 2048) if long >= 512 else 2048])
        quarter, is_flat = 1 << 30, abs(x) > abs(y)
        if y >= 0:
            east, west = (slope, 2 * quarter - 1 - slope) if is_flat else (quarter - 1 - slope, quarter + slope)
        else:
            east, west = (-slope, 2 * quarter + slope) if is_flat else (3 * quarter + slope, 3 * quarter - 1 - slope)
        return (east if x >= 0 else west) % (4 * quarter) if x or y else 0


def _mirrored_sines() -> np.ndarray:
    """ZDoom's R_InitTables, which computes a quarter of a turn and mirrors it."""
    quarter = (65536 * np.sin(np.arange(2048) * (2 * np.pi / 8192))).astype(np.int32)
    sines = np.concatenate([quarter, quarter[::-1], -quarter, -quarter[::-1], quarter])
    sines[2048], sines[6144] = 65536, -65536
    return sines


_SLOPES = np.arange(2049) / 2048

# Doom takes each sine half a step late, and its last quarter is not quite a copy of the first.
DOOM_TABLES = Tables(
    _checked(65536 * np.sin(single((np.arange(10240) + 0.5) * ROUGH_PI * 2 / 8192)), "a2a1181edd988c7f"),
    _checked(2**32 * single(np.arctan(_SLOPES) / (2 * ROUGH_PI)), "ba4346ce3ac3dcb2"),
)
# ZDoom's sines are exact along the axes, so running east does not drift.
ZDOOM_TABLES = Tables(
    _checked(_mirrored_sines(), "36c5f9535e5b42dd"),
    _checked((2**32 - 1) * (np.arctan(_SLOPES) / 6.28318530718), "ac8fdb8617420f1c"),
)
