"""How a chasing monster picks its direction: Doom's P_NewChaseDir. It tries each candidate by really stepping."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ...fixed import FRACUNIT
from ...state.flags import MF_DROPOFF, MF_FLOAT, MIF_JUMPING, MIF_LEAVING_LEDGE, MIF_ONMOBJ
from ...state.mobj import Mobj
from ...state.world import World
from ..fixed_math import cosine, point_to_angle, sine, wrapped
from ..map.blockmap_lines import lines_under
from ..random import Pr, p_random
from ..spawn import is_living, set_intflag
from .move import (
    DI_EAST,
    DI_NODIR,
    DI_NORTH,
    DI_NORTHEAST,
    DI_NORTHWEST,
    DI_SOUTH,
    DI_SOUTHEAST,
    DI_SOUTHWEST,
    DI_WEST,
    step_in_direction,
)

NEAR_ENOUGH = 10 * FRACUNIT
SWAPS_AXES_ABOVE = 200
MINDS_LIFT_BELOW, MINDS_CEILING_BELOW = 230, 200
LEDGE_REPULSION = 32


@part
def is_on_lift(world: World, mobj: Mobj) -> bool:
    """MBF's P_IsOnLift. On a still map, it goes by the types that the lines had at load."""
    return world.sector_defs[mobj.sector].is_lift


@part
def ceiling_threat(world: World, mobj: Mobj) -> int:
    """MBF's P_IsUnderDamage. Gives 0 if no ceiling moves above the mobj, -1 if one falls, and otherwise 1."""
    return 0


@part
def may_jump(world: World, mobj: Mobj) -> bool:
    """Says whether this step may leave a ledge, in a family that has MBF's dogs."""
    return False


@inlined
def _shares_lift_with_target(world: World, mobj: Mobj) -> bool:
    if not (world.rules.monsters_stay_on_lifts and is_living(world, mobj.target)):
        return False
    has_same_tag = world.sector_defs[world.mobjs[mobj.target].sector].tag == world.sector_defs[mobj.sector].tag
    return has_same_tag and is_on_lift(world, mobj)


@kernel
def smart_move(world: World, mobj: Mobj) -> bool:
    """MBF's P_SmartMove: a step in the monster's own direction."""
    minds_lift = _shares_lift_with_target(world, mobj)
    minds_ceilings = world.rules.monster_avoid_hazards != 0 and ceiling_threat(world, mobj) == 0
    set_intflag(mobj, MIF_JUMPING, may_jump(world, mobj))
    has_moved = step_in_direction(world, mobj, mobj.movedir)
    mobj.intflags &= ~MIF_JUMPING
    if not has_moved:
        return False
    if minds_lift and p_random(world, mobj, Pr.stayonlift) < MINDS_LIFT_BELOW and not is_on_lift(world, mobj):
        mobj.movedir = DI_NODIR
    elif minds_ceilings:
        threat = ceiling_threat(world, mobj)
        if threat < 0 or (threat > 0 and p_random(world, mobj, Pr.avoidcrush) < MINDS_CEILING_BELOW):
            mobj.movedir = DI_NODIR
    return True


@kernel
def _try_walk(world: World, mobj: Mobj, direction: int, barred: int) -> bool:
    """Doom's P_TryWalk."""
    if direction == barred or direction == DI_NODIR:
        return False
    mobj.movedir = direction
    if not smart_move(world, mobj):
        return False
    mobj.movecount = p_random(world, mobj, Pr.trywalk) & 15
    return True


@inlined
def _diagonal(dx: int, dy: int) -> int:
    if dy < 0:
        return DI_SOUTHEAST if dx > 0 else DI_SOUTHWEST
    return DI_NORTHEAST if dx > 0 else DI_NORTHWEST


@part
def do_new_chase_dir(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """MBF's P_DoNewChaseDir. Says whether any direction would do."""
    old, is_direct = mobj.movedir, mobj.intflags & MIF_LEAVING_LEDGE != 0
    reverse = DI_NODIR if old == DI_NODIR else old ^ 4
    first = DI_EAST if dx > NEAR_ENOUGH else DI_WEST if dx < -NEAR_ENOUGH else DI_NODIR
    second = DI_NORTH if dy > NEAR_ENOUGH else DI_SOUTH if dy < -NEAR_ENOUGH else DI_NODIR
    if first != DI_NODIR and second != DI_NODIR and _try_walk(world, mobj, _diagonal(dx, dy), reverse):
        return True
    if not is_direct and (p_random(world, mobj, Pr.newchase) > SWAPS_AXES_ABOVE or abs(dy) > abs(dx)):
        first, second = second, first
    for direction in first, second, DI_NODIR if is_direct else old:
        if _try_walk(world, mobj, direction, DI_NODIR if is_direct else reverse):
            return True
    is_anticlockwise = p_random(world, mobj, Pr.newchasedir) & 1
    for tried in range(8):
        if _try_walk(world, mobj, tried if is_anticlockwise else 7 - tried, reverse):
            return True
    if _try_walk(world, mobj, reverse, DI_NODIR):
        return True
    mobj.movedir = DI_NODIR
    return False


@kernel
def _avoid_dropoff(world: World, mobj: Mobj) -> tuple[int, int]:
    """MBF's P_AvoidDropoff. Gives a vector that points away from the ledges under the monster."""
    dx = dy = 0
    for index in lines_under(world, mobj):
        line = world.level.lines[index]
        if line.back == NONE:
            continue
        front, back = world.sectors[line.front].floor, world.sectors[line.back].floor
        if max(front, back) == mobj.z and min(front, back) < mobj.z - world.rules.deepest_drop:
            sign = 1 if back > front else -1
            angle = point_to_angle(world, sign * line.dx, sign * line.dy)
            dx -= LEDGE_REPULSION * sine(world, angle)
            dy += LEDGE_REPULSION * cosine(world, angle)
    return dx, dy


@part
def retreats_from(world: World, mobj: Mobj, target: Mobj) -> bool:
    """Says whether the monster walks away from its target, in a family that has MBF's friends."""
    return False


@kernel
def new_chase_dir(world: World, mobj: Mobj) -> None:
    """Doom's P_NewChaseDir."""
    mobj.strafecount = 0
    overhangs = mobj.z <= mobj.floorz and mobj.floorz - mobj.dropoffz > world.rules.deepest_drop
    fears_ledges = not (mobj.flags & (MF_DROPOFF | MF_FLOAT) or mobj.intflags & MIF_ONMOBJ)
    dx, dy = _avoid_dropoff(world, mobj) if overhangs and fears_ledges and world.rules.walkers_heed_ledges else (0, 0)
    backs_off = dx != 0 or dy != 0
    if not backs_off and mobj.target != NONE:
        target = world.mobjs[mobj.target]
        dx, dy = wrapped(world, target.x - mobj.x), wrapped(world, target.y - mobj.y)
        if retreats_from(world, mobj, target):
            dx, dy = -dx, -dy
    set_intflag(mobj, MIF_LEAVING_LEDGE, backs_off and world.rules.ledges_are_left_directly)
    do_new_chase_dir(world, mobj, dx, dy)
    mobj.intflags &= ~MIF_LEAVING_LEDGE
    if backs_off:
        mobj.movecount = 1
    elif mobj.strafecount != 0:
        mobj.movecount = mobj.strafecount
