"""The vector tier: many tics of thrust, movement, friction and gravity for a tile of mobjs that touch nothing.

A lane halts before the tic that would take it out of its clearance. What is the same in every tic of a glide, such
as the floor's friction or an exemption from it, was worked out on boarding and is only a number here.
"""

from ..jit.compiler import inlined, part
from ..jit.lanes import Lanes, Mask, bits, gather, lengths, load, maximum, minimum, store, where
from ..jit.structs import Table
from ..units import ANGLE_90
from ..worlds.records import Tile
from .arithmetic import FINE_MASK, FINE_SHIFT, mul_lanes
from .horizontal import SPLIT_SPEED, TOP_SPEED

LONGEST_GLIDE = 500  # tics; the distance of one more could overflow a lane
LARGEST_FACTOR = 1 << 23  # of `mul_lanes`
NO_BOOST = 1 << 28  # a speed that is never reached


@part
def cosine_and_sine(finepolar: Table[int], angle: Lanes) -> tuple[Lanes, Lanes]:
    """One look-up gives the low 16 bits of both. Their signs follow from the quadrant."""
    both = gather(finepolar, (angle >> FINE_SHIFT) & FINE_MASK)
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
    """Keeps momentum within what lanes can hold, by the cap or by halting them."""
    return is_live, minimum(maximum(momx, -TOP_SPEED), TOP_SPEED), minimum(maximum(momy, -TOP_SPEED), TOP_SPEED)


@part
def displacement(tile: Tile, momx: Lanes, momy: Lanes) -> tuple[Lanes, Lanes]:
    """The two pieces of a split move lose the last bit of a positive odd component."""
    is_split = (maximum(momx, momy) > SPLIT_SPEED) | (minimum(momx, momy) < load(tile.split_below))
    return where(is_split & (momx > 0), momx & -2, momx), where(is_split & (momy > 0), momy & -2, momy)


@part
def bob_in_flight(tile: Tile, finepolar: Table[int], z: Lanes, tic: int) -> Lanes:
    """The z of flying lanes, after their bob in the glide's tic."""
    return z


@inlined
def _rise(tile: Tile, finepolar: Table[int], is_live: Mask, tic: int) -> Mask:
    """Vertical movement, for the lanes that it would not bring to a floor or a ceiling. Gives those lanes."""
    z, momz = load(tile.z), load(tile.momz)
    next_z = bob_in_flight(tile, finepolar, z + momz, tic)
    is_live = is_live & (next_z >= load(tile.lowest)) & (next_z <= load(tile.highest))
    store(tile.rising_tics, where(is_live & (momz != 0), tic, load(tile.rising_tics)))
    store(tile.top_z, maximum(load(tile.top_z), z))
    store(tile.z, where(is_live, next_z, z))
    store(tile.momz, where(is_live, momz - where(momz == 0, load(tile.first_gravity), load(tile.gravity)), momz))
    return is_live


@part
def glide(tile: Tile, finepolar: Table[int]) -> None:
    momx, momy, angle = load(tile.first_momx), load(tile.first_momy), load(tile.first_angle)
    factor = load(tile.first_factor)
    x = y = distance = top_speed = tics = moving_tics = momx * 0
    cosine = sine = side_cosine = side_sine = x

    store(tile.z, load(tile.first_z))
    store(tile.top_z, load(tile.first_z))
    store(tile.momz, load(tile.first_momz))
    store(tile.rising_tics, x)

    is_rising = (load(tile.first_momz) | load(tile.gravity) | load(tile.bobs)) != 0
    is_driven = is_rising | ((load(tile.forward) | load(tile.side) | load(tile.push_x) | load(tile.push_y)) != 0)
    is_live = load(tile.budget) > 0
    any_rise = bits(is_live & is_rising)
    any_forward, any_side = bits(is_live & (load(tile.forward) != 0)), bits(is_live & (load(tile.side) != 0))
    any_turn, any_mud = bits(is_live & (load(tile.turn) != 0)), bits(is_live & (load(tile.boost_above) != NO_BOOST))

    for tic in range(1, LONGEST_GLIDE + 1):
        angle = angle + load(tile.turn)
        grip = _boosted(tile, factor, momx, momy) if any_mud else factor
        move_x, move_y = momx, momy
        if any_forward:
            if any_turn or tic == 1:
                cosine, sine = cosine_and_sine(finepolar, angle)
            thrust = load(tile.forward) * grip
            move_x, move_y = move_x + mul_lanes(thrust, cosine), move_y + mul_lanes(thrust, sine)
        if any_side:
            if any_turn or tic == 1:
                side_cosine, side_sine = cosine_and_sine(finepolar, angle - load(tile.side_angle))
            thrust = load(tile.side) * grip
            move_x, move_y = move_x + mul_lanes(thrust, side_cosine), move_y + mul_lanes(thrust, side_sine)
        is_live, move_x, move_y = limit_lanes(tile, is_live, move_x, move_y, distance)

        dx, dy = displacement(tile, move_x, move_y)
        stays_in_x = (x + dx >= load(tile.left)) & (x + dx <= load(tile.right))
        stays_in_y = (y + dy >= load(tile.bottom)) & (y + dy <= load(tile.top))
        is_live = is_live & stays_in_x & stays_in_y & (load(tile.budget) >= tic)
        if any_rise:
            is_live = _rise(tile, finepolar, is_live, tic)
        x, y, tics = where(is_live, x + dx, x), where(is_live, y + dy, y), where(is_live, tic, tics)

        pace = maximum(abs(move_x), abs(move_y))
        coasts = pace >= load(tile.stop_speed)
        friction = where(coasts, load(tile.friction), 0)
        momx = where(is_live, mul_lanes(move_x, friction) + load(tile.push_x), momx)
        momy = where(is_live, mul_lanes(move_y, friction) + load(tile.push_y), momy)
        factor = where(is_live, where(coasts, load(tile.move_factor), load(tile.rested_move_factor)), factor)

        moves = is_live & (pace > 0)
        speed = where(moves, lengths(dx, dy), 0)
        distance, top_speed, moving_tics = distance + speed, maximum(top_speed, speed), where(moves, tic, moving_tics)
        if not bits(moves | (is_live & is_driven)):
            tics = where(is_live, load(tile.budget), tics)  # the lanes still live are at rest for good
            break

    store(tile.tics, tics)
    store(tile.x, x)
    store(tile.y, y)
    store(tile.momx, momx)
    store(tile.momy, momy)
    store(tile.factor, factor)
    store(tile.distance, distance)
    store(tile.top_speed, top_speed)
    store(tile.moving_tics, moving_tics)
