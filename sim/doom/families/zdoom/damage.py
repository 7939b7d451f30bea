"""ZDoom's knock-back, missiles and blasts, which work in three dimensions, and its removal of mobjs."""

import math

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import i32, nearest, single, span
from ...fixed import ANGLE_180, FRACUNIT
from ...observe.tallies import note_push
from ...play.combat.damage import damage_mobj, falls_forwards
from ...play.combat.missiles import MUZZLE_HEIGHT, Impact, sky_beyond
from ...play.combat.radius_attack import feel_blast
from ...play.fixed_math import angle_to, cosine, point_to_angle, sine, thrust, wrapped
from ...play.hooks import disturb
from ...play.map.blockmap_lines import lines_under
from ...play.random import Pr, p_random
from ...play.spawn import info_of
from ...state.flags import MF_MISSILE, MF_NOGRAVITY, MF_SPECIAL
from ...state.mobj import Mobj
from ...state.world import World

HARDEST_BLOW, GENTLE_BLOW = 32, 10 * FRACUNIT
SHOOTERS_LIFT, OTHERS_LIFT = 0.8, 0.5

feel_flat_blast = usual(feel_blast)


@kernel
def knock_back_within_limit(world: World, victim: Mobj, inflictor: Mobj, _source: int, damage: int) -> None:
    """ZDoom's P_DamageMobj."""
    speed = damage * (world.rules.knock_back / FRACUNIT) / info_of(world, victim).mass
    size, angle = nearest(FRACUNIT * min(max(speed, 0), HARDEST_BLOW)), angle_to(world, inflictor, victim)
    if victim.x == inflictor.x and victim.y == inflictor.y:
        angle = p_random(world, victim, Pr.kickbackdir)
    if size < GENTLE_BLOW and not victim.flags & MF_NOGRAVITY and falls_forwards(world, victim, inflictor, damage):
        size, angle = 4 * size, angle + ANGLE_180
    thrust(world, victim, size, angle)


@kernel
def aim_in_three_dimensions(world: World, missile: Mobj, shooter: Mobj, target: Mobj) -> tuple[int, int, int]:
    """ZDoom's P_SpawnMissileXYZ. It aims lower at a target that it would otherwise fly over."""
    dx, dy = single(wrapped(world, target.x - shooter.x)), single(wrapped(world, target.y - shooter.y))
    dz = single(single(target.z - shooter.z) + min(target.height - MUZZLE_HEIGHT, 0))
    distance = single(math.sqrt(single(single(single(dx * dx) + single(dy * dy)) + single(dz * dz))))
    scale = info_of(world, missile).speed / distance if distance > 0 else 0.0
    missile.momx, missile.momy, missile.momz = int(single(dx * scale)), int(single(dy * scale)), int(single(dz * scale))
    missile.angle = point_to_angle(world, missile.momx, missile.momy)
    return nearest(missile.momx / 2), nearest(missile.momy / 2), nearest(missile.momz / 2)


@kernel
def feel_round_blast(world: World, victim: Mobj, bomb: Mobj, power: int) -> None:
    """ZDoom's P_RadiusAttack. After the damage and its knock-back comes a second push, which can lift."""
    if info_of(world, bomb).has_flat_blasts or info_of(world, victim).has_flat_blasts:
        feel_flat_blast(world, victim, bomb, power)
        return
    across = float(max(max(abs(victim.x - bomb.x), abs(victim.y - bomb.y)) - victim.radius, 0))
    up = float(max(max(victim.z - bomb.z, bomb.z - (victim.z + victim.height)), 0))
    gap = math.sqrt(across * across + up * up) / FRACUNIT
    strength = power * (1 - gap / info_of(world, bomb).blast_reach)
    if strength <= 0:
        return
    damage_mobj(world, victim, bomb.index, bomb.target, int(strength))
    disturb(world, victim)
    push, angle = strength * 0.5 / info_of(world, victim).mass, angle_to(world, bomb, victim)
    lift = single(SHOOTERS_LIFT) if victim.index == bomb.target else OTHERS_LIFT
    victim.momx += int(cosine(world, angle) * push)
    victim.momy += int(sine(world, angle) * push)
    victim.momz += int(i32(victim.z + (victim.height >> 1) - bomb.z) * push * lift)
    note_push(world, victim)


@inlined
def _ceiling_sector(world: World, mobj: Mobj) -> int:
    """Gives the sector from which the mobj has its ceilingz."""
    lowest = mobj.sector
    for index in lines_under(world, mobj):
        line = world.level.lines[index]
        for sector in line.back, line.front:
            if line.back != NONE and world.sectors[sector].ceiling < world.sectors[lowest].ceiling:
                lowest = sector
    return lowest


@inlined
def vanishes_at_any_sky(world: World, missile: Mobj, impact: Impact) -> bool:
    if impact == Impact.CEILING:
        return world.sectors[_ceiling_sector(world, missile)].has_sky
    beyond = sky_beyond(world) if impact == Impact.WALL else NONE
    return beyond != NONE and missile.z >= world.sectors[beyond].ceiling


@kernel
def clear_references(world: World, gone: Mobj) -> None:
    """ZDoom's pointers to an actor read as null as soon as it is destroyed. Nothing points to an item or a missile."""
    if info_of(world, gone).flags & (MF_SPECIAL | MF_MISSILE) and gone.label == NONE:
        return
    for mobj in span(world.mobjs, 0, world.mobjs_used):
        if mobj.target == gone.index:
            mobj.target = NONE
        if mobj.lastenemy == gone.index:
            mobj.lastenemy = NONE
    for player in world.players:
        if player.attacker == gone.index:
            player.attacker = NONE
