"""One tic of one world, on the exact path."""

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined, kernel, part
from ..state import Mobj, World
from .actions import enter_frame
from .arithmetic import has_momentum
from .attacks import damage
from .cruising import carry, cruise, offer_cruise
from .horizontal import move_horizontally
from .neighbours import prefetch_ahead
from .players import think
from .pushers import apply_pushers
from .solitude import settle_drift
from .surfaces import surface_to_store
from .tally import tally_turn
from .vertical import vertical_stage
from .waking import next_awake, put_to_sleep
from .wounds import FATAL_DAMAGE


@inlined
def _is_on_killing_floor(world: World, mobj: Mobj) -> bool:
    if not world.sectors[mobj.sector].kills_monsters:
        return False
    return mobj.z == mobj.floorz and mobj.player == NONE and not mobj.floats


@inlined
def _take_turn(world: World, mobj: Mobj) -> None:
    had_momentum = has_momentum(mobj)
    world.turn, mobj.is_stirred, mobj.is_cruising = mobj.index, mobj.is_restless, False
    world.scratch.probe.blocker = NONE

    move_horizontally(world, mobj)
    if not mobj.is_removed:
        vertical_stage(world, mobj)
        if _is_on_killing_floor(world, mobj):
            damage(world, mobj, FATAL_DAMAGE, NONE, NONE)

    world.turn += 1
    if mobj.due == world.tic:
        enter_frame(world, mobj, world.frames[mobj.frame].next)
    tally_turn(world, mobj, had_momentum)
    mobj.is_stirred |= mobj.due != NEVER or has_momentum(mobj)
    if world.may_cruise and mobj.is_in_the_open and not mobj.is_removed:
        offer_cruise(world, mobj)


@kernel
def _take_turns(world: World, first: int, end: int) -> None:
    """In order of creation. A mobj created meanwhile joins the end."""
    index = next_awake(world, first)
    while index < min(end, world.mobj_count):
        prefetch_ahead(world, index)
        mobj = world.mobjs[index]
        if mobj.is_stirred and not mobj.is_removed:
            if not (mobj.is_cruising and cruise(world, mobj)):
                _take_turn(world, mobj)
        else:
            put_to_sleep(world, mobj)
        index = next_awake(world, index + 1)


@inlined
def _store_friction(world: World) -> None:
    for player in world.players:
        index = player.mobj
        while index != NONE:
            body = world.mobjs[index]
            friction, move_factor = surface_to_store(world, body, body.stored_friction, body.stored_move_factor)
            body.is_stirred |= move_factor != body.stored_move_factor  # the next command uses it up
            body.stored_friction, body.stored_move_factor, index = friction, move_factor, body.next_doll


@kernel
def _push_mobjs(world: World) -> None:
    """A sleeping mobj is not being pushed, or it would not have fallen asleep."""
    index = next_awake(world, 0)
    while index < world.mobj_count:
        mobj = world.mobjs[index]
        if mobj.is_cruising:
            carry(world, mobj)
        elif not mobj.is_removed:
            apply_pushers(world, mobj)
        index = next_awake(world, index + 1)


@part
def run_sectors(world: World) -> None:
    """For a port whose lines and sectors take turns after all mobjs."""


@inlined
def run_tic(world: World) -> None:
    for player in world.players:
        if world.mobjs[player.mobj].player != NONE:  # its body may have lost its head
            think(world, player)
    _take_turns(world, 0, world.map_mobj_count)
    world.turn = world.map_mobj_count
    if world.setup.has_pushers:
        _push_mobjs(world)
    if world.rules.players_store_friction:
        _store_friction(world)
    if world.mobj_count > world.map_mobj_count:
        _take_turns(world, world.map_mobj_count, NEVER)
    run_sectors(world)
    settle_drift(world)
    world.tic, world.turn = world.tic + 1, 0
