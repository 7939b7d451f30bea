"""Moving a world into the vector tier, and out of it. All of its stirred mobjs go together or none does."""

from ..jit.compiler import inlined, kernel
from ..jit.primitives import quotient
from ..units import FRACUNIT, NONE, NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from ..worlds.records import LANES_IN_A_TILE, MOST_GLIDERS, Fleet, Mobj, Tile, World
from .arithmetic import INT_MIN
from .clearance import find_clearance
from .friction import is_exempt, is_holding_keys
from .gliding import LARGEST_FACTOR, LONGEST_GLIDE, NO_BOOST
from .horizontal import SPLIT_SPEED
from .neighbours import go_to_head_of_block
from .players import is_hazardous
from .pushers import sector_push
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
        return not (mobj.is_corpse or is_hazardous(sector) or world.setup.needs_view)
    return not sector.kills_monsters and not (mobj.is_charging and (mobj.momx | mobj.momy) == 0)


@inlined
def _steady_tics(world: World, mobj: Mobj) -> int:
    """For how long vertical movement would only add momz to z."""
    headroom = mobj.ceilingz - mobj.height - mobj.z
    if headroom < 0 or mobj.z < mobj.floorz:
        return 0
    if mobj.z == mobj.floorz:
        return LONGEST_GLIDE if mobj.momz == 0 else 0
    if not mobj.is_weightless or is_floating_to_target(mobj):
        return 0
    if mobj.momz == 0:
        return LONGEST_GLIDE
    if world.sectors[mobj.sector].has_water:
        return 0
    return quotient(headroom, mobj.momz) if mobj.momz > 0 else quotient(mobj.z - mobj.floorz - 1, -mobj.momz)


@inlined
def _board_surface(world: World, mobj: Mobj, tile: Tile, lane: int) -> bool:
    friction, move_factor = look_up_surface(world, mobj)
    first_factor = rested_factor = move_factor
    if stores_friction(world, mobj):
        player = world.players[mobj.player]
        friction, move_factor = surface_to_store(world, mobj, NORMAL_FRICTION, NORMAL_MOVE_FACTOR)
        first_factor = player.stored_move_factor
        if player.stored_friction != friction or (friction == NORMAL_FRICTION and move_factor != first_factor):
            return False
    tile.first_factor[lane] = effective_move_factor(world, friction, first_factor)
    tile.move_factor[lane] = effective_move_factor(world, friction, move_factor)
    tile.rested_move_factor[lane] = effective_move_factor(world, friction, rested_factor)
    is_muddy = is_slow_to_start(world, friction)
    tile.boost_above[lane] = FIRST_GEAR_SPEED if is_muddy else NO_BOOST

    tile.friction[lane] = FRACUNIT if is_exempt(mobj) else effective_friction(world, friction)
    never_stops = is_exempt(mobj) or is_holding_keys(world, mobj)
    tile.stop_speed[lane] = 1 if never_stops else max(world.rules.stop_speed, 1)

    grip = max(max(abs(tile.first_factor[lane]), abs(tile.move_factor[lane])), tile.rested_move_factor[lane])
    command = max(abs(tile.forward[lane]), abs(tile.side[lane]))
    return command * grip * (8 if is_muddy else 1) < LARGEST_FACTOR and 0 <= tile.friction[lane] < LARGEST_FRICTION


@inlined
def _board_command(world: World, mobj: Mobj, tile: Tile, lane: int) -> None:
    tile.forward[lane] = tile.side[lane] = tile.turn[lane] = 0
    if mobj.player != NONE:
        player = world.players[mobj.player]
        tile.turn[lane] = player.turn << 16
        if mobj.z <= mobj.floorz:
            tile.forward[lane], tile.side[lane] = player.forward, player.side


@inlined
def _board_mobj(world: World, mobj: Mobj, tile: Tile, lane: int) -> bool:
    box = world.scratch.clearance
    if not (_is_up_to_date(world, mobj) and _has_quiet_life(world, mobj) and find_clearance(world, mobj, box)):
        return False
    is_pushed, push_x, push_y = sector_push(world, mobj)
    if max(max(abs(mobj.momx), abs(mobj.momy)), max(abs(push_x), abs(push_y))) >= LARGEST_MOMENTUM:
        return False
    if is_pushed != mobj.is_scrolled or (is_pushed and mobj.is_charging) or mobj.touched_count > 1:
        return False
    tile.mobj[lane] = mobj.index
    tile.left[lane], tile.right[lane] = box.left - mobj.x, box.right - mobj.x
    tile.bottom[lane], tile.top[lane] = box.bottom - mobj.y, box.top - mobj.y
    tile.first_momx[lane], tile.first_momy[lane], tile.first_angle[lane] = mobj.momx, mobj.momy, mobj.angle
    tile.push_x[lane], tile.push_y[lane] = push_x, push_y
    tile.split_below[lane] = -SPLIT_SPEED if world.rules.splits_negative_moves else INT_MIN
    _board_command(world, mobj, tile, lane)
    return _board_surface(world, mobj, tile, lane)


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
            tics = min(tics, min(mobj.due - world.tic, _steady_tics(world, mobj)))
            tile, lane = tile_of(fleet, fleet.lane_count + count)
            if tics <= 0 or not _board_mobj(world, mobj, tile, lane):
                return False
            count += 1
        index = next_awake(world, index + 1)
    world.first_lane, world.lane_count = fleet.lane_count, count
    fleet.lane_count += count
    set_budget(fleet, world, tics)
    return count > 0


@inlined
def _alight_mobj(world: World, tile: Tile, lane: int, first_stamp: int) -> None:
    mobj, tics, moving_tics = world.mobjs[tile.mobj[lane]], tile.tics[lane], tile.moving_tics[lane]
    mobj.x += tile.x[lane]
    mobj.y += tile.y[lane]
    mobj.z += mobj.momz * tics
    mobj.momx, mobj.momy = tile.momx[lane], tile.momy[lane]
    mobj.angle += tile.turn[lane] * tics
    if stores_friction(world, mobj) and floors_vary(world):
        player = world.players[mobj.player]
        if player.stored_friction != NORMAL_FRICTION:
            player.stored_move_factor = tile.factor[lane]
    if moving_tics > 0:
        go_to_head_of_block(world, mobj)
        mobj.stamp = first_stamp + moving_tics * world.mobj_count + mobj.index

    mark_position(mobj)
    mobj.distance += tile.distance[lane]
    mobj.top_speed = max(mobj.top_speed, tile.top_speed[lane])
    if moving_tics > 0 or mobj.momz != 0:
        mobj.rest_tic = world.tic + (tics if mobj.momz != 0 else moving_tics)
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
    world.tic += tics
    world.glided_tics += tics
