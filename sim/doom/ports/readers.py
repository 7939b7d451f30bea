"""How each engine reads a map's lumps, before any special means anything."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass, field, replace


class MapFormat(enum.Enum):
    """A binary format, and so also a way to number specials, sector types and line flags."""

    DOOM = "Doom format"
    HEXEN = "Hexen format"


class FirstEntry(enum.Enum):
    """What becomes of the entry, nearly always 0, that starts each block's list of lines."""

    READ = enum.auto()
    SKIPPED = enum.auto()
    SKIPPED_IF_ALL_ZERO = enum.auto()


class ShortReject(enum.Enum):
    OVERRUN = enum.auto()  # what follows it in memory is read, as Chocolate Doom imitates
    PADDED = enum.auto()  # with zeros
    DROPPED = enum.auto()


class Gridding(enum.Enum):
    """How an engine finds the blocks that a line is in, where a map has no BLOCKMAP that it can use."""

    CROSSINGS = enum.auto()  # from where it crosses the grid
    STAIRCASE = enum.auto()  # by stepping from block to block
    LONGER_AXIS = enum.auto()  # in runs along that axis


def _namespaces(doom: str, hexen: str) -> dict[str, MapFormat]:
    return dict.fromkeys(doom.split(), MapFormat.DOOM) | dict.fromkeys(hexen.split(), MapFormat.HEXEN)


_HEXEN_LINE_FLAGS = {"is_impassable": 0x1, "blocks_monsters": 0x2, "is_two_sided": 0x4}
_ZDOOM_LINE_FLAGS = _HEXEN_LINE_FLAGS | {
    "is_impassable": 0x8001,
    "blocks_players": 0x4000,
    "blocks_land_monsters": 0x10000,  # only UDMF has these three
    "is_railing": 0x20000,
    "blocks_floaters": 0x40000,
}
_DRIVEN_CONVEYORS = {"conveyors driven by moving sectors": (216, 217, 247, 248)}
_MBF_OPTIONS = (
    *("monster_friction", "monkeys", "monsters_remember", "monster_infighting", "monster_backing", "help_friends"),
    *("monster_avoid_hazards", "dog_jumping", "weapon_recoil", "comp_dropoff", "comp_falloff", "comp_ledgeblock"),
    *("comp_staylift", "comp_pursuit", "comp_soul", "comp_model", "comp_floors", "comp_doorstuck", "comp_zombie"),
    *("comp_telefrag", "comp_zerotags", "comp_stairs", "comp_voodooscroller", "comp_reservedlineflag"),
)


@dataclass(frozen=True, eq=False)
class Reader:
    map_format: MapFormat = MapFormat.DOOM  # its game's own
    reads_both_formats: bool = False
    namespaces: Mapping[str, MapFormat] = field(default_factory=dict)  # of UDMF, each with its numbering
    reads_any_namespace: bool = False  # as its game's own
    namespace_waiver: str | None = None  # a key with which a map in any namespace asks to be read as its own
    has_classes: bool = False  # of player, for which a thing's flags must admit it
    rounds_reals: bool = False  # to 16.16; otherwise they are truncated
    hexen_line_flags: Mapping[str, int] = field(default_factory=lambda: _HEXEN_LINE_FLAGS)  # by field of `Line`

    mends_two_sided_flag: bool = False  # on a line with no back side
    mends_missing_sectors: bool = True  # to sector 0; otherwise a back side is lost, and a front side is fatal
    drops_empty_lines: bool = False  # and then builds its own nodes and blockmap

    reads_extended_nodes: bool = False
    prefers_gl_nodes: bool = False
    rebuilds_invalid_nodes: bool = False  # and with new nodes, always the blockmap

    first_entry: FirstEntry = FirstEntry.READ
    has_signed_indices: bool = True  # so it fails on a large map
    gridding: Gridding | None = None  # None if it fails without a BLOCKMAP, or its way is not known
    lists_lowest_first: bool = False  # of the lines in a block that it builds
    rebuilds_invalid_blockmap: bool = False
    short_reject: ShortReject = ShortReject.OVERRUN

    lump_options: tuple[str, ...] = ()  # those that an OPTIONS lump can set

    # Its own signs of features that are not simulated. The lines and the flag are those of Doom's numbering.
    unsimulated_lines: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    unsimulated_things: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    solid_middle_flag: int = 0


ORIGINAL = Reader()
HEXEN = Reader(MapFormat.HEXEN, has_classes=True, unsimulated_things={"polyobjects": (3000, 3001, 3002)})
_EXTENDED = Reader(
    mends_two_sided_flag=True,
    reads_extended_nodes=True,
    has_signed_indices=False,
    short_reject=ShortReject.PADDED,
    unsimulated_lines=_DRIVEN_CONVEYORS,
)
BOOM = replace(
    _EXTENDED,
    namespaces=_namespaces("doom", ""),
    prefers_gl_nodes=True,
    first_entry=FirstEntry.SKIPPED,
    gridding=Gridding.CROSSINGS,
)
MBF = replace(BOOM, lump_options=_MBF_OPTIONS)
MBF21 = replace(
    MBF,
    reads_both_formats=True,
    namespaces=_namespaces("doom", "dsda zdoom"),
    hexen_line_flags=_ZDOOM_LINE_FLAGS,
    first_entry=FirstEntry.SKIPPED_IF_ALL_ZERO,
)
ETERNITY = replace(
    _EXTENDED,
    reads_both_formats=True,
    namespaces=_namespaces("doom heretic strife", "hexen eternity"),
    namespace_waiver="ee_compat",
    hexen_line_flags=_ZDOOM_LINE_FLAGS,
    first_entry=FirstEntry.SKIPPED_IF_ALL_ZERO,
    gridding=Gridding.STAIRCASE,
    rebuilds_invalid_blockmap=True,
    lump_options=(
        *_MBF_OPTIONS,
        "player_bobbing",
        "comp_overunder",
        "comp_theights",
        "comp_aircontrol",
        "comp_fallingdmg",
    ),
    unsimulated_lines=_DRIVEN_CONVEYORS
    | {
        "slopes": tuple(range(386, 397)),
        "portals": (*range(283, 293), *range(295, 300), *range(344, 348), *range(358, 362), 376, 377, 385),
    },
    solid_middle_flag=0x400,
)
ZDOOM = replace(
    _EXTENDED,
    reads_both_formats=True,
    namespaces=_namespaces("doom heretic strife zdoomtranslated", "hexen zdoom vavoom"),
    reads_any_namespace=True,
    rounds_reals=True,
    hexen_line_flags=_ZDOOM_LINE_FLAGS,
    mends_missing_sectors=False,
    drops_empty_lines=True,
    rebuilds_invalid_nodes=True,
    first_entry=FirstEntry.SKIPPED,
    gridding=Gridding.LONGER_AXIS,
    lists_lowest_first=True,
    rebuilds_invalid_blockmap=True,
    short_reject=ShortReject.DROPPED,
    unsimulated_lines=_DRIVEN_CONVEYORS
    | {
        "slopes": tuple(range(340, 348)),
        "3D floors": (281, 289, *range(300, 307), 332, *range(400, 418)),
        "lines that set gravity or damage": (333, 335),
    },
)
LEGACY = replace(_EXTENDED, unsimulated_lines=_DRIVEN_CONVEYORS | {"3D floors": (281, 289, *range(300, 307))})
DOOMSDAY = replace(
    _EXTENDED, first_entry=FirstEntry.SKIPPED_IF_ALL_ZERO, rebuilds_invalid_nodes=True, unsimulated_lines={}
)
