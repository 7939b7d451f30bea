"""A short cut through the turns of a mobj that slides across an open floor, for crowds too large for the SIMD loop.

Such a mobj remembers its friction and its push from turn to turn, until something disturbs it. A missile in
level flight is the same, with no friction.
"""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import fixed_mul
from ..fixed import FRACUNIT
from ..observe.tallies import note_push, tally_distance
from ..play.fixed_math import axis_speed
from ..play.movement.floors import effective_friction
from ..play.movement.friction import floor_friction, has_no_friction
from ..play.movement.pushers import apply_pushers, sector_push
from ..play.movement.xy_movement import SPLIT_SPEED
from ..state.caches import Cache
from ..state.flags import MF_FLOAT, MF_MISSILE, MF_NOBLOCKMAP, MF_NOGRAVITY, MIF_SCROLLING
from ..state.mobj import Mobj
from ..state.world import World
from .cells import is_open
from .eligibility import has_only_flags, has_open_heights, is_in_plain_sector
from .open_moves import is_surely_alone, move_unopposed
from .timers import has_endless_timer, stop_timer

MISSILE_FLAGS = MF_MISSILE | MF_NOBLOCKMAP | MF_NOGRAVITY


@part
def suits_open_floor(world: World, mobj: Mobj) -> bool:
    """A family can refuse a mobj that its own kernels would move differently."""
    return True


@inlined
def _flies_level(world: World, mobj: Mobj) -> bool:
    """Says whether the mobj is a missile that keeps its speed and its height.

    The short cut does not update `top_z`, so the tally must have that height already.
    """
    if mobj.flags & (MISSILE_FLAGS | MF_FLOAT) != MISSILE_FLAGS or world.sector_defs[mobj.sector].has_water:
        return False
    is_tallied = mobj.label == NONE or world.tallies[mobj.label].top_z >= mobj.z
    return is_tallied and axis_speed(mobj) >= world.rules.stop_speed and has_no_friction(world, mobj)


@kernel
def offer_open_floor(world: World, mobj: Mobj, cache: Cache) -> None:
    """Follows the whole turn of a mobj that touches no line."""
    flies = _flies_level(world, mobj)
    if (mobj.z != mobj.floorz and not flies) or mobj.momz != 0 or mobj.gear != 0 or mobj.player != NONE:
        return
    is_known = has_only_flags(mobj, MISSILE_FLAGS if flies else 0, 0)
    if not (is_known and has_open_heights(world, mobj) and is_in_plain_sector(world, mobj)):
        return
    if mobj.surface != mobj.sector and world.rules.floor_flat_is_remembered:
        return
    if suits_open_floor(world, mobj):
        cache.is_on_open_floor = True
        cache.friction = FRACUNIT if flies else effective_friction(world, floor_friction(world, mobj, True))
        cache.is_pushed, cache.push_x, cache.push_y = sector_push(world, mobj)
        if has_endless_timer(world, mobj):
            stop_timer(world, mobj, cache)


@inlined
def slide_on_open_floor(world: World, mobj: Mobj, cache: Cache) -> bool:
    """Takes the mobj's turn, if that is only a move in one piece, and friction."""
    dx, dy = mobj.momx, mobj.momy
    speed = max(abs(dx), abs(dy))
    if not (0 < speed <= SPLIT_SPEED and (cache.has_stopped_timer or mobj.tics > 1)):
        return False
    if not (is_open(world, mobj, mobj.x + dx, mobj.y + dy) and is_surely_alone(world, mobj, dx, dy)):
        return False
    move_unopposed(world, mobj, dx, dy)
    friction = cache.friction if speed >= world.rules.stop_speed else 0
    mobj.momx, mobj.momy = fixed_mul(dx, friction), fixed_mul(dy, friction)
    mobj.intflags &= ~MIF_SCROLLING
    if not cache.has_stopped_timer:
        mobj.tics -= 1
    if mobj.label != NONE:
        tally = world.tallies[mobj.label]
        tally_distance(world, tally, int(dx), int(dy))
        tally.x, tally.y = tally.x + dx, tally.y + dy  # Reading the position back so soon would stall the processor.
    return True


@inlined
def push_as_remembered(world: World, mobj: Mobj) -> None:
    cache = world.caches[mobj.index]
    if not cache.is_on_open_floor:
        apply_pushers(world, mobj)
    elif cache.is_pushed:
        mobj.momx += cache.push_x
        mobj.momy += cache.push_y
        mobj.intflags |= MIF_SCROLLING
        note_push(world, mobj)
