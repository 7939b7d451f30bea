"""Using every core of one process. Kernels run without the GIL, and worlds share nothing that affects their rows."""

import contextlib
import functools
import itertools
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from contextvars import ContextVar
from typing import TypeVar

from ..jit.program import is_set

T = TypeVar("T")
R = TypeVar("R")

_limit: ContextVar[int | None] = ContextVar("limit", default=None)
_cancelled: ContextVar[threading.Event | None] = ContextVar("cancelled", default=None)


@functools.cache
def usable_cores() -> int:
    """Counts the cores that this process may use, which a container's quota can make fewer than the machine has."""
    import loky

    return loky.cpu_count()


def thread_count() -> int:
    """Uncompiled kernels get one thread, because their parts are bound for the whole process."""
    return 1 if is_set("NUMBA_DISABLE_JIT") else min(_limit.get() or usable_cores(), usable_cores())


@contextlib.contextmanager
def at_most_threads(limit: int | None) -> Iterator[None]:
    token = _limit.set(limit)
    try:
        yield
    finally:
        _limit.reset(token)


def stop_if_cancelled() -> None:
    """Comes before every call of a kernel, so that all threads stop soon after Ctrl-C or a failure."""
    if (cancelled := _cancelled.get()) and cancelled.is_set():
        raise CancelledError


@contextlib.contextmanager
def _pool(threads: int) -> Iterator[ThreadPoolExecutor]:
    cancelled = threading.Event()

    def begin() -> None:
        _limit.set(1)
        _cancelled.set(cancelled)

    with ThreadPoolExecutor(threads, initializer=begin) as pool:
        try:
            yield pool
        finally:
            cancelled.set()


def made_ahead(items: Iterable[T]) -> Generator[T]:
    """Makes the next item on another thread, while the caller is busy with this one. No item may be None."""
    if thread_count() == 1:
        yield from items
        return
    with _pool(1) as pool:
        make_next = functools.partial(next, iter(items), None)
        coming = pool.submit(make_next)
        while (item := coming.result()) is not None:
            coming = pool.submit(make_next)
            yield item


def on_threads(function: Callable[[T], R], items: Iterable[T], threads: int | None = None) -> Iterator[R]:
    """Gives the results in the order of the items. Each call uses no further threads."""
    if (threads := threads or thread_count()) == 1:
        yield from map(function, items)
        return
    with _pool(threads) as pool:
        yield from pool.map(function, items)


def as_finished(function: Callable[[T], R], items: Iterator[T], threads: int) -> Iterator[R]:
    """Gives the results in any order. An item is asked for only when a thread is free for it."""
    if threads == 1:
        yield from map(function, items)
        return
    with _pool(threads) as pool:
        running: set[Future[R]] = set()
        while True:
            running |= {pool.submit(function, item) for item in itertools.islice(items, threads - len(running))}
            if not running:
                return
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in finished)
