"""Explosions [P_RadiusAttack]."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import quotient
from ..fixed import FRACUNIT
from ..state import Mobj, World
from .attacks import damage
from .blocks import column_of, row_of
from .chance import Purpose, roll
from .neighbours import NEWEST, Footprint, next_in_block
from .sight import can_see


@inlined
def is_exposed(world: World, victim: Mobj, bomb: Mobj) -> bool:
    kind = world.kinds[bomb.kind]
    if not victim.is_shootable or world.kinds[victim.kind].ignores_blasts:
        return False
    if kind.spares_shooter and victim.index == bomb.target:
        return False
    if world.rules.blasts_have_height and abs(int(victim.z - bomb.z) >> 16) > 2 * kind.blast_reach:
        return False
    return can_see(world, victim, bomb)


@inlined
def _blast_damage(world: World, victim: Mobj, bomb: Mobj, power: int) -> int:
    gap = max((max(abs(victim.x - bomb.x), abs(victim.y - bomb.y)) - victim.radius) >> 16, 0)
    if not world.rules.blasts_have_height:
        return power - gap
    reach = world.kinds[bomb.kind].blast_reach
    amount = quotient(power * (reach - gap), reach) + 1
    return amount if victim.player == NONE else amount >> 2


@part
def feel_blast(world: World, victim: Mobj, bomb: Mobj, power: int) -> None:
    damage(world, victim, _blast_damage(world, victim, bomb, power), bomb.index, bomb.target)


@inlined
def _blast_block(world: World, bomb: Mobj, power: int, column: int, row: int) -> None:
    after, reach = NEWEST, world.kinds[bomb.kind].blast_reach * FRACUNIT
    while True:
        index = next_in_block(world, column, row, after, Footprint(bomb.index, bomb.x, bomb.y, reach))
        if index == NONE:
            return
        victim = world.mobjs[index]
        if is_exposed(world, victim, bomb):
            feel_blast(world, victim, bomb, power)
        # A victim that woke and stepped is now at the head of a list, and the engine reads on from there.
        column, row, after = victim.column, victim.row, victim.stamp


@part
def find_victims(world: World, bomb: Mobj, power: int, reach: int) -> None:
    """The blocks searched leave no margin for the victims' size."""
    for row in range(row_of(world, bomb.y - reach), row_of(world, bomb.y + reach) + 1):
        for column in range(column_of(world, bomb.x - reach), column_of(world, bomb.x + reach) + 1):
            _blast_block(world, bomb, power, column, row)


@kernel
def blast(world: World, bomb: Mobj) -> None:
    kind = world.kinds[bomb.kind]
    power = kind.blast_power + roll(world, bomb, Purpose.BLAST_POWER) % kind.blast_dice
    if len(world.buckets) > 0:
        find_victims(world, bomb, power, kind.blast_reach * FRACUNIT)
