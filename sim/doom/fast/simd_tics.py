"""The SIMD loop: many tics of thrust, movement, friction and gravity for a tile of mobjs that touch nothing.

A lane halts before the tic that would take it out of its clearance. What is the same in every tic, such as the
floor's friction or an exemption from it, was worked out by `simd_pack`, and is only a number here.
"""

from typing import NamedTuple

from ...jit.compiler import inlined, part
from ...jit.lanes import Lanes, Mask, bits, gather, least, lengths, load, maximum, minimum, store, where
from ...jit.structs import Table
from ..fixed import ANGLE_90
from ..play.fixed_math import ANGLETOFINESHIFT, FINEMASK, fixed_mul_lanes
from ..play.movement.xy_movement import MAXMOVE, SPLIT_SPEED
from ..state.caches import Tile

MOST_SIMD_TICS = 500  # The distance of one more tic could overflow a lane.
LARGEST_FACTOR = 1 << 23  # `fixed_mul_lanes` takes no larger factor.
LONGEST_MOVE_SHIFT = 23  # `limit_lanes` keeps a move below 128 units.
NO_BOOST = 1 << 28  # This speed is never reached.


class Motion(NamedTuple):
    """What the tics so far have made of each lane."""

    x: Lanes
    y: Lanes
    momx: Lanes
    momy: Lanes
    factor: Lanes
    distance: Lanes
    top_speed: Lanes
    moving_tics: Lanes


@part
def cosine_and_sine(finepolar: Table[int], angle: Lanes) -> tuple[Lanes, Lanes]:
    """One look-up gives the low 16 bits of both. Their signs follow from the quadrant."""
    both = gather(finepolar, (angle >> ANGLETOFINESHIFT) & FINEMASK)
    return (both & 0xFFFF) | ((angle + ANGLE_90) >> 31 << 16), ((both >> 16) & 0xFFFF) | (angle >> 31 << 16)


@inlined
def _boosted(tile: Tile, factor: Lanes, momx: Lanes, momy: Lanes) -> Lanes:
    speed = abs(momx) + abs(momy) - (minimum(abs(momx), abs(momy)) >> 1)
    gear_speed = load(tile.boost_above)
    factor = where(speed > gear_speed, factor + factor, factor)
    factor = where(speed > gear_speed << 1, factor + factor, factor)
    return where(speed > gear_speed << 2, factor + factor, factor)


@part
def limit_lanes(tile: Tile, is_live: Mask, momx: Lanes, momy: Lanes, distance: Lanes) -> tuple[Mask, Lanes, Lanes]:
    """Keeps momentum within what lanes can hold, halted ones too. Gives those that may go on."""
    return is_live, minimum(maximum(momx, -MAXMOVE), MAXMOVE), minimum(maximum(momy, -MAXMOVE), MAXMOVE)


@part
def displacement(tile: Tile, momx: Lanes, momy: Lanes) -> tuple[Lanes, Lanes]:
    """The two pieces of a split move lose the last bit of a positive odd component."""
    spare = (SPLIT_SPEED - maximum(momx, momy)) | (minimum(momx, momy) - load(tile.split_below))  # It is split if < 0.
    return momx & ~((spare & ~momx) >> 31 & 1), momy & ~((spare & ~momy) >> 31 & 1)


@inlined
def whole_momentum(tile: Tile, momx: Lanes, momy: Lanes) -> tuple[Lanes, Lanes]:
    """This is the displacement in Legacy and ZDoom, whose pieces add up to the whole move."""
    return momx, momy


@part
def bob_in_flight(tile: Tile, finepolar: Table[int], z: Lanes, tic: int) -> Lanes:
    """Gives the z of flying lanes, after their bob in this tic of the loop."""
    return z


@inlined
def _rise(tile: Tile, finepolar: Table[int], is_live: Mask, tic: int) -> Mask:
    """Moves the lanes vertically that would not meet a floor or a ceiling, and gives those lanes."""
    z, momz = load(tile.z), load(tile.momz)
    next_z = bob_in_flight(tile, finepolar, z + momz, tic)
    is_live = is_live & (next_z >= load(tile.lowest)) & (next_z <= load(tile.highest))
    store(tile.rising_tics, where(is_live & (momz != 0), tic, load(tile.rising_tics)))
    store(tile.top_z, maximum(load(tile.top_z), z))
    store(tile.z, where(is_live, next_z, z))
    store(tile.momz, where(is_live, momz - where(momz == 0, load(tile.first_gravity), load(tile.gravity)), momz))
    return is_live


@inlined
def _updated(old: Motion, lanes: Mask, new: Motion) -> Motion:
    return Motion(
        where(lanes, new.x, old.x),
        where(lanes, new.y, old.y),
        where(lanes, new.momx, old.momx),
        where(lanes, new.momy, old.momy),
        where(lanes, new.factor, old.factor),
        where(lanes, new.distance, old.distance),
        where(lanes, new.top_speed, old.top_speed),
        where(lanes, new.moving_tics, old.moving_tics),
    )


@inlined
def _report(tile: Tile, tics: Lanes, motion: Motion) -> None:
    store(tile.tics, tics)
    store(tile.x, motion.x)
    store(tile.y, motion.y)
    store(tile.momx, motion.momx)
    store(tile.momy, motion.momy)
    store(tile.factor, motion.factor)
    store(tile.distance, motion.distance)
    store(tile.top_speed, motion.top_speed)
    store(tile.moving_tics, motion.moving_tics)


@inlined
def _spare_tics(tile: Tile, x: Lanes, y: Lanes, tic: int) -> Lanes:
    """Gives for how many more tics each lane is surely within its clearance and budget. If not now, it is negative."""
    room_in_x = minimum(x - load(tile.left), load(tile.right) - x)
    room_in_y = minimum(y - load(tile.bottom), load(tile.top) - y)
    return minimum(minimum(room_in_x, room_in_y) >> LONGEST_MOVE_SHIFT, load(tile.budget) - tic)


@part
def run_tile(tile: Tile, finepolar: Table[int]) -> None:
    """A halted lane is computed on, which costs less than holding it still. What it had reached is set aside."""
    angle = load(tile.first_angle) + load(tile.turn)
    cosines, sines = cosine_and_sine(finepolar, angle)
    side_cosine, side_sine = cosine_and_sine(finepolar, angle - load(tile.side_angle))
    tics = zero = angle * 0
    now = reached = Motion(
        zero, zero, load(tile.first_momx), load(tile.first_momy), load(tile.first_factor), zero, zero, zero
    )
    store(tile.z, load(tile.first_z))
    store(tile.top_z, load(tile.first_z))
    store(tile.momz, load(tile.first_momz))
    store(tile.rising_tics, zero)

    is_live, safe_until = load(tile.budget) > 0, 0
    is_rising = (load(tile.first_momz) | load(tile.gravity) | load(tile.bobs)) != 0
    driven = bits(is_rising | ((load(tile.forward) | load(tile.side) | load(tile.push_x) | load(tile.push_y)) != 0))
    any_rise = bits(is_live & is_rising)
    any_forward, any_side = bits(is_live & (load(tile.forward) != 0)), bits(is_live & (load(tile.side) != 0))
    any_turn, any_mud = bits(is_live & (load(tile.turn) != 0)), bits(is_live & (load(tile.boost_above) != NO_BOOST))

    for tic in range(1, MOST_SIMD_TICS + 1):
        angle = angle + load(tile.turn)
        momx, momy = now.momx, now.momy
        grip = _boosted(tile, now.factor, momx, momy) if any_mud else now.factor
        if any_forward:
            size = load(tile.forward) * grip
            momx, momy = momx + fixed_mul_lanes(size, cosines), momy + fixed_mul_lanes(size, sines)
            if any_turn:  # These are for the next tic, so that the processor need not wait for them.
                cosines, sines = cosine_and_sine(finepolar, angle)
        if any_side:
            size = load(tile.side) * grip
            momx, momy = momx + fixed_mul_lanes(size, side_cosine), momy + fixed_mul_lanes(size, side_sine)
            if any_turn:
                side_cosine, side_sine = cosine_and_sine(finepolar, angle - load(tile.side_angle))
        goes_on, momx, momy = limit_lanes(tile, is_live, momx, momy, now.distance)

        dx, dy = displacement(tile, momx, momy)
        if tic > safe_until:
            spare = _spare_tics(tile, now.x + dx, now.y + dy, tic)
            goes_on = goes_on & (spare >= 0)
            safe_until = tic + least(where(goes_on, spare, MOST_SIMD_TICS))
        if any_rise:
            goes_on = _rise(tile, finepolar, goes_on, tic)
        if bits(is_live ^ goes_on):
            tics, reached, is_live = where(is_live, tic - 1, tics), _updated(reached, is_live, now), goes_on

        fastest, speed = maximum(abs(momx), abs(momy)), lengths(dx, dy)
        coasts = fastest >= load(tile.stop_speed)
        now = Motion(
            x=now.x + dx,
            y=now.y + dy,
            momx=where(coasts, fixed_mul_lanes(momx, load(tile.friction)), 0) + load(tile.push_x),
            momy=where(coasts, fixed_mul_lanes(momy, load(tile.friction)), 0) + load(tile.push_y),
            factor=where(coasts, load(tile.move_factor), load(tile.rested_move_factor)),
            distance=now.distance + speed,
            top_speed=maximum(now.top_speed, speed),
            moving_tics=where(fastest > 0, tic, now.moving_tics),
        )
        if not (bits(is_live) & driven or bits(is_live & (now.moving_tics == tic))):
            break  # The lanes that are still live are at rest for good.

    _report(tile, where(is_live, load(tile.budget), tics), _updated(reached, is_live, now))
