"""Finding for how many tics a mobj can slide or fly without meeting anything, so that its moves can be deferred."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.lanes import bits, load
from ...jit.primitives import fixed_mul, i32, lowest_bit
from ..fixed import FRACUNIT, MAXRADIUS
from ..play.fixed_math import axis_speed, has_momentum, has_xy_momentum
from ..play.map.blockmap_lines import column_of, row_of
from ..play.map.blockmap_things import first_bucket, go_to_head_of_block
from ..play.movement.floors import effective_friction
from ..play.movement.friction import floor_friction, has_no_friction
from ..play.movement.xy_movement import MAXMOVE, SPLIT_SPEED
from ..play.movement.z_movement import is_floating_to_target
from ..state.caches import Cache
from ..state.flags import MF_NOBLOCKMAP, MF_NOGRAVITY, MF_SKULLFLY, MIF_SCROLLING
from ..state.mobj import Mobj
from ..state.world import World
from .cells import BLOCK, WIDEST_SEARCHED
from .deferred_moves import (
    catch_up,
    defer_moves,
    is_deferring,
    make_moves,
    move_in_a_tic,
    period_of,
)
from .eligibility import FLYING_FLAGS, has_only_flags, has_open_heights, is_in_plain_sector, is_tallied
from .fetching import fetch_for_later_slot, fetch_for_next_word
from .periods import end_period
from .sleep import wake
from .timers import quiet_tics, run_timer
from .turns import take_quickest_turn

FEWEST_TICS = 3  # No path is looked for if the mobj's timer will act sooner than this.


@inlined
def _is_steady(world: World, mobj: Mobj) -> bool:
    """Says whether a turn in which the mobj meets nothing is only a move by its momentum, and friction."""
    if mobj.player != NONE or mobj.gear != 0 or mobj.intflags & MIF_SCROLLING or axis_speed(mobj) > MAXMOVE:
        return False
    if not (has_only_flags(mobj, FLYING_FLAGS, 0) and has_open_heights(world, mobj)):
        return False
    if mobj.z == mobj.floorz:
        is_known = mobj.momz == 0 and has_xy_momentum(mobj)
    elif mobj.flags & MF_SKULLFLY:
        is_known = mobj.flags & MF_NOGRAVITY != 0 and has_xy_momentum(mobj)
    else:
        is_known = mobj.flags & MF_NOGRAVITY != 0 and (has_momentum(mobj) or is_floating_to_target(mobj))
    return is_known and is_in_plain_sector(world, mobj) and is_tallied(world, mobj)


@inlined
def _tics_within(room: int, move: int, tics: int) -> int:
    return tics if abs(move) * tics <= room else room // abs(move)


@inlined
def _tics_in_the_air(world: World, mobj: Mobj, tics: int) -> int:
    """The mobj must meet neither floor nor ceiling. A floater's target must stay too far away to draw it up or down.

    That can be known only of a player on the floor, whose moves `take_turn_or_defer` checks.
    """
    room = mobj.ceilingz - mobj.height - mobj.z if mobj.momz > 0 else mobj.z - mobj.floorz - 1
    tics = _tics_within(room, mobj.momz, tics)
    if not is_floating_to_target(mobj):
        return tics
    target = world.mobjs[mobj.target]
    if target.player == NONE or target.z != target.floorz:
        return 0
    period_of(world).has_floaters = True
    gap = abs(target.z + (mobj.height >> 1) - mobj.z)
    spare = max(abs(target.x - mobj.x), abs(target.y - mobj.y)) - 3 * gap
    return _tics_within(max(spare, 0), MAXMOVE + axis_speed(mobj) + 3 * abs(mobj.momz), tics)


@inlined
def _is_beyond_the_crowd(world: World, mobj: Mobj, east: int, north: int) -> bool:
    """No search finds a mobj with MF_NOBLOCKMAP, such as a missile, so its path must be where no other can come."""
    period, reach = period_of(world), mobj.radius + MAXRADIUS
    return (
        column_of(world, mobj.x + max(east, 0) + reach) < period.west
        or column_of(world, mobj.x + min(east, 0) - reach) > period.east
        or row_of(world, mobj.y + max(north, 0) + reach) < period.south
        or row_of(world, mobj.y + min(north, 0) - reach) > period.north
    )


@inlined
def _room_in_block(from_origin: int, move: int, momentum: int) -> int:
    """Gives how far a mobj can go along one axis, and still be in the block that its first move ends in."""
    inside = (from_origin + move) & (BLOCK - 1)
    return abs(move) + (BLOCK - 1 - inside if momentum > 0 else inside)


@inlined
def _room_among_others(world: World, mobj: Mobj, room_x: int, room_y: int) -> tuple[int, int]:
    """Cuts the room down until it overlaps no other seat. Each cut is along the axis that leaves the longer path."""
    x, y, speed_x, speed_y = mobj.x, mobj.y, abs(mobj.momx), abs(mobj.momy)
    west, east = (0, room_x) if mobj.momx > 0 else (-room_x, 0)
    south, north = (0, room_y) if mobj.momy > 0 else (-room_y, 0)
    reach = mobj.radius + world.widest
    first_row, last_row = row_of(world, y + south - reach), row_of(world, y + north + reach)
    for column in range(column_of(world, x + west - reach), column_of(world, x + east + reach) + 1):
        for row in range(first_row, last_row + 1):
            index = first_bucket(world, column, row)
            while index != NONE:
                bucket, stretch = world.buckets[index], world.scratch.stretches[index]
                dx, dy, radii = load(bucket.x) - i32(x), load(bucket.y) - i32(y), load(bucket.radius) + mobj.radius
                wide, deep = radii + load(stretch.x), radii + load(stretch.y)
                is_near = (dx < wide + east) & (dx > west - wide) & (dy < deep + north) & (dy > south - deep)
                seats, index = bits(is_near & (load(bucket.mobj) != mobj.index)), bucket.next
                while seats:
                    seat, seats = lowest_bit(seats), seats & (seats - 1)
                    ahead_x, ahead_y = i32(bucket.x[seat] - x), i32(bucket.y[seat] - y)
                    both = bucket.radius[seat] + mobj.radius
                    gap_x = (ahead_x if mobj.momx > 0 else -ahead_x) - both - stretch.x[seat]
                    gap_y = (ahead_y if mobj.momy > 0 else -ahead_y) - both - stretch.y[seat]
                    cuts_x = gap_y < 0 or (gap_x >= 0 and gap_x * speed_y >= gap_y * speed_x)
                    room_x, room_y = (min(room_x, gap_x), room_y) if cuts_x else (room_x, min(room_y, gap_y))
    return room_x, room_y


@inlined
def _slide_within(world: World, mobj: Mobj, friction: int, room_x: int, room_y: int, most: int) -> tuple[int, int, int]:
    """Gives the tics and the length of the path. It ends before the tic in which the mobj would stop."""
    tics, east, north, dx, dy = 0, 0, 0, mobj.momx, mobj.momy
    while tics < most and abs(east + dx) <= room_x and abs(north + dy) <= room_y:
        next_dx, next_dy = fixed_mul(dx, friction), fixed_mul(dy, friction)
        if max(abs(dx), abs(dy)) < world.rules.stop_speed or next_dx | next_dy == 0:
            break
        tics, east, north, dx, dy = tics + 1, east + dx, north + dy, next_dx, next_dy
    return tics, east, north


@inlined
def _clear_path(world: World, mobj: Mobj, cache: Cache, tics: int) -> tuple[int, int, int]:
    """Gives how many of these tics are clear, starting with the present one, and how far east and north they lead."""
    dx, dy = move_in_a_tic(world, mobj)
    slows = not has_no_friction(world, mobj)
    if mobj.flags & MF_NOBLOCKMAP:
        is_clear = not slows and _is_beyond_the_crowd(world, mobj, dx * tics, dy * tics)
        return tics if is_clear else 0, dx * tics, dy * tics
    if slows:
        cache.friction = effective_friction(world, floor_friction(world, mobj, True))
        if axis_speed(mobj) > SPLIT_SPEED or not 0 <= cache.friction <= FRACUNIT:
            return 0, 0, 0
    room_x = _room_in_block(mobj.x - world.level.origin_x, dx, mobj.momx)
    room_y = _room_in_block(mobj.y - world.level.origin_y, dy, mobj.momy)
    # The path ends at the first edge of the block that it reaches, so the room beyond that point is not searched.
    steady_tics = min(_tics_within(room_x, dx, tics), _tics_within(room_y, dy, tics)) + slows
    room_x, room_y = min(room_x, abs(dx) * steady_tics), min(room_y, abs(dy) * steady_tics)
    room_x, room_y = _room_among_others(world, mobj, room_x, room_y)
    if min(room_x, room_y) < 0:
        return 0, 0, 0
    if slows:
        return _slide_within(world, mobj, cache.friction, room_x, room_y, tics)
    tics = min(_tics_within(room_x, dx, tics), _tics_within(room_y, dy, tics))
    return tics, dx * tics, dy * tics


@kernel
def _takes_clear_turn(world: World, mobj: Mobj) -> bool:
    """Takes the mobj's turn if it meets nothing, and defers those after it that are as clear."""
    fetch_for_next_word(world)
    cache = world.caches[mobj.index]
    if cache.is_deferred:
        catch_up(world, mobj)
    if mobj.flags & MF_NOBLOCKMAP and not _is_beyond_the_crowd(world, mobj, 0, 0):
        return False
    tics = quiet_tics(world, mobj)
    if tics < FEWEST_TICS or world.widest > WIDEST_SEARCHED or not _is_steady(world, mobj):
        return False
    wake(world, mobj)
    tics = min(tics, period_of(world).end_tic - world.tic)
    if mobj.z > mobj.floorz:
        tics = _tics_in_the_air(world, mobj, tics)
    tics, east, north = _clear_path(world, mobj, cache, tics) if tics > 0 else (0, 0, 0)
    if tics == 0:
        return False
    end_x, end_y = mobj.x + east, mobj.y + north
    make_moves(world, mobj, 1, world.tic + 1)
    run_timer(world, mobj, 1)
    if has_xy_momentum(mobj):
        period_of(world).is_move_clear = True
        go_to_head_of_block(world, mobj)
        period_of(world).is_move_clear = False
    if tics > 1:
        defer_moves(world, mobj, cache, tics - 1, end_x - mobj.x, end_y - mobj.y)
    return True


@inlined
def take_turn_or_defer(world: World, mobj: Mobj) -> None:
    if not is_deferring(world):
        fetch_for_later_slot(world, mobj)
    elif _takes_clear_turn(world, mobj):
        return
    x, y, z = mobj.x, mobj.y, mobj.z
    take_quickest_turn(world, mobj)
    if period_of(world).has_floaters and mobj.player != NONE:
        if mobj.z != z or max(abs(mobj.x - x), abs(mobj.y - y)) > MAXMOVE:
            end_period(world)
