"""What every model does alike with the worlds that are in memory together."""

import abc
import functools
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..jit import loader
from ..jit.errors import KernelError
from ..jit.structs import allocate, point
from ..model import Column, Rows
from .labels import Labels
from .rows import RowBuffer, RowFormat
from .swept_table import SweptTable
from .threads import on_threads, stop_if_cancelled

Chosen = np.ndarray | slice  # This picks some of a group's worlds.
ALL = slice(None)


@dataclass
class Share:
    """Some of a group's worlds, which one thread advances through a record of their own."""

    record: np.ndarray
    worlds: np.ndarray
    tables: Sequence[np.ndarray] = ()  # The kernels work in these, and no other thread may.


class BaseGroup(abc.ABC):
    """Room for some worlds, which can be started again and again as other worlds of the same plan.

    Its program has the entries `start`, `advance`, `write_outcomes` and `write_trace`. Their argument has `worlds`
    and `rows`, and the table "setup" has `tics`.
    """

    row_format: RowFormat
    _first = 0  # This is the number of its first world in the plan.

    def __init__(
        self, program: loader.Program, worlds: np.ndarray, tables: Mapping[str, SweptTable], labels: Labels
    ) -> None:
        self._program, self.worlds, self.size, self.labels = program, worlds, len(worlds), labels
        self.settings = {field: table.copies(self.size) for field, table in tables.items()}
        self._own_settings = [self.settings[field] for field, table in tables.items() if table.varying]
        self._varying = [
            (self.settings[field][name][:, row], values)
            for field, table in tables.items()
            for (row, name), values in table.varying.items()
        ]
        self.record = allocate(program.record, 1)
        self._address, self._world_count = self.record.ctypes.data, self.record["worlds"]["length"]
        point(self.record, "worlds", worlds)
        self._shares = [Share(self.record, worlds)]

    @property
    def count(self) -> int:
        """Gives how many of its worlds are in use."""
        return int(self._world_count[0])

    @property
    def has_ended(self) -> bool:
        """Says whether every world has stopped before its last tic."""
        return False

    @property
    def most_rows_in_a_tic(self) -> int:
        return self.size * len(self.labels.names)

    @abc.abstractmethod
    def advance(self, until: int) -> None:
        """Runs every world until this tic, or its own last one. Ctrl-C must be heard meanwhile."""

    @abc.abstractmethod
    def _equip(self, share: Share) -> None:
        """Gives a share the tables in which its kernels work."""

    def divide(self, count: int) -> None:
        """Cuts `advance` into so many shares for threads from now on. All of the group's worlds must be in use."""
        if len(self._shares) < min(count, self.size):
            parts = np.array_split(self.worlds, min(count, self.size))
            self._shares = [Share(allocate(self._program.record, 1), worlds) for worlds in parts]
            for share in self._shares:
                point(share.record, "worlds", share.worlds)
                self._equip(share)

    @abc.abstractmethod
    def save(self, chosen: Chosen = ALL) -> Any:
        """Gives a copy of all that some worlds have to themselves: their state and their swept settings."""

    @abc.abstractmethod
    def load(self, saved: Any, sources: np.ndarray, targets: Chosen = ALL) -> None:
        """Makes each target a copy of the saved world that `sources` names for it."""

    @property
    @abc.abstractmethod
    def labelled(self) -> tuple[str, np.ndarray]:
        """Gives the field of a world that `write_outcomes` goes through, and its table by world and label."""

    def write_outcomes(self, labels: Sequence[int]) -> None:
        """Writes the rows of these labels alone, which are in rising order."""
        field, table = self.labelled
        try:
            for stretch in np.split(labels, np.flatnonzero(np.diff(labels) > 1) + 1) if len(labels) else ():
                point(self.worlds, field, table[:, stretch[0] : stretch[-1] + 1])
                self.call("write_outcomes")
        finally:
            point(self.worlds, field, table)

    def write_trace(self, tics: range, capacity: int) -> Rows:
        """Advances through these tics, and gives the states after each.

        The kernel `write_trace` needs the worlds to be at `next_tic`. It writes their rows, advances them by a tic,
        and repeats that until `next_tic` is `end`. It returns sooner if it has to pause, or if a tic has no rows.
        Its result is the number of rows of the last tic that it wrote.
        """
        buffer = self.new_buffer(self.row_format.trace_columns, capacity)
        next_tic = buffer.record["next_tic"]
        next_tic[0] = tics.start
        while (tic := int(next_tic[0])) < tics.stop:
            self.advance(tic)
            end = min(tic + buffer.make_room(self.most_rows_in_a_tic), tics.stop)
            if self.call("write_trace", end) == 0 and self.has_ended:
                break
        return buffer.rows()

    def start(self, first: int, count: int) -> None:
        """Becomes the plan's worlds from `first` on, as they are after loading."""
        for field, values in self._varying:
            field[:count] = values[first : first + count]
        self._first, self._world_count[0] = first, count

    def _make_buffer(self, columns: Sequence[Column], capacity: int) -> RowBuffer:
        return RowBuffer(self.row_format, columns, self.labels, capacity)

    def new_buffer(self, columns: Sequence[Column], capacity: int) -> RowBuffer:
        """Rows go to it from now on."""
        buffer = self._make_buffer(columns, capacity)
        point(self.record, "rows", buffer.record)
        return buffer

    def call(self, entry: str, number: int = 0, share: Share | None = None) -> int:
        stop_if_cancelled()
        try:
            return loader.entry(self._program, entry)(share.record.ctypes.data if share else self._address, number)
        except KernelError as error:
            error.name_world(self.worlds, self._first)
            raise

    def call_in_shares(self, entry: str, number: int) -> int:
        """Gives the bits that any of the calls gave."""
        if len(self._shares) == 1:
            return self.call(entry, number)
        return functools.reduce(operator.or_, on_threads(functools.partial(self.call, entry, number), self._shares))
