"""Doomsday's P_MobjMoveXY and P_MobjMoveZ. The sector at the centre gives friction and gravity."""

from typing import Any

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import span
from ...fixed import FRACUNIT
from ...play.combat.damage import end_charge
from ...play.combat.missiles import Impact, end_missile
from ...play.fixed_math import axis_speed, distance_to, has_xy_momentum, point_to_angle_by_table
from ...play.map.check_things import check_thing_at_any_height, check_things_in_blocks
from ...play.map.try_move import try_momentum_move
from ...play.monsters.move import DIAGONAL, XSPEED, YSPEED
from ...play.movement.friction import has_no_friction, is_holding_keys, is_slipping_off_ledge
from ...play.movement.torque import tip_or_settle
from ...play.movement.xy_movement import cap_momentum, is_split, meet_obstacle
from ...play.movement.z_movement import hit_ceiling, is_floating_to_target
from ...play.player.view import HARD_LANDING
from ...play.spawn import is_sentient, set_intflag, step_height
from ...play.thinkers import keep_slot
from ...state.flags import (
    MF_CORPSE,
    MF_MISSILE,
    MF_NOGRAVITY,
    MF_SKULLFLY,
    MF_SOLID,
    MIF_DOLL,
    MIF_ONMOBJ,
    MIF_SCROLLING,
)
from ...state.mobj import Mobj
from ..shared.jumping import STAGGER
from .records import RealMobj
from .xg_lines import bump_xg_line
from .xg_records import XgWorld
from .xg_types import xg_friction, xg_gravity

NOMOM_THRESHOLD, NO_RISE = 0.0001 * FRACUNIT, 0.000001 * FRACUNIT
USUAL_STOP_SPEED, WALKSTOP_THRESHOLD = 0x1000, 0.062484741 * FRACUNIT
DIAGONAL_STEP = 0.71716309 * FRACUNIT

is_slipping_as_in_doom = usual(is_slipping_off_ledge)


@inlined
def as_double(size: int) -> Any:
    return float(size)


@inlined
def unwrapped(world: XgWorld, coordinate: Any) -> Any:
    return coordinate


@inlined
def angle_of_truncated(world: XgWorld, dx: Any, dy: Any) -> int:
    return point_to_angle_by_table(world, int(dx), int(dy))


@inlined
def real_stop_speed(world: XgWorld) -> float:
    return WALKSTOP_THRESHOLD if world.rules.stop_speed == USUAL_STOP_SPEED else float(world.rules.stop_speed)


@inlined
def _apply_friction(world: XgWorld, mobj: RealMobj) -> None:
    """Doomsday's Mobj_XYMoveStopping."""
    may_slip = world.rules.dead_things_feel_torque and mobj.player == NONE
    if has_no_friction(world, mobj) or (may_slip and is_slipping_as_in_doom(world, mobj)):
        return
    friction = xg_friction(world, mobj.sector)
    if axis_speed(mobj) <= real_stop_speed(world) and not is_holding_keys(world, mobj):
        friction = 1.0 if mobj.intflags & MIF_DOLL else 0.0
    mobj.momx, mobj.momy = mobj.momx * friction, mobj.momy * friction


@kernel
def _move_piece(world: XgWorld, mobj: Mobj, dx: Any, dy: Any) -> bool:
    if try_momentum_move(world, mobj, dx, dy):
        return True
    bump_xg_line(world, mobj)
    return meet_obstacle(world, mobj, dx, dy)


@inlined
def move_in_exact_halves(world: XgWorld, mobj: RealMobj) -> None:
    mobj.intflags &= ~MIF_SCROLLING
    if axis_speed(mobj) <= NOMOM_THRESHOLD:
        if mobj.flags & MF_SKULLFLY:
            end_charge(world, mobj)
        return
    dx, dy = cap_momentum(mobj)
    if is_split(world, dx, dy):
        dx, dy = dx / 2, dy / 2
        if not _move_piece(world, mobj, dx, dy):
            return
    _move_piece(world, mobj, dx, dy)
    _apply_friction(world, mobj)


@inlined
def check_thing_unless_player_is_clear(world: XgWorld, mover: Mobj, other: Mobj) -> bool:
    """In Doomsday's PIT_CheckThing only a player minds heights. A thing that it can step on to becomes its floor."""
    probe, top = world.scratch.probe, other.z + other.height
    minds_height = mover.player != NONE and world.rules.things_have_height
    is_clear = minds_height and (other.z > mover.z + mover.height or top < mover.z)
    if is_clear or (mover.flags & MF_SKULLFLY and not other.flags & MF_SOLID):
        return True
    if check_thing_at_any_height(world, mover, other):
        return True
    if not minds_height or other.flags & MF_CORPSE or top - mover.z >= step_height(world, mover):
        return False
    probe.stepthing, probe.floorz = other.index, max(probe.floorz, int(top))
    return True


@inlined
def check_things_and_stand(world: XgWorld, mobj: RealMobj, x: int, y: int, _is_step: bool) -> bool:
    probe = world.scratch.probe
    probe.stepthing = probe.specialline = NONE
    passes = check_things_in_blocks(world, mobj, x, y)
    mobj.onmobj = max(probe.stepthing, 0)
    set_intflag(mobj, MIF_ONMOBJ, probe.stepthing != NONE)
    return passes


@inlined
def keep_things_stood_on(world: XgWorld) -> None:
    for mobj in span(world.mobjs, 0, world.mobjs_used):
        if mobj.intflags & MIF_ONMOBJ:
            keep_slot(world, mobj.onmobj)  # pyright: ignore[reportAttributeAccessIssue]


@inlined
def _drift(world: XgWorld, mobj: RealMobj) -> int:
    """A floater makes for its target's middle, unless the two overlap."""
    if not is_floating_to_target(mobj):
        return 0
    target = world.mobjs[mobj.target]
    gap, distance = (target.z + target.height / 2) - (mobj.z + mobj.height / 2), distance_to(world, mobj, target)
    if distance >= 3 * abs(gap) or (distance < mobj.radius + target.radius and abs(gap) < mobj.height + target.height):
        return 0
    return world.rules.float_speed if gap > 0 else -world.rules.float_speed


@inlined
def _land(world: XgWorld, mobj: RealMobj, floor: Any) -> None:
    if mobj.player != NONE and mobj.momz < -HARD_LANDING * xg_gravity(world, mobj.sector):
        world.players[mobj.player].jump_tic = world.tic + STAGGER
    mobj.z = floor
    if mobj.flags & MF_MISSILE:
        end_missile(world, mobj, Impact.FLOOR)
    elif not mobj.flags & MF_SKULLFLY:
        mobj.momz = max(mobj.momz, 0)


@kernel
def move_to_target_height(world: XgWorld, mobj: RealMobj) -> None:
    """A mobj meets the floor, or meets the ceiling, or feels gravity, but never two of these."""
    support = world.mobjs[mobj.onmobj]
    floor = support.z + support.height if mobj.intflags & MIF_ONMOBJ else mobj.floorz
    if mobj.z == floor and abs(mobj.momz) <= NOMOM_THRESHOLD:
        if not has_xy_momentum(mobj) and not is_sentient(world, mobj):
            tip_or_settle(world, mobj)
        return
    target = mobj.z + mobj.momz + _drift(world, mobj)
    if target < floor:
        _land(world, mobj, floor)
    elif target + mobj.height > mobj.ceilingz:
        hit_ceiling(world, mobj)
    else:
        mobj.z, gravity = target, xg_gravity(world, mobj.sector)
        if not mobj.flags & MF_NOGRAVITY:
            mobj.momz = -2 * gravity if abs(mobj.momz) <= NO_RISE else mobj.momz - gravity


@inlined
def step_in_doubles(direction: int, speed: int) -> tuple[Any, Any]:
    east, north = XSPEED[direction], YSPEED[direction]
    if abs(east) != DIAGONAL:
        return float(speed * east), float(speed * north)
    return speed * DIAGONAL_STEP * (east / DIAGONAL), speed * DIAGONAL_STEP * (north / DIAGONAL)
