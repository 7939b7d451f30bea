"""How a chasing monster picks its direction [P_NewChaseDir]. It tries each candidate by really stepping."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ..fixed import FRACUNIT
from ..state import Mobj, World
from .arithmetic import bearing, cosine, sine, wrapped
from .blocks import touched_lines
from .chance import Purpose, roll
from .lifetime import is_living
from .walking import NO_DIRECTION, step

EAST, NORTH_EAST, NORTH, NORTH_WEST, WEST, SOUTH_WEST, SOUTH, SOUTH_EAST = range(8)
NEAR_ENOUGH = 10 * FRACUNIT
SWAPS_AXES_ABOVE = 200
MINDS_LIFT_BELOW = 230
LEDGE_REPULSION = 32


@inlined
def _shares_lift_with_target(world: World, mobj: Mobj) -> bool:
    sector = world.sectors[mobj.sector]
    if not (sector.is_lift and world.rules.monsters_stay_on_lifts and is_living(world, mobj.target)):
        return False
    return world.sectors[world.mobjs[mobj.target].sector].tag == sector.tag


@kernel
def chase_step(world: World, mobj: Mobj) -> bool:
    minds_lift = _shares_lift_with_target(world, mobj)
    if not step(world, mobj, mobj.direction):
        return False
    if minds_lift and not world.sectors[mobj.sector].is_lift:
        if roll(world, mobj, Purpose.STAY_ON_LIFT) < MINDS_LIFT_BELOW:
            mobj.direction = NO_DIRECTION
    return True


@kernel
def _sets_off(world: World, mobj: Mobj, direction: int, barred: int) -> bool:
    if direction == barred or direction == NO_DIRECTION:
        return False
    mobj.direction = direction
    if not chase_step(world, mobj):
        return False
    mobj.move_count = roll(world, mobj, Purpose.MOVE_COUNT) & 15
    return True


@inlined
def _diagonal(dx: int, dy: int) -> int:
    if dy < 0:
        return SOUTH_EAST if dx > 0 else SOUTH_WEST
    return NORTH_EAST if dx > 0 else NORTH_WEST


@part
def head_along(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """Says whether any direction would do."""
    old, is_direct = mobj.direction, mobj.is_leaving_ledge
    reverse = NO_DIRECTION if old == NO_DIRECTION else old ^ 4
    first = EAST if dx > NEAR_ENOUGH else WEST if dx < -NEAR_ENOUGH else NO_DIRECTION
    second = NORTH if dy > NEAR_ENOUGH else SOUTH if dy < -NEAR_ENOUGH else NO_DIRECTION
    if first != NO_DIRECTION and second != NO_DIRECTION and _sets_off(world, mobj, _diagonal(dx, dy), reverse):
        return True
    if not is_direct and (roll(world, mobj, Purpose.AXIS_ORDER) > SWAPS_AXES_ABOVE or abs(dy) > abs(dx)):
        first, second = second, first
    for direction in first, second, NO_DIRECTION if is_direct else old:
        if _sets_off(world, mobj, direction, NO_DIRECTION if is_direct else reverse):
            return True
    is_anticlockwise = roll(world, mobj, Purpose.SEARCH_ORDER) & 1
    for turn in range(8):
        if _sets_off(world, mobj, turn if is_anticlockwise else 7 - turn, reverse):
            return True
    if _sets_off(world, mobj, reverse, NO_DIRECTION):
        return True
    mobj.direction = NO_DIRECTION
    return False


@kernel
def _away_from_ledges(world: World, mobj: Mobj) -> tuple[int, int]:
    dx = dy = 0
    for index in touched_lines(world, mobj.x, mobj.y, mobj.radius):
        line = world.level.lines[index]
        if line.back == NONE:
            continue
        front, back = world.sectors[line.front].floor, world.sectors[line.back].floor
        if max(front, back) == mobj.z and min(front, back) < mobj.z - world.rules.deepest_drop:
            angle = bearing(world, line.dx, line.dy) if back > front else bearing(world, -line.dx, -line.dy)
            dx -= LEDGE_REPULSION * sine(world, angle)
            dy += LEDGE_REPULSION * cosine(world, angle)
    return dx, dy


@kernel
def choose_direction(world: World, mobj: Mobj) -> None:
    overhangs = mobj.z <= mobj.floorz and mobj.floorz - mobj.dropoffz > world.rules.deepest_drop
    minds_ledges = world.rules.walkers_heed_ledges and not (mobj.drops_off or mobj.floats or mobj.is_on_thing)
    dx, dy = _away_from_ledges(world, mobj) if overhangs and minds_ledges else (0, 0)
    backs_off = dx != 0 or dy != 0
    if not backs_off:
        target = world.mobjs[mobj.target]
        dx, dy = wrapped(world, target.x - mobj.x), wrapped(world, target.y - mobj.y)
    mobj.is_leaving_ledge = backs_off and world.rules.ledges_are_left_directly
    head_along(world, mobj, dx, dy)
    mobj.is_leaving_ledge = False
    if backs_off:
        mobj.move_count = 1
