"""Reference cases: the inputs from which real engines' traces were recorded, read as scenarios."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..sim.doom.api import FRACUNIT, FULL_TURN, OPTIONS, PORTS
from ..sim.errors import InputError
from .checked_scenario import CheckedScenario
from .files import InputFiles

# The scenario key that each of an event's arguments becomes.
_ARGUMENTS = {
    "angle": ("mobj", "value"),
    "z": ("mobj", "value"),
    "health": ("mobj", "value"),
    "mom": ("mobj", "x", "y", "z"),
    "damage": ("mobj", "from", "amount"),
    "missile": ("mobj", "kind", "from", "target"),
    "charge": ("mobj", "target"),
    "walk": ("mobj", "direction"),
    "chase": ("mobj", "target"),
    "fly": ("mobj",),
    "option": ("name", "value"),
    "sector_friction": ("tag", "amount"),
}
_RAW_PER_UNIT = {"angle": FULL_TURN / 360, "z": FRACUNIT, "mom": FRACUNIT}


def read_cases(path: Path) -> Iterator[dict[str, Any]]:
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', 'it is not UTF-8 text')}.") from None
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                case = json.loads(line)
            except json.JSONDecodeError as error:
                raise InputError(f"{path}: line {number} is not valid JSON: {error.msg}.") from None
            if not (isinstance(case, dict) and isinstance(case.get("id"), str)):
                raise InputError(f"{path}: line {number} is not a case: it has no id.")
            yield case


def _option(name: str, value: Any) -> Any:
    return value / FRACUNIT if name in OPTIONS and OPTIONS[name].is_raw_in_engine else value


def _event(tic: int, op: str, *arguments: Any) -> dict[str, Any]:
    event: dict[str, Any] = {"tic": tic, "op": op}
    for key, argument in zip(_ARGUMENTS.get(op, ()), arguments, strict=op in _ARGUMENTS):
        is_name = key in ("mobj", "from", "target")
        event[key] = str(argument) if is_name else argument / _RAW_PER_UNIT[op] if op in _RAW_PER_UNIT else argument
    return event | {"value": _option(*arguments)} if op == "option" else event


def _input(commands: list[list[int]]) -> list[dict[str, int]]:
    steps, tic = [], 0
    for first, count, forward, side, turn, *buttons in sorted(commands):
        pressed = {name: value for name, value in zip(("jump", "fly", "use"), buttons, strict=True) if value}
        steps += [{"tics": first - tic}, {"tics": count, "forward": forward, "side": side, "turn": turn, **pressed}]
        tic = first + count
    return steps


def _document(case: dict[str, Any]) -> dict[str, Any]:
    loading, mobjs = PORTS[case["port"]].loading, {}
    for number, mobj in enumerate(case["mobjs"]):
        angle = (loading.player_angle if mobj["kind"] == "player" else loading.thing_angle)(mobj["angle"])
        mobjs[str(number)] = {key: mobj[key] for key in ("kind", "x", "y")} | {"angle": int(angle) * 360 / FULL_TURN}
    mobjs["0"]["input"] = _input(case["commands"])
    return {
        **{key: case[key] for key in ("port", "tics")},
        "options": {name: _option(name, value) for name, value in case["options"].items()},
        "random": case["rng"],
        "map": {"wad": case["map"], "things": False, "specials": False},
        "mobjs": mobjs,
        "events": [_event(*event) for event in case["events"]],
    }


def as_study(case: dict[str, Any], files: InputFiles) -> CheckedScenario:
    """Names each mobj by its id. What the engine ignored, such as a jump in Heretic, is ignored here too."""
    try:
        document = _document(case)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{case['id']}: the case is malformed ({type(error).__name__}: {error}).") from None
    return CheckedScenario(document, {}, case["id"], files, lenient=True)
