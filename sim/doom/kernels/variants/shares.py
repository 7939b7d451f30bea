"""Horizontal movement with no cap, in as many shares as keep a mobj from skipping a wall. Conveyors join the move."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import mul, quotient
from ...fixed import FRACUNIT
from ...level.records import Sector
from ...state import Mobj, World
from ..arithmetic import div, has_horizontal_momentum, pace_of, wrapped
from ..attacks import finish_charge, move_or_strike
from ..friction import apply_friction
from ..horizontal import TOP_SPEED
from ..linking import touched_sectors
from ..missiles import Impact, end_missile
from ..sliding import slide
from ..view import halt_view_with_body, has_view
from .air_control import catch_gust
from .passers import slide_along_thing

TOP_SWIMMING_SPEED = TOP_SPEED // 4
CARRY_FACTOR = 0x1800  # the share of a carry that friction takes in a tic
LEAST_LASTING_CARRY = 43690


@inlined
def is_carried_in_its_move(mobj: Mobj, sector: Sector) -> bool:
    """And so not among the pushers."""
    return False


@inlined
def _is_carried(mobj: Mobj, sector: Sector) -> bool:
    """Deep water whose surface is not above its floor carries at any height."""
    if sector.has_water:
        return sector.surface <= sector.floor or mobj.z < sector.surface
    return mobj.z <= sector.floor and not mobj.is_weightless


@inlined
def _carry(world: World, mobj: Mobj) -> tuple[int, int]:
    """On each axis, the mean of the touched sectors that carry along it."""
    sum_x = sum_y = count_x = count_y = 0
    for index in touched_sectors(world, mobj):
        sector = world.sectors[index]
        x, y = quotient(sector.carry_x << 16, CARRY_FACTOR), quotient(sector.carry_y << 16, CARRY_FACTOR)
        if mobj.player != NONE:
            x += sector.old_ride_x if world.rules.rides_have_old_speeds else sector.ride_x
            y += sector.old_ride_y if world.rules.rides_have_old_speeds else sector.ride_y
        if _is_carried(mobj, sector):
            sum_x, sum_y, count_x, count_y = sum_x + x, sum_y + y, count_x + (x != 0), count_y + (y != 0)
    if world.rules.carries_add_up and mobj.player == NONE:
        return sum_x, sum_y
    return quotient(sum_x, count_x), quotient(sum_y, count_y)


@inlined
def _runs_walls(world: World, mobj: Mobj) -> bool:
    return world.rules.walls_can_be_run and mobj.player != NONE


@inlined
def _cap_evenly(mobj: Mobj, top_speed: int) -> None:
    pace = pace_of(mobj)
    if pace > top_speed:
        scale = div(top_speed, pace)
        mobj.momx, mobj.momy = mul(mobj.momx, scale), mul(mobj.momy, scale)


@inlined
def _lasting(carry: int) -> int:
    """What joins the momentum. A slow carry leaves none, since the stop rule would wipe it."""
    return mul(carry, CARRY_FACTOR) if abs(carry) > LEAST_LASTING_CARRY else 0


@inlined
def _slide_unless_frozen(world: World, mobj: Mobj, dx: int, dy: int, shares: int) -> None:
    if mobj.player != NONE and not mobj.is_doll and world.tic + 1 < world.players[mobj.player].thaw_tic:
        return
    if _runs_walls(world, mobj):
        slide(world, mobj, mobj.momx, mobj.momy, 1)
    else:
        slide(world, mobj, dx, dy, shares)


@kernel
def _move_by(world: World, mobj: Mobj, dx: int, dy: int, slides: bool) -> None:
    pace, longest = max(abs(dx), abs(dy)), mobj.radius - FRACUNIT if mobj.radius > FRACUNIT else TOP_SPEED
    shares = 1 + quotient(pace, longest) if pace > longest else 1
    start_x, start_y = mobj.x, mobj.y
    for share in range(1, shares + 1):
        to_x = wrapped(world, start_x + quotient(dx * share, shares) - mobj.x)
        if move_or_strike(world, mobj, to_x, wrapped(world, start_y + quotient(dy * share, shares) - mobj.y)):
            continue
        probe = world.scratch.probe
        if mobj.is_missile:
            end_missile(world, mobj, Impact.WALL)
        elif not slides:
            mobj.momx = mobj.momy = 0
        elif probe.blocker != NONE and not probe.is_struck:
            slide_along_thing(world, mobj, quotient(dx, shares), quotient(dy, shares))
            if has_view(world, mobj):
                halt_view_with_body(world.players[mobj.player], mobj)
        else:
            _slide_unless_frozen(world, mobj, quotient(dx, shares), quotient(dy, shares), shares)
            if has_horizontal_momentum(mobj):
                dx, dy = (dx, dy) if _runs_walls(world, mobj) else (mobj.momx, mobj.momy)
                start_x, start_y = mobj.x - quotient(dx * share, shares), mobj.y - quotient(dy * share, shares)
                continue
        return


@inlined
def move_in_shares(world: World, mobj: Mobj) -> None:
    world.scratch.first_floorz = mobj.floorz
    if mobj.is_missile and not has_horizontal_momentum(mobj):
        mobj.momx = 1  # so that it can still strike something
    catch_gust(world, mobj)
    if mobj.is_underwater or _runs_walls(world, mobj):
        _cap_evenly(mobj, TOP_SWIMMING_SPEED if mobj.is_underwater else TOP_SPEED)
    carry_x, carry_y = _carry(world, mobj)
    push_x, push_y = _lasting(carry_x), _lasting(carry_y)
    dx, dy = mobj.momx + (push_x if push_x != 0 else carry_x), mobj.momy + (push_y if push_y != 0 else carry_y)
    mobj.momx, mobj.momy = mobj.momx + push_x, mobj.momy + push_y
    is_carried_along = carry_x != 0 or carry_y != 0
    mobj.is_driven |= is_carried_along
    mobj.is_stirred |= is_carried_along
    mobj.is_scrolled = push_x != 0 or push_y != 0
    if dx != 0 or dy != 0:
        _move_by(world, mobj, dx, dy, mobj.slides or is_carried_along)
        apply_friction(world, mobj, True)
    elif mobj.is_charging:
        finish_charge(world, mobj)
    mobj.is_scrolled = False
