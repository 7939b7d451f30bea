"""What every model does alike with worlds that a program steps itself."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import numpy as np

from ..model import Rows
from .group import BaseGroup
from .plan import SHARES_FOR_A_THREAD
from .swept_table import SweptTable
from .threads import at_most_threads, thread_count
from .values import MOST_TICS

F = TypeVar("F", bound=BaseGroup)

SECONDS_WORTH_THREADS = 0.0015  # A step that is expected to take less stays on one thread.
LEAST_SECONDS_FOR_A_MOBJ_TIC = 4e-9  # The first step is judged by this, and each later one by the step before.


def stepped_tables(tables: Mapping[str, SweptTable], worlds: int, seeds: np.ndarray | None) -> dict[str, SweptTable]:
    """Gives each world a last tic of its own, which starts at 0 and is raised by each step, and perhaps a seed."""
    setup, own = (
        tables["setup"].copy(),
        {"tics": np.zeros(worlds, np.int64)} | ({} if seeds is None else {"seed": seeds}),
    )
    for row in range(len(setup.template)):
        setup.put(row, **own)
    return {**tables, "setup": setup}


class BaseWorlds(Generic[F]):
    """Worlds that a program steps itself. The group must have been made from `stepped_tables`."""

    def __init__(self, group: F, players: Sequence[str]) -> None:
        self.group, self.players = group, players
        self.mobjs: Sequence[str] = group.labels.names
        self.notes: list[str] = []
        self._seconds_for_a_tic = group.size * len(self.mobjs) * LEAST_SECONDS_FOR_A_MOBJ_TIC
        group.start(0, group.size)
        self._last_tics, self._starts = group.settings["setup"]["tics"], group.save()

    @property
    def tics(self) -> np.ndarray:
        return self._last_tics[:, 0]

    def _do(self, change: Callable[..., None], *arguments: Any) -> None:
        """Every change to the worlds but `load` goes through this, so that a model can repeat it."""
        change(*arguments)

    def _allow(self, tics: int) -> None:
        self._last_tics += tics

    def step(self, tics: int) -> None:
        self._do(self._allow, tics)
        threads = thread_count() if tics * self._seconds_for_a_tic > SECONDS_WORTH_THREADS else 1
        self.group.divide(SHARES_FOR_A_THREAD * threads if threads > 1 else 1)
        before = time.process_time()
        with at_most_threads(threads):
            self._do(self.group.advance, MOST_TICS)
        self._seconds_for_a_tic = (time.process_time() - before) / max(tics, 1)

    def outcomes(self, labels: Sequence[int] | None = None) -> Rows:
        labels = range(len(self.mobjs)) if labels is None else labels
        buffer = self.group.new_buffer(self.group.row_format.outcome_columns, self.group.size * len(labels))
        self.group.write_outcomes(labels)
        return buffer.rows()

    def save(self) -> Any:
        return self.group.save()

    def load(self, saved: Any, sources: np.ndarray) -> None:
        self.group.load(saved, sources)

    def _copy(self, sources: np.ndarray, targets: np.ndarray) -> None:
        distinct, places = np.unique(sources, return_inverse=True)
        self.group.load(self.group.save(distinct), places, targets)

    def copy(self, sources: np.ndarray, targets: np.ndarray) -> None:
        if (differs := sources != targets).any():
            self._do(self._copy, sources[differs], targets[differs])

    def reset(self, targets: np.ndarray) -> None:
        self._do(self.group.load, self._starts, targets, targets)
