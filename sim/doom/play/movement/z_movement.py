"""Floating, gravity, floors and ceilings: Doom's P_ZMovement."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import i32
from ...state.flags import MF2_LOGRAV, MF_FLOAT, MF_INFLOAT, MF_MISSILE, MF_NOCLIP, MF_NOGRAVITY, MF_SKULLFLY
from ...state.mobj import Mobj
from ...state.world import World
from ..combat.missiles import Impact, end_missile
from ..fixed_math import distance_to, has_xy_momentum
from ..hooks import locate
from ..player.view import has_view, smooth_step_up, squat_after_landing
from ..spawn import is_sentient
from .torque import tip_or_settle


@inlined
def is_floating_to_target(mobj: Mobj) -> bool:
    return mobj.flags & (MF_FLOAT | MF_SKULLFLY | MF_INFLOAT) == MF_FLOAT and mobj.target != NONE


@inlined
def float_towards_target(world: World, mobj: Mobj) -> int:
    """Gives how far a floater drifts up."""
    if not is_floating_to_target(mobj):
        return 0
    locate(world, mobj.target)
    target = world.mobjs[mobj.target]
    gap = target.z + (mobj.height >> 1) - mobj.z
    if gap == 0 or distance_to(world, mobj, target) >= 3 * abs(gap):
        return 0
    return world.rules.float_speed if gap > 0 else -world.rules.float_speed


@inlined
def _hit_floor(world: World, mobj: Mobj) -> None:
    mobj.z = mobj.floorz
    if mobj.flags & MF_SKULLFLY and world.rules.souls_bounce_off_floors:
        mobj.momz = max(-mobj.momz, 0)
    elif mobj.flags & MF_SKULLFLY and world.rules.steps_turn_souls_down:
        mobj.momz = -max(mobj.momz, 0)
    else:
        mobj.momz = max(mobj.momz, 0)


@inlined
def hit_ceiling(world: World, mobj: Mobj) -> None:
    mobj.z = mobj.ceilingz - mobj.height
    if not mobj.flags & MF_SKULLFLY:
        mobj.momz = min(mobj.momz, 0)
    elif world.rules.souls_bounce_off_ceilings:
        mobj.momz = min(-mobj.momz, 0)
    else:
        mobj.momz = -min(mobj.momz, 0)
    if mobj.flags & (MF_MISSILE | MF_NOCLIP) == MF_MISSILE:
        end_missile(world, mobj, Impact.CEILING)


@part
def apply_momz(world: World, mobj: Mobj) -> None:
    if has_view(world, mobj):
        smooth_step_up(world.players[mobj.player], mobj)
    mobj.z += mobj.momz


@part
def land(world: World, mobj: Mobj) -> None:
    """This is what meeting the floor does besides stopping the fall."""
    if has_view(world, mobj):
        squat_after_landing(world.players[mobj.player], mobj, world.rules.gravity)


@inlined
def pull_down(mobj: Mobj, full_gravity: int) -> None:
    """The first tic of a fall has twice the gravity."""
    gravity = 0 if mobj.flags & MF_NOGRAVITY else full_gravity
    gravity = full_gravity >> 3 if mobj.flags2 & MF2_LOGRAV else gravity
    mobj.momz -= gravity if mobj.momz != 0 else 2 * gravity


@part
def apply_gravity(world: World, mobj: Mobj) -> None:
    """This is for a mobj that is still in the air."""
    pull_down(mobj, world.rules.gravity)


@kernel
def float_and_fall(world: World, mobj: Mobj) -> None:
    """This is all of P_ZMovement after momz has been added to z."""
    mobj.z += float_towards_target(world, mobj)
    if mobj.z <= mobj.floorz:
        land(world, mobj)
        _hit_floor(world, mobj)
        if mobj.flags & (MF_MISSILE | MF_NOCLIP) == MF_MISSILE:
            end_missile(world, mobj, Impact.FLOOR)
            return
        if world.rules.landing_skips_ceiling:
            return
    else:
        apply_gravity(world, mobj)
    if i32(mobj.z + mobj.height) > mobj.ceilingz:
        hit_ceiling(world, mobj)


@inlined
def z_movement(world: World, mobj: Mobj) -> None:
    apply_momz(world, mobj)
    float_and_fall(world, mobj)


@inlined
def fall_or_tip(world: World, mobj: Mobj) -> None:
    if mobj.z != mobj.floorz or mobj.momz != 0:
        z_movement(world, mobj)
    elif not has_xy_momentum(mobj) and not is_sentient(world, mobj):
        tip_or_settle(world, mobj)


@part
def move_vertically(world: World, mobj: Mobj) -> None:
    """This is the middle of P_MobjThinker, which chooses between vertical movement and MBF's torque."""
    fall_or_tip(world, mobj)
