"""The return of dead monsters: Doom's P_NightmareRespawn."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32
from ...info.doom import MT
from ...state.flags import MF_AMBUSH, MF_COUNTKILL
from ...state.game import GameWorld
from ...state.mobj import Mobj
from ...state.script import Layout
from ..map.sectors import sector_at
from ..map.try_move import check_position
from ..random import Pr, p_random
from ..spawn import remove_mobj, spawn_mobj, spawn_mobj_at
from .sides import take_side_of

RESPAWN_DELAY = 12 * 35
RESPAWN_REACTION = 18


@kernel
def _nightmare_respawn(world: GameWorld, corpse: Mobj) -> None:
    """A member of a scenario's crowd has no spawn point of its own, and so returns where it fell."""
    x = y = angle = flags = 0
    if corpse.spawnpoint != NONE:
        point = world.spawns[corpse.spawnpoint]
        x, y = (point.x, point.y) if point.count == 1 and point.layout == Layout.GRID else (corpse.x, corpse.y)
        angle, flags = point.angle, point.flags & MF_AMBUSH
    if x == 0 and y == 0 and not world.rules.strays_respawn_at_origin:
        x, y = corpse.x, corpse.y
    if not check_position(world, corpse, x, y):
        return
    spawn_mobj_at(world, MT.TFOG.value, corpse.x, corpse.y, world.sectors[corpse.sector].floor)
    spawn_mobj_at(world, MT.TFOG.value, x, y, world.sectors[sector_at(world, x, y)].floor)
    monster = spawn_mobj(world, corpse.type, x, y)
    monster.spawnpoint, monster.angle, monster.reactiontime = corpse.spawnpoint, angle, RESPAWN_REACTION
    monster.flags |= flags
    take_side_of(monster, corpse)
    remove_mobj(world, corpse)


@inlined
def count_towards_respawn(world: GameWorld, mobj: Mobj) -> None:
    """This is the end of P_MobjThinker."""
    if world.rules.respawn_monsters and mobj.flags & MF_COUNTKILL:
        mobj.movecount = i32((mobj.movecount + 1) << 16) >> 16
        if mobj.movecount >= RESPAWN_DELAY and world.tic & 31 == 0 and p_random(world, mobj, Pr.respawn) <= 4:
            _nightmare_respawn(world, mobj)
