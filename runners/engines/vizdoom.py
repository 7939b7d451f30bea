"""Playing a player's input in the real ZDoom, as the optional package `vizdoom` has it."""

import importlib.util
import json
import re
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ...sim.doom.api import FRACUNIT, FULL_TURN, GRAVITY_SCALE, OPTIONS, PORTS, USUAL_SKILL
from .dsda import PATCH_ENDINGS, Input, is_iwad
from .engine_limits import EngineLimits
from .processes import Usage, measured

PORT = "zdoom"
LARGEST_MOVE = 50  # ViZDoom takes no faster move, forwards or sideways.
_VARIABLES = {
    "monster_friction": "compat_mbfmonstermove",
    "variable_friction": "var_friction",
    "allow_pushers": "var_pushers",
    "aircontrol": "sv_aircontrol",
}
_OWN_NAMES = ("sv_", "compat_")


LIMITS = EngineLimits(
    "vizdoom",
    [name for name in PORTS[PORT].options if name in (*_VARIABLES, "gravity") or name.startswith(_OWN_NAMES)],
    turn_step=1,
    fastest_move=LARGEST_MOVE,
    has_fly=False,
    turns_at_once=False,
    takes_demos=False,
)


@dataclass(frozen=True)
class Game:
    """What ViZDoom is to load."""

    files: Mapping[Path, bytes] = field(default_factory=dict)  # in load order
    map: str = "MAP01"
    skill: int = USUAL_SKILL
    has_monsters: bool = True


USUAL_GAME = Game()


def _write_files(folder: Path, files: Mapping[Path, bytes]) -> tuple[str | None, list[str]]:
    """Gives the IWAD among the files, if there is one, and the arguments that load the others.

    ViZDoom splits its arguments at spaces, so it is given copies. A lone lump is known by its name, which is kept.
    """
    iwad, wads, patches = None, [], []
    for number, (path, content) in enumerate(files.items()):
        name = f"{number}/" + re.sub(r"[^\w.]", "_", path.name, flags=re.A)
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
        if not iwad and is_iwad(content):
            iwad = name
        else:
            (patches if name.lower().endswith(PATCH_ENDINGS) else wads).append(name)
    return iwad, [f"{option} {' '.join(names)}" for option, names in (("-file", wads), ("-deh", patches)) if names]


def _arguments(options: Mapping[str, Any]) -> list[str]:
    """Turns a scenario's options into ZDoom's console variables."""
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
    """ViZDoom takes a command for each tic, and not a demo."""

    @staticmethod
    def find() -> "Vizdoom | None":
        return Vizdoom() if importlib.util.find_spec("vizdoom") else None

    def _play(
        self, folder: Path, wad: bytes | None, steps: Input, options: Mapping[str, Any], game: Game, *, is_read: bool
    ) -> Usage:
        iwad, loading = _write_files(folder, {**game.files, **({folder / "map.wad": wad} if wad else {})})
        arguments = [*loading, *["-nomonsters"] * (not game.has_monsters), "-noautoload", *_arguments(options)]
        job: dict[str, Any] = {"steps": list(steps), "is_read": is_read}
        job["game"] = {"iwad": iwad, "map_name": game.map, "skill": game.skill, "arguments": arguments}
        (folder / "job.json").write_text(json.dumps(job), "utf-8")
        # It writes its settings to the current and the home folder.
        return measured(
            [sys.executable, "-P", Path(__file__).with_name("vizdoom_player.py")], folder, {"HOME": str(folder)}
        )

    def cpu_seconds(self, wad: bytes, steps: Input) -> float:
        """Gives the time of both of its processes, less the time to start and to load the map."""
        with tempfile.TemporaryDirectory() as folder:
            idle = self._play(Path(folder), wad, [{"tics": 2}], {}, USUAL_GAME, is_read=False)
            return self._play(Path(folder), wad, steps, {}, USUAL_GAME, is_read=False).cpu_seconds - idle.cpu_seconds

    def path_of_player(
        self, wad: bytes | None, steps: Input, options: Mapping[str, Any] | None = None, game: Game = USUAL_GAME
    ) -> np.ndarray:
        """Gives the raw x, y, z and signed angle after each tic, until the player dies. `wad` is loaded last."""
        with tempfile.TemporaryDirectory() as folder:
            self._play(Path(folder), wad, steps, options or {}, game, is_read=True)
            path = np.array(json.loads(Path(folder, "path.json").read_text("utf-8"))).reshape(-1, 4)
        return np.rint(path * [FRACUNIT, FRACUNIT, FRACUNIT, (FULL_TURN - 1) / 360]).astype(np.int64).astype(np.int32)
