"""Whether one mobj can see another [P_CheckSight]."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import i32, span
from ..level.records import Line, Ray
from ..state import Mobj, World
from .arithmetic import aim, div
from .bsp import root, subsector_at
from .sides import BACK, FRONT, rough_fraction, sight_side


@inlined
def _is_rejected(world: World, looker: Mobj, other: Mobj) -> bool:
    bit, reject = looker.sector * len(world.sectors) + other.sector, world.level.reject
    return bit >> 3 < len(reject) and reject[bit >> 3] >> (bit & 7) & 1 == 1


@kernel
def _water_hides(world: World, swimmer: Mobj, other: Mobj) -> bool:
    sector = world.sectors[swimmer.sector]
    if not sector.has_water:
        return False
    is_under_surface = swimmer.z + swimmer.height <= sector.surface <= other.z
    return is_under_surface or other.z + swimmer.height <= sector.false_ceiling <= swimmer.z


@kernel
def _crosses(world: World, ray: Ray, line: Line) -> bool:
    end_x, end_y = i32(ray.x + ray.dx), i32(ray.y + ray.dy)
    if world.rules.sight_skips_distant_lines:
        if line.left > max(ray.x, end_x) or line.right < min(ray.x, end_x):
            return False
        if line.bottom > max(ray.y, end_y) or line.top < min(ray.y, end_y):
            return False
    if sight_side(world, ray, line.x, line.y) == sight_side(world, ray, i32(line.x + line.dx), i32(line.y + line.dy)):
        return False
    return sight_side(world, line, ray.x, ray.y) != sight_side(world, line, end_x, end_y)


@part
def sight_fraction(world: World, ray: Ray, line: Ray) -> int:
    return rough_fraction(ray, line)


@inlined
def window_past(world: World, line: Line, eye: int, bottom: int, top: int) -> tuple[int, int]:
    """What is left of the window of slopes after a crossed line. It is shut if top is not above bottom."""
    if line.back == NONE:
        return top, top
    front, back = world.sectors[line.front], world.sectors[line.back]
    floor, ceiling = max(front.floor, back.floor), min(front.ceiling, back.ceiling)
    if floor >= ceiling:
        return top, top
    fraction = sight_fraction(world, world.scratch.ray, line)
    if front.floor != back.floor or world.rules.level_lines_narrow_sight:
        bottom = max(bottom, div(i32(floor - eye), fraction))
    if front.ceiling != back.ceiling or world.rules.level_lines_narrow_sight:
        top = min(top, div(i32(ceiling - eye), fraction))
    return bottom, top


@inlined
def first_window(looker: Mobj, other: Mobj) -> tuple[int, int, int]:
    """The height of the eye, and the slopes from it to the other's feet and head."""
    eye = looker.z + looker.height - (looker.height >> 2)
    return eye, i32(other.z - eye), i32(other.z + other.height - eye)


@inlined
def _is_seamless(world: World, line: Line) -> bool:
    if line.back == NONE or not line.is_two_sided:
        return False
    front, back = world.sectors[line.front], world.sectors[line.back]
    return front.floor == back.floor and front.ceiling == back.ceiling


@part
def has_line_of_sight(world: World, looker: Mobj, other: Mobj) -> bool:
    """Through the lines of the subsectors that the BSP finds on the way."""
    level, ray, waiting = world.level, world.scratch.ray, world.scratch.nodes
    aim(ray, looker.x, looker.y, other.x, other.y)
    eye, bottom, top = first_window(looker, other)
    waiting[0], depth = root(level), 1
    while depth > 0:
        depth -= 1
        child = waiting[depth]
        while child >= 0:
            node = level.nodes[child]
            side = BACK if sight_side(world, node, looker.x, looker.y) == BACK else FRONT
            if sight_side(world, node, other.x, other.y) != side:
                waiting[depth] = node.front if side == BACK else node.back
                depth += 1
            child = node.back if side == BACK else node.front
        subsector = level.subsectors[~child]
        for seg in span(level.segs, subsector.first_seg, subsector.end_seg):
            line = level.lines[seg.line]
            if not _is_seamless(world, line) and _crosses(world, ray, line):
                bottom, top = window_past(world, line, eye, bottom, top)
                if top <= bottom or not line.is_two_sided:
                    return False
    return True


@kernel
def can_see(world: World, looker: Mobj, other: Mobj) -> bool:
    level = world.level
    if level.is_endless:
        return True
    if _is_rejected(world, looker, other) or _water_hides(world, looker, other) or _water_hides(world, other, looker):
        return False
    if world.rules.sight_within_subsector_is_free and looker.sector == other.sector:
        if subsector_at(level, looker.linked_x, looker.linked_y) == subsector_at(level, other.linked_x, other.linked_y):
            return True
    return has_line_of_sight(world, looker, other)
