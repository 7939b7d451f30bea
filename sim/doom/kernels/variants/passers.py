"""Things with height, where some mobjs are passers: they go over and under others, and come to rest on them."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...state import Mobj, World
from ..bumping import first_blocker, stops_whatever_height
from ..collision import try_move
from ..tally import note_push
from ..vertical import float_towards_target, move_vertically
from ..waking import stir
from ..wounds import FATAL_DAMAGE
from .falls import FATAL_SPEED, hurt_by_square_of_speed
from .flight import rise_and_bob


@kernel
def stops_unless_passed(world: World, mover: Mobj, other: Mobj) -> bool:
    top = other.z + other.height
    is_clear = mover.z > top or mover.z + mover.height < other.z
    if world.scratch.probe.is_vertical:
        return other.is_solid and not is_clear
    if mover.is_passer:
        if world.kinds[mover.kind].is_aloof and world.kinds[other.kind].is_aloof:
            return True
        if is_clear or (mover.z == top and world.rules.passers_clear_level_tops):
            return False
    if world.kinds[other.kind].is_pushable and not (mover.is_missile or mover.is_charging):
        other.momx += mover.momx >> 2
        other.momy += mover.momy >> 2
        note_push(world, other)
    return stops_whatever_height(world, mover, other)


@inlined
def steps_on_to_thing(world: World, mobj: Mobj) -> bool:
    probe = world.scratch.probe
    thing = world.mobjs[probe.blocker]
    if not world.rules.players_climb_things or mobj.player == NONE or thing.player != NONE:
        return False
    top, ceiling = thing.z + thing.height, min(world.sectors[thing.sector].ceiling, probe.ceiling)
    return top - mobj.z <= mobj.step_height and ceiling - top >= mobj.height


@kernel
def slide_along_thing(world: World, mobj: Mobj, dx: int, dy: int) -> None:
    if try_move(world, mobj, 0, dy, False):
        mobj.momx = 0
    elif try_move(world, mobj, dx, 0, False):
        mobj.momy = 0
    else:
        mobj.momx = mobj.momy = 0


@kernel
def _obstacle_to_rising(world: World, mobj: Mobj) -> int:
    """The first solid thing that the mobj would touch after its vertical movement."""
    z, probe = mobj.z, world.scratch.probe
    rise_and_bob(world, mobj)
    mobj.z = min(max(mobj.z + float_towards_target(world, mobj), mobj.floorz), mobj.ceilingz - mobj.height)
    probe.is_vertical = True
    obstacle = first_blocker(world, mobj, mobj.x, mobj.y)
    probe.is_vertical, mobj.z = False, z
    return obstacle


@inlined
def _hover_over(world: World, mobj: Mobj, thing: Mobj) -> None:
    """The mark that this sets is never cleared."""
    if mobj.momz < 0:
        mobj.momz, mobj.is_on_thing = 0, True
    if thing.player != NONE or world.kinds[thing.kind].carries_players:
        mobj.momx, mobj.momy = thing.momx, thing.momy
        if thing.z < thing.floorz:
            mobj.z += thing.floorz - thing.z
            thing.z = thing.floorz
            stir(world, thing)


@inlined
def _stand_on(world: World, mobj: Mobj, thing: Mobj) -> None:
    hurt_by_square_of_speed(world, mobj, FATAL_SPEED, FATAL_DAMAGE)
    if thing.z + thing.height - mobj.z <= mobj.step_height:
        mobj.z, mobj.is_on_thing = thing.z + thing.height, True
    mobj.momz = 0


@inlined
def rise_unless_blocked(world: World, mobj: Mobj) -> None:
    """A blocked passer makes no vertical movement at all, and feels no gravity."""
    climbs = world.rules.players_climb_things
    if mobj.z == mobj.floorz and mobj.momz == 0 and not (climbs and world.scratch.probe.blocker != NONE):
        return
    obstacle = _obstacle_to_rising(world, mobj) if mobj.is_passer else NONE
    if obstacle == NONE:
        if climbs and mobj.is_passer:
            mobj.is_on_thing = False
        move_vertically(world, mobj)
        return
    mobj.is_stirred = True  # the obstacle may go
    if mobj.player != NONE and climbs:
        _stand_on(world, mobj, world.mobjs[obstacle])
    elif mobj.player != NONE:
        _hover_over(world, mobj, world.mobjs[obstacle])
