"""What every type of line does when it is set off, as data: P_CrossSpecialLine, P_UseSpecialLine and p_genlin.c."""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...jit.structs import allocate
from ..fixed import FRACUNIT
from ..state.player import IT_BLUECARD, IT_BLUESKULL, IT_REDCARD, IT_REDSKULL, IT_YELLOWCARD, IT_YELLOWSKULL
from ..state.specials import (
    BLUE,
    DOOR_WAIT,
    DOWN,
    LONG_DOOR_WAIT,
    RED,
    REVERSED_STAIRS,
    UP,
    YELLOW,
    Change,
    Door,
    Effect,
    Goal,
    Keys,
    Lift,
    LineType,
    Model,
    Trigger,
)

Fields = dict[str, Any]

ALL_KEYS = BLUE | RED | YELLOW
LIFT_WAIT = 105

# Boom's generalised types are bit fields, in ranges that start at these numbers.
CRUSHERS, STAIRS, LIFTS, LOCKED_DOORS, DOORS, CEILINGS, FLOORS = 0x2F80, 0x3000, 0x3400, 0x3800, 0x3C00, 0x4000, 0x6000
END_OF_TYPES = 0x8000

# These are in the order of the low three bits of a generalised type.
_TRIGGERS = {
    letter + repeat: {"trigger": trigger, "is_repeatable": repeat == "R", "is_manual": letter == "D"}
    for letter, trigger in (("W", Trigger.CROSS), ("S", Trigger.USE), ("G", Trigger.SHOOT), ("D", Trigger.USE))
    for repeat in "1R"
}


def _mover(effect: Effect, direction: int, goal: Goal, speed: float, offset: int = 0, **others: Any) -> Fields:
    lengths = {"speed": int(speed * FRACUNIT), "offset": offset * FRACUNIT}
    return {"effect": effect, "direction": direction, "goal": goal, **lengths, **others}


def _door(kind: Door, speed: int, wait: int = DOOR_WAIT, **others: Any) -> Fields:
    goal, offset = (Goal.CEILING, 0) if kind is Door.CLOSE_OPEN else (Goal.LOWEST_CEILING, -4)
    direction = UP if kind in (Door.OPEN_CLOSE, Door.OPEN) else DOWN
    return _mover(Effect.DOOR, direction, goal, speed, offset, kind=kind, wait=wait, **others)


def _lift(kind: Lift, speed: float, goal: Goal = Goal.LOWEST_FLOOR, wait: int = LIFT_WAIT, **others: Any) -> Fields:
    return _mover(Effect.LIFT, DOWN, goal, speed, kind=kind, wait=wait, **others)


def _raise(goal: Goal, offset: int, change: Change) -> Fields:
    return _mover(Effect.LIFT, UP, goal, 1 / 2, offset, kind=Lift.RAISE, change=change, changes_at_once=True)


def _crusher(speed: int, *, slows: bool) -> Fields:
    return _mover(Effect.CRUSHER, DOWN, Goal.FLOOR, speed, 8, crushes=True, slows=slows)


_floor, _ceiling = functools.partial(_mover, Effect.FLOOR), functools.partial(_mover, Effect.CEILING)
_COPY_AT_ONCE = {"change": Change.FLAT_AND_TYPE, "changes_at_once": True}
_FOR_ALL, _NOT_FOR_PLAYERS = {"for_others": True}, {"for_others": True, "for_players": False}
_LINE_TELEPORT = {"effect": Effect.LINE_TELEPORT}

# Each row has an action, and the types that have it, each after its trigger.
_NUMBERED: list[tuple[Fields, str]] = [
    (_door(Door.OPEN_CLOSE, 2), "W1 4, WR 90, S1 29, SR 63, DR 1"),
    (_door(Door.OPEN_CLOSE, 2, keys=BLUE), "DR 26"),
    (_door(Door.OPEN_CLOSE, 2, keys=YELLOW), "DR 27"),
    (_door(Door.OPEN_CLOSE, 2, keys=RED), "DR 28"),
    (_door(Door.OPEN_CLOSE, 8), "W1 108, WR 105, S1 111, SR 114, DR 117"),
    (_door(Door.OPEN, 2), "W1 2, WR 86, S1 103, SR 61, D1 31, GR 46"),
    (_door(Door.OPEN, 2, keys=BLUE), "D1 32"),
    (_door(Door.OPEN, 2, keys=RED), "D1 33"),
    (_door(Door.OPEN, 2, keys=YELLOW), "D1 34"),
    (_door(Door.OPEN, 8), "W1 109, WR 106, S1 112, SR 115, D1 118"),
    (_door(Door.OPEN, 8, keys=BLUE), "S1 133, SR 99"),
    (_door(Door.OPEN, 8, keys=RED), "S1 135, SR 134"),
    (_door(Door.OPEN, 8, keys=YELLOW), "S1 137, SR 136"),
    (_door(Door.CLOSE, 2), "W1 3, WR 75, S1 50, SR 42"),
    (_door(Door.CLOSE, 8), "W1 110, WR 107, S1 113, SR 116"),
    (_door(Door.CLOSE_OPEN, 2, LONG_DOOR_WAIT), "W1 16, WR 76, S1 175, SR 196"),
    (_floor(DOWN, Goal.HIGHEST_FLOOR, 1), "W1 19, WR 83, S1 102, SR 45"),
    (_floor(DOWN, Goal.ABOVE_HIGHEST_FLOOR, 4), "W1 36, WR 98, S1 71, SR 70"),
    (_floor(DOWN, Goal.LOWEST_FLOOR, 1), "W1 38, WR 82, S1 23, SR 60"),
    (
        _floor(DOWN, Goal.LOWEST_FLOOR, 1, change=Change.FLAT_AND_TYPE, model=Model.BY_FLOOR_OR_OWN),
        "W1 37, WR 84, S1 159, SR 177",
    ),
    (_floor(DOWN, Goal.NEXT_FLOOR, 1), "W1 219, WR 220, S1 221, SR 222"),
    (_floor(UP, Goal.LOWEST_CEILING_OR_OWN, 1), "W1 5, WR 91, S1 101, SR 64, G1 24"),
    (_floor(UP, Goal.LOWEST_CEILING_OR_OWN, 1, -8, crushes=True), "W1 56, WR 94, S1 55, SR 65"),
    (_floor(UP, Goal.NEXT_FLOOR, 1), "W1 119, WR 128, S1 18, SR 69"),
    (_floor(UP, Goal.NEXT_FLOOR, 4), "W1 130, WR 129, S1 131, SR 132"),
    (_floor(UP, Goal.FLOOR, 1, 24), "W1 58, WR 92, S1 161, SR 180"),
    (_floor(UP, Goal.FLOOR, 1, 24, **_COPY_AT_ONCE), "W1 59, WR 93, S1 160, SR 179"),
    (_floor(UP, Goal.FLOOR, 1, 512), "W1 142, WR 147, S1 140, SR 178"),
    (_floor(UP, Goal.BY_LOWER_TEXTURE_AS_IN_DOOM, 1), "W1 30, WR 96, S1 158, SR 176"),
    ({"effect": Effect.CHANGE, **_COPY_AT_ONCE}, "W1 153, WR 154, S1 189, SR 190"),
    ({"effect": Effect.CHANGE, "model": Model.BY_FLOOR, **_COPY_AT_ONCE}, "W1 239, WR 240, S1 241, SR 78"),
    (_lift(Lift.DOWN_AND_UP, 4), "W1 10, WR 88, S1 21, SR 62"),
    (_lift(Lift.DOWN_AND_UP, 8), "W1 121, WR 120, S1 122, SR 123"),
    (_lift(Lift.PERPETUAL, 1), "W1 53, WR 87, S1 162, SR 181"),
    (_raise(Goal.FLOOR, 24, Change.FLAT), "W1 143, WR 148, S1 15, SR 66"),
    (_raise(Goal.FLOOR, 32, Change.FLAT), "W1 144, WR 149, S1 14, SR 67"),
    (_raise(Goal.NEXT_FLOOR, 0, Change.FLAT_AND_NO_TYPE), "W1 22, WR 95, S1 20, SR 68, G1 47"),
    (_lift(Lift.TOGGLE, 1, Goal.CEILING, crushes=True), "WR 212, SR 211"),
    ({"effect": Effect.STOP_LIFTS}, "W1 54, WR 89, S1 163, SR 182"),
    (_mover(Effect.STAIRS, UP, Goal.FLOOR, 1 / 4, 8), "W1 8, WR 256, S1 7, SR 258"),
    (_mover(Effect.STAIRS, UP, Goal.FLOOR, 4, 16, crushes=True), "W1 100, WR 257, S1 127, SR 259"),
    (_mover(Effect.DONUT, UP, Goal.FLOOR, 1 / 2), "W1 146, WR 155, S1 9, SR 191"),
    (_ceiling(DOWN, Goal.FLOOR, 1), "W1 145, WR 152, S1 41, SR 43"),
    (_ceiling(DOWN, Goal.FLOOR, 1, 8, slows=True), "W1 44, WR 72, S1 167, SR 187"),
    (_ceiling(DOWN, Goal.LOWEST_CEILING, 1), "W1 199, WR 201, S1 203, SR 205"),
    (_ceiling(DOWN, Goal.HIGHEST_FLOOR, 1), "W1 200, WR 202, S1 204, SR 206"),
    (_ceiling(UP, Goal.HIGHEST_CEILING, 1), "W1 40"),
    (_mover(Effect.CEILING_AND_FLOOR, UP, Goal.HIGHEST_CEILING, 1), "WR 151"),
    (_mover(Effect.CEILING_OR_FLOOR, UP, Goal.HIGHEST_CEILING, 1), "S1 166, SR 186"),
    (_crusher(1, slows=True), "W1 25, WR 73, S1 49, SR 184, W1 141, WR 150, S1 165, SR 185"),
    (_crusher(2, slows=False), "W1 6, WR 77, S1 164, SR 183"),
    ({"effect": Effect.STOP_CEILINGS}, "W1 57, WR 74, S1 168, SR 188"),
    (_mover(Effect.ELEVATOR, UP, Goal.NEXT_FLOOR, 4), "W1 227, WR 228, S1 229, SR 230"),
    (_mover(Effect.ELEVATOR, DOWN, Goal.NEXT_FLOOR, 4), "W1 231, WR 232, S1 233, SR 234"),
    (_mover(Effect.ELEVATOR, DOWN, Goal.FRONT_FLOOR, 4), "W1 235, WR 236, S1 237, SR 238"),
    ({"effect": Effect.TELEPORT, **_FOR_ALL}, "W1 39, WR 97, S1 174, SR 195"),
    ({"effect": Effect.TELEPORT, **_NOT_FOR_PLAYERS}, "W1 125, WR 126"),
    ({"effect": Effect.SILENT_TELEPORT, **_FOR_ALL}, "W1 207, WR 208, S1 209, SR 210"),
    ({"effect": Effect.SILENT_TELEPORT, **_NOT_FOR_PLAYERS}, "W1 268, WR 269"),
    (_LINE_TELEPORT | _FOR_ALL, "W1 243, WR 244"),
    (_LINE_TELEPORT | _NOT_FOR_PLAYERS, "W1 266, WR 267"),
    (_LINE_TELEPORT | _FOR_ALL | {"is_reversed": True}, "W1 262, WR 263"),
    (_LINE_TELEPORT | _NOT_FOR_PLAYERS | {"is_reversed": True}, "W1 264, WR 265"),
    ({"effect": Effect.SET_LIGHT, "offset": 35}, "W1 35, WR 79, S1 170, SR 139"),
    ({"effect": Effect.SET_LIGHT, "offset": 255}, "W1 13, WR 81, S1 171, SR 138"),
    ({"effect": Effect.BRIGHTEST_LIGHT}, "W1 12, WR 80, S1 169, SR 192"),
    ({"effect": Effect.DARKEST_LIGHT}, "W1 104, WR 157, S1 173, SR 194"),
    ({"effect": Effect.STROBE}, "W1 17, WR 156, S1 172, SR 193"),
    ({"effect": Effect.EXIT}, "WR 52, S1 11, G1 197"),  # Editors call 52 and 124 W1, but they are never spent.
    ({"effect": Effect.SECRET_EXIT}, "WR 124, S1 51, G1 198"),
]
_ALSO_FOR_OTHERS = [1, 4, 10, 32, 33, 34, 46, 88]
_ALWAYS_PRESSED = [46, 181]
_UNTAGGED_TELEPORTS = [39, 97, 125, 126, 174, 195, 207, 208, 209, 210]
LIGHT_EFFECTS = (Effect.SET_LIGHT, Effect.BRIGHTEST_LIGHT, Effect.DARKEST_LIGHT, Effect.STROBE)
_BOOM_TYPES = [78, 85, *range(142, CRUSHERS)]

_FLOOR_GOALS = (Goal.HIGHEST_FLOOR, Goal.LOWEST_FLOOR, Goal.NEXT_FLOOR, Goal.LOWEST_CEILING, Goal.CEILING)
_CEILING_GOALS = (Goal.HIGHEST_CEILING, Goal.LOWEST_CEILING, Goal.NEXT_CEILING, Goal.HIGHEST_FLOOR, Goal.FLOOR)
_LOCKS = (ALL_KEYS, IT_REDCARD, IT_BLUECARD, IT_YELLOWCARD, IT_REDSKULL, IT_BLUESKULL, IT_YELLOWSKULL, ALL_KEYS)
_LOCKS_BY_COLOUR = (ALL_KEYS, RED, BLUE, YELLOW, RED, BLUE, YELLOW, ALL_KEYS)


def _generalised_plane(special: int, speed: int, bit_5: bool) -> Fields:
    is_floor, direction, choice = special >= FLOORS, UP if special & 0x40 else DOWN, special >> 7 & 7
    if is_floor:
        goals, models = (
            (*_FLOOR_GOALS, Goal.BY_LOWER_TEXTURE, Goal.FLOOR, Goal.FLOOR),
            (Model.BY_FLOOR, Model.BY_CEILING),
        )
    else:
        goals = (*_CEILING_GOALS, Goal.BY_UPPER_TEXTURE, Goal.CEILING, Goal.CEILING)
        models = (Model.BY_CEILING, Model.BY_FLOOR)
    offset, change = direction * {6: 24, 7: 32}.get(choice, 0), Change(special >> 10 & 3)
    return (_floor if is_floor else _ceiling)(direction, goals[choice], 1 << speed, offset) | {
        "change": change,
        "model": models[choice in (3, 4)] if bit_5 else Model.FRONT,
        "crushes": special & 0x1000 != 0,
        "for_others": bit_5 and change is Change.NONE,
    }


def _generalised(special: int) -> Fields:
    """Reads all the bits of a type but those of its trigger."""
    speed, bit_5 = special >> 3 & 3, special & 0x20 != 0
    if special >= CEILINGS:
        return _generalised_plane(special, speed, bit_5)
    if special >= DOORS:
        wait = (35, DOOR_WAIT, 300, LONG_DOOR_WAIT)[special >> 8 & 3]
        return _door(Door(special >> 5 & 3), 2 << speed, wait, for_others=special & 0x80 != 0, heeds_secret_flag=True)
    if special >= LOCKED_DOORS:
        lock, is_by_colour = special >> 6 & 7, special & 0x200 != 0
        rule = Keys.ANY if lock < 7 else Keys.EACH_COLOUR if is_by_colour else Keys.ALL
        keys = (_LOCKS_BY_COLOUR if is_by_colour else _LOCKS)[lock]
        return _door(Door.OPEN if bit_5 else Door.OPEN_CLOSE, 2 << speed, keys=keys, key_rule=rule)
    if special >= LIFTS:
        choice, wait = special >> 8 & 3, (35, LIFT_WAIT, 175, 350)[special >> 6 & 3]
        goal = (Goal.LOWEST_FLOOR, Goal.NEXT_FLOOR, Goal.LOWEST_CEILING, Goal.LOWEST_FLOOR)[choice]
        return _lift(Lift.PERPETUAL if choice == 3 else Lift.DOWN_AND_UP, 2 << speed, goal, wait, for_others=bit_5)
    if special >= STAIRS:
        direction = UP if special & REVERSED_STAIRS else DOWN
        step, others = direction * (4, 8, 16, 24)[special >> 6 & 3], {"ignores_flats": special & 0x200 != 0}
        return _mover(
            Effect.STAIRS, direction, Goal.FLOOR, (1 / 4, 1 / 2, 2, 4)[speed], step, for_others=bit_5, **others
        )
    return _crusher(1 << speed, slows=speed < 2) | {"for_others": bit_5}


def _numbered() -> Iterator[tuple[int, Fields]]:
    for action, listed in _NUMBERED:
        for trigger, special in map(str.split, listed.split(",")):
            yield int(special), {"for_players": True} | action | _TRIGGERS[trigger]


def _fill_in(types: np.ndarray, rows: Iterator[tuple[int, Fields]]) -> None:
    for special, fields in rows:
        for name, value in fields.items():
            types[name][special] = value


def _add_generalised(types: np.ndarray, *, has_walk_over_crushers: bool) -> None:
    _fill_in(types, ((special, _generalised(special)) for special in range(CRUSHERS, END_OF_TYPES, len(_TRIGGERS))))
    groups = types[CRUSHERS:].reshape(-1, len(_TRIGGERS))
    groups[:, 1:] = groups[:, :1]
    for place, trigger in enumerate(_TRIGGERS.values()):
        for name, value in trigger.items():
            groups[name][:, place] = value
    groups["for_players"] = groups["is_generalised"] = True
    groups["needs_tag"] = ~groups["is_manual"]
    for first, end, trigger in (LOCKED_DOORS, DOORS, Trigger.CROSS), (LIFTS, LOCKED_DOORS, Trigger.SHOOT):
        types["needs_tag"][first:end] &= types["trigger"][first:end] != trigger
    if not has_walk_over_crushers:
        crushers = types[CRUSHERS:STAIRS]
        crushers["effect"][crushers["trigger"] == Trigger.CROSS] = Effect.NONE


@functools.cache
def line_types(*, has_boom_types: bool, has_walk_over_crushers: bool) -> np.ndarray:
    """Gives a `LineType` for each type that a port has. Nothing may write to the result."""
    types = allocate(LineType, END_OF_TYPES if has_boom_types else CRUSHERS)
    _fill_in(types, _numbered())
    types["is_always_pressed"][_ALWAYS_PRESSED] = True
    types["for_others"][_ALSO_FOR_OTHERS] = True
    types["heeds_secret_flag"] = types["trigger"] == Trigger.USE
    types["needs_tag"] = ~(
        types["is_manual"] | np.isin(types["effect"], (*LIGHT_EFFECTS, Effect.EXIT, Effect.SECRET_EXIT))
    )
    types["needs_tag"][_UNTAGGED_TELEPORTS] = False
    if has_boom_types:
        _add_generalised(types, has_walk_over_crushers=has_walk_over_crushers)
    else:
        types["effect"][_BOOM_TYPES] = Effect.NONE  # As in dsda-doom, a monster still stops at Boom's switch teleports.
    types.flags.writeable = False
    return types
