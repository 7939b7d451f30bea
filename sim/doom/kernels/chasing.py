"""The action of a walking monster [A_Chase]. It never attacks."""

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import i32
from ..fixed import ANGLE_45
from ..ports.rules import Action
from ..state import Mobj, World
from .frames import go_idle
from .lifetime import is_living
from .sight import can_see
from .steering import chase_step, choose_direction
from .walking import NO_DIRECTION

REVIEW_INTERVAL = 100
SIGHTED_THRESHOLD = 60


@inlined
def _turn_towards_direction(mobj: Mobj) -> None:
    mobj.angle &= 7 * ANGLE_45
    lead = i32(mobj.angle - mobj.direction * ANGLE_45)
    if lead != 0:
        mobj.angle += -ANGLE_45 if lead > 0 else ANGLE_45


@kernel
def _sights_player(world: World, mobj: Mobj) -> bool:
    if mobj.misses_next_search:
        mobj.misses_next_search = False
        return False
    for player in world.players:
        if is_living(world, player.mobj) and can_see(world, mobj, world.mobjs[player.mobj]):
            mobj.target = player.mobj
            if world.rules.monsters_review_targets and not world.rules.unseen_targets_are_kept:
                mobj.threshold = SIGHTED_THRESHOLD
            return True
    return False


@kernel
def _finds_target(world: World, mobj: Mobj) -> bool:
    if _sights_player(world, mobj):
        return True
    if not (world.rules.monsters_remember and is_living(world, mobj.last_enemy)):
        return False
    mobj.target, mobj.last_enemy = mobj.last_enemy, NONE
    return True


@kernel
def _review_takes_the_action(world: World, mobj: Mobj) -> bool:
    if mobj.pursuit_count > 0:
        mobj.pursuit_count -= 1
        return False
    mobj.pursuit_count = REVIEW_INTERVAL
    target = world.mobjs[mobj.target]
    is_fair_game = target.player != NONE or world.rules.monsters_infight
    if target.health > 0 and (world.rules.unseen_targets_are_kept or (is_fair_game and can_see(world, mobj, target))):
        return False
    return _finds_target(world, mobj)


@kernel
def _chase(world: World, mobj: Mobj) -> None:
    if mobj.threshold > 0:
        still_cares = world.rules.grudges_outlast_targets or is_living(world, mobj.target)
        mobj.threshold = mobj.threshold - 1 if still_cares else 0
    if mobj.direction != NO_DIRECTION:
        _turn_towards_direction(mobj)
    if mobj.target == NONE or not world.mobjs[mobj.target].is_shootable:
        if not _finds_target(world, mobj):
            go_idle(world, mobj)
        return
    if world.rules.monsters_review_targets and mobj.threshold == 0 and _review_takes_the_action(world, mobj):
        return
    mobj.move_count -= 1
    if mobj.move_count < 0 or not chase_step(world, mobj):
        choose_direction(world, mobj)


@kernel
def walk_on(world: World, mobj: Mobj) -> None:
    """Follows entry to a frame of the walking cycle. For a monster not told to chase, the cycle can stop."""
    if mobj.frame == NONE or world.frames[mobj.frame].action != Action.CHASE:
        return
    if mobj.is_chasing:
        _chase(world, mobj)
    else:
        mobj.due = NEVER
