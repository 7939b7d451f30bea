"""What else Eternity changes in movement: its pushers, flight, monsters' steps, and missiles under a sky."""

from ....batch.values import NONE
from ....jit.compiler import inlined, usual
from ....jit.primitives import fixed_mul
from ...play.combat.missiles import Impact, sky_beyond, vanishes_into_sky
from ...play.monsters.move import monster_move
from ...play.movement.xy_movement import xy_movement
from ...play.movement.z_movement import apply_gravity, apply_momz
from ...play.spawn import step_height
from ...state.flags import MF_FLOAT, MIF_FLY, MIF_ONMOBJ
from ...state.mobj import Mobj
from ...state.world import World
from ..shared.flight import FRICTION_FLY, wobble
from ..shared.key_pushers import take_key_pushes
from ..shared.winds import catch_gust

xy_movement_as_in_mbf, monster_move_as_in_mbf = usual(xy_movement), usual(monster_move)
apply_momz_as_in_mbf, apply_gravity_as_in_mbf = usual(apply_momz), usual(apply_gravity)
vanishes_as_in_mbf = usual(vanishes_into_sky)


@inlined
def catch_gust_and_move(world: World, mobj: Mobj) -> None:
    world.scratch.probe.ceilingline = NONE  # A missile that does not move sideways has met no line.
    take_key_pushes(world, mobj)
    catch_gust(world, mobj)
    xy_movement_as_in_mbf(world, mobj)


@inlined
def apply_momz_and_wobble(world: World, mobj: Mobj) -> None:
    apply_momz_as_in_mbf(world, mobj)
    mobj.z += wobble(world, mobj)


@inlined
def apply_gravity_or_brake(world: World, mobj: Mobj) -> None:
    if mobj.intflags & MIF_FLY:
        mobj.momz = fixed_mul(mobj.momz, FRICTION_FLY)
    apply_gravity_as_in_mbf(world, mobj)


@inlined
def step_from_near_floor(world: World, mobj: Mobj, direction: int) -> bool:
    """Eternity's P_Move. A monster in the air cannot step, unless it is within a step of its floor."""
    is_supported = mobj.flags & MF_FLOAT or mobj.intflags & MIF_ONMOBJ
    if world.rules.things_have_height and mobj.z > mobj.floorz and not is_supported:
        if mobj.z > mobj.floorz + step_height(world, mobj):
            return False
        mobj.z = mobj.floorz
    return monster_move_as_in_mbf(world, mobj, direction)


@inlined
def _is_up_against_sky(world: World, missile: Mobj, sector: int) -> bool:
    has_sky = sector != NONE and world.sectors[sector].has_sky
    return has_sky and missile.z + missile.height >= world.sectors[sector].ceiling


@inlined
def vanishes_on_touching_sky(world: World, missile: Mobj, impact: Impact) -> bool:
    """Eternity's P_ExplodeMissile."""
    if vanishes_as_in_mbf(world, missile, impact) or _is_up_against_sky(world, missile, missile.sector):
        return True
    return (impact == Impact.WALL or impact == Impact.CEILING) and _is_up_against_sky(world, missile, sky_beyond(world))
