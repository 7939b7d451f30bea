"""The height of the player's eye [P_CalcHeight]. It decides whether wind reaches a player in deep water.

Only worlds with `needs_view` keep all of it. In Strife, its height and speed decide when a player can jump.
"""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import i32, mul, quotient
from ..fixed import ANGLE_90, FRACUNIT, NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from ..state import Mobj, Player, World
from .arithmetic import FINE_SHIFT, polar, sine

VIEW_HEIGHT = 41 * FRACUNIT
DEAD_VIEW_HEIGHT = 6 * FRACUNIT
HEADROOM = 4 * FRACUNIT
LARGEST_BOB = 16 * FRACUNIT
FLYING_BOB = FRACUNIT // 2
BOB_TICS = 20
RECOVERY = FRACUNIT // 4
HARD_LANDING = 8  # tics of gravity


@inlined
def has_view(world: World, mobj: Mobj) -> bool:
    return world.setup.needs_view and mobj.player != NONE and not mobj.is_doll


@kernel
def swing_view(world: World, player: Player, friction: int, move_factor: int, share: int) -> None:
    """Thrust, for a view that has its own momentum. Ice does not weaken it."""
    factor = mul(move_factor if friction < NORMAL_FRICTION else NORMAL_MOVE_FACTOR, share)
    angle = world.mobjs[player.mobj].angle
    forward_x, forward_y = polar(world, player.forward * factor, angle)
    side_x, side_y = polar(world, player.side * factor, angle - ANGLE_90)
    player.view_momx += forward_x + side_x
    player.view_momy += forward_y + side_y


@kernel
def damp_view(player: Player, friction: int) -> None:
    player.view_momx, player.view_momy = mul(player.view_momx, friction), mul(player.view_momy, friction)


@kernel
def limit_view_to_slide(player: Player, mobj: Mobj) -> None:
    if abs(player.view_momx) > abs(mobj.momx):
        player.view_momx = mobj.momx
    if abs(player.view_momy) > abs(mobj.momy):
        player.view_momy = mobj.momy


@kernel
def halt_view_with_body(player: Player, mobj: Mobj) -> None:
    player.view_momx, player.view_momy = player.view_momx * (mobj.momx != 0), player.view_momy * (mobj.momy != 0)


@kernel
def lag_behind_step(player: Player, mobj: Mobj) -> None:
    if mobj.z < mobj.floorz:
        player.view_height -= mobj.floorz - mobj.z
        player.view_speed = (VIEW_HEIGHT - player.view_height) >> 3


@kernel
def lag_behind_climb(player: Player, rise: int) -> None:
    player.view_height -= rise
    player.view_speed = max(player.view_speed, (VIEW_HEIGHT - player.view_height) >> 3)


@kernel
def sink_after_landing(player: Player, mobj: Mobj, gravity: int) -> None:
    if mobj.momz < -HARD_LANDING * gravity:
        player.view_speed = mobj.momz >> 3


@kernel
def recover_view(player: Player) -> None:
    player.view_height += player.view_speed
    if player.view_height > VIEW_HEIGHT:
        player.view_height, player.view_speed = VIEW_HEIGHT, 0
    if player.view_height < VIEW_HEIGHT // 2:
        player.view_height, player.view_speed = VIEW_HEIGHT // 2, max(player.view_speed, 1)
    if player.view_speed != 0:
        player.view_speed = 1 if player.view_speed == -RECOVERY else player.view_speed + RECOVERY


@kernel
def _bob(world: World, player: Player, mobj: Mobj) -> int:
    rules = world.rules
    if not rules.view_bobs:
        return 0
    momx, momy = (player.view_momx, player.view_momy) if rules.view_has_own_momentum else (mobj.momx, mobj.momy)
    is_damped = rules.ice_damps_view_bob and mobj.stored_friction > NORMAL_FRICTION
    size = min(i32(mul(momx, momx) + mul(momy, momy)) >> 2, LARGEST_BOB >> 2 if is_damped else LARGEST_BOB)
    if mobj.is_flying and not player.was_grounded:
        size = FLYING_BOB
    return mul(size >> 1, sine(world, quotient(world.tic * rules.bob_cycle, BOB_TICS) << FINE_SHIFT))


@kernel
def place_eye(world: World, player: Player, mobj: Mobj) -> None:
    bobs = player.was_grounded or world.rules.view_bobs_in_air
    if mobj.is_corpse:
        player.view_height, player.view_speed = max(player.view_height - FRACUNIT, DEAD_VIEW_HEIGHT), 0
    elif bobs:
        recover_view(player)
    height = player.view_height + _bob(world, player, mobj) if bobs else VIEW_HEIGHT
    player.eye_z = min(mobj.z + height, mobj.ceilingz - HEADROOM)
