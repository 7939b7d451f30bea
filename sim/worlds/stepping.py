"""Worlds that a program steps itself, with its own commands."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import InputError, unknown
from ..model import Rows
from ..units import NEVER
from .abilities import ABILITY_NAMES, Abilities
from .blueprint import Blueprint
from .columns import OUTCOME_COLUMNS, RowBuffer
from .fleet import FleetMemory
from .settings import MOST_TICS

COMMAND_LIMITS = {"forward": (-128, 127), "side": (-128, 127), "turn": (-32768, 32767), "jump": (0, 1), "fly": (-8, 7)}


@dataclass(frozen=True)
class Snapshot:
    blueprint: Blueprint
    tic: int
    tables: list[np.ndarray]


class SteppedWorlds:
    """They are not bound by the scenario's `tics`."""

    def __init__(self, fleet: FleetMemory) -> None:
        self.fleet, self._tic = fleet, 0
        self.mobjs: Sequence[str] = fleet.blueprint.labels.names
        self.players: Sequence[str] = fleet.blueprint.player_names
        fleet.start(0, fleet.size)
        fleet.settings["setup"]["tics"] = MOST_TICS

    def command(self, **inputs: np.ndarray) -> None:
        for name, values in inputs.items():
            if name not in COMMAND_LIMITS:
                raise InputError(unknown("input", name, COMMAND_LIMITS))
            if name in ABILITY_NAMES and values.any():
                Abilities(self.fleet.blueprint.port, lenient=False).can(name, name)
            low, high = COMMAND_LIMITS[name]
            if not np.all((values >= low) & (values <= high) & (values == np.trunc(values))):
                raise InputError(f"{name} should be whole numbers from {low} to {high}.")
        players = self.fleet.state["players"]
        for name in COMMAND_LIMITS:
            players[name] = inputs.get(name, 0)
        players["next_step_tic"] = NEVER
        self.fleet.worlds["next_cue"] = self._tic

    def step(self, tics: int) -> None:
        if not 0 <= tics <= MOST_TICS - self._tic:
            raise InputError(f"tics should be from 0 to {MOST_TICS - self._tic:,}, not {tics}.")
        self.fleet.advance(self._tic, self._tic + tics)
        self._tic += tics

    def outcomes(self) -> Rows:
        labels = self.fleet.blueprint.labels
        buffer = RowBuffer(OUTCOME_COLUMNS, labels, self.fleet.size * len(labels.names))
        self.fleet.write_to(buffer.record)
        self.fleet.call("write_outcomes")
        return buffer.rows()

    def _own_tables(self) -> list[np.ndarray]:
        """Those with a row for each world: its state, and the settings that a sweep varies."""
        fleet = self.fleet
        varied = [fleet.settings[field] for field, sheet in fleet.blueprint.sheets.items() if sheet.varying]
        return [fleet.worlds, *fleet.state.values(), *varied]

    def snapshot(self) -> Snapshot:
        return Snapshot(self.fleet.blueprint, self._tic, [table.copy() for table in self._own_tables()])

    def restore(self, snapshot: Snapshot, sources: np.ndarray) -> None:
        if snapshot.blueprint is not self.fleet.blueprint:
            raise InputError("this snapshot was taken of another batch.")
        for table, saved in zip(self._own_tables(), snapshot.tables, strict=True):
            table[...] = saved[sources]
        self.fleet.aim_worlds()
        self._tic = snapshot.tic
