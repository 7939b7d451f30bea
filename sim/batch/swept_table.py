"""A table of records that the worlds of a plan share, but for the fields that a sweep varies."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..jit.structs import allocate
from .values import Value, stored_as


def given_or(value: Value, default: Value) -> Value:
    """`or` cannot judge a setting that a sweep has made an array."""
    return default if value is None else value


class SweptTable:
    def __init__(self, record: type, rows: int | np.ndarray) -> None:
        """Starts from so many blank rows, or from a copy of some."""
        self.record = record
        self.template = allocate(record, rows if isinstance(rows, int) else len(rows))
        if not isinstance(rows, int):
            self.template[...] = rows
        self.varying: dict[tuple[int, str], np.ndarray] = {}

    @staticmethod
    def of(record: type, rows: Sequence[Mapping[str, Value]]) -> "SweptTable":
        sheet = SweptTable(record, len(rows))
        for row, fields in enumerate(rows):
            sheet.put(row, **fields)
        return sheet

    def put(self, row: int, **fields: Value) -> None:
        for name, value in fields.items():
            stored = stored_as(value, self.template.dtype[name])
            if stored.ndim:
                self.varying[row, name] = stored
            else:
                self.varying.pop((row, name), None)
                self.template[name][row] = stored

    def reorder(self, rows: np.ndarray) -> None:
        """Each row becomes the one that `rows` names."""
        places = np.argsort(rows)
        self.template[...] = self.template[rows]
        self.varying = {(int(places[row]), name): values for (row, name), values in self.varying.items()}

    def get(self, row: int, name: str) -> Value:
        return self.varying.get((row, name), self.template[name][row])

    def largest(self, name: str) -> Any:
        """Over all rows and worlds."""
        varied = [values.max() for (_, field), values in self.varying.items() if field == name]
        return max([self.template[name].max(initial=0), *varied])

    def copies(self, worlds: int) -> np.ndarray:
        """The table for each of so many worlds, or just one if they can share it."""
        if not self.varying:
            return self.template[np.newaxis]
        tables = allocate(self.record, worlds, len(self.template))
        tables[...] = self.template
        return tables
