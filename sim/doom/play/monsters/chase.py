"""The action of a walking monster: Doom's A_Chase, without its attacks."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32
from ...fixed import ANGLE_45
from ...state.flags import MF_SHOOTABLE, MIF_CHASES
from ...state.info import FOR_EVER
from ...state.mobj import Mobj
from ...state.world import World
from ..combat.damage import BASETHRESHOLD
from ..map.sight import check_sight
from ..spawn import info_of, is_living
from ..states import set_mobj_state
from .move import DI_NODIR
from .new_chase_dir import new_chase_dir, smart_move

SIGHTED_THRESHOLD = 60


@inlined
def _turn_towards_direction(mobj: Mobj) -> None:
    mobj.angle &= 7 * ANGLE_45
    lead = i32(mobj.angle - mobj.movedir * ANGLE_45)
    if lead != 0:
        mobj.angle += -ANGLE_45 if lead > 0 else ANGLE_45


@kernel
def _look_for_players(world: World, mobj: Mobj) -> bool:
    """Doom's P_LookForPlayers, all round."""
    lastlook, mobj.lastlook = mobj.lastlook, 0
    if lastlook == 1:
        return False
    for player in world.players:
        if is_living(world, player.mobj) and check_sight(world, mobj, world.mobjs[player.mobj]):
            mobj.target = player.mobj
            if world.rules.monsters_review_targets and not world.rules.unseen_targets_are_kept:
                mobj.threshold = SIGHTED_THRESHOLD
            return True
    return False


@kernel
def _look_for_targets(world: World, mobj: Mobj) -> bool:
    """MBF's P_LookForTargets."""
    if _look_for_players(world, mobj):
        return True
    if not (world.rules.monsters_remember and is_living(world, mobj.lastenemy)):
        return False
    mobj.target, mobj.lastenemy = mobj.lastenemy, NONE
    return True


@kernel
def _review_ends_action(world: World, mobj: Mobj) -> bool:
    """From MBF on, a monster now and then looks for a better target than one that it cannot see."""
    if mobj.pursuecount > 0:
        mobj.pursuecount -= 1
        return False
    mobj.pursuecount = BASETHRESHOLD
    target = world.mobjs[mobj.target]
    is_fair_game = target.player != NONE or world.rules.monsters_infight
    if target.health > 0:
        if world.rules.unseen_targets_are_kept or (is_fair_game and check_sight(world, mobj, target)):
            return False
    return _look_for_targets(world, mobj)


@kernel
def a_chase(world: World, mobj: Mobj) -> None:
    """A monster that has not been told to chase stands still in its walking state."""
    if not mobj.intflags & MIF_CHASES:
        mobj.tics = FOR_EVER
        return
    if mobj.threshold > 0:
        still_cares = world.rules.grudges_outlast_targets or is_living(world, mobj.target)
        mobj.threshold = mobj.threshold - 1 if still_cares else 0
    if mobj.movedir != DI_NODIR:
        _turn_towards_direction(mobj)
    if mobj.target == NONE or not world.mobjs[mobj.target].flags & MF_SHOOTABLE:
        if not _look_for_targets(world, mobj):
            set_mobj_state(world, mobj, info_of(world, mobj).spawnstate)
        return
    if world.rules.monsters_review_targets and mobj.threshold == 0 and _review_ends_action(world, mobj):
        return
    mobj.movecount -= 1
    if mobj.movecount < 0 or not smart_move(world, mobj):
        new_chase_dir(world, mobj)
