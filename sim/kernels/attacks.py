"""What deals damage: hits, slams and blasts."""

from ..jit.compiler import inlined, kernel
from ..units import FRACUNIT, NONE
from ..worlds.records import Mobj, World
from .blocks import column_of, row_of
from .chasing import walk_on
from .collision import move_in_the_open, try_move
from .neighbours import NEWEST, next_in_block
from .sight import can_see
from .wounds import end_charge, hit_damage, wound

FATAL_DAMAGE = 10000


@kernel
def damage(world: World, victim: Mobj, amount: int, inflictor: int, source: int) -> None:
    if wound(world, victim, amount, inflictor, source):
        walk_on(world, victim)


@kernel
def _strike(world: World, mover: Mobj) -> None:
    probe = world.scratch.probe
    is_slam = mover.is_charging
    source = mover.index if is_slam else mover.target
    damage(world, world.mobjs[probe.blocker], hit_damage(world, mover), mover.index, source)
    if is_slam:
        # The engine ends the charge of whatever it last tested, which the damage may have changed.
        end_charge(world, world.mobjs[probe.mover])


@inlined
def move_or_strike(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """A move by momentum, in which a missile or a charge hurts what it meets."""
    if move_in_the_open(world, mobj, dx, dy) or try_move(world, mobj, dx, dy, False):
        return True
    if world.scratch.probe.is_struck:
        _strike(world, mobj)
    return False


@kernel
def _blast_block(world: World, bomb: Mobj, power: int, column: int, row: int) -> None:
    after = NEWEST
    while True:
        index = next_in_block(world, column, row, after, bomb, bomb.x, bomb.y, power * FRACUNIT)
        if index == NONE:
            return
        victim = world.mobjs[index]
        if victim.is_shootable and not world.kinds[victim.kind].ignores_blasts and can_see(world, victim, bomb):
            gap = max(abs(victim.x - bomb.x), abs(victim.y - bomb.y)) - victim.radius
            damage(world, victim, power - max(gap >> 16, 0), bomb.index, bomb.target)
        # A victim that woke and stepped is now at the head of a list, and the engine reads on from there.
        column, row, after = victim.column, victim.row, victim.stamp


@kernel
def blast(world: World, bomb: Mobj) -> None:
    """Height plays no part, and the blocks searched leave no margin for the victims' size [P_RadiusAttack]."""
    if len(world.buckets) == 0:
        return
    power = world.kinds[bomb.kind].blast_power
    reach = power * FRACUNIT
    for row in range(row_of(world, bomb.y - reach), row_of(world, bomb.y + reach) + 1):
        for column in range(column_of(world, bomb.x - reach), column_of(world, bomb.x + reach) + 1):
            _blast_block(world, bomb, power, column, row)
