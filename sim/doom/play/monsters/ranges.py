"""When a chasing monster attacks: Doom's P_CheckMeleeRange and P_CheckMissileRange."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32
from ...fixed import FRACUNIT
from ...state.flags import MF2_HIGHERMPROB, MF2_LONGMELEE, MF2_RANGEHALF, MF2_SHORTMRANGE, MF_JUSTATTACKED, MF_JUSTHIT
from ...state.game import GameWorld
from ...state.info import S_NULL
from ...state.mobj import Mobj
from ..fixed_math import distance_to
from ..map.sight import check_sight
from ..random import Pr, p_random
from ..spawn import are_friends, info_of, is_friend
from ..states import set_mobj_state
from .friends import hit_friend
from .new_chase_dir import new_chase_dir


@kernel
def is_within_reach(world: GameWorld, mobj: Mobj, reach: int) -> bool:
    """Heights play no part. `reach` is measured to the edge of the target's kind."""
    if mobj.target == NONE:
        return False
    target = world.mobjs[mobj.target]
    is_near = distance_to(world, mobj, target) < reach - 20 * FRACUNIT + info_of(world, target).radius
    return is_near and not are_friends(mobj, target) and check_sight(world, mobj, target)


@inlined
def check_melee_range(world: GameWorld, mobj: Mobj) -> bool:
    return is_within_reach(world, mobj, info_of(world, mobj).meleerange)


@inlined
def _strikes_back(world: GameWorld, mobj: Mobj, target: Mobj) -> bool:
    """A friend forgives some of the blows of its own side."""
    if not is_friend(mobj):
        return True
    if target.health <= 0 or not is_friend(target):
        return target.health > 0
    if target.player != NONE:
        return world.rules.monsters_infight != 0 or p_random(world, mobj, Pr.defect) > 128
    return not target.flags & MF_JUSTHIT and p_random(world, mobj, Pr.defect) > 128


@kernel
def _check_missile_range(world: GameWorld, mobj: Mobj, target: Mobj) -> bool:
    if not check_sight(world, mobj, target):
        return False
    if mobj.flags & MF_JUSTHIT:
        mobj.flags &= ~MF_JUSTHIT
        return _strikes_back(world, mobj, target)
    if are_friends(mobj, target) or mobj.reactiontime != 0:
        return False
    near = 64 if info_of(world, mobj).meleestate != S_NULL else 192
    units = i32(distance_to(world, mobj, target) - near * FRACUNIT) >> 16
    if (mobj.flags2 & MF2_SHORTMRANGE and units > 896) or (mobj.flags2 & MF2_LONGMELEE and units < 196):
        return False
    reluctance = min(
        units >> 1 if mobj.flags2 & MF2_RANGEHALF else units, 160 if mobj.flags2 & MF2_HIGHERMPROB else 200
    )
    return p_random(world, mobj, Pr.missrange) >= reluctance and not hit_friend(world, mobj)


@inlined
def begin_or_end_attack(world: GameWorld, mobj: Mobj) -> bool:
    """This is the middle of A_Chase."""
    info, is_fast = info_of(world, mobj), world.rules.fast_monsters
    if mobj.flags & MF_JUSTATTACKED:
        mobj.flags &= ~MF_JUSTATTACKED
        if not is_fast:
            new_chase_dir(world, mobj)
        return True
    if info.meleestate != S_NULL and check_melee_range(world, mobj):
        set_mobj_state(world, mobj, info.meleestate)
        if info.missilestate == S_NULL:
            mobj.flags |= MF_JUSTHIT
        return True
    may_shoot = info.missilestate != S_NULL and (is_fast or mobj.movecount == 0)
    if may_shoot and _check_missile_range(world, mobj, world.mobjs[mobj.target]):
        set_mobj_state(world, mobj, info.missilestate)
        mobj.flags |= MF_JUSTATTACKED
        return True
    return False
