"""Reads and checks the lumps of a binary map, in Doom's format or Hexen's."""

from dataclasses import dataclass

import numpy as np

from ..jit.structs import packed
from ..rules.readers import MapFormat
from ..units import NONE
from .records import Line, Node, Sector, Seg, Subsector
from .wad import MapLumps, lump_name


def _layout(**fields: str) -> np.dtype:
    return np.dtype([(name, f"<{code}") for name, code in fields.items()])


VERTEX = _layout(x="i2", y="i2")
LINEDEF = _layout(start="u2", end="u2", flags="u2", special="u2", tag="i2", front="u2", back="u2")
SIDEDEF = _layout(textures="V28", sector="u2")
SECTOR = _layout(floor="i2", ceiling="i2", floor_flat="S8", ceiling_flat="S8", light="i2", special="u2", tag="i2")
THING = _layout(x="i2", y="i2", angle="i2", type="i2", flags="u2")
HEXEN_LINEDEF = _layout(start="u2", end="u2", flags="u2", special="u1", tag="u1", arguments="V4", front="u2", back="u2")
HEXEN_THING = _layout(
    id="i2", x="i2", y="i2", rise="i2", angle="i2", type="i2", flags="u2", special="u1", start="u1", arguments="V4"
)
SEG = _layout(start="u2", end="u2", angle="u2", line="u2", side="u2", offset="u2")
SUBSECTOR = _layout(count="u2", first="u2")
NODE = _layout(x="i2", y="i2", dx="i2", dy="i2", boxes="V16", front="u2", back="u2")

SUBSECTOR_BIT = 0x8000
_OTHER_FORMATS = {"TEXTMAP": "UDMF", "LEAFS": "a console format"}
_OTHER_NODES = (b"xNd4", b"XNOD", b"ZNOD", b"XGLN", b"ZGLN", b"XGL2", b"ZGL2", b"XGL3", b"ZGL3")


@dataclass(frozen=True)
class Geometry:
    """A map before any port has read its specials."""

    lines: np.ndarray
    line_flags: np.ndarray
    line_tags: np.ndarray
    sectors: np.ndarray
    floor_flats: np.ndarray
    ceiling_flats: np.ndarray
    nodes: np.ndarray
    subsectors: np.ndarray
    segs: np.ndarray
    things: np.ndarray


def _fixed(units: np.ndarray) -> np.ndarray:
    return units.astype(np.int32) << 16


def _sectors(lumps: MapLumps) -> np.ndarray:
    found = lumps.records("SECTORS", SECTOR)
    return packed(
        Sector,
        floor=_fixed(found["floor"]),
        ceiling=_fixed(found["ceiling"]),
        special=found["special"],
        tag=found["tag"],
    )


def _lines(lumps: MapLumps, linedefs: np.ndarray, sector_count: int) -> np.ndarray:
    vertices, sidedefs = lumps.records("VERTEXES", VERTEX), lumps.records("SIDEDEFS", SIDEDEF)
    for lump, count in ("LINEDEFS", len(linedefs)), ("SIDEDEFS", len(sidedefs)), ("SECTORS", sector_count):
        if count == 0:
            raise lumps.error(lump, "it is empty.")
    lumps.check_indices("LINEDEFS", np.maximum(linedefs["start"], linedefs["end"]), "vertex", len(vertices))

    # As in dsda-doom: a sector that does not exist is sector 0, and a missing front side is sidedef 0.
    sector_of = np.where(sidedefs["sector"] < sector_count, sidedefs["sector"], 0).astype(np.int32)
    has_front, has_back = linedefs["front"] < len(sidedefs), linedefs["back"] < len(sidedefs)
    x, y = (_fixed(vertices[axis][linedefs["start"]]) for axis in "xy")
    end_x, end_y = (_fixed(vertices[axis][linedefs["end"]]) for axis in "xy")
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
        front=sector_of[linedefs["front"] * has_front],
        back=np.where(has_back, sector_of[linedefs["back"] * has_back], NONE),
        special=linedefs["special"],
    )


def _subsectors(lumps: MapLumps, lines: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    segs, found = lumps.records("SEGS", SEG), lumps.records("SSECTORS", SUBSECTOR)
    if not len(found):
        raise lumps.error("SSECTORS", "it is empty. Save the map again with its nodes built.")
    first = found["first"].astype(np.int32)
    lumps.check_indices("SEGS", segs["line"], "linedef", len(lines))
    lumps.check_indices("SSECTORS", first + np.maximum(found["count"], 1) - 1, "seg", len(segs))
    is_on_back = segs["side"] != 0
    sector = np.where(is_on_back, lines["back"][segs["line"]], lines["front"][segs["line"]])[first]
    if len(wrong := np.flatnonzero(sector == NONE)):
        raise lumps.error("SEGS", f"entry {first[wrong[0]]} is on the back of a line that has no back side.")
    subsectors = packed(Subsector, sector=sector, first_seg=first, end_seg=first + found["count"])
    return subsectors, packed(Seg, line=segs["line"], is_on_back=is_on_back)


def _nodes(lumps: MapLumps, subsector_count: int) -> np.ndarray:
    found = lumps.records("NODES", NODE)
    if not len(found) and subsector_count > 1:
        raise lumps.error("NODES", "it is empty. Save the map again with its nodes built.")
    children = np.stack([found["front"], found["back"]]).astype(np.int32)
    is_leaf, index = children & SUBSECTOR_BIT != 0, children & ~SUBSECTOR_BIT
    lumps.check_indices("NODES", (index * ~is_leaf).max(axis=0), "node", len(found))
    # If the root is nobody's child and no node has two parents, every walk from the root ends.
    parents = np.bincount(np.append(index[~is_leaf], max(len(found) - 1, 0)))
    if parents.max() > 1:
        raise lumps.error("NODES", f"node {parents.argmax()} is reached twice, so the nodes are not a tree.")
    front, back = np.where(is_leaf, ~np.where(index < subsector_count, index, 0), index)
    return packed(Node, **{name: _fixed(found[name]) for name in ("x", "y", "dx", "dy")}, front=front, back=back)


def format_of(lumps: MapLumps) -> MapFormat:
    return MapFormat.HEXEN if "BEHAVIOR" in lumps.lumps else MapFormat.DOOM


def _flats(lumps: MapLumps, field: str) -> np.ndarray:
    return np.array([lump_name(flat) for flat in lumps.records("SECTORS", SECTOR)[field].tolist()])


def read_geometry(lumps: MapLumps) -> Geometry:
    for lump, name in _OTHER_FORMATS.items():
        if lump in lumps.lumps:
            raise lumps.error(lump, f"the map is in {name}, and only Doom's and Hexen's can be read.")
    for lump in "NODES", "SSECTORS":
        if (signature := lumps.lumps.get(lump, b"")[:4]) in _OTHER_NODES:
            raise lumps.error(lump, f"{signature.decode()} nodes cannot be read. Build ordinary nodes for the map.")
    line_layout, thing_layout = (
        (HEXEN_LINEDEF, HEXEN_THING) if format_of(lumps) is MapFormat.HEXEN else (LINEDEF, THING)
    )
    sectors, linedefs = _sectors(lumps), lumps.records("LINEDEFS", line_layout)
    lines = _lines(lumps, linedefs, len(sectors))
    subsectors, segs = _subsectors(lumps, lines)
    nodes = _nodes(lumps, len(subsectors))
    flats = _flats(lumps, "floor_flat"), _flats(lumps, "ceiling_flat")
    things = lumps.records("THINGS", thing_layout)
    return Geometry(lines, linedefs["flags"], linedefs["tag"], sectors, *flats, nodes, subsectors, segs, things)
