"""Vertical movement: floating, gravity, floors and ceilings [P_ZMovement]."""

from ..jit.compiler import inlined, kernel
from ..units import NONE
from ..worlds.records import Mobj, World
from .arithmetic import distance_to
from .missiles import explode
from .view import dip_view
from .walking import FLOAT_SPEED, is_floating_to_target


@inlined
def _float_towards(world: World, mobj: Mobj, target: Mobj) -> None:
    gap = target.z + (mobj.height >> 1) - mobj.z
    if gap != 0 and distance_to(world, mobj, target) < 3 * abs(gap):
        mobj.z += FLOAT_SPEED if gap > 0 else -FLOAT_SPEED
    mobj.is_stirred = True  # its target may come nearer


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
def _meet_ceiling(world: World, mobj: Mobj) -> None:
    mobj.z = mobj.ceilingz - mobj.height
    if not mobj.is_charging:
        mobj.momz = min(mobj.momz, 0)
    elif world.rules.souls_bounce_off_ceilings:
        mobj.momz = min(-mobj.momz, 0)
    else:
        mobj.momz = -min(mobj.momz, 0)


@kernel
def move_vertically(world: World, mobj: Mobj) -> None:
    if world.setup.needs_view and mobj.player != NONE:
        dip_view(world, world.players[mobj.player], mobj)
    mobj.z += mobj.momz
    if is_floating_to_target(mobj):
        _float_towards(world, mobj, world.mobjs[mobj.target])
    if mobj.z <= mobj.floorz:
        _meet_floor(world, mobj)
        if mobj.is_missile:
            explode(world, mobj)
            return
    elif not mobj.is_weightless:
        mobj.momz -= world.rules.gravity if mobj.momz != 0 else 2 * world.rules.gravity
    if mobj.z + mobj.height > mobj.ceilingz:
        _meet_ceiling(world, mobj)
        if mobj.is_missile:
            explode(world, mobj)
