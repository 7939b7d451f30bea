"""The outlines of a map and its sectors as seen from above, for figures and reports."""

import numpy as np

from ..fixed import FRACUNIT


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


def is_inside(rim: np.ndarray, x: float, y: float) -> bool:
    """Says whether a point is inside an outline, by counting the lines that a ray to the east crosses."""
    start_x, start_y, end_x, end_y = rim[(rim[:, 1] > y) != (rim[:, 3] > y)].T
    return bool((start_x + (y - start_y) / (end_y - start_y) * (end_x - start_x) > x).sum() % 2)
