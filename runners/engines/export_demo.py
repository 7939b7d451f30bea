"""A run as a demo, and the map that it needs."""

import re
from dataclasses import dataclass
from pathlib import Path

from ...results.outputs import check_output
from ...scenarios.checked_scenario import CheckedScenario
from ...sim.doom.api import FORMATS, Demo, demo_bytes, format_for
from ...sim.errors import InputError, listing
from ...sim.registry import model_of
from .dsda import LEVELS, PROGRAM
from .engine_limits import EngineLimits
from .export_run import ExportedRun, stage
from .maps import wad_of

EPISODIC_PORTS = ("heretic",)


def port_of(study: CheckedScenario) -> str:
    """Of one run."""
    return next(iter(study.defaults))


def demo_limits(port: str) -> EngineLimits:
    if not (formats := [one for one in FORMATS if one.port == port]):
        others = listing(dict.fromkeys(one.port for one in FORMATS if one.port))
        raise InputError(f"demos cannot be written for port {port}, but only for {others}.")
    return EngineLimits(f"a demo for {port}", formats[0].header, min(one.turn_step for one in formats))


def demo_of(staged: ExportedRun, episode: int = 1, number: int = 1) -> Demo:
    layout = format_for(staged.port, staged.commands["turn"])
    assert layout
    place = {"skill": staged.stage.skill - 1, "episode": episode, "map": number}
    return Demo(layout, model_of(staged.port).defaults(staged.port) | staged.options | place, staged.commands)


def _map_slot(staged: ExportedRun) -> tuple[str, int, int]:
    """A name that a demo can ask for, and its episode and number. The map's own is kept if it is such a name."""
    if found := re.fullmatch(r"MAP(\d\d)|E(\d)M(\d)", staged.stage.name):
        return found[0], int(found[2] or 1), int(found[1] or found[3])
    return "E1M1" if staged.port in EPISODIC_PORTS else "MAP01", 1, 1


@dataclass(frozen=True)
class Written:
    staged: ExportedRun
    demo: Path
    wad: Path
    command: list[str]  # that plays it, if dsda-doom can


def _command(port: str, map_name: str, sources: dict[Path, bytes], wad: Path, demo: Path) -> list[str]:
    """The scenario's own WADs are loaded first, for their textures."""

    def word(path: Path) -> str:
        return str(path.absolute() if str(path).startswith(("-", "@")) else path)

    iwads, others = (
        [word(path) for path in sources if sources[path].startswith(magic)] for magic in (b"IWAD", b"PWAD")
    )
    iwad = iwads[0] if iwads else "freedoom2.wad" if map_name.startswith("MAP") else "freedoom1.wad"
    files = ["-iwad", iwad, "-file", *others, word(wad)]
    return [PROGRAM, *files, "-complevel", str(LEVELS[port]), "-playdemo", word(demo)] if port in LEVELS else []


def map_beside(demo: Path) -> Path:
    return demo.parent / f"{demo.stem}-map.wad"


def check_demo(study: CheckedScenario, path: Path) -> None:
    for target, ending in (path, ".lmp"), (map_beside(path), ".wad"):
        check_output(target, [ending], [Path(study.source), *study.files.places()])


def write_demo(study: CheckedScenario, path: Path, player: str | None) -> Written:
    check_demo(study, path)
    try:
        staged = stage(study, demo_limits(port_of(study)), player)
    except InputError as error:
        raise InputError(f"{study.source}: {error}") from None
    wad, (name, episode, number) = map_beside(path), _map_slot(staged)
    path.parent.mkdir(parents=True, exist_ok=True)
    wad.write_bytes(wad_of(staged.stage.lumps, name))
    path.write_bytes(demo_bytes(demo_of(staged, episode, number)))
    return Written(staged, path, wad, _command(staged.port, name, study.files.places(), wad, path))
