"""Aiming and shooting along a line: Doom's P_AimLineAttack and P_LineAttack."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import fixed_mul, i32, quotient
from ....jit.structs import Table
from ...fixed import FRACUNIT
from ...info.doom import MT, state_number
from ...level.records import Line
from ...state.flags import MF_NOBLOOD, MF_SHOOTABLE
from ...state.game import GameWorld
from ...state.mobj import Mobj
from ...state.scratch import Intercept
from ..fixed_math import cosine, fixed_div, sine, wrapped
from ..map.intercepts import path_traverse
from ..map.sectors import line_opening, special_of
from ..random import Pr, p_sub_random
from ..spawn import are_friends, spawn_mobj_at
from ..specials.triggers import shoot_special_line
from ..states import set_mobj_state, shorten_tics
from .damage import damage_mobj

MELEERANGE, AUTOAIM_RANGE, MISSILERANGE = 64 * FRACUNIT, 1024 * FRACUNIT, 2048 * FRACUNIT
STEEPEST_AIM = 100 * FRACUNIT // 160
S_PUFF3, S_BLOOD2, S_BLOOD3 = state_number("PUFF1+2"), state_number("BLOOD1+1"), state_number("BLOOD1+2")


@kernel
def _spawn_splash(world: GameWorld, cause: Mobj, kind: int, call: Pr, x: int, y: int, z: int) -> Mobj:
    z += p_sub_random(world, cause, call) << 10
    splash = spawn_mobj_at(world, kind, x, y, z)
    shorten_tics(world, splash, call)
    return splash


@kernel
def spawn_puff(world: GameWorld, cause: Mobj, x: int, y: int, z: int) -> None:
    """Doom's P_SpawnPuff."""
    puff = _spawn_splash(world, cause, MT.PUFF.value, Pr.spawnpuff, x, y, z)
    puff.momz = FRACUNIT
    if world.game_state.attackrange == MELEERANGE:
        set_mobj_state(world, puff, S_PUFF3)


@kernel
def spawn_blood(world: GameWorld, cause: Mobj, x: int, y: int, z: int, damage: int) -> None:
    """Doom's P_SpawnBlood."""
    blood = _spawn_splash(world, cause, MT.BLOOD.value, Pr.spawnblood, x, y, z)
    blood.momz = 2 * FRACUNIT
    if damage <= 12:
        set_mobj_state(world, blood, S_BLOOD2 if damage >= 9 else S_BLOOD3)


@inlined
def _gun_height(shooter: Mobj) -> int:
    return shooter.z + (shooter.height >> 1) + 8 * FRACUNIT


@kernel
def _trace_from(world: GameWorld, shooter: Mobj, angle: int, reach: int) -> Table[Intercept]:
    world.game_state.attackrange = reach
    dx, dy = i32((reach >> 16) * cosine(world, angle)), i32((reach >> 16) * sine(world, angle))
    return path_traverse(world, shooter.x, shooter.y, shooter.x + dx, shooter.y + dy, True)


@inlined
def _slope_to(height: int, gun: int, distance: int) -> int:
    return fixed_div(i32(height - gun), distance)


@kernel
def _window_past(world: GameWorld, line: Line, gun: int, distance: int, bottom: int, top: int) -> tuple[int, int]:
    """Narrows a window of slopes to what passes a two-sided line."""
    front, back = world.sectors[line.front], world.sectors[line.back]
    floor, ceiling = line_opening(world, line)
    if front.floor != back.floor:
        bottom = max(bottom, _slope_to(floor, gun, distance))
    if front.ceiling != back.ceiling:
        top = min(top, _slope_to(ceiling, gun, distance))
    return bottom, top


@inlined
def _is_in_the_way(shooter: Mobj, other: Mobj) -> bool:
    return other.index != shooter.index and other.flags & MF_SHOOTABLE != 0


@kernel
def aim_line_attack(world: GameWorld, shooter: Mobj, angle: int, reach: int, is_careful: bool) -> int:
    """Gives a slope, and leaves the mobj that it found in `Scratch.linetarget`. A careful aim passes over friends."""
    gun, bottom, top = _gun_height(shooter), -STEEPEST_AIM, STEEPEST_AIM
    world.scratch.linetarget = NONE
    for intercept in _trace_from(world, shooter, angle, reach):
        distance = fixed_mul(reach, intercept.frac)
        if intercept.line != NONE:
            line = world.level.lines[intercept.line]
            if not line.is_two_sided or line.back == NONE:
                break
            floor, ceiling = line_opening(world, line)
            bottom, top = _window_past(world, line, gun, distance, bottom, top)
            if floor >= ceiling or top <= bottom:
                break
            continue
        other = world.mobjs[intercept.mobj]
        is_spared = is_careful and other.player == NONE and are_friends(shooter, other)
        if _is_in_the_way(shooter, other) and not is_spared:
            to_top, to_feet = _slope_to(other.z + other.height, gun, distance), _slope_to(other.z, gun, distance)
            if to_top >= bottom and to_feet <= top:
                world.scratch.linetarget = other.index
                return quotient(i32(min(to_top, top) + max(to_feet, bottom)), 2)
    return 0


@kernel
def aim_sparing_friends(world: GameWorld, shooter: Mobj, angle: int, reach: int) -> int:
    """From MBF on, a friend is aimed at only if there is nothing else."""
    slope = aim_line_attack(world, shooter, angle, reach, world.rules.has_friends != 0)
    if world.scratch.linetarget == NONE and world.rules.has_friends:
        slope = aim_line_attack(world, shooter, angle, reach, False)
    return slope


@kernel
def _point_short_of(
    world: GameWorld, shooter: Mobj, fraction: int, units: int, reach: int, slope: int
) -> tuple[int, int, int]:
    trace, fraction = world.scratch.trace, fraction - fixed_div(units * FRACUNIT, reach)
    x = wrapped(world, shooter.x + i32(trace.x + fixed_mul(trace.dx, fraction) - shooter.x))
    y = wrapped(world, shooter.y + i32(trace.y + fixed_mul(trace.dy, fraction) - shooter.y))
    return x, y, i32(_gun_height(shooter) + fixed_mul(slope, fixed_mul(fraction, reach)))


@inlined
def _is_lost_in_sky(world: GameWorld, line: Line, z: int) -> bool:
    front = world.sectors[line.front]
    if not front.has_sky or z > front.ceiling:
        return front.has_sky
    if line.back == NONE or not world.sectors[line.back].has_sky:
        return False
    return z > world.sectors[line.back].ceiling or not world.rules.sky_spares_low_missiles


@inlined
def _passes_line(world: GameWorld, line: Line, gun: int, distance: int, slope: int) -> bool:
    if not line.is_two_sided or line.back == NONE:
        return False
    bottom, top = _window_past(world, line, gun, distance, slope, slope)
    return bottom == top


@kernel
def line_attack(world: GameWorld, shooter: Mobj, angle: int, reach: int, slope: int, damage: int) -> None:
    """Floors and ceilings never stop a shot."""
    gun = _gun_height(shooter)
    for intercept in _trace_from(world, shooter, angle, reach):
        distance = fixed_mul(reach, intercept.frac)
        if intercept.line != NONE:
            line = world.level.lines[intercept.line]
            if special_of(world, line) != 0:
                shoot_special_line(world, shooter, intercept.line)
            if _passes_line(world, line, gun, distance, slope):
                continue
            x, y, z = _point_short_of(world, shooter, intercept.frac, 4, reach, slope)
            if not _is_lost_in_sky(world, line, z):
                spawn_puff(world, shooter, x, y, z)
            return
        other = world.mobjs[intercept.mobj]
        if not _is_in_the_way(shooter, other):
            continue
        if _slope_to(other.z, gun, distance) <= slope <= _slope_to(other.z + other.height, gun, distance):
            x, y, z = _point_short_of(world, shooter, intercept.frac, 10, reach, slope)
            if other.flags & MF_NOBLOOD:
                spawn_puff(world, shooter, x, y, z)
            else:
                spawn_blood(world, shooter, x, y, z, damage)
            if damage != 0:
                damage_mobj(world, other, shooter.index, shooter.index, damage)
            return
