"""Reads the demos that a scenario gives as `input`. A demo's header supplies what the scenario leaves out."""

import contextlib
import functools
import re
from typing import Any

from ...errors import InputError, SettingError
from ...model import Files
from ...schema import validated
from ..formats.lmp import BT_ATTACK, Demo, read_demo
from ..formats.load_order import read_files
from ..formats.lumps import Contents
from ..formats.things import PLAYER_START
from ..game.campaign import mission_of
from ..ports.port import Port
from ..ports.registry import BY_ALIAS, COMPLEVELS, PORTS
from .maps import Map, contents_of, load_map
from .player_input import DemoInput

HARDEST_SKILL = 5
DOOM_1666, DOOM_II, ULTIMATE_DOOM, FINAL_DOOM = 1, 2, 3, 4  # These are complevels. The first two play alike.
_LUMP_NAME = re.compile(r"(?:.*[/\\])?([^/\\.]{1,8})")  # `--set` puts the current folder before any path.
_NETGAME_ARGUMENTS = ("-solo-net", "-coop_spawns")
_EMULATING_ARGUMENTS = ("-emulate", "-spechit")  # These ask for an older PrBoom's bugs, or for another overflow.


@functools.lru_cache(maxsize=16)
def _demo_input(path: str, content: bytes, port: str | None, *, is_lump: bool) -> DemoInput:
    """A scenario is validated for each of its plans, and this cache has its demo read only once."""
    return DemoInput(path, read_demo(content, port), content, is_lump)


def _chosen_map(settings: dict[str, Any]) -> Map | None:
    with contextlib.suppress(SettingError):  # Validation reports the mistake later, under its full key.
        return validated(Map, settings["map"]) if isinstance(settings.get("map"), dict) else None
    return None


def _content(path: str, chosen: Map | None, files: Files) -> tuple[str, bytes, bool]:
    """Gives a demo's name and content, and says whether it is a lump of the map's files. A file comes first."""
    try:
        return path, files.read(path), False
    except FileNotFoundError:
        found = _LUMP_NAME.fullmatch(path)
        name = found[1].upper() if found else None
        for lump in reversed(contents_of(chosen, files).lumps if chosen and name else []):
            if lump.name == name:
                return lump.name, lump.read(), True
        raise


def _read(key: str, path: str, port: Port | None, chosen: Map | None, files: Files) -> DemoInput:
    try:
        path, content, is_lump = _content(path, chosen, files)
    except OSError as error:
        raise SettingError(key, str(error)) from None
    try:
        found = _demo_input(path, content, port.name if port else None, is_lump=is_lump)
    except InputError as error:
        raise SettingError(key, f"{path}: {error}") from None
    if not (port or found.demo.format.port):
        version = found.demo.format.signature[0]
        raise SettingError(
            key, f"{path}: demos of version {version} are from an engine that is not simulated. Give port."
        )
    return found


def _obstacle_to_following(demo: Demo) -> str | None:
    """Says why the game cannot be played as it was when the demo was recorded, if it cannot."""
    if demo.players != [0]:
        return f"it has {len(demo.players)} players" if len(demo.players) > 1 else "it has no first player"
    if demo.header.get("deathmatch"):
        return "it is a deathmatch"
    for argument in filter(demo.has_argument, _NETGAME_ARGUMENTS):
        return f"it was recorded with {argument}, which brings in the things of a network game"
    if not demo.format.signature:
        return "it is from before Doom 1.4, whose rules are not simulated"
    return None


def _complevel(demo: Demo, chosen: Map | None, files: Files) -> int:
    """A Doom demo's header has no complevel. Like dsda-doom, this takes the footer's, or else goes by the IWAD."""
    if demo.complevel is not None:
        return DOOM_II if demo.complevel == DOOM_1666 else demo.complevel
    if not chosen:
        return DOOM_II
    iwad = chosen.wads[0]
    if files.read(iwad).startswith(b"IWAD") and "E4M1" in read_files((iwad, files.read(iwad))).maps:
        return ULTIMATE_DOOM
    return DOOM_II if mission_of(iwad) == "C" else FINAL_DOOM


def _remarks(demo: Demo, port: Port, settings: dict[str, Any]) -> list[str]:
    remarks = []
    if len(demo.players) > 1:
        remarks.append(f"of its {len(demo.players)} players, only the one who recorded it is simulated")
    if settings.get("game") is not True and (demo.commands["buttons"] & BT_ATTACK).any():
        remarks.append("its player fires, which is simulated only in the game")
    for argument in filter(demo.has_argument, _EMULATING_ARGUMENTS):
        remarks.append(f"it was recorded with {argument}, which is ignored, so it may not stay in sync")
    if demo.format.port != port.name:
        recorder = demo.format.port or f"an engine that is not simulated (version {demo.format.signature[0]})"
        remarks.append(f"it was recorded under {recorder}, and is run under {port.name}")
    if "map" not in settings and "floor" not in settings:
        remarks.append("the scenario has no [map], so it is run on the endless floor")
    return remarks


def _options(demo: Demo, port: Port) -> dict[str, Any]:
    """Under another port than the demo's own, only the options that its player had changed carry over."""
    if demo.format.port is None:
        return {}
    usual, is_own = PORTS[demo.format.port].defaults(), port.name == demo.format.port
    recorded = {name: type(usual[name])(value) for name, value in demo.options.items() if name in usual}
    return {name: one for name, one in recorded.items() if name in port.options and (is_own or one != usual[name])}


def _map_name(demo: Demo, contents: Contents) -> str:
    """The first map of the files, which is the IWAD's if there is one, shows how the game names its maps."""
    episodic = f"E{max(demo.header.get('episode', 1), 1)}M{demo.header['map']}"
    commercial = f"MAP{demo.header['map']:02d}"
    names = (commercial, episodic) if next(iter(contents.maps)).startswith("MAP") else (episodic, commercial)
    return next((name for name in names if name in contents.maps), names[0])


def _map(demo: Demo, contents: Contents) -> dict[str, Any]:
    """If the files hold only one map, it is taken whatever its name."""
    supplied: dict[str, Any] = {"skill": min(demo.header["skill"] + 1, HARDEST_SKILL)}
    if len(contents.maps) > 1:
        supplied["name"] = _map_name(demo, contents)
    return supplied | ({"monsters": False} if demo.header.get("no_monsters") else {})


def _recorders_start(demo: Demo, chosen: Map, port: Port, files: Files) -> dict[str, Any]:
    """The first player's start needs no settings. Hexen's fifth to eighth starts have numbers of their own."""
    if not (console := demo.header.get("console", 0)):
        return {}
    things = load_map(chosen, files, port).things
    starts = things[things["type"] == (PLAYER_START + console if console < 4 else 9096 + console)]
    if not len(starts):
        raise SettingError("map", f"it has no start for player {console + 1}, who recorded the demo.")
    x, y, degrees = starts[["x", "y", "angle"]][-1].item()
    return {"x": x, "y": y, "angle": int(port.loading.player_angle(degrees)) * 360 / 2**32}


def _with_demo(settings: dict[str, Any], mobj: str, files: Files, notes: list[str]) -> dict[str, Any]:
    key, entry, chosen = f"mobjs.{mobj}.input", settings["mobjs"][mobj], _chosen_map(settings)
    asked = BY_ALIAS[str(settings["port"]).lower()] if "port" in settings else None
    found = _read(key, entry["input"], asked, chosen, files)
    demo, port = found.demo, asked or PORTS[found.demo.format.port or ""]
    contents = contents_of(chosen, files) if chosen else None
    supplied: dict[str, Any] = {"port": port.name, "tics": len(demo.commands)}
    options, obstacle = _options(demo, port), _obstacle_to_following(demo)

    if port.name == demo.format.port == "doom" and not str(settings.get("port")).isdigit():
        level = _complevel(demo, chosen, files)
        if level not in COMPLEVELS or COMPLEVELS[level].name != port.name:
            obstacle = obstacle or f"it was recorded at complevel {level}, which is not simulated"
        elif level != DOOM_II:
            options["gameversion"] = COMPLEVELS[level].defaults()["gameversion"]
    if port.is_game_port and settings.get("game", True) is True:
        if obstacle:
            advice = "With game = false, only the keys of the player who recorded it are played."
            raise SettingError(key, f"{found.path}: {obstacle}. {advice}")
        supplied |= {"game": True, "seed": demo.seed}
        if port.name == demo.format.port == "mbf":  # Nearly all such demos are from complevel 11, and not from MBF.
            options["partial_ice_step"] = True

    settings = supplied | settings
    notes += [f"{found.path}: {remark}." for remark in _remarks(demo, port, settings)]
    if isinstance(given := settings.get("options", {}), dict):
        settings["options"] = options | given
    if contents is not None:
        settings["map"] = _map(demo, contents) | settings["map"]
        if not {"x", "y"} & entry.keys():
            entry = _recorders_start(demo, validated(Map, settings["map"], ("map",)), port, files) | entry
    return settings | {"mobjs": settings["mobjs"] | {mobj: entry | {"input": found}}}


def with_demos(settings: dict[str, Any], files: Files, notes: list[str]) -> dict[str, Any]:
    """Replaces the name of each demo by a `DemoInput`. If there are several, the first one's header counts."""
    mobjs = settings.get("mobjs")
    for name, entry in mobjs.items() if isinstance(mobjs, dict) else ():
        if isinstance(entry, dict) and isinstance(entry.get("input"), str):
            settings = _with_demo(settings, name, files, notes)
    return settings
