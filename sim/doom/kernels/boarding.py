"""Moving a world into the vector tier, and out of it. All of its stirred mobjs go together or none does."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ..fixed import FRACUNIT, NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from ..state import LANES_IN_A_TILE, MOST_GLIDERS, Fleet, Mobj, Tile, World
from .arithmetic import has_horizontal_momentum, pace_of
from .clearance import find_clearance
from .friction import is_exempt, is_holding_keys
from .gliding import LARGEST_FACTOR, LONGEST_GLIDE, NO_BOOST
from .horizontal import SPLIT_SPEED, TOP_SPEED
from .neighbours import go_to_head_of_block
from .players import Effort, full_effort, is_hazardous, turn_of
from .pushers import sector_push
from .solitude import forget_gaps
from .surfaces import (
    FIRST_GEAR_SPEED,
    effective_friction,
    effective_move_factor,
    floors_vary,
    is_slow_to_start,
    look_up_surface,
    stores_friction,
    surface_to_store,
)
from .tally import mark_position
from .waking import next_awake
from .walking import is_floating_to_target

LARGEST_MOMENTUM = 1 << 25  # and push; lanes cannot overflow below it
LARGEST_FRICTION = 1 << 18


@inlined
def tile_of(fleet: Fleet, lane: int) -> tuple[Tile, int]:
    return fleet.tiles[lane // LANES_IN_A_TILE], lane % LANES_IN_A_TILE


@inlined
def _is_up_to_date(world: World, mobj: Mobj) -> bool:
    """Whether a move in the open would change nothing but x and y."""
    sector = world.sectors[mobj.sector]
    has_open_heights = mobj.floorz == mobj.dropoffz == sector.floor and mobj.ceilingz == sector.ceiling
    is_linked = mobj.linked_x == mobj.x and mobj.linked_y == mobj.y
    is_tallied = mobj.tallied_x == mobj.x and mobj.tallied_y == mobj.y and mobj.tallied_z == mobj.z
    has_marks = mobj.is_driven or mobj.is_held_by_wall or mobj.is_held_by_thing or mobj.is_falling or mobj.gear != 0
    is_in_air_as_tallied = (mobj.z > mobj.floorz) == (mobj.air_since <= world.tic)
    return has_open_heights and is_linked and is_tallied and is_in_air_as_tallied and not has_marks


@inlined
def _has_quiet_life(world: World, mobj: Mobj) -> bool:
    sector = world.sectors[mobj.sector]
    if mobj.player != NONE:
        return not (mobj.is_corpse or mobj.is_doll or is_hazardous(sector) or world.setup.needs_view)
    return not sector.kills_monsters and not (mobj.is_charging and not has_horizontal_momentum(mobj))


@inlined
def _board_heights(world: World, mobj: Mobj, tile: Tile, lane: int) -> bool:
    """A glide is all on the ground or all in the air."""
    is_airborne = mobj.z > mobj.floorz
    tile.first_z[lane], tile.first_momz[lane], tile.first_tic[lane] = mobj.z, mobj.momz, world.tic
    tile.gravity[lane] = world.rules.gravity if is_airborne and not mobj.is_weightless else 0
    tile.first_gravity[lane] = 2 * int(tile.gravity[lane])
    tile.bobs[lane] = int(is_airborne and mobj.is_flying)
    # A bob is less than a unit, and is not made from below the floor.
    tile.lowest[lane] = mobj.floorz + int(is_airborne) + tile.bobs[lane] * FRACUNIT
    tile.highest[lane] = mobj.ceilingz - mobj.height
    if not (mobj.floorz <= mobj.z <= tile.highest[lane] and abs(mobj.momz) < LARGEST_MOMENTUM):
        return False
    if not is_airborne:
        return mobj.momz == 0
    return not (is_floating_to_target(mobj) or world.sectors[mobj.sector].has_water)


@inlined
def board_effort(tile: Tile, lane: int, effort: Effort) -> None:
    """For a thrust that is the same in every tic."""
    tile.forward[lane], tile.side[lane], tile.side_angle[lane] = effort.forward, effort.side, effort.side_angle
    tile.first_factor[lane] = tile.move_factor[lane] = tile.rested_move_factor[lane] = effort.move_factor


@part
def board_controls(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    """Sets the floor's friction and a player's thrust, and says for how many tics they can hold."""
    friction, move_factor = look_up_surface(world, mobj)
    if mobj.player != NONE:
        player = world.players[mobj.player]
        if mobj.z <= mobj.floorz:
            board_effort(tile, lane, full_effort(player, effective_move_factor(world, friction, move_factor)))
        if world.rules.players_store_friction:
            friction, move_factor = surface_to_store(world, mobj, NORMAL_FRICTION, NORMAL_MOVE_FACTOR)
            is_stale = friction == NORMAL_FRICTION and move_factor != mobj.stored_move_factor
            if mobj.stored_friction != friction or is_stale:
                return 0
            tile.first_factor[lane] = effective_move_factor(world, friction, mobj.stored_move_factor)
            tile.move_factor[lane] = effective_move_factor(world, friction, move_factor)
            tile.rested_move_factor[lane] = effective_move_factor(world, friction, NORMAL_MOVE_FACTOR)
        if is_slow_to_start(world, friction, move_factor):
            tile.boost_above[lane] = FIRST_GEAR_SPEED
    tile.friction[lane] = effective_friction(world, friction)
    return LONGEST_GLIDE


@inlined
def _board_forces(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    board_effort(tile, lane, Effort(0, 0, 0, 0))
    tile.boost_above[lane] = NO_BOOST
    tile.turn[lane] = 0 if mobj.player == NONE else turn_of(world, world.players[mobj.player])
    tics = board_controls(world, mobj, tile, lane)
    has_no_friction = is_exempt(world, mobj)
    if has_no_friction:
        tile.friction[lane] = FRACUNIT if mobj.player == NONE else world.rules.air_friction
    never_stops = has_no_friction or is_holding_keys(world, mobj)
    tile.stop_speed[lane] = 1 if never_stops else max(world.rules.stop_speed, 1)

    grip = max(max(abs(tile.first_factor[lane]), abs(tile.move_factor[lane])), tile.rested_move_factor[lane])
    boost = 1 if tile.boost_above[lane] == NO_BOOST else 8
    thrust = max(abs(tile.forward[lane]), abs(tile.side[lane])) * grip * boost
    return tics if thrust < LARGEST_FACTOR and 0 <= tile.friction[lane] < LARGEST_FRICTION else 0


@inlined
def _board_mobj(world: World, mobj: Mobj, tile: Tile, lane: int) -> bool:
    box = world.scratch.clearance
    if not (_is_up_to_date(world, mobj) and _has_quiet_life(world, mobj) and find_clearance(world, mobj, box)):
        return False
    is_pushed, push_x, push_y = sector_push(world, mobj)
    if max(pace_of(mobj), max(abs(push_x), abs(push_y))) >= LARGEST_MOMENTUM:
        return False
    if is_pushed != mobj.is_scrolled or (is_pushed and mobj.is_charging) or mobj.touched_count > 1:
        return False
    tile.mobj[lane] = mobj.index
    tile.left[lane], tile.right[lane] = int(box.left - mobj.x), int(box.right - mobj.x)
    tile.bottom[lane], tile.top[lane] = int(box.bottom - mobj.y), int(box.top - mobj.y)
    tile.first_momx[lane], tile.first_momy[lane], tile.first_angle[lane] = mobj.momx, mobj.momy, mobj.angle
    tile.push_x[lane], tile.push_y[lane] = push_x, push_y
    tile.split_below[lane] = -SPLIT_SPEED if world.rules.splits_negative_moves else -TOP_SPEED
    return _board_heights(world, mobj, tile, lane)


@kernel
def set_budget(fleet: Fleet, world: World, tics: int) -> None:
    for position in range(world.first_lane, world.first_lane + world.lane_count):
        tile, lane = tile_of(fleet, position)
        tile.budget[lane] = tics


@kernel
def board(fleet: Fleet, world: World, tics: int) -> bool:
    """Gives each stirred mobj a lane, for at most `tics` tics, in which there must be no cue."""
    if world.awake_count > MOST_GLIDERS:
        return False
    tics, count = min(tics, LONGEST_GLIDE), 0
    index = next_awake(world, 0)
    while index < world.mobj_count:
        mobj = world.mobjs[index]
        if mobj.is_stirred and not mobj.is_removed:
            tile, lane = tile_of(fleet, fleet.lane_count + count)
            if not _board_mobj(world, mobj, tile, lane):
                return False
            tics = min(tics, min(mobj.due - world.tic, _board_forces(world, mobj, tile, lane)))
            if tics <= 0:
                return False
            count += 1
        index = next_awake(world, index + 1)
    world.first_lane, world.lane_count = fleet.lane_count, count
    fleet.lane_count += count
    set_budget(fleet, world, tics)
    return count > 0


@part
def move_by_lane(mobj: Mobj, tile: Tile, lane: int) -> None:
    mobj.x += tile.x[lane]
    mobj.y += tile.y[lane]


@inlined
def _alight_mobj(world: World, tile: Tile, lane: int, first_stamp: int) -> None:
    mobj, tics, moving_tics = world.mobjs[tile.mobj[lane]], tile.tics[lane], tile.moving_tics[lane]
    mobj.is_cruising = False
    move_by_lane(mobj, tile, lane)
    mobj.z, mobj.momx, mobj.momy, mobj.momz = tile.z[lane], tile.momx[lane], tile.momy[lane], tile.momz[lane]
    mobj.angle += tile.turn[lane] * tics
    if stores_friction(world, mobj) and floors_vary(world) and mobj.stored_friction != NORMAL_FRICTION:
        mobj.stored_move_factor = tile.factor[lane]
    if moving_tics > 0:
        go_to_head_of_block(world, mobj)
        mobj.stamp = first_stamp + moving_tics * world.mobj_count + mobj.index

    mark_position(mobj)
    mobj.distance += tile.distance[lane]
    mobj.top_speed = max(mobj.top_speed, tile.top_speed[lane])
    mobj.top_z = max(mobj.top_z, tile.top_z[lane])
    if mobj.z > mobj.floorz:
        mobj.air_distance += tile.distance[lane]
    if moving_tics > 0 or tile.rising_tics[lane] > 0:
        mobj.rest_tic = world.tic + max(moving_tics, tile.rising_tics[lane])
    if mobj.is_scrolled or is_holding_keys(world, mobj):
        mobj.coast_start, mobj.coast_tic = mobj.distance, world.tic + tics


@kernel
def alight(fleet: Fleet, world: World, tics: int) -> None:
    """Takes a world's lanes back, after all have run for `tics` tics."""
    first_stamp = world.stamp
    for position in range(world.first_lane, world.first_lane + world.lane_count):
        tile, lane = tile_of(fleet, position)
        _alight_mobj(world, tile, lane, first_stamp)
    world.stamp = first_stamp + (tics + 1) * world.mobj_count
    forget_gaps(world)
    world.tic += tics
    world.glided_tics += tics
