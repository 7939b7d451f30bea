"""The shapes in a scene: its sectors from above, where their arrows go, and a vertical cut through it."""

import math
from collections import defaultdict
from typing import Any

import numpy as np

from ...sim.model import Scene, Stance

ARROW_SPACING, MOST_ARROWS_ACROSS = 40, 12
COLOURS = {
    "ice": "#b5e2f8",
    "mud": "#cbb08a",
    "conveyor": "#8a4fbf",
    "wind": "#1f9e9e",
    "current": "#2b5fd9",
    "goal": "#1a9e3f",
    "moving sector": "#f2c230",
    "too steep": "#e8836f",
}
MOBJ_COLOURS = ("#1f77b4", "#e8590c", "#862e9c", "#2b8a3e", "#c2255c", "#7f5539", "#0b7285", "#b8860b", "#364fc7")


def _chained(edges: list[tuple[complex, complex]]) -> list[np.ndarray]:
    following, loops = defaultdict(list), []
    for start, end in edges:
        following[start].append(end)
    for start, _ in edges:
        loop = [start]
        while following[loop[-1]]:
            loop.append(following[loop[-1]].pop())
        if len(loop) > 3:
            loops.append(np.array(loop).view(np.float64).reshape(-1, 2))
    return loops


def loops_of(scene: Scene) -> dict[int, list[np.ndarray]]:
    """Gives the corners of each sector's outlines. A hole winds the other way."""
    edges = defaultdict(list)
    ends = np.ascontiguousarray(scene.lines, np.float64).view(np.complex128).tolist()
    for (start, end), (right, left) in zip(ends, scene.sectors.sides.tolist(), strict=True) if scene.sectors else ():
        if right != left:
            edges[right].append((start, end))
            edges[left].append((end, start))
    return {sector: loops for sector, own in sorted(edges.items()) if sector >= 0 and (loops := _chained(own))}


def points_in(loops: list[np.ndarray]) -> np.ndarray:
    """Gives some points that are spread over a sector, for its arrows."""
    from matplotlib.path import Path

    corners = np.concatenate(loops)
    low, size = corners.min(axis=0), np.ptp(corners, axis=0)
    across, up = ((np.arange(n) + 0.5) / n for n in np.clip(np.round(size / ARROW_SPACING), 1, MOST_ARROWS_ACROSS))
    points = low + size * np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
    return points[sum(Path(loop).contains_points(points).astype(int) for loop in loops) % 2 == 1]


def shades_of(heights: np.ndarray) -> np.ndarray:
    """Gives a grey from 0 to 1 for each floor. A higher one is lighter, by its rank."""
    levels, ranks = np.unique(heights, return_inverse=True)
    return 0.97 - 0.17 * (1 - ranks / (len(levels) - 1)) if len(levels) > 1 else np.full(len(heights), 0.97)


def heading_to_wall(scene: Scene, x: float, y: float, reach: float) -> float | None:
    """Gives the direction of the nearest line, in radians, if one is within reach."""
    starts, ends = scene.lines[:, 0] + 1j * scene.lines[:, 1], scene.lines[:, 2] + 1j * scene.lines[:, 3]
    offsets, vectors = starts - complex(x, y), ends - starts
    along = np.clip(-(offsets * vectors.conj()).real / np.maximum(abs(vectors) ** 2, 1e-18), 0, 1)
    ways = offsets + along * vectors
    return float(np.angle(ways[abs(ways).argmin()])) if len(ways) and abs(ways).min() <= reach else None


def _in_cut(points: np.ndarray, x: float, y: float, heading: float) -> Any:
    """Gives each point as a complex number: how far it is along the cut, and how far to its left."""
    return (points[..., 0] - x + 1j * (points[..., 1] - y)) * complex(math.cos(heading), -math.sin(heading))


def sectors_in_cut(scene: Scene, x: float, y: float, heading: float) -> list[tuple[float, float, int]]:
    """Gives where the cut enters and leaves each sector, measured from x and y."""
    assert scene.sectors
    ends = _in_cut(scene.lines.reshape(-1, 2, 2), x, y, heading)
    crossed = np.flatnonzero((ends[:, 0].imag > 0) != (ends[:, 1].imag > 0))
    start, end = ends[crossed].T
    places = start.real + (end.real - start.real) * start.imag / (start.imag - end.imag)
    beyond = scene.sectors.sides[crossed, (start.imag > 0).astype(int)]
    order = np.argsort(places, kind="stable")
    stretches = zip(places[order[:-1]].tolist(), places[order[1:]].tolist(), beyond[order[:-1]].tolist(), strict=True)
    return [stretch for stretch in stretches if stretch[2] >= 0]


def faces_in_cut(scene: Scene, x: float, y: float, heading: float) -> tuple[np.ndarray, np.ndarray]:
    """Gives the faces that the cut passes through, and for each the two ends of the segment, as place and height."""
    assert scene.faces
    points = _in_cut(scene.faces.corners, x, y, heading)
    crosses = (points.imag > 0) != np.roll(points.imag > 0, -1, axis=1)
    faces, first = np.nonzero(crosses)
    start, end = points[faces, first], points[faces, (first + 1) % 3]
    low, high = scene.faces.corners[faces, first, 2], scene.faces.corners[faces, (first + 1) % 3, 2]
    share = start.imag / (start.imag - end.imag)
    segments = np.column_stack([start.real + (end.real - start.real) * share, low + (high - low) * share])
    return faces[::2], segments.reshape(-1, 2, 2)


def faces_from_above(scene: Scene) -> np.ndarray:
    """Gives the faces that can be seen from above, lowest first."""
    assert scene.faces
    seen = np.flatnonzero(scene.faces.stances <= Stance.TOO_STEEP)
    return seen[np.argsort(scene.faces.corners[seen, :, 2].mean(axis=1), kind="stable")]
