"""What Heretic's and Hexen's P_XYMovement and P_ZMovement add: liquids, a flyer's bob, and hard landings."""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ....jit.lanes import Lanes, load, where
from ....jit.structs import Table
from ...fast.simd_tics import cosine_and_sine
from ...play.combat.damage import FATAL_DAMAGE, damage_mobj
from ...play.fixed_math import ANGLETOFINESHIFT, sine
from ...play.spawn import info_of, set_intflag
from ...state.caches import Tile
from ...state.flags import MF_CORPSE, MIF_FEETCLIPPED, MIF_FLY
from ...state.mobj import Mobj
from ...state.world import World
from ..shared.actions import hold_state
from ..shared.falling_damage import FATAL_SPEED, HURTING_SPEED, LANDING_DELAY, hexen_falling_damage

BOB_RATE = 409  # A flyer's bob goes through so many quarters of a place in the sine table in each tic.


@inlined
def remember_floor(world: World, mobj: Mobj, surface: int) -> None:
    """Heretic goes by the sector at the centre. Hexen remembers the flat of the highest floor that was touched."""
    is_in_liquid = world.sector_defs[mobj.sector].is_liquid
    if world.rules.floor_flat_is_remembered:
        mobj.surface = surface
        is_in_liquid = world.sector_defs[surface].is_liquid and mobj.z == world.sectors[mobj.sector].floor
    set_intflag(mobj, MIF_FEETCLIPPED, is_in_liquid and info_of(world, mobj).wades)


@inlined
def apply_momz_and_bob(world: World, mobj: Mobj) -> None:
    mobj.z += mobj.momz
    if mobj.intflags & MIF_FLY and mobj.z > mobj.floorz and world.tic & 2:
        mobj.z += sine(world, BOB_RATE * world.tic >> 2 << ANGLETOFINESHIFT)


@inlined
def bob_lanes(tile: Tile, finepolar: Table[int], z: Lanes, tic: int) -> Lanes:
    clock = load(tile.first_tic) + (tic - 1)
    _, bob = cosine_and_sine(finepolar, clock * BOB_RATE >> 2 << ANGLETOFINESHIFT)
    return where((load(tile.bobs) != 0) & ((clock & 2) != 0), z + bob, z)


@inlined
def land_and_break(world: World, mobj: Mobj) -> None:
    """Hexen hurts players and monsters that land hard, and breaks its pots."""
    info = info_of(world, mobj)
    if mobj.flags & MF_CORPSE and info.gibs_hover:
        hold_state(mobj)  # A gargoyle's gibs that touch the floor never get their gravity back.
    if mobj.momz >= 0 or not world.rules.hard_landings_hurt:
        return
    if mobj.player != NONE:
        world.players[mobj.player].jump_tic = world.tic + LANDING_DELAY
        hexen_falling_damage(world, mobj, FATAL_SPEED, FATAL_DAMAGE)
    elif info.fragility > 0:
        damage_mobj(world, mobj, NONE, NONE, info.fragility)
    elif info.is_monster and -mobj.momz > HURTING_SPEED:
        damage_mobj(world, mobj, NONE, NONE, FATAL_DAMAGE)
