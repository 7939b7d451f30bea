"""Finding a target: Doom's P_LookForPlayers, and MBF's P_LookForTargets."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ...fixed import ANGLE_90, ANGLE_MASK, FRACUNIT
from ...state.flags import MF_FRIEND
from ...state.mobj import Mobj
from ...state.world import World
from ..fixed_math import angle_to, distance_to
from ..map.sight import check_sight, is_rejected
from ..spawn import are_friends, is_living

SIGHTED_THRESHOLD = 60
NOTICED_BEHIND = 64 * FRACUNIT


@kernel
def is_visible(world: World, looker: Mobj, other: Mobj, all_around: bool) -> bool:
    """MBF's P_IsVisible."""
    if is_rejected(world, looker, other):
        return False
    if not all_around and ANGLE_90 < (angle_to(world, looker, other) - looker.angle) & ANGLE_MASK < 3 * ANGLE_90:
        if distance_to(world, looker, other) > NOTICED_BEHIND:
            return False
    return check_sight(world, looker, other)


@inlined
def _look_for_players(world: World, mobj: Mobj, all_around: bool) -> bool:
    lastlook, mobj.lastlook = mobj.lastlook, 0
    if lastlook == 1:
        return False
    for player in world.players:
        if player.health > 0 and is_visible(world, mobj, world.mobjs[player.mobj], all_around):
            mobj.target = player.mobj
            if world.rules.monsters_review_targets and not world.rules.unseen_targets_are_kept:
                mobj.threshold = SIGHTED_THRESHOLD
            return True
    return False


@part
def look_for_monsters(world: World, mobj: Mobj, all_around: bool) -> bool:
    """This searches the other side, in a family that has MBF's friends."""
    return False


@part
def follow_player(world: World, friend: Mobj) -> bool:
    """This is P_LookForPlayers for a friend, in a family that has any."""
    return False


@kernel
def look_for_targets(world: World, mobj: Mobj, all_around: bool) -> bool:
    if not mobj.flags & MF_FRIEND and _look_for_players(world, mobj, all_around):
        return True
    if world.rules.monsters_remember and is_living(world, mobj.lastenemy):
        if not are_friends(mobj, world.mobjs[mobj.lastenemy]):
            mobj.target, mobj.lastenemy = mobj.lastenemy, NONE
            return True
    return look_for_monsters(world, mobj, all_around) or (mobj.flags & MF_FRIEND != 0 and follow_player(world, mobj))
