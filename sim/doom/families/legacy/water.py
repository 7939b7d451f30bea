"""Legacy's water, which is waded or swum by how deep a mobj is in it."""

from ....jit.compiler import inlined, usual
from ....jit.primitives import fixed_mul, quotient
from ...fixed import FRACUNIT
from ...play.map.sectors import water_surface
from ...play.movement.z_movement import apply_gravity
from ...play.spawn import info_of, set_intflag, step_height
from ...state.flags import MF_MISSILE, MF_NOGRAVITY, MF_SKULLFLY, MIF_TOUCHWATER, MIF_UNDERWATER
from ...state.mobj import Mobj
from ...state.world import World

FRICTION_UNDERWATER = 0xAE00
WADING_STEP = 37 * FRACUNIT
IN_WATER = MIF_TOUCHWATER | MIF_UNDERWATER

apply_gravity_as_in_doom = usual(apply_gravity)


@inlined
def mobj_check_water(world: World, mobj: Mobj) -> None:
    """Legacy's P_MobjCheckWater. A corpse counts as standing."""
    sector = world.sector_defs[mobj.sector]
    mobj.intflags &= ~IN_WATER
    if sector.is_wet:
        surface, height = water_surface(world, sector), info_of(world, mobj).height
        set_intflag(mobj, MIF_TOUCHWATER, mobj.z <= surface < mobj.z + height)
        set_intflag(mobj, MIF_UNDERWATER, mobj.z + (height >> 1) <= surface)


@inlined
def step_out_of_water(world: World, mobj: Mobj) -> int:
    return WADING_STEP if mobj.intflags & IN_WATER == IN_WATER else step_height(world, mobj)


@inlined
def sink_or_fall(world: World, mobj: Mobj) -> None:
    if not mobj.intflags & MIF_UNDERWATER:
        apply_gravity_as_in_doom(world, mobj)
    elif not mobj.flags & MF_NOGRAVITY:
        mobj.momz -= quotient(world.rules.gravity, 4)


@inlined
def brake_in_water(mobj: Mobj) -> None:
    if mobj.intflags & IN_WATER and not mobj.flags & (MF_MISSILE | MF_SKULLFLY):
        mobj.momz = fixed_mul(mobj.momz, FRICTION_UNDERWATER)
