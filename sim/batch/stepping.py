"""What every model does alike with worlds that a program steps itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from ..errors import InputError
from ..model import Rows
from .plan import BaseFleet
from .values import MOST_TICS


@dataclass(frozen=True)
class Snapshot:
    fleet: BaseFleet
    tic: int
    tables: list[np.ndarray]


F = TypeVar("F", bound=BaseFleet)


class BaseWorlds(Generic[F]):
    """Worlds that a program steps itself. They are not bound by the scenario's `tics`."""

    def __init__(self, fleet: F, players: Sequence[str]) -> None:
        self.fleet, self.players, self._tic = fleet, players, 0
        self.mobjs: Sequence[str] = fleet.labels.names
        self.notes: list[str] = []
        fleet.start(0, fleet.size)
        fleet.settings["setup"]["tics"] = MOST_TICS

    def step(self, tics: int) -> None:
        if not 0 <= tics <= MOST_TICS - self._tic:
            raise InputError(f"tics should be from 0 to {MOST_TICS - self._tic:,}, not {tics}.")
        self.fleet.advance(self._tic, self._tic + tics)
        self._tic += tics

    def outcomes(self) -> Rows:
        buffer = self.fleet.new_buffer(self.fleet.row_format.outcome_columns, self.fleet.size * len(self.mobjs))
        self.fleet.call("write_outcomes")
        return buffer.rows()

    def snapshot(self) -> Snapshot:
        return Snapshot(self.fleet, self._tic, [table.copy() for table in self.fleet.own_tables()])

    def restore(self, snapshot: Snapshot, sources: np.ndarray) -> None:
        if snapshot.fleet is not self.fleet:
            raise InputError("this snapshot was taken of another batch.")
        for table, saved in zip(self.fleet.own_tables(), snapshot.tables, strict=True):
            table[...] = saved[sources]
        self.fleet.aim_worlds()
        self._tic = snapshot.tic
