"""Boom's displacement and accelerative conveyors, whose carry follows the movement of a control sector: T_Scroll."""

from ....jit.compiler import inlined, kernel
from ....jit.primitives import fixed_mul, i32
from ...state.specials import DrivenConveyor, LiveWorld
from .planes import disturb_sector


@inlined
def _movement(world: LiveWorld, conveyor: DrivenConveyor) -> int:
    control = world.sectors[conveyor.control]
    return i32(control.floor + control.ceiling - conveyor.last_height)


@kernel
def conveyors_are_steady(world: LiveWorld) -> bool:
    """Says whether every carry will stay as it is until a plane moves."""
    for conveyor in world.driven_conveyors:
        if _movement(world, conveyor) != 0 or (conveyor.carry_x | conveyor.carry_y != 0 and not conveyor.accelerates):
            return False
    return True


@kernel
def update_carries(world: LiveWorld) -> None:
    """Brings each sector's sum of carries up to date. A carry of nothing does not count as a conveyor."""
    for conveyor in world.driven_conveyors:
        world.sectors[conveyor.sector].has_conveyor = conveyor.has_steady_neighbour
    for conveyor in world.driven_conveyors:
        sector, movement = world.sectors[conveyor.sector], _movement(world, conveyor)
        conveyor.last_height += movement
        gain_x = fixed_mul(conveyor.dx, movement) - (0 if conveyor.accelerates else conveyor.carry_x)
        gain_y = fixed_mul(conveyor.dy, movement) - (0 if conveyor.accelerates else conveyor.carry_y)
        if gain_x | gain_y != 0:
            disturb_sector(world, conveyor.sector)
            conveyor.carry_x, conveyor.carry_y = conveyor.carry_x + gain_x, conveyor.carry_y + gain_y
            sector.carry_x, sector.carry_y = sector.carry_x + gain_x, sector.carry_y + gain_y
        sector.has_conveyor |= conveyor.carry_x | conveyor.carry_y != 0
