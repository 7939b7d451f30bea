"""Writing small Doom-format maps that both mobjsim and a real engine can load."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...sim.doom.api import (
    BLOCK,
    LINEDEF,
    NO_SIDE,
    NODE,
    SECTOR,
    SEG,
    SIDEDEF,
    SUBSECTOR,
    SUBSECTOR_BIT,
    THING,
    VERTEX,
    read_map,
)

IMPASSABLE, TWO_SIDED = 1, 4
ALL_SKILLS = 7
BLOCKMAP_MARGIN = 8
LUMP_ORDER = (
    "THINGS",
    "LINEDEFS",
    "SIDEDEFS",
    "VERTEXES",
    "SEGS",
    "SSECTORS",
    "NODES",
    "SECTORS",
    "REJECT",
    "BLOCKMAP",
)


def wad_of(lumps: Mapping[str, bytes], name: str = "MAP01", comment: str = "") -> bytes:
    """Makes a PWAD of one map. The comment follows the header and is in no lump, so a map editor drops it on saving."""
    body, directory = comment.encode(), struct.pack("<ii8s", 0, 0, name.encode())
    for lump, content in lumps.items():
        directory += struct.pack("<ii8s", 12 + len(body), len(content), lump.encode())
        body += content
    return struct.pack("<4sii", b"PWAD", len(lumps) + 1, 12 + len(body)) + body + directory


def in_engine_order(lumps: Mapping[str, bytes]) -> dict[str, bytes]:
    """Engines find a map's lumps by their positions, so each must be there, even if it is empty."""
    if "TEXTMAP" in lumps:
        return {"TEXTMAP": lumps["TEXTMAP"], **lumps, "ENDMAP": b""}
    return dict.fromkeys(LUMP_ORDER, b"") | dict(lumps)


def emptied(file: str, content: bytes, name: str) -> bytes:
    """Gives a map as MAP01, with no specials and no things but the player's start."""
    lumps = read_map(file, content, name)
    things = lumps.records("THINGS", THING)
    changed = {"THINGS": things[things["type"] == 1][-1:].tobytes()}
    for lump, layout in ("LINEDEFS", LINEDEF), ("SECTORS", SECTOR):
        records = lumps.records(lump, layout).copy()
        records["special"] = records["tag"] = 0
        changed[lump] = records.tobytes()
    return wad_of(lumps.lumps | changed)


@dataclass(frozen=True)
class Control:
    """A line outside the map that acts on one strip."""

    special: int
    dx: int
    dy: int = 0
    model: int = 0  # the strip that is its front sector


@dataclass(frozen=True)
class Strip:
    width: int
    floor: int = 0
    ceiling: int = 1024
    special: int = 0
    controls: Sequence[Control] = ()
    threshold: int = 0  # the special of the line on its west side
    threshold_tag: int = 0


def _blockmap(corners: np.ndarray, origin: tuple[int, int], columns: int, rows: int) -> bytes:
    """`corners` holds each line's two ends. The lines are parallel to the axes."""
    low, high = (corners.min(axis=1) - origin) // BLOCK, (corners.max(axis=1) - origin) // BLOCK
    words, offsets, placed = [], [], {}
    for block in np.ndindex(rows, columns):
        lines = tuple(np.flatnonzero(((low <= block[::-1]) & (block[::-1] <= high)).all(axis=1)).tolist())
        if lines not in placed:
            placed[lines] = 4 + columns * rows + len(words)
            words += [0, *lines, NO_SIDE]
        offsets.append(placed[lines])
    return struct.pack("<hhHH", *origin, columns, rows) + np.array(offsets + words, "<u2").tobytes()


def strip_map(strips: Sequence[Strip], depth: int, things: Sequence[tuple[int, int, int]] = ()) -> dict[str, bytes]:
    """Gives the lumps of a room, centred on the origin, whose sectors run south to north. Things are x, y and type."""
    edges = np.cumsum([0, *(strip.width for strip in strips)]) - sum(strip.width for strip in strips) // 2
    count, north, south = len(strips), depth // 2, -(depth // 2)
    vertices = [(x, y) for x in edges.tolist() for y in (south, north)]
    # Line n, up to `count`, is the west side of strip n. Sidedef n faces into strip n.
    lines = [(0, 1, IMPASSABLE, 0, 0, 0, NO_SIDE)]
    lines += [
        (2 * n, 2 * n + 1, TWO_SIDED, strips[n].threshold, strips[n].threshold_tag, n, n - 1) for n in range(1, count)
    ]
    lines += [(2 * count + 1, 2 * count, IMPASSABLE, 0, 0, count - 1, NO_SIDE)]
    segs = []
    for n in range(count):
        lines += [
            (2 * n + 1, 2 * n + 3, IMPASSABLE, 0, 0, n, NO_SIDE),
            (2 * n + 2, 2 * n, IMPASSABLE, 0, 0, n, NO_SIDE),
        ]
        segs += [(*lines[line][:2], 0, line, 0, 0) for line in (n, len(lines) - 2, len(lines) - 1)]
        segs += [(2 * n + 3, 2 * n + 2, 0, n + 1, n + 1 < count, 0)]
    corners = np.array([[vertices[start], vertices[end]] for start, end, *_ in lines])
    origin = int(edges[0]) - BLOCKMAP_MARGIN, south - BLOCKMAP_MARGIN
    blockmap = _blockmap(corners, origin, (edges[-1] - origin[0]) // BLOCK + 1, (north - origin[1]) // BLOCK + 1)

    for n, strip in enumerate(strips):
        for control in strip.controls:
            lines += [(len(vertices), len(vertices) + 1, IMPASSABLE, control.special, n + 1, control.model, NO_SIDE)]
            vertices += [(0, south - 512), (control.dx, south - 512 + control.dy)]
    boxes = struct.pack("<4h", north, south, edges[0], edges[-1]) * 2
    nodes = [
        (edges[n], south, 0, depth, boxes, n | SUBSECTOR_BIT, n - 2 if n > 1 else SUBSECTOR_BIT)
        for n in range(1, count)
    ]
    sectors = [(one.floor, one.ceiling, b"FLAT1", b"FLAT1", 160, one.special, n + 1) for n, one in enumerate(strips)]
    tables = (
        np.array([(x, y, 0, number, ALL_SKILLS) for x, y, number in things], THING),
        np.array(lines, LINEDEF),
        np.array([(bytes(4), (b"-", b"-", b"-"), n) for n in range(count)], SIDEDEF),
        np.array(vertices, VERTEX),
        np.array(segs, SEG),
        np.array([(4, 4 * n) for n in range(count)], SUBSECTOR),
        np.array(nodes, NODE),
        np.array(sectors, SECTOR),
    )
    return dict(
        zip(LUMP_ORDER, (*(table.tobytes() for table in tables), bytes(-(-count * count // 8)), blockmap), strict=True)
    )
