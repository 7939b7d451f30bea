"""The code pointers that MBF21 added for mobjs. Their parameters are the state's `args`."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32
from ...fixed import ANGLE_MASK
from ...state.flags import MF_BOUNCES, MF_FRIEND, MF_MISSILE, MF_NOBLOCKMAP, MF_NOSECTOR, MIF_REMOVED
from ...state.game import GameWorld
from ...state.info import Action, State
from ...state.mobj import Mobj
from ..combat.damage import damage_mobj
from ..combat.game_blasts import blast_around
from ..combat.mbf21_math import (
    adjust_missile,
    degrees_to_turn,
    fire_spread_bullets,
    fixed_to_angle,
    is_in_field,
    port_has_action,
    roll_damage,
)
from ..combat.missiles import spawn_missile
from ..combat.shots import MISSILERANGE, aim_line_attack
from ..fixed_math import distance_to, polar, wrapped
from ..map.blockmap_things import note_new_radius
from ..map.position import set_thing_position, unset_thing_position
from ..map.sight import check_sight
from ..patch_limits import note_undefined
from ..spawn import info_of, spawn_mobj_at
from ..states import set_mobj_state
from .archvile import heal_corpse
from .chase import a_chase, a_face_target
from .mbf_actions import run_mbf_action
from .ranges import is_within_reach
from .tracers import rough_target_search, seek_tracer
from .waking import noise_alert

UNLINKING_FLAGS = MF_NOBLOCKMAP | MF_NOSECTOR


@inlined
def _rotated(world: GameWorld, forward: int, left: int, angle: int) -> tuple[int, int]:
    (forward_x, forward_y), (left_y, left_x) = polar(world, forward, angle), polar(world, left, angle)
    return i32(forward_x - left_x), i32(forward_y + left_y)


@inlined
def _is_projectile(world: GameWorld, mobj: Mobj) -> bool:
    return info_of(world, mobj).flags & (MF_MISSILE | MF_BOUNCES) != 0


@kernel
def _spawn_object(world: GameWorld, mobj: Mobj, state: State) -> None:
    angle = mobj.angle + degrees_to_turn(state.args[1])
    dx, dy = _rotated(world, state.args[2], state.args[3], angle)
    x, y = wrapped(world, mobj.x + dx), wrapped(world, mobj.y + dy)
    child = spawn_mobj_at(world, state.args[0] - 1, x, y, i32(mobj.z + state.args[4]))
    child.angle, child.momz = angle, state.args[7]
    child.momx, child.momy = _rotated(world, state.args[5], state.args[6], angle)
    if _is_projectile(world, child) and _is_projectile(world, mobj):
        child.target, child.tracer = mobj.target, mobj.tracer
    elif _is_projectile(world, child):
        child.target, child.tracer = mobj.index, mobj.target


@kernel
def _change_flags(world: GameWorld, mobj: Mobj, flags: int, flags2: int) -> None:
    """This is the end of A_AddFlags and of A_RemoveFlags."""
    is_relinked = (mobj.flags ^ flags) & UNLINKING_FLAGS != 0 and not mobj.intflags & MIF_REMOVED
    if is_relinked:
        unset_thing_position(world, mobj)
    mobj.flags, mobj.flags2 = flags, flags2
    world.game_state.has_had_friend |= flags & MF_FRIEND != 0
    if is_relinked:
        set_thing_position(world, mobj, mobj.x, mobj.y)
    note_new_radius(world, mobj)


@kernel
def _should_jump(world: GameWorld, mobj: Mobj, state: State, action: int) -> bool:
    if action == Action.JumpIfHealthBelow:
        return mobj.health < state.args[1]
    if action == Action.JumpIfFlagsSet:
        return (state.args[1] & ~mobj.flags | state.args[2] & ~mobj.flags2) & ANGLE_MASK == 0
    index = mobj.target if action == Action.JumpIfTargetInSight or action == Action.JumpIfTargetCloser else mobj.tracer
    if index == NONE:
        return False
    other = world.mobjs[index]
    if action == Action.JumpIfTargetCloser or action == Action.JumpIfTracerCloser:
        return distance_to(world, mobj, other) < state.args[1]
    return is_in_field(world, mobj, other, state.args[1]) and check_sight(world, mobj, other)


@kernel
def _run_attack(world: GameWorld, mobj: Mobj, state: State, action: int) -> None:
    """These actions need a target."""
    target = world.mobjs[mobj.target]
    if action == Action.NoiseAlert:
        noise_alert(world, mobj, target)
    elif action == Action.MonsterProjectile and state.args[0] != 0:
        a_face_target(world, mobj)
        missile = spawn_missile(world, mobj, target, state.args[0] - 1, NONE)
        adjust_missile(world, missile, mobj, state)
        missile.tracer = mobj.target
    elif action == Action.MonsterBulletAttack:
        a_face_target(world, mobj)
        fire_spread_bullets(world, mobj, state, aim_line_attack(world, mobj, mobj.angle, MISSILERANGE, False))
    elif action == Action.MonsterMeleeAttack:
        a_face_target(world, mobj)
        if is_within_reach(world, mobj, info_of(world, mobj).meleerange if state.args[3] == 0 else state.args[3]):
            damage_mobj(world, target, mobj.index, mobj.index, roll_damage(world, mobj, state.args[0], state.args[1]))


@kernel
def run_mbf21_action(world: GameWorld, mobj: Mobj, state: State, action: int) -> None:
    first, second = state.args[0], state.args[1]
    if Action.JumpIfHealthBelow <= action <= Action.JumpIfFlagsSet:
        if _should_jump(world, mobj, state, action):
            set_mobj_state(world, mobj, first)
    elif action == Action.SpawnObject:
        if first != 0:
            _spawn_object(world, mobj, state)
    elif action == Action.RadiusDamage:
        blast_around(world, mobj, mobj.target, first, second)
    elif action == Action.HealChase:
        if not heal_corpse(world, mobj, info_of(world, mobj).radius, first):
            a_chase(world, mobj)
    elif action == Action.SeekTracer:
        if mobj.tracer != NONE:
            seek_tracer(world, mobj, fixed_to_angle(first), fixed_to_angle(second))
    elif action == Action.FindTracer:
        if mobj.tracer == NONE:
            mobj.tracer = rough_target_search(world, mobj, second)
    elif action == Action.ClearTracer:
        mobj.tracer = NONE
    elif action == Action.AddFlags:
        _change_flags(world, mobj, mobj.flags | first, mobj.flags2 | second)
    elif action == Action.RemoveFlags:
        _change_flags(world, mobj, mobj.flags & ~first, mobj.flags2 & ~second)
    elif mobj.target != NONE:
        _run_attack(world, mobj, state, action)


@kernel
def run_patch_action(world: GameWorld, mobj: Mobj, action: int) -> None:
    """Runs the actions that only a patch gives to a mobj. A port that lacks one ignores it."""
    state = world.states[mobj.state]
    if not port_has_action(world, action):
        return
    if Action.Die <= action <= Action.LineEffect:
        run_mbf_action(world, mobj, state, action)
    elif Action.SpawnObject <= action <= Action.RemoveFlags:
        run_mbf21_action(world, mobj, state, action)
    else:
        note_undefined(world)  # It is a weapon's action, and the engine would take the mobj for a player.
