"""Starting the thinkers of sectors (P_SpawnSpecials), giving them their turns, and a scenario's events for them."""

from ....jit.compiler import inlined, kernel, usual
from ...state.script import Event, Op
from ...state.specials import TIMED_DOORS, Effect, LiveWorld, Mover
from ...state.world import Function
from ..events import change_world
from ..map.sectors import sectors_with_tag
from .ceilings import run_ceiling
from .conveyors import update_carries
from .doors import run_door, start_timed_door
from .floors import run_elevator, run_floor
from .lifts import run_lift
from .lights import run_light, start_light
from .planes import set_planes
from .triggers import trigger_line

OPENING_DOOR = TIMED_DOORS[1]
change_still_world = usual(change_world)


@kernel
def spawn_sector_thinkers(world: LiveWorld) -> None:
    for sector in world.starting_sectors:
        kind = world.live_sectors[sector].starts
        if kind in TIMED_DOORS:
            start_timed_door(world, sector, kind == OPENING_DOOR)
        else:
            start_light(world, sector, kind)
    update_carries(world)


@kernel
def _run_mover(world: LiveWorld, mover: Mover) -> None:
    if mover.effect == Effect.DOOR:
        run_door(world, mover)
    elif mover.effect == Effect.LIFT:
        run_lift(world, mover)
    elif mover.effect == Effect.FLOOR:
        run_floor(world, mover)
    elif mover.effect == Effect.ELEVATOR:
        run_elevator(world, mover)
    else:
        run_ceiling(world, mover)


@inlined
def run_sector_thinker(world: LiveWorld, function: int, index: int) -> None:
    if function == Function.LIGHT:
        run_light(world, world.lights[index])
    elif function == Function.MOVER:
        _run_mover(world, world.movers[index])


@kernel
def change_live_world(world: LiveWorld, event: Event) -> None:
    if event.op == Op.TRIGGER:
        trigger_line(world, event.value)
    elif event.op == Op.SET_SECTOR:
        for sector in sectors_with_tag(world, event.tag):
            set_planes(world, sector, event.z, event.value)
    else:
        change_still_world(world, event)
