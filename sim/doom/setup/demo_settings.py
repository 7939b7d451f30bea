"""Reads the demos that a scenario gives as `input`. A demo's header supplies what the scenario leaves out."""

import contextlib
import functools
from typing import Any

from ...errors import InputError, SettingError
from ...model import Files
from ...schema import validated
from ..formats.lmp import BT_ATTACK, BT_SPECIAL, BT_USE, Demo, read_demo
from ..ports.port import Port
from ..ports.registry import BY_ALIAS, PORTS
from .maps import Map, contents_of
from .player_input import DemoInput

HARDEST_SKILL = 5


@functools.lru_cache(maxsize=16)
def _demo_input(path: str, content: bytes, port: str | None) -> DemoInput:
    """A scenario is validated for each of its plans, and this cache has its demo read only once."""
    return DemoInput(path, read_demo(content, port))


def _read(key: str, path: str, port: Port | None, files: Files) -> DemoInput:
    try:
        found = _demo_input(path, files.read(path), port.name if port else None)
    except OSError as error:
        raise SettingError(key, str(error)) from None
    except InputError as error:
        raise SettingError(key, f"{path}: {error}") from None
    if not (port or found.demo.format.port):
        version = found.demo.format.signature[0]
        raise SettingError(
            key, f"{path}: demos of version {version} are from an engine that is not simulated. Give port."
        )
    return found


def _remarks(demo: Demo, port: Port, settings: dict[str, Any]) -> list[str]:
    buttons, remarks = demo.commands["buttons"], []
    if len(demo.players) > 1:
        remarks.append(f"of its {len(demo.players)} players, only the one who recorded it is simulated")
    if ((buttons & BT_SPECIAL == 0) & (buttons & (BT_ATTACK | BT_USE) != 0)).any():
        remarks.append("its player fires or uses, which is not simulated")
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
    recorded = {name: type(usual[name])(value) for name, value in demo.header.items() if name in usual}
    return {name: one for name, one in recorded.items() if name in port.options and (is_own or one != usual[name])}


def _map(demo: Demo, given: dict[str, Any], files: Files) -> dict[str, Any]:
    """If the files hold only one map, it is taken whatever its name."""
    supplied: dict[str, Any] = {"skill": min(demo.header["skill"] + 1, HARDEST_SKILL)}
    with contextlib.suppress(SettingError):  # Validation reports the mistake later, under its full key.
        names = contents_of(validated(Map, given), files).maps
        episode, number = demo.header.get("episode", 1), demo.header["map"]
        if len(names) > 1:
            supplied["name"] = f"E{episode}M{number}" if f"E{episode}M{number}" in names else f"MAP{number:02d}"
    return supplied | given


def _with_demo(settings: dict[str, Any], mobj: str, files: Files, notes: list[str]) -> dict[str, Any]:
    entry = settings["mobjs"][mobj]
    asked = BY_ALIAS[str(settings["port"]).lower()] if "port" in settings else None
    found = _read(f"mobjs.{mobj}.input", entry["input"], asked, files)
    demo, port = found.demo, asked or PORTS[found.demo.format.port or ""]
    notes += [f"{found.path}: {remark}." for remark in _remarks(demo, port, settings)]

    settings = {"port": port.name, "tics": len(demo.commands)} | settings
    if isinstance(options := settings.get("options", {}), dict):
        settings["options"] = _options(demo, port) | options
    if isinstance(settings.get("map"), dict):
        settings["map"] = _map(demo, settings["map"], files)
    return settings | {"mobjs": settings["mobjs"] | {mobj: entry | {"input": found}}}


def with_demos(settings: dict[str, Any], files: Files, notes: list[str]) -> dict[str, Any]:
    """Replaces the path of each demo by a `DemoInput`. If there are several, the first one's header counts."""
    mobjs = settings.get("mobjs")
    for name, entry in mobjs.items() if isinstance(mobjs, dict) else ():
        if isinstance(entry, dict) and isinstance(entry.get("input"), str):
            settings = _with_demo(settings, name, files, notes)
    return settings
