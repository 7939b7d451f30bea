"""How much a search may spend, and the workers that spend it."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...sim.search.world import SearchWorld

T = TypeVar("T")
WAIT_SECONDS = 0.1  # Progress is shown, and Ctrl-C is heard, between waits.


class Score(NamedTuple):
    """Less is better."""

    miss: float = math.inf
    cost: float = math.inf
    tics: int = 0


@dataclass(frozen=True)
class Best:
    """The best input so far, with a choice for each tic."""

    score: Score = field(default_factory=Score)
    choices: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))

    @property
    def fits(self) -> bool:
        return self.score.miss == 0

    def or_better(self, other: "Best") -> "Best":
        return other if other.score < self.score else self


def score_in(record: Any) -> Score:
    return Score(*record.item())


@dataclass
class Effort:
    """A search ends when either its time or its budget of simulated tics is spent, or when it is interrupted."""

    seconds: float
    budget: float
    show: Callable[[str], None]
    clock: Callable[[], float] = time.monotonic
    tics: int = 0  # This counts only work that the answer depends on, so it is the same for any number of workers.
    is_interrupted: bool = False
    started: float = field(init=False)

    def __post_init__(self) -> None:
        self.started = self.clock()

    @property
    def elapsed(self) -> float:
        return self.clock() - self.started

    @property
    def is_out_of_time(self) -> bool:
        return self.is_interrupted or self.elapsed >= self.seconds

    @property
    def is_spent(self) -> bool:
        return self.is_out_of_time or self.tics >= self.budget


class Workers:
    """Threads that each have a world. The kernels do not hold the interpreter's lock."""

    def __init__(self, make_world: Callable[[], SearchWorld], count: int, effort: Effort) -> None:
        self.count, self.first = count, make_world()
        self.worlds, self._make_world, self._effort = [self.first], make_world, effort
        self._threads = ThreadPoolExecutor(count) if count > 1 else None

    def close(self) -> None:
        if self._threads:
            self._threads.shutdown()

    def hire(self, prepare: Callable[[SearchWorld], None]) -> None:
        """Makes the other worlds, which a small search never needs."""
        while len(self.worlds) < self.count:
            self.worlds.append(self._make_world())
            prepare(self.worlds[-1])

    def share(
        self, work: Callable[[SearchWorld, Any], T], items: Sequence[Any], on_wait: Callable[[], None] = lambda: None
    ) -> list[T]:
        """Gives the result for each item, in order. Each worker takes the next item when it is free."""
        if not self._threads or len(items) == 1 or len(self.worlds) == 1:
            return [work(self.first, item) for item in items]
        results: list[Any] = [None] * len(items)
        waiting: Iterator[int] = iter(range(len(items)))

        def take_items(world: SearchWorld, numbers: Iterable[int]) -> None:
            for number in numbers:
                results[number] = work(world, items[number])

        futures = [self._threads.submit(take_items, world, waiting) for world in self.worlds]
        try:
            while wait(futures, WAIT_SECONDS).not_done:
                on_wait()
        except KeyboardInterrupt:
            self._effort.is_interrupted = True
            wait(futures)
        for future in futures:
            future.result()
        return results
