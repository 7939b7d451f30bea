"""The buffers that any model's kernels write rows to."""

import itertools
import typing
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..jit.structs import CACHE_LINE, allocate, dtype_of, fields_of, point
from ..model import Column, Rows, Values
from .labels import Labels
from .row_record import CommonRows

NAME_COLUMNS = (
    Column("mobj", "Its name in [mobjs]. A member of a crowd is name[number], and a map's thing is thing[number]"),
    Column("group", "Its name without the number"),
    Column("kind", "Its kind"),
)
TIC = Column("tic", "The number of tics run; 0 is the state after loading", "tics")
LAST_TIC = Column("last_tic", "The last tic of the run whose results are known", "tics")


def absent_if_negative(data: np.ndarray) -> Values:
    return Values(data, is_absent=data < 0)


@dataclass(frozen=True)
class RowFormat:
    record: type[CommonRows]  # It has a table for each column but the names.
    outcome_columns: Sequence[Column]
    trace_columns: Sequence[Column]
    decoders: Mapping[str, Callable[[np.ndarray], Values]]  # These turn raw columns into values.


def _side_by_side(dtypes: Mapping[str, np.dtype], length: int) -> dict[str, np.ndarray]:
    """The allocator keeps one large piece for the next buffer, where many small ones would go back to the system.

    Each array takes an odd number of cache lines, so that the fields of a row fall in different sets of the cache.
    """
    sizes = [CACHE_LINE * (-(-length * dtype.itemsize // CACHE_LINE) | 1) for dtype in dtypes.values()]
    memory, starts = np.empty(sum(sizes), np.uint8), itertools.accumulate(sizes, initial=0)
    return {name: np.ndarray(length, dtype, memory, next(starts)) for name, dtype in dtypes.items()}


class RowBuffer:
    def __init__(
        self, form: RowFormat, columns: Sequence[Column], labels: Labels, capacity: int, further: Sequence[str] = ()
    ) -> None:
        """`further` names tables of the record that kernels write, though they are not columns."""
        self._decoders, self._columns, self._labels = form.decoders, columns, labels
        self.record = allocate(form.record, 1)
        written = {"world", "label", "tic", *further, *(column.name for column in columns)}
        tables = fields_of(form.record).items()
        dtypes = {name: dtype_of(typing.get_args(annotation)[0]) for name, (annotation, _) in tables if name in written}
        self._arrays = _side_by_side(dtypes, capacity)
        self._count, self._capacity = self.record["count"], capacity
        self._point()

    def _point(self) -> None:
        for name, array in self._arrays.items():
            point(self.record, name, array)

    @property
    def count(self) -> int:
        return int(self._count[0])

    def make_room(self, rows: int) -> int:
        """Makes sure that so many more rows fit, and says how many times they do."""
        if self.count + rows > self._capacity:
            self._capacity = 2 * self._capacity + rows
            self._arrays = {name: np.resize(array, self._capacity) for name, array in self._arrays.items()}
            self._point()
        return (self._capacity - self.count) // rows

    def extend(self, others: Sequence["RowBuffer"]) -> None:
        """Adds the rows of other buffers of the same columns."""
        buffers = [self, *others]
        self._arrays = {name: np.concatenate([one._written(name) for one in buffers]) for name in self._arrays}
        self._count[0] = self._capacity = sum(one.count for one in buffers)
        self._point()

    def table(self, name: str) -> np.ndarray:
        """Gives the array that kernels write a column to."""
        return self._arrays[name]

    def _written(self, name: str) -> np.ndarray:
        return self._arrays[name][: self.count]

    def _values(self, name: str) -> Values:
        names = {"mobj": self._labels.names, "group": self._labels.group_names, "kind": self._labels.kinds}
        if name in names:
            return Values(self._written("label"), names[name])
        return self._decoders.get(name, Values)(self._written(name))

    def rows(self) -> Rows:
        return Rows(self._written("world"), {column.name: self._values(column.name) for column in self._columns})
