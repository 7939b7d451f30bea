"""Starting and ending the thinkers that move planes, and the changes of flat and type that they make."""

from typing import NamedTuple

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import clear
from ...state.specials import Change, Effect, LineType, LiveWorld, Model, Mover
from ...state.world import Function, Pool
from ..thinkers import add_thinker, remove_thinker
from .planes import open_sector
from .searches import find_model
from .sector_types import NO_MARKS, marks_of, set_sector_type


class Activation(NamedTuple):
    """One setting off of a line. Its `line` and `mobj` may be NONE."""

    line: int
    tag: int
    mobj: int
    side: int


@inlined
def front_of(world: LiveWorld, activation: Activation) -> int:
    return 0 if activation.line == NONE else world.level.lines[activation.line].front


@kernel
def is_busy(world: LiveWorld, sector: int, is_floor: bool) -> bool:
    """Boom's P_SectorActive."""
    slots = world.slots[sector]
    if world.rules.planes_share_a_slot:
        return slots.floor != NONE or slots.ceiling != NONE
    return (slots.floor if is_floor else slots.ceiling) != NONE


@inlined
def _moves_floor(mover: Mover) -> bool:
    return mover.effect == Effect.FLOOR or mover.effect == Effect.LIFT or mover.effect == Effect.ELEVATOR


@inlined
def _moves_ceiling(mover: Mover) -> bool:
    return mover.effect != Effect.FLOOR and mover.effect != Effect.LIFT


@kernel
def add_mover(world: LiveWorld, effect: int, sector: int) -> Mover:
    """Gives a blank mover that holds its slots. The pool's last row is given out only after an overflow."""
    index, spare = world.live.first_free_mover, len(world.movers) - 1
    while index < spare and world.movers[index].effect != Effect.NONE:
        index += 1
    world.live.first_free_mover = min(index + 1, spare)
    if index == spare:
        world.overflow |= Pool.MOVERS.value
    else:
        add_thinker(world, Function.MOVER, index)
    mover = world.movers[index]
    clear(mover)
    mover.effect, mover.sector = effect, sector
    if _moves_floor(mover):
        world.slots[sector].floor = index
    if _moves_ceiling(mover):
        world.slots[sector].ceiling = index
    open_sector(world, sector)
    return mover


@kernel
def start_mover(world: LiveWorld, effect: int, sector: int, kind: LineType, goal: int) -> Mover:
    """Gives a mover that heads for a goal as a type of line says."""
    mover = add_mover(world, effect, sector)
    mover.kind, mover.direction, mover.wait = kind.kind, kind.direction, kind.wait
    mover.speed = mover.full_speed = kind.speed
    mover.crushes, mover.slows = kind.crushes, kind.slows
    mover.low = mover.high = goal
    return mover


@kernel
def end_mover(world: LiveWorld, mover: Mover) -> None:
    """Ends a mover in its own turn. Its slots are cleared even if another has taken them since."""
    if _moves_floor(mover):
        world.slots[mover.sector].floor = NONE
    if _moves_ceiling(mover):
        world.slots[mover.sector].ceiling = NONE
    world.live.first_free_mover = min(world.live.first_free_mover, world.thinkers[world.turn].index)
    remove_thinker(world, world.turn)
    clear(mover)


@inlined
def flat_of(world: LiveWorld, sector: int, is_floor: bool) -> int:
    """Gives as much of a plane's flat as can matter."""
    if not is_floor:
        return int(world.sectors[sector].has_sky)
    return world.stair_steps[sector].floor_flat if len(world.stair_steps) > 0 else 0


@kernel
def _change_sector(world: LiveWorld, sector: int, is_floor: bool, change: int, values: tuple[int, int, int]) -> None:
    flat, special, marks = values
    if not is_floor:
        world.sectors[sector].has_sky = flat != 0
    elif len(world.stair_steps) > 0:
        world.stair_steps[sector].floor_flat = flat
    if change == Change.FLAT_AND_TYPE:
        set_sector_type(world, sector, special, marks)
    elif change == Change.FLAT_AND_NO_TYPE:
        set_sector_type(world, sector, 0, NO_MARKS)


@inlined
def _values_of(world: LiveWorld, model: int, is_floor: bool) -> tuple[int, int, int]:
    return flat_of(world, model, is_floor), world.sectors[model].special, marks_of(world.sectors[model])


@kernel
def _model_for(world: LiveWorld, sector: int, kind: LineType, front: int, goal: int) -> int:
    if kind.change == Change.NONE or kind.model == Model.FRONT:
        return NONE if kind.change == Change.NONE else front
    model = find_model(world, sector, kind.model != Model.BY_CEILING, goal)
    return sector if model == NONE and kind.model == Model.BY_FLOOR_OR_OWN else model


@kernel
def change_floor_at_once(world: LiveWorld, sector: int, kind: LineType, front: int) -> None:
    model = _model_for(world, sector, kind, front, world.sectors[sector].floor)
    if model != NONE:
        _change_sector(world, sector, True, kind.change, _values_of(world, model, True))


@kernel
def plan_change(world: LiveWorld, mover: Mover, kind: LineType, front: int) -> None:
    """Makes a new mover's change, or notes it for the mover's arrival."""
    if kind.changes_at_once:
        change_floor_at_once(world, mover.sector, kind, front)
    elif (model := _model_for(world, mover.sector, kind, front, mover.high)) != NONE:
        mover.change = kind.change
        mover.flat, mover.special, mover.marks = _values_of(world, model, _moves_floor(mover))


@kernel
def change_and_end(world: LiveWorld, mover: Mover) -> None:
    if mover.change != Change.NONE:
        _change_sector(world, mover.sector, _moves_floor(mover), mover.change, (mover.flat, mover.special, mover.marks))
    end_mover(world, mover)
