"""Heretic, Hexen and Strife, where a mobj feels one floor: that at its centre, or in Hexen the last it trod on.

That floor gives its friction to every mobj, and weakens every thrust on a player, including a current's.
"""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ....jit.primitives import quotient
from ...fast.simd_pack import pack_effort
from ...fixed import ORIG_FRICTION_FACTOR
from ...observe.tallies import note_push
from ...play.fixed_math import thrust
from ...play.movement.floors import effective_friction, effective_move_factor
from ...play.player.think import Effort, apply_effort, full_effort
from ...state.caches import Tile
from ...state.flags import MIF_FLY, MIF_ONMOBJ
from ...state.mobj import Mobj
from ...state.player import Player
from ...state.world import World
from .flight import FRICTION_FLY
from .jumping import has_footing
from .winds import catch_gust


@inlined
def look_down(world: World, mobj: Mobj) -> None:
    if not world.rules.floor_flat_is_remembered:
        mobj.surface = mobj.sector


@inlined
def look_down_and_catch_gust(world: World, mobj: Mobj) -> None:
    """Heretic takes the friction of the sector in which a move begins."""
    look_down(world, mobj)
    catch_gust(world, mobj)


@inlined
def friction_underfoot(world: World, mobj: Mobj, _has_moved: bool) -> int:
    if mobj.intflags & (MIF_FLY | MIF_ONMOBJ) == MIF_FLY and mobj.z > mobj.floorz:
        return FRICTION_FLY
    return effective_friction(world, world.sectors[mobj.surface].friction)


@inlined
def _is_borne_by_wings(world: World, mobj: Mobj) -> bool:
    return world.players[mobj.player].has_wings and mobj.z > mobj.floorz


@inlined
def _weakened(world: World, mobj: Mobj, size: int) -> int:
    """Raven's P_Thrust gives only a part of any thrust on ice."""
    if _is_borne_by_wings(world, mobj):
        return size
    return quotient(size * world.sectors[mobj.surface].move_factor, ORIG_FRICTION_FACTOR)


@inlined
def _effort(world: World, player: Player, mobj: Mobj, side_steers: bool) -> Effort:
    """In the air, any key pushes gently forwards. In Strife the side keys do not."""
    if not (has_footing(mobj) or mobj.intflags & MIF_FLY):
        air_thrust = _weakened(world, mobj, world.rules.air_thrust)
        return Effort(int(player.forward != 0), int(player.side != 0 and side_steers), 0, air_thrust)
    if _is_borne_by_wings(world, mobj):
        return full_effort(player, world.rules.base_move_factor)
    surface = world.sectors[mobj.surface]
    return full_effort(player, effective_move_factor(world, surface.friction, surface.move_factor))


@inlined
def run_and_drift(world: World, player: Player, mobj: Mobj, side_steers: bool) -> None:
    """Thrusts by the command, and then by the sector's current, which spares a player who is held up by a ledge."""
    look_down(world, mobj)
    apply_effort(world, mobj, _effort(world, player, mobj, side_steers))
    sector = world.sector_defs[mobj.sector]
    if sector.flow != 0 and mobj.z == world.sectors[mobj.sector].floor:
        thrust(world, mobj, _weakened(world, mobj, sector.flow), sector.flow_angle)
        note_push(world, mobj)


@inlined
def pack_run(world: World, mobj: Mobj, tile: Tile, lane: int, side_steers: bool) -> bool:
    look_down(world, mobj)
    tile.friction[lane] = friction_underfoot(world, mobj, True)
    if mobj.player != NONE:
        pack_effort(tile, lane, _effort(world, world.players[mobj.player], mobj, side_steers))
    return mobj.surface == mobj.sector
