"""Worlds that a program steps itself, with its own commands."""

import functools
from collections.abc import Callable, Sequence

import numpy as np

from ...batch.stepping import BaseWorlds, Snapshot
from ...batch.values import NEVER, NONE
from ...errors import InputError, unknown
from .group import SavedWorlds, WorldGroup
from .player_input import WEAPONS, buttons_of, frozen_start_note
from .port_features import ABILITY_NAMES, PortFeatures

COMMAND_LIMITS = {"forward": (-128, 127), "side": (-128, 127), "turn": (-32768, 32767), "jump": (0, 1), "fly": (-8, 7)}
BUTTON_LIMITS = {"use": (0, 1), "fire": (0, 1), "weapon": (NONE, len(WEAPONS) - 1)}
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
        players = self.group.state["players"][:, : len(self.players)]
        for name in COMMAND_LIMITS:
            players[name] = inputs.get(name, 0)
        use, fire, weapon = inputs.get("use", 0), inputs.get("fire", 0), inputs.get("weapon", NONE)
        players["buttons"], players["next_step_tic"] = buttons_of(self.group.template.port, use, fire, weapon), NEVER
        self.group.worlds["next_cue"] = tic

    def command(self, **inputs: np.ndarray) -> None:
        template, limits = self.group.template, COMMAND_LIMITS | BUTTON_LIMITS
        for name, values in inputs.items():
            if name not in limits:
                raise InputError(unknown("input", name, limits))
            if name in ABILITY_NAMES and values.any():
                PortFeatures(template.port, lenient=False).can(name, name)
            low, high = limits[name]
            if not np.all((values >= low) & (values <= high) & (values == np.trunc(values))):
                raise InputError(f"{name} should be whole numbers from {low} to {high}.")
        frozen_tics = template.tables["rules"].largest("frozen_tics")
        if self._tic < frozen_tics and any(values.any() for values in inputs.values()):
            self.notes[:] = [frozen_start_note(template.port.name, frozen_tics)]
        self._do(
            functools.partial(self._give, self._tic, {name: values.astype(np.int32) for name, values in inputs.items()})
        )
