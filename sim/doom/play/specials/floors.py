"""Floors, donuts and elevators: the engine's p_floor.c."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...state.specials import DOWN, UP, Change, Effect, Goal, LineType, LiveWorld, Mover
from .movers import change_and_end, end_mover, flat_of, is_busy, plan_change, start_mover
from .planes import Result, move_plane
from .searches import goal_height, lines_of, neighbour_across
from .stairs import release_step


@kernel
def start_floor(world: LiveWorld, sector: int, kind: LineType, front: int) -> None:
    """Doom's EV_DoFloor and Boom's EV_DoGenFloor, for one sector."""
    floor = start_mover(world, Effect.FLOOR.value, sector, kind, goal_height(world, sector, kind, front))
    plan_change(world, floor, kind, front)


@inlined
def run_floor(world: LiveWorld, floor: Mover) -> None:
    """Doom's T_MoveFloor."""
    if move_plane(world, floor, True, floor.direction, floor.high) == Result.ARRIVED:
        if floor.holds_lock:
            release_step(world, floor)
        change_and_end(world, floor)


@kernel
def start_donut(world: LiveWorld, pillar: int, kind: LineType) -> bool:
    """Doom's EV_DoDonut, for one pillar. Doom takes a one-sided line for the pool's rim too, and then nothing moves."""
    pool = neighbour_across(world, lines_of(world, pillar)[0], pillar) if len(lines_of(world, pillar)) > 0 else NONE
    if pool == NONE or (is_busy(world, pool, True) and not world.rules.planes_move_as_in_doom):
        return False
    for index in lines_of(world, pool):
        outer = world.level.lines[index].back
        if outer == NONE and world.rules.searches_as_in_doom:
            return True
        if outer != NONE and outer != pillar:
            rising = start_mover(world, Effect.FLOOR.value, pool, kind, world.sectors[outer].floor)
            rising.change, rising.flat = Change.FLAT_AND_NO_TYPE.value, flat_of(world, outer, True)
            start_mover(world, Effect.FLOOR.value, pillar, kind, world.sectors[outer].floor).direction = DOWN
            return True
    return False


@kernel
def start_elevator(world: LiveWorld, index: int, kind: LineType, front: int) -> None:
    """Boom's EV_DoElevator, for one sector. The mover's `low` is the goal of the floor, and `high` of the ceiling."""
    sector, goal = world.sectors[index], goal_height(world, index, kind, front)
    elevator = start_mover(world, Effect.ELEVATOR.value, index, kind, goal)
    elevator.high = sector.ceiling + goal - sector.floor
    if kind.goal == Goal.FRONT_FLOOR and goal > sector.floor:
        elevator.direction = UP


@inlined
def run_elevator(world: LiveWorld, elevator: Mover) -> None:
    """Boom's T_MoveElevator. The plane that could be blocked steps first, and decides when both end."""
    is_rising = elevator.direction == UP
    first, second = (elevator.low, elevator.high) if is_rising else (elevator.high, elevator.low)
    result = move_plane(world, elevator, is_rising, elevator.direction, first)
    if result != Result.BLOCKED:
        move_plane(world, elevator, not is_rising, elevator.direction, second)
    if result == Result.ARRIVED:
        end_mover(world, elevator)
