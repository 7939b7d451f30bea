"""Sight that finds its lines by walking the blockmap, and not the BSP."""

from ...jit.compiler import inlined, kernel
from ...jit.primitives import i32
from ...levels.records import Line, Ray
from ...units import NONE
from ...worlds.records import Mobj, World
from ..arithmetic import mul
from ..blocks import bundles_of, is_on_grid
from ..paths import MOST_READINGS, begin_path, follow_path
from ..sides import is_behind_line
from ..sight import first_window, window_past


@kernel
def _is_behind(ray: Ray, x: int, y: int) -> bool:
    """The trace test, for a ray of any length."""
    if ray.dx == 0 or ray.dy == 0:
        return is_behind_line(ray, x, y)
    px, py = i32(x - ray.x), i32(y - ray.y)
    if (ray.dx ^ ray.dy ^ px ^ py) < 0:
        return (ray.dy ^ px) < 0
    return mul(py >> 8, ray.dx >> 8) >= mul(ray.dy >> 8, px >> 8)


@inlined
def _cross(ray: Ray, line: Line) -> bool:
    if _is_behind(ray, line.x, line.y) == _is_behind(ray, i32(line.x + line.dx), i32(line.y + line.dy)):
        return False
    return _is_behind(line, ray.x, ray.y) != _is_behind(line, i32(ray.x + ray.dx), i32(ray.y + ray.dy))


@inlined
def sees_through_blocks(world: World, looker: Mobj, other: Mobj) -> bool:
    level = world.level
    eye, bottom, top = first_window(looker, other)
    column, row = begin_path(world, looker.x, looker.y, other.x, other.y)
    if not (is_on_grid(level, column.block, row.block) and is_on_grid(level, column.last_block, row.last_block)):
        return False
    for _ in range(MOST_READINGS):
        for bundle in bundles_of(level, column.block, row.block):
            for index in bundle.line:
                if index != NONE and _cross(world.scratch.ray, level.lines[index]):
                    bottom, top = window_past(world, level.lines[index], eye, bottom, top)
                    if top <= bottom:
                        return False
        goes_on, column, row = follow_path(column, row)
        if not (goes_on and is_on_grid(level, column.block, row.block)):
            break
    return True
