"""One tic of one world: Doom's P_Ticker."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ..observe.tallies import tally_turn
from ..state.flags import MF_FLOAT, MIF_REMOVED
from ..state.info import FOR_EVER
from ..state.mobj import Mobj
from ..state.player import Player
from ..state.world import Function, World
from .combat.damage import FATAL_DAMAGE, damage_mobj
from .fixed_math import has_momentum
from .hooks import tic_begins
from .movement.floors import store_friction
from .movement.pushers import apply_pushers
from .movement.xy_movement import xy_movement
from .movement.z_movement import move_vertically
from .player.think import player_think
from .states import set_mobj_state
from .thinkers import tidy_pools


@inlined
def _is_on_killing_floor(world: World, mobj: Mobj) -> bool:
    """MBF21 has a sector bit that kills monsters."""
    if not world.sectors[mobj.sector].kills_monsters:
        return False
    return mobj.z == mobj.floorz and mobj.player == NONE and mobj.flags & MF_FLOAT == 0


@part
def wait_for_respawn(world: World, mobj: Mobj) -> None:
    """This takes the place of a timer that has stopped, in a family whose monsters can come back."""


@inlined
def _move_and_count_down(world: World, mobj: Mobj) -> None:
    world.scratch.probe.blocker = NONE
    xy_movement(world, mobj)
    if mobj.intflags & MIF_REMOVED:
        return
    move_vertically(world, mobj)
    if _is_on_killing_floor(world, mobj):
        damage_mobj(world, mobj, NONE, NONE, FATAL_DAMAGE)
    world.turn += 1
    if mobj.intflags & MIF_REMOVED:
        return
    if mobj.tics == FOR_EVER:
        wait_for_respawn(world, mobj)
        return
    mobj.tics -= 1
    if mobj.tics == 0:
        set_mobj_state(world, mobj, world.states[mobj.state].nextstate)


@kernel
def mobj_thinker(world: World, mobj: Mobj) -> None:
    """Doom's P_MobjThinker."""
    had_momentum = has_momentum(mobj)
    _move_and_count_down(world, mobj)
    tally_turn(world, mobj, had_momentum)


@part
def take_turn(world: World, mobj: Mobj) -> None:
    mobj_thinker(world, mobj)


@part
def next_thinker(world: World, position: int) -> int:
    """Gives the first place from this one on whose thinker needs a turn, or one past the end of the list."""
    return position


@part
def next_turn(world: World, position: int) -> int:
    """This is `next_thinker` for P_RunThinkers itself, which asks between every two turns."""
    return next_thinker(world, position)


@part
def take_pushes(world: World, mobj: Mobj) -> None:
    apply_pushers(world, mobj)


@part
def drive_conveyors(world: World) -> None:
    """Works out this tic's carries, in a family whose conveyors can follow a moving sector."""


@kernel
def _push_mobjs(world: World) -> None:
    drive_conveyors(world)
    position = next_thinker(world, 0)
    while position < world.thinker_count:
        if world.thinkers[position].function == Function.MOBJ:
            take_pushes(world, world.mobjs[world.thinkers[position].index])
        position = next_thinker(world, position + 1)


@part
def run_other_thinker(world: World, function: int, index: int) -> None:
    """Runs the thinkers that only some families have. `World.turn` is the thinker's place."""


@inlined
def _run_thinkers(world: World) -> None:
    """Doom's P_RunThinkers. A thinker that is added meanwhile joins the end, and has its turn in the same tic."""
    position = next_turn(world, 0)
    while position < world.thinker_count:
        thinker, world.turn = world.thinkers[position], position
        if thinker.function == Function.MOBJ:
            take_turn(world, world.mobjs[thinker.index])
        elif thinker.function == Function.PUSHERS:
            _push_mobjs(world)
        elif thinker.function == Function.FRICTION:
            store_friction(world)
        else:
            run_other_thinker(world, thinker.function, thinker.index)
        position = next_turn(world, position + 1)
    world.turn = world.thinker_count


@part
def take_players_turn(world: World, player: Player) -> None:
    player_think(world, player)


@part
def update_specials(world: World) -> None:
    """Doom's P_UpdateSpecials, in a family that does anything after the thinkers."""


@inlined
def run_tic(world: World) -> None:
    tic_begins(world)
    for player in world.players:
        if world.mobjs[player.mobj].player != NONE:  # Raven's A_SkullPop parts a gibbed player from its body.
            take_players_turn(world, player)
    _run_thinkers(world)
    update_specials(world)
    world.tic, world.turn = world.tic + 1, 0
    tidy_pools(world)
