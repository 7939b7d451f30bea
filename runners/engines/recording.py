"""A run as a demo, and the map that it needs."""

import re
from dataclasses import dataclass
from pathlib import Path

from ...scenarios.lmp import FORMATS, Demo, demo_bytes, format_for
from ...scenarios.study import Study
from ...sim.errors import InputError, listing
from ...sim.registry import model_of
from .dsda import IWADS, LEVELS, PROGRAM
from .maps import wad_of
from .media import Medium
from .staging import Staged, stage

EPISODIC_PORTS = ("heretic",)


def port_of(study: Study) -> str:
    """Of one run."""
    return next(iter(study.defaults))


def demo_medium(port: str) -> Medium:
    if not (formats := [one for one in FORMATS if one.port == port]):
        others = listing(dict.fromkeys(one.port for one in FORMATS if one.port))
        raise InputError(f"demos cannot be written for port {port}, but only for {others}.")
    return Medium(f"a demo for {port}", formats[0].header, min(one.turn_step for one in formats))


def demo_of(staged: Staged, episode: int = 1, number: int = 1) -> Demo:
    layout = format_for(staged.port, staged.commands["turn"])
    assert layout
    place = {"skill": staged.stage.skill - 1, "episode": episode, "map": number}
    return Demo(layout, model_of(staged.port).defaults(staged.port) | staged.options | place, staged.commands)


def _map_slot(staged: Staged) -> tuple[str, int, int]:
    """A name that a demo can ask for, and its episode and number. The map's own is kept if it is such a name."""
    if found := re.fullmatch(r"MAP(\d\d)|E(\d)M(\d)", staged.stage.name):
        return found[0], int(found[2] or 1), int(found[1] or found[3])
    return "E1M1" if staged.port in EPISODIC_PORTS else "MAP01", 1, 1


@dataclass(frozen=True)
class Written:
    staged: Staged
    demo: Path
    wad: Path
    command: list[str]  # that plays it, if dsda-doom can


def write_demo(study: Study, path: Path, player: str | None) -> Written:
    wad = path.with_name(f"{path.stem}-map.wad")
    if path.suffix.lower() != ".lmp":
        raise InputError(f"{path}: the name should end in .lmp.")
    for given in study.files.contents:
        if (study.files.folder / Path(given).expanduser()).resolve() in (path.resolve(), wad.resolve()):
            raise InputError(
                f"{given} is one of the scenario's own files, and would be overwritten. Choose another name."
            )
    try:
        staged = stage(study, demo_medium(port_of(study)), player)
    except InputError as error:
        raise InputError(f"{study.source}: {error}") from None
    name, episode, number = _map_slot(staged)
    path.parent.mkdir(parents=True, exist_ok=True)
    wad.write_bytes(wad_of(staged.stage.lumps, name))
    path.write_bytes(demo_bytes(demo_of(staged, episode, number)))
    wad_word, demo_word = (str(one.absolute() if str(one).startswith(("-", "@")) else one) for one in (wad, path))
    iwad = IWADS[0] if name.startswith("MAP") else "freedoom1.wad"
    words = [
        PROGRAM,
        "-iwad",
        iwad,
        "-file",
        wad_word,
        "-complevel",
        str(LEVELS.get(staged.port)),
        "-playdemo",
        demo_word,
    ]
    return Written(staged, path, wad, words if staged.port in LEVELS else [])
