"""Whether one mobj can see another: Doom's P_CheckSight."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import i32, span
from ...level.records import Line, Ray
from ...state.mobj import Mobj
from ...state.world import World
from ..fixed_math import fixed_div, set_ray
from .blockmap_lines import begin_reading_lines, note_line_read
from .sectors import line_opening, point_in_subsector, root_node
from .sides import BACK, FRONT, divline_side, rough_intercept_vector


@inlined
def is_rejected(world: World, looker: Mobj, other: Mobj) -> bool:
    bit, reject = looker.sector * len(world.sectors) + other.sector, world.level.reject
    return bit >> 3 < len(reject) and reject[bit >> 3] >> (bit & 7) & 1 == 1


@inlined
def _water_hides(world: World, swimmer: Mobj, other: Mobj) -> bool:
    """Boom lets no one see through the surface or the false ceiling of deep water."""
    if not world.sector_defs[swimmer.sector].has_water:
        return False
    control = world.sectors[world.sector_defs[swimmer.sector].heightsec]
    is_under_surface = swimmer.z + swimmer.height <= control.floor <= other.z
    return is_under_surface or other.z + swimmer.height <= control.ceiling <= swimmer.z


@kernel
def _crosses(world: World, ray: Ray, line: Line) -> bool:
    end_x, end_y = i32(ray.x + ray.dx), i32(ray.y + ray.dy)
    if world.rules.sight_skips_distant_lines:
        if line.left > max(ray.x, end_x) or line.right < min(ray.x, end_x):
            return False
        if line.bottom > max(ray.y, end_y) or line.top < min(ray.y, end_y):
            return False
    start_side = divline_side(world, ray, line.x, line.y)
    if start_side == divline_side(world, ray, i32(line.x + line.dx), i32(line.y + line.dy)):
        return False
    return divline_side(world, line, ray.x, ray.y) != divline_side(world, line, end_x, end_y)


@part
def sight_fraction(world: World, ray: Ray, line: Ray) -> int:
    """Doom's P_InterceptVector2."""
    return rough_intercept_vector(ray, line)


@inlined
def window_past(world: World, line: Line, eye: int, bottom: int, top: int) -> tuple[int, int]:
    """Gives what is left of the window of slopes after a crossed line. It is shut unless top is above bottom."""
    if line.back == NONE:
        return top, top
    floor, ceiling = line_opening(world, line)
    if floor >= ceiling:
        return top, top
    front, back = world.sectors[line.front], world.sectors[line.back]
    fraction = sight_fraction(world, world.scratch.trace, line)
    if front.floor != back.floor or world.rules.level_lines_narrow_sight:
        bottom = max(bottom, fixed_div(i32(floor - eye), fraction))
    if front.ceiling != back.ceiling or world.rules.level_lines_narrow_sight:
        top = min(top, fixed_div(i32(ceiling - eye), fraction))
    return bottom, top


@inlined
def first_window(looker: Mobj, other: Mobj) -> tuple[int, int, int]:
    """Gives the height of the eye, and the slopes from it to the other's feet and head."""
    eye = looker.z + looker.height - (looker.height >> 2)
    return eye, i32(other.z - eye), i32(other.z + other.height - eye)


@inlined
def _is_seamless(world: World, line: Line) -> bool:
    if line.back == NONE or not line.is_two_sided or line.blocks_sight:
        return False
    front, back = world.sectors[line.front], world.sectors[line.back]
    return front.floor == back.floor and front.ceiling == back.ceiling


@part
def has_line_of_sight(world: World, looker: Mobj, other: Mobj) -> bool:
    """Doom's P_CrossBSPNode and P_CrossSubsector. It reads the lines of the subsectors on the way."""
    level, ray, waiting = world.level, world.scratch.trace, world.scratch.nodes
    set_ray(ray, looker.x, looker.y, other.x, other.y)
    eye, bottom, top = first_window(looker, other)
    waiting[0], depth = root_node(level), 1
    begin_reading_lines(world)
    while depth > 0:
        depth -= 1
        child = waiting[depth]
        while child >= 0:
            node = level.nodes[child]
            side = BACK if divline_side(world, node, looker.x, looker.y) == BACK else FRONT
            if divline_side(world, node, other.x, other.y) != side:
                waiting[depth] = node.front if side == BACK else node.back
                depth += 1
            child = node.back if side == BACK else node.front
        subsector = level.subsectors[~child]
        for seg in span(level.segs, subsector.first_seg, subsector.end_seg):
            line = level.lines[seg.line]
            note_line_read(world, seg.line)
            if not _is_seamless(world, line) and _crosses(world, ray, line):
                bottom, top = window_past(world, line, eye, bottom, top)
                if top <= bottom or not line.is_two_sided or line.blocks_sight:
                    return False
    return True


@inlined
def _subsector_of(world: World, mobj: Mobj) -> int:
    return point_in_subsector(world.level, world.links[mobj.index].x, world.links[mobj.index].y)


@kernel
def check_sight(world: World, looker: Mobj, other: Mobj) -> bool:
    if world.level.is_endless:
        return True
    if is_rejected(world, looker, other) or _water_hides(world, looker, other) or _water_hides(world, other, looker):
        return False
    if world.rules.sight_within_subsector_is_free and looker.sector == other.sector:
        if _subsector_of(world, looker) == _subsector_of(world, other):
            return True
    return has_line_of_sight(world, looker, other)
