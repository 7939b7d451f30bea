"""The vector tier for movement in doubles. Each operation is the exact path's, in the same order."""

from typing import Any

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.lanes import Lanes, Mask, bits, doubles, lengths, load, maximum, minimum, store, truncated, where
from ....jit.structs import Table
from ...fixed import ANGLE_90, FRACUNIT
from ...state import Mobj
from ...state.reals import RealMobj, RealTile
from ...state.xg import XgWorld
from ..friction import is_exempt, is_holding_keys
from ..gliding import LONGEST_GLIDE, cosine_and_sine
from ..horizontal import SPLIT_SPEED, TOP_SPEED
from .doubles import NO_MOMENTUM, NO_RISE, effort, stop_speed
from .jumping import has_footing, wants_to_jump
from .xg_sectors import has_steady_wind
from .xg_types import friction_in, gravity_in


@inlined
def never_cruises(world: XgWorld, mobj: Mobj) -> bool:
    return False


@inlined
def board_in_doubles(world: XgWorld, mobj: RealMobj, tile: RealTile, lane: int) -> int:
    tile.first_x[lane], tile.first_y[lane] = mobj.x, mobj.y
    tile.friction[lane] = friction_in(world, mobj.sector) * FRACUNIT
    tile.slowest[lane] = 0 if is_exempt(world, mobj) or is_holding_keys(world, mobj) else stop_speed(world)
    has_weight = mobj.z > mobj.floorz and not mobj.is_weightless
    tile.gravity[lane], tile.first_gravity[lane] = gravity_in(world, mobj.sector) if has_weight else 0, int(has_weight)
    if mobj.is_on_thing or not has_steady_wind(world, mobj):
        return 0
    if mobj.player == NONE:
        return LONGEST_GLIDE
    player = world.players[mobj.player]
    forward, side = effort(world, player, mobj)
    tile.forward[lane], tile.side[lane] = forward / FRACUNIT, side / FRACUNIT
    would_jump = wants_to_jump(world, player) and has_footing(mobj)
    return player.jump_tic - world.tic if would_jump else LONGEST_GLIDE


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
    cosine, sine = cosine_and_sine(finepolar, angle)
    return size * doubles(cosine), size * doubles(sine)


@inlined
def _is_inside(first: Table[Any], place: Lanes, least: Table[int], most: Table[int]) -> Mask:
    """Strictly, since the clearance is in 16.16."""
    offset = truncated(place - load(first))
    return (offset > load(least)) & (offset < load(most))


@kernel
def glide_in_doubles(tile: RealTile, finepolar: Table[int]) -> None:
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

    for tic in range(1, LONGEST_GLIDE + 1):
        angle = angle + load(tile.turn)
        move_x, move_y = momx, momy
        if any_forward:
            thrust_x, thrust_y = _thrust(finepolar, load(tile.forward), angle)
            move_x, move_y = move_x + thrust_x, move_y + thrust_y
        if any_side:
            thrust_x, thrust_y = _thrust(finepolar, load(tile.side), angle - ANGLE_90)
            move_x, move_y = move_x + thrust_x, move_y + thrust_y
        move_x = minimum(maximum(move_x, -TOP_SPEED), TOP_SPEED)
        move_y = minimum(maximum(move_y, -TOP_SPEED), TOP_SPEED)

        is_split = (maximum(move_x, move_y) > SPLIT_SPEED) | (minimum(move_x, move_y) < doubles(load(tile.split_below)))
        next_x = where(is_split, x + move_x * 0.5 + move_x * 0.5, x + move_x)
        next_y = where(is_split, y + move_y * 0.5 + move_y * 0.5, y + move_y)
        pace = maximum(abs(move_x), abs(move_y))
        is_live = is_live & (load(tile.budget) >= tic) & ((pace > NO_MOMENTUM) | (pace == 0))
        is_live = is_live & _is_inside(tile.first_x, next_x, tile.left, tile.right)
        is_live = is_live & _is_inside(tile.first_y, next_y, tile.bottom, tile.top)
        if any_rise:
            is_live = _rise(tile, is_live, tic)

        moves = is_live & (pace > 0)
        speed = where(moves, lengths(truncated(next_x - x), truncated(next_y - y)), 0)
        distance, top_speed, moving_tics = distance + speed, maximum(top_speed, speed), where(moves, tic, moving_tics)
        x, y, tics = where(is_live, next_x, x), where(is_live, next_y, y), where(is_live, tic, tics)
        kept = where(pace > load(tile.slowest), friction, 0)
        momx = where(is_live, move_x * kept + load(tile.push_x), momx)
        momy = where(is_live, move_y * kept + load(tile.push_y), momy)
        if not bits(moves | (is_live & is_driven)):
            tics = where(is_live, load(tile.budget), tics)  # the lanes still live are at rest for good
            break

    store(tile.tics, tics)
    store(tile.x, x)
    store(tile.y, y)
    store(tile.momx, momx)
    store(tile.momy, momy)
    store(tile.distance, distance)
    store(tile.top_speed, top_speed)
    store(tile.moving_tics, moving_tics)
