"""From triangles to the kernels' faces, and the spatial index over them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...jit.structs import allocate, packed, point
from ..state import ROUNDING, Entry, Face

LEAST_AREA = 1e-11
EDGES = ("first_edge", "second_edge", "third_edge")
# A grid may list so many faces, counting each once for every cell. Cells grow until most of the faces fit.
ENTRIES_FOR_A_FACE, SPARE_ENTRIES, MOST_ENTRIES = 32, 500_000, 8_000_000
SHARE_IN_A_GRID = 0.9
MOST_CELLS = 1 << 20  # A box that would hold any one face has at most this many cells.


class Reach(NamedTuple):
    """How far from a player's feet a face can matter."""

    across: float
    down: float
    up: float


def _fill_in_edges(faces: np.ndarray) -> None:
    """The edges of a vertical face run both ways along one line, so only that line is inside them all."""
    x, y = (np.stack([faces[f"{corner}_{axis}"] for corner in ("low", "middle", "high")]) for axis in "xy")
    east, north = y - np.roll(y, -1, axis=0), np.roll(x, -1, axis=0) - x
    inwards = np.where(east[0] * north[1] < north[0] * east[1], -1, 1) / np.maximum(abs(east) + abs(north), 1e-300)
    for name, *edge in zip(EDGES, east * inwards, north * inwards, x, y, strict=True):
        faces[name]["east"], faces[name]["north"] = edge[:2]
        faces[name]["offset"] = -(edge[0] * edge[2] + edge[1] * edge[3])


def _plane(
    slope_x: np.ndarray, slope_y: np.ndarray, x: np.ndarray, y: np.ndarray, z: np.ndarray
) -> dict[str, np.ndarray]:
    """Gives the plane through a point. It is rounded, so that the triangles of one slope nearly always share it."""
    origin_z, slope_x, slope_y = z - slope_x * x - slope_y * y, np.round(slope_x, 13), np.round(slope_y, 13)
    is_level = (slope_x == 0) & (slope_y == 0)
    return {"origin_z": np.where(is_level, z, np.round(origin_z, 10)), "slope_x": slope_x, "slope_y": slope_y}


def faces_of(triangles: np.ndarray, *, are_solids: bool) -> np.ndarray:
    """Gives each world's faces, highest first. Those with no area come last, and nothing meets them."""
    normals = np.cross(triangles[..., 1, :] - triangles[..., 0, :], triangles[..., 2, :] - triangles[..., 0, :])
    sizes = np.linalg.norm(normals, axis=-1, keepdims=True)
    is_empty = sizes[..., 0] < LEAST_AREA
    normals = normals / np.maximum(sizes, LEAST_AREA)
    facing = np.sign(normals[..., 2]) * (np.abs(normals[..., 2]) > ROUNDING) * ~is_empty
    normal_x, normal_y, normal_z = np.moveaxis(normals, -1, 0) * np.where(facing < 0, -1, 1)
    run = np.where(facing == 0, np.inf, normal_z)
    by_height = np.argsort(triangles[..., 2], axis=-1, kind="stable")[..., np.newaxis]
    x, y, z = np.moveaxis(np.take_along_axis(triangles, by_height, axis=-2), (-1, -2), (0, 1))
    columns = {
        "west": x.min(axis=0),
        "east": x.max(axis=0),
        "south": y.min(axis=0),
        "north": y.max(axis=0),
        "low": z[0],
        "middle": z[1],
        "high": np.where(is_empty, -np.inf, z[2]),
        "low_x": x[0],
        "middle_x": x[1],
        "high_x": x[2],
        "low_y": y[0],
        "middle_y": y[1],
        "high_y": y[2],
        "normal_x": normal_x,
        "normal_y": normal_y,
        "normal_z": np.abs(normal_z),
        **_plane(-normal_x / run, -normal_y / run, x[0], y[0], z[0]),
        "normal_xy": np.sqrt(normal_x**2 + normal_y**2),
        "facing": facing,
        "bearing": normal_z * (facing > 0 if are_solids else facing != 0),
    }
    faces, order = allocate(Face, *is_empty.shape), np.argsort(-columns["high"], axis=-1, kind="stable")
    for name, column in columns.items():
        faces[name] = np.take_along_axis(column, order, axis=-1)
    faces["is_of_solid"] = are_solids
    _fill_in_edges(faces)
    return faces


@dataclass(frozen=True)
class Index:
    """The tables of a `Grid`."""

    faces: np.ndarray  # This and `entries` may have a row for each world.
    entries: np.ndarray
    starts: np.ndarray
    sizes: tuple[float, ...] = (np.inf, np.inf, np.inf)  # These are a cell's sizes on each axis.
    shape: tuple[int, ...] = (1, 1, 1)

    def describe_in(self, grids: np.ndarray) -> None:
        for name in "faces", "entries", "starts":
            point(grids, name, getattr(self, name))
        grids["cell_width"], _, grids["cell_height"] = self.sizes
        grids["per_metre"], grids["per_metre_up"] = 1 / grids["cell_width"], 1 / grids["cell_height"]
        grids["columns"], grids["rows"], grids["storeys"] = self.shape


def one_cell(worlds: int, faces: int) -> Index:
    """Makes a grid of one cell, with room for so many faces in each of so many worlds."""
    entries = allocate(Entry, worlds, faces)
    entries["face"] = np.arange(faces)
    return Index(allocate(Face, worlds, faces), entries, np.array([0, faces], np.int32))


def _shape(extent: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """Since the grid wraps, it need not cover a level that is mostly empty. No face wraps round on to itself."""
    shape, least = 2 ** np.ceil(np.log2([extent, spans.max(axis=0)]))
    while shape.prod() > 2 * spans.prod(axis=1).sum() and (shape > least).any():
        shape[(shape / least).argmax()] /= 2
    return shape.astype(np.int64)


def _runs(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Repeats each count's position that many times, and numbers the repeats: [2, 1] gives [0, 0, 1] and [0, 1, 0]."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


def _highest_near(faces: np.ndarray, chosen: np.ndarray, x: np.ndarray, y: np.ndarray, reach: np.ndarray) -> np.ndarray:
    """Gives a bound on each chosen face's height over a square, or minus infinity if it misses the square."""

    def of(column: np.ndarray) -> np.ndarray:
        return np.ascontiguousarray(column)[chosen]

    slope_x, slope_y = of(faces["slope_x"]), of(faces["slope_y"])
    plane = of(faces["origin_z"]) + slope_x * x + slope_y * y
    plane += (abs(slope_x) + abs(slope_y)) * reach + of(np.where(faces["facing"] == 0, np.inf, ROUNDING))
    highs = np.minimum(plane, of(faces["high"]))
    for edge in (faces[name] for name in EDGES):
        highs[of(edge["east"]) * x + of(edge["north"]) * y + of(edge["offset"]) < -reach] = -np.inf
    return highs


def _index(faces: np.ndarray, first: np.ndarray, spans: np.ndarray, sizes: np.ndarray, across: float) -> Index:
    """`first` and `spans` give each face's cells, and `sizes` those of a cell, on each axis."""
    shape = _shape((first + spans).max(axis=0) - first.min(axis=0), spans)
    first, spans = first.astype(np.int64), spans.astype(np.int64)
    chosen, offsets = _runs(spans[:, 0] * spans[:, 1])
    rows, columns = np.divmod(offsets, spans[chosen, 0]) + first[chosen, 1::-1].T
    highs = _highest_near(faces, chosen, (columns + 0.5) * sizes[0], (rows + 0.5) * sizes[1], sizes[0] / 2 + across)
    kept, offsets = _runs(spans[chosen, 2] * (highs > -np.inf))
    chosen, highs = chosen[kept], highs[kept]
    cells = np.ravel_multi_index((first[chosen, 2] + offsets, rows[kept], columns[kept]), shape[::-1], mode="wrap")
    order = np.lexsort((-highs, cells))
    starts = np.append(0, np.cumsum(np.bincount(cells, minlength=shape.prod()))).astype(np.int32)
    return Index(faces, packed(Entry, high=highs[order], face=chosen[order]), starts, tuple(sizes), tuple(shape))


def indexed(faces: np.ndarray, reach: Reach) -> list[Index]:
    """Makes grids of ever larger cells, so that a few vast faces do not coarsen the cells of the rest."""
    lows = np.column_stack([faces["west"] - reach.across, faces["south"] - reach.across, faces["low"] - reach.up])
    highs = np.column_stack([faces["east"] + reach.across, faces["north"] + reach.across, faces["high"] + reach.down])
    grids, left, width = [], np.flatnonzero(faces["high"] > -np.inf), reach.across
    if len(left):  # Small cells suit small faces, and wide ones give wide clearances.
        width = np.clip(np.median((highs - lows)[left, :2].max(axis=1)) / 2 - width, width, 4 * width)
    while len(left):
        sizes = np.array([width, width, max(width, 2 * (reach.up + reach.down))])
        first = np.floor(lows[left] / sizes)
        spans = np.floor(highs[left] / sizes) - first + 1
        order = np.argsort(spans.prod(axis=1), kind="stable")
        budget = min(ENTRIES_FOR_A_FACE * len(left) + SPARE_ENTRIES, MOST_ENTRIES)
        totals = np.cumsum(spans.prod(axis=1)[order])
        # Each further grid slows every tic, so the last one may go over its budget.
        fitting = order if totals[-1] <= 2 * budget else order[totals <= budget]
        if len(fitting) >= SHARE_IN_A_GRID * len(left) and spans[fitting].max(axis=0).prod() <= MOST_CELLS:
            fitting.sort()
            grids.append(_index(faces[left[fitting]], first[fitting], spans[fitting], sizes, reach.across))
            left = np.delete(left, fitting)
        width *= 2
    return grids
