"""Doomsday's missiles and blasts."""

from typing import Any

from ....jit.compiler import inlined, usual
from ....jit.primitives import quotient
from ...fixed import FRACUNIT
from ...play.combat.damage import damage_mobj
from ...play.combat.missiles import aim_missile
from ...play.fixed_math import approx_distance
from ...play.spawn import info_of
from ...state.mobj import Mobj
from .records import RealMobj
from .xg_records import XgWorld

aim_as_in_doom = usual(aim_missile)


@inlined
def aim_at_rough_speed(world: XgWorld, missile: RealMobj, shooter: Mobj, target: Mobj) -> tuple[Any, Any, Any]:
    """Doomsday's P_SpawnMissile scales the momentum so that a rough estimate of its length is the kind's speed."""
    aim_as_in_doom(world, missile, shooter, target)
    estimate = max(approx_distance(approx_distance(missile.momx, missile.momy), missile.momz), FRACUNIT)
    scale = quotient(float(info_of(world, missile).speed), estimate)
    missile.momx, missile.momy, missile.momz = missile.momx * scale, missile.momy * scale, missile.momz * scale
    return missile.momx / 2, missile.momy / 2, missile.momz / 2


@inlined
def feel_cubic_blast(world: XgWorld, victim: Mobj, bomb: Mobj, power: int) -> None:
    """Doomsday's PIT_RadiusAttack reaches as far up and down as sideways."""
    across = max(abs(victim.x - bomb.x), abs(victim.y - bomb.y))
    gap = max(max(across, abs(victim.z + victim.height / 2 - bomb.z)) - victim.radius, 0) / FRACUNIT
    reach = info_of(world, bomb).blast_reach - 1
    if gap < reach:
        damage_mobj(world, victim, bomb.index, bomb.target, int(power * (reach - gap) / reach + 1))
