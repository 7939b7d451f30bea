"""Worlds that a program steps itself, with its own commands."""

import numpy as np

from ...batch.stepping import BaseWorlds
from ...batch.values import NEVER
from ...errors import InputError, unknown
from .group import FleetMemory
from .player_input import frozen_start_note
from .port_features import ABILITY_NAMES, PortFeatures

COMMAND_LIMITS = {"forward": (-128, 127), "side": (-128, 127), "turn": (-32768, 32767), "jump": (0, 1), "fly": (-8, 7)}


class SteppedWorlds(BaseWorlds[FleetMemory]):
    def command(self, **inputs: np.ndarray) -> None:
        for name, values in inputs.items():
            if name not in COMMAND_LIMITS:
                raise InputError(unknown("input", name, COMMAND_LIMITS))
            if name in ABILITY_NAMES and values.any():
                PortFeatures(self.fleet.blueprint.port, lenient=False).can(name, name)
            low, high = COMMAND_LIMITS[name]
            if not np.all((values >= low) & (values <= high) & (values == np.trunc(values))):
                raise InputError(f"{name} should be whole numbers from {low} to {high}.")
        frozen_tics = self.fleet.blueprint.sheets["first_rules"].largest("frozen_tics")
        if self._tic < frozen_tics and any(values.any() for values in inputs.values()):
            self.notes[:] = [frozen_start_note(self.fleet.blueprint.port.name, frozen_tics)]
        players = self.fleet.state["players"]
        for name in COMMAND_LIMITS:
            players[name] = inputs.get(name, 0)
        players["buttons"], players["next_step_tic"] = 0, NEVER
        self.fleet.worlds["next_cue"] = self._tic
