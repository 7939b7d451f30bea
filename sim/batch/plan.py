"""What every model does alike to run its worlds, a cache-sized group at a time."""

import abc
import functools
import itertools
import operator
from collections.abc import Iterator, Mapping, Sequence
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
from .threads import on_threads, stop_if_cancelled, thread_count

LARGEST_GROUP = 512  # A group has at most so many worlds.
GROUP_BYTES = 1 << 20
SHARES_FOR_A_THREAD = 3  # Worlds differ in cost, so a thread that is done early takes another share.
# Fewer mobj-tics are not worth a thread. The second is for those that are traced, or that seldom take a short cut.
LEAST_SHARE, LEAST_SLOW_SHARE = 200_000, 30_000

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


class BasePlan(abc.ABC):
    count: int  # It has so many worlds.

    @property
    @abc.abstractmethod
    def rows_per_world(self) -> int: ...

    @property
    def rows_per_tic(self) -> int:
        return self.rows_per_world

    @property
    @abc.abstractmethod
    def tics(self) -> int: ...

    @property
    def is_slow(self) -> bool:
        """Says whether most of its tics are likely to take the exact path."""
        return False

    @abc.abstractmethod
    def bytes_per_world(self) -> int: ...

    @abc.abstractmethod
    def _new_group(self, size: int, *, vector: bool) -> BaseGroup: ...

    def _bytes_in_group(self, *, vector: bool) -> int:
        """Short cuts may make a world smaller than `bytes_per_world`."""
        return self.bytes_per_world()

    def _group_size(self, most_worlds: int, *, vector: bool) -> int:
        size = min(self.count, most_worlds, LARGEST_GROUP, GROUP_BYTES // self._bytes_in_group(vector=vector))
        return max(size, 1)

    def _group(self, most_worlds: int, *, vector: bool) -> BaseGroup:
        return self._new_group(self._group_size(most_worlds, vector=vector), vector=vector)

    def triggers(self, *, vector: bool) -> Iterator[Rows]:
        yield from ()

    def _outcomes_of(self, worlds: range, *, vector: bool) -> RowBuffer:
        group, tics = self._group(len(worlds), vector=vector), self.tics
        buffer = group.new_buffer(group.row_format.outcome_columns, len(worlds) * self.rows_per_world)
        for first in worlds[:: group.size]:
            group.start(first, min(group.size, worlds.stop - first))
            group.advance(tics)
            group.call("write_outcomes", first)
        return buffer

    def _shares_of(self, worlds: range, least_share: int, *, vector: bool) -> list[range]:
        """Divides some worlds among the threads, if they are enough work."""
        work, threads = len(worlds) * self.rows_per_tic * self.tics, thread_count()
        shares = min(SHARES_FOR_A_THREAD * threads, len(worlds), work // least_share)
        if shares < 2 or threads == 1:
            return [worlds]
        shares -= shares % min(threads, shares)  # Otherwise some threads would be idle during the last shares.
        self._bytes_in_group(vector=vector)  # What the threads share is made before they start.
        return [worlds[len(worlds) * share // shares : len(worlds) * (share + 1) // shares] for share in range(shares)]

    def outcomes(self, *, vector: bool) -> Rows:
        shares = self._shares_of(range(self.count), LEAST_SLOW_SHARE if self.is_slow else LEAST_SHARE, vector=vector)
        if len(shares) == 1:
            return self._outcomes_of(shares[0], vector=vector).rows()
        whole, *others = on_threads(functools.partial(self._outcomes_of, vector=vector), shares)
        whole.extend(others)
        return whole.rows()

    def _trace_of(self, worlds: range, most_rows: int, *, vector: bool) -> Iterator[Rows]:
        group = self._group(len(worlds), vector=vector)
        rows_per_tic = group.size * self.rows_per_tic
        tics_in_a_piece = max(most_rows // rows_per_tic, 1)
        for first in worlds[:: group.size]:
            group.start(first, min(group.size, worlds.stop - first))
            for first_tic in range(0, self.tics + 1, tics_in_a_piece):
                tics = range(first_tic, min(first_tic + tics_in_a_piece, self.tics + 1))
                rows = group.write_trace(tics, len(tics) * rows_per_tic)
                order = np.argsort(rows.worlds, kind="stable")
                yield Rows(rows.worlds[order] + first, {name: one.take(order) for name, one in rows.columns.items()})
                if group.has_ended:
                    break

    def trace(self, most_rows: int, *, vector: bool) -> Iterator[Rows]:
        """Several worlds go together only if their whole traces have no more than `most_rows`."""
        together = max(most_rows // (self.rows_per_tic * (self.tics + 1)), 1)
        trace_of = functools.partial(self._trace_of, most_rows=most_rows, vector=vector)
        for first in range(0, self.count, together):
            shares = self._shares_of(range(first, min(first + together, self.count)), LEAST_SLOW_SHARE, vector=vector)
            if len(shares) == 1:
                yield from trace_of(shares[0])
            else:
                yield from itertools.chain(*on_threads(lambda worlds: list(trace_of(worlds)), shares))
