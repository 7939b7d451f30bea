"""The scrollers and thrusters that a UDMF sector's keys give, in dsda-doom and Eternity.

They are made while sectors load, so they think before every mobj, unlike those of control lines. Each only adds to
momentum, so a mobj takes them all as its own turn begins.
"""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...level.records import Moved, ThrustPlace
from ...observe.tallies import note_push
from ...play.map.touching import follow_node
from ...play.movement.pushers import is_carried
from ...play.spawn import info_of
from ...state.flags import MF_MISSILE, MF_NOCLIP, MF_NOGRAVITY, MF_SPAWNCEILING, MIF_SCROLLING
from ...state.mobj import Mobj
from ...state.world import World


@inlined
def _class_of(world: World, mobj: Mobj) -> int:
    if info_of(world, mobj).is_monster:
        return Moved.MONSTERS.value
    return Moved.SCENERY.value if mobj.player == NONE else Moved.PLAYERS.value


@inlined
def _place_of(world: World, mobj: Mobj, index: int) -> int:
    if not mobj.flags & MF_NOGRAVITY:
        return ThrustPlace.GROUND.value if mobj.z <= mobj.floorz else ThrustPlace.AIR.value
    hangs = mobj.flags & MF_SPAWNCEILING != 0 and mobj.z + mobj.height == world.sectors[index].ceiling
    return ThrustPlace.CEILING.value if hangs else ThrustPlace.AIR.value


@inlined
def _is_thrusted(world: World, mobj: Mobj, index: int) -> bool:
    """dsda_UpdateThruster. In Doom, only players have MF2_WINDTHRUST."""
    sector, classes = world.sector_defs[index], _class_of(world, mobj)
    if classes == Moved.PLAYERS:
        classes |= Moved.WINDBLOWN.value
    elif classes == Moved.SCENERY and mobj.flags & MF_MISSILE:
        classes = Moved.MISSILES.value
    return sector.thrusted & classes != 0 and sector.thrust_places & _place_of(world, mobj, index) != 0


@inlined
def _push(world: World, mobj: Mobj, x: int, y: int) -> None:
    mobj.momx += x
    mobj.momy += y
    mobj.intflags |= MIF_SCROLLING
    note_push(world, mobj)


@kernel
def take_key_pushes(world: World, mobj: Mobj) -> None:
    node = NONE if mobj.flags & MF_NOCLIP else mobj.touching
    while node != NONE:
        index, node = follow_node(world, node)
        sector = world.sector_defs[index]
        if sector.scrolled & _class_of(world, mobj) and is_carried(world, mobj, index):
            _push(world, mobj, sector.scroll_x, sector.scroll_y)
        if sector.thrusted != 0 and _is_thrusted(world, mobj, index):
            _push(world, mobj, sector.thrust_x, sector.thrust_y)
