"""The actions of Heretic's, Hexen's and Strife's kinds. Eternity runs Heretic's too."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...fixed import FRACUNIT
from ...play.combat.damage import a_fall, kill_mobj
from ...play.random import Pr, p_random
from ...play.spawn import set_intflag
from ...state.flags import MF_INFLOAT, MF_NOGRAVITY, MIF_CHASES, MIF_REFLECTIVE
from ...state.info import FOR_EVER, Action
from ...state.mobj import Mobj
from ...state.world import World

OUT_OF_SIGHT = 4 * FRACUNIT  # A burst pod waits this far above the ceiling.
BOBBING_HEIGHT, BOBBING_HEADROOM = 96 * FRACUNIT, 16 * FRACUNIT


@inlined
def _a_remove_pod(world: World, mobj: Mobj) -> None:
    """Heretic's A_RemovePod, with the A_Hide that follows it."""
    mobj.momx = mobj.momy = mobj.momz = 0
    mobj.z = mobj.ceilingz + OUT_OF_SIGHT
    mobj.flags |= MF_NOGRAVITY
    a_fall(world, mobj)


@inlined
def _a_peasant_crash(world: World, mobj: Mobj) -> None:
    """Strife's A_PeasantCrash: a badly wounded peasant bleeds to death."""
    if p_random(world, mobj, Pr.peasantcrash) % 5 == 0:
        mobj.health -= 1
    if mobj.health <= 0:
        kill_mobj(world, mobj, NONE)


@inlined
def _a_sentinel_bob(mobj: Mobj) -> None:
    """Strife's A_FloatWeave. It paces itself with the threshold, which also guards its target."""
    if mobj.intflags & MIF_CHASES and mobj.threshold == 0 and not mobj.flags & MF_INFLOAT:
        goal = min(mobj.floorz + BOBBING_HEIGHT, mobj.ceilingz - mobj.height - BOBBING_HEADROOM)
        mobj.momz += FRACUNIT if mobj.z <= goal else -FRACUNIT
        mobj.threshold = 4 if mobj.z == goal else 8


@kernel
def run_raven_or_strife_action(world: World, mobj: Mobj, action: int) -> None:
    if action == Action.ImpXDeath2:
        mobj.flags &= ~MF_NOGRAVITY
    elif action == Action.RemovePod:
        _a_remove_pod(world, mobj)
    elif action == Action.SkullPop and world.rules.gibbed_players_lose_head:
        mobj.player = NONE
    elif action == Action.SetReflective or action == Action.UnSetReflective:
        set_intflag(mobj, MIF_REFLECTIVE, action == Action.SetReflective)
    elif action == Action.PeasantCrash:
        _a_peasant_crash(world, mobj)
    elif action == Action.SentinelBob:
        _a_sentinel_bob(mobj)


@inlined
def hold_state(mobj: Mobj) -> None:
    """The mobj stays in its state for good, as if it had entered a crash state that ends there."""
    mobj.tics = FOR_EVER
