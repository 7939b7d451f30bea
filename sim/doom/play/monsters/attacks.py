"""The attacks of Doom's ordinary monsters, from p_enemy.c. Each is called only for a monster that has a target."""

import enum

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32, quotient
from ...fixed import ANGLE_90, ANGLE_180, ANGLE_MASK, FRACUNIT, FULL_TURN
from ...info.doom import MT
from ...observe.tallies import note_push
from ...state.flags import MF_SKULLFLY
from ...state.game import GameWorld
from ...state.mobj import Mobj
from ..combat.damage import damage_mobj
from ..combat.missiles import fly_at, spawn_missile
from ..combat.shots import MISSILERANGE, aim_line_attack, line_attack, spawn_puff
from ..fixed_math import angle_to, distance_to, polar, wrapped
from ..map.position import displace_thing
from ..map.sight import check_sight
from ..patch_limits import note_undefined
from ..random import Pr, demo_clock, p_random, p_sub_random
from ..spawn import are_friends, info_of, is_living, spawn_mobj_at
from ..states import set_mobj_state, shorten_tics
from .chase import a_face_target
from .friends import hit_friend
from .ranges import check_melee_range

FATSPREAD = ANGLE_90 // 8
TRACEANGLE = 0xC000000
TRACER_CLIMB = FRACUNIT // 8


@kernel
def roll(world: GameWorld, mobj: Mobj, call: Pr, sides: int) -> int:
    return p_random(world, mobj, call) % sides + 1


@kernel
def fire_at_target(world: GameWorld, mobj: Mobj, kind: enum.IntEnum) -> Mobj:
    """A monster that has lost its target since the action began fires at itself."""
    return spawn_missile(world, mobj, mobj if mobj.target == NONE else world.mobjs[mobj.target], kind.value, NONE)


@kernel
def fire_bullets(world: GameWorld, mobj: Mobj, count: int, call: Pr) -> None:
    """A_PosAttack, A_SPosAttack and A_CPosAttack."""
    a_face_target(world, mobj)
    angle = mobj.angle
    slope = aim_line_attack(world, mobj, angle, MISSILERANGE, False)
    for _ in range(count):
        spread = p_sub_random(world, mobj, call) << 20
        line_attack(world, mobj, angle + spread, MISSILERANGE, slope, 3 * roll(world, mobj, call, 5))


@kernel
def strikes(world: GameWorld, mobj: Mobj, call: Pr, sides: int, factor: int) -> bool:
    """Does melee damage if the target is in range, and says whether it was."""
    if not check_melee_range(world, mobj):
        return False
    damage_mobj(world, world.mobjs[mobj.target], mobj.index, mobj.index, factor * roll(world, mobj, call, sides))
    return True


@kernel
def a_skull_attack(world: GameWorld, mobj: Mobj) -> None:
    target = world.mobjs[mobj.target]
    mobj.flags |= MF_SKULLFLY
    a_face_target(world, mobj)
    fly_at(world, mobj, target, info_of(world, mobj).charge_speed * FRACUNIT, target.z + (target.height >> 1) - mobj.z)
    note_push(world, mobj)


@kernel
def _fire_fatshot(world: GameWorld, mobj: Mobj, bend: int) -> None:
    """The missile is bent even if its launch has exploded it."""
    missile = fire_at_target(world, mobj, MT.FATSHOT)
    if bend != 0:
        missile.angle += bend
        missile.momx, missile.momy = polar(world, info_of(world, missile).speed, missile.angle)


@kernel
def fire_fatshots(world: GameWorld, mobj: Mobj, turn: int, first_bend: int, second_bend: int) -> None:
    """A_FatAttack1, A_FatAttack2 and A_FatAttack3."""
    a_face_target(world, mobj)
    mobj.angle += turn
    _fire_fatshot(world, mobj, first_bend)
    _fire_fatshot(world, mobj, second_bend)


@inlined
def a_skel_missile(world: GameWorld, mobj: Mobj) -> None:
    a_face_target(world, mobj)
    mobj.z += 16 * FRACUNIT
    missile = fire_at_target(world, mobj, MT.TRACER)
    mobj.z -= 16 * FRACUNIT
    displace_thing(world, missile, wrapped(world, missile.x + missile.momx), wrapped(world, missile.y + missile.momy))
    missile.tracer = mobj.target


@inlined
def _home_in(world: GameWorld, missile: Mobj, quarry: Mobj) -> None:
    speed, gap = info_of(world, missile).speed, (angle_to(world, missile, quarry) - missile.angle) & ANGLE_MASK
    missile.angle += min(gap, TRACEANGLE) if gap <= ANGLE_180 else max(gap - FULL_TURN, -TRACEANGLE)
    missile.momx, missile.momy = polar(world, speed, missile.angle)
    if speed == 0:
        note_undefined(world)
    tics = max(quotient(distance_to(world, missile, quarry), speed), 1)
    climb = quotient(i32(quarry.z + 40 * FRACUNIT - missile.z), tics)
    missile.momz += -TRACER_CLIMB if climb < missile.momz else TRACER_CLIMB


@kernel
def a_tracer(world: GameWorld, missile: Mobj) -> None:
    """It goes by the demo clock, so about half of all such missiles never home."""
    if demo_clock(world) & 3:
        return
    spawn_puff(world, missile, missile.x, missile.y, missile.z)
    x, y = wrapped(world, missile.x - missile.momx), wrapped(world, missile.y - missile.momy)
    smoke = spawn_mobj_at(world, MT.SMOKE.value, x, y, missile.z)
    smoke.momz = FRACUNIT
    shorten_tics(world, smoke, Pr.tracer)
    if is_living(world, missile.tracer):
        _home_in(world, missile, world.mobjs[missile.tracer])


@inlined
def _has_lost_target(world: GameWorld, mobj: Mobj) -> bool:
    return not (is_living(world, mobj.target) and check_sight(world, mobj, world.mobjs[mobj.target]))


@inlined
def _aims_at_friend(world: GameWorld, mobj: Mobj) -> bool:
    return mobj.target != NONE and are_friends(mobj, world.mobjs[mobj.target])


@kernel
def refire(world: GameWorld, mobj: Mobj, is_spider: bool) -> None:
    """A_CPosRefire and A_SpidRefire."""
    a_face_target(world, mobj)
    if hit_friend(world, mobj):
        stops = True
    elif is_spider:
        stops = p_random(world, mobj, Pr.spidrefire) >= 10 and (
            _aims_at_friend(world, mobj) or _has_lost_target(world, mobj)
        )
    elif p_random(world, mobj, Pr.cposrefire) < 40:
        stops = _aims_at_friend(world, mobj)
    else:
        stops = _has_lost_target(world, mobj)
    if stops:
        set_mobj_state(world, mobj, info_of(world, mobj).seestate)
