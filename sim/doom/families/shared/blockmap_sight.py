"""Raven's P_SightPathTraverse, which Eternity and ZDoom have too. It finds its lines in the blockmap, not the BSP."""

from ....batch.values import NONE
from ....jit.compiler import inlined, part
from ....jit.primitives import i32
from ....jit.structs import Table
from ...level.records import Ray
from ...play.map.blockmap_lines import bundles_in, column_of, is_on_grid, row_of
from ...play.map.path_traverse import blocks_of_trace
from ...play.map.sides import point_on_divline_side
from ...play.map.sight import first_window, window_past
from ...state.mobj import Mobj
from ...state.world import World


@part
def side_in_sight(world: World, ray: Ray, x: int, y: int) -> bool:
    return point_on_divline_side(world, ray, x, y)


@part
def blocks_of_sight(world: World, x: int, y: int, end_x: int, end_y: int) -> Table[int]:
    return blocks_of_trace(world, x, y, end_x, end_y)


@inlined
def _separates(world: World, divider: Ray, other: Ray) -> bool:
    start_side = side_in_sight(world, divider, other.x, other.y)
    return start_side != side_in_sight(world, divider, i32(other.x + other.dx), i32(other.y + other.dy))


@inlined
def sees_through_blocks(world: World, looker: Mobj, other: Mobj) -> bool:
    level, ray = world.level, world.scratch.trace
    for end in looker, other:
        if not is_on_grid(level, column_of(world, end.x), row_of(world, end.y)):
            return False
    eye, bottom, top = first_window(looker, other)
    for block in blocks_of_sight(world, looker.x, looker.y, other.x, other.y):
        for bundle in bundles_in(level, block):
            for index in bundle.line:
                if index == NONE:
                    break
                if _separates(world, ray, level.lines[index]) and _separates(world, level.lines[index], ray):
                    bottom, top = window_past(world, level.lines[index], eye, bottom, top)
                    if top <= bottom or level.lines[index].blocks_sight:
                        return False
    return True
