"""What every model does alike with worlds that a program steps itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from ..errors import InputError
from ..model import Rows
from .plan import BaseGroup
from .values import MOST_TICS


@dataclass(frozen=True)
class Snapshot:
    group: BaseGroup
    tic: int
    saved: Any


F = TypeVar("F", bound=BaseGroup)


class BaseWorlds(Generic[F]):
    """Worlds that a program steps itself. They are not bound by the scenario's `tics`."""

    def __init__(self, group: F, players: Sequence[str]) -> None:
        self.group, self.players, self._tic = group, players, 0
        self.mobjs: Sequence[str] = group.labels.names
        self.notes: list[str] = []
        group.start(0, group.size)
        group.settings["setup"]["tics"] = MOST_TICS

    def step(self, tics: int) -> None:
        if not 0 <= tics <= MOST_TICS - self._tic:
            raise InputError(f"tics should be from 0 to {MOST_TICS - self._tic:,}, not {tics}.")
        self._advance(self._tic + tics)
        self._tic += tics

    def _advance(self, until: int) -> None:
        self.group.advance(until)

    def outcomes(self) -> Rows:
        buffer = self.group.new_buffer(self.group.row_format.outcome_columns, self.group.size * len(self.mobjs))
        self.group.call("write_outcomes")
        return buffer.rows()

    def snapshot(self) -> Snapshot:
        return Snapshot(self.group, self._tic, self.group.save())

    def restore(self, snapshot: Snapshot, sources: np.ndarray) -> None:
        if snapshot.group is not self.group:
            raise InputError("this snapshot was taken of another batch.")
        self.group.load(snapshot.saved, sources)
        self._tic = snapshot.tic
