"""Playing a player's input in the real ZDoom, as the optional package `vizdoom` has it."""

import importlib.util
import json
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ...sim.doom.fixed import FRACUNIT, FULL_TURN
from ...sim.doom.ports.options import OPTIONS
from ...sim.doom.ports.rules import GRAVITY_SCALE
from .dsda import Input
from .processes import Usage, measured

LARGEST_MOVE = 50  # forwards or sideways, that it takes
_VARIABLES = {
    "monster_friction": "compat_mbfmonstermove",
    "variable_friction": "var_friction",
    "allow_pushers": "var_pushers",
    "aircontrol": "sv_aircontrol",
}
_OWN_NAMES = ("sv_", "compat_")


def can_set(option: str) -> bool:
    return option in _VARIABLES or option == "gravity" or option.startswith(_OWN_NAMES)


def _arguments(options: Mapping[str, Any]) -> list[str]:
    """From a scenario's checked options."""
    variables = {}
    for name, value in options.items():
        if name == "gravity":
            variables["sv_gravity"] = (OPTIONS[name].to_rule(value).round() + 0.5) / GRAVITY_SCALE
        elif name.endswith("aircontrol"):
            variables["sv_aircontrol"] = round(value * FRACUNIT) / FRACUNIT
        else:
            variables[_VARIABLES.get(name, name)] = value + 0
    return [f"+{name} {value}" for name, value in variables.items()]


@dataclass(frozen=True)
class Vizdoom:
    """Its monsters and random numbers are live, so it serves for the player alone. The map must be MAP01."""

    @staticmethod
    def find() -> "Vizdoom | None":
        return Vizdoom() if importlib.util.find_spec("vizdoom") else None

    def _play(self, folder: Path, wad: bytes, steps: Input, options: Mapping[str, Any], *, is_read: bool) -> Usage:
        (folder / "map.wad").write_bytes(wad)
        job = {"steps": list(steps), "arguments": _arguments(options), "is_read": is_read}
        (folder / "job.json").write_text(json.dumps(job), "utf-8")
        # It writes its settings to the current and the home folder.
        return measured(
            [sys.executable, "-P", Path(__file__).with_name("vizdoom_player.py")], folder, {"HOME": str(folder)}
        )

    def cpu_seconds(self, wad: bytes, steps: Input) -> float:
        """Of both of its processes, less the time that it takes to start and load the map."""
        with tempfile.TemporaryDirectory() as folder:
            idle = self._play(Path(folder), wad, [{"tics": 2}], {}, is_read=False)
            return self._play(Path(folder), wad, steps, {}, is_read=False).cpu_seconds - idle.cpu_seconds

    def path_of_player(self, wad: bytes, steps: Input, options: Mapping[str, Any] | None = None) -> np.ndarray:
        """Raw x, y, z and signed angle after each tic. It ends early if the player dies."""
        with tempfile.TemporaryDirectory() as folder:
            self._play(Path(folder), wad, steps, options or {}, is_read=True)
            path = np.array(json.loads(Path(folder, "path.json").read_text("utf-8"))).reshape(-1, 4)
        return np.rint(path * [FRACUNIT, FRACUNIT, FRACUNIT, (FULL_TURN - 1) / 360]).astype(np.int64).astype(np.int32)
