"""Choosing which runs of a grid to try next, when there are too many to try them all."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...scenarios.grids import Grid

PIECES_OF_A_GAP = 16


@dataclass(frozen=True)
class Lattice:
    """A grid's runs, as points with a coordinate for each factor.

    A *case* is the runs that differ only in the free factors. It is named by its first run, and the others are
    *offsets* from that.
    """

    grid: Grid
    first_run: int
    is_free: tuple[bool, ...]  # for each factor

    @cached_property
    def _strides(self) -> np.ndarray:
        sizes = [factor.size for factor in self.grid.factors]
        return np.array([math.prod(sizes[index + 1 :]) for index in range(len(sizes))], np.int64)

    @cached_property
    def _sizes(self) -> np.ndarray:
        return np.array([factor.size for factor in self.grid.factors], np.int64)

    @cached_property
    def _free(self) -> np.ndarray:
        return np.array(self.is_free, bool)

    def _every(self, factors: np.ndarray) -> np.ndarray:
        runs = np.zeros(1, np.int64)
        for size, stride in zip(self._sizes[factors], self._strides[factors], strict=True):
            runs = np.add.outer(runs, np.arange(size) * stride).ravel()
        return runs

    @property
    def free_keys(self) -> list[str]:
        return [
            key
            for factor, is_free in zip(self.grid.factors, self.is_free, strict=True)
            if is_free
            for key in factor.axes
        ]

    @property
    def runs_in_a_case(self) -> int:
        return int(self._sizes[self._free].prod())

    def cases(self) -> np.ndarray:
        return self.first_run + self._every(~self._free)

    def spread(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Gives all the offsets, or `count` of them: evenly spaced for one free factor, and at random for several."""
        sizes, strides = self._sizes[self._free], self._strides[self._free]
        if self.runs_in_a_case <= count:
            return self._every(self._free)
        if len(sizes) == 1:
            return np.linspace(0, sizes[0] - 1, count).round().astype(np.int64) * strides[0]
        return rng.integers(0, sizes, (count, len(sizes))) @ strides

    def between(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """Gives runs that divide the gaps between pairs of runs on a line."""
        stride = self._strides[self._free][0]
        steps = np.outer((ends - starts) // stride, np.arange(1, PIECES_OF_A_GAP)) // PIECES_OF_A_GAP
        return (starts[:, np.newaxis] + steps * stride).ravel()

    def around(self, runs: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
        """Gives `count` runs near these.

        Half are made by moving some coordinates by log-uniform steps. The others add a part of the difference between
        two more of the runs, as differential evolution does.
        """
        sizes, strides = self._sizes[self._free], self._strides[self._free]
        parents = rng.choice(runs, (3, count))
        places, one, other = (parents - self.first_run)[..., np.newaxis] // strides % sizes
        is_moved = rng.random(places.shape) < rng.random((count, 1)) ** 2
        is_moved[np.arange(count), rng.integers(0, len(sizes), count)] = True
        steps = (sizes ** rng.random(places.shape)).astype(np.int64) * rng.choice([-1, 1], places.shape) * is_moved
        steps[::2] = np.rint((one - other) * rng.random((count, 1)))[::2]
        return parents[0] + (np.clip(places + steps, 0, sizes - 1) - places) @ strides
