"""MBF21's arithmetic on the arguments of actions, and the parts of attacks that monsters and weapons share."""

from ....jit.compiler import inlined, kernel
from ....jit.primitives import fixed_mul, i32, quotient
from ...fixed import ANGLE_90, ANGLE_MASK
from ...state.game import GameWorld
from ...state.info import Action, State
from ...state.mobj import Mobj
from ..fixed_math import ANGLETOFINESHIFT, angle_to, polar, wrapped
from ..hooks import disturb
from ..map.position import displace_thing
from ..patch_limits import can_act, note_runaway, note_undefined
from ..random import Pr, p_random, p_sub_random
from ..spawn import info_of
from .shots import MISSILERANGE, line_attack

ANG1 = 11930464
FINETANGENTS = 4096
MOST_SHOTS = 10_000  # One action may fire so many bullets or missiles. The world overflows if it asks for more.


@inlined
def port_has_action(world: GameWorld, action: int) -> bool:
    if Action.Die <= action <= Action.FireOldBFG:
        return world.rules.has_mbf_actions != 0
    return world.rules.has_mbf21_actions != 0 or not Action.SpawnObject <= action <= Action.GunFlashTo


@inlined
def degrees_to_turn(degrees: int) -> int:
    """Gives the angle by which MBF21 turns a thing, from degrees in 16.16."""
    return quotient(degrees << 16, 360)


@inlined
def fixed_to_angle(degrees: int) -> int:
    """MBF21's FixedToAngle, which rounds differently from `degrees_to_turn`."""
    return degrees * ANG1 >> 16 & ANGLE_MASK


@kernel
def angle_to_slope(world: GameWorld, angle: int) -> int:
    """MBF21's AngleToSlope, for a signed angle. Exactly straight down reads past the engine's table."""
    place = (ANGLE_90 - i32(angle)) >> ANGLETOFINESHIFT
    if i32(angle) == -ANGLE_90:
        note_undefined(world)
    return world.constants.finetangent[min(max(place, 0), FINETANGENTS - 1)]


@kernel
def is_in_field(world: GameWorld, looker: Mobj, other: Mobj, field: int) -> bool:
    """MBF21's P_CheckFov, for a field in degrees. One of 0 is all round."""
    width = fixed_to_angle(field)
    return width == 0 or (angle_to(world, looker, other) - looker.angle + width // 2) & ANGLE_MASK <= width // 2 * 2


@kernel
def roll_damage(world: GameWorld, mobj: Mobj, base: int, dice: int) -> int:
    """Dice with no sides crash the engine."""
    if dice == 0:
        note_undefined(world)
    return i32(base * (p_random(world, mobj, Pr.mbf21) % max(abs(dice), 1) + 1))


@inlined
def can_fire(world: GameWorld, count: int) -> bool:
    if count > MOST_SHOTS:
        note_runaway(world)
    return can_act(world)


@inlined
def _random_spread(world: GameWorld, mobj: Mobj, spread: int) -> int:
    """MBF21's P_RandomHitscanAngle."""
    return quotient(fixed_to_angle(i32(abs(spread))) * p_sub_random(world, mobj, Pr.mbf21), 255)


@kernel
def fire_spread_bullets(world: GameWorld, mobj: Mobj, state: State, slope: int) -> None:
    """This is the end of A_MonsterBulletAttack and of A_WeaponBulletAttack."""
    across, up, count, base, dice = state.args[0], state.args[1], state.args[2], state.args[3], state.args[4]
    for _ in range(count):
        if not can_fire(world, count):
            return
        damage = roll_damage(world, mobj, base, dice)
        angle = mobj.angle + _random_spread(world, mobj, across)
        rise = angle_to_slope(world, _random_spread(world, mobj, up))
        line_attack(world, mobj, angle, MISSILERANGE, i32(slope + rise), damage)


@kernel
def adjust_missile(world: GameWorld, missile: Mobj, shooter: Mobj, state: State) -> None:
    """This is the end of A_MonsterProjectile and of A_WeaponProjectile. The missile is moved with no test."""
    speed, pitch = info_of(world, missile).speed, state.args[2]
    tilt = fixed_to_angle(i32(abs(pitch)))
    disturb(world, missile)
    missile.angle += degrees_to_turn(state.args[1])
    missile.momx, missile.momy = polar(world, speed, missile.angle)
    missile.momz += fixed_mul(speed, angle_to_slope(world, tilt if pitch >= 0 else -tilt))
    dx, dy = polar(world, state.args[3], shooter.angle - ANGLE_90)
    displace_thing(world, missile, wrapped(world, missile.x + dx), wrapped(world, missile.y + dy))
    missile.z += state.args[4]
