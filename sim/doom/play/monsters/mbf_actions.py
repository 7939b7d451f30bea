"""The code pointers that MBF added for patches. Their parameters are the state's `misc1` and `misc2`."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import fixed_mul, i32, quotient
from ...fixed import FRACUNIT, FULL_TURN
from ...info.doom import MT
from ...state.flags import MF_NOGRAVITY
from ...state.game import GameWorld
from ...state.info import Action, State
from ...state.mobj import Mobj
from ..combat.damage import damage_mobj
from ..combat.game_blasts import blast_around
from ..combat.mbf21_math import can_fire
from ..combat.missiles import MUZZLE_HEIGHT, check_missile_spawn
from ..combat.radius_attack import a_explode
from ..fixed_math import approx_distance, point_to_angle, polar
from ..game import spread_by_shadow
from ..random import Pr, p_random
from ..spawn import info_of, spawn_mobj_at
from ..states import set_mobj_state
from .attacks import roll
from .chase import a_face_target
from .line_effects import a_line_effect
from .ranges import check_melee_range
from .sides import take_side_of

MUSHROOM_STEP = 8
USUAL_MUSHROOM_RISE, USUAL_MUSHROOM_SPEED = 4 * FRACUNIT, FRACUNIT // 2
TWO_TO_THE_64_OVER_360, REST_OF_TWO_TO_THE_64 = divmod(2**64, 360)


@inlined
def _whole_degrees(degrees: int) -> int:
    """MBF divides an unsigned 64-bit product, so a negative number of degrees has 2^64 added to it."""
    if degrees >= 0:
        return (degrees << 32) // 360
    return TWO_TO_THE_64_OVER_360 - (((-degrees - 1) << 32) + (FULL_TURN - REST_OF_TWO_TO_THE_64 - 1)) // 360 - 1


@kernel
def _throw_debris(world: GameWorld, mobj: Mobj, east: int, north: int, rise: int, fraction: int) -> None:
    """This is P_SpawnMissile towards a copy of the mobj that is so many whole units away."""
    missile = spawn_mobj_at(world, MT.FATSHOT.value, mobj.x, mobj.y, i32(mobj.z + MUZZLE_HEIGHT))
    dx, dy, speed = i32(east << 16), i32(north << 16), info_of(world, missile).speed
    missile.target = mobj.index
    missile.angle = point_to_angle(world, dx, dy) + (spread_by_shadow(world, mobj, mobj, Pr.shadow) << 20)
    missile.momx, missile.momy = polar(world, speed, missile.angle)
    tics = max(quotient(approx_distance(dx, dy), speed), 1)
    missile.momz = quotient(i32(approx_distance(east, north) * rise), tics)
    check_missile_spawn(world, missile, missile.momx >> 1, missile.momy >> 1, missile.momz >> 1)
    missile.momx, missile.momy = fixed_mul(missile.momx, fraction), fixed_mul(missile.momy, fraction)
    missile.momz = fixed_mul(missile.momz, fraction)
    missile.flags &= ~MF_NOGRAVITY


@inlined
def _mushroom(world: GameWorld, mobj: Mobj, state: State) -> None:
    reach, has_parameters = info_of(world, mobj).damage, world.rules.mushrooms_take_parameters
    rise = state.misc1 if has_parameters and state.misc1 != 0 else USUAL_MUSHROOM_RISE
    fraction = state.misc2 if has_parameters and state.misc2 != 0 else USUAL_MUSHROOM_SPEED
    count = max(2 * reach // MUSHROOM_STEP + 1, 0)
    a_explode(world, mobj)
    for place in range(count * count):
        if not can_fire(world, count * count):
            return
        east, north = place // count * MUSHROOM_STEP - reach, place % count * MUSHROOM_STEP - reach
        _throw_debris(world, mobj, east, north, rise, fraction)


@inlined
def _spawn(world: GameWorld, mobj: Mobj, state: State) -> None:
    if state.misc1 != 0:
        child = spawn_mobj_at(world, state.misc1 - 1, mobj.x, mobj.y, i32(mobj.z + (state.misc2 << 16)))
        if world.rules.spawned_things_inherit_side:
            take_side_of(child, mobj)


@kernel
def run_mbf_action(world: GameWorld, mobj: Mobj, state: State, action: int) -> None:
    if action == Action.Die:
        damage_mobj(world, mobj, NONE, NONE, mobj.health)
    elif action == Action.Detonate:
        blast_around(world, mobj, mobj.target, info_of(world, mobj).damage, info_of(world, mobj).damage)
    elif action == Action.Mushroom:
        _mushroom(world, mobj, state)
    elif action == Action.Stop:
        mobj.momx = mobj.momy = mobj.momz = 0
    elif action == Action.Spawn:
        _spawn(world, mobj, state)
    elif action == Action.Turn or action == Action.Face:
        mobj.angle = _whole_degrees(state.misc1) + (mobj.angle if action == Action.Turn else 0)
    elif action == Action.RandomJump:
        if p_random(world, mobj, Pr.randomjump) < state.misc2:
            set_mobj_state(world, mobj, state.misc1)
    elif action == Action.LineEffect:
        a_line_effect(world, mobj, state)
    elif action == Action.Scratch:
        a_face_target(world, mobj)
        if check_melee_range(world, mobj):
            damage_mobj(world, world.mobjs[mobj.target], mobj.index, mobj.index, state.misc1)
    elif action == Action.BetaSkullAttack and mobj.target != NONE and world.mobjs[mobj.target].type != MT.SKULL:
        a_face_target(world, mobj)
        damage = i32(roll(world, mobj, Pr.skullfly, 8) * info_of(world, mobj).damage)
        damage_mobj(world, world.mobjs[mobj.target], mobj.index, mobj.index, damage)
