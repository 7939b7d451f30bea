"""Reference cases: the inputs from which real engines' traces were recorded, read as scenarios."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from ..sim.doom.api import FRACUNIT, FULL_TURN, OPTIONS, PORTS
from ..sim.errors import InputError, SettingError, brief, listing
from ..sim.schema import one_of, validated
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
_ONE_TO_A_LINE = "Each line should be one JSON object."
_RAW_PER_UNIT = {"angle": FULL_TURN / 360, "z": FRACUNIT, "mom": FRACUNIT}


class _Mobj(BaseModel, defer_build=True):
    kind: str
    x: float
    y: float
    angle: int


class _Case(BaseModel, defer_build=True):
    """A case of movement. The scenario that it becomes checks the values further."""

    port: Annotated[str, BeforeValidator(one_of("port", PORTS))]
    map: str
    rng: int
    tics: int
    options: dict[str, Any]
    mobjs: Annotated[list[_Mobj], Field(min_length=1)]
    commands: list[Annotated[list[int], Field(min_length=8, max_length=8)]]
    events: list[Annotated[list[Any], Field(min_length=2)]]


class PlaythroughCase(BaseModel, defer_build=True):
    """A case that plays a whole demo."""

    iwad: str
    wads: list[str] = Field(default_factory=list)
    deh: list[str] = Field(default_factory=list)
    complevel: int | None = None
    demo: str = ""
    lump: str = ""

    @model_validator(mode="after")
    def _has_a_demo(self) -> Self:
        if not (self.demo or self.lump):
            raise ValueError("demo", "it is missing. Give it, or the name of a lump as lump.")
        return self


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
                raise InputError(f"{path}: line {number} is not valid JSON: {error.msg}. {_ONE_TO_A_LINE}") from None
            if not (isinstance(case, dict) and isinstance(case.get("id"), str)):
                raise InputError(f"{path}: line {number} is not a case: it has no id. {_ONE_TO_A_LINE}")
            yield case


def _from_raw(key: str, value: Any, raw_per_unit: float) -> float:
    if not isinstance(value, int | float):
        raise SettingError(key, f"it should be a number, not {brief(value)}.")
    return value / raw_per_unit


def _option(name: str, value: Any) -> Any:
    is_raw = name in OPTIONS and OPTIONS[name].is_raw_in_engine
    return _from_raw(f"options.{name}", value, FRACUNIT) if is_raw else value


def _event(number: int, tic: int, op: Any, *arguments: Any) -> dict[str, Any]:
    event: dict[str, Any] = {"tic": tic, "op": op}
    keys, raw_per_unit = _ARGUMENTS.get(str(op), ()), _RAW_PER_UNIT.get(str(op))
    if keys and len(keys) != len(arguments):
        raise SettingError(f"events.{number}", f"after its tic and its op, it should have {listing(keys)}.")
    for key, argument in zip(keys, arguments, strict=False):
        if key in ("mobj", "from", "target", "name"):
            event[key] = str(argument)
        else:
            event[key] = _from_raw(f"events.{number}.{key}", argument, raw_per_unit) if raw_per_unit else argument
    return event | {"value": _option(event["name"], event["value"])} if op == "option" else event


def _input(commands: list[list[int]]) -> list[dict[str, int]]:
    steps, tic = [], 0
    for first, count, forward, side, turn, *buttons in sorted(commands):
        pressed = {name: value for name, value in zip(("jump", "fly", "use"), buttons, strict=True) if value}
        steps += [{"tics": first - tic}, {"tics": count, "forward": forward, "side": side, "turn": turn, **pressed}]
        tic = first + count
    return steps


def _document(case: _Case) -> dict[str, Any]:
    loading, mobjs = PORTS[case.port].loading, {}
    for number, mobj in enumerate(case.mobjs):
        angle = (loading.player_angle if mobj.kind == "player" else loading.thing_angle)(mobj.angle)
        mobjs[str(number)] = mobj.model_dump() | {"angle": int(angle) * 360 / FULL_TURN}
    mobjs["0"]["input"] = _input(case.commands)
    return {
        "port": case.port,
        "tics": case.tics,
        "options": {name: _option(name, value) for name, value in case.options.items()},
        "random": case.rng,
        "map": {"wad": case.map, "things": False, "specials": False},
        "mobjs": mobjs,
        "events": [_event(number, *event) for number, event in enumerate(case.events)],
    }


def as_study(case: dict[str, Any], files: InputFiles) -> CheckedScenario:
    """Names each mobj by its id. What the engine ignored, such as a jump in Heretic, is ignored here too."""
    try:
        document = _document(validated(_Case, case))
    except SettingError as error:
        raise InputError(f"{case['id']}: {error}") from None
    return CheckedScenario(document, {}, case["id"], files, lenient=True)
