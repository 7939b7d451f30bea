"""A table of records that the worlds of a plan share, except for the fields that a sweep varies."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..jit.structs import allocate, fields_of
from .values import Value, stored_as


def given_or(value: Value, default: Value) -> Value:
    """Stands in for `value or default`, which fails on a setting that a sweep has made an array."""
    return default if value is None else value


class SweptTable:
    def __init__(self, record: Any, rows: int | np.ndarray) -> None:
        """`record` is a record's class, or a type such as `Int`. `rows` is a number of blank rows, or an array."""
        self.record = record
        self.template = allocate(record, rows if isinstance(rows, int) else len(rows))
        if not isinstance(rows, int):
            self.template[...] = rows
        self.varying: dict[tuple[int, str], np.ndarray] = {}

    @staticmethod
    def of(record: type, rows: Sequence[Mapping[str, Value]]) -> "SweptTable":
        table = SweptTable(record, len(rows))
        table.put_rows(rows)
        return table

    @staticmethod
    def joined(record: type, tables: Sequence["SweptTable"]) -> "SweptTable":
        """Gives the rows of some tables, one table after another."""
        whole, first = SweptTable(record, sum(len(table.template) for table in tables)), 0
        for table in tables:
            whole.template[first : first + len(table.template)] = table.template
            whole.varying |= {(first + row, name): values for (row, name), values in table.varying.items()}
            first += len(table.template)
        return whole

    def copy(self) -> "SweptTable":
        table = SweptTable(self.record, self.template)
        table.varying = dict(self.varying)
        return table

    def part(self, record: type) -> "SweptTable":
        """Gives a table of a record that has only some of these fields."""
        table, names = SweptTable(record, len(self.template)), list(fields_of(record))
        table.template[names] = self.template[names]
        table.varying = {place: values for place, values in self.varying.items() if place[1] in names}
        return table

    def put_rows(self, rows: Sequence[Mapping[str, Value]]) -> None:
        """Fills in the first rows of a blank table, as `put` would, but converts a whole column at a time."""
        # Values of different types are kept apart, since numpy would round large integers to mix them with floats.
        columns: dict[tuple[str, type], dict[int, Value]] = defaultdict(dict)
        for row, fields in enumerate(rows):
            for name, value in fields.items():
                if type(value) is int:
                    columns[name, int][row] = value
                elif isinstance(value, np.ndarray) and value.ndim:
                    self.put(row, **{name: value})
                else:
                    number = value.item() if isinstance(value, np.ndarray) else value
                    columns[name, type(number)][row] = number
        for (name, _), values in columns.items():
            self.template[name][list(values)] = stored_as(list(values.values()), self.template.dtype[name])

    def put(self, row: int, **fields: Value) -> None:
        for name, value in fields.items():
            stored = stored_as(value, self.template.dtype[name])
            if stored.ndim:
                self.varying[row, name] = stored
            else:
                self.varying.pop((row, name), None)
                self.template[name][row] = stored

    def reorder(self, rows: np.ndarray) -> None:
        """Row `i` becomes what row `rows[i]` was."""
        places = np.argsort(rows)
        self.template[...] = self.template[rows]
        self.varying = {(int(places[row]), name): values for (row, name), values in self.varying.items()}

    def get(self, row: int, name: str) -> Value:
        return self.varying.get((row, name), self.template[name][row])

    def largest(self, name: str) -> Any:
        """Gives a field's largest value in any row and any world, or 0 if that is larger."""
        varied = [values.max() for (_, field), values in self.varying.items() if field == name]
        return max([self.template[name].max(initial=0), *varied])

    def has_any(self, name: str) -> bool:
        """Says whether a field is other than 0 in any row and any world."""
        varied = (values.any() for (_, field), values in self.varying.items() if field == name)
        return bool(self.template[name].any() or any(varied))

    def clear(self, name: str) -> None:
        """Sets a field to 0 in every row and every world."""
        self.template[name] = 0
        self.varying = {place: values for place, values in self.varying.items() if place[1] != name}

    def copies(self, worlds: int) -> np.ndarray:
        """Gives a copy of the template for each world, or a single one if the worlds can share it."""
        if not self.varying:
            return self.template[np.newaxis]
        tables = allocate(self.record, worlds, len(self.template))
        tables[...] = self.template
        return tables
