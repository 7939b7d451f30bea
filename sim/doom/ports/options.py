"""The settings of `[options]`. A name has one meaning in every port, and each port binds it to its own rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ...batch.values import Value
from ..fixed import FRACUNIT, fixed, scaled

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
    """The range of one option, and how its value is turned into a rule's and back."""

    about: str
    low: float = 0
    high: float = 1
    is_whole: bool = True
    to_rule: Callable[[Value], Value] = _whole
    from_rule: Callable[[int], float] = bool
    words: Mapping[str, int] = field(default_factory=dict)  # These words may be written in place of numbers.
    # One port takes these numbers as well as true and false. In that port, true need not equal 1.
    further: tuple[int, ...] = ()
    is_raw_in_engine: bool = False  # A recorded case gives the value in 16.16.

    @property
    def is_switch(self) -> bool:
        return (self.low, self.high) == (0, 1) and self.is_whole


def _length(about: str, low: float = 0, high: float = 30) -> Option:
    """Makes an option that users give in map units, and that its rule holds in 16.16."""
    return Option(about, low, high, is_whole=False, to_rule=scaled, from_rule=_units, is_raw_in_engine=True)


def _numbered(about: str, *words: str) -> Option:
    """Makes an option whose values are numbered from 0, and may also be written as words."""
    listed = ", ".join(f"{number} {word}" for number, word in enumerate(words))
    return Option(f"{about}: {listed}", high=len(words) - 1, from_rule=int, words={w: n for n, w in enumerate(words)})


def _monster_friction_index(value: Value) -> Value:
    """Turns `monster_friction`'s values false, true, 1, 2, 3 and 20 into the indices 0 to 5.

    The integer 0 counts as false. True and 1 are kept apart because Legacy's true is its setting 2.
    """
    given = np.asarray(value)
    return given.astype(np.int64) + (given > 0) * (given.dtype != bool) - (given == 20) * 16


_AIR_CONTROL = _length("The share of its thrust that a player has in the air", -1, 4)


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
    "gravity": _length("The speed that a falling mobj gains in each tic"),
    "air_friction": replace(_FRICTION, about="What an airborne player's momentum is multiplied by"),
    "air_thrust": _length("What any key adds to an airborne player's speed each tic, forwards"),
    "jump_speed": _length("The upward speed of a jump, in units a tic"),
    "class": _numbered("The class, which decides named moves and armour", "fighter", "cleric", "mage"),
    "gameversion": Option(
        'With 1 or "ultimate", charging lost souls bounce off floors; with 2 or "final", teleports also keep z',
        high=2,
        from_rule=int,
        words={"1.9": 0, "ultimate": 1, "final": 2},
    ),
    "variable_friction": Option("Ice and mud work (the cheat tntice)"),
    "allow_pushers": Option("Winds, currents and point pushers work (tntpush); conveyors always do"),
    "compatibility": Option(
        "No ice, mud or recoil; ledges hold back shoved monsters; specials and monsters have Doom's faults (tntcomp)"
    ),
    "old_sector_types": Option("Sector type 18 is ice and 19 is mud: a reconstruction of unreleased builds"),
    "monster_friction": Option(
        "Ice and mud change how monsters walk; they slide on it when hit either way. "
        "Legacy also has 0 none, 1 mbf, 2 momentum (its true), 3 heretic and 20 normal",
        to_rule=_monster_friction_index,
        words={"none": 0, "mbf": 1, "momentum": 2, "heretic": 3, "normal": 20},
        further=(2, 3, 20),
    ),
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
    "comp_soul": Option("Charging lost souls do not bounce"),
    "comp_ledgeblock": Option("Ledges hold back shoved monsters, but not those on conveyors"),
    "comp_reservedlineflag": Option("Line flag 0x800 voids the flags above it"),
    "comp_voodooscroller": Option("A slow voodoo doll on a conveyor is stopped even while the player holds a key"),
    "fast_monsters": Option("Monsters attack at every chance, and demons and some missiles are faster (-fast)"),
    "respawn_monsters": Option("Dead monsters come back (-respawn)"),
    "demo_insurance": Option("Each class of random call has its own sequence"),
    "player_helpers": Option(
        "The number of helper dogs, which start at the other players' starts", high=3, from_rule=int
    ),
    "friend_distance": Option("A friend moves away from a friend that is nearer than this", high=32767, from_rule=int),
    "comp_vile": Option("Archviles raise crushed corpses as ghosts"),
    "comp_pain": Option("Pain elementals spit no soul while there are more than 20"),
    "comp_skull": Option("Pain elementals spit souls through walls"),
    "comp_respawn": Option("A monster that was not placed by the map respawns at the origin"),
    "comp_666": Option("Any boss ends map 8 of the first three episodes"),
    "comp_friendlyspawn": Option("What a patch's A_Spawn makes is a friend if its maker is"),
    "comp_maxhealth": Option("A patch's Max Health limits only health bonuses"),
    "comp_zombie": Option("Exit lines work for a dead player"),
    "comp_telefrag": Option("Any monster telefrags on map 30, and none elsewhere"),
    "comp_model": Option("Movers look at their neighbours, and at textures, as Doom's do"),
    "comp_zerotags": Option("A line with tag 0 acts on every sector with no tag"),
    "comp_floors": Option("Planes are blocked, and pass each other, as Doom's do"),
    "comp_stairs": Option("Stairs are built with Doom's two faults"),
    "comp_doorstuck": Option("A monster keeps walking into the track of a door that it has used"),
    "comp_doorlight": Option("Manual doors change no lights"),
    "comp_overunder": Option("Things are infinitely tall"),
    "comp_theights": Option("Scenery has Doom's heights, nearly all 16, and not its own"),
    "comp_aircontrol": Option("No jumping, and none of the slight thrust in the air that goes with it"),
    "comp_fallingdmg": Option("Falls do not hurt"),
    "aircontrol": _AIR_CONTROL,
    "airfriction": _length("The share of its momentum that an airborne player loses each tic", high=4),
    "friction_model": _numbered(
        "The engine whose floor friction is used", "doom", "boom", "mbf", "prboom", "heretic", "legacy"
    ),
    "monster_gravity": _numbered("A step leaves a monster's height to gravity", "off", "mbf", "on"),
    "solid_corpse": Option("The dead stay solid, and can be knocked back"),
    "jump": Option("The jump key works"),
    "rocket_jump": Option("A hit lifts its victim by half of its push, and not by the angle from its source"),
    "dropoff": Option("Shoved monsters slide off ledges"),
    "falloff": Option("Corpses and barrels tip off ledges"),
    "sv_aircontrol": replace(_AIR_CONTROL, about="ZDoom's name for aircontrol"),
    "sv_gravity": Option("Gravity, where 800 is 1", 0, 24_000, is_whole=False, to_rule=np.asarray, from_rule=float),
    "sv_fallingdamage": _numbered("The game whose falling damage is used", "none", "zdoom", "hexen", "strife"),
    "frozen_tics": Option(
        "The player ignores its input for this many tics at the start; 0 starts it unfrozen", high=350, from_rule=int
    ),
    "sv_nojump": Option("No jumping from the ground"),
    "compat_wallrun": Option("Doom's speed cap and wall slide, which doubles the player's speed along a wall"),
    "compat_mbfmonstermove": Option("ZDoom's name for monster_friction"),
    "compat_dropoff": Option("Monsters do not back off ledges"),
    "compat_ravenscroll": Option("Heretic's and Hexen's currents have their own speeds, and not their pictures'"),
    "compat_nopassover": Option("Things are infinitely tall"),
    "compat_crossdropoff": Option("Ledges hold back shoved monsters, but not those on conveyors"),
    "compat_boomscroll": Option("Conveyors that a monster straddles add up, and are not averaged"),
    "compat_pointonline": Option("Doom's rough tests of which side of a line a point is on"),
    "compat_missileclip": Option("Missiles pass over scenery as if it had Doom's height of 16"),
    "compat_badangles": Option("The player starts a little askew"),
    "player-air-movement": Option(
        "The player's thrust in the air, in 32nds of that on the ground", 0, 32, from_rule=int
    ),
    "player-jump": Option("The jump key works"),
    "player-jump-power": _length("Doomsday's name for jump_speed", high=100),
    "player-move-speed": Option(
        "Scales the player's forward and side commands", is_whole=False, to_rule=np.asarray, from_rule=float
    ),
    "game-corpse-sliding": Option("Corpses slide and tip off ledges"),
    "game-objects-clipping": Option("Only fast moves to the north and east are split in two"),
    "game-objects-neverhangoverledges": Option("Ledges hold back shoved monsters"),
    "game-zclip": Option("The player passes over and under things, and steps on to them"),
    "server-game-mod-gravity": Option(
        "A percentage that replaces the map's gravity and scales XG's, or -1", -1, 100, from_rule=int
    ),
    # These act only on what is not simulated. They are accepted, so that a port's whole configuration can be given.
    "weapon_recoil": Option("Firing pushes the player back"),
    "monster_backing": Option("Monsters that shoot back away from a target that can only hurt from near"),
    "monster_avoid_hazards": Option("Monsters keep out from under moving ceilings"),
    "help_friends": Option("Monsters turn on whoever has badly hurt one of their side"),
    "dog_jumping": Option("Dogs jump down from ledges to follow"),
}


@dataclass(frozen=True)
class Binding:
    """The rules that an option sets in one port."""

    same: tuple[str, ...] = ()  # These rules take the option's value.
    opposite: tuple[str, ...] = ()  # These switches take the opposite of its value.
    # Each of these rules takes the entry of its tuple at the index that the option's value gives.
    looked_up: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    derived: Callable[[Value], dict[str, Value]] | None = None  # This computes further rules from the value.
    takes_further: bool = False  # The port accepts the numbers in `Option.further`.
    idle_default: bool = False  # This is the default of an option that has no effect, and so no rule.

    def rules(self, value: Value) -> dict[str, Value]:
        """Gives the value of each rule that the option sets."""
        chosen = {name: np.take(entries, value) for name, entries in self.looked_up.items()}
        chosen |= self.derived(value) if self.derived else {}
        return chosen | dict.fromkeys(self.same, value) | dict.fromkeys(self.opposite, 1 - value)

    def default(self, rules: Mapping[str, int]) -> int:
        """Reads the option's default back from a port's rules."""
        if self.looked_up:
            entries = list(zip(*self.looked_up.values(), strict=True))
            return entries.index(tuple(rules.get(name, 0) for name in self.looked_up))
        if self.same:
            return int(rules.get(self.same[0], 0))
        return int(not rules.get(self.opposite[0], 0) if self.opposite else self.idle_default)

    @property
    def has_effect(self) -> bool:
        return bool(self.same or self.opposite or self.looked_up)


def sets(*rules: str, clears: tuple[str, ...] = ()) -> Binding:
    """Binds an option to rules that take its value, and to switches that take the opposite."""
    return Binding(rules, clears)


def clears(*rules: str) -> Binding:
    """Binds an option to switches that it turns off."""
    return Binding(opposite=rules)


def looks_up(**entries: tuple[int, ...]) -> Binding:
    """Binds a numbered option to rules, each of which lists its value for every number."""
    return Binding(looked_up=entries)


def switches_walking(*rules: str) -> Binding:
    """Binds `monster_friction` in a port where it is a plain switch.

    A sweep across ports may give one of Legacy's settings. Here each of them is on, except `none` and `heretic`.
    """
    return looks_up(**dict.fromkeys(rules, (0, 1, 1, 1, 0, 1)))


# These bind an option that is accepted but has no effect, with a default of off or on.
IDLE_OFF, IDLE_ON = Binding(), Binding(idle_default=True)
