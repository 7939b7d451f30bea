"""Finding the faces near a player, and what lies over a point."""

import math

from ...jit.compiler import inlined
from ...jit.primitives import span
from ...jit.structs import Table
from ..state import Edge, Entry, Face, Grid
from .vectors import Vector


@inlined
def entries_near(grid: Grid, x: float, y: float, z: float) -> Table[Entry]:
    cell = (math.floor(y * grid.per_metre) & grid.rows - 1) * grid.columns
    cell += math.floor(x * grid.per_metre) & grid.columns - 1
    if grid.storeys > 1:  # With this branch, the processor need not wait for the last tic's z in a low level.
        cell += (math.floor(z * grid.per_metre_up) & grid.storeys - 1) * grid.rows * grid.columns
    return span(grid.entries, grid.starts[cell], grid.starts[cell + 1])


@inlined
def is_within_reach(face: Face, x: float, y: float, reach: float) -> bool:
    """Tells whether a square of this half-width overlaps the face's bounds."""
    return max(max(face.west - x, x - face.east), max(face.south - y, y - face.north)) <= reach


@inlined
def corners(face: Face, x: float, y: float, z: float) -> tuple[Vector, Vector, Vector]:
    """Gives the face's corners relative to a point, lowest first."""
    return (
        Vector(face.low_x - x, face.low_y - y, face.low - z),
        Vector(face.middle_x - x, face.middle_y - y, face.middle - z),
        Vector(face.high_x - x, face.high_y - y, face.high - z),
    )


@inlined
def inside(edge: Edge, x: float, y: float) -> float:
    return edge.east * x + edge.north * y + edge.offset


@inlined
def depth_in(face: Face, x: float, y: float) -> float:
    """Gives how far a point is inside a face, seen from above.

    Outside, it is minus the half-width of the least square round the point that reaches inside all three edges.
    """
    return min(min(inside(face.first_edge, x, y), inside(face.second_edge, x, y)), inside(face.third_edge, x, y))


@inlined
def covers(face: Face, x: float, y: float) -> bool:
    """Tells whether the face is straight above or below the point."""
    return face.facing != 0 and depth_in(face, x, y) >= 0


@inlined
def height_at(face: Face, x: float, y: float) -> float:
    """Gives the height of the face's plane at a point."""
    return face.origin_z + face.slope_x * x + face.slope_y * y
