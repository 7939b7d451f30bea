"""A demo as a player's `input`. It becomes ordinary steps, and its header supplies what the scenario leaves out."""

import contextlib
from typing import Any

import numpy as np

from ..sim.doom.setup.maps import Map, contents_of
from ..sim.errors import InputError, SettingError
from ..sim.model import Files
from ..sim.registry import model_of
from ..sim.schema import validated
from .keys import with_value
from .lmp import Demo, read_demo

HARDEST_SKILL = 5


def steps_of(commands: np.ndarray) -> list[dict[str, Any]]:
    """Tics with the same command make one step."""
    starts = np.flatnonzero(np.append(len(commands) > 0, commands[1:] != commands[:-1]))
    names = commands.dtype.names or ()
    return [
        {"tics": tics}
        | {name: True if name == "jump" else value for name, value in zip(names, command, strict=True) if value}
        for tics, command in zip(np.diff(starts, append=len(commands)).tolist(), commands[starts].tolist(), strict=True)
    ]


def _options(demo: Demo, port: Any) -> dict[str, Any]:
    """Under another port, only those carry over that the demo's player had changed."""
    model, own = model_of(port), demo.format.port
    if own is None:
        return {}
    usual, is_own = model_of(own).defaults(own), model.port_name(port) == own
    recorded = {name: type(usual[name])(value) for name, value in demo.header.items() if name in usual}
    return {
        name: one for name, one in recorded.items() if name in model.defaults(port) and (is_own or one != usual[name])
    }


def _map(demo: Demo, given: dict[str, Any], files: Files) -> dict[str, Any]:
    """A file with one map is taken whatever its name."""
    supplied: dict[str, Any] = {"skill": min(demo.header["skill"] + 1, HARDEST_SKILL)}
    with contextlib.suppress(SettingError):  # validation will report it in its turn
        names = contents_of(validated(Map, given), files).maps
        episode, number = demo.header.get("episode", 1), demo.header["map"]
        if len(names) > 1:
            supplied["name"] = f"E{episode}M{number}" if f"E{episode}M{number}" in names else f"MAP{number:02d}"
    return supplied | given


def _with_demo(settings: dict[str, Any], mobj: str, path: str, files: Files, notes: list[str]) -> dict[str, Any]:
    asked = model_of(settings["port"]).port_name(settings["port"]) if "port" in settings else None
    try:
        demo = read_demo(files.read(path), asked)
        if not (asked or demo.format.port):
            raise InputError(
                f"demos of version {demo.format.signature[0]} are from an engine that is not simulated. Give port."
            )
    except OSError as error:
        raise SettingError(f"mobjs.{mobj}.input", str(error)) from None
    except InputError as error:
        raise SettingError(f"mobjs.{mobj}.input", f"{path}: {error}") from None
    remarks = list(demo.remarks)
    if asked and demo.format.port not in (None, asked):
        remarks.append(f"it was recorded under {demo.format.port}, and is run under {asked}")
    if "map" not in settings and "floor" not in settings:
        remarks.append("the scenario has no [map], so it is run on the endless floor")
    notes += [f"{path}: {remark}." for remark in remarks]

    settings = {"port": demo.format.port, "tics": len(demo.commands)} | settings
    if isinstance(options := settings.get("options", {}), dict):
        settings["options"] = _options(demo, settings["port"]) | options
    if isinstance(settings.get("map"), dict):
        settings["map"] = _map(demo, settings["map"], files)
    return with_value(settings, ("mobjs", mobj, "input"), steps_of(demo.commands))


def with_demos(settings: dict[str, Any], files: Files, notes: list[str]) -> dict[str, Any]:
    """Of several demos, the first one's header counts."""
    mobjs = settings.get("mobjs")
    for name, entry in mobjs.items() if isinstance(mobjs, dict) else ():
        if isinstance(entry, dict) and isinstance(entry.get("input"), str):
            settings = _with_demo(settings, name, entry["input"], files, notes)
    return settings
