"""The outlines of a map and its sectors as seen from above, for figures and reports."""

import numpy as np

from ..fixed import FRACUNIT

SCAN_LINES = np.array([8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]) / 16  # The nearest to the centre come first.
WIDEST_STRETCHES = 4


def outline_of(lines: np.ndarray) -> np.ndarray:
    """Gives x and y of the two ends of each line, in map units."""
    x, y, dx, dy = (lines[name] / FRACUNIT for name in ("x", "y", "dx", "dy"))
    return np.column_stack([x, y, x + dx, y + dy])


def rim_of(lines: np.ndarray, sector: int) -> np.ndarray:
    """Gives the outline of a sector, with each line turned so that the sector is on its right.

    A line that joins no other is left out: a control line is often drawn by itself, with any sector for its side.
    """
    front, back = lines["front"] == sector, lines["back"] == sector
    rim = np.vstack([outline_of(lines[front & ~back]), outline_of(lines[back & ~front])[:, [2, 3, 0, 1]]])
    starts, ends = rim[:, 0] + 1j * rim[:, 1], rim[:, 2] + 1j * rim[:, 3]
    return rim[np.isin(starts, ends) | np.isin(ends, starts)]


def rims_of(lines: np.ndarray, sectors: np.ndarray) -> dict[int, np.ndarray]:
    """Gives the outline of each of these sectors that has one, in time that grows only with the number of lines."""
    sides = np.concatenate([lines["front"], np.where(lines["back"] == lines["front"], -1, lines["back"])])
    order = np.argsort(sides, kind="stable")
    firsts, ends = sides[order].searchsorted(sectors), sides[order].searchsorted(sectors, "right")
    places = zip(sectors.tolist(), firsts.tolist(), ends.tolist(), strict=True)
    rims = {sector: rim_of(lines[order[first:end] % len(lines)], sector) for sector, first, end in places}
    return {sector: rim for sector, rim in rims.items() if len(rim)}


def is_inside(rim: np.ndarray, x: float, y: float) -> bool:
    """Says whether a point is inside an outline, by counting the lines that a ray to the east crosses."""
    start_x, start_y, end_x, end_y = rim[(rim[:, 1] > y) != (rim[:, 3] > y)].T
    return bool((start_x + (y - start_y) / (end_y - start_y) * (end_x - start_x) > x).sum() % 2)


def box_of(rim: np.ndarray) -> tuple[float, float, float, float]:
    """Gives the west, east, south and north edges of some lines."""
    return rim[:, ::2].min(), rim[:, ::2].max(), rim[:, 1::2].min(), rim[:, 1::2].max()


def _clearances(rim: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Gives the distance from each point, which is a complex number, to the nearest line."""
    starts = rim[:, 0] + 1j * rim[:, 1]
    vectors, offsets = rim[:, 2] + 1j * rim[:, 3] - starts, points[:, np.newaxis] - starts
    along = np.clip((offsets * vectors.conj()).real / np.maximum(abs(vectors) ** 2, 1e-9), 0, 1)
    return abs(offsets - along * vectors).min(axis=1)


def middle_of(rim: np.ndarray) -> tuple[float, float] | None:
    """Gives a roomy point inside an outline, in whole units if there is room. A convex one has it near its centre.

    The point is the middle of one of the stretches in which some lines from west to east cross the outline.
    """
    if not len(rim):
        return None
    _, _, south, north = box_of(rim)
    points = []
    for y in south + (north - south) * SCAN_LINES:
        start_x, start_y, end_x, end_y = rim[(rim[:, 1] > y) != (rim[:, 3] > y)].T
        crossings = np.sort(start_x + (y - start_y) / (end_y - start_y) * (end_x - start_x))
        west, east = crossings[: len(crossings) // 2 * 2].reshape(-1, 2).T
        points += ((west + east)[np.argsort(west - east)[:WIDEST_STRETCHES]] / 2 + 1j * y).tolist()
    if not points:
        return None
    clearances = _clearances(rim, np.array(points))
    best = int(np.argmax(clearances >= 0.95 * clearances.max()))
    x, y = points[best].real, points[best].imag
    return (round(x), round(y)) if clearances[best] > 1 else (x, y)
