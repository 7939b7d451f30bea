"""The SIMD loop for Doomsday's movement in doubles. Each operation is the exact path's, in the same order."""

from typing import Any

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.lanes import Lanes, Mask, bits, doubles, lengths, load, maximum, minimum, store, truncated, where
from ....jit.structs import Table
from ...fast.simd_tics import MOST_SIMD_TICS, cosine_and_sine
from ...fixed import ANGLE_90, FRACUNIT
from ...play.movement.friction import has_no_friction, is_holding_keys
from ...play.movement.xy_movement import MAXMOVE, SPLIT_SPEED
from ...state.flags import MF_NOGRAVITY, MIF_ONMOBJ
from ...state.mobj import Mobj
from ..shared.jumping import has_footing, wants_to_jump
from .movement import NO_RISE, NOMOM_THRESHOLD, real_stop_speed
from .player import real_effort
from .records import RealMobj, RealTile
from .xg_records import XgWorld
from .xg_sectors import has_steady_wind
from .xg_types import xg_friction, xg_gravity


@inlined
def never_suits_open_floor(world: XgWorld, mobj: Mobj) -> bool:
    return False


@inlined
def pack_in_doubles(world: XgWorld, mobj: RealMobj, tile: RealTile, lane: int) -> int:
    tile.first_x[lane], tile.first_y[lane] = mobj.x, mobj.y
    tile.friction[lane] = xg_friction(world, mobj.sector) * FRACUNIT
    tile.slowest[lane] = 0 if has_no_friction(world, mobj) or is_holding_keys(world, mobj) else real_stop_speed(world)
    has_weight = mobj.z > mobj.floorz and not mobj.flags & MF_NOGRAVITY
    tile.gravity[lane], tile.first_gravity[lane] = xg_gravity(world, mobj.sector) if has_weight else 0, int(has_weight)
    if mobj.intflags & MIF_ONMOBJ or not has_steady_wind(world, mobj):
        return 0
    if mobj.player == NONE:
        return MOST_SIMD_TICS
    player = world.players[mobj.player]
    forward, side = real_effort(world, player, mobj)
    tile.forward[lane], tile.side[lane] = forward / FRACUNIT, side / FRACUNIT
    would_jump = wants_to_jump(world, player) and has_footing(mobj)
    return player.jump_tic - world.tic if would_jump else MOST_SIMD_TICS


@inlined
def take_position(mobj: RealMobj, tile: RealTile, lane: int) -> None:
    mobj.x, mobj.y = tile.x[lane], tile.y[lane]


@inlined
def _rise(tile: RealTile, is_live: Mask, tic: int) -> Mask:
    """`first_gravity` only says here whether a lane has weight."""
    z, momz, gravity = load(tile.z), load(tile.momz), load(tile.gravity)
    is_live = is_live & (z + momz >= doubles(load(tile.lowest))) & (z + momz < doubles(load(tile.highest)))
    starts_to_fall = (abs(momz) <= NO_RISE) & (load(tile.first_gravity) != 0)
    store(tile.rising_tics, where(is_live & (momz != 0), tic, load(tile.rising_tics)))
    store(tile.top_z, maximum(load(tile.top_z), z))
    store(tile.z, where(is_live, z + momz, z))
    store(tile.momz, where(is_live, where(starts_to_fall, gravity * -2, momz - gravity), momz))
    return is_live


@inlined
def _thrust(finepolar: Table[int], size: Lanes, angle: Lanes) -> tuple[Lanes, Lanes]:
    cosines, sines = cosine_and_sine(finepolar, angle)
    return size * doubles(cosines), size * doubles(sines)


@inlined
def _is_inside(first: Table[Any], place: Lanes, lowest: Table[int], highest: Table[int]) -> Mask:
    """The test is strict, since the clearance is in 16.16."""
    offset = truncated(place - load(first))
    return (offset > load(lowest)) & (offset < load(highest))


@kernel
def run_tile_in_doubles(tile: RealTile, finepolar: Table[int]) -> None:
    x, y, momx, momy = load(tile.first_x), load(tile.first_y), load(tile.first_momx), load(tile.first_momy)
    angle = load(tile.first_angle)
    distance = top_speed = tics = moving_tics = angle * 0
    store(tile.z, load(tile.first_z))
    store(tile.top_z, load(tile.first_z))
    store(tile.momz, load(tile.first_momz))
    store(tile.rising_tics, tics)

    is_live, is_rising = load(tile.budget) > 0, (load(tile.first_momz) != 0) | (load(tile.gravity) != 0)
    is_rising = is_rising | (load(tile.first_gravity) != 0)
    is_pushed = (load(tile.push_x) != 0) | (load(tile.push_y) != 0)
    is_driven = is_rising | is_pushed | (load(tile.forward) != 0) | (load(tile.side) != 0)
    any_forward, any_side = bits(is_live & (load(tile.forward) != 0)), bits(is_live & (load(tile.side) != 0))
    any_rise, friction = bits(is_live & is_rising), load(tile.friction) * (1 / FRACUNIT)

    for tic in range(1, MOST_SIMD_TICS + 1):
        angle = angle + load(tile.turn)
        move_x, move_y = momx, momy
        if any_forward:
            thrust_x, thrust_y = _thrust(finepolar, load(tile.forward), angle)
            move_x, move_y = move_x + thrust_x, move_y + thrust_y
        if any_side:
            thrust_x, thrust_y = _thrust(finepolar, load(tile.side), angle - ANGLE_90)
            move_x, move_y = move_x + thrust_x, move_y + thrust_y
        move_x = minimum(maximum(move_x, -MAXMOVE), MAXMOVE)
        move_y = minimum(maximum(move_y, -MAXMOVE), MAXMOVE)

        is_split = (maximum(move_x, move_y) > SPLIT_SPEED) | (minimum(move_x, move_y) < doubles(load(tile.split_below)))
        next_x = where(is_split, x + move_x * 0.5 + move_x * 0.5, x + move_x)
        next_y = where(is_split, y + move_y * 0.5 + move_y * 0.5, y + move_y)
        fastest = maximum(abs(move_x), abs(move_y))
        is_live = is_live & (load(tile.budget) >= tic) & ((fastest > NOMOM_THRESHOLD) | (fastest == 0))
        is_live = is_live & _is_inside(tile.first_x, next_x, tile.left, tile.right)
        is_live = is_live & _is_inside(tile.first_y, next_y, tile.bottom, tile.top)
        if any_rise:
            is_live = _rise(tile, is_live, tic)

        moves = is_live & (fastest > 0)
        speed = where(moves, lengths(truncated(next_x - x), truncated(next_y - y)), 0)
        distance, top_speed, moving_tics = distance + speed, maximum(top_speed, speed), where(moves, tic, moving_tics)
        x, y, tics = where(is_live, next_x, x), where(is_live, next_y, y), where(is_live, tic, tics)
        kept = where(fastest > load(tile.slowest), friction, 0)
        momx = where(is_live, move_x * kept + load(tile.push_x), momx)
        momy = where(is_live, move_y * kept + load(tile.push_y), momy)
        if not bits(moves | (is_live & is_driven)):
            tics = where(is_live, load(tile.budget), tics)  # The lanes that are still live are at rest for good.
            break

    store(tile.tics, tics)
    store(tile.x, x)
    store(tile.y, y)
    store(tile.momx, momx)
    store(tile.momy, momy)
    store(tile.distance, distance)
    store(tile.top_speed, top_speed)
    store(tile.moving_tics, moving_tics)
