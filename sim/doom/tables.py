"""The engines' trigonometric tables, made as their authors made them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

ROUGH_PI = 3.141592657  # with the true value, 2 of Doom's sines and 29 arctangents would differ


def single(values: np.ndarray | float) -> np.ndarray:
    """Rounded to single precision."""
    return np.asarray(values, np.float32).astype(np.float64)


@dataclass(frozen=True, eq=False)
class Tables:
    finesine: np.ndarray  # a turn and a quarter; the last quarter serves the cosine
    tantoangle: np.ndarray

    @cached_property
    def finepolar(self) -> np.ndarray:
        """For each angle, the low 16 bits of its sine above those of its cosine."""
        return self.finesine[:8192] << 16 | self.finesine[2048:] & 0xFFFF

    def polar(self, size: int, angle: int) -> tuple[int, int]:
        return size * int(self.finesine[(angle >> 19) + 2048]) >> 16, size * int(self.finesine[angle >> 19]) >> 16


def _mirrored_sines() -> np.ndarray:
    quarter = (65536 * np.sin(np.arange(2048) * (2 * np.pi / 8192))).astype(np.int32)
    sines = np.concatenate([quarter, quarter[::-1], -quarter, -quarter[::-1], quarter])
    sines[2048], sines[6144] = 65536, -65536
    return sines


_SLOPES = np.arange(2049) / 2048

# Each sine is taken half a step late, and the last quarter is not quite a copy of the first.
DOOM_TABLES = Tables(
    (65536 * np.sin(single((np.arange(10240) + 0.5) * ROUGH_PI * 2 / 8192))).astype(np.int32),
    (2**32 * single(np.arctan(_SLOPES) / (2 * ROUGH_PI))).astype(np.int32),
)
# Exact along the axes.
ZDOOM_TABLES = Tables(_mirrored_sines(), ((2**32 - 1) * (np.arctan(_SLOPES) / 6.28318530718)).astype(np.int32))
