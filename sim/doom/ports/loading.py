"""The rules that act once, when a port loads a map: P_SetupLevel, P_SpawnMapThing and P_SpawnSpecials."""

import enum
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from ...batch.values import Value
from ..fixed import ANGLE_45, ANGLE_MASK, FULL_TURN, truncated
from ..tables import DOOM_TABLES, Tables
from .control_lines import Control, boom_surface
from .mapinfo_keys import MapInfoKeys
from .readers import MapFormat, Reader
from .udmf_keys import UdmfKeys

Effects = dict[str, int]  # A sector type or a flat sets these fields of `Sector`.

DOOM_LINE_FLAGS = {"is_impassable": 0x1, "blocks_monsters": 0x2, "is_two_sided": 0x4}
STARTS = frozenset({0, 2, 3, 4, 11, 14})  # These are the other players', those of deathmatch, and teleport landings.
NO_SPECIALS: Mapping[str, Any] = {"sector_types": {}, "control_lines": {}, "sector_bits": None, "old_sector_types": {}}


def in_eighths(degrees: Value) -> Value:
    """Doom's P_SpawnMapThing, which truncates a thing's angle to a multiple of 45 degrees."""
    return truncated(np.asarray(degrees, np.int64), 45) * ANGLE_45 & ANGLE_MASK


def by_the_degree(degrees: Value) -> Value:
    """Eternity's angle for a thing, and ZDoom's for a player. Between multiples of 45 degrees it is a little short."""
    degrees = np.asarray(degrees, np.int64)
    return np.where(degrees % 45 == 0, in_eighths(degrees), degrees * (FULL_TURN // 360) & ANGLE_MASK)


def exactly(degrees: Value) -> Value:
    """ZDoom's P_SpawnMapThing, which keeps a thing's angle."""
    return truncated(np.asarray(degrees, np.int64) * FULL_TURN, 360) & ANGLE_MASK


class PlayersTurn(enum.IntEnum):
    """Where the player comes in the list of thinkers, among the things that the map spawns."""

    FIRST = -1
    IN_ORDER = 0
    LAST = 1


class Language(enum.Flag):
    """The languages of scripts and definitions that an engine reads."""

    NONE = 0
    ACS = enum.auto()
    ACS_LIBRARIES = enum.auto()
    FRAGGLESCRIPT = enum.auto()
    DECORATE = enum.auto()  # ZScript counts as this.
    EDF = enum.auto()


class OwnLine(NamedTuple):
    """What a line type that differs from Doom's would do, in a port that does not run it."""

    trigger: str  # This is `cross`, `use`, or `hit` by a missile.
    reach: str  # This names a `Reach`, in lower case.
    who: str = "players"  # This may have `players`, `monsters` and `missiles`.
    needs_front: bool = False


IDLE_LINE = OwnLine("cross", "nothing")


@dataclass(frozen=True)
class SectorBits:
    """Boom's generalised sector types, which have bits for damage, friction (FRICTION_MASK) and pushers (PUSH_MASK)."""

    shift: int = 0  # The bits lie this many places to the left of Boom's.
    keep_type: bool = False  # The low bits still name a whole sector type. Otherwise they give only its timed doors.
    can_kill: bool = False  # MBF21's bits that kill players and monsters work.


@dataclass(frozen=True, eq=False)
class Loading:
    """What one port makes of a map's things, lines and sectors."""

    reader: Reader = field(default_factory=Reader)
    numbering: MapFormat = MapFormat.DOOM  # The fields below use this format's numbers.
    # These replace the fields below for a map in the other format.
    in_other_numbering: Mapping[str, Any] = field(default_factory=lambda: NO_SPECIALS)
    in_extended_udmf: Mapping[str, Any] = field(default_factory=dict)  # These do so next, in the engine's namespaces.
    family: str | None = None  # Such a map runs in this family of kernels, and with these rules changed.
    rules: Mapping[str, int] = field(default_factory=dict)
    udmf_keys: UdmfKeys = field(default_factory=UdmfKeys)
    mapinfo_keys: MapInfoKeys = field(default_factory=MapInfoKeys)
    tables: Tables = DOOM_TABLES
    languages: Language = Language.NONE
    first_script_tic: int = 0  # A script that starts with the level waits so long.
    air_supply: int = 0  # A player drowns after so many seconds under water, unless this is 0. That is not simulated.

    # Things
    thing_angle: Callable[[Value], Value] = in_eighths  # This turns a map thing's degrees into an angle.
    player_angle: Callable[[Value], Value] = in_eighths
    players_turn: PlayersTurn = PlayersTurn.IN_ORDER
    inert_things: frozenset[int] = STARTS  # Things of these types spawn nothing that could move or block.

    # Lines
    line_flags: Mapping[str, int] = field(default_factory=lambda: DOOM_LINE_FLAGS)  # Each field of `Line` has a bit.
    control_lines: Mapping[int, Control] = field(default_factory=dict)
    own_line_types: Mapping[int, OwnLine] = field(default_factory=dict)  # These differ from Doom's.
    missiles_set_off_gun_lines: bool = False
    has_lax_monsters: bool = False  # In Hexen's numbering, monsters may set off some lines that are for players.
    # The engine is Hexen, which has only its own specials. There a tag of 0 is like any other, except for doors.
    has_only_hexens_specials: bool = False
    # If the engine has line types beyond Boom's, these are the ones that move nothing. Any other ends a run.
    harmless_line_types: frozenset[int] | None = None
    has_swimming_flag: bool = False  # A bit of Transfer_Heights makes water to swim in, which is not simulated.
    has_extended_triggers: bool = False  # Boom's line types work, the generalised ones included.
    has_walk_over_crushers: bool = False  # Before MBF21, P_CrossSpecialLine forgets the generalised crushers.
    # P_SpawnFriction gives a sector this friction and move factor for the length of a friction line.
    line_surface: Callable[[Value], dict[str, Value]] = boom_surface
    # Of two friction lines with one tag the later wins, and a sector with the bit but no line counts as a friction
    # sector. Otherwise the line with the lower friction value wins.
    last_friction_line_wins: bool = False
    friction_needs_bit: bool = True  # A friction line acts only on sectors whose type has FRICTION_MASK.
    most_friction: int = 200  # Sector_SetFriction limits its argument to this at load.
    copies_only_own_conveyors: bool = (
        False  # Sector_CopyScroller acts only if its sector has the tag, not if it lacks it.
    )
    point_force_is_polar: bool = False  # PointPush_SetForce loses a unit, since Doom's cosine of 0 is less than 1.
    has_heretic_pusher_flag: bool = False  # Sector_SetWind and Sector_SetCurrent can give Heretic's in place of Boom's.

    # Sectors
    sector_types: Mapping[int, Effects] = field(default_factory=dict)
    # Under the option `old_sector_types`, each of these types acts as a friction line of the given length.
    old_sector_types: Mapping[int, int] = field(default_factory=dict)
    sector_bits: SectorBits | None = None
    types_override_damage: bool = False  # The damage of a sector's type wins over that of its UDMF keys.
    has_fixed_gravity: bool = False  # A sector's gravity is 16.16, and not a float.
    tagged_current_type: int | None = None  # A sector of this type has a current, which its tag describes.
    tagged_current_rides: bool = False  # That current carries the player as a conveyor would, and is not a thrust.
    # For a mobj that touches several sectors, an ordinary one can win over one with friction or a current.
    ordinary_sectors_compete: bool = False
    floor_flats: Mapping[str, Effects] = field(default_factory=dict)
    water_flats: str | None = None  # A floor whose flat's name begins with this is shallow water.
    has_terrain: bool = False  # A TERRAIN lump can give a flat its friction and damage.
    sky_flat: str = "F_SKY1"
    ice: Effects | None = None  # This is the game's own ice, if it has any.

    @property
    def has_control_lines(self) -> bool:
        return bool(self.control_lines)

    def numbered(self, numbering: MapFormat, *, is_extended: bool = False) -> "Loading":
        """These rules, for a map that numbers its specials as the given format does."""
        changes = {} if numbering is self.numbering else {"numbering": numbering, **self.in_other_numbering}
        changes |= self.in_extended_udmf if is_extended else {}
        return replace(self, **changes) if changes else self
