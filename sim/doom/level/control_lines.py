"""What control lines do to the sectors with their tags: P_SpawnFriction, P_SpawnScrollers and P_SpawnPushers."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...batch.values import NONE, Value
from ...errors import InputError
from ...jit.structs import packed
from ..ports.control_lines import Control
from ..ports.loading import Loading
from ..ports.readers import MapFormat
from .geometry import Geometry
from .records import PointPusher

FRICTION_BIT, PUSHER_BIT = 0x100, 0x200  # These are Boom's FRICTION_MASK and PUSH_MASK.
MOST_FRICTION = 200  # Sector_SetFriction limits its argument to this at load.
MOST_POINT_PUSHERS = 10_000
MOST_DRIVEN_CONVEYORS = 100_000
DISPLACEMENT_CONVEYORS, ACCELERATIVE_CONVEYORS = (247, 248), (216, 217)
PUSH_SHIFT = 9  # T_Pusher shifts a line's vector left by FRACBITS - PUSH_FACTOR.
DRIVEN_BY_A_SECTOR, _FOLLOWS_LINE = 3, 4  # These are bits of Scroll_Floor's second argument.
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


def _measures_from_arguments(control: Control, arguments: list[int], loading: Loading) -> tuple[int, int, int] | None:
    """Gives the dx, dy and length that a Hexen-numbered special's arguments set, or None if the line's own count."""
    _, second, third, fourth, fifth = arguments
    if control is Control.FRICTION:
        return (0, 0, min(second, MOST_FRICTION)) if second else None
    if control is Control.CONVEYOR:
        if third == 0 or second & DRIVEN_BY_A_SECTOR:
            return 0, 0, 0
        return None if second & _FOLLOWS_LINE else (fourth - 128, fifth - 128, 0)
    if fourth:
        return None
    if control is Control.POINT_PUSHER:
        return 0, 0, third
    return *loading.tables.polar(second, (third & 0xFF) << 24), second


def control_lines(geometry: Geometry, loading: Loading, *controls: Control) -> Iterator[ControlLine]:
    """Yields the control lines of these sorts, in the order of the map's linedefs."""
    types = [special for special, control in loading.control_lines.items() if control in controls]
    by_tag = np.argsort(geometry.sectors["tag"], kind="stable")
    tags = geometry.sectors["tag"][by_tag]
    firsts, ends = tags.searchsorted(geometry.line_tags), tags.searchsorted(geometry.line_tags, "right")
    for index in np.flatnonzero(np.isin(geometry.lines["special"], types)).tolist():
        special, dx, dy = geometry.lines[["special", "dx", "dy"]][index].item()
        control, measures = loading.control_lines[special], None
        if geometry.numbering is MapFormat.HEXEN:
            measures = _measures_from_arguments(control, geometry.line_arguments[index].tolist(), loading)
        is_of_raw_vector = control in (Control.FRICTION, Control.GUST, Control.FLOW)
        length = rough_length(dx, dy) >> 16 if is_of_raw_vector else rough_length(dx >> 16, dy >> 16)
        tagged = by_tag[firsts[index] : ends[index]]
        yield ControlLine(index, control, tagged, *(measures or (dx >> 16, dy >> 16, length)))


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
        case Control.CONVEYOR:
            return "has_conveyor", conveyor_of_line(line.dx, line.dy)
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
    tags = geometry.sectors["tag"]
    pairs = ((line, sector) for line in lines for sector in np.flatnonzero(tags == geometry.line_tags[line]))
    found = list(itertools.islice(pairs, MOST_DRIVEN_CONVEYORS + 1))
    if len(found) > MOST_DRIVEN_CONVEYORS:
        raise InputError(f"the map has more than {MOST_DRIVEN_CONVEYORS:,} driven conveyors, which is the limit.")
    return np.array(found, np.int64).reshape(-1, 2).T


def _read_pushers(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    """P_SpawnScrollers and P_SpawnPushers, and Eternity's lines for Heretic's wind and current.

    The engine makes a thinker for each line and sector. Each adds a constant to a mobj's momentum, so those of one sort
    on one sector are summed here.
    """
    for line in control_lines(geometry, loading, Control.CONVEYOR):
        _add_push(sectors, line, line.tagged)
    add_winds_and_currents(geometry, sectors, loading, has_bit(sectors, PUSHER_BIT, loading))
    for line in control_lines(geometry, loading, Control.GUST, Control.FLOW):
        push = {"gust": 0, "flow": 0, line.control.name.lower(): line.length << PUSH_SHIFT}
        assign(sectors, line.tagged, push | {"pushing_line": line.index})


def _read_water(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    """P_SpawnSpecials for line 242, which sets a sector's `heightsec`, and for Legacy's line 280."""
    for line in control_lines(geometry, loading, Control.DEEP_WATER, Control.SWIMMING_WATER):
        water = {"has_water": True, "is_wet": line.control is Control.SWIMMING_WATER}
        assign(sectors, line.tagged, water | {"heightsec": geometry.lines["front"][line.index]})


def read_control_lines(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    _read_friction(geometry, sectors, loading)
    _read_pushers(geometry, sectors, loading)
    _read_water(geometry, sectors, loading)


def read_point_pushers(geometry: Geometry, loading: Loading, allowed: np.ndarray) -> np.ndarray:
    """P_SpawnPushers for line 226. The thing at each source (P_GetPushThing) is found when mobjs are spawned."""
    lines = control_lines(geometry, loading, Control.POINT_PUSHER)
    pairs = ((sector, line.length) for line in lines for sector in line.tagged[allowed[line.tagged]])
    found = list(itertools.islice(pairs, MOST_POINT_PUSHERS + 1))
    if len(found) > MOST_POINT_PUSHERS:
        raise InputError(f"the map has more than {MOST_POINT_PUSHERS:,} point pushers, which is the limit.")
    sector, magnitude = np.array(found, np.int64).reshape(-1, 2).T
    return packed(PointPusher, sector=sector, magnitude=magnitude, thing=NONE)
