"""Worlds that a program steps itself, with its own commands."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ...batch.stepping import BaseWorlds
from ...batch.values import NEVER, NONE
from ...errors import InputError, unknown
from ..ports.port import Port
from .group import SavedWorlds, WorldGroup
from .player_input import WEAPONS, buttons_of, frozen_start_note
from .port_features import ABILITY_NAMES, PortFeatures

COMMAND_LIMITS = {"forward": (-128, 127), "side": (-128, 127), "turn": (-32768, 32767), "jump": (0, 1), "fly": (-8, 7)}
BUTTON_LIMITS = {"use": (0, 1), "fire": (0, 1), "weapon": (NONE, len(WEAPONS) - 1)}
LONGEST_HISTORY = 256  # After so many changes, the worlds are saved and the history starts afresh.


class SteppedWorlds(BaseWorlds[WorldGroup]):
    """If a pool overflows, the worlds go back to where they were last saved, and their history is repeated."""

    def __init__(self, group: WorldGroup, players: Sequence[str]) -> None:
        super().__init__(group, players)
        self._history: list[Callable[[], None]] = []
        self._begin_history(self._starts, np.arange(group.size))
        self._frozen_tics = group.template.tables["rules"].largest("frozen_tics")
        group.rewind = self._rewind

    def _begin_history(self, saved: SavedWorlds, sources: np.ndarray) -> None:
        self._history = [functools.partial(self.group.load, saved, sources)]

    def _rewind(self) -> None:
        for change in self._history:
            change()

    def _do(self, change: Callable[..., None], *arguments: Any) -> None:
        change(*arguments)
        self._history.append(functools.partial(change, *arguments))
        if len(self._history) > LONGEST_HISTORY:
            self._begin_history(self.group.save(), np.arange(self.group.size))

    def load(self, saved: SavedWorlds, sources: np.ndarray) -> None:
        super().load(saved, sources)
        self._begin_history(saved, sources.copy())

    def _give(self, inputs: dict[str, np.ndarray]) -> None:
        players = self.group.state["players"][:, : len(self.players)]
        for name in COMMAND_LIMITS:
            players[name] = inputs.get(name, 0)
        use, fire, weapon = inputs.get("use", 0), inputs.get("fire", 0), inputs.get("weapon", NONE)
        players["buttons"], players["next_step_tic"] = buttons_of(self.group.template.port, use, fire, weapon), NEVER
        self.group.worlds["next_cue"] = self.group.worlds["tic"]

    def check(self, inputs: Mapping[str, np.ndarray]) -> None:
        check_commands(self.group.template.port, inputs)

    def as_step(self, command: Mapping[str, float]) -> dict[str, Any]:
        return step_of(command)

    def command(self, **inputs: np.ndarray) -> None:
        self.check(inputs)
        is_frozen = self.tics < self._frozen_tics
        if is_frozen.any() and any(inputs[name][is_frozen].any() for name in inputs.keys() - {"weapon"}):
            self.notes[:] = [frozen_start_note(self.group.template.port.name, self._frozen_tics)]
        self._do(self._give, {name: values.astype(np.int32) for name, values in inputs.items()})


def check_commands(port: Port, inputs: Mapping[str, np.ndarray]) -> None:
    limits = COMMAND_LIMITS | BUTTON_LIMITS
    for name, values in inputs.items():
        if name not in limits:
            raise InputError(unknown("input", name, limits))
        if name in ABILITY_NAMES and values.any():
            PortFeatures(port, lenient=False).can(name, name)
        low, high = limits[name]
        if not np.all((values >= low) & (values <= high) & (values == np.trunc(values))):
            raise InputError(f"{name} should be whole numbers from {low} to {high}.")


def step_of(command: Mapping[str, float]) -> dict[str, Any]:
    """Writes a command as a scenario's step, without its `tics`."""
    step: dict[str, Any] = {name: int(command[name]) for name in COMMAND_LIMITS if command.get(name)}
    step |= {name: True for name in ("jump", "use", "fire") if command.get(name)}
    return step if command.get("weapon", NONE) == NONE else step | {"weapon": WEAPONS[int(command["weapon"])]}
