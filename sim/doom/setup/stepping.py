"""Worlds that a program steps itself, with its own commands."""

import functools
from collections.abc import Callable, Sequence

import numpy as np

from ...batch.stepping import BaseWorlds, Snapshot
from ...batch.values import NEVER
from ...errors import InputError, unknown
from .group import SavedWorlds, WorldGroup
from .player_input import frozen_start_note
from .port_features import ABILITY_NAMES, PortFeatures

COMMAND_LIMITS = {"forward": (-128, 127), "side": (-128, 127), "turn": (-32768, 32767), "jump": (0, 1), "fly": (-8, 7)}
LONGEST_HISTORY = 64  # After so many commands and steps, the worlds are saved and the history starts afresh.


class SteppedWorlds(BaseWorlds[WorldGroup]):
    """If a pool overflows, the worlds go back to where they were last saved, and their history is repeated."""

    def __init__(self, group: WorldGroup, players: Sequence[str]) -> None:
        super().__init__(group, players)
        self._history: list[Callable[[], None]] = []
        self._begin_history(group.save(), np.arange(group.size))
        group.rewind = self._rewind

    def _begin_history(self, saved: SavedWorlds, sources: np.ndarray) -> None:
        self._history = [functools.partial(self.group.load, saved, sources)]

    def _rewind(self) -> None:
        for change in self._history:
            change()

    def _do(self, change: Callable[[], None]) -> None:
        change()
        self._history.append(change)
        if len(self._history) > LONGEST_HISTORY:
            self._begin_history(self.group.save(), np.arange(self.group.size))

    def _advance(self, until: int) -> None:
        self._do(functools.partial(self.group.advance, until))

    def restore(self, snapshot: Snapshot, sources: np.ndarray) -> None:
        super().restore(snapshot, sources)
        self._begin_history(snapshot.saved, sources.copy())

    def _give(self, tic: int, inputs: dict[str, np.ndarray]) -> None:
        players = self.group.state["players"]
        for name in COMMAND_LIMITS:
            players[name] = inputs.get(name, 0)
        players["buttons"], players["next_step_tic"] = 0, NEVER
        self.group.worlds["next_cue"] = tic

    def command(self, **inputs: np.ndarray) -> None:
        template = self.group.template
        for name, values in inputs.items():
            if name not in COMMAND_LIMITS:
                raise InputError(unknown("input", name, COMMAND_LIMITS))
            if name in ABILITY_NAMES and values.any():
                PortFeatures(template.port, lenient=False).can(name, name)
            low, high = COMMAND_LIMITS[name]
            if not np.all((values >= low) & (values <= high) & (values == np.trunc(values))):
                raise InputError(f"{name} should be whole numbers from {low} to {high}.")
        frozen_tics = template.tables["rules"].largest("frozen_tics")
        if self._tic < frozen_tics and any(values.any() for values in inputs.values()):
            self.notes[:] = [frozen_start_note(template.port.name, frozen_tics)]
        self._do(
            functools.partial(self._give, self._tic, {name: values.astype(np.int32) for name, values in inputs.items()})
        )
