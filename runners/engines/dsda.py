"""Playing a player's input in the real dsda-doom."""

import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...sim.doom.api import COMMAND, Demo, demo_bytes, format_for
from ...sim.doom.formats.load_order import read_files
from ...sim.doom.ports.registry import COMPLEVELS
from ...sim.errors import InputError
from ...sim.registry import model_of
from .processes import Usage, measured

PROGRAM = "dsda-doom"
PROGRAM_FOLDERS = ("/usr/games", "/usr/local/games", "/opt/homebrew/bin")
IWADS = ("freedoom2.wad", "doom2.wad", "plutonia.wad", "tnt.wad", "freedoom1.wad", "doom.wad")
IWAD_FOLDERS = (
    "/usr/share/games/doom",
    "/usr/local/share/games/doom",
    "/usr/share/doom",
    "/opt/homebrew/share/games/doom",
    "~/.dsda-doom",
)
LEVELS = {port.name: level for level, port in reversed(COMPLEVELS.items())}  # the lowest of each port
GHOST_HEADER, GHOST_RECORD = 2, 9  # words

Input = Sequence[Mapping[str, int]]  # steps, as in a scenario, with no named moves


def _demo_of(port: str, steps: Input) -> Demo:
    """On the first map at skill 3, with the port's default options."""
    commands = np.array([tuple(step.get(name, 0) for name in COMMAND.names or ()) for step in steps], COMMAND)
    layout = format_for(port, commands["turn"])
    assert layout
    header = model_of(port).defaults(port) | {"skill": 2, "map": 1}
    return Demo(layout, header, np.repeat(commands, [step["tics"] for step in steps]))


def find_iwad(names: Sequence[str] = IWADS[:1]) -> Path | None:
    listed = os.environ.get("DOOMWADPATH", "").split(os.pathsep)
    folders = [os.environ.get("DOOMWADDIR", "."), *listed, *IWAD_FOLDERS]
    paths = (
        Path(folder, spelling).expanduser() for name in names for folder in folders for spelling in (name, name.upper())
    )
    return next((path.absolute() for path in paths if path.is_file()), None)


def _find_program() -> str | None:
    return shutil.which(PROGRAM) or shutil.which(PROGRAM, path=os.pathsep.join(PROGRAM_FOLDERS))


@dataclass(frozen=True)
class Dsda:
    program: str
    iwad: Path

    @staticmethod
    def find() -> "Dsda | None":
        """With Freedoom's second IWAD."""
        program, iwad = _find_program(), find_iwad()
        return Dsda(program, iwad) if program and iwad else None

    @staticmethod
    def require(program: str | None, iwad: Path | None) -> "Dsda":
        """What is not given is looked for in the usual places."""
        if not (found := shutil.which(program) if program else _find_program()):
            problem = f"--engine {program}: there is no such program" if program else f"{PROGRAM} is not installed"
            raise InputError(
                f"{problem}. Install it (on Debian, apt install {PROGRAM}), or give its path with --engine."
            )
        if not (chosen := iwad or find_iwad(IWADS)) or not chosen.is_file():
            problem = (
                f"--iwad {iwad}: there is no such file" if iwad else f"{PROGRAM} needs an IWAD, and none was found"
            )
            raise InputError(
                f"{problem}. Install Freedoom (on Debian, apt install freedoom), or give Doom's with --iwad."
            )
        return Dsda(str(Path(found).absolute()), chosen.absolute())

    def first_map(self) -> str:
        """What a demo of episode 1, map 1 plays with this IWAD."""
        return "E1M1" if "E1M1" in read_files((str(self.iwad), self.iwad.read_bytes())).maps else "MAP01"

    def _play(self, folder: Path, wad: bytes, demo: Demo, *options: str) -> Usage:
        (folder / "map.wad").write_bytes(wad)
        (folder / "run.lmp").write_bytes(demo_bytes(demo))
        level = LEVELS[demo.format.port or ""]
        command = [self.program, "-iwad", self.iwad, "-file", "map.wad", "-complevel", str(level)]
        # It writes its settings to the home folder, and loads any WADs that it finds there.
        headless = {
            "HOME": str(folder),
            "XDG_DATA_HOME": str(folder),
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
        }
        return measured([*command, "-nodraw", "-nosound", "-fastdemo", "run.lmp", *options], folder, headless)

    def cpu_seconds(self, port: str, wad: bytes, steps: Input) -> float:
        """Less the time that it takes to start and load the map."""
        with tempfile.TemporaryDirectory() as folder:
            idle = self._play(Path(folder), wad, _demo_of(port, [{"tics": 1}]))
            return self._play(Path(folder), wad, _demo_of(port, steps)).cpu_seconds - idle.cpu_seconds

    def path_in_demo(self, wad: bytes, demo: Demo) -> np.ndarray:
        """Raw x, y, z and signed angle after each tic."""
        # A demo's last tic gets no record, so an idle one is added.
        longer = Demo(demo.format, demo.header, np.append(demo.commands, np.zeros(1, COMMAND)))
        with tempfile.TemporaryDirectory() as folder:
            self._play(Path(folder), wad, longer, "-export_ghost", "run.gst")
            if not (ghost := Path(folder, "run.gst")).is_file():
                raise OSError(f"{Path(self.program).name} wrote no ghost file, so it is not {PROGRAM}, or is too old.")
            return np.fromfile(ghost, "<i4")[GHOST_HEADER:].reshape(-1, GHOST_RECORD)[:, :4]

    def path_of_player(self, port: str, wad: bytes, steps: Input) -> np.ndarray:
        return self.path_in_demo(wad, _demo_of(port, steps))
