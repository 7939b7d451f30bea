"""Points in the unit cube. Any point can be computed without computing those before it."""

import functools
import operator

import numpy as np

SOBOL_BITS = 32
SPARE_DIRECTIONS = 7  # The recurrences of the first 2 ** n dimensions have degrees of at most n + 4.


def _mixed(numbers: np.ndarray) -> np.ndarray:
    """Scrambles the bits of each number with SplitMix64's finaliser."""
    numbers = numbers + np.uint64(0x9E3779B97F4A7C15)
    numbers = (numbers ^ numbers >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ numbers >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return numbers ^ numbers >> np.uint64(31)


def _stream(seed: int, dimension: int) -> np.ndarray:
    return _mixed(_mixed(np.array([seed], np.uint64)) + np.uint64(dimension))


def random_fractions(points: np.ndarray, dimension: int, seed: int) -> np.ndarray:
    return (_mixed(_mixed(points.astype(np.uint64)) ^ _stream(seed, dimension)) >> np.uint64(11)) / 2**53


@functools.cache
def _first_directions(dimension_bits: int) -> np.ndarray:
    """Gives the first direction numbers of 2 ** `dimension_bits` dimensions, by dimension and then number.

    The direction number k is point 2 ** (k + 1) - 1, whose Gray code has only bit k. SciPy reaches a point only by
    making all the earlier ones, so it is asked for just enough to show each dimension's recurrence.
    """
    from scipy.stats import qmc

    engine = qmc.Sobol(min(1 << dimension_bits, qmc.Sobol.MAXDIM), scramble=False, bits=SOBOL_BITS)
    points = [
        engine.fast_forward(2 ** (bit + 1) - 1 - engine.num_generated).random()[0]
        for bit in range(dimension_bits + SPARE_DIRECTIONS)
    ]
    return (np.transpose(points) * 2**SOBOL_BITS).astype(np.uint64)


def _continued(known: list[int], degree: int) -> list[int]:
    """Continues the first `degree` direction numbers by the recurrence that gives the one after them.

    Sobol's recurrence is v[k] = v[k - degree] ^ v[k - degree] >> degree ^ the v[k - lag] for some smaller lags.
    The lowest bit of v[j] is bit j from the top, so those lags can be read off one bit at a time.
    """
    rest, lags = known[degree] ^ known[0] ^ known[0] >> degree, []
    for lag in range(1, degree):
        if rest >> (SOBOL_BITS - 1 - degree + lag) & 1:
            rest ^= known[degree - lag]
            lags.append(lag)
    numbers = known[:degree]
    while len(numbers) < SOBOL_BITS:
        oldest = numbers[-degree]
        numbers.append(functools.reduce(operator.xor, (numbers[-lag] for lag in lags), oldest ^ oldest >> degree))
    return numbers


@functools.cache
def _directions(dimension: int) -> np.ndarray:
    """Gives all of a dimension's direction numbers. The first dimension has no recurrence: its numbers just halve."""
    if dimension == 0:
        return np.array([1 << bit for bit in reversed(range(SOBOL_BITS))], np.uint64)
    known = _first_directions(dimension.bit_length())[dimension].tolist()
    attempts = (_continued(known, degree) for degree in range(1, len(known)))
    return np.array(next(numbers for numbers in attempts if numbers[: len(known)] == known), np.uint64)


def sobol_fractions(points: np.ndarray, dimension: int, seed: int) -> np.ndarray:
    """Gives Sobol's sequence under a random digital shift, which keeps its even spread."""
    gray = (points ^ points >> 1).astype(np.uint64)
    bits = np.repeat(_stream(seed, dimension) >> np.uint64(64 - SOBOL_BITS), len(points))
    for bit, direction in enumerate(_directions(dimension)[: int(points.max(initial=0)).bit_length()]):
        bits ^= (gray >> np.uint64(bit) & np.uint64(1)) * direction
    return bits / 2**SOBOL_BITS


METHODS = {"random": random_fractions, "sobol": sobol_fractions}
