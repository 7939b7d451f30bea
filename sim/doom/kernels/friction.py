"""What becomes of momentum after a horizontal move."""

from ...batch.values import NONE
from ...jit.compiler import inlined, part
from ...jit.primitives import mul
from ..fixed import FRACUNIT, NORMAL_FRICTION
from ..state import Mobj, World
from .arithmetic import pace_of
from .surfaces import effective_friction, look_up_friction, stores_friction
from .view import damp_view, has_view

SLIPPING_SPEED = FRACUNIT // 4


@part
def is_exempt(world: World, mobj: Mobj) -> bool:
    return mobj.is_missile or mobj.is_charging or (mobj.z > mobj.floorz and not (mobj.is_flying or mobj.is_on_thing))


@part
def is_slipping_off_ledge(world: World, mobj: Mobj) -> bool:
    if not (mobj.is_corpse or mobj.is_falling):
        return False
    return pace_of(mobj) > SLIPPING_SPEED and mobj.floorz != world.sectors[mobj.sector].floor


@inlined
def is_holding_keys(world: World, mobj: Mobj) -> bool:
    if mobj.player == NONE or (world.players[mobj.player].forward | world.players[mobj.player].side) == 0:
        return False
    rules = world.rules
    return not mobj.is_doll or rules.dolls_heed_keys or (mobj.is_scrolled and rules.scrolled_dolls_heed_keys)


@part
def floor_friction(world: World, mobj: Mobj, has_moved: bool) -> int:
    if not stores_friction(world, mobj):
        return look_up_friction(world, mobj)
    friction, mobj.stored_friction = mobj.stored_friction, NORMAL_FRICTION
    return NORMAL_FRICTION if world.rules.blocked_players_get_base_friction and not has_moved else friction


@inlined
def apply_friction(world: World, mobj: Mobj, has_moved: bool) -> None:
    if is_exempt(world, mobj):
        if mobj.player != NONE:
            mobj.momx, mobj.momy = mul(mobj.momx, world.rules.air_friction), mul(mobj.momy, world.rules.air_friction)
        if has_view(world, mobj):
            damp_view(world.players[mobj.player], world.rules.air_friction)
        return
    if is_slipping_off_ledge(world, mobj):
        return
    stops = pace_of(mobj) < world.rules.stop_speed and not is_holding_keys(world, mobj)
    friction = 0 if stops else effective_friction(world, floor_friction(world, mobj, has_moved))
    mobj.momx, mobj.momy = mul(mobj.momx, friction), mul(mobj.momy, friction)
    if has_view(world, mobj):
        damp_view(world.players[mobj.player], 0 if stops else NORMAL_FRICTION)
