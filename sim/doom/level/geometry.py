"""Makes a map's lines and BSP tree from its raw tables, and treats its defects as one engine does."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ... import limits
from ...batch.values import NONE
from ...jit.structs import packed
from ..formats.lumps import MapError, MapLumps
from ..formats.nodes import Tree, checked_tree, refuse_cycles, stored_tree
from ..formats.raw_map import RawMap
from ..ports.readers import MapFormat, Reader
from .node_builder import build_tree, has_length
from .records import Line

SIGNED_INDICES = 0x8000
_TAGS = re.compile(r"(?<!\S)-?[0-9]{1,9}(?!\S)")

# Given a name, this gives the file and content of every lump that has it, in load order.
Texts = Callable[[str], list[tuple[str, bytes]]]


@dataclass(frozen=True)
class Geometry:
    """A map's lines, sectors, tree and things, before its specials have been given a meaning."""

    numbering: MapFormat  # The specials, sector types and line flags use this format's numbers.
    lines: np.ndarray
    line_flags: np.ndarray  # They are packed as in that binary format, or for UDMF as in Doom's.
    line_tags: np.ndarray  # Each line's special acts on the sectors with this tag.
    line_arguments: np.ndarray  # Each line has five, which are 0 in Doom's numbering.
    line_sides: np.ndarray  # Each line has its two sidedefs. One that is missing is given as 0.
    side_textures: np.ndarray  # Each sidedef has the names of its upper, lower and middle textures.
    sectors: np.ndarray
    light_levels: np.ndarray
    sector_keys: list[dict[str, Any]]  # These are each UDMF sector's keys. A binary map has none.
    line_keys: list[dict[str, Any]]
    sectors_by_tag: np.ndarray  # These two are as in `Level`.
    sorted_tags: np.ndarray
    floor_flats: np.ndarray
    ceiling_flats: np.ndarray
    nodes: np.ndarray
    subsectors: np.ndarray
    segs: np.ndarray
    has_new_nodes: bool  # The nodes were built here, because the map's own could not be used.
    things: np.ndarray  # The records are `THING`.
    things_spawn_first: bool  # The map's things spawn before the mobjs that a recorded case adds.
    texts: Texts


def _sectors_beside(raw_map: RawMap, reader: Reader) -> tuple[np.ndarray, np.ndarray]:
    """P_LoadSideDefs: gives each line's front and back sector. A missing front side becomes sidedef 0."""
    is_sector = (raw_map.side_sectors >= 0) & (raw_map.side_sectors < len(raw_map.sectors))
    sector_of = np.where(is_sector, raw_map.side_sectors, 0 if reader.fixes_missing_sectors else NONE)
    front, back = raw_map.linedefs["front"], raw_map.linedefs["back"]
    has_front, has_back = ((side >= 0) & (side < len(sector_of)) for side in (front, back))
    return sector_of[front * has_front], np.where(has_back, sector_of[back * has_back], NONE)


def _lines(lumps: MapLumps, raw_map: RawMap, reader: Reader) -> np.ndarray:
    """P_LoadLineDefs: gives each line its vector, its bounding box and its sectors."""

    def lump(binary_name: str) -> str:
        return "TEXTMAP" if raw_map.blocks else binary_name

    linedefs = raw_map.linedefs
    for kind, table in ("linedefs", linedefs), ("sidedefs", raw_map.side_sectors), ("sectors", raw_map.sectors):
        if not len(table):
            raise lumps.error(lump(kind.upper()), f"it has no {kind}.")
    for end in "start", "end":
        lumps.check_indices(lump("LINEDEFS"), linedefs[end], "vertex", len(raw_map.vertices))
    (x, y), (end_x, end_y) = raw_map.vertices[linedefs["start"]].T, raw_map.vertices[linedefs["end"]].T
    is_dropped = (x == end_x) & (y == end_y) & reader.drops_empty_lines
    front, back = _sectors_beside(raw_map, reader)
    if len(wrong := np.flatnonzero((front == NONE) & ~is_dropped)):
        problem = f"the front of linedef {wrong[0]} is in a sector that does not exist, which stops this port's engine."
        raise lumps.error(lump("SIDEDEFS"), problem)
    return packed(
        Line,
        x=x,
        y=y,
        dx=end_x - x,
        dy=end_y - y,
        left=np.minimum(x, end_x),
        right=np.maximum(x, end_x),
        bottom=np.minimum(y, end_y),
        top=np.maximum(y, end_y),
        front=np.maximum(front, 0),
        back=back,
        special=linedefs["special"] * ~is_dropped,
        tag=linedefs["tag"],
        state=np.cumsum(linedefs["special"] * ~is_dropped != 0) - 1,
    )


def _load_tree(lumps: MapLumps, raw_map: RawMap, lines: np.ndarray, reader: Reader) -> Tree | None:
    """P_LoadNodes: gives the map's own tree, or None if one must be built."""
    if not (stored := stored_tree(lumps, reader)):
        lumps.note_inexact("has no nodes, so they are built.")
        return None
    refuse_cycles(lumps, stored)
    if reader.drops_empty_lines and not has_length(lines).all():
        lumps.note_inexact("has lines of no length, which the engine drops, so its nodes are built again.")
        return None
    if stored.is_extended and not reader.reads_extended_nodes:
        lumps.note_inexact("has extended nodes, which the original engines cannot load.")
    elif reader.has_signed_indices and max(len(stored.segs), len(raw_map.side_sectors)) > SIGNED_INDICES:
        lumps.note_inexact("has more segs or sidedefs than the original engines can load.")
    try:
        return checked_tree(lumps, stored, lines, reader)
    except MapError:
        if not reader.rebuilds_invalid_nodes:
            raise
        lumps.note_inexact("has damaged nodes, so they are built again.")
        return None


def _tags(lumps: MapLumps, raw_map: RawMap, reads_moreids: bool) -> np.ndarray:
    """Gives a sector and a tag for each tag that a sector has, as two rows in the order of the tags."""
    pairs = list(enumerate(raw_map.sectors["tag"].tolist()))
    for index, keys in enumerate(raw_map.blocks.get("sector", ()) if reads_moreids else ()):
        further = _TAGS.findall(str(keys.get("moreids", "")))
        limits.check_count(lumps.where("TEXTMAP"), "tags", len(pairs) + len(further), 2 * limits.RECORDS)
        pairs += [(index, int(tag)) for tag in further if int(tag)]
    return np.unique(np.array(pairs, np.int32)[:, ::-1], axis=0).T[::-1].copy()


def read_geometry(
    lumps: MapLumps, raw_map: RawMap, reader: Reader, texts: Texts, *, reads_moreids: bool = False
) -> Geometry:
    lines = _lines(lumps, raw_map, reader)
    own_tree = _load_tree(lumps, raw_map, lines, reader)
    tree = own_tree or build_tree(lumps, lines)
    sides = np.stack([raw_map.linedefs["front"], raw_map.linedefs["back"]], axis=1)
    sectors_by_tag, sorted_tags = _tags(lumps, raw_map, reads_moreids)
    return Geometry(
        numbering=raw_map.numbering,
        lines=lines,
        line_flags=raw_map.linedefs["flags"],
        line_tags=raw_map.linedefs["tag"],
        line_arguments=raw_map.linedefs["arguments"],
        line_sides=sides * ((sides >= 0) & (sides < len(raw_map.side_sectors))),
        side_textures=raw_map.side_textures,
        sectors=raw_map.sectors,
        light_levels=raw_map.light_levels,
        sector_keys=raw_map.blocks.get("sector", []),
        line_keys=raw_map.blocks.get("linedef", []),
        sectors_by_tag=sectors_by_tag,
        sorted_tags=sorted_tags,
        floor_flats=raw_map.floor_flats,
        ceiling_flats=raw_map.ceiling_flats,
        nodes=tree.nodes,
        subsectors=tree.subsectors,
        segs=tree.segs,
        has_new_nodes=not own_tree,
        things=raw_map.things,
        things_spawn_first=bool(raw_map.blocks),
        texts=texts,
    )
