"""Legacy's damage. Hits lift their victims, blasts have height, and death comes in two stages."""

import math

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import fixed_mul, quotient
from ...fixed import ANGLE_180, FRACUNIT, WIDEST_CORPSE
from ...play.combat.damage import damage_mobj, shove, size_and_angle_of_blow
from ...play.combat.missiles import charge_at
from ...play.fixed_math import SLOPERANGE, angle_in_octant, fixed_div, point_to_angle, polar, sine, slant, wrapped
from ...play.map.blockmap_things import note_new_radius
from ...play.spawn import info_of
from ...state.flags import MF_DROPOFF, MF_SHOOTABLE, MF_SOLID, MIF_FALLEN
from ...state.mobj import Mobj
from ...state.world import World

FAR_APART = 8192 * FRACUNIT

charge_as_in_doom = usual(charge_at)


@inlined
def _elevation(world: World, origin: Mobj, victim: Mobj) -> int:
    dx, dy = abs(wrapped(world, victim.x - origin.x)), abs(wrapped(world, victim.y - origin.y))
    across = max(dx, dy) if min(dx, dy) == 0 else fixed_div(max(dx, dy), slant(world, max(dx, dy), min(dx, dy)))
    up = victim.z - origin.z
    longer, shorter = max(across, abs(up)), min(across, abs(up))
    if longer >= FAR_APART:
        return int(math.atan2(float(up), float(across)) * ANGLE_180 / math.pi)
    if longer == 0 or -across < up < 0:
        return point_to_angle(world, across, up)
    slope = SLOPERANGE if longer < 64 else quotient(shorter << 11, longer)
    return angle_in_octant(across, up, world.constants.tantoangle[slope])


@kernel
def knock_back_and_up(world: World, victim: Mobj, inflictor: Mobj, source: int, damage: int) -> None:
    """Legacy's P_DamageMobj. Even a level hit lifts its victim a little, since the sine of 0 is not quite 0."""
    size, angle = size_and_angle_of_blow(world, victim, inflictor, damage)
    push_x, push_y = polar(world, size, angle)
    victim.momx, victim.momy = victim.momx + push_x, victim.momy + push_y
    if world.rules.blows_lift_by_half:
        is_nearer_head = abs(inflictor.z - victim.z) >= abs(inflictor.z - (victim.z + victim.height))
        lift = (abs(push_x) + abs(push_y)) >> 1
        victim.momz += -lift if inflictor.momz < 0 and is_nearer_head else lift
    elif source != NONE:
        origin = inflictor if source == victim.index else world.mobjs[source]
        victim.momz += fixed_mul(size, sine(world, _elevation(world, origin, victim)))


@inlined
def feel_boxed_blast(world: World, victim: Mobj, bomb: Mobj, power: int) -> None:
    """Legacy's PIT_RadiusAttack reaches as far up and down as sideways, but not to another storey."""
    across = max(abs(victim.x - bomb.x), abs(victim.y - bomb.y)) - victim.radius
    gap = max(across, abs(victim.z + (victim.height >> 1) - bomb.z)) >> 16
    is_above = victim.floorz > bomb.z and victim.z > bomb.ceilingz
    is_below = victim.ceilingz < bomb.z and victim.z < bomb.floorz
    if gap < power and not (is_above or is_below):
        damage_mobj(world, victim, bomb.index, bomb.target, power - gap)


@inlined
def die_standing(world: World, mobj: Mobj, _source: int) -> None:
    """Legacy's P_KillMobj leaves the body its size until A_Fall."""
    mobj.flags = mobj.flags & ~MF_DROPOFF | info_of(world, mobj).flags & MF_DROPOFF
    if world.rules.corpses_stay_solid:
        mobj.flags |= MF_SHOOTABLE
    elif mobj.player != NONE:
        mobj.flags &= ~MF_SOLID


@kernel
def fall_and_shrink(world: World, corpse: Mobj) -> None:
    """Legacy's A_Fall."""
    info = info_of(world, corpse)
    corpse.intflags |= MIF_FALLEN
    corpse.flags = (corpse.flags if world.rules.corpses_stay_solid else corpse.flags & ~MF_SOLID) | MF_DROPOFF
    corpse.radius, corpse.height = corpse.radius - (corpse.radius >> 4), info.height >> 2
    note_new_radius(world, corpse)
    health = -1 if corpse.health == 0 else corpse.health
    corpse.health = quotient(health - info.spawnhealth, 2) if health > -info.spawnhealth else health


@inlined
def damage_fallen_corpse(world: World, corpse: Mobj, inflictor: int, source: int, damage: int) -> None:
    """With solid_corpse, a corpse is knocked about, and spreads out when it is gibbed."""
    if not corpse.intflags & MIF_FALLEN:
        return
    shove(world, corpse, inflictor, source, damage)
    corpse.health -= damage
    if corpse.health < -info_of(world, corpse).spawnhealth:
        corpse.flags &= ~MF_SOLID
        corpse.radius, corpse.height = min(2 * corpse.radius, WIDEST_CORPSE), 0
        note_new_radius(world, corpse)


@inlined
def charge_at_the_living(world: World, mobj: Mobj, target: Mobj) -> None:
    """Legacy's A_SkullAttack."""
    if target.health > 0:
        charge_as_in_doom(world, mobj, target)
    else:
        mobj.target = NONE
