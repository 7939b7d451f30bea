"""The tables with which a world ends where a part of its map that is not simulated would first matter."""

from dataclasses import dataclass, field

import numpy as np

from ...batch.swept_table import SweptTable
from ...batch.values import NONE, Value
from ...jit.structs import Int, allocate
from ..level.loading import LoadedLevel
from ..level.unknown_lines import AffectedSectors, Reach, read_unknown_lines
from ..ports.port import Port
from ..ports.readers import MapFormat
from ..state.script import Op
from ..state.tally import Cause, cause_code
from ..state.unknowns import UnknownLine
from .settings import Settings


@dataclass(frozen=True)
class UnknownTables:
    """What unknown parts add to a `WorldTemplate`. By default that is nothing."""

    constant: dict[str, SweptTable] = field(default_factory=dict)
    plain: dict[str, SweptTable] = field(default_factory=dict)
    events: list[dict[str, Value]] = field(default_factory=list)


def _timed_doors(sectors: np.ndarray, affected: AffectedSectors) -> list[dict[str, Value]]:
    events = []
    for sector in np.flatnonzero(sectors["door_tic"]).tolist():
        first, end = affected.add(Reach.BEHIND, 0, sector) or (len(affected.listed), len(affected.listed) + 1)
        affected.listed += [sector] * (end > len(affected.listed))
        timing = {"tic": sectors["door_tic"][sector], "every": 1, "times": 1, "first": NONE, "other": NONE}
        code = cause_code(Cause.SECTOR_TYPE, sectors["special"][sector])
        events.append(timing | {"op": Op.TIMED_DOOR, "tag": first, "z": end, "value": code})
    return events


def build_unknowns(settings: Settings, port: Port, level: LoadedLevel, *, has_unknown_things: bool) -> UnknownTables:
    geometry, places = level.geometry, level.unknown_places
    if not (geometry and places and settings.map and settings.map.specials):
        return UnknownTables()
    loading, has_unknown_types, events = level.loading or port.loading, False, []
    lines, affected = allocate(UnknownLine, len(geometry.lines)), AffectedSectors(geometry, level.sectors, loading)
    if not (port.is_game_port and geometry.numbering is MapFormat.DOOM):
        lines, events = read_unknown_lines(geometry, loading, affected), _timed_doors(level.sectors, affected)
        has_unknown_types = level.sectors["is_unsimulated"].any()
    lines["barrier"] = places.barriers
    has_lines = (lines["on_cross"] | lines["on_use"] | lines["on_touch"] | lines["barrier"]).any()
    if not (has_lines or events or has_unknown_types or has_unknown_things or places.sectors.any()):
        return UnknownTables()
    constant = {
        "unknown_lines": SweptTable(UnknownLine, lines),
        "affected_sectors": SweptTable(Int, np.array(affected.listed, np.int32)),
    }
    return UnknownTables(constant, {"unknown_sectors": SweptTable(Int, places.sectors)}, events)
