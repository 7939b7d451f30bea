"""A mobj's clearance: a box in which its centre can go anywhere, and meet no line, other sector or other mobj."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import span
from ..fixed import FRACUNIT, PATCH_SHIFT, PATCHES_ACROSS_A_BLOCK
from ..level.records import Level
from ..play.map.sectors import root_node
from ..play.movement.friction import is_holding_keys
from ..play.movement.pushers import feels_point_pushers
from ..state.flags import MF_MISSILE, MIF_REMOVED, MIF_SCROLLING, TANGIBLE_FLAGS
from ..state.mobj import Mobj
from ..state.scratch import Box
from ..state.world import World
from .cells import survey_box

FURTHEST = 1 << 30  # This is more than a lane can cover, and little enough for 32 bits.
LEAST_CLEARANCE = 32 * FRACUNIT  # With less on a map, the SIMD loop would end too soon to pay for packing.
MOST_CLEARANCE = 4096 * FRACUNIT
EXPECTED_SPEED_GAIN = 8 * FRACUNIT  # A mobj that is being driven or pushed is taken to speed up by this much.


@kernel
def _is_free_of_lines(level: Level, left: int, right: int, bottom: int, top: int) -> bool:
    """Says whether the area is on the grid, and no line's bounding box reaches any of its patches."""
    stride = level.columns * PATCHES_ACROSS_A_BLOCK + 1
    west, east = (left - level.origin_x) >> PATCH_SHIFT, ((right - level.origin_x) >> PATCH_SHIFT) + 1
    south, north = (bottom - level.origin_y) >> PATCH_SHIFT, ((top - level.origin_y) >> PATCH_SHIFT) + 1
    if west < 0 or south < 0 or east >= stride or north > level.rows * PATCHES_ACROSS_A_BLOCK:
        return False
    sums = level.lined_patches
    north_sum = sums[north * stride + east] - sums[north * stride + west]
    return north_sum == sums[south * stride + east] - sums[south * stride + west]


@kernel
def _grow(level: Level, box: Box, radius: int, in_x: tuple[int, int], in_y: tuple[int, int]) -> bool:
    """Moves each side of the box outwards by its amount, if that keeps the mobj clear of lines."""
    (west, east), (south, north) = in_x, in_y
    left, right, bottom, top = box.left - west, box.right + east, box.bottom - south, box.top + north
    if not _is_free_of_lines(level, left - radius, right + radius, bottom - radius, top + radius):
        return False
    box.left, box.right, box.bottom, box.top = left, right, bottom, top
    return True


@inlined
def _clear_of_map(world: World, mobj: Mobj, box: Box) -> bool:
    """The box grows on every side, and then along the way that the mobj is going."""
    level, room = world.level, LEAST_CLEARANCE
    box.left = box.right = int(mobj.x)
    box.bottom = box.top = int(mobj.y)
    while room <= MOST_CLEARANCE and _grow(level, box, mobj.radius, (room, room), (room, room)):
        room *= 2
    if room == LEAST_CLEARANCE:
        return False
    while room <= MOST_CLEARANCE:
        in_x = (room, 0) if mobj.momx < 0 else (0, room)
        in_y = (room, 0) if mobj.momy < 0 else (0, room)
        if not (_grow(level, box, mobj.radius, in_x, (0, 0)) | _grow(level, box, mobj.radius, (0, 0), in_y)):
            break
        room *= 2
    return survey_box(world, box, root_node(level)) == ~mobj.sector


@inlined
def _keep_clear(box: Box, x: int, y: int, dx: int, dy: int, room: int) -> None:
    """Lets the centre at (x, y) come at most `room` nearer to something, on the axis where that is further off."""
    if abs(dx) >= abs(dy):
        if dx > 0:
            box.right = min(box.right, x + room)
        else:
            box.left = max(box.left, x - room)
    elif dy > 0:
        box.top = min(box.top, y + room)
    else:
        box.bottom = max(box.bottom, y - room)


@kernel
def _claim(world: World, mobj: Mobj, dx: int, dy: int) -> int:
    """Gives a weight for how much of a gap the mobj is likely to need, which goes by its speed towards the other."""
    if world.caches[mobj.index].is_asleep:
        return 0
    speed = (mobj.momx if dx > 0 else -mobj.momx) if abs(dx) >= abs(dy) else (mobj.momy if dy > 0 else -mobj.momy)
    gain = EXPECTED_SPEED_GAIN if mobj.intflags & MIF_SCROLLING or is_holding_keys(world, mobj) else 0
    return (max(int(speed) + gain, 0) >> 12) + 1


@inlined
def _can_meet(world: World, mobj: Mobj, other: Mobj) -> bool:
    if other.intflags & MIF_REMOVED or other.index == mobj.index:
        return False
    if mobj.flags & MF_MISSILE and mobj.target == other.index:
        return False
    if other.flags & MF_MISSILE and other.target == mobj.index:
        return False
    is_awake = not world.caches[other.index].is_asleep
    return other.flags & TANGIBLE_FLAGS != 0 or (mobj.flags & TANGIBLE_FLAGS != 0 and is_awake)


@inlined
def _gap_between(mobj: Mobj, other: Mobj) -> tuple[int, int, int]:
    dx, dy = int(other.x) - int(mobj.x), int(other.y) - int(mobj.y)
    return dx, dy, min(max(abs(dx), abs(dy)) - mobj.radius - other.radius, 2 * FURTHEST)


@inlined
def _clear_of_mobjs(world: World, mobj: Mobj, box: Box) -> bool:
    """Two mobjs that both move share the gap between them, so their clearances cannot bring them together."""
    x, y = int(mobj.x), int(mobj.y)
    for other in span(world.mobjs, 0, world.mobjs_used):
        if _can_meet(world, mobj, other):
            dx, dy, gap = _gap_between(mobj, other)
            if gap < 0:
                return False
            claim = _claim(world, mobj, dx, dy)
            _keep_clear(box, x, y, dx, dy, gap * claim // (claim + _claim(world, other, -dx, -dy)))
    for scenery in world.scenery:
        if scenery.mobj.flags & TANGIBLE_FLAGS:
            dx, dy, gap = _gap_between(mobj, scenery.mobj)
            if gap < 0:
                return False
            _keep_clear(box, x, y, dx, dy, gap)
    return True


@inlined
def _clear_of_point_pushers(world: World, mobj: Mobj, box: Box) -> bool:
    for pusher in world.point_pushers:
        if pusher.thing != NONE and feels_point_pushers(world, mobj):
            dx, dy = pusher.x - mobj.x, pusher.y - mobj.y
            gap = max(abs(dx), abs(dy)) - 2 * pusher.magnitude * FRACUNIT
            if gap < 0:
                return False
            _keep_clear(box, mobj.x, mobj.y, dx, dy, gap)
    return True


@inlined
def _clear_of_goal(world: World, mobj: Mobj, box: Box) -> bool:
    """Only the exact path notes an arrival."""
    goal = world.setup
    if not goal.has_goal or mobj.label == NONE or world.tallies[mobj.label].goal_tic != NONE:
        return True
    widest_gap = max(max(goal.west - mobj.x, mobj.x - goal.east), max(goal.south - mobj.y, mobj.y - goal.north))
    if widest_gap <= 0:
        return mobj.z == mobj.floorz and not goal.low <= mobj.z <= goal.high
    if widest_gap == goal.west - mobj.x:
        box.right = min(box.right, goal.west - 1)
    elif widest_gap == mobj.x - goal.east:
        box.left = max(box.left, goal.east + 1)
    elif widest_gap == goal.south - mobj.y:
        box.top = min(box.top, goal.south - 1)
    else:
        box.bottom = max(box.bottom, goal.north + 1)
    return True


@inlined
def find_clearance(world: World, mobj: Mobj, box: Box) -> bool:
    """Says whether there is one worth using."""
    if world.level.is_endless:
        box.left, box.right = int(mobj.x) - FURTHEST, int(mobj.x) + FURTHEST
        box.bottom, box.top = int(mobj.y) - FURTHEST, int(mobj.y) + FURTHEST
    elif not _clear_of_map(world, mobj, box):
        return False
    is_alone = _clear_of_mobjs(world, mobj, box) and _clear_of_point_pushers(world, mobj, box)
    return is_alone and _clear_of_goal(world, mobj, box)
