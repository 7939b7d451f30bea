"""Sight that finds its lines by walking the blockmap, and not the BSP."""

from ....batch.values import NONE
from ....jit.compiler import inlined, part
from ....jit.primitives import i32
from ....jit.structs import Table
from ...level.records import Line, Ray
from ...state import Mobj, World
from ..blocks import bundles_in, column_of, is_on_grid, row_of
from ..paths import blocks_of_trace
from ..sight import first_window, window_past
from .exact_sides import is_behind_trace


@part
def is_behind_in_sight(world: World, ray: Ray, x: int, y: int) -> bool:
    return is_behind_trace(world, ray, x, y)


@part
def blocks_of_sight(world: World, x: int, y: int, end_x: int, end_y: int) -> Table[int]:
    return blocks_of_trace(world, x, y, end_x, end_y)


@inlined
def _separates(world: World, divider: Ray, other: Ray) -> bool:
    is_start_behind = is_behind_in_sight(world, divider, other.x, other.y)
    return is_start_behind != is_behind_in_sight(world, divider, i32(other.x + other.dx), i32(other.y + other.dy))


@inlined
def _cross(world: World, ray: Ray, line: Line) -> bool:
    return _separates(world, ray, line) and _separates(world, line, ray)


@inlined
def sees_through_blocks(world: World, looker: Mobj, other: Mobj) -> bool:
    level = world.level
    for end in looker, other:
        if not is_on_grid(level, column_of(world, end.x), row_of(world, end.y)):
            return False
    eye, bottom, top = first_window(looker, other)
    for block in blocks_of_sight(world, looker.x, looker.y, other.x, other.y):
        for bundle in bundles_in(level, block):
            for index in bundle.line:
                if index != NONE and _cross(world, world.scratch.ray, level.lines[index]):
                    bottom, top = window_past(world, level.lines[index], eye, bottom, top)
                    if top <= bottom:
                        return False
    return True
