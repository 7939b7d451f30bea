"""A mobj's clearance: a box in which its centre can go anywhere and meet no line, other sector or other mobj."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import span
from ..fixed import FRACUNIT, PATCH_SHIFT, PATCHES_ACROSS_A_BLOCK
from ..level.records import Level
from ..state import Box, Mobj, World
from .bsp import is_within_sector
from .friction import is_holding_keys
from .goals import keep_out_of_goal
from .neighbours import is_tangible
from .pushers import feels_point_pushers

FURTHEST = 1 << 30  # more than a glide can cover, and little enough for 32-bit lanes
LEAST_ROOM = 32 * FRACUNIT  # with less on a map, a glide would be too short to pay for boarding
MOST_ROOM = 4096 * FRACUNIT
EXPECTED_SPEED_GAIN = 8 * FRACUNIT  # of a mobj that is being driven or pushed


@kernel
def _is_free_of_lines(level: Level, left: int, right: int, bottom: int, top: int) -> bool:
    """Whether the area is on the grid, and no line's bounding box reaches any of its patches."""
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
    level, room = world.level, LEAST_ROOM
    box.left = box.right = int(mobj.x)
    box.bottom = box.top = int(mobj.y)
    while room <= MOST_ROOM and _grow(level, box, mobj.radius, (room, room), (room, room)):
        room *= 2
    if room == LEAST_ROOM:
        return False
    while room <= MOST_ROOM:  # then along the way that it is going
        in_x = (room, 0) if mobj.momx < 0 else (0, room)
        in_y = (room, 0) if mobj.momy < 0 else (0, room)
        if not (_grow(level, box, mobj.radius, in_x, (0, 0)) | _grow(level, box, mobj.radius, (0, 0), in_y)):
            break
        room *= 2
    return is_within_sector(world, box, mobj.sector)


@inlined
def _keep_clear(box: Box, x: int, y: int, dx: int, dy: int, room: int) -> None:
    """Lets the centre at (x, y) come at most `room` nearer to something, on the axis where it is further off."""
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
    """How much of a gap the mobj is likely to need, as a weight: its speed towards the other."""
    if not mobj.is_stirred:
        return 0
    speed = (mobj.momx if dx > 0 else -mobj.momx) if abs(dx) >= abs(dy) else (mobj.momy if dy > 0 else -mobj.momy)
    gain = EXPECTED_SPEED_GAIN if mobj.is_scrolled or is_holding_keys(world, mobj) else 0
    return (max(int(speed) + gain, 0) >> 12) + 1


@inlined
def _can_meet(mobj: Mobj, other: Mobj) -> bool:
    if other.is_removed or other.index == mobj.index:
        return False
    if (mobj.is_missile and mobj.target == other.index) or (other.is_missile and other.target == mobj.index):
        return False
    return is_tangible(other) or (is_tangible(mobj) and other.is_stirred)


@inlined
def _clear_of_mobjs(world: World, mobj: Mobj, box: Box) -> bool:
    """Two mobjs that both move share the gap between them, so their clearances cannot bring them together."""
    x, y = int(mobj.x), int(mobj.y)
    for other in span(world.mobjs, 0, world.mobj_count):
        if _can_meet(mobj, other):
            dx, dy = int(other.x) - x, int(other.y) - y
            gap = min(max(abs(dx), abs(dy)) - mobj.radius - other.radius, 2 * FURTHEST)
            if gap < 0:
                return False
            claim = _claim(world, mobj, dx, dy)
            _keep_clear(box, x, y, dx, dy, gap * claim // (claim + _claim(world, other, -dx, -dy)))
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
def find_clearance(world: World, mobj: Mobj, box: Box) -> bool:
    """Says whether there is one worth using."""
    if world.level.is_endless:
        box.left, box.right = int(mobj.x) - FURTHEST, int(mobj.x) + FURTHEST
        box.bottom, box.top = int(mobj.y) - FURTHEST, int(mobj.y) + FURTHEST
    elif not _clear_of_map(world, mobj, box):
        return False
    is_alone = _clear_of_mobjs(world, mobj, box) and _clear_of_point_pushers(world, mobj, box)
    return is_alone and keep_out_of_goal(world, mobj, box)
