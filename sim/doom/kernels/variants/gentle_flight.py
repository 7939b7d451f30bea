"""Flight in which a rise dies away by friction, and the flyer wobbles in every tic."""

from ....batch.values import NONE
from ....jit.compiler import inlined, usual
from ....jit.primitives import mul, quotient
from ...fixed import FRACUNIT
from ...state import Mobj, Player, World
from ..arithmetic import FINE_SHIFT, sine
from ..vertical import pull_down, rise
from ..wounds import collapse
from .flight import LAND, set_flying, spread_or_fold_wings
from .footing import FLIGHT_FRICTION

WOBBLE_RATE = 102 << FINE_SHIFT
TAKE_OFF_SPEED = 4 * FRACUNIT

rise_as_usual, pull_down_as_usual, collapse_as_usual = usual(rise), usual(pull_down), usual(collapse)


@inlined
def wobble(world: World, mobj: Mobj) -> int:
    return quotient(sine(world, WOBBLE_RATE * world.tic), 8) if mobj.is_flying and mobj.z > mobj.floorz else 0


@inlined
def rise_and_wobble(world: World, mobj: Mobj) -> None:
    rise_as_usual(world, mobj)
    mobj.z += wobble(world, mobj)


@inlined
def pull_down_or_brake(world: World, mobj: Mobj) -> None:
    if mobj.is_flying:
        mobj.momz = mul(mobj.momz, FLIGHT_FRICTION)
    pull_down_as_usual(world, mobj)


@inlined
def obey_fly_input_gently(world: World, player: Player, mobj: Mobj) -> None:
    spread_or_fold_wings(player, mobj)
    if not mobj.is_flying:
        return
    mobj.is_restless = True
    if player.owes_stop:
        mobj.momz, player.owes_stop = 0, False
    if player.lift != 0:
        mobj.momz, player.lift = player.lift * FRACUNIT, quotient(player.lift, 2)
        player.owes_stop = player.lift == 0 and world.rules.lift_ends_in_a_stop


@inlined
def spring_into_flight(world: World, mobj: Mobj) -> None:
    if mobj.player != NONE and not mobj.is_corpse:
        world.players[mobj.player].has_wings = True
        set_flying(mobj, True)
        if mobj.z <= mobj.floorz:
            mobj.momz = TAKE_OFF_SPEED


@inlined
def collapse_and_stop_flying(world: World, corpse: Mobj, source: int) -> None:
    collapse_as_usual(world, corpse, source)
    corpse.is_flying = False


@inlined
def stays_grounded(player: Player, mobj: Mobj) -> bool:
    """Whether it is not flying, and its fly input will not make it."""
    return not mobj.is_flying and (player.fly == 0 or player.fly == LAND or not player.has_wings)
