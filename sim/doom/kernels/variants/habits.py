"""Ways of dying, and frames' actions, that only some games' kinds have."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...fixed import FRACUNIT
from ...ports.rules import Action
from ...state import Mobj, World
from ..chance import Purpose, roll
from ..wounds import fall, kill

DEATH_HOP = 5 * FRACUNIT
OUT_OF_SIGHT = 4 * FRACUNIT  # above the ceiling
WEAVING_HEIGHT, WEAVING_HEADROOM = 96 * FRACUNIT, 16 * FRACUNIT


@inlined
def collapse_and_stop_passing(world: World, corpse: Mobj, source: int) -> None:
    corpse.height >>= 2
    corpse.is_passer = corpse.is_flying = False
    if world.kinds[corpse.kind].blames_killer and source != NONE and world.mobjs[source].kind != corpse.kind:
        corpse.target = source


@inlined
def collapse_flat(world: World, corpse: Mobj, _source: int) -> None:
    corpse.height = FRACUNIT
    if corpse.player != NONE:
        corpse.momz += DEATH_HOP


@inlined
def _withdraw(world: World, mobj: Mobj) -> None:
    mobj.momx = mobj.momy = mobj.momz = 0
    mobj.z, mobj.is_weightless = mobj.ceilingz + OUT_OF_SIGHT, True
    fall(world, mobj)


@inlined
def _bleed(world: World, mobj: Mobj) -> None:
    if roll(world, mobj, Purpose.BLEEDING) % 5 == 0:
        mobj.health -= 1
    if mobj.health <= 0:
        kill(world, mobj, NONE)


@inlined
def _weave(mobj: Mobj) -> None:
    """It paces itself with the counter that guards its target."""
    if mobj.is_chasing and mobj.threshold == 0 and not mobj.is_adjusting:
        goal = min(mobj.floorz + WEAVING_HEIGHT, mobj.ceilingz - mobj.height - WEAVING_HEADROOM)
        mobj.momz += FRACUNIT if mobj.z <= goal else -FRACUNIT
        mobj.threshold = 4 if mobj.z == goal else 8


@kernel
def follow_habit(world: World, mobj: Mobj, action: int) -> None:
    if action == Action.SINK:
        mobj.is_weightless = False
    elif action == Action.WITHDRAW:
        _withdraw(world, mobj)
    elif action == Action.LOSE_HEAD and world.rules.gibbed_players_lose_head:
        mobj.player, mobj.is_restless = NONE, False
    elif action == Action.RAISE_SHIELD:
        mobj.is_shielded = True
    elif action == Action.LOWER_SHIELD:
        mobj.is_shielded = False
    elif action == Action.BLEED:
        _bleed(world, mobj)
    elif action == Action.WEAVE:
        _weave(mobj)
