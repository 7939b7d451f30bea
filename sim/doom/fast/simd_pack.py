"""Packing a world's mobjs into SIMD lanes, and unpacking them. All that are awake go together, or none does."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ..fixed import FRACUNIT, ORIG_FRICTION, ORIG_FRICTION_FACTOR
from ..play.fixed_math import axis_speed, has_xy_momentum
from ..play.map.blockmap_things import go_to_head_of_block
from ..play.movement.floors import (
    MORE_FRICTION_MOMENTUM,
    effective_friction,
    effective_move_factor,
    floors_vary,
    friction_to_store,
    get_friction,
    has_mud_boost,
    has_stored_friction,
)
from ..play.movement.friction import has_no_friction, is_holding_keys
from ..play.movement.pushers import sector_push
from ..play.movement.xy_movement import MAXMOVE, SPLIT_SPEED
from ..play.movement.z_movement import is_floating_to_target
from ..play.player.think import Effort, full_effort, turn_of
from ..state.caches import LANES_IN_A_TILE, MAX_SIMD_MOBJS, Tile
from ..state.flags import MF_NOGRAVITY, MF_SKULLFLY, MIF_FLY, MIF_ONMOBJ, MIF_SCROLLING
from ..state.info import FOR_EVER
from ..state.mobj import Mobj
from ..state.tally import Tally
from ..state.world import Function, Group, Thinker, World
from .clearance import find_clearance
from .eligibility import (
    FLYING_FLAGS,
    has_only_flags,
    has_open_heights,
    has_plain_player,
    is_in_plain_sector,
    is_tallied,
)
from .simd_tics import LARGEST_FACTOR, MOST_SIMD_TICS, NO_BOOST
from .sleep import busy_thinkers, next_awake, wake
from .timers import quiet_tics, run_timer

LARGEST_MOMENTUM = 1 << 25  # Lanes cannot overflow while momentum and push are below this.
LARGEST_FRICTION = 1 << 18
LANE_INTFLAGS = MIF_FLY | MIF_ONMOBJ


@inlined
def tile_of(group: Group, lane: int) -> tuple[Tile, int]:
    return group.tiles[lane // LANES_IN_A_TILE], lane % LANES_IN_A_TILE


@inlined
def _suits_lane(world: World, mobj: Mobj) -> bool:
    link = world.links[mobj.index]
    if link.touches_lines or link.x != int(mobj.x) or link.y != int(mobj.y) or mobj.gear != 0:
        return False
    if not (has_only_flags(mobj, FLYING_FLAGS, LANE_INTFLAGS) and is_in_plain_sector(world, mobj)):
        return False
    if mobj.player != NONE and not has_plain_player(world, world.players[mobj.player], mobj):
        return False
    if mobj.flags & MF_SKULLFLY and not has_xy_momentum(mobj):
        return False
    return has_open_heights(world, mobj) and is_tallied(world, mobj)


@inlined
def _pack_heights(world: World, mobj: Mobj, tile: Tile, lane: int) -> bool:
    """A lane's tics are all on the ground or all in the air."""
    is_airborne = mobj.z > mobj.floorz
    tile.first_z[lane], tile.first_momz[lane], tile.first_tic[lane] = mobj.z, mobj.momz, world.tic
    tile.gravity[lane] = world.rules.gravity if is_airborne and not mobj.flags & MF_NOGRAVITY else 0
    tile.first_gravity[lane] = 2 * int(tile.gravity[lane])
    tile.bobs[lane] = int(is_airborne and mobj.intflags & MIF_FLY != 0)
    # A bob is less than a unit, and is not made from below the floor.
    tile.lowest[lane] = mobj.floorz + int(is_airborne) + tile.bobs[lane] * FRACUNIT
    tile.highest[lane] = mobj.ceilingz - mobj.height
    if not is_airborne:
        return mobj.momz == 0
    is_free = not (is_floating_to_target(mobj) or world.sector_defs[mobj.sector].has_water)
    return is_free and abs(mobj.momz) < LARGEST_MOMENTUM


@inlined
def pack_effort(tile: Tile, lane: int, effort: Effort) -> None:
    """This is for a thrust that is the same in every tic."""
    tile.forward[lane], tile.side[lane], tile.side_angle[lane] = effort.forward, effort.side, effort.side_angle
    tile.first_factor[lane] = tile.move_factor[lane] = tile.rested_move_factor[lane] = effort.move_factor


@part
def pack_controls(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    """Sets the floor's friction and a player's thrust, and says for how many tics they can hold."""
    friction, move_factor = get_friction(world, mobj)
    if mobj.player != NONE:
        player = world.players[mobj.player]
        if mobj.z <= mobj.floorz:
            pack_effort(tile, lane, full_effort(player, effective_move_factor(world, friction, move_factor)))
        if world.rules.players_store_friction:
            friction, move_factor = friction_to_store(world, mobj, ORIG_FRICTION, ORIG_FRICTION_FACTOR)
            if mobj.friction != friction or (friction == ORIG_FRICTION and move_factor != mobj.movefactor):
                return 0
            tile.first_factor[lane] = effective_move_factor(world, friction, mobj.movefactor)
            tile.move_factor[lane] = effective_move_factor(world, friction, move_factor)
            tile.rested_move_factor[lane] = effective_move_factor(world, friction, ORIG_FRICTION_FACTOR)
        if has_mud_boost(world, friction, move_factor):
            tile.boost_above[lane] = MORE_FRICTION_MOMENTUM
    tile.friction[lane] = effective_friction(world, friction)
    return MOST_SIMD_TICS


@inlined
def _pack_forces(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    pack_effort(tile, lane, Effort(0, 0, 0, 0))
    tile.boost_above[lane] = NO_BOOST
    tile.turn[lane] = 0 if mobj.player == NONE else turn_of(world, world.players[mobj.player])
    tics = pack_controls(world, mobj, tile, lane)
    is_frictionless = has_no_friction(world, mobj)
    if is_frictionless:
        tile.friction[lane] = FRACUNIT if mobj.player == NONE else world.rules.air_friction
    never_stops = is_frictionless or is_holding_keys(world, mobj)
    tile.stop_speed[lane] = 1 if never_stops else max(world.rules.stop_speed, 1)

    factor = max(max(abs(tile.first_factor[lane]), abs(tile.move_factor[lane])), tile.rested_move_factor[lane])
    boost = 1 if tile.boost_above[lane] == NO_BOOST else 8
    hardest_thrust = max(abs(tile.forward[lane]), abs(tile.side[lane])) * factor * boost
    return tics if hardest_thrust < LARGEST_FACTOR and 0 <= tile.friction[lane] < LARGEST_FRICTION else 0


@inlined
def _pack_mobj(world: World, mobj: Mobj, tile: Tile, lane: int) -> bool:
    box = world.scratch.clearance
    if not (_suits_lane(world, mobj) and find_clearance(world, mobj, box)):
        return False
    is_pushed, push_x, push_y = sector_push(world, mobj)
    if max(axis_speed(mobj), max(abs(push_x), abs(push_y))) >= LARGEST_MOMENTUM:
        return False
    if is_pushed != (mobj.intflags & MIF_SCROLLING != 0) or (is_pushed and mobj.flags & MF_SKULLFLY):
        return False
    tile.mobj[lane] = mobj.index
    tile.left[lane], tile.right[lane] = int(box.left - mobj.x), int(box.right - mobj.x)
    tile.bottom[lane], tile.top[lane] = int(box.bottom - mobj.y), int(box.top - mobj.y)
    tile.first_momx[lane], tile.first_momy[lane], tile.first_angle[lane] = mobj.momx, mobj.momy, mobj.angle
    tile.push_x[lane], tile.push_y[lane] = push_x, push_y
    tile.split_below[lane] = -SPLIT_SPEED if world.rules.splits_negative_moves else -MAXMOVE
    return _pack_heights(world, mobj, tile, lane)


@kernel
def set_budget(group: Group, world: World, tics: int) -> None:
    for position in range(world.first_lane, world.first_lane + world.lane_count):
        tile, lane = tile_of(group, position)
        tile.budget[lane] = tics


@inlined
def is_standing(thinker: Thinker) -> bool:
    """A lane does the work of these thinkers for its own mobj."""
    return thinker.function == Function.PUSHERS or thinker.function == Function.FRICTION


@kernel
def pack_world(group: Group, world: World, tics: int) -> bool:
    """Gives each mobj that is awake a lane, for at most `tics` tics, in which there must be no event."""
    if busy_thinkers(world) > MAX_SIMD_MOBJS:
        return False
    tics, count = min(tics, MOST_SIMD_TICS), 0
    position = next_awake(world, 0)
    while position < world.thinker_count:
        thinker = world.thinkers[position]
        if thinker.function == Function.MOBJ:
            mobj = world.mobjs[thinker.index]
            tile, lane = tile_of(group, group.lane_count + count)
            wake(world, mobj)
            if not _pack_mobj(world, mobj, tile, lane):
                return False
            tics, count = min(tics, min(quiet_tics(world, mobj), _pack_forces(world, mobj, tile, lane))), count + 1
        if tics <= 0 or not (thinker.function == Function.MOBJ or is_standing(thinker)):
            return False
        position = next_awake(world, position + 1)
    world.first_lane, world.lane_count = group.lane_count, count
    group.lane_count += count
    set_budget(group, world, tics)
    return count > 0


@part
def move_by_lane(mobj: Mobj, tile: Tile, lane: int) -> None:
    mobj.x += tile.x[lane]
    mobj.y += tile.y[lane]


@inlined
def _tally_lane(world: World, mobj: Mobj, tally: Tally, tile: Tile, lane: int) -> None:
    tally.x, tally.y, tally.z = mobj.x, mobj.y, mobj.z
    tally.distance += tile.distance[lane]
    tally.top_speed, tally.top_z = max(tally.top_speed, tile.top_speed[lane]), max(tally.top_z, tile.top_z[lane])
    if mobj.z > mobj.floorz:
        tally.air_distance += tile.distance[lane]
    if tile.moving_tics[lane] > 0 or tile.rising_tics[lane] > 0:
        tally.rest_tic = world.tic + max(tile.moving_tics[lane], tile.rising_tics[lane])
    if mobj.intflags & MIF_SCROLLING or is_holding_keys(world, mobj):
        tally.coast_start, tally.coast_tic = tally.distance, world.tic + tile.tics[lane]


@inlined
def _unpack_mobj(world: World, tile: Tile, lane: int, first_stamp: int) -> None:
    mobj, tics, moving_tics = world.mobjs[tile.mobj[lane]], tile.tics[lane], tile.moving_tics[lane]
    move_by_lane(mobj, tile, lane)
    mobj.z, mobj.momx, mobj.momy, mobj.momz = tile.z[lane], tile.momx[lane], tile.momy[lane], tile.momz[lane]
    mobj.angle += tile.turn[lane] * tics
    if mobj.tics != FOR_EVER:
        run_timer(world, mobj, tics)
    if mobj.player != NONE:
        world.players[mobj.player].onground = mobj.z <= mobj.floorz
    if has_stored_friction(world, mobj) and floors_vary(world) and mobj.friction != ORIG_FRICTION:
        mobj.movefactor = tile.factor[lane]
    if moving_tics > 0:
        go_to_head_of_block(world, mobj)
        world.links[mobj.index].stamp = first_stamp + moving_tics * world.thinker_count + mobj.thinker
    if mobj.label != NONE:
        _tally_lane(world, mobj, world.tallies[mobj.label], tile, lane)


@kernel
def unpack_world(group: Group, world: World, tics: int) -> None:
    """Takes a world's lanes back, after all have run for `tics` tics."""
    first_stamp = world.stamp
    for position in range(world.first_lane, world.first_lane + world.lane_count):
        tile, lane = tile_of(group, position)
        _unpack_mobj(world, tile, lane, first_stamp)
    world.stamp = first_stamp + (tics + 1) * world.thinker_count
    world.tic += tics
    world.simd_tics += tics
