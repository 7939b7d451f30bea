"""Vertical movement: floating, gravity, floors and ceilings [P_ZMovement]."""

from ...jit.compiler import inlined, kernel, part
from ..state import Mobj, World
from .arithmetic import distance_to, has_horizontal_momentum
from .lifetime import is_sentient
from .missiles import Impact, end_missile
from .torque import settle
from .view import has_view, lag_behind_step, sink_after_landing
from .walking import is_floating_to_target


@inlined
def float_towards_target(world: World, mobj: Mobj) -> int:
    """How far a floater drifts up."""
    if not is_floating_to_target(mobj):
        return 0
    mobj.is_stirred = True  # its target may come nearer
    target = world.mobjs[mobj.target]
    gap = target.z + (mobj.height >> 1) - mobj.z
    if gap == 0 or distance_to(world, mobj, target) >= 3 * abs(gap):
        return 0
    return world.rules.float_speed if gap > 0 else -world.rules.float_speed


@inlined
def _meet_floor(world: World, mobj: Mobj) -> None:
    mobj.z = mobj.floorz
    if mobj.is_charging and world.rules.souls_bounce_off_floors:
        mobj.momz = max(-mobj.momz, 0)
    elif mobj.is_charging and world.rules.steps_turn_souls_down:
        mobj.momz = -max(mobj.momz, 0)
    else:
        mobj.momz = max(mobj.momz, 0)


@inlined
def meet_ceiling(world: World, mobj: Mobj) -> None:
    mobj.z = mobj.ceilingz - mobj.height
    if not mobj.is_charging:
        mobj.momz = min(mobj.momz, 0)
    elif world.rules.souls_bounce_off_ceilings:
        mobj.momz = min(-mobj.momz, 0)
    else:
        mobj.momz = -min(mobj.momz, 0)
    if mobj.is_missile:
        end_missile(world, mobj, Impact.CEILING)


@part
def rise(world: World, mobj: Mobj) -> None:
    if has_view(world, mobj):
        lag_behind_step(world.players[mobj.player], mobj)
    mobj.z += mobj.momz


@part
def land(world: World, mobj: Mobj) -> None:
    """What meeting the floor does besides stopping the fall."""
    if has_view(world, mobj):
        sink_after_landing(world.players[mobj.player], mobj, world.rules.gravity)


@part
def pull_down(world: World, mobj: Mobj) -> None:
    """For a mobj that is still in the air."""
    if not mobj.is_weightless:
        mobj.momz -= world.rules.gravity if mobj.momz != 0 else 2 * world.rules.gravity


@kernel
def move_vertically(world: World, mobj: Mobj) -> None:
    rise(world, mobj)
    mobj.z += float_towards_target(world, mobj)
    if mobj.z <= mobj.floorz:
        land(world, mobj)
        _meet_floor(world, mobj)
        if mobj.is_missile:
            end_missile(world, mobj, Impact.FLOOR)
            return
        if world.rules.landing_skips_ceiling:
            return
    else:
        pull_down(world, mobj)
    if mobj.z + mobj.height > mobj.ceilingz:
        meet_ceiling(world, mobj)


@part
def vertical_stage(world: World, mobj: Mobj) -> None:
    if mobj.z != mobj.floorz or mobj.momz != 0:
        move_vertically(world, mobj)
    elif not has_horizontal_momentum(mobj) and not is_sentient(world, mobj):
        settle(world, mobj)
