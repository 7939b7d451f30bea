"""Explosions: Doom's P_RadiusAttack."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import quotient
from ...fixed import FRACUNIT
from ...state.flags import MF2_NORADIUSDMG, MF_SHOOTABLE
from ...state.mobj import Mobj
from ...state.world import World
from ..map.blockmap_lines import column_of, row_of
from ..map.blockmap_things import NEWEST, Footprint, next_after, next_in_block
from ..map.sight import check_sight
from ..random import Pr, p_random
from ..spawn import info_of
from .damage import damage_mobj


@inlined
def is_exposed(world: World, victim: Mobj, bomb: Mobj) -> bool:
    info = info_of(world, bomb)
    if not victim.flags & MF_SHOOTABLE or victim.flags2 & MF2_NORADIUSDMG:
        return False
    if info.spares_shooter and victim.index == bomb.target:
        return False
    if world.rules.blasts_have_height and abs(int(victim.z - bomb.z) >> 16) > 2 * info.blast_reach:
        return False
    return check_sight(world, victim, bomb)


@inlined
def _blast_damage(world: World, victim: Mobj, bomb: Mobj, power: int) -> int:
    """Hexen's blasts fall off in proportion to their power, and do a quarter to players."""
    gap = max((max(abs(victim.x - bomb.x), abs(victim.y - bomb.y)) - victim.radius) >> 16, 0)
    if not world.rules.blasts_have_height:
        return power - gap
    reach = info_of(world, bomb).blast_reach
    damage = quotient(power * (reach - gap), reach) + 1
    return damage if victim.player == NONE else damage >> 2


@part
def feel_blast(world: World, victim: Mobj, bomb: Mobj, power: int) -> None:
    """Doom's PIT_RadiusAttack, for a victim that is within reach and exposed."""
    damage_mobj(world, victim, bomb.index, bomb.target, _blast_damage(world, victim, bomb, power))


@part
def radius_attack(world: World, bomb: Mobj, power: int, reach: int) -> None:
    """The blocks that are searched leave no margin for the victims' size.

    A victim that wakes and steps goes to the head of a list. The engine reads on from there, and so can hurt twice.
    """
    box = Footprint(bomb.index, bomb.x, bomb.y, reach)
    for row in range(row_of(world, bomb.y - reach), row_of(world, bomb.y + reach) + 1):
        for column in range(column_of(world, bomb.x - reach), column_of(world, bomb.x + reach) + 1):
            index = next_in_block(world, column, row, NEWEST, box)
            while index != NONE:
                if is_exposed(world, world.mobjs[index], bomb):
                    feel_blast(world, world.mobjs[index], bomb, power)
                index = next_after(world, index, box)


@kernel
def a_explode(world: World, bomb: Mobj) -> None:
    info = info_of(world, bomb)
    extra = p_random(world, bomb, Pr.blastpower) % info.blast_dice if info.blast_dice > 1 else 0
    radius_attack(world, bomb, info.blast_power + extra, info.blast_reach * FRACUNIT)
