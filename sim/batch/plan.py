"""What every model does alike to run its worlds, a cache-sized group at a time."""

import abc
import functools
import itertools
from collections.abc import Iterator

import numpy as np

from ..model import Rows
from .group import BaseGroup
from .rows import RowBuffer
from .threads import on_threads, thread_count

LARGEST_GROUP = 512  # A group has at most so many worlds.
GROUP_BYTES = 1 << 20
SHARES_FOR_A_THREAD = 3  # Worlds differ in cost, so a thread that is done early takes another share.
# Fewer mobj-tics are not worth a thread. The second is for those that are traced, or that seldom take a short cut.
LEAST_SHARE, LEAST_SLOW_SHARE = 200_000, 30_000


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
