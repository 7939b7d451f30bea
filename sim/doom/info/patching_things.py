"""deh_procThing: what a patch's `Thing` blocks do to the kinds."""

from dataclasses import replace
from typing import Any

from ..fixed import FRACUNIT
from ..formats.dehacked import Edit
from ..state.flags import MF_COUNTKILL, MF_MISSILE
from .doom import ENGINE_KINDS
from .kinds import GROUPLESS, KindFacts
from .patch_flags import MBF21_THING_BITS, THING_BITS, bits_of
from .patch_numbers import KindRows, StateRows

STATE_KEYS = {
    "initial frame": "spawn",
    "first moving frame": "see",
    "injury frame": "pain",
    "close attack frame": "melee",
    "far attack frame": "missile",
    "death frame": "death",
    "exploding frame": "xdeath",
    "respawn frame": "raise",
}
_WHOLE_KEYS = {
    "hit points": "health",
    "reaction time": "reaction_time",
    "pain chance": "pain_chance",
    "mass": "mass",
    "missile damage": "damage",
    "alert sound": "see_sound",
    "death sound": "death_sound",
    "action sound": "active_sound",
}
_LENGTH_KEYS = {"width": "radius", "height": "height", "melee range": "melee_range"}
_GROUP_KEYS = {"infighting group": "infighting_group", "splash group": "splash_group"}
_UNUSABLE_NUMBERS = (-1, 0, 1, 2, 3, 4, 11)  # The engine never looks for a kind with one of these editor numbers.
_NO_FAST_SPEED = -1
_BLANK = KindFacts(None, 0, 0, mass=0, health=0, reaction_time=0, states={"spawn": 0})


def _speed_unit(flags: int) -> int:
    """`KindFacts` has a missile's speed in map units, and a patch has it in 16.16."""
    return FRACUNIT if flags & MF_MISSILE else 1


def _in_units(raw: float, unit: int) -> float:
    return int(raw // unit) if raw % unit == 0 else raw / unit


class ThingPatcher:
    def __init__(self, kinds: KindRows, problems: list[str]) -> None:
        self._kinds, self._problems = kinds, problems
        self._changes: dict[int, dict[str, Any]] = {}  # Speeds here are raw.
        self.states: dict[int, dict[str, int]] = {}  # These are DeHackEd's numbers.
        self._groups: dict[int, int] = {}

    def apply(self, edit: Edit) -> None:
        """Like the engine, this ignores a thing whose number is below 1."""
        if edit.number < 1:
            return
        self._kinds.row(edit.number)
        if edit.key in STATE_KEYS:
            self.states.setdefault(edit.number, {})[STATE_KEYS[edit.key]] = edit.value
        else:
            self._changes.setdefault(edit.number, {}).update(self._fields(edit))

    def _fields(self, edit: Edit) -> dict[str, Any]:
        key, value = edit.key, edit.value
        if key in _WHOLE_KEYS:
            return {_WHOLE_KEYS[key]: value}
        if key in _LENGTH_KEYS:
            return {_LENGTH_KEYS[key]: _in_units(value, FRACUNIT)}
        if (key in _GROUP_KEYS or key == "dropped item") and value < 0:
            self._problems.append(str(edit.place.error(f"the {key} should be 0 or more, not {value}.")))
            return {}
        if key in _GROUP_KEYS:
            return {_GROUP_KEYS[key]: self._groups.setdefault(value, len(self._groups) + 1)}
        match key:
            case "id #" if edit.number != 1:
                return {"number": None if value in _UNUSABLE_NUMBERS else value}
            case "speed":
                return {"speed": value}
            case "fast speed":
                return {"fast_speed": None if value == _NO_FAST_SPEED else value}
            case "bits":
                return {"flags": bits_of(edit, THING_BITS)}
            case "mbf21 bits":
                return {"flags2": bits_of(edit, MBF21_THING_BITS)}
            case "dropped item":
                return {"drop": self._kinds.name(value) if value else None}
            case "projectile group":
                return {"projectile_group": GROUPLESS if value < 0 else f"Group {value}"}
        return {}

    def _patched(self, thing: int, name: str, rows: StateRows) -> KindFacts:
        old = ENGINE_KINDS.get(name) or replace(_BLANK, type=thing - 1)
        if not (self._changes.get(thing) or thing in self.states):
            return old
        changes = dict(self._changes.get(thing, {}))
        flags = changes.get("flags", old.flags)
        for key in "speed", "fast_speed":
            before = getattr(old, key)
            raw = changes.get(key, before and before * _speed_unit(old.flags))
            changes[key] = raw and _in_units(raw, _speed_unit(flags))
        states = {role: rows[number] for role, number in self.states.get(thing, {}).items()}
        is_monster = flags & MF_COUNTKILL != 0 or name == "lost_soul"
        return replace(old, states={**old.states, **states}, is_monster=is_monster, **changes)

    def kinds(self, rows: StateRows) -> dict[str, KindFacts]:
        return {name: self._patched(thing, name, rows) for thing, name in self._kinds.names.items()}
