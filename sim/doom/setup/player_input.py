"""A player's `input`: the steps that a scenario writes, or a demo. Both become one packed table of steps."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field, GetPydanticSchema, WrapSerializer, WrapValidator

from ...batch.swept_table import SweptTable, given_or
from ...batch.values import MOST_TICS, NONE, Value
from ...schema import Section, one_of
from ..formats.lmp import Demo
from ..ports.port import Moves, Port
from ..state.game_info import WP_SHOTGUN, WP_SUPERSHOTGUN
from ..state.player import BT_ATTACK, BT_CHANGE, BT_SPECIAL, BT_USE, BT_WEAPONSHIFT
from ..state.script import InputStep
from .port_features import PortFeatures

Tics = Annotated[int, Field(ge=0, le=MOST_TICS)]
MoveByte = Annotated[int, Field(ge=-128, le=127)]
PORT_KEYS = ("jump", "fly")  # Only some ports have these parts of a command.
# These are in the order of the engine's weapontype_t.
WEAPONS = (
    *("fist", "pistol", "shotgun", "chaingun", "rocket_launcher", "plasma_rifle", "bfg", "chainsaw"),
    "super_shotgun",
)
Weapon = Annotated[str, BeforeValidator(one_of("weapon", WEAPONS))]


class Step(Section):
    tics: Tics
    move: Annotated[str, BeforeValidator(one_of("move", ("walk", "run", "sr40", "sr50")))] | None = None
    forward: MoveByte | None = None
    side: MoveByte | None = None
    turn: Annotated[int, Field(ge=-32768, le=32767)] = 0
    jump: bool = False
    fly: Annotated[int, Field(ge=-8, le=7)] = 0
    use: bool = False
    fire: bool = False
    weapon: Weapon | None = None


@dataclass(frozen=True, eq=False)
class DemoInput:
    """A demo in the place of a list of steps. Its format bounds every number, so it needs no validation."""

    path: str
    demo: Demo
    content: bytes = b""  # This is the whole file or lump.
    is_lump: bool = False

    @cached_property
    def steps(self) -> np.ndarray:
        """The commands as `InputStep` records, one for each stretch of tics with the same command and no pause."""
        commands, pauses = self.demo.commands, np.diff(self.demo.played_tics, prepend=-1) - 1
        is_start = pauses != 0
        is_start[_stretches(commands)[0]] = True
        starts = np.flatnonzero(is_start)
        steps = SweptTable(InputStep, len(starts)).template
        steps["tics"], steps["paused_tics"] = np.diff(starts, append=len(commands)), pauses[starts]
        for name in commands.dtype.names or ():
            steps[name] = commands[name][starts]
        return steps


Input = Annotated[
    list[Step] | DemoInput,
    GetPydanticSchema(lambda _, schema_of: schema_of(list[Step])),
    WrapValidator(lambda given, validate: given if isinstance(given, DemoInput) else validate(given)),
    WrapSerializer(lambda given, dump: given.path if isinstance(given, DemoInput) else dump(given)),
]


def _stretches(commands: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Gives the first tic and the length of each stretch of equal commands."""
    starts = np.flatnonzero(np.append(len(commands) > 0, commands[1:] != commands[:-1]))
    return starts, np.diff(starts, append=len(commands))


def buttons_of(port: Port, use: Value, fire: Value, weapon: Value) -> Value:
    """Packs the buttons as G_BuildTiccmd does. `weapon` is a place in `WEAPONS`, or NONE.

    Before Boom, which brought `weapon_recoil`, a command has room only for the shotgun's number, and the engine
    changes that to the super shotgun.
    """
    if "weapon_recoil" not in port.options:
        weapon = np.where(weapon == WP_SUPERSHOTGUN, WP_SHOTGUN, weapon)
    change = np.where(weapon == NONE, 0, BT_CHANGE | weapon << BT_WEAPONSHIFT)
    return change | np.where(use, BT_USE, 0) | np.where(fire, BT_ATTACK, 0)


def buttons_of_step(step: Step, port: Port) -> Value:
    if step.use is False and step.fire is False and not step.weapon:
        return 0
    return buttons_of(port, step.use, step.fire, WEAPONS.index(step.weapon) if step.weapon else NONE)


def _button_keys(buttons: int) -> dict[str, Any]:
    if buttons & BT_SPECIAL:
        return {}
    weapon = WEAPONS[min(buttons >> BT_WEAPONSHIFT, WP_SUPERSHOTGUN)] if buttons & BT_CHANGE else None
    return {"use": bool(buttons & BT_USE), "fire": bool(buttons & BT_ATTACK), "weapon": weapon}


def steps_of(commands: np.ndarray) -> list[dict[str, Any]]:
    """Writes a command for each tic as a scenario's steps, leaving out what a step has no key for."""
    names = [name for name in commands.dtype.names or () if name in (*Step.model_fields, "buttons")]
    starts, lengths = _stretches(commands[names])
    steps = []
    for tics, command in zip(lengths.tolist(), commands[names][starts].tolist(), strict=True):
        keys = dict(zip(names, command, strict=True))
        keys |= _button_keys(keys.pop("buttons", 0)) | {"jump": bool(keys.get("jump"))}
        steps.append({"tics": tics} | {name: value for name, value in keys.items() if value})
    return steps


def _fields(step: Step, moves: Moves, port: Port) -> Mapping[str, Value]:
    forward, side = moves[step.move] if step.move else (0, 0)
    sticks = {"forward": given_or(step.forward, forward), "side": given_or(step.side, side), "turn": step.turn}
    return sticks | {"tics": step.tics, "jump": step.jump, "fly": step.fly, "buttons": buttons_of_step(step, port)}


def build_steps(key: str, given: list[Step] | DemoInput, moves: Moves, features: PortFeatures) -> SweptTable:
    """Gives a table of `InputStep`, without the keys that the port ignores."""
    if isinstance(given, DemoInput):
        steps = SweptTable(InputStep, given.steps)
    else:
        steps = SweptTable.of(InputStep, [_fields(step, moves, features.port) for step in given])
    for name in PORT_KEYS:
        if steps.has_any(name) and not features.can(f"{key}.{name}", name):
            steps.clear(name)
    return steps


def has_input_before(tic: int, given: list[Step] | DemoInput) -> bool:
    """Says whether the player moves, turns, jumps or flies before this tic, in any world."""
    if isinstance(given, DemoInput):
        return any(given.demo.commands[name][:tic].any() for name in ("forward", "side", "turn", *PORT_KEYS))
    start = 0
    for step in given:
        if start >= tic:
            break
        keys = (step.move, step.forward, step.side, step.turn, step.jump, step.fly)
        if np.any(step.tics) and any(np.any(key) for key in keys):
            return True
        start += np.min(step.tics)
    return False


def frozen_start_note(port: str, tics: int) -> str:
    return (
        f"In {port} the player starts frozen, so its input in the first {tics} tics is lost. "
        "Set options.frozen_tics = 0 to start it unfrozen."
    )
