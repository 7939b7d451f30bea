"""Doors: the engine's p_doors.c."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32
from ...fixed import FRACUNIT
from ...state.specials import (
    DOOR_WAIT,
    DOWN,
    IN_STASIS,
    LONG_DOOR_WAIT,
    UP,
    WAITING,
    WAITING_TO_START,
    Door,
    Effect,
    LineType,
    LiveWorld,
    Mover,
)
from ..fixed_math import fixed_div
from .lights import light_partway
from .movers import Activation, add_mover, end_mover, front_of, start_mover
from .planes import Result, move_plane
from .searches import goal_height, lowest_ceiling

VDOORSPEED = 2 * FRACUNIT
DOOR_LIP = 4 * FRACUNIT  # An open door hangs so far below the lowest ceiling next to it.
FIVE_MINUTES = 10500


@kernel
def start_door(world: LiveWorld, sector: int, kind: LineType, activation: Activation) -> None:
    goal = goal_height(world, sector, kind, front_of(world, activation))
    door = start_mover(world, Effect.DOOR.value, sector, kind, goal)
    if kind.is_manual and world.rules.doors_light_sectors:
        door.tag = activation.tag


@kernel
def start_timed_door(world: LiveWorld, sector: int, opens: bool) -> None:
    """P_SpawnDoorRaiseIn5Mins, and P_SpawnDoorCloseIn30, which leaves the door's top and wait at 0."""
    door = add_mover(world, Effect.DOOR.value, sector)
    door.speed, door.kind = VDOORSPEED, Door.DELAYED.value if opens else Door.OPEN_CLOSE.value
    door.direction, door.count = (WAITING_TO_START, FIVE_MINUTES) if opens else (WAITING, LONG_DOOR_WAIT)
    if opens:
        door.high, door.wait = lowest_ceiling(world, sector) - DOOR_LIP, DOOR_WAIT


@inlined
def _reverse(mover: Mover, is_player: bool) -> bool:
    """Doom takes whatever is in the slot for a door, so for a lift it writes over the field in the same place."""
    if mover.effect == Effect.DOOR and (is_player or mover.direction == DOWN):
        mover.direction = UP if mover.direction == DOWN else DOWN
        return True
    if mover.effect == Effect.LIFT and is_player and mover.direction != IN_STASIS:
        mover.wait = DOWN
        return True
    return False


@kernel
def use_manual_door(world: LiveWorld, sector: int, kind: LineType, activation: Activation, is_player: bool) -> bool:
    """Doom's EV_VerticalDoor. A line that works only once starts a door even if the sector has one."""
    slots = world.slots[sector]
    index = slots.floor if slots.ceiling == NONE and world.rules.planes_share_a_slot else slots.ceiling
    if index != NONE and kind.is_repeatable:
        return _reverse(world.movers[index], is_player)
    start_door(world, sector, kind, activation)
    return True


@inlined
def _light_sectors(world: LiveWorld, door: Mover, result: Result) -> None:
    sector = world.sectors[door.sector]
    travel = i32(door.high - sector.floor)
    if travel != 0 and world.rules.door_lights_are_gradual:
        light_partway(world, door.tag, fixed_div(i32(sector.ceiling - sector.floor), travel))
    elif travel != 0 and result == Result.ARRIVED:
        light_partway(world, door.tag, FRACUNIT if door.direction == UP else 0)


@inlined
def _end_wait(door: Mover) -> None:
    if door.direction == WAITING_TO_START:
        door.direction, door.kind = UP, Door.OPEN_CLOSE.value
    else:
        door.direction = UP if door.kind == Door.CLOSE_OPEN else DOWN


@inlined
def run_door(world: LiveWorld, door: Mover) -> None:
    """Doom's T_VerticalDoor. A door that was reversed by hand may arrive where it neither waits nor ends."""
    if door.direction == WAITING or door.direction == WAITING_TO_START:
        door.count -= 1
        if door.count == 0:
            _end_wait(door)
        return
    is_rising = door.direction == UP
    result = move_plane(
        world, door, False, door.direction, door.high if is_rising else world.sectors[door.sector].floor
    )
    if door.tag != 0:
        _light_sectors(world, door, result)
    if result == Result.BLOCKED and door.kind != Door.CLOSE:
        door.direction = UP
    elif result == Result.ARRIVED:
        if door.kind == (Door.OPEN_CLOSE if is_rising else Door.CLOSE_OPEN):
            door.direction, door.count = WAITING, door.wait
        elif door.kind != Door.DELAYED and door.kind != (Door.CLOSE if is_rising else Door.OPEN):
            end_mover(world, door)
