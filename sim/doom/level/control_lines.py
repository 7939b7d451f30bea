"""What control lines do to the sectors with their tags: P_SpawnFriction, P_SpawnScrollers and P_SpawnPushers."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...batch.values import NONE, Value
from ...errors import InputError
from ...jit.structs import packed
from ..fixed import FRACUNIT
from ..ports.control_lines import Control
from ..ports.doom import hurts
from ..ports.loading import Loading
from ..ports.readers import MapFormat
from .geometry import Geometry
from .records import PointPusher

FRICTION_BIT, PUSHER_BIT = 0x100, 0x200  # These are Boom's FRICTION_MASK and PUSH_MASK.
MOST_POINT_PUSHERS = 10_000
MOST_DRIVEN_CONVEYORS = 100_000
DISPLACEMENT_CONVEYORS, ACCELERATIVE_CONVEYORS = (247, 248), (216, 217)
PUSH_SHIFT = 9  # T_Pusher shifts a line's vector left by FRACBITS - PUSH_FACTOR.
DRIVEN_BY_A_SECTOR, _FOLLOWS_LINE = 3, 4  # These are bits of Scroll_Floor's second argument.
_COPIES_CARRY = 4  # This is a bit of Sector_CopyScroller's second argument.
_INITIALISED = {0: Control.GRAVITY, 2: Control.DAMAGE}
_HERETIC_PUSHERS = {Control.WIND: Control.GUST, Control.CURRENT: Control.FLOW}
_MEASURED_BY_ARGUMENTS = (
    Control.FRICTION,
    Control.CONVEYOR,
    Control.POINT_PUSHER,
    *_HERETIC_PUSHERS,
    *_HERETIC_PUSHERS.values(),
)
FULL_GRAVITY_LENGTH = 100 * FRACUNIT
LEAST_CONSTANT_DAMAGE = 50  # A line that sets this much damage makes it come in every tic.
_VERTICAL_PUSHERS = {
    Control.RISING_CURRENT: 1,
    Control.SINKING_CURRENT: -1,
    Control.RISING_WIND: 1,
    Control.SINKING_WIND: -1,
}


def rough_length(dx: int, dy: int) -> int:
    """P_AproxDistance."""
    return abs(dx) + abs(dy) - (min(abs(dx), abs(dy)) >> 1)


@dataclass(frozen=True)
class ControlLine:
    """One control line, with the vector and the length that give its strength."""

    index: int
    control: Control
    tagged: np.ndarray  # These are the indices of the sectors that have the line's tag.
    dx: int  # The vector and the length are in whole map units.
    dy: int
    length: int
    is_along_line: bool  # They are the line's own, and do not come from its arguments.


def _measures_from_arguments(control: Control, arguments: list[int], loading: Loading) -> tuple[int, int, int] | None:
    """Gives the dx, dy and length that a Hexen-numbered special's arguments set, or None if the line's own count."""
    _, second, third, fourth, fifth = arguments
    if control is Control.FRICTION:
        return (0, 0, min(second, loading.most_friction)) if second else None
    if control is Control.CONVEYOR:
        if third == 0 or second & DRIVEN_BY_A_SECTOR:
            return 0, 0, 0
        return None if second & _FOLLOWS_LINE else (fourth - 128, fifth - 128, 0)
    if fourth & 1 if loading.has_heretic_pusher_flag else fourth:
        return None
    if control is Control.POINT_PUSHER:
        return 0, 0, loading.tables.polar(third, 0)[0] if loading.point_force_is_polar else third
    if control in (Control.GUST, Control.FLOW):
        x, y = loading.tables.polar(second << 16, (third & 0xFF) << 24)
        return x, y, rough_length(x, y) >> 16
    return *loading.tables.polar(second, (third & 0xFF) << 24), second


def _controls_of_lines(geometry: Geometry, loading: Loading) -> Iterator[tuple[int, Control | None]]:
    """Yields each control line with its sort, which for some Hexen-numbered specials depends on an argument."""
    for index in np.flatnonzero(np.isin(geometry.lines["special"], list(loading.control_lines))).tolist():
        control, arguments = loading.control_lines[geometry.lines["special"][index]], geometry.line_arguments[index]
        if control is Control.STATIC_INIT:
            yield index, _INITIALISED.get(arguments[1])
        else:
            is_heretics = loading.has_heretic_pusher_flag and arguments[3] & 2
            yield index, _HERETIC_PUSHERS.get(control, control) if is_heretics else control


def control_lines(geometry: Geometry, loading: Loading, *controls: Control) -> Iterator[ControlLine]:
    """Yields the control lines of these sorts, in the order of the map's linedefs."""
    found = _controls_of_lines(geometry, loading)
    by_tag, tags = geometry.sectors_by_tag, geometry.sorted_tags
    firsts, ends = tags.searchsorted(geometry.line_tags), tags.searchsorted(geometry.line_tags, "right")
    for index, control in ((index, control) for index, control in found if control in controls):
        dx, dy, measures = *geometry.lines[["dx", "dy"]][index].item(), None
        if geometry.numbering is MapFormat.HEXEN and control in _MEASURED_BY_ARGUMENTS:
            measures = _measures_from_arguments(control, geometry.line_arguments[index].tolist(), loading)
        is_of_raw_vector = control in (Control.FRICTION, Control.GUST, Control.FLOW, Control.DAMAGE)
        length = rough_length(dx, dy) >> 16 if is_of_raw_vector else rough_length(dx >> 16, dy >> 16)
        tagged = by_tag[firsts[index] : ends[index]]
        yield ControlLine(
            index, control, tagged, *(measures or (dx >> 16, dy >> 16, length)), is_along_line=not measures
        )


def has_bit(sectors: np.ndarray, bit: int, loading: Loading) -> np.ndarray:
    """Says which sectors have one of Boom's bits in their type, wherever this port keeps that bit."""
    return sectors["special"] & (bit << loading.sector_bits.shift if loading.sector_bits else 0) != 0


def assign(sectors: np.ndarray, chosen: np.ndarray | int, fields: dict[str, Value]) -> None:
    """Sets some fields of the chosen sectors."""
    for name, value in fields.items():
        sectors[name][chosen] = value


def conveyor_of_line(dx: Value, dy: Value) -> dict[str, Value]:
    """P_SpawnScrollers. The carry is the line's vector shifted by SCROLL_SHIFT, times CARRYFACTOR."""
    return {"carry_x": dx * 192, "carry_y": dy * 192}


def carry_of_scroll(speed: int) -> int:
    """This is the same for one axis of a vector in 16.16, which in UDMF may have a fraction."""
    return (speed >> 5) * 3 >> 5


def _wind(axis: str, size: Value) -> dict[str, Value]:
    return {f"wind_{axis}": size << PUSH_SHIFT, f"half_wind_{axis}": size >> 1 << PUSH_SHIFT}


def wind_of_line(dx: Value, dy: Value) -> dict[str, Value]:
    """T_Pusher's wind, which has its full force in the air and half of it on the ground."""
    return _wind("x", dx) | _wind("y", dy)


def current_of_line(dx: Value, dy: Value) -> dict[str, Value]:
    """T_Pusher's current."""
    return {"current_x": dx << PUSH_SHIFT, "current_y": dy << PUSH_SHIFT}


def _push_of(line: ControlLine) -> tuple[str, dict[str, Value]]:
    """Gives the flag of `Sector` that a line sets, and the amounts that it adds to other fields."""
    upwards = _VERTICAL_PUSHERS.get(line.control, 0) * line.length << PUSH_SHIFT
    match line.control:
        case Control.WIND:
            return "has_wind", wind_of_line(line.dx, line.dy)
        case Control.CURRENT:
            return "has_current", current_of_line(line.dx, line.dy)
        case Control.RISING_WIND | Control.SINKING_WIND:
            return "has_wind", {"wind_z": upwards, "half_wind_z": upwards >> 1}
    return "has_current", {"current_z": upwards}


def _read_friction(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    """P_SpawnFriction."""
    has_line = np.zeros(len(sectors), bool)
    for line in control_lines(geometry, loading, Control.FRICTION):
        fields = loading.line_surface(line.length)
        wins = ~has_line[line.tagged] | (fields["friction"] < sectors["friction"][line.tagged])
        assign(sectors, line.tagged[wins | loading.last_friction_line_wins], fields)
        has_line[line.tagged] = True
    sectors["has_friction_bit"] = has_bit(sectors, FRICTION_BIT, loading)
    if loading.friction_needs_bit:
        sectors["has_friction"] |= sectors["has_friction_bit"] & (has_line | loading.last_friction_line_wins)
    else:
        sectors["has_friction"] |= has_line


def could_have_friction(geometry: Geometry, loading: Loading) -> np.ndarray:
    """Says which sectors would count as ice or mud if they had the friction mark."""
    has_line = np.full(len(geometry.sectors), loading.last_friction_line_wins)
    for line in control_lines(geometry, loading, Control.FRICTION):
        has_line[line.tagged] = True
    return has_line


def _add_push(sectors: np.ndarray, line: ControlLine, chosen: np.ndarray) -> None:
    mark, pushes = _push_of(line)
    sectors[mark][chosen] = True
    for name, push in pushes.items():
        sectors[name][chosen] += np.int64(push).astype(np.int32)


def add_winds_and_currents(geometry: Geometry, sectors: np.ndarray, loading: Loading, allowed: np.ndarray) -> None:
    for line in control_lines(geometry, loading, Control.WIND, Control.CURRENT, *_VERTICAL_PUSHERS):
        _add_push(sectors, line, line.tagged[allowed[line.tagged]])


def driven_conveyor_lines(geometry: Geometry) -> np.ndarray:
    """Gives a line and a sector for each of Boom's conveyors that has a control sector, as two rows."""
    lines = np.flatnonzero(np.isin(geometry.lines["special"], DISPLACEMENT_CONVEYORS + ACCELERATIVE_CONVEYORS))
    by_tag, tags = geometry.sectors_by_tag, geometry.sorted_tags
    pairs = ((line, sector) for line in lines for sector in by_tag[tags == geometry.line_tags[line]])
    found = list(itertools.islice(pairs, MOST_DRIVEN_CONVEYORS + 1))
    if len(found) > MOST_DRIVEN_CONVEYORS:
        raise InputError(f"the map has more than {MOST_DRIVEN_CONVEYORS:,} driven conveyors, which is the limit.")
    return np.array(found, np.int64).reshape(-1, 2).T


def _read_conveyors(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    """P_SpawnScrollers. Sector_CopyScroller gives its front sector the conveyors of a tag."""
    copies = defaultdict(list)
    for line in control_lines(geometry, loading, Control.CONVEYOR_COPY):
        front, tag = geometry.lines["front"][line.index], geometry.line_tags[line.index]
        bits = geometry.line_arguments[line.index][1]
        has_tag = geometry.sectors["tag"][front] == tag if loading.copies_only_own_conveyors else front in line.tagged
        copies_carry = bits & _COPIES_CARRY or geometry.numbering is MapFormat.DOOM
        if copies_carry and has_tag == loading.copies_only_own_conveyors:
            copies[tag].append(front)
    for line in control_lines(geometry, loading, Control.CONVEYOR):
        vector = (
            geometry.lines[["dx", "dy"]][line.index].item() if line.is_along_line else (line.dx << 16, line.dy << 16)
        )
        carried = np.array([*line.tagged, *copies[geometry.line_tags[line.index]]], np.int64)
        sectors["has_conveyor"][carried] = True
        for axis, speed in zip("xy", vector, strict=True):
            np.add.at(sectors[f"carry_{axis}"], carried, np.int64(carry_of_scroll(speed)).astype(np.int32))


def _read_pushers(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    """P_SpawnScrollers and P_SpawnPushers, and Eternity's lines for Heretic's wind and current.

    The engine makes a thinker for each line and sector. Each adds a constant to a mobj's momentum, so those of one sort
    on one sector are summed here.
    """
    _read_conveyors(geometry, sectors, loading)
    add_winds_and_currents(geometry, sectors, loading, has_bit(sectors, PUSHER_BIT, loading))
    for line in control_lines(geometry, loading, Control.GUST, Control.FLOW):
        push = {"gust": 0, "flow": 0, line.control.name.lower(): line.length << PUSH_SHIFT}
        angle = 0 if line.is_along_line else loading.tables.angle_of(line.dx, line.dy)
        push |= {"pushing_line": line.index if line.is_along_line else NONE, "gust_angle": angle, "flow_angle": angle}
        assign(sectors, line.tagged, push)


def _read_static_init(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    """ZDoom's Static_Init. The line's length is the damage, or the gravity in hundredths."""
    for line in control_lines(geometry, loading, Control.GRAVITY):
        length = rough_length(*geometry.lines[["dx", "dy"]][line.index].item())
        gravity = length // 100 / FRACUNIT if loading.has_fixed_gravity else np.float32(length) / FULL_GRAVITY_LENGTH
        assign(sectors, line.tagged, {"gravity": gravity, "has_own_gravity": gravity != 1})
    for line in control_lines(geometry, loading, Control.DAMAGE):
        assign(
            sectors, line.tagged, hurts(line.length, 1) if line.length >= LEAST_CONSTANT_DAMAGE else hurts(line.length)
        )


def _read_water(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    """P_SpawnSpecials for line 242, which sets a sector's `heightsec`, and for Legacy's line 280."""
    for line in control_lines(geometry, loading, Control.DEEP_WATER, Control.SWIMMING_WATER):
        water = {"has_water": True, "is_wet": line.control is Control.SWIMMING_WATER}
        assign(sectors, line.tagged, water | {"heightsec": geometry.lines["front"][line.index]})


def read_control_lines(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    _read_friction(geometry, sectors, loading)
    _read_pushers(geometry, sectors, loading)
    _read_water(geometry, sectors, loading)
    _read_static_init(geometry, sectors, loading)


def read_point_pushers(geometry: Geometry, loading: Loading, allowed: np.ndarray) -> np.ndarray:
    """P_SpawnPushers for line 226. The thing at each source (P_GetPushThing) is found when mobjs are spawned."""
    lines = control_lines(geometry, loading, Control.POINT_PUSHER)
    pairs = ((sector, line.length) for line in lines for sector in line.tagged[allowed[line.tagged]])
    found = list(itertools.islice(pairs, MOST_POINT_PUSHERS + 1))
    if len(found) > MOST_POINT_PUSHERS:
        raise InputError(f"the map has more than {MOST_POINT_PUSHERS:,} point pushers, which is the limit.")
    sector, magnitude = np.array(found, np.int64).reshape(-1, 2).T
    return packed(PointPusher, sector=sector, magnitude=magnitude, thing=NONE)
