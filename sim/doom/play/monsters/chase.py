"""The action of a walking monster: Doom's A_Chase."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import i32
from ...fixed import ANGLE_45
from ...state.flags import MF_AMBUSH, MF_FRIEND, MF_JUSTHIT, MF_SHOOTABLE, MIF_CHASES
from ...state.info import FOR_EVER, S_NULL
from ...state.mobj import Mobj
from ...state.world import World
from ..combat.damage import BASETHRESHOLD
from ..combat.missiles import shadow_spread
from ..fixed_math import angle_to
from ..map.sight import check_sight
from ..random import Pr, p_random
from ..spawn import info_of, is_friend, is_living
from ..states import set_mobj_state
from .look import follow_player, look_for_targets
from .move import DI_NODIR
from .new_chase_dir import new_chase_dir, smart_move


@inlined
def _turn_towards_direction(mobj: Mobj) -> None:
    mobj.angle &= 7 * ANGLE_45
    lead = i32(mobj.angle - mobj.movedir * ANGLE_45)
    if lead != 0:
        mobj.angle += -ANGLE_45 if lead > 0 else ANGLE_45


@kernel
def a_face_target(world: World, mobj: Mobj) -> None:
    if mobj.target != NONE:
        target = world.mobjs[mobj.target]
        mobj.flags &= ~MF_AMBUSH
        mobj.angle = angle_to(world, mobj, target) + (shadow_spread(world, mobj, target, Pr.facetarget) << 21)


@part
def attacks(world: World, mobj: Mobj) -> bool:
    """Says whether the action is used up by starting an attack, or by ending one. Only the game has attacks."""
    return False


@part
def help_friend(world: World, mobj: Mobj) -> bool:
    """MBF's P_HelpFriend, in a family that has friends."""
    return False


@inlined
def _keeps_target(world: World, mobj: Mobj, target: Mobj) -> bool:
    if target.health <= 0 or world.rules.unseen_targets_are_kept:
        return target.health > 0
    is_fair_game = is_friend(mobj) != is_friend(target) or (world.rules.monsters_infight and not is_friend(mobj))
    return is_fair_game and check_sight(world, mobj, target)


@kernel
def _review_ends_action(world: World, mobj: Mobj) -> bool:
    """From MBF on, a monster now and then looks for a better target than one that it cannot see."""
    if help_friend(world, mobj):
        return True
    if mobj.pursuecount > 0:
        mobj.pursuecount -= 1
        return False
    mobj.pursuecount = BASETHRESHOLD
    if not _keeps_target(world, mobj, world.mobjs[mobj.target]) and look_for_targets(world, mobj, True):
        return True
    if not mobj.flags & MF_FRIEND or info_of(world, mobj).missilestate != S_NULL:
        return False
    was_hit, mobj.flags = mobj.flags & MF_JUSTHIT, mobj.flags & ~MF_JUSTHIT
    return not was_hit and follow_player(world, mobj)


@kernel
def a_chase(world: World, mobj: Mobj) -> None:
    """Without the game, a monster that has not been told to chase stands still in its walking state."""
    if not mobj.intflags & MIF_CHASES:
        mobj.tics = FOR_EVER
        return
    mobj.reactiontime -= mobj.reactiontime != 0
    if mobj.threshold > 0:
        still_cares = world.rules.grudges_outlast_targets or is_living(world, mobj.target)
        mobj.threshold = mobj.threshold - 1 if still_cares else 0
    if mobj.strafecount != 0:
        a_face_target(world, mobj)
    elif mobj.movedir != DI_NODIR:
        _turn_towards_direction(mobj)
    if mobj.target == NONE or not world.mobjs[mobj.target].flags & MF_SHOOTABLE:
        if not look_for_targets(world, mobj, True):
            set_mobj_state(world, mobj, info_of(world, mobj).spawnstate)
        return
    if attacks(world, mobj):
        return
    if world.rules.monsters_review_targets and mobj.threshold == 0 and _review_ends_action(world, mobj):
        return
    mobj.strafecount -= mobj.strafecount != 0
    mobj.movecount -= 1
    if mobj.movecount < 0 or not smart_move(world, mobj):
        new_chase_dir(world, mobj)
    if info_of(world, mobj).activesound != 0:
        p_random(world, mobj, Pr.see)
