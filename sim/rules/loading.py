"""The rules that act once, when a port loads a map."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .readers import ORIGINAL, Reader
from .sector_types import DOOM_SECTORS, Effects

DOOM_LINE_FLAGS = {"is_impassable": 0x1, "blocks_monsters": 0x2, "is_two_sided": 0x4}


@dataclass(frozen=True, eq=False)
class Loading:
    reader: Reader = ORIGINAL
    line_flags: Mapping[str, int] = field(default_factory=lambda: DOOM_LINE_FLAGS)  # the bit of each field of `Line`
    sector_types: Mapping[int, Effects] = field(default_factory=lambda: DOOM_SECTORS)
    floor_flats: Mapping[str, Effects] = field(default_factory=dict)
    sky_flat: str = "F_SKY1"
    ice: Effects | None = None  # the game's own, if it has one
    tagged_current_type: int | None = None  # a sector type whose tag gives its current
    further_triggers: tuple[int, ...] = ()  # line types, beyond Doom's, whose crossing would move things
    has_control_lines: bool = False  # friction, conveyors, pushers and deep water, with their sector bits
    has_extended_triggers: bool = False  # Boom's further line types, the generalised ones included
    limits_friction: bool = False  # to 1, and the move factor to at least 32
    last_friction_line_wins: bool = False  # and a friction bit needs no line; otherwise the least friction wins
    has_killing_sectors: bool = False
