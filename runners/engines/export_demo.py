"""A run as a demo, and the map that it needs."""

import re
from dataclasses import dataclass
from pathlib import Path

from ...results.outputs import MARK, check_output, check_unnamed, write_files
from ...scenarios.checked_scenario import CheckedScenario
from ...sim.doom.api import FORMATS, Demo, demo_bytes, format_for, header_bytes
from ...sim.errors import InputError, listing
from ...sim.registry import model_of
from .dsda import LEVELS, PROGRAM, file_options, is_iwad
from .engine_limits import EngineLimits
from .export_run import BUILD_NODES, ExportedRun, export_run
from .maps import wad_of

_SLOT = re.compile(r"MAP(?!00)(\d\d)|E([1-9])M([1-9])")
_NOT_CARRIED_OVER = re.compile(r"-|console|flag_count|player\d")  # of a recorded demo's header


@dataclass(frozen=True)
class Slot:
    """The place of a map in a game, by which a demo asks for it."""

    is_episodic: bool
    episode: int = 1
    number: int = 1

    @property
    def name(self) -> str:
        return f"E{self.episode}M{self.number}" if self.is_episodic else f"MAP{self.number:02d}"


def slot_of(map_name: str) -> Slot | None:
    """Gives None for a name that no demo can ask for."""
    found = _SLOT.fullmatch(map_name)
    return Slot(bool(found[2]), int(found[2] or 1), int(found[1] or found[3])) if found else None


def demo_limits(port: str) -> EngineLimits:
    if not (formats := [one for one in FORMATS if one.port == port]):
        others = listing(dict.fromkeys(one.port for one in FORMATS if one.port))
        raise InputError(f"demos cannot be written for port {port}, but only for {others}.")
    return EngineLimits(
        f"a demo for {port}", formats[0].options | {"gameversion"}, min(one.turn_step for one in formats)
    )


def demo_of(run: ExportedRun, slot: Slot) -> Demo:
    """If the run's input is a demo, its pauses and the rest of its header are kept."""
    layout = format_for(run.port, run.commands["turn"])
    assert layout
    recorded = run.recorded.header if run.recorded else {}
    header = {name: value for name, value in recorded.items() if not _NOT_CARRIED_OVER.fullmatch(name)}
    game = {
        "skill": run.map.skill - 1,
        "episode": slot.episode,
        "map": slot.number,
        "no_monsters": not run.has_monsters,
    }
    options = header_bytes(model_of(run.port).defaults(run.port) | run.options, run.seed)
    return Demo(layout, header | options | game, run.records)


@dataclass(frozen=True)
class Written:
    run: ExportedRun
    demo: Path
    wad: Path
    command: list[str]  # It plays the demo, and is empty if dsda-doom cannot.
    caveats: list[str]


def _command(run: ExportedRun, slot: Slot, wad: Path, demo: Path) -> list[str]:
    """The scenario's own files are loaded before the written map, for their textures and their other lumps."""

    def word(path: Path) -> str:
        short = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
        return str(path.absolute() if str(short).startswith(("-", "@")) else short)

    if run.port not in LEVELS:
        return []
    own_iwad = next((path for path, content in run.files.items() if is_iwad(content)), None)
    iwad = word(own_iwad) if own_iwad else "freedoom1.wad" if slot.is_episodic else "freedoom2.wad"
    files = file_options([*(word(path) for path in run.files if path != own_iwad), word(wad)])
    return [
        PROGRAM,
        "-iwad",
        iwad,
        *files,
        "-complevel",
        str(run.complevel),
        "-playdemo",
        word(demo),
    ]


def map_beside(demo: Path) -> Path:
    return demo.parent / f"{demo.stem}-map.wad"


def _check_names(study: CheckedScenario, path: Path) -> None:
    """The user names only the demo, so the map beside it may replace nothing but a map that mobjsim wrote."""
    for target, ending in (path, ".lmp"), (map_beside(path), ".wad"):
        check_output(target, [ending], [Path(study.source), *study.files.places()])
    check_unnamed(map_beside(path), "The demo's map would replace it, so choose another name for the demo.")


def check_demo(study: CheckedScenario, path: Path) -> None:
    """Refuses, before a search begins, a demo that could not be written at its end."""
    _check_names(study, path)
    if len(study.defaults) == 1:
        demo_limits(study.first_port)


def write_demo(study: CheckedScenario, path: Path, player: str | None) -> Written:
    """Writes the demo and its map, or neither."""
    _check_names(study, path)
    try:
        run = export_run(study, demo_limits(study.first_port), player, as_simulated=True)
    except InputError as error:
        raise InputError(f"{study.source}: {error}") from None
    is_episodic = all(one.has_episodes for one in FORMATS if one.port == run.port)
    wad, slot = map_beside(path), slot_of(run.map.name) or Slot(is_episodic)
    write_files({wad: wad_of(run.map.lumps, slot.name, MARK), path: demo_bytes(demo_of(run, slot))})
    x, y = run.map.origin
    moved = [f"To hold the run, the map's origin is at x = {x}, y = {y} of the floor."] * bool(x or y)
    unbuilt = [f"{wad} has no nodes, and most engines need them. {BUILD_NODES}"] * (not run.map.has_nodes)
    return Written(run, path, wad, _command(run, slot, wad, path), run.caveats + moved + unbuilt)
