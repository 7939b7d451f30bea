"""Points in the unit cube, any of which can be had without those before it."""

import functools

import numpy as np

SOBOL_BITS = 32


def _mixed(numbers: np.ndarray) -> np.ndarray:
    """SplitMix64's finaliser."""
    numbers = numbers + np.uint64(0x9E3779B97F4A7C15)
    numbers = (numbers ^ numbers >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ numbers >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return numbers ^ numbers >> np.uint64(31)


def _stream(seed: int, dimension: int) -> np.ndarray:
    return _mixed(_mixed(np.array([seed], np.uint64)) + np.uint64(dimension))


def random_fractions(points: np.ndarray, dimension: int, seed: int) -> np.ndarray:
    return (_mixed(_mixed(points.astype(np.uint64)) ^ _stream(seed, dimension)) >> np.uint64(11)) / 2**53


@functools.cache
def _directions(dimension: int) -> np.ndarray:
    from scipy.stats import qmc

    # SciPy reaches a late point only by making all the earlier ones, so only its direction numbers are used.
    return qmc.Sobol(dimension + 1, scramble=False, bits=SOBOL_BITS)._sv[dimension].astype(np.uint64)


def sobol_fractions(points: np.ndarray, dimension: int, seed: int) -> np.ndarray:
    """Sobol's sequence under a random digital shift, which keeps its even spread."""
    gray = (points ^ points >> 1).astype(np.uint64)
    bits = np.repeat(_stream(seed, dimension) >> np.uint64(64 - SOBOL_BITS), len(points))
    for bit, direction in enumerate(_directions(dimension)[: int(points.max(initial=0)).bit_length()]):
        bits ^= (gray >> np.uint64(bit) & np.uint64(1)) * direction
    return bits / 2**SOBOL_BITS


METHODS = {"random": random_fractions, "sobol": sobol_fractions}
