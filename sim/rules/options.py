"""The settings of `[options]`. A name means one thing in every port; each port says which rules it sets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ..units import FRACUNIT, Value, fixed

LARGEST_FRACTION = 2


def raw_friction(value: Value) -> Value:
    """Friction may be written as a fraction, such as 0.90625, or as the engine's number, such as 0xe800."""
    return np.where(np.asarray(value) <= LARGEST_FRACTION, fixed(value), value).astype(np.int64)


def _whole(value: Value) -> Value:
    return np.asarray(value).astype(np.int64)


def _units(rule: int) -> float:
    return rule / FRACUNIT


@dataclass(frozen=True)
class Option:
    about: str
    low: float = 0
    high: float = 1
    is_whole: bool = True
    to_rule: Callable[[Value], Value] = _whole
    from_rule: Callable[[int], float] = bool
    words: Mapping[str, int] = field(default_factory=dict)  # other ways to write its values

    @property
    def is_switch(self) -> bool:
        return (self.low, self.high) == (0, 1)


def _length(about: str) -> Option:
    return Option(about, 0, 30, is_whole=False, to_rule=fixed, from_rule=_units)


_FRICTION = Option(
    "What ordinary floor multiplies momentum by: a fraction, or 16.16",
    high=LARGEST_FRACTION * FRACUNIT,
    is_whole=False,
    to_rule=raw_friction,
    from_rule=_units,
)

OPTIONS = {
    "base_friction": _FRICTION,
    "move_factor": Option(
        "Thrust for each unit of a command on ordinary floor, in 65536ths", 0, FRACUNIT, from_rule=int
    ),
    "stop_speed": _length("Coasting ends below this many units a tic on both axes"),
    "gravity": _length("Units a tic lost each tic in a fall"),
    "air_friction": replace(_FRICTION, about="What an airborne player's momentum is multiplied by"),
    "air_thrust": _length("What any key adds to an airborne player's speed each tic, forwards"),
    "jump_speed": _length("Units a tic upwards"),
    "class": Option(
        "0 fighter, 1 cleric or 2 mage. They differ in named moves and in armour",
        high=2,
        from_rule=int,
        words={"fighter": 0, "cleric": 1, "mage": 2},
    ),
    "gameversion": Option(
        'With 1 or "ultimate", charging lost souls bounce off floors', from_rule=int, words={"1.9": 0, "ultimate": 1}
    ),
    "variable_friction": Option("Ice and mud work (the cheat tntice)"),
    "allow_pushers": Option("Winds, currents and point pushers work (tntpush); conveyors always do"),
    "compatibility": Option("No ice or mud, and ledges hold back shoved monsters (tntcomp)"),
    "old_sector_types": Option("Sector type 18 is ice and 19 is mud: a reconstruction of unreleased builds"),
    "monster_friction": Option("Ice and mud change how monsters walk; they slide on it when hit either way"),
    "partial_ice_step": Option("A step on ice is only partly undone, as in dsda-doom's complevel 11"),
    "monkeys": Option("Monsters climb steep stairs and walk back from overhangs"),
    "monsters_remember": Option("A monster that loses its target returns to its last enemy"),
    "monster_infighting": Option("Monsters turn on monsters that hurt them"),
    "player_bobbing": Option("The view bobs, which decides when wind reaches a player in deep water"),
    "comp_dropoff": Option("Monsters do not back off ledges; in mbf, ledges also hold back shoved ones"),
    "comp_falloff": Option("Corpses and barrels do not tip off ledges"),
    "comp_staylift": Option("Monsters do not try to stay on their target's lift"),
    "comp_pursuit": Option("Monsters keep a target that they cannot see"),
    "comp_moveblock": Option("Only fast moves to the north and east are split in two"),
    "comp_soul": Option("Charging lost souls bounce off neither floors nor ceilings"),
    "comp_ledgeblock": Option("Ledges hold back shoved monsters, but not those on conveyors"),
    "comp_reservedlineflag": Option("Line flag 0x800 voids the flags above it"),
    # These act only on what is not simulated. They are accepted, so that a port's whole configuration can be given.
    "weapon_recoil": Option("No effect: it concerns weapons"),
    "monster_backing": Option("No effect: it concerns melee weapons"),
    "monster_avoid_hazards": Option("No effect: it concerns crushers"),
    "help_friends": Option("No effect: it concerns friendly monsters"),
    "dog_jumping": Option("No effect: it concerns dogs"),
    "comp_zombie": Option("No effect: it concerns exits"),
    "comp_telefrag": Option("No effect: it concerns teleporters"),
    "comp_model": Option("No effect: it concerns line triggers"),
    "comp_zerotags": Option("No effect: it concerns line triggers"),
    "comp_floors": Option("No effect: it concerns moving floors"),
    "comp_stairs": Option("No effect: it concerns stair builders"),
    "comp_doorstuck": Option("No effect: it concerns doors"),
    "comp_voodooscroller": Option("No effect: it concerns voodoo dolls"),
}


@dataclass(frozen=True)
class Binding:
    """The rules that an option sets in one port."""

    same: tuple[str, ...] = ()  # take its value
    opposite: tuple[str, ...] = ()  # take the opposite
    looked_up: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # take the entry that its value numbers
    idle_default: bool = False  # its default, if no rule holds its value

    def rules(self, value: Value) -> dict[str, Value]:
        chosen = {name: np.take(entries, value) for name, entries in self.looked_up.items()}
        return chosen | dict.fromkeys(self.same, value) | dict.fromkeys(self.opposite, 1 - value)

    def default(self, rules: Mapping[str, int]) -> int:
        if self.same:
            return int(rules.get(self.same[0], 0))
        return int(not rules.get(self.opposite[0], 0) if self.opposite else self.idle_default)

    @property
    def has_effect(self) -> bool:
        return bool(self.same or self.opposite or self.looked_up)


def sets(*rules: str, clears: tuple[str, ...] = ()) -> Binding:
    return Binding(rules, clears)


def clears(*rules: str) -> Binding:
    return Binding(opposite=rules)


IDLE_OFF, IDLE_ON = Binding(), Binding(idle_default=True)
