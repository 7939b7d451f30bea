"""Playing a player's input in the real dsda-doom."""

import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ...sim.doom.api import BT_ATTACK, BT_USE, COMMAND, COMPLEVELS, Demo, demo_bytes, format_for, read_files
from ...sim.errors import InputError
from ...sim.registry import model_of
from .processes import Usage, measured

PROGRAM = "dsda-doom"
PROGRAM_FOLDERS = ("/usr/games", "/usr/local/games", "/opt/homebrew/bin")
IWADS = ("freedoom2.wad", "doom2.wad", "plutonia.wad", "tnt.wad")
EPISODIC_IWADS = ("freedoom1.wad", "doom.wad")
PATCH_ENDINGS = (".deh", ".bex")
IWAD_FOLDERS = (
    "/usr/share/games/doom",
    "/usr/local/share/games/doom",
    "/usr/share/doom",
    "/opt/homebrew/share/games/doom",
    "~/.dsda-doom",
)
LEVELS = {port.name: level for level, port in reversed(COMPLEVELS.items())}  # the lowest of each port
GHOST_HEADER = 8  # bytes, which hold a version and the count of players
GHOST_RECORD = np.dtype(
    [("state", "<i4", 4), ("picture", "<i4", 2), ("map", "<i4"), ("episode", "<i4"), ("tic", "<i4")]
)

Input = Sequence[Mapping[str, int]]  # steps, as in a scenario, with no named moves


def _demo_of(port: str, steps: Input, **header: int) -> Demo:
    """Makes a demo for the first map at skill 3, with the port's default options, unless `header` differs."""
    steps = [{"buttons": BT_USE * step.get("use", 0) | BT_ATTACK * step.get("fire", 0), **step} for step in steps]
    commands = np.array([tuple(step.get(name, 0) for name in COMMAND.names or ()) for step in steps], COMMAND)
    layout = format_for(port, commands["turn"])
    assert layout
    header = model_of(port).defaults(port) | {"skill": 2, "map": 1} | header
    return Demo(layout, header, np.repeat(commands, [step["tics"] for step in steps]))


def find_iwad(names: Sequence[str] = IWADS[:1]) -> Path | None:
    listed = os.environ.get("DOOMWADPATH", "").split(os.pathsep)
    folders = [os.environ.get("DOOMWADDIR", "."), *listed, *IWAD_FOLDERS]
    paths = (
        Path(folder, spelling).expanduser() for name in names for folder in folders for spelling in (name, name.upper())
    )
    return next((path.absolute() for path in paths if path.is_file()), None)


def require_iwad(given: str | Path | None, likely: Sequence[str] = ()) -> Path:
    """Finds an IWAD that is not at the `given` path: by that name if it is bare, or with none by the `likely` names."""
    names = likely if not given else [str(given)] if Path(given).name == str(given) else []
    if found := find_iwad(names):
        return found
    problem = f"the IWAD {given} was not found" if given else "no IWAD was found"
    raise InputError(f"{problem}. Give its path with --iwad, or install Freedoom (on Debian, apt install freedoom).")


def is_iwad(content: bytes) -> bool:
    """Some add-ons call themselves IWADs, but only a whole game has a palette and the list of its patches."""
    if not content.startswith(b"IWAD"):
        return False
    return {"PLAYPAL", "PNAMES"} <= {lump.name for lump in read_files(("IWAD", content)).lumps}


def file_options(paths: Sequence[str]) -> list[str]:
    """Gives the words of a command line that load these WADs and DeHackEd patches."""
    patches = [path for path in paths if path.lower().endswith(PATCH_ENDINGS)]
    wads = [path for path in paths if path not in patches]
    return [*(["-file", *wads] if wads else []), *(["-deh", *patches] if patches else [])]


@dataclass(frozen=True)
class Ghost:
    """What dsda-doom's `-export_ghost` recorded of one player, on a demo's first level."""

    path: np.ndarray  # raw x, y, z and signed angle after each tic that was not paused
    has_exited: bool


def _ghost_of_recorder(file: Path, demo: Demo, output: str) -> Ghost:
    players = demo.players or [0]
    records = np.fromfile(file, GHOST_RECORD, offset=GHOST_HEADER)
    records = records[players.index(demo.header.get("console", 0)) :: len(players)]
    if len(records) and records["map"][0] != demo.header["map"]:
        raise OSError(f"{PROGRAM} played map {records['map'][0]}, though the demo asks for map {demo.header['map']}.")
    is_elsewhere = (records["map"] != records["map"][:1]) | (records["episode"] != records["episode"][:1])
    records = records[: np.append(is_elsewhere, True).argmax()]
    paused = np.setdiff1d(np.arange(len(demo.records)), demo.played_tics)
    return Ghost(records["state"][~np.isin(np.arange(len(records)), paused)], "FINISHED: " in output)


def _find_program() -> str | None:
    return shutil.which(PROGRAM) or shutil.which(PROGRAM, path=os.pathsep.join(PROGRAM_FOLDERS))


@dataclass(frozen=True)
class Dsda:
    program: str
    iwad: Path

    @staticmethod
    def find() -> "Dsda | None":
        """Gives the installed program with Freedoom's second IWAD, if there are both."""
        program, iwad = _find_program(), find_iwad()
        return Dsda(program, iwad) if program and iwad else None

    @staticmethod
    def require(program: str | None, iwad: Path | None, *, is_episodic: bool = False) -> "Dsda":
        """What is not given is looked for in the usual places. An IWAD whose maps are named alike comes first."""
        if not (found := shutil.which(program) if program else _find_program()):
            problem = f"--engine {program}: there is no such program" if program else f"{PROGRAM} is not installed"
            raise InputError(
                f"{problem}. Install it (on Debian, apt install {PROGRAM}), or give its path with --engine."
            )
        names = EPISODIC_IWADS + IWADS if is_episodic else IWADS + EPISODIC_IWADS
        chosen = iwad if iwad and iwad.is_file() else require_iwad(iwad, names)
        return Dsda(str(Path(found).absolute()), chosen.absolute())

    def is_episodic(self) -> bool:
        """Says whether the IWAD names its maps as E1M1, and not as MAP01."""
        return "E1M1" in read_files((str(self.iwad), self.iwad.read_bytes())).maps

    def _play(self, folder: Path, files: Sequence[Path], wad: bytes | None, demo: bytes, *options: str) -> Usage:
        """`files` are loaded from where they are, and then `wad`."""
        paths = [str(path.absolute()) for path in files]
        if wad:
            (folder / "map.wad").write_bytes(wad)
            paths.append(str(folder / "map.wad"))
        (folder / "run.lmp").write_bytes(demo)
        # The user's own settings and autoloaded files must neither count nor change.
        private = ["-noautoload", "-config", "settings.cfg", "-data", str(folder), "-save", str(folder)]
        environment = {"HOME": str(folder), "XDG_DATA_HOME": str(folder)}
        environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        command = [self.program, "-iwad", self.iwad, *file_options(paths), *private, "-nodraw", "-nosound"]
        return measured([*command, "-fastdemo", "run.lmp", *options], folder, environment)

    def cpu_seconds_of_demo(self, demo: Demo, wad: bytes | None = None, *options: str) -> float:
        """Gives the time to play the demo, less the time to start and to load the map."""
        with tempfile.TemporaryDirectory() as folder:
            idle, whole = (
                self._play(Path(folder), [], wad, demo_bytes(one), *options)
                for one in (replace(demo, records=demo.records[:1]), demo)
            )
            return max(whole.cpu_seconds - idle.cpu_seconds, 1e-3)

    def cpu_seconds(self, port: str, wad: bytes | None, steps: Input, **header: int) -> float:
        return self.cpu_seconds_of_demo(_demo_of(port, steps, **header), wad, "-complevel", str(LEVELS[port]))

    def ghost_of(
        self, files: Sequence[Path], wad: bytes | None, content: bytes, demo: Demo, complevel: int | None
    ) -> Ghost:
        """Plays `content`, which is the file of `demo`. The ghost has no record of the last tic."""
        options = ["-export_ghost", "run.gst", *(["-complevel", str(complevel)] if complevel else [])]
        with tempfile.TemporaryDirectory() as folder:
            output = self._play(Path(folder), files, wad, content, *options).output
            if not (file := Path(folder, "run.gst")).is_file():
                raise OSError(f"{Path(self.program).name} wrote no ghost file, so it is not {PROGRAM}, or is too old.")
            return _ghost_of_recorder(file, demo, output)

    def path_of_player(self, port: str, wad: bytes, steps: Input) -> np.ndarray:
        """Gives the raw x, y, z and signed angle after each tic, on MAP01 of `wad`."""
        demo = _demo_of(port, [*steps, {"tics": 1}])
        return self.ghost_of([], wad, demo_bytes(demo), demo, LEVELS[port]).path
