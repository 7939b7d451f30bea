"""Knock-back, missiles and blasts that have a vertical part."""

import math

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import i32, mul, nearest, quotient, single
from ...fixed import ANGLE_180, FRACUNIT
from ...state import Mobj, World
from ..arithmetic import (
    STEEPEST_SLOPE,
    bearing,
    bearing_to,
    cosine,
    div,
    in_octant,
    polar,
    sine,
    slant,
    thrust,
    wrapped,
)
from ..attacks import damage
from ..blasts import feel_blast, is_exposed
from ..chance import Purpose, roll
from ..missiles import MUZZLE_HEIGHT
from ..tally import note_push
from ..wounds import blow, is_picked_off
from .touching import FIRST, next_touched

FAR = 8192 * FRACUNIT
HARDEST_BLOW, GENTLE_BLOW = 32, 10 * FRACUNIT
SHOOTERS_LIFT, OTHERS_LIFT = 0.8, 0.5

feel_flat_blast = usual(feel_blast)


@inlined
def _elevation(world: World, origin: Mobj, victim: Mobj) -> int:
    dx, dy = abs(wrapped(world, victim.x - origin.x)), abs(wrapped(world, victim.y - origin.y))
    across = max(dx, dy) if min(dx, dy) == 0 else div(max(dx, dy), slant(world, max(dx, dy), min(dx, dy)))
    up = victim.z - origin.z
    longer, shorter = max(across, abs(up)), min(across, abs(up))
    if longer >= FAR:
        return int(math.atan2(float(up), float(across)) * ANGLE_180 / math.pi)
    if longer == 0 or -across < up < 0:
        return bearing(world, across, up)
    slope = STEEPEST_SLOPE if longer < 64 else quotient(shorter << 11, longer)
    return in_octant(across, up, world.scratch.tantoangle[slope])


@kernel
def knock_back_and_up(world: World, victim: Mobj, inflictor: Mobj, source: int, amount: int) -> None:
    """Even a level hit lifts its victim a little, since the sine of 0 is not quite 0."""
    size, angle = blow(world, victim, inflictor, amount)
    push_x, push_y = polar(world, size, angle)
    victim.momx, victim.momy = victim.momx + push_x, victim.momy + push_y
    if world.rules.blows_lift_by_half:
        is_nearer_head = abs(inflictor.z - victim.z) >= abs(inflictor.z - (victim.z + victim.height))
        lift = (abs(push_x) + abs(push_y)) >> 1
        victim.momz += -lift if inflictor.momz < 0 and is_nearer_head else lift
    elif source != NONE:
        origin = inflictor if source == victim.index else world.mobjs[source]
        victim.momz += mul(size, sine(world, _elevation(world, origin, victim)))


@inlined
def feel_boxed_blast(world: World, victim: Mobj, bomb: Mobj, power: int) -> None:
    """It reaches as far up and down as sideways, but not to another storey."""
    across = max(abs(victim.x - bomb.x), abs(victim.y - bomb.y)) - victim.radius
    gap = max(across, abs(victim.z + (victim.height >> 1) - bomb.z)) >> 16
    is_above = victim.floorz > bomb.z and victim.z > bomb.ceilingz
    is_below = victim.ceilingz < bomb.z and victim.z < bomb.floorz
    if gap < power and not (is_above or is_below):
        damage(world, victim, power - gap, bomb.index, bomb.target)


@kernel
def knock_back_within_limit(world: World, victim: Mobj, inflictor: Mobj, _source: int, amount: int) -> None:
    speed = amount * (world.rules.knock_back / FRACUNIT) / world.kinds[victim.kind].mass
    size, angle = nearest(FRACUNIT * min(max(speed, 0), HARDEST_BLOW)), bearing_to(world, inflictor, victim)
    if victim.x == inflictor.x and victim.y == inflictor.y:
        angle = roll(world, victim, Purpose.BLOW_ANGLE)
    if size < GENTLE_BLOW and not victim.is_weightless and is_picked_off(world, victim, inflictor, amount):
        size, angle = 4 * size, angle + ANGLE_180
    thrust(world, victim, size, angle)


@kernel
def aim_in_three_dimensions(world: World, missile: Mobj, shooter: Mobj, target: Mobj) -> tuple[int, int, int]:
    """It aims lower at a target that it would otherwise fly over."""
    dx, dy = single(wrapped(world, target.x - shooter.x)), single(wrapped(world, target.y - shooter.y))
    dz = single(single(target.z - shooter.z) + min(target.height - MUZZLE_HEIGHT, 0))
    distance = single(math.sqrt(single(single(single(dx * dx) + single(dy * dy)) + single(dz * dz))))
    scale = world.kinds[missile.kind].speed * FRACUNIT / distance if distance > 0 else 0.0
    missile.momx, missile.momy, missile.momz = int(single(dx * scale)), int(single(dy * scale)), int(single(dz * scale))
    missile.angle = bearing(world, missile.momx, missile.momy)
    return nearest(missile.momx / 2), nearest(missile.momy / 2), nearest(missile.momz / 2)


@kernel
def feel_round_blast(world: World, victim: Mobj, bomb: Mobj, power: int) -> None:
    """After the damage and its knock-back comes a second push, away from the bomb's height too."""
    if world.kinds[bomb.kind].has_flat_blasts or world.kinds[victim.kind].has_flat_blasts:
        feel_flat_blast(world, victim, bomb, power)
        return
    across = float(max(max(abs(victim.x - bomb.x), abs(victim.y - bomb.y)) - victim.radius, 0))
    up = float(max(max(victim.z - bomb.z, bomb.z - (victim.z + victim.height)), 0))
    gap = math.sqrt(across * across + up * up) / FRACUNIT
    strength = power * (1 - gap / world.kinds[bomb.kind].blast_reach)
    if strength <= 0:
        return
    damage(world, victim, int(strength), bomb.index, bomb.target)
    push, angle = strength * 0.5 / world.kinds[victim.kind].mass, bearing_to(world, bomb, victim)
    lift = single(SHOOTERS_LIFT) if victim.index == bomb.target else OTHERS_LIFT
    victim.momx += int(cosine(world, angle) * push)
    victim.momy += int(sine(world, angle) * push)
    victim.momz += int(i32(victim.z + (victim.height >> 1) - bomb.z) * push * lift)
    note_push(world, victim)


@inlined
def find_each_victim_once(world: World, bomb: Mobj, power: int, reach: int) -> None:
    """One that wakes and steps is not met again."""
    last_stamp = world.stamp
    index, rank = next_touched(world, bomb, bomb.x, bomb.y, reach, FIRST)
    while index != NONE:
        if world.mobjs[index].stamp <= last_stamp and is_exposed(world, world.mobjs[index], bomb):
            feel_blast(world, world.mobjs[index], bomb, power)
        index, rank = next_touched(world, bomb, bomb.x, bomb.y, reach, rank)
