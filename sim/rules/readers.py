"""How each engine reads a map's lumps, before any special means anything."""

import enum
from dataclasses import dataclass, replace


class MapFormat(enum.Enum):
    DOOM = "Doom format"
    HEXEN = "Hexen format"


class FirstEntry(enum.Enum):
    """What becomes of the entry, nearly always 0, that starts each block's list of lines."""

    READ = enum.auto()
    SKIPPED = enum.auto()
    SKIPPED_IF_ALL_ZERO = enum.auto()


@dataclass(frozen=True, eq=False)
class Reader:
    map_format: MapFormat = MapFormat.DOOM
    first_entry: FirstEntry = FirstEntry.READ
    mends_two_sided_flag: bool = False  # on a line with no back side


ORIGINAL = Reader()
HEXEN = Reader(MapFormat.HEXEN)
BOOM = Reader(first_entry=FirstEntry.SKIPPED, mends_two_sided_flag=True)
MBF21 = replace(BOOM, first_entry=FirstEntry.SKIPPED_IF_ALL_ZERO)
ETERNITY = replace(MBF21)
LEGACY = replace(BOOM, first_entry=FirstEntry.READ)
ZDOOM = replace(BOOM)
DOOMSDAY = replace(BOOM)
