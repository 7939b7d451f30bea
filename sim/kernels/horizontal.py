"""Horizontal movement by momentum [P_XYMovement]."""

from ..jit.compiler import inlined, kernel
from ..jit.primitives import quotient
from ..units import FRACUNIT, NONE
from ..worlds.records import Mobj, World
from .attacks import move_or_strike
from .friction import apply_friction
from .missiles import end_at_wall
from .sliding import deflect, is_on_ice, slide
from .wounds import end_charge

TOP_SPEED = 30 * FRACUNIT
SPLIT_SPEED = 15 * FRACUNIT


@kernel
def _meet_obstacle(world: World, mobj: Mobj) -> None:
    line = world.scratch.probe.blocking_line
    if mobj.player != NONE:
        slide(world, mobj)
    elif mobj.is_missile:
        end_at_wall(world, mobj)
    elif line != NONE and world.rules.monsters_bounce_on_ice and is_on_ice(world, mobj):
        deflect(mobj, world.level.lines[line])
    else:
        mobj.momx = mobj.momy = 0


@inlined
def _move_piece(world: World, mobj: Mobj, dx: int, dy: int) -> None:
    if not mobj.is_removed and not move_or_strike(world, mobj, dx, dy):
        _meet_obstacle(world, mobj)


@inlined
def move_horizontally(world: World, mobj: Mobj) -> None:
    if mobj.momx == 0 and mobj.momy == 0:
        if mobj.is_charging:
            end_charge(world, mobj)
        return
    dx = mobj.momx = min(max(mobj.momx, -TOP_SPEED), TOP_SPEED)
    dy = mobj.momy = min(max(mobj.momy, -TOP_SPEED), TOP_SPEED)
    x, y = mobj.x, mobj.y
    if max(dx, dy) > SPLIT_SPEED or (min(dx, dy) < -SPLIT_SPEED and world.rules.splits_negative_moves):
        _move_piece(world, mobj, quotient(dx, 2), quotient(dy, 2))
        dx, dy = dx >> 1, dy >> 1  # tried whatever became of the first piece
    _move_piece(world, mobj, dx, dy)
    apply_friction(world, mobj, mobj.x != x or mobj.y != y)
    mobj.is_scrolled = False
