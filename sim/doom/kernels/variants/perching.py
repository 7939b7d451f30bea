"""Vertical movement among things with height: a passer that would meet one comes to rest on it."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part, usual
from ...state import Mobj, World
from ..frames import set_frame
from ..vertical import float_towards_target, land, move_vertically, vertical_stage
from ..view import has_view, lag_behind_climb
from .footholds import occupier
from .gentle_flight import wobble

rise_or_settle = usual(vertical_stage)


@part
def land_on_thing(world: World, mobj: Mobj) -> None:
    land(world, mobj)


@inlined
def trial_height(world: World, mobj: Mobj) -> int:
    """Where vertical movement would put it."""
    z = mobj.z
    mobj.z += mobj.momz
    mobj.z += float_towards_target(world, mobj)
    trial, mobj.z = mobj.z + wobble(world, mobj), z
    return min(max(trial, mobj.floorz), mobj.ceilingz - mobj.height)


@kernel
def _rise_or_perch(world: World, mobj: Mobj) -> None:
    index = occupier(world, mobj, trial_height(world, mobj))
    mobj.is_stirred |= len(world.buckets) > 0 and mobj.z != mobj.floorz  # a thing may come under it, or go
    if index == NONE:
        move_vertically(world, mobj)
        mobj.is_on_thing = False
        return
    land_on_thing(world, mobj)
    top = world.mobjs[index].z + world.mobjs[index].height
    if top - mobj.z <= mobj.step_height:
        if has_view(world, mobj):
            lag_behind_climb(world.players[mobj.player], top - mobj.z)
        mobj.z = top
    mobj.momz, mobj.is_on_thing, mobj.is_stirred = 0, True, True


@inlined
def is_hovering_gib(world: World, mobj: Mobj) -> bool:
    return mobj.is_corpse and mobj.is_weightless and world.kinds[mobj.kind].gibs_hover


@inlined
def rise_or_perch(world: World, mobj: Mobj) -> None:
    probe = world.scratch.probe
    was_blocked = probe.blocker != NONE and not probe.is_struck
    if not (world.rules.things_have_height and (was_blocked or mobj.z != mobj.floorz or mobj.momz != 0)):
        rise_or_settle(world, mobj)
    elif mobj.is_passer:
        _rise_or_perch(world, mobj)
    else:
        move_vertically(world, mobj)
    if is_hovering_gib(world, mobj) and (mobj.z <= mobj.floorz or mobj.is_on_thing):
        mobj.is_weightless = False
        set_frame(world, mobj, NONE)
