"""From a map's draft to its lines and tree, with its defects treated as one engine treats them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...batch.values import NONE
from ...jit.structs import packed
from ..formats.lumps import MapError, MapLumps
from ..formats.nodes import Tree, checked_tree, refuse_cycles, stored_tree
from ..formats.raw_map import RawMap
from ..ports.readers import MapFormat, Reader
from .node_builder import build_tree, has_length
from .records import Line

SIGNED_INDICES = 0x8000

Texts = Callable[[str], list[tuple[str, bytes]]]  # the file and content of every lump of a name, in load order


@dataclass(frozen=True)
class Geometry:
    """A map before any port has read its specials."""

    numbering: MapFormat  # of its specials, sector types and line flags
    lines: np.ndarray
    line_flags: np.ndarray  # as the binary format of that numbering packs them
    line_tags: np.ndarray  # that each special acts on
    line_arguments: np.ndarray  # five for each line; zeros in Doom's numbering
    sectors: np.ndarray
    sector_keys: list[dict[str, Any]]  # all that UDMF says of each sector; empty for a binary map
    floor_flats: np.ndarray
    ceiling_flats: np.ndarray
    nodes: np.ndarray
    subsectors: np.ndarray
    segs: np.ndarray
    has_new_nodes: bool  # they were built, and not read
    things: np.ndarray  # of `THING`
    things_spawn_first: bool  # before a reference case's mobjs
    texts: Texts


def _sectors_beside(draft: RawMap, reader: Reader) -> tuple[np.ndarray, np.ndarray]:
    """Each line's front and back sector. A front side that does not exist is sidedef 0."""
    is_sector = (draft.side_sectors >= 0) & (draft.side_sectors < len(draft.sectors))
    sector_of = np.where(is_sector, draft.side_sectors, 0 if reader.fixes_missing_sectors else NONE)
    front, back = draft.linedefs["front"], draft.linedefs["back"]
    has_front, has_back = ((side >= 0) & (side < len(sector_of)) for side in (front, back))
    return sector_of[front * has_front], np.where(has_back, sector_of[back * has_back], NONE)


def _lines(lumps: MapLumps, draft: RawMap, reader: Reader) -> np.ndarray:
    def lump(binary_name: str) -> str:
        return "TEXTMAP" if draft.blocks else binary_name

    linedefs = draft.linedefs
    for kind, table in ("linedefs", linedefs), ("sidedefs", draft.side_sectors), ("sectors", draft.sectors):
        if not len(table):
            raise lumps.error(lump(kind.upper()), f"it has no {kind}.")
    for end in "start", "end":
        lumps.check_indices(lump("LINEDEFS"), linedefs[end], "vertex", len(draft.vertices))
    (x, y), (end_x, end_y) = draft.vertices[linedefs["start"]].T, draft.vertices[linedefs["end"]].T
    is_dropped = (x == end_x) & (y == end_y) & reader.drops_empty_lines
    front, back = _sectors_beside(draft, reader)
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
    )


def _own_tree(lumps: MapLumps, draft: RawMap, lines: np.ndarray, reader: Reader) -> Tree | None:
    """The map's own, if this engine would use it."""
    if not (stored := stored_tree(lumps, reader)):
        lumps.note_inexact("has no nodes, so they are built.")
        return None
    refuse_cycles(lumps, stored)
    if reader.drops_empty_lines and not has_length(lines).all():
        lumps.note_inexact("has lines of no length, which the engine drops, so its nodes are built again.")
        return None
    if stored.is_extended and not reader.reads_extended_nodes:
        lumps.note_inexact("has extended nodes, which the original engines cannot load.")
    elif reader.has_signed_indices and max(len(stored.segs), len(draft.side_sectors)) > SIGNED_INDICES:
        lumps.note_inexact("has more segs or sidedefs than the original engines can load.")
    try:
        return checked_tree(lumps, stored, lines, reader)
    except MapError:
        if not reader.rebuilds_invalid_nodes:
            raise
        lumps.note_inexact("has damaged nodes, so they are built again.")
        return None


def read_geometry(lumps: MapLumps, draft: RawMap, reader: Reader, texts: Texts) -> Geometry:
    lines = _lines(lumps, draft, reader)
    own_tree = _own_tree(lumps, draft, lines, reader)
    tree = own_tree or build_tree(lumps, lines)
    return Geometry(
        numbering=draft.numbering,
        lines=lines,
        line_flags=draft.linedefs["flags"],
        line_tags=draft.linedefs["tag"],
        line_arguments=draft.linedefs["arguments"],
        sectors=draft.sectors,
        sector_keys=draft.blocks.get("sector", []),
        floor_flats=draft.floor_flats,
        ceiling_flats=draft.ceiling_flats,
        nodes=tree.nodes,
        subsectors=tree.subsectors,
        segs=tree.segs,
        has_new_nodes=not own_tree,
        things=draft.things,
        things_spawn_first=bool(draft.blocks),
        texts=texts,
    )
