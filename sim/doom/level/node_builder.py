"""Builds a BSP tree for a map that has none. It gives every point inside the map the sector that any builder would.

This follows no engine's node builder. All the regions at one depth are split at once, and a region becomes a subsector
when nothing is behind any of its segs. A "piece" is a seg while the tree is being built.
"""

import numpy as np

from ... import limits
from ...batch.values import NONE
from ...jit.structs import packed
from ..fixed import FRACUNIT
from ..formats.lumps import MapLumps
from ..formats.nodes import Tree, sectors_faced
from .records import Node, Seg, Subsector

CANDIDATES = 4  # This many segs are tried as each region's partition.
LARGE_REGION = 16  # A region of more segs may also be cut along an axis, which keeps the tree of a curved wall shallow.
ON_THE_LINE = 1e-5  # A point that is within this many map units of a partition is on it.
MOST_ROUNDS_PER_SEG = 200  # Real maps need under 20. Lines that cross one another everywhere could need any number.
NODE_LENGTH_BITS = 31  # R_PointOnSide uses only the whole units of a node's vector, so the vector is made long.

# Points and vectors are complex numbers, in map units. A piece keeps the origin and vector of its whole line, so that
# no error builds up.
_PIECE = np.dtype(
    [
        *((name, np.complex128) for name in ("start", "end", "origin", "vector")),
        *((name, np.int64) for name in ("line", "place")),  # `place` numbers the piece's region.
        *((name, bool) for name in ("is_on_back", "is_tried")),
    ]
)


def has_length(lines: np.ndarray) -> np.ndarray:
    return (lines["dx"] != 0) | (lines["dy"] != 0)


def _first_pieces(lines: np.ndarray) -> np.ndarray:
    """Makes a piece for each side of each line that has a length."""
    fronts = np.flatnonzero(has_length(lines))
    backs = fronts[lines["back"][fronts] != NONE]
    pieces = np.zeros(len(fronts) + len(backs), _PIECE)
    pieces["line"], pieces["is_on_back"][len(fronts) :] = np.append(fronts, backs), True
    line = lines[pieces["line"]]
    end_x, end_y = line["x"] + line["dx"], line["y"] + line["dy"]  # An overflowed vector wraps back here.
    ends = (line["x"] + 1j * line["y"]) / FRACUNIT, (end_x + 1j * end_y) / FRACUNIT
    pieces["start"], pieces["end"] = np.where(pieces["is_on_back"], ends[::-1], ends)
    pieces["origin"], pieces["vector"] = pieces["start"], pieces["end"] - pieces["start"]
    return pieces


def _depths(pieces: np.ndarray, origin: np.ndarray, vector: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Gives how far each piece's two ends are behind a partition. A piece on it goes to the side that it faces."""
    turn = vector.conj() / abs(vector)
    start, end = (((pieces[name] - origin) * turn).imag for name in ("start", "end"))
    start[abs(start) < ON_THE_LINE], end[abs(end) < ON_THE_LINE] = 0, 0
    lies_on = (start == 0) & (end == 0)
    start[lies_on] = -(pieces["vector"] * turn).real[lies_on]
    return start, end


def _partitions(pieces: np.ndarray, firsts: np.ndarray, region: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Gives the origin and vector that best halve each region. The vector is 0 if no candidate divides it."""
    sizes, untried = np.bincount(region), np.flatnonzero(~pieces["is_tried"])
    untried_counts = np.bincount(region[untried])
    first_untried = np.cumsum(untried_counts) - untried_counts
    picks = [untried[first_untried + untried_counts * (2 * n + 1) // (2 * CANDIDATES)] for n in range(CANDIDATES)]
    middle = np.round(np.add.reduceat(pieces["start"], firsts) / sizes)
    candidates = [(pieces["origin"][pick], pieces["vector"][pick], pick) for pick in picks]
    candidates += [(middle, np.full(len(sizes), axis, complex), None) for axis in (1, 1j)]

    least, best_origin, best_vector = np.full(len(sizes), np.inf), np.zeros_like(middle), np.zeros_like(middle)
    for origin, vector, pick in candidates:
        start, end = _depths(pieces, origin[region], vector[region])
        front, back = (np.bincount(region, side) for side in ((start < 0) | (end < 0), (start > 0) | (end > 0)))
        divides = (front > 0) & (back > 0)
        if pick is None:
            divides &= (sizes > LARGE_REGION) & (np.maximum(front, back) < sizes)
        else:
            pieces["is_tried"][pick[~divides]] = True
        cost = front**2 + back**2
        is_best = divides & (cost < least)
        least[is_best], best_origin[is_best], best_vector[is_best] = cost[is_best], origin[is_best], vector[is_best]
    return best_origin, best_vector


def _divided(pieces: np.ndarray, origin: np.ndarray, vector: np.ndarray, front_place: np.ndarray) -> np.ndarray:
    """Sends each piece to the front or the back of its partition, and cuts in two any piece that crosses it."""
    start, end = _depths(pieces, origin, vector)
    is_cut = start * end < 0
    tails = pieces[is_cut]
    tails["start"] += (tails["end"] - tails["start"]) * start[is_cut] / (start - end)[is_cut]
    pieces["end"][is_cut] = tails["start"]
    pieces["place"] = front_place + (np.where(start == 0, end, start) > 0)
    tails["place"] = (front_place + (end > 0))[is_cut]
    return np.concatenate([pieces, tails])


def _tree(lines: np.ndarray, origin: np.ndarray, vector: np.ndarray, places: np.ndarray, leaves: np.ndarray) -> Tree:
    """Packs the tree, with the root last as in NODES. Node n is at `places[n]`, its children at 2n + 1 and 2n + 2."""
    leaves = leaves[np.argsort(leaves["place"], kind="stable")]
    leaf_places, firsts, counts = np.unique(leaves["place"], return_index=True, return_counts=True)
    children = np.zeros(2 * len(places) + 1, np.int64)
    children[places], children[leaf_places] = np.arange(len(places))[::-1], ~np.arange(len(firsts))
    _, exponent = np.frexp(np.maximum(abs(np.real(vector)), abs(np.imag(vector))))
    origin, vector = origin * FRACUNIT, vector * 2.0 ** (NODE_LENGTH_BITS - exponent)
    columns = {"x": np.real(origin), "y": np.imag(origin), "dx": np.real(vector), "dy": np.imag(vector)}
    columns |= {"front": children[1::2], "back": children[2::2]}
    segs = packed(Seg, line=leaves["line"], is_on_back=leaves["is_on_back"])
    subsectors = packed(Subsector, sector=sectors_faced(segs[firsts], lines), first_seg=firsts, end_seg=firsts + counts)
    return Tree(packed(Node, **{name: column[::-1] for name, column in columns.items()}), subsectors, segs)


def build_tree(lumps: MapLumps, lines: np.ndarray) -> Tree:
    pieces = _first_pieces(lines)
    if not len(pieces):
        raise lumps.error("NODES", "they cannot be built, as no line has any length.")
    budget, leaves, nodes, node_count = MOST_ROUNDS_PER_SEG * len(pieces), [], [], 0
    while len(pieces):
        budget -= len(pieces)
        if budget < 0 or len(pieces) > limits.SEGS:
            raise lumps.error("NODES", "they cannot be built, as lines cross one another too often.")
        pieces = pieces[np.argsort(pieces["place"], kind="stable")]
        places, firsts, region = np.unique(pieces["place"], return_index=True, return_inverse=True)
        origin, vector = _partitions(pieces, firsts, region)
        is_node = vector != 0
        nodes.append((origin[is_node], vector[is_node], places[is_node]))
        front_place = 2 * (node_count + np.cumsum(is_node)) - 1
        node_count += is_node.sum()
        split = region[is_node[region]]
        divided = _divided(pieces[is_node[region]], origin[split], vector[split], front_place[split])
        pieces = np.concatenate([pieces[~is_node[region]], divided])
        done = ~np.isin(pieces["place"], pieces["place"][~pieces["is_tried"]])
        leaves.append(pieces[done])
        pieces = pieces[~done]
    origin, vector, places = map(np.concatenate, zip(*nodes, strict=True))
    return _tree(lines, origin, vector, places, np.concatenate(leaves))
