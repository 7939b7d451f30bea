"""The buffers that any model's kernels write rows to."""

import typing
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..jit.structs import allocate, dtype_of, fields_of, point
from ..model import Column, Rows, Values
from .labels import Labels
from .row_record import CommonRows

NAME_COLUMNS = (
    Column("mobj", "Its name in [mobjs]. A member of a crowd is name[number], and a map's thing is thing[number]"),
    Column("group", "Its name without the number"),
    Column("kind", "Its kind"),
)
TIC = Column("tic", "The number of tics run; 0 is the state after loading", "tics")


def absent_if_negative(data: np.ndarray) -> Values:
    return Values(data, is_absent=data < 0)


@dataclass(frozen=True)
class RowFormat:
    record: type[CommonRows]  # it has a table for each column but the names
    outcome_columns: Sequence[Column]
    trace_columns: Sequence[Column]
    decoders: Mapping[str, Callable[[np.ndarray], Values]]  # for the columns that are more than their numbers


class RowBuffer:
    def __init__(self, form: RowFormat, columns: Sequence[Column], labels: Labels, capacity: int) -> None:
        self._decoders, self._columns, self._labels = form.decoders, columns, labels
        self.record = allocate(form.record, 1)
        written = {"world", "label", "tic", *(column.name for column in columns)}
        self._arrays = {
            name: np.empty(capacity, dtype_of(typing.get_args(annotation)[0]))
            for name, (annotation, _) in fields_of(form.record).items()
            if name in written
        }
        for name, array in self._arrays.items():
            point(self.record, name, array)

    def _written(self, name: str) -> np.ndarray:
        return self._arrays[name][: self.record["count"][0]]

    def _values(self, name: str) -> Values:
        names = {"mobj": self._labels.names, "group": self._labels.group_names, "kind": self._labels.kinds}
        if name in names:
            return Values(self._written("label"), names[name])
        return self._decoders.get(name, Values)(self._written(name))

    def rows(self) -> Rows:
        return Rows(self._written("world"), {column.name: self._values(column.name) for column in self._columns})
