"""Looking at a sector's neighbours: P_FindLowestFloorSurrounding and its kin. They see the heights of the moment."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32, span
from ....jit.structs import Table
from ...fixed import FRACUNIT, INT_MAX
from ...level.records import Line
from ...state.specials import UP, Goal, LineType, LiveWorld
from ...state.world import Ending
from .switches import switch_height

FURTHEST = 32000  # Boom keeps goals within so many units of 0.
DOOM_LOWEST_FLOOR = -500 * FRACUNIT
MOST_HIGHER_FLOORS = 22
TURBO_MARGIN = 8 * FRACUNIT


@inlined
def lines_of(world: LiveWorld, sector: int) -> Table[int]:
    return span(world.sector_lines, world.live_sectors[sector].first_line, world.live_sectors[sector].end_line)


@inlined
def _first_line_with_tag(world: LiveWorld, tag: int) -> int:
    low, high = 0, len(world.lines_by_tag)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if world.level.lines[world.lines_by_tag[middle]].tag < tag else (low, middle)
    return low


@kernel
def lines_with_tag(world: LiveWorld, tag: int) -> Table[int]:
    """Gives what repeated calls of P_FindLineFromLineTag would: the lines in rising order."""
    return span(world.lines_by_tag, _first_line_with_tag(world, tag), _first_line_with_tag(world, tag + 1))


@inlined
def _is_two_sided(world: LiveWorld, line: Line) -> bool:
    return line.back != NONE and (line.is_two_sided or not world.rules.searches_as_in_doom)


@kernel
def neighbour_across(world: LiveWorld, index: int, sector: int) -> int:
    """Doom's getNextSector. Gives the sector on the other side of one of a sector's lines, or NONE."""
    line = world.level.lines[index]
    if not _is_two_sided(world, line) or (line.front == line.back and not world.rules.searches_as_in_doom):
        return NONE
    return line.back if line.front == sector else line.front


@inlined
def plane_height(world: LiveWorld, sector: int, is_floor: bool) -> int:
    return world.sectors[sector].floor if is_floor else world.sectors[sector].ceiling


@kernel
def _extreme_height(world: LiveWorld, sector: int, is_floor: bool, is_highest: bool, start: int) -> int:
    for line in lines_of(world, sector):
        if (other := neighbour_across(world, line, sector)) != NONE:
            height = plane_height(world, other, is_floor)
            start = max(start, height) if is_highest else min(start, height)
    return start


@kernel
def highest_floor(world: LiveWorld, sector: int) -> int:
    start = DOOM_LOWEST_FLOOR if world.rules.searches_as_in_doom else -FURTHEST * FRACUNIT
    return _extreme_height(world, sector, True, True, start)


@kernel
def lowest_ceiling(world: LiveWorld, sector: int) -> int:
    start = INT_MAX if world.rules.searches_as_in_doom else FURTHEST * FRACUNIT
    return _extreme_height(world, sector, False, False, start)


@kernel
def _next_height(world: LiveWorld, sector: int, is_floor: bool, direction: int) -> int:
    """Gives the nearest neighbouring plane that is strictly beyond the sector's own, or else its own."""
    own, nearest, found = plane_height(world, sector, is_floor), 0, 0
    is_limited = is_floor and direction == UP and world.rules.searches_give_up_early
    for line in lines_of(world, sector):
        other = neighbour_across(world, line, sector)
        gap = 0 if other == NONE else direction * (plane_height(world, other, is_floor) - own)
        if gap > 0 and not (is_limited and found == MOST_HIGHER_FLOORS):
            nearest, found = gap if found == 0 else min(nearest, gap), found + 1
    return own + direction * nearest


@kernel
def find_model(world: LiveWorld, sector: int, is_by_floor: bool, height: int) -> int:
    """P_FindModelFloorSector and P_FindModelCeilingSector. Doom's loop takes its end from the latest neighbour."""
    lines, other = lines_of(world, sector), sector
    for place in range(len(lines)):
        if world.rules.searches_give_up_early and place >= len(lines_of(world, other)):
            break
        line = world.level.lines[lines[place]]
        if _is_two_sided(world, line):
            other = line.back if line.front == sector else line.front
            if plane_height(world, other, is_by_floor) == height:
                return other
    return NONE


@kernel
def _shortest_texture(world: LiveWorld, sector: int, is_lower: bool, counts_bare_sides: bool) -> int:
    """Gives a height in 16.16. Without the IWAD's textures nothing that follows could be trusted, so the run ends."""
    shortest = INT_MAX if world.rules.searches_as_in_doom else FURTHEST * FRACUNIT
    for index in lines_of(world, sector):
        if _is_two_sided(world, world.level.lines[index]):
            line = world.live_lines[index]
            shortest = min(shortest, (line.shortest_lower if is_lower else line.shortest_upper) * FRACUNIT)
            for switch in line.front_switch, line.back_switch:
                if switch != NONE and world.switches[switch].is_lower == is_lower:
                    shortest = min(shortest, switch_height(world, world.switches[switch]) * FRACUNIT)
            if counts_bare_sides and line.has_bare_lower:
                shortest = min(shortest, world.live_info.bare_height * FRACUNIT)
            if not world.live_info.has_texture_heights:
                world.ending = Ending.UNSIMULATED.value
    return shortest


@inlined
def _height_by_texture(world: LiveWorld, sector: int, kind: LineType) -> int:
    is_floor = kind.goal != Goal.BY_UPPER_TEXTURE
    is_as_in_doom = kind.goal == Goal.BY_LOWER_TEXTURE_AS_IN_DOOM and world.rules.searches_as_in_doom
    own, shortest = plane_height(world, sector, is_floor), _shortest_texture(world, sector, is_floor, is_as_in_doom)
    if is_as_in_doom:
        return own + shortest
    return min(max((own >> 16) + kind.direction * (shortest >> 16), -FURTHEST), FURTHEST) * FRACUNIT


@inlined
def _goal_before_offset(world: LiveWorld, sector: int, kind: LineType, front: int) -> int:
    goal, own = kind.goal, world.sectors[sector]
    if goal == Goal.FLOOR or goal == Goal.CEILING:
        return plane_height(world, sector, goal == Goal.FLOOR)
    if goal == Goal.LOWEST_FLOOR:
        return _extreme_height(world, sector, True, False, own.floor)
    if goal == Goal.HIGHEST_FLOOR or goal == Goal.ABOVE_HIGHEST_FLOOR:
        height = highest_floor(world, sector)
        return height + TURBO_MARGIN if goal == Goal.ABOVE_HIGHEST_FLOOR and height != own.floor else height
    if goal == Goal.LOWEST_CEILING or goal == Goal.LOWEST_CEILING_OR_OWN:
        return min(lowest_ceiling(world, sector), INT_MAX if goal == Goal.LOWEST_CEILING else own.ceiling)
    if goal == Goal.HIGHEST_CEILING:
        start = 0 if world.rules.searches_as_in_doom else -FURTHEST * FRACUNIT
        return _extreme_height(world, sector, False, True, start)
    if goal == Goal.NEXT_FLOOR or goal == Goal.NEXT_CEILING:
        return _next_height(world, sector, goal == Goal.NEXT_FLOOR, kind.direction)
    if goal == Goal.FRONT_FLOOR:
        return world.sectors[front].floor
    return _height_by_texture(world, sector, kind)


@kernel
def goal_height(world: LiveWorld, sector: int, kind: LineType, front: int) -> int:
    """Gives the height that a type of line sends a sector's plane to. `front` is the sector in front of the line."""
    return i32(_goal_before_offset(world, sector, kind, front) + kind.offset)
