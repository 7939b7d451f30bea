"""How MBF21's missiles find a tracer, and steer towards it."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32, quotient
from ...fixed import ANGLE_180, ANGLE_MASK
from ...state.flags import MF_FRIEND, MF_SHOOTABLE
from ...state.game import GameWorld
from ...state.mobj import Mobj
from ..combat.mbf21_math import is_in_field
from ..combat.missiles import fly_at
from ..fixed_math import angle_to
from ..map.blockmap_lines import column_of, row_of
from ..map.blockmap_things import FAR, NEWEST, Footprint, next_after, next_in_block
from ..map.sight import check_sight
from ..spawn import info_of

MOST_ENDLESS_RINGS = 256  # The endless floor has no edge to end a search. No map is wider than twice this.


@inlined
def _can_be_traced(world: GameWorld, seeker: Mobj, other: Mobj, field: int) -> bool:
    """A missile spares its shooter's side, except for the one that the shooter is after."""
    if not other.flags & MF_SHOOTABLE or other.index == seeker.target:
        return False
    if seeker.target != NONE:
        shooter = world.mobjs[seeker.target]
        if not (other.flags ^ shooter.flags) & MF_FRIEND and shooter.target != other.index:
            return False
    return is_in_field(world, seeker, other, field) and check_sight(world, seeker, other)


@kernel
def _search_blocks(world: GameWorld, seeker: Mobj, column: int, row: int, east: int, north: int, count: int) -> int:
    """MBF21's RoughBlockCheck, for so many blocks in a line."""
    everywhere, field = Footprint(NONE, seeker.x, seeker.y, FAR), world.states[seeker.state].args[0]
    for step in range(count):
        index = next_in_block(world, column + step * east, row + step * north, NEWEST, everywhere)
        while index != NONE:
            if _can_be_traced(world, seeker, world.mobjs[index], field):
                return index
            index = next_after(world, index, everywhere)
    return NONE


@kernel
def _search_ring(world: GameWorld, seeker: Mobj, west: int, south: int, east: int, north: int) -> int:
    found = _search_blocks(world, seeker, west, south, 1, 0, east - west + 1)
    if found == NONE:
        found = _search_blocks(world, seeker, east, south + 1, 0, 1, north - south)
    if found == NONE:
        found = _search_blocks(world, seeker, east - 1, north, -1, 0, east - west)
    return _search_blocks(world, seeker, west, north - 1, 0, -1, north - south - 1) if found == NONE else found


@kernel
def rough_target_search(world: GameWorld, seeker: Mobj, rings: int) -> int:
    """MBF21's P_RoughTargetSearch. A ring is squeezed into the grid, so rings beyond the grid find nothing new."""
    level, column, row = world.level, column_of(world, seeker.x), row_of(world, seeker.y)
    last_column, last_row = level.columns - 1, level.rows - 1
    most = MOST_ENDLESS_RINGS if level.is_endless else max(last_column + abs(column), last_row + abs(row)) + 1
    found = NONE
    if level.is_endless or (0 <= column <= last_column and 0 <= row <= last_row):
        found = _search_blocks(world, seeker, column, row, 0, 0, 1)
    for ring in range(1, min(rings, most) + 1):
        if found != NONE:
            break
        west, south, east, north = column - ring, row - ring, column + ring, row + ring
        if not level.is_endless:
            west, south = min(max(west, 0), last_column), min(max(south, 0), last_row)
            east, north = min(east, last_column), min(north, last_row)
        if west <= east and south <= north:
            found = _search_ring(world, seeker, west, south, east, north)
    return found


@inlined
def _turn_towards(world: GameWorld, seeker: Mobj, quarry: Mobj) -> int:
    """Raven's P_FaceMobj, as a signed turn. One that passes angle 0 falls short by one."""
    gap = angle_to(world, seeker, quarry) - seeker.angle
    if abs(gap) <= ANGLE_180:
        return gap
    return gap - ANGLE_MASK if gap > 0 else gap + ANGLE_MASK


@kernel
def seek_tracer(world: GameWorld, seeker: Mobj, threshold: int, limit: int) -> None:
    """MBF21's P_SeekerMissile."""
    quarry, speed = world.mobjs[seeker.tracer], info_of(world, seeker).speed
    if not quarry.flags & MF_SHOOTABLE:
        seeker.tracer = NONE
        return
    turn = _turn_towards(world, seeker, quarry)
    size = min(abs(turn) >> 1, limit) if abs(turn) > threshold else abs(turn)
    seeker.angle += size if turn > 0 else -size
    fly_at(world, seeker, quarry, speed, i32(quarry.z + quotient(quarry.height, 2) - seeker.z))
