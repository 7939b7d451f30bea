"""The vector tier and cruising, for movement in shares: no cap, and a table of sines that reaches 1."""

from ....jit.compiler import inlined, usual
from ....jit.lanes import Lanes, Mask, load, maximum, where
from ....jit.structs import Table
from ...fixed import ANGLE_45, ANGLE_90, FRACUNIT
from ...state import Mobj, Tile, World
from ..arithmetic import INT_MAX
from ..gliding import cosine_and_sine
from ..horizontal import SPLIT_SPEED

FASTEST_LANE = 127 * FRACUNIT
LONGEST_PATH = INT_MAX - 2 * FASTEST_LANE

inexact_cosine_and_sine = usual(cosine_and_sine)


@inlined
def is_in_still_air(world: World, mobj: Mobj) -> bool:
    """Whether its sector would neither carry, blow nor float it."""
    sector = world.sectors[mobj.sector]
    return not (sector.has_conveyor or sector.is_ridden or sector.gust != 0 or sector.is_wet or mobj.is_underwater)


@inlined
def cruises_in_one_share(world: World, mobj: Mobj) -> bool:
    return mobj.radius - FRACUNIT >= SPLIT_SPEED and is_in_still_air(world, mobj)


@inlined
def halt_fast_lanes(tile: Tile, is_live: Mask, momx: Lanes, momy: Lanes, distance: Lanes) -> tuple[Mask, Lanes, Lanes]:
    is_live = is_live & (maximum(abs(momx), abs(momy)) <= load(tile.fastest)) & (distance < LONGEST_PATH)
    return is_live, where(is_live, momx, 0), where(is_live, momy, 0)


@inlined
def _exact_on_axis(value: Lanes, angle_of_sine: Lanes) -> Lanes:
    quarter = (angle_of_sine + ANGLE_45) >> 30
    return where((value & 0xFFFF) == 0, (quarter & 1) * quarter << 16, value)


@inlined
def cosine_and_sine_to_one(finepolar: Table[int], angle: Lanes) -> tuple[Lanes, Lanes]:
    """The low 16 bits do not tell 0 from 1, and this table has both."""
    cosine, sine = inexact_cosine_and_sine(finepolar, angle)
    return _exact_on_axis(cosine, angle + ANGLE_90), _exact_on_axis(sine, angle)
