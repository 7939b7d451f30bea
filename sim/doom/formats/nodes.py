"""P_LoadNodes, P_LoadSubsectors and P_LoadSegs: reads a map's BSP tree in any node format, and checks it."""

import zlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ... import limits
from ...batch.values import NONE
from ...jit.structs import packed
from ..level.records import Node, Seg, Subsector
from ..ports.readers import Reader
from .binary_maps import widened
from .lumps import MapLumps, layout

SEG = layout(start="u2", end="u2", angle="u2", line="u2", side="u2", offset="u2")
SUBSECTOR = layout(count="u2", first="u2")
NODE = layout(x="i2", y="i2", dx="i2", dy="i2", boxes="V16", front="u2", back="u2")
SUBSECTOR_BIT = 0x8000

_DEEP_SIGNATURE = b"xNd4\0\0\0\0"
_DEEP_SEG = layout(vertices="V8", angle="u2", line="u2", side="u2", offset="u2")
_DEEP_SUBSECTOR = layout(count="u2", first="u4")
_WIDE_NODE = layout(x="i2", y="i2", dx="i2", dy="i2", boxes="V16", front="u4", back="u4")
_FINE_NODE = layout(x="i4", y="i4", dx="i4", dy="i4", boxes="V16", front="u4", back="u4")
_SHORT_SEG, _LONG_SEG = (layout(vertices="V8", line=line, side="u1") for line in ("u2", "u4"))
_EXTENDED = {  # Each of ZDBSP's formats has a seg and a node. The key is its signature, less the X or Z.
    b"NOD": (_SHORT_SEG, _WIDE_NODE),
    b"GLN": (_SHORT_SEG, _WIDE_NODE),
    b"GL2": (_LONG_SEG, _WIDE_NODE),
    b"GL3": (_LONG_SEG, _FINE_NODE),
}
_PLAIN, _COMPRESSED = b"X", b"Z"
_COUNT, _NEW_VERTEX = np.dtype("<u4"), np.dtype("V8")


@dataclass(frozen=True)
class Tree:
    """A checked BSP tree, as kernels read it. The root is the last node."""

    nodes: np.ndarray
    subsectors: np.ndarray
    segs: np.ndarray


class LumpNames(NamedTuple):
    """The names of the lumps that hold a tree's parts, for messages."""

    segs: str = "SEGS"
    subsectors: str = "SSECTORS"
    nodes: str = "NODES"


@dataclass(frozen=True)
class StoredTree:
    """A BSP tree as a file has it, before it is checked."""

    lump_names: LumpNames
    segs: np.ndarray
    first_segs: np.ndarray
    seg_counts: np.ndarray
    nodes: np.ndarray
    is_extended: bool = True


def _separate_lumps(lumps: MapLumps) -> StoredTree | None:
    """Reads vanilla or DeePBSP nodes from SEGS, SSECTORS and NODES. It gives None if the map has no tree there."""
    is_deep = lumps.lumps.get("NODES", b"").startswith(_DEEP_SIGNATURE)
    seg, subsector, node = (_DEEP_SEG, _DEEP_SUBSECTOR, _WIDE_NODE) if is_deep else (SEG, SUBSECTOR, NODE)
    if not (lumps.lumps.get("SEGS") and lumps.lumps.get("SSECTORS")):
        return None
    subsectors = lumps.records("SSECTORS", subsector)
    start = len(_DEEP_SIGNATURE) if is_deep else 0
    nodes = lumps.records("NODES", node, start) if "NODES" in lumps.lumps else np.zeros(0, node)
    if not len(nodes) and len(subsectors) != 1:
        return None
    return StoredTree(LumpNames(), lumps.records("SEGS", seg), subsectors["first"], subsectors["count"], nodes, is_deep)


def _unpacked(lumps: MapLumps, lump: str) -> bytes:
    content = lumps.lumps[lump]
    if content.startswith(_PLAIN):
        return content[4:]
    try:
        unpacked = zlib.decompressobj().decompress(content[4:], limits.LUMP_BYTES + 1)
    except zlib.error:
        raise lumps.error(lump, "its compressed data is damaged.") from None
    limits.check_size(f"{lumps.where(lump)}, unpacked", len(unpacked), limits.LUMP_BYTES)
    return unpacked


def _single_lump(lumps: MapLumps, lump: str) -> StoredTree:
    """Reads one of ZDBSP's formats (XNOD, XGLN, XGL2, XGL3, or a compressed form), which all fit in one lump."""
    content, place, tables = _unpacked(lumps, lump), _COUNT.itemsize, []
    for record in _NEW_VERTEX, _COUNT, *_EXTENDED[lumps.lumps[lump][1:4]]:
        start = place + _COUNT.itemsize
        count = int.from_bytes(content[place:start], "little")
        place = start + count * record.itemsize
        if place > len(content):
            raise lumps.error(lump, f"it is cut off: it has {len(content)} bytes, and needs at least {place}.")
        limits.check_count(lumps.where(lump), "entries of one kind", count, limits.SEGS)
        tables.append(np.frombuffer(content, record, count, start))
    _, counts, segs, nodes = tables
    return StoredTree(LumpNames(lump, lump, lump), segs, np.cumsum(counts, dtype=np.int64) - counts, counts, nodes)


def stored_tree(lumps: MapLumps, reader: Reader) -> StoredTree | None:
    """Gives the tree that this engine would choose, or None if the map has none."""

    def is_extended(lump: str) -> bool:
        signature = lumps.lumps.get(lump, b"")[:4]
        return signature[:1] in (_PLAIN, _COMPRESSED) and signature[1:] in _EXTENDED

    order = ("ZNODES", "SSECTORS", "NODES") if reader.prefers_gl_nodes else ("ZNODES", "NODES", "SSECTORS")
    lump = next(filter(is_extended, order), None)
    return _single_lump(lumps, lump) if lump else _separate_lumps(lumps)


def _subsectors(lumps: MapLumps, stored: StoredTree, lines: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Gives the subsectors and their segs, without the minisegs, which lie on no line.

    As in P_GroupLines, a subsector's sector is the one that its first seg faces.
    """
    segs_lump, subsectors_lump = stored.lump_names.segs, stored.lump_names.subsectors
    line, first = stored.segs["line"], stored.first_segs.astype(np.int64)
    is_real = line != np.iinfo(line.dtype).max
    lumps.check_indices(segs_lump, line * is_real, "linedef", len(lines))
    lumps.check_indices(subsectors_lump, first + np.maximum(stored.seg_counts, 1) - 1, "seg", len(line))
    limits.check_count(lumps.where(subsectors_lump), "segs", stored.seg_counts.sum(), limits.SEGS)
    real_before = np.append(0, np.cumsum(is_real))
    start, end = real_before[first], real_before[first + stored.seg_counts]
    if not len(first) or (start == real_before[first + np.maximum(stored.seg_counts, 1)]).any():
        raise lumps.error(subsectors_lump, "each subsector needs a seg that lies on a line.")
    segs = packed(Seg, line=line[is_real], is_on_back=stored.segs["side"][is_real] != 0)
    sector = sectors_faced(segs[start], lines)
    if len(wrong := np.flatnonzero(sector == NONE)):
        raise lumps.error(segs_lump, f"entry {first[wrong[0]]} is on the back of a line that has no back side.")
    return packed(Subsector, sector=sector, first_seg=start, end_seg=end), segs


def sectors_faced(segs: np.ndarray, lines: np.ndarray) -> np.ndarray:
    """Gives the sector on each seg's own side of its line."""
    return np.where(segs["is_on_back"], lines["back"][segs["line"]], lines["front"][segs["line"]])


def _children(nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Says whether each front and back child is a subsector (NF_SUBSECTOR), and gives its index."""
    top_bit = 1 << 8 * nodes["front"].itemsize - 1
    children = np.stack([nodes["front"], nodes["back"]]).astype(np.int64)
    return children >= top_bit, children & top_bit - 1


def refuse_cycles(lumps: MapLumps, stored: StoredTree) -> None:
    """Checks that the root is no node's child and that no node has two parents, so that every walk ends."""
    is_leaf, index = _children(stored.nodes)
    parents = np.bincount(np.append(index[~is_leaf & (index < len(stored.nodes))], max(len(stored.nodes) - 1, 0)))
    if parents.max() > 1:
        raise lumps.error(
            stored.lump_names.nodes, f"node {parents.argmax()} is reached twice, so the nodes are not a tree."
        )


def checked_tree(lumps: MapLumps, stored: StoredTree, lines: np.ndarray, reader: Reader) -> Tree:
    """Checks every index. In vanilla nodes a missing subsector becomes subsector 0, as in dsda-doom."""
    subsectors, segs = _subsectors(lumps, stored, lines)
    nodes, lump = stored.nodes, stored.lump_names.nodes
    is_leaf, index = _children(nodes)
    lumps.check_indices(lump, (index * ~is_leaf).max(axis=0), "node", len(nodes))
    if stored.is_extended or reader.rebuilds_invalid_nodes:
        lumps.check_indices(lump, (index * is_leaf).max(axis=0), "subsector", len(subsectors))
    front, back = np.where(is_leaf, ~np.where(index < len(subsectors), index, 0), index)
    rays = {name: nodes[name] if nodes.dtype == _FINE_NODE else widened(nodes[name]) for name in ("x", "y", "dx", "dy")}
    return Tree(packed(Node, **rays, front=front, back=back), subsectors, segs)
