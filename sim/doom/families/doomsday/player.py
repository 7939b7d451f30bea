"""Doomsday's P_MovePlayer. The friction of the sector at the player's centre weakens its thrust, even in the air."""

from typing import Any

from ....jit.compiler import inlined
from ...fixed import ANGLE_90, FRACUNIT
from ...play.player.think import thrust_both_ways
from ...state.mobj import Mobj
from ...state.player import Player
from ...state.script import Command
from ..shared.jumping import has_footing, wants_to_jump
from .xg_records import XgWorld
from .xg_types import xg_friction

ORDINARY_FRICTION = 0.90625
MOST_FORWARD, MOST_SIDE = 50, 40
AIR_MOVE_FACTOR = 64
JUMP_INTERVAL = 24


@inlined
def _thrust_multiplier(friction: float) -> float:
    """Doomsday's XS_ThrustMul. Slippery floors weaken thrust along a parabola, and sticky ones leave it whole."""
    if friction <= ORDINARY_FRICTION:
        return 1.0
    return -114.7338958 * friction * friction + 208.0448223 * friction - 93.31092643 if friction <= 1 else 0.0


@inlined
def real_effort(world: XgWorld, command: Command, mobj: Mobj) -> tuple[Any, Any]:
    """Gives the thrust forwards and sideways."""
    rules, friction = world.rules, xg_friction(world, mobj.sector)
    factor = rules.base_move_factor if has_footing(mobj) else AIR_MOVE_FACTOR * rules.air_movement
    multiplier = 1.0 if friction * FRACUNIT == rules.base_friction else _thrust_multiplier(friction)
    forward = min(max(command.forward, -MOST_FORWARD), MOST_FORWARD) * rules.command_scale
    side = min(max(command.side, -MOST_SIDE), MOST_SIDE) * rules.command_scale
    return forward * factor * multiplier, side * factor * multiplier


@inlined
def thrust_and_jump(world: XgWorld, player: Player, mobj: Mobj) -> None:
    forward, side = real_effort(world, player, mobj)
    thrust_both_ways(world, mobj, forward, side, ANGLE_90)
    if wants_to_jump(world, player) and world.rules.jump_speed > 0:
        if has_footing(mobj) and world.tic >= player.jump_tic:
            mobj.momz, player.jump_tic = world.rules.jump_speed, world.tic + JUMP_INTERVAL
