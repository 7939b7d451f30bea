"""The columns that say what a sweep set in each run. Each key has one type, whichever grid a run is in."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..sim.model import Values
from . import keys
from .axes import as_text, is_number
from .grids import Grid


@dataclass(frozen=True)
class SweptColumns:
    swept_keys: list[str]
    grids: tuple[Grid, ...]
    settings: dict[str, Any]  # These are the scenario's own, with nothing swept.

    @cached_property
    def _types(self) -> dict[str, np.dtype | None]:
        """Gives the one type that each swept key has in all grids. None stands for text."""
        types: dict[str, np.dtype | None] = {}
        for key in self.swept_keys:
            firsts = [self._column_in(grid, key, grid.at(np.zeros(1, np.int64)), 1) for grid in self.grids]
            given = [values for values in firsts if values.is_absent is None]
            is_text = any(values.choices is not None for values in given)
            types[key] = None if is_text else np.result_type(*(values.data for values in given))
        return types

    def _column_in(self, grid: Grid, key: str, swept: dict[str, Values], count: int) -> Values:
        """A key that only other grids sweep has the scenario's own value, or none."""
        if key in grid.axes:
            return swept[key]
        value, zeros = keys.value_at(self.settings, keys.split(key)), np.zeros(count, np.int64)
        if value is None:
            return Values(zeros, is_absent=np.ones(count, bool))
        return Values(np.full(count, value)) if is_number(value) else Values(zeros, (value,))

    def of(self, grid: Grid, swept: dict[str, Values], count: int) -> dict[str, Values]:
        columns = {}
        for key, dtype in self._types.items():
            values = self._column_in(grid, key, swept, count)
            if dtype is not None:
                columns[key] = Values(values.data.astype(dtype, copy=False), is_absent=values.is_absent)
                continue
            present, data = _distinct(values.data)
            choices = present if values.choices is None else [values.choices[code] for code in present]
            columns[key] = Values(data, [as_text(choice) for choice in choices], values.is_absent)
        return columns


def _distinct(data: np.ndarray) -> tuple[list[Any], np.ndarray]:
    """Gives the values that occur, and each row's position among them. Most columns of text have only one."""
    if (data == data[0]).all():
        return data[:1].tolist(), np.zeros(len(data), np.int64)
    values, positions = np.unique(data, return_inverse=True)
    return values.tolist(), positions
