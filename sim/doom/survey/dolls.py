"""The lines that each voodoo doll crosses and when, found by running it and opening each door that holds it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...batch.values import NONE
from ...model import Files
from ...schema import validated
from ..fixed import FRACUNIT
from ..formats.things import PLAYER_START
from ..level.loading import LoadedLevel
from ..level.unknown_places import sector_of_point
from ..ports.port import Port
from ..setup.build_template import build_template
from ..setup.group import WorldGroup
from ..setup.maps import Map, load_map
from ..setup.settings import Settings
from ..setup.shared_scenery import with_shared_scenery
from ..setup.trigger_log import read_triggers
from ..state.flags import MIF_DOLL

STAGE_TICS = 6300  # A doll is followed for three minutes from the start, and from each door.
MOST_DOORS, MOST_CROSSINGS, MOST_DOLLS = 12, 50, 256
NEAR = 4 * FRACUNIT  # A doll that is pushed against a door stays within this distance of it.
STEP_HEIGHT = 24 * FRACUNIT


@dataclass(frozen=True)
class Crossing:
    line: int
    type: int
    tag: int
    tic: int  # This counts from the start of the stage.


@dataclass(frozen=True)
class Stage:
    """What a doll does from the start of the level, or from the tic in which a door stops holding it."""

    door: int | None  # This is a sector.
    door_tag: int | None
    ports: list[str]
    crossings: tuple[Crossing, ...]
    has_more: bool  # It crosses more lines than are listed, as it does in a loop.


@dataclass(frozen=True)
class Doll:
    thing: int
    x: float
    y: float
    sector: int
    stages: list[Stage]


@dataclass(frozen=True)
class _Ride:
    crossings: list[Crossing]  # Their tics count from the start of the level.
    opening: tuple[int, dict[str, Any]] | None  # These are the door that holds it at the end, and an event to open it.


def _opening(level: LoadedLevel, sectors: np.ndarray, doll: np.void) -> tuple[int, dict[str, Any]] | None:
    """Finds a tagged sector that is too low or too high for a doll, on the side towards which it is pushed."""
    lines, own = level.tables["lines"], sectors[doll["sector"]]
    push = (doll["momx"], doll["momy"]) if not own["has_conveyor"] else (own["carry_x"], own["carry_y"])
    x, y = (int(doll[axis]) + NEAR * int(np.sign(part)) for axis, part in zip("xy", push, strict=True))
    is_near = (lines["left"] < x + doll["radius"]) & (lines["right"] > x - doll["radius"])
    is_near &= (lines["bottom"] < y + doll["radius"]) & (lines["top"] > y - doll["radius"]) & (lines["back"] != NONE)
    for index in np.unique([lines["front"][is_near], lines["back"][is_near]]).tolist() if any(push) else ():
        floor, ceiling, z = int(sectors["floor"][index]), int(sectors["ceiling"][index]), int(doll["z"])
        is_too_high = floor - z > STEP_HEIGHT or floor + doll["height"] > own["ceiling"]
        floor = int(own["floor"]) if is_too_high else floor
        needed = max(floor, z) + int(doll["height"])
        if (is_too_high or ceiling < needed) and (tag := int(level.sectors["tag"][index])):
            event = (
                {"op": "set_sector", "tag": tag, "floor": floor / FRACUNIT}
                if is_too_high
                else {"op": "set_sector", "tag": tag}
            )
            return index, event | ({"ceiling": needed / FRACUNIT} if ceiling < needed else {})
    return None


@dataclass(frozen=True)
class DollSurvey:
    chosen: Map
    files: Files
    ports: list[Port]  # The first decides which doors are opened.
    options: dict[str, Any]

    def _ride(self, port: Port, thing: int, events: list[dict[str, Any]]) -> _Ride:
        """Runs the map with no other doll, and with the player standing at the start."""
        level, tics = load_map(self.chosen, self.files, port), STAGE_TICS * (len(events) + 1)
        things, others = level.things.copy(), np.flatnonzero(level.things["type"] == PLAYER_START)[:-1]
        things["type"][others[others != thing]] = 0
        document = {
            "port": port.name,
            "tics": tics,
            "options": self.options,
            "map": {"wad": self.chosen.wad, "name": self.chosen.name},
            "mobjs": {"player": {"kind": "player"}},
            "events": [event | {"tic": STAGE_TICS * stage} for stage, event in enumerate(events, 1)],
        }
        settings, level = validated(Settings, document), replace(level, things=things)
        template = with_shared_scenery(build_template(settings, port, self.files, lenient=True, level=level))
        group, crossings = WorldGroup(template, 1, vector=True), []
        for rows in read_triggers(group, 0, 1, tics):
            is_own = np.equal(rows.columns["mobj"].choices or (), f"thing[{thing}]")[rows.columns["mobj"].data]
            columns = (rows.columns[name].data[is_own].tolist() for name in ("line", "type", "tag", "tic"))
            crossings += map(Crossing, *columns)
        mobjs = group.state["mobjs"][0]
        sectors = group.state["sectors"][0] if "sectors" in group.state else level.sectors
        doll = mobjs[mobjs["intflags"] & MIF_DOLL != 0][0]
        return _Ride(crossings, None if group.has_ended else _opening(level, sectors, doll))

    def _stages(self, thing: int) -> list[Stage]:
        doors: dict[int, dict[str, Any]] = {}
        while True:
            ride = self._ride(self.ports[0], thing, list(doors.values()))
            if not ride.opening or ride.opening[0] in doors or len(doors) == MOST_DOORS:
                break
            doors[ride.opening[0]] = ride.opening[1]
        rides = [ride, *(self._ride(port, thing, list(doors.values())) for port in self.ports[1:])]
        stages = []
        for number, door in enumerate([None, *doors]):
            start, alike = STAGE_TICS * number, defaultdict(list)
            for port, ride in zip(self.ports, rides, strict=True):
                own = [replace(one, tic=one.tic - start) for one in ride.crossings if 0 < one.tic - start <= STAGE_TICS]
                alike[tuple(own[:MOST_CROSSINGS]), len(own) > MOST_CROSSINGS].append(port.name)
            tag = None if door is None else doors[door]["tag"]
            stages += [Stage(door, tag, ports, *crossings) for crossings, ports in alike.items()]
        return stages

    def dolls(self) -> tuple[list[Doll], list[str]]:
        """Gives the map's dolls, and the notes on them."""
        level = load_map(self.chosen, self.files, self.ports[0])
        assert level.geometry
        things, dolls = np.flatnonzero(level.things["type"] == PLAYER_START)[:-1].tolist(), []
        for thing in things[:MOST_DOLLS]:
            x, y = level.things[["x", "y"]][thing].item()
            dolls.append(Doll(thing, x, y, sector_of_point(level.geometry, x, y), self._stages(thing)))
        left_out = f"{level.title}: only the first {MOST_DOLLS} of its {len(things):,} voodoo dolls are listed."
        return dolls, [left_out] * (len(things) > MOST_DOLLS)
