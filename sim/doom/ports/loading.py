"""The rules that act once, when a port loads a map."""

import enum
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ...batch.values import Value
from ..fixed import ANGLE_45, ANGLE_MASK, FULL_TURN, truncated
from ..tables import DOOM_TABLES, Tables
from .control_lines import Control, boom_surface
from .readers import ORIGINAL, MapFormat, Reader
from .sector_types import DOOM_SECTORS, Effects

DOOM_LINE_FLAGS = {"is_impassable": 0x1, "blocks_monsters": 0x2, "is_two_sided": 0x4}
NO_SPECIALS: Mapping[str, Any] = {"sector_types": {}, "control_lines": {}, "sector_bits": None, "old_sector_types": {}}


def in_eighths(degrees: Value) -> Value:
    return truncated(np.asarray(degrees, np.int64), 45) * ANGLE_45 & ANGLE_MASK


def by_the_degree(degrees: Value) -> Value:
    """Exact for eighths of a turn, and otherwise a little short."""
    degrees = np.asarray(degrees, np.int64)
    return np.where(degrees % 45 == 0, in_eighths(degrees), degrees * (FULL_TURN // 360) & ANGLE_MASK)


def exactly(degrees: Value) -> Value:
    return truncated(np.asarray(degrees, np.int64) * FULL_TURN, 360) & ANGLE_MASK


class PlayersTurn(enum.IntEnum):
    """Where it comes among those of a map's things."""

    FIRST = -1
    IN_ORDER = 0
    LAST = 1


@dataclass(frozen=True)
class SectorBits:
    """Boom's bits for damage, friction and pushers in a sector's type."""

    shift: int = 0  # from where Boom has them
    keep_type: bool = False  # the bits below them still name a type; otherwise only its doors count
    can_kill: bool = False


@dataclass(frozen=True, eq=False)
class Loading:
    reader: Reader = ORIGINAL
    numbering: MapFormat = MapFormat.DOOM  # that the other fields are for
    in_other_numbering: Mapping[str, Any] = field(default_factory=lambda: NO_SPECIALS)  # what they are then
    tables: Tables = DOOM_TABLES

    thing_angle: Callable[[Value], Value] = in_eighths  # from its degrees
    player_angle: Callable[[Value], Value] = in_eighths
    players_turn: PlayersTurn = PlayersTurn.IN_ORDER

    line_flags: Mapping[str, int] = field(default_factory=lambda: DOOM_LINE_FLAGS)  # the bit of each field of `Line`
    control_lines: Mapping[int, Control] = field(default_factory=dict)
    further_triggers: tuple[int, ...] = ()  # line types, beyond Doom's, whose crossing would move things
    has_extended_triggers: bool = False  # Boom's further line types, the generalised ones included
    line_surface: Callable[[Value], dict[str, Value]] = boom_surface  # from a friction line's length
    last_friction_line_wins: bool = False  # and a friction bit needs no line; otherwise the least friction wins
    friction_needs_bit: bool = True

    sector_types: Mapping[int, Effects] = field(default_factory=lambda: DOOM_SECTORS)
    old_sector_types: Mapping[int, int] = field(default_factory=dict)  # and the line length that each would act as
    sector_bits: SectorBits | None = None
    sector_keys: tuple[str, ...] = ()  # those of UDMF that act on movement
    tagged_current_type: int | None = None  # a sector type whose tag gives its current
    ordinary_sectors_compete: bool = False  # with those that have friction or a current, for a mobj that touches both
    floor_flats: Mapping[str, Effects] = field(default_factory=dict)
    water_flats: str | None = None  # how the names of shallow water begin
    has_terrain: bool = False
    sky_flat: str = "F_SKY1"
    ice: Effects | None = None  # the game's own, if it has one

    @property
    def has_control_lines(self) -> bool:
        return bool(self.control_lines)

    def numbered(self, numbering: MapFormat) -> "Loading":
        return self if numbering is self.numbering else replace(self, numbering=numbering, **self.in_other_numbering)
