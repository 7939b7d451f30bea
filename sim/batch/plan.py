"""What every model does alike to run its worlds, a cache-sized fleet at a time."""

import abc
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ..jit import loader
from ..jit.errors import KernelError
from ..jit.structs import allocate, point
from ..model import Column, Rows
from .labels import Labels
from .rows import RowBuffer, RowFormat
from .swept_table import SweptTable

MOBJ_TICS_IN_A_CALL = 20_000_000  # Ctrl-C is heard only between calls
LEAST_TICS_IN_A_CALL = 10
LARGEST_FLEET = 512  # worlds
FLEET_BYTES = 1 << 20


class BaseFleet(abc.ABC):
    """Room for some worlds, which can be started again and again as other worlds of the same plan.

    Its program has the entries `start`, `advance`, `write_outcomes` and `write_states`. Their argument has `worlds`
    and `rows`, and the sheet "setup" has `tics`.
    """

    row_format: RowFormat
    _first = 0  # The number of its first world in the plan.

    def __init__(
        self, program: loader.Program, worlds: np.ndarray, mobjs: int, sheets: Mapping[str, SweptTable], labels: Labels
    ) -> None:
        self._program, self.worlds, self.size, self._mobjs, self.labels = program, worlds, len(worlds), mobjs, labels
        self.settings = {field: sheet.copies(self.size) for field, sheet in sheets.items()}
        self._own_settings = [self.settings[field] for field, sheet in sheets.items() if sheet.varying]
        self._varying = [
            (self.settings[field][name][:, row], values)
            for field, sheet in sheets.items()
            for (row, name), values in sheet.varying.items()
        ]
        self.record = allocate(program.record, 1)
        self._address, self._world_count = self.record.ctypes.data, self.record["worlds"]["length"]
        point(self.record, "worlds", worlds)

    @abc.abstractmethod
    def aim_worlds(self) -> None:
        """Points each world at its own tables, and at those that all share."""

    def own_tables(self) -> list[np.ndarray]:
        """Those with a row for each world: its state, and the settings that a sweep varies."""
        return [self.worlds, *self._own_settings]

    def start(self, first: int, count: int) -> None:
        """Becomes the plan's worlds from `first` on, as they are after loading."""
        for field, values in self._varying:
            field[:count] = values[first : first + count]
        self._first, self._world_count[0] = first, count

    def new_buffer(self, columns: Sequence[Column], capacity: int) -> RowBuffer:
        """Rows go to it from now on."""
        buffer = RowBuffer(self.row_format, columns, self.labels, capacity)
        point(self.record, "rows", buffer.record)
        return buffer

    def call(self, entry: str, number: int = 0) -> int:
        try:
            return loader.entry(self._program, entry)(self._address, number)
        except KernelError as error:
            error.name_world(self.worlds, self._first)
            raise

    def advance(self, tic: int, until: int) -> None:
        stride = max(MOBJ_TICS_IN_A_CALL // (self.size * self._mobjs), LEAST_TICS_IN_A_CALL)
        for stop in (*range(tic + stride, until, stride), until):
            self.call("advance", stop)


class BasePlan(abc.ABC):
    count: int  # of worlds

    @property
    @abc.abstractmethod
    def rows_per_world(self) -> int: ...

    @property
    @abc.abstractmethod
    def tics(self) -> int: ...

    @abc.abstractmethod
    def bytes_per_world(self) -> int: ...

    @abc.abstractmethod
    def _new_fleet(self, size: int, *, vector: bool) -> BaseFleet: ...

    def _fleet(self, most_worlds: int, *, vector: bool) -> BaseFleet:
        size = min(self.count, most_worlds, LARGEST_FLEET, FLEET_BYTES // self.bytes_per_world())
        return self._new_fleet(max(size, 1), vector=vector)

    def outcomes(self, *, vector: bool) -> Rows:
        fleet, tics = self._fleet(self.count, vector=vector), self.tics
        buffer = fleet.new_buffer(fleet.row_format.outcome_columns, self.count * self.rows_per_world)
        for first in range(0, self.count, fleet.size):
            fleet.start(first, min(fleet.size, self.count - first))
            fleet.advance(0, tics)
            fleet.call("write_outcomes", first)
        return buffer.rows()

    def trace(self, most_rows: int, *, vector: bool) -> Iterator[Rows]:
        """Several worlds go together only if their whole traces fit in one piece."""
        fleet = self._fleet(most_rows // (self.rows_per_world * (self.tics + 1)), vector=vector)
        rows_per_tic = fleet.size * self.rows_per_world
        tics_in_a_piece = max(most_rows // rows_per_tic, 1)
        for first in range(0, self.count, fleet.size):
            fleet.start(first, min(fleet.size, self.count - first))
            for first_tic in range(0, self.tics + 1, tics_in_a_piece):
                tics = range(first_tic, min(first_tic + tics_in_a_piece, self.tics + 1))
                buffer = fleet.new_buffer(fleet.row_format.trace_columns, len(tics) * rows_per_tic)
                for tic in tics:
                    fleet.call("advance", tic)
                    fleet.call("write_states", tic)
                rows = buffer.rows()
                order = np.argsort(rows.worlds, kind="stable")
                yield Rows(rows.worlds[order] + first, {name: one.take(order) for name, one in rows.columns.items()})
