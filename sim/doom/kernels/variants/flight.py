"""A player with wings."""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ....jit.lanes import Lanes, load, where
from ....jit.primitives import i32, quotient
from ....jit.structs import Table
from ...fixed import FRACUNIT
from ...state import Mobj, Player, Tile, World
from ..arithmetic import FINE_SHIFT, sine
from ..gliding import cosine_and_sine

LAND = -8  # the fly input that ends flight
TAKE_OFF_LIFT = 10
BOB_RATE = 409  # quarters of a place in the sine table, each tic
DUCKING_SPEED = 8 * FRACUNIT


@inlined
def set_flying(mobj: Mobj, is_flying: bool) -> None:
    mobj.is_flying = mobj.is_weightless = is_flying


@inlined
def take_off(world: World, mobj: Mobj) -> None:
    if mobj.player != NONE and not mobj.is_corpse:
        player = world.players[mobj.player]
        player.has_wings = True
        set_flying(mobj, True)
        if mobj.z <= mobj.floorz:
            player.lift = TAKE_OFF_LIFT


@inlined
def spread_or_fold_wings(player: Player, mobj: Mobj) -> None:
    if player.has_wings and player.fly != 0:
        set_flying(mobj, player.fly != LAND)
        if player.fly != LAND:
            player.lift = 2 * player.fly


@inlined
def obey_fly_input(player: Player, mobj: Mobj) -> None:
    spread_or_fold_wings(player, mobj)
    if mobj.is_flying:
        mobj.momz, player.lift = player.lift * FRACUNIT, quotient(player.lift, 2)
        mobj.is_restless = True


@inlined
def has_steady_lift(player: Player, mobj: Mobj) -> bool:
    """Whether obeying the fly input would change nothing."""
    if not mobj.is_flying:
        return player.fly == 0 or player.fly == LAND or not player.has_wings
    return player.fly != LAND and player.lift == player.fly and mobj.momz == 2 * player.fly * FRACUNIT


@inlined
def rise_and_bob(world: World, mobj: Mobj) -> None:
    mobj.z += mobj.momz
    if mobj.is_flying and mobj.z > mobj.floorz and world.tic & 2:
        mobj.z += sine(world, BOB_RATE * world.tic >> 2 << FINE_SHIFT)


@inlined
def bob_lanes(tile: Tile, finepolar: Table[int], z: Lanes, tic: int) -> Lanes:
    clock = load(tile.first_tic) + (tic - 1)
    _, bob = cosine_and_sine(finepolar, clock * BOB_RATE >> 2 << FINE_SHIFT)
    return where((load(tile.bobs) != 0) & ((clock & 2) != 0), z + bob, z)


@inlined
def ducks_or_climbs(world: World, mobj: Mobj) -> bool:
    """A flyer that meets a lintel sinks, and one that meets a ledge rises, until the way is clear."""
    probe = world.scratch.probe
    is_too_high = i32(probe.ceiling - mobj.z) < mobj.height
    if not mobj.is_flying:
        return is_too_high
    if not is_too_high and (mobj.z >= probe.floor or probe.floor - probe.drop <= world.rules.deepest_drop):
        return False
    mobj.momz = -DUCKING_SPEED if is_too_high else DUCKING_SPEED
    world.players[mobj.player].owes_stop = True
    return True
