"""Grids of factors. A run's values are computed from its number, so no grid is ever listed in memory."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from ..sim.model import Values
from ..sim.schema import Section, one_of
from .axes import Axis
from .sampling import METHODS, SOBOL_BITS

MOST_EXAMPLES = 64


class Sample(Section):
    method: Annotated[str, BeforeValidator(one_of("method", METHODS))] = "random"
    runs: Annotated[int, Field(ge=1, le=2**SOBOL_BITS)]
    seed: Annotated[int, Field(ge=0, le=2**62)] = 0
    keys: list[str] | None = None


@dataclass(frozen=True)
class Zipped:
    """One axis, or several that move together."""

    axes: dict[str, Axis]

    @property
    def size(self) -> int:
        return next(iter(self.axes.values())).size

    def at(self, positions: np.ndarray) -> dict[str, Values]:
        return {key: axis.at(positions) for key, axis in self.axes.items()}


@dataclass(frozen=True)
class Sampled:
    """Points drawn from the space of some factors, each of which is one dimension."""

    dimensions: tuple[Zipped, ...]
    sample: Sample

    @property
    def size(self) -> int:
        return self.sample.runs

    @property
    def axes(self) -> dict[str, Axis]:
        return {key: axis for dimension in self.dimensions for key, axis in dimension.axes.items()}

    def at(self, positions: np.ndarray) -> dict[str, Values]:
        values = {}
        for number, dimension in enumerate(self.dimensions):
            fractions = METHODS[self.sample.method](positions, number, self.sample.seed)
            values |= {key: axis.at_fractions(fractions) for key, axis in dimension.axes.items()}
        return values


@dataclass(frozen=True)
class Grid:
    """Every combination of its factors. The last varies fastest."""

    factors: tuple[Zipped | Sampled, ...]

    @property
    def size(self) -> int:
        return math.prod(factor.size for factor in self.factors)

    @property
    def axes(self) -> dict[str, Axis]:
        return {key: axis for factor in self.factors for key, axis in factor.axes.items()}

    def at(self, runs: np.ndarray) -> dict[str, Values]:
        values, stride = {}, self.size
        for factor in self.factors:
            stride //= factor.size
            values |= factor.at(runs // stride % factor.size)
        return values

    def examples(self) -> Iterator[dict[str, Any]]:
        """Gives enough runs to show any value that is wrong by itself, or for one of the ports.

        Each differs from the first run in one factor and in its port.
        """
        first = {key: value_of(values, 0) for key, values in self.at(np.zeros(1, np.int64)).items()}
        changes: list[dict[str, Any]] = [{}]
        for factor in self.factors:
            if len(factor.axes) > 1:  # Values that move together need only suit one another.
                count = factor.size if _lists_other_than_numbers(factor) else min(factor.size, MOST_EXAMPLES)
                positions = np.unique(np.linspace(0, factor.size - 1, count).round().astype(np.int64))
                columns = factor.at(positions)
                changes += [{key: value_of(one, row) for key, one in columns.items()} for row in range(len(positions))]
            if len(factor.axes) == 1 or isinstance(factor, Sampled):
                changes += [{key: value} for key, axis in factor.axes.items() for value in axis.examples()]
        is_port_free = any(list(factor.axes) == ["port"] for factor in self.factors)
        ports = [{"port": port} for port in first_items(self.axes["port"])] if is_port_free else [{}]
        seen = set()
        for example in (first | port | change for port in ports for change in changes):
            if (text := repr(example)) not in seen:
                seen.add(text)
                yield example


def _lists_other_than_numbers(factor: Zipped | Sampled) -> bool:
    """Each map, demo or table may have its own mistakes and caveats, so a few of them cannot stand for all."""
    first = factor.at(np.zeros(1, np.int64))
    return isinstance(factor, Zipped) and any(values.choices is not None for values in first.values())


def value_of(values: Values, row: int) -> Any:
    item = values.data[row].item()
    return item if values.choices is None else values.choices[item]


def first_items(axis: Axis) -> list[Any]:
    values = axis.at(np.arange(min(axis.size, MOST_EXAMPLES)))
    return [value_of(values, row) for row in range(len(values.data))]
