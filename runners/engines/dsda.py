"""Playing a player's input in the real dsda-doom."""

import os
import shutil
import struct
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .processes import Usage, measured

IWAD_FOLDERS = (
    "/usr/share/games/doom",
    "/usr/local/share/games/doom",
    "/usr/share/doom",
    "/opt/homebrew/share/games/doom",
)
END_OF_DEMO = b"\x80"

Input = Sequence[Mapping[str, int]]  # as in a scenario. Turns are multiples of 256


def _header(length: int, *runs: tuple[int, str]) -> bytes:
    header = bytearray(length)
    for offset, content in runs:
        header[offset : offset + len(content) // 2] = bytes.fromhex(content)
    return bytes(header)


# Single player on MAP01 at skill 3, with each level's default options.
_BOOM_OPTIONS = (8, "0201010000010100010001"), (77, "01")
_MBF_OPTIONS = *_BOOM_OPTIONS, (27, "0100000000800001010001"), (54, "01")
_LEVELS = {
    "doom": (2, _header(13, (0, "6d020101"), (9, "01"))),
    "boom": (9, _header(109, (0, "ca1d426f6f6de6"), *_BOOM_OPTIONS)),
    "mbf": (11, _header(109, (0, "cb1d4d4246e6"), *_MBF_OPTIONS)),
}


def demo_of(port: str, steps: Input) -> bytes:
    tics = (
        struct.pack("bbbB", step.get("forward", 0), step.get("side", 0), step.get("turn", 0) >> 8, 0) * step["tics"]
        for step in steps
    )
    return _LEVELS[port][1] + b"".join(tics) + END_OF_DEMO


def find_iwad() -> Path | None:
    folders = [os.environ.get("DOOMWADDIR", "."), *IWAD_FOLDERS]
    return next((path.absolute() for folder in folders if (path := Path(folder, "freedoom2.wad")).is_file()), None)


@dataclass(frozen=True)
class Dsda:
    program: str
    iwad: Path

    @staticmethod
    def find() -> "Dsda | None":
        program, iwad = shutil.which("dsda-doom") or shutil.which("dsda-doom", path="/usr/games"), find_iwad()
        return Dsda(program, iwad) if program and iwad else None

    def _play(self, folder: Path, port: str, wad: bytes, steps: Input, *options: str) -> Usage:
        (folder / "map.wad").write_bytes(wad)
        (folder / "run.lmp").write_bytes(demo_of(port, steps))
        command = [self.program, "-iwad", self.iwad, "-file", "map.wad", "-complevel", str(_LEVELS[port][0])]
        # It writes its settings to the home folder, and loads any WADs that it finds there.
        headless = {"HOME": str(folder), "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        return measured([*command, "-nodraw", "-nosound", "-fastdemo", "run.lmp", *options], folder, headless)

    def cpu_seconds(self, port: str, wad: bytes, steps: Input) -> float:
        """Less the time that it takes to start and load the map."""
        with tempfile.TemporaryDirectory() as folder:
            idle = self._play(Path(folder), port, wad, [{"tics": 1}])
            return self._play(Path(folder), port, wad, steps).cpu_seconds - idle.cpu_seconds

    def path_of_player(self, port: str, wad: bytes, steps: Input) -> np.ndarray:
        """Raw x, y, z and signed angle after each tic."""
        with tempfile.TemporaryDirectory() as folder:
            self._play(Path(folder), port, wad, [*steps, {"tics": 1}], "-export_ghost", "run.gst")
            return np.fromfile(Path(folder, "run.gst"), "<i4")[2:].reshape(-1, 9)[:, :4]
