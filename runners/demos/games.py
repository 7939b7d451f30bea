"""A demo and the files that it is played with, as a scenario."""

from dataclasses import dataclass, field, replace
from typing import Any

from ...scenarios.files import InputFiles
from ...scenarios.overrides import overridden
from ...sim.doom.api import PORTS, DemoInput, Settings, port_named, read_demo, read_files
from ...sim.errors import InputError, SettingError, listing
from ...sim.registry import completed, model_of
from ..engines.dsda import EPISODIC_IWADS, IWADS, is_iwad, require_iwad

PLAYER = "player"
INPUT_KEY = f"mobjs.{PLAYER}.input"
SETTABLE = ("port", "seed", "map.name", "map.skill", "map.monsters")  # Options can be set too.
ULTIMATE_DOOM = 3
GAME_PORTS = [name for name, port in PORTS.items() if port.is_game_port]


@dataclass(frozen=True)
class GameFiles:
    """What an engine's command line would give. Paths start from the folder of the `InputFiles`."""

    iwad: str | None = None
    wads: tuple[str, ...] = ()
    patches: tuple[str, ...] = ()
    complevel: int | None = None
    overrides: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key, value in self.overrides.items():
            if key not in SETTABLE and not key.startswith("options."):
                raise InputError(f"--set {key}: only {listing([*SETTABLE, 'options.NAME'])} can be set here.")
            if isinstance(value, list | dict):
                raise InputError(f"--set {key}: give one value. To try every option, use --flags.")


def _likely_iwads(demo: str, given: GameFiles, files: InputFiles) -> tuple[str, ...]:
    """A demo does not say which game it is for, but its footer, its episode or the names of the added maps may."""
    maps = list(read_files(*((path, files.read(path)) for path in given.wads)).maps)
    try:
        recorded = read_demo(files.read(demo))
    except (InputError, OSError):  # It may be a lump. Any real fault is reported when the demo is read again.
        recorded = None
    named = (recorded.iwad,) if recorded and recorded.iwad else ()
    if maps:
        is_episodic = not maps[0].startswith("MAP")
    else:
        is_episodic = given.complevel == ULTIMATE_DOOM or bool(set(named) & set(EPISODIC_IWADS))
        is_episodic |= bool(recorded and (recorded.header.get("episode", 1) > 1 or recorded.complevel == ULTIMATE_DOOM))
    return (*named, *(EPISODIC_IWADS + IWADS if is_episodic else IWADS + EPISODIC_IWADS))


def with_iwad(demo: str, given: GameFiles, files: InputFiles) -> GameFiles:
    """Gives the same files with the IWAD found. A bare name that is no file is looked for in the usual places."""
    if given.iwad and (given.iwad in files.contents or files.place(given.iwad).exists()):
        return given
    if not given.iwad and given.wads and is_iwad(files.read(given.wads[0])):
        return replace(given, iwad=given.wads[0], wads=given.wads[1:])
    likely = () if given.iwad else _likely_iwads(demo, given, files)
    return replace(given, iwad=str(require_iwad(given.iwad, likely)))


def check_files(given: GameFiles, files: InputFiles) -> None:
    """A fault in the files that all the demos share is reported once."""
    try:
        iwad = with_iwad("", given, files).iwad or ""
        read_files(*((path, files.read(path)) for path in (iwad, *given.wads)))
        for path in given.patches:
            files.read(path)
    except OSError as error:
        raise InputError(str(error)) from None


def _scenario(demo: str, given: GameFiles) -> dict[str, Any]:
    chosen = {"wad": [given.iwad, *given.wads]} | ({"deh": list(given.patches)} if given.patches else {})
    document: dict[str, Any] = {"map": chosen, "mobjs": {PLAYER: {"kind": "player", "input": demo}}}
    if given.complevel is not None:
        document["port"] = given.complevel
    if given.overrides:
        document = overridden(document, given.overrides)
        del document["sweep"]
    return document


def _is_after_doom(settings: dict[str, Any]) -> bool:
    return settings["mobjs"][PLAYER]["input"].demo.format.port not in ("doom", None)


def _check_port(settings: dict[str, Any], given: GameFiles) -> None:
    port, found = port_named(str(settings["port"])).name, settings["mobjs"][PLAYER]["input"]
    assert isinstance(found, DemoInput)
    if port not in GAME_PORTS:
        raise InputError(f"{found.path}: the game is simulated only for {listing(GAME_PORTS)}, and not for {port}.")
    if given.complevel is not None and "port" not in given.overrides and found.demo.format.port not in (port, None):
        problem = f"its header is for {found.demo.format.port}, and complevel {given.complevel} is {port}"
        raise InputError(f"{found.path}: {problem}. To play it under other rules, use --set port={port}.")


def settings_of(demo: str, given: GameFiles, files: InputFiles, notes: list[str]) -> Settings:
    try:
        settings = completed(_scenario(demo, with_iwad(demo, given, files)), files, notes)
        if given.complevel is not None and _is_after_doom(settings) and port_named(str(given.complevel)).name == "doom":
            notes.clear()  # As in dsda-doom, Doom's complevels do not apply to a demo whose header names its engine.
            return settings_of(demo, replace(given, complevel=None), files, notes)
        _check_port(settings, given)
        return model_of(settings["port"]).validate(settings)
    except OSError as error:
        raise InputError(str(error)) from None
    except SettingError as error:
        problem = str(error).removeprefix(f"{INPUT_KEY}: ")
        raise InputError(problem.partition(" With game = false")[0]) from None
