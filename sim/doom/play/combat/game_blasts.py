"""P_RadiusAttack as the whole game has it, with MBF's bouncing bombs and MBF21's flags and groups.

The engine keeps a blast's centre, source and power in variables that a blast inside it overwrites.
"""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import quotient
from ...info.doom import MT
from ...state.flags import MF2_BOSS, MF2_FORCERADIUSDMG, MF2_NORADIUSDMG, MF_BOUNCES, MF_SHOOTABLE
from ...state.game import GameWorld
from ...state.mobj import Mobj
from ..map.blockmap_lines import column_of, row_of
from ..map.blockmap_things import FAR, NEWEST, Footprint, next_after, next_in_block
from ..map.sight import check_sight
from ..spawn import info_of
from .damage import damage_mobj


@inlined
def _is_spared(world: GameWorld, victim: Mobj, bomb: Mobj, source: int) -> bool:
    group = info_of(world, victim).splash_group
    if not victim.flags & (MF_SHOOTABLE | MF_BOUNCES) or (group != 0 and group == info_of(world, bomb).splash_group):
        return True
    if bomb.flags & MF_BOUNCES:
        return victim.type == MT.CYBORG and source != NONE and world.mobjs[source].type == MT.CYBORG
    return victim.flags2 & (MF2_NORADIUSDMG | MF2_BOSS) != 0 and not bomb.flags2 & MF2_FORCERADIUSDMG


@inlined
def _feel(world: GameWorld, victim: Mobj) -> None:
    """Doom's PIT_RadiusAttack."""
    blast = world.scratch.blast
    bomb = world.mobjs[blast.bomb]
    gap = max((max(abs(victim.x - bomb.x), abs(victim.y - bomb.y)) - victim.radius) >> 16, 0)
    if gap < blast.distance and not _is_spared(world, victim, bomb, blast.source) and check_sight(world, victim, bomb):
        is_plain = blast.power == blast.distance
        damage = blast.power - gap if is_plain else quotient(blast.power * (blast.distance - gap), blast.distance) + 1
        damage_mobj(world, victim, blast.bomb, blast.source, damage)


@inlined
def _reach_of_blast(world: GameWorld) -> Footprint:
    bomb = world.mobjs[world.scratch.blast.bomb]
    return Footprint(NONE, bomb.x, bomb.y, min(world.scratch.blast.distance << 16, FAR))


@kernel
def blast_around(world: GameWorld, bomb: Mobj, source: int, power: int, distance: int) -> None:
    """`distance` is in whole units."""
    blast, reach = world.scratch.blast, min(max(distance, 0) << 16, FAR)
    blast.bomb, blast.source, blast.power, blast.distance = bomb.index, source, power, distance
    first_column, last_column = column_of(world, bomb.x - reach), column_of(world, bomb.x + reach)
    for row in range(row_of(world, bomb.y - reach), row_of(world, bomb.y + reach) + 1):
        for column in range(first_column, last_column + 1):
            index = next_in_block(world, column, row, NEWEST, _reach_of_blast(world))
            while index != NONE:
                _feel(world, world.mobjs[index])
                index = next_after(world, index, _reach_of_blast(world))


@inlined
def blast_as_in_the_game(world: GameWorld, bomb: Mobj, power: int, reach: int) -> None:
    blast_around(world, bomb, bomb.target, power, reach >> 16)
