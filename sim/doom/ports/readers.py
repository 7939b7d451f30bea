"""The ways in which engines differ when they read a map's lumps, before any special has a meaning."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass, field


class MapFormat(enum.Enum):
    """A binary map format. Each also has its own numbering of specials, sector types and line flags."""

    DOOM = "Doom format"
    HEXEN = "Hexen format"


class FirstEntry(enum.Enum):
    """What P_BlockLinesIterator does with the entry, nearly always 0, that starts each block's list of lines."""

    READ = enum.auto()  # It is taken for a line, so linedef 0 is in every block.
    SKIPPED = enum.auto()
    SKIPPED_IF_ALL_ZERO = enum.auto()  # It is skipped only if every list in the map starts with 0.


class ShortReject(enum.Enum):
    """What P_LoadReject does with a REJECT lump that is too short for the map."""

    OVERRUN = enum.auto()  # The bytes that follow it in memory are read, as Chocolate Doom imitates.
    PADDED = enum.auto()  # It is padded with zeros.
    DROPPED = enum.auto()  # The whole lump is ignored.


class BlockmapBuilder(enum.Enum):
    """How P_CreateBlockMap finds the blocks that a line is in, when a map has no BLOCKMAP that the engine can use."""

    CROSSINGS = enum.auto()  # Boom and dsda-doom find where the line crosses each line of the grid.
    STAIRCASE = enum.auto()  # Eternity steps from one block to the next.
    LONGER_AXIS = enum.auto()  # ZDoom takes runs of blocks along the line's longer axis.


def namespaces(doom: str, hexen: str) -> dict[str, MapFormat]:
    """Maps each UDMF namespace, from two lists of words, to the format whose numbering it uses."""
    return dict.fromkeys(doom.split(), MapFormat.DOOM) | dict.fromkeys(hexen.split(), MapFormat.HEXEN)


# These give the bit of each field of `Line`, in a map with Hexen's numbering.
HEXEN_LINE_FLAGS = {"is_impassable": 0x1, "blocks_monsters": 0x2, "is_two_sided": 0x4}
ZDOOM_LINE_FLAGS = HEXEN_LINE_FLAGS | {
    "is_impassable": 0x8001,
    "blocks_players": 0x4000,
    "blocks_missiles": 0x8000,
    "blocks_sight": 0x8000,
}
# Each of these keys of a UDMF linedef sets some fields of `Line`, in a port whose engine has the key.
LINE_FIELDS_OF_KEY = {
    "blockplayers": ("blocks_players",),
    "blocklandmonsters": ("blocks_land_monsters",),
    "blockfloaters": ("blocks_floaters",),
    "blockprojectiles": ("blocks_missiles",),
    "blocksight": ("blocks_sight",),
    "blockeverything": ("is_impassable", "blocks_missiles", "blocks_sight"),
}
LINE_BIT_OF_KEY = {key: 0x10000 << place for place, key in enumerate(LINE_FIELDS_OF_KEY)}  # No binary map has these.


@dataclass(frozen=True, eq=False)
class Reader:
    """How one engine's P_SetupLevel reads a map. The defaults are those of the original games."""

    map_format: MapFormat = MapFormat.DOOM  # This is the format of the game's own maps.
    reads_both_formats: bool = False
    namespaces: Mapping[str, MapFormat] = field(default_factory=dict)  # Each UDMF namespace has one numbering.
    reads_any_namespace: bool = False  # An unknown namespace is read with the game's own numbering.
    namespace_waiver: str | None = None  # A map that sets this key is read whatever its namespace.
    extended_namespaces: tuple[str, ...] = ()  # In these, and with the waiver, `Loading.in_extended_udmf` applies.
    # Archives are read as ZDoom reads them, with these folders of `filter`, in this order.
    archive_filters: tuple[str, ...] | None = None
    has_classes: bool = False  # A thing spawns only if its flags admit the player's class.
    rounds_reals: bool = False  # UDMF's real numbers are rounded to 16.16. Otherwise they are truncated.
    hexen_line_flags: Mapping[str, int] = field(default_factory=lambda: HEXEN_LINE_FLAGS)

    # P_LoadLineDefs and P_LoadSideDefs
    fixes_two_sided_flag: bool = False  # ML_TWOSIDED is cleared on a line with no back side.
    # A sidedef whose sector does not exist gets sector 0. Otherwise a back side is lost, and a front side is fatal.
    fixes_missing_sectors: bool = True
    drops_empty_lines: bool = False  # Lines of no length are removed, and the nodes and blockmap are built again.

    # P_LoadNodes
    reads_extended_nodes: bool = False  # DeePBSP's and ZDBSP's formats are understood.
    prefers_gl_nodes: bool = False  # Of a map with both sorts, the GL nodes are used.
    rebuilds_invalid_nodes: bool = False  # New nodes always come with a new blockmap.

    # P_LoadBlockMap and P_LoadReject
    first_entry: FirstEntry = FirstEntry.READ
    has_signed_indices: bool = True  # Indices and offsets are signed 16-bit numbers, so a large map fails.
    # This is None if the engine fails without a BLOCKMAP, or if its way of building one is not known.
    blockmap_builder: BlockmapBuilder | None = None
    lists_lowest_first: bool = False  # A block that the engine builds lists its lines in rising order.
    rebuilds_invalid_blockmap: bool = False
    short_reject: ShortReject = ShortReject.OVERRUN

    lump_options: tuple[str, ...] = ()  # An OPTIONS lump can set these options.

    # These show that a map uses a feature of the engine that is not simulated. Line types and the line flag are in
    # Doom's numbering, and each key names a feature.
    unsimulated_lines: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    unsimulated_things: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    solid_middle_flag: int = 0
