"""ZDoom's P_ZMovement. Gravity is a sector's own and comes before the floor does, water floats, and landings hurt."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import fixed_mul, quotient, single
from ...fixed import FRACUNIT
from ...level.records import SectorDef
from ...play.combat.damage import damage_mobj
from ...play.map.touching import follow_node
from ...play.movement.floors import effective_friction
from ...play.movement.friction import is_holding_keys
from ...play.movement.z_movement import apply_momz
from ...play.player.view import HARD_LANDING, has_view, squat_after_landing
from ...play.spawn import info_of, set_intflag
from ...ports.rules import GRAVITY_SCALE, FallDamage
from ...state.flags import MF_NOGRAVITY, MIF_FLY, MIF_OWN_GRAVITY, MIF_UNDERWATER
from ...state.mobj import Mobj
from ...state.script import Spawn
from ...state.world import World
from ..shared.falling_damage import (
    FATAL_SPEED,
    JARRING_SPEED,
    LANDING_DELAY,
    SPEED_FOR_EACH_POINT,
    hexen_falling_damage,
)
from ..shared.flight import FRICTION_FLY, wobble
from ..shared.thing_heights import move_vertically_among_things

WATER_SINK_SPEED = FRACUNIT // 2  # A player sinks at this speed, and so does a mass of 100.
MOST_BUOYANCY = 8 * FRACUNIT
BRUISING_SPEED, CRUSHING_SPEED, TELEFRAG_DAMAGE = 19 * FRACUNIT, 84 * FRACUNIT, 1_000_000

apply_momz_as_in_doom = usual(apply_momz)


@inlined
def sector_gravity(world: World, sector: SectorDef) -> int:
    if not sector.has_own_gravity:
        return world.rules.gravity
    return int(single(world.rules.level_gravity * sector.gravity) * GRAVITY_SCALE)


@inlined
def _gravity_of(world: World, mobj: Mobj) -> int:
    """AActor::GetGravity."""
    sector = world.sector_defs[mobj.sector]
    if not mobj.intflags & MIF_OWN_GRAVITY:
        return sector_gravity(world, sector)
    level = single(world.rules.level_gravity * (sector.gravity if sector.has_own_gravity else 1))
    return int(single(level * single(abs(world.spawns[mobj.spawnpoint].gravity) / FRACUNIT)) * GRAVITY_SCALE)


@inlined
def take_gravity_or_weight(mobj: Mobj, spawn: Spawn) -> None:
    """A thing's `gravity` of 0 leaves it the usual one, and takes away MF_NOGRAVITY."""
    if spawn.gravity == 0:
        mobj.flags &= ~MF_NOGRAVITY
    else:
        mobj.intflags |= MIF_OWN_GRAVITY


@inlined
def _sink(world: World, mobj: Mobj, pull: int) -> None:
    """A player sinks only while it holds no key. Anything else tends to a speed that goes by its mass."""
    if mobj.player != NONE:
        pull = 0 if is_holding_keys(world, mobj) else pull
        is_too_fast = mobj.momz - pull < -WATER_SINK_SPEED
        mobj.momz = min(mobj.momz, -WATER_SINK_SPEED) if is_too_fast else mobj.momz + (-pull >> 3)
        return
    wanted = quotient(-WATER_SINK_SPEED * min(max(info_of(world, mobj).mass, 1), 4000), 100)
    if mobj.momz < wanted:
        mobj.momz = min(mobj.momz + min(-2 * wanted, MOST_BUOYANCY), wanted)
    else:
        mobj.momz = max(mobj.momz + max(quotient(wanted, 3), -MOST_BUOYANCY), wanted)


@inlined
def apply_momz_and_gravity(world: World, mobj: Mobj) -> None:
    """Gravity is doubled only for a mobj that has just run off a ledge."""
    apply_momz_as_in_doom(world, mobj)
    has_weight, is_underwater = not mobj.flags & MF_NOGRAVITY, mobj.intflags & MIF_UNDERWATER != 0
    if mobj.z > mobj.floorz and has_weight:
        has_left_ledge = mobj.momz == 0 and mobj.z == world.scratch.oldfloorz
        pull = _gravity_of(world, mobj) * (2 if has_left_ledge else 1)
        if is_underwater:
            _sink(world, mobj, pull)
        else:
            mobj.momz -= pull
    if mobj.intflags & MIF_FLY and mobj.z > mobj.floorz:
        mobj.z += wobble(world, mobj)
        mobj.momz = fixed_mul(mobj.momz, FRICTION_FLY)
    if is_underwater and has_weight:
        mobj.momz = fixed_mul(mobj.momz, effective_friction(world, world.sectors[mobj.sector].friction))


@inlined
def has_felt_gravity(world: World, mobj: Mobj) -> None:
    """`apply_momz_and_gravity` has done this already."""


@inlined
def move_vertically_and_check_water(world: World, mobj: Mobj) -> None:
    """AActor::Tick ends with UpdateWaterLevel."""
    move_vertically_among_things(world, mobj)
    set_intflag(mobj, MIF_UNDERWATER, world.sector_defs[mobj.sector].is_wet)


@inlined
def _sector_underfoot(world: World, mobj: Mobj) -> int:
    """Gives ZDoom's `floorsector`. It differs from the mobj's own sector only where a higher floor holds it up."""
    node = mobj.touching if world.sectors[mobj.sector].floor != mobj.floorz else NONE
    while node != NONE:
        index, node = follow_node(world, node)
        if world.sectors[index].floor == mobj.floorz:
            return index
    return mobj.sector


@kernel
def land_hard(world: World, mobj: Mobj) -> None:
    """The eye sinks, and ZDoom's P_FallingDamage hurts the player by the formula that sv_fallingdamage chooses."""
    speed, formula = -mobj.momz, world.rules.fall_damage
    if mobj.player == NONE or mobj.intflags & MIF_FLY:
        return
    if has_view(world, mobj):
        squat_after_landing(world.players[mobj.player], mobj, FRACUNIT)
    if world.sector_defs[_sector_underfoot(world, mobj)].spares_falls:
        return
    if formula == FallDamage.BY_SQUARE_OF_SPEED:
        hexen_falling_damage(world, mobj, FATAL_SPEED, TELEFRAG_DAMAGE)
    elif formula == FallDamage.BY_SPEED and speed > JARRING_SPEED:
        damage_mobj(world, mobj, NONE, NONE, quotient(speed, SPEED_FOR_EACH_POINT))
    elif formula == FallDamage.BY_ENERGY and speed > BRUISING_SPEED:
        damage = max(quotient((11 * speed * speed >> 39) - 30, 2), 1)
        damage_mobj(world, mobj, NONE, NONE, damage if speed < CRUSHING_SPEED else TELEFRAG_DAMAGE)


@inlined
def land_and_end_jump(world: World, mobj: Mobj) -> None:
    if mobj.player == NONE or mobj.momz >= 0:
        return
    player = world.players[mobj.player]
    if player.is_jumping or mobj.momz < -HARD_LANDING * FRACUNIT:
        player.is_jumping, player.jump_tic = False, world.tic + LANDING_DELAY
    land_hard(world, mobj)
