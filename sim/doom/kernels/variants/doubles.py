"""Movement in doubles, where the sector at the centre gives friction and gravity, and only the player minds heights.

Lines, blocks and sight are still tested in 16.16, by Doom's kernels.
"""

from typing import Any

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import quotient, single
from ...fixed import ANGLE_90, FRACUNIT
from ...state import Mobj
from ...state.reals import RealMobj
from ...state.script import Command
from ...state.xg import XgWorld
from ..arithmetic import approx, bearing, distance_to, has_horizontal_momentum, pace_of
from ..attacks import damage, finish_charge, move_or_strike
from ..bumping import first_blocker, stops_whatever_height
from ..friction import is_exempt, is_holding_keys, is_slipping_off_ledge
from ..horizontal import SPLIT_SPEED, cap_momentum, meet_obstacle
from ..lifetime import is_sentient
from ..missiles import Impact, aim_missile, end_missile
from ..players import push_off
from ..torque import settle
from ..vertical import meet_ceiling
from ..view import HARD_LANDING
from ..walking import DIAGONAL, STEP_X, STEP_Y, is_floating_to_target
from .falls import STAGGER
from .jumping import has_footing, wants_to_jump
from .xg_lines import bump_line
from .xg_types import friction_in, gravity_in

NO_MOMENTUM, NO_RISE = 0.0001 * FRACUNIT, 0.000001 * FRACUNIT
USUAL_STOP_SPEED, STOP_SPEED = 0x1000, 0.062484741 * FRACUNIT
ORDINARY_FRICTION = 0.90625
DIAGONAL_STEP = 0.71716309 * FRACUNIT
MOST_FORWARD, MOST_SIDE = 50, 40
AIR_MOVE_FACTOR = 64
JUMP_DELAY = 24

bearing_by_table, aim_as_usual = usual(bearing), usual(aim_missile)
is_slipping_as_usual = usual(is_slipping_off_ledge)


@inlined
def as_double(size: int) -> Any:
    return float(size)


@inlined
def unwrapped(world: XgWorld, coordinate: Any) -> Any:
    return coordinate


@inlined
def bearing_of_truncated(world: XgWorld, dx: Any, dy: Any) -> int:
    return bearing_by_table(world, int(dx), int(dy))


@inlined
def _thrust_share(friction: float) -> float:
    """Slippery floors weaken thrust along a parabola. Sticky ones leave it whole."""
    if friction <= ORDINARY_FRICTION:
        return 1.0
    return -114.7338958 * friction * friction + 208.0448223 * friction - 93.31092643 if friction <= 1 else 0.0


@inlined
def effort(world: XgWorld, command: Command, mobj: Mobj) -> tuple[Any, Any]:
    """The thrust forwards and sideways. The floor tells in the air too."""
    rules, friction = world.rules, friction_in(world, mobj.sector)
    factor = rules.base_move_factor if has_footing(mobj) else AIR_MOVE_FACTOR * rules.air_movement
    share = 1.0 if friction * FRACUNIT == rules.base_friction else _thrust_share(friction)
    forward = min(max(command.forward, -MOST_FORWARD), MOST_FORWARD) * rules.command_scale
    side = min(max(command.side, -MOST_SIDE), MOST_SIDE) * rules.command_scale
    return forward * factor * share, side * factor * share


@inlined
def thrust_and_jump(world: XgWorld, player: Any, mobj: Mobj) -> None:
    forward, side = effort(world, player, mobj)
    push_off(world, mobj, forward, side, ANGLE_90)
    if wants_to_jump(world, player) and world.rules.jump_speed > 0:
        mobj.is_restless = True
        if has_footing(mobj) and world.tic >= player.jump_tic:
            mobj.momz, player.jump_tic = world.rules.jump_speed, world.tic + JUMP_DELAY


@inlined
def stop_speed(world: XgWorld) -> float:
    return STOP_SPEED if world.rules.stop_speed == USUAL_STOP_SPEED else float(world.rules.stop_speed)


@inlined
def _apply_friction(world: XgWorld, mobj: RealMobj) -> None:
    may_slip = world.rules.dead_things_feel_torque and mobj.player == NONE
    if is_exempt(world, mobj) or (may_slip and is_slipping_as_usual(world, mobj)):
        return
    friction = friction_in(world, mobj.sector)
    if pace_of(mobj) <= stop_speed(world) and not is_holding_keys(world, mobj):
        friction = 1.0 if mobj.is_doll else 0.0
    mobj.momx, mobj.momy = mobj.momx * friction, mobj.momy * friction


@kernel
def _move_piece(world: XgWorld, mobj: Mobj, dx: Any, dy: Any) -> bool:
    if move_or_strike(world, mobj, dx, dy):
        return True
    bump_line(world, mobj)
    return meet_obstacle(world, mobj, dx, dy)


@inlined
def move_in_exact_halves(world: XgWorld, mobj: RealMobj) -> None:
    mobj.is_scrolled = False
    if pace_of(mobj) <= NO_MOMENTUM:
        if mobj.is_charging:
            finish_charge(world, mobj)
        return
    dx, dy = cap_momentum(mobj)
    if max(dx, dy) > SPLIT_SPEED or (min(dx, dy) < -SPLIT_SPEED and world.rules.splits_negative_moves):
        dx, dy = dx / 2, dy / 2
        if not _move_piece(world, mobj, dx, dy):
            return
    _move_piece(world, mobj, dx, dy)
    _apply_friction(world, mobj)


@inlined
def stops_unless_player_is_clear(world: XgWorld, mover: Mobj, other: Mobj) -> bool:
    """A thing that a player can step on to becomes its floor."""
    probe, top = world.scratch.probe, other.z + other.height
    minds_height = mover.player != NONE and world.rules.things_have_height
    is_clear = minds_height and (other.z > mover.z + mover.height or top < mover.z)
    if is_clear or (mover.is_charging and not other.is_solid):
        return False
    if not stops_whatever_height(world, mover, other):
        return False
    if not minds_height or other.is_corpse or top - mover.z >= mover.step_height:
        return True
    probe.foothold, probe.floor = other.index, max(probe.floor, int(top))
    return False


@inlined
def blocker_or_perch(world: XgWorld, mobj: RealMobj, x: int, y: int, _is_step: bool) -> int:
    probe = world.scratch.probe
    probe.foothold = probe.special_line = NONE
    blocker = first_blocker(world, mobj, x, y)
    mobj.is_in_the_open &= not mobj.is_on_thing
    mobj.perch, mobj.is_on_thing = probe.foothold, probe.foothold != NONE
    return blocker


@inlined
def _drift(world: XgWorld, mobj: RealMobj) -> int:
    """A floater makes for its target's middle, unless the two overlap."""
    if not is_floating_to_target(mobj):
        return 0
    mobj.is_stirred = True  # its target may come nearer
    target = world.mobjs[mobj.target]
    gap, distance = (target.z + target.height / 2) - (mobj.z + mobj.height / 2), distance_to(world, mobj, target)
    if distance >= 3 * abs(gap) or (distance < mobj.radius + target.radius and abs(gap) < mobj.height + target.height):
        return 0
    return world.rules.float_speed if gap > 0 else -world.rules.float_speed


@inlined
def _land(world: XgWorld, mobj: RealMobj, floor: Any) -> None:
    if mobj.player != NONE and mobj.momz < -HARD_LANDING * gravity_in(world, mobj.sector):
        world.players[mobj.player].jump_tic = world.tic + STAGGER
    mobj.z = floor
    if mobj.is_missile:
        end_missile(world, mobj, Impact.FLOOR)
    elif not mobj.is_charging:
        mobj.momz = max(mobj.momz, 0)


@kernel
def rise_to_target_height(world: XgWorld, mobj: RealMobj) -> None:
    """It meets the floor, or meets the ceiling, or feels gravity: never two of these."""
    floor = world.mobjs[mobj.perch].z + world.mobjs[mobj.perch].height if mobj.is_on_thing else mobj.floorz
    mobj.is_stirred |= mobj.is_on_thing  # the thing may sink
    if mobj.z == floor and abs(mobj.momz) <= NO_MOMENTUM:
        if not has_horizontal_momentum(mobj) and not is_sentient(world, mobj):
            settle(world, mobj)
        return
    target = mobj.z + mobj.momz + _drift(world, mobj)
    if target < floor:
        _land(world, mobj, floor)
    elif target + mobj.height > mobj.ceilingz:
        meet_ceiling(world, mobj)
    else:
        mobj.z, gravity = target, gravity_in(world, mobj.sector)
        if not mobj.is_weightless:
            mobj.momz = -2 * gravity if abs(mobj.momz) <= NO_RISE else mobj.momz - gravity


@inlined
def along_in_doubles(direction: int, speed: int) -> tuple[Any, Any]:
    east, north = STEP_X[direction], STEP_Y[direction]
    if abs(east) != DIAGONAL:
        return float(speed * east), float(speed * north)
    return speed * DIAGONAL_STEP * (east / DIAGONAL), speed * DIAGONAL_STEP * (north / DIAGONAL)


@inlined
def aim_at_rough_speed(world: XgWorld, missile: RealMobj, shooter: Mobj, target: Mobj) -> tuple[Any, Any, Any]:
    """The rough estimate of its speed in three dimensions is made the kind's."""
    aim_as_usual(world, missile, shooter, target)
    estimate = max(approx(approx(missile.momx, missile.momy), missile.momz), FRACUNIT)
    scale = quotient(single(world.kinds[missile.kind].speed) * FRACUNIT, estimate)
    missile.momx, missile.momy, missile.momz = missile.momx * scale, missile.momy * scale, missile.momz * scale
    return missile.momx / 2, missile.momy / 2, missile.momz / 2


@inlined
def feel_cubic_blast(world: XgWorld, victim: Mobj, bomb: Mobj, power: int) -> None:
    across = max(abs(victim.x - bomb.x), abs(victim.y - bomb.y))
    gap = max(max(across, abs(victim.z + victim.height / 2 - bomb.z)) - victim.radius, 0) / FRACUNIT
    reach = world.kinds[bomb.kind].blast_reach - 1
    if gap < reach:
        damage(world, victim, int(power * (reach - gap) / reach + 1), bomb.index, bomb.target)
