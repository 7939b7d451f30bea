"""ZDoom 2.8.1's P_XYMovement. It has no cap on speed, and splits a move into sub-steps shorter than the radius."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import fixed_mul, quotient
from ...fixed import FRACUNIT
from ...observe.tallies import note_drive
from ...play.combat.damage import end_charge
from ...play.combat.missiles import Impact, end_missile
from ...play.fixed_math import axis_speed, fixed_div, has_xy_momentum, wrapped
from ...play.map.slide import slide_move
from ...play.map.try_move import try_momentum_move
from ...play.movement.friction import apply_friction
from ...play.movement.xy_movement import MAXMOVE
from ...play.player.view import has_view
from ...play.spawn import info_of, set_intflag
from ...state.flags import MF_MISSILE, MF_SKULLFLY, MIF_DOLL, MIF_SCROLLING, MIF_UNDERWATER
from ...state.mobj import Mobj
from ...state.world import World
from ..shared.touched_things import slide_along_thing
from ..shared.winds import catch_gust
from .pushers import carry_of_conveyors, lasting_part_of

TOP_SWIMMING_SPEED = MAXMOVE // 4


@inlined
def _runs_walls(world: World, mobj: Mobj) -> bool:
    """compat_wallrun gives a player Doom's cap on speed, and Doom's slide."""
    return world.rules.walls_can_be_run and mobj.player != NONE


@inlined
def _cap_evenly(mobj: Mobj, top_speed: int) -> None:
    speed = axis_speed(mobj)
    if speed > top_speed:
        scale = fixed_div(top_speed, speed)
        mobj.momx, mobj.momy = fixed_mul(mobj.momx, scale), fixed_mul(mobj.momy, scale)


@inlined
def _slide_unless_frozen(world: World, mobj: Mobj, dx: int, dy: int, steps: int) -> None:
    if mobj.player != NONE and not mobj.intflags & MIF_DOLL and world.tic + 1 < world.players[mobj.player].thaw_tic:
        return
    if _runs_walls(world, mobj):
        slide_move(world, mobj, mobj.momx, mobj.momy, 1)
    else:
        slide_move(world, mobj, dx, dy, steps)


@inlined
def _slide_along_thing(world: World, mobj: Mobj, dx: int, dy: int) -> None:
    slide_along_thing(world, mobj, dx, dy)
    if has_view(world, mobj):
        player = world.players[mobj.player]
        player.bob_momx, player.bob_momy = player.bob_momx * (mobj.momx != 0), player.bob_momy * (mobj.momy != 0)


@kernel
def _take_sub_steps(world: World, mobj: Mobj, dx: int, dy: int, slides: bool) -> None:
    speed, longest = max(abs(dx), abs(dy)), mobj.radius - FRACUNIT if mobj.radius > FRACUNIT else MAXMOVE
    steps = 1 + quotient(speed, longest) if speed > longest else 1
    start_x, start_y, probe = mobj.x, mobj.y, world.scratch.probe
    world.scratch.work += steps >> 2
    for step in range(1, steps + 1):
        to_x = wrapped(world, start_x + quotient(dx * step, steps) - mobj.x)
        if try_momentum_move(world, mobj, to_x, wrapped(world, start_y + quotient(dy * step, steps) - mobj.y)):
            continue
        if mobj.flags & MF_MISSILE:
            end_missile(world, mobj, Impact.WALL)
        elif not slides:
            mobj.momx = mobj.momy = 0
        elif probe.blocker != NONE and not probe.is_struck:
            _slide_along_thing(world, mobj, quotient(dx, steps), quotient(dy, steps))
        else:
            _slide_unless_frozen(world, mobj, quotient(dx, steps), quotient(dy, steps), steps)
            if has_xy_momentum(mobj):
                dx, dy = (dx, dy) if _runs_walls(world, mobj) else (mobj.momx, mobj.momy)
                start_x, start_y = mobj.x - quotient(dx * step, steps), mobj.y - quotient(dy * step, steps)
                continue
        return


@inlined
def move_in_sub_steps(world: World, mobj: Mobj) -> None:
    """ZDoom's P_XYMovement. `_take_sub_steps` divides the move."""
    world.scratch.oldfloorz = mobj.floorz
    if mobj.flags & MF_MISSILE and not has_xy_momentum(mobj):
        mobj.momx = 1  # ZDoom does this so that the missile can still strike something.
    catch_gust(world, mobj)
    if mobj.intflags & MIF_UNDERWATER or _runs_walls(world, mobj):
        _cap_evenly(mobj, TOP_SWIMMING_SPEED if mobj.intflags & MIF_UNDERWATER else MAXMOVE)
    carry_x, carry_y = carry_of_conveyors(world, mobj)
    push_x, push_y = lasting_part_of(carry_x), lasting_part_of(carry_y)
    dx, dy = mobj.momx + (push_x if push_x != 0 else carry_x), mobj.momy + (push_y if push_y != 0 else carry_y)
    mobj.momx, mobj.momy = mobj.momx + push_x, mobj.momy + push_y
    is_carried_along = carry_x != 0 or carry_y != 0
    if is_carried_along:
        note_drive(world, mobj)
    set_intflag(mobj, MIF_SCROLLING, push_x != 0 or push_y != 0)
    if dx != 0 or dy != 0:
        _take_sub_steps(world, mobj, dx, dy, info_of(world, mobj).slides or is_carried_along)
        apply_friction(world, mobj, True)
    elif mobj.flags & MF_SKULLFLY:
        end_charge(world, mobj)
    mobj.intflags &= ~MIF_SCROLLING
