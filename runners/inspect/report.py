"""A map's friction sectors, conveyors and pushers, and what each does in each port."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from ...scenarios.checked_scenario import CheckedScenario
from ...scenarios.files import InputFiles
from ...sim.doom.api import (
    ControlLines,
    Doll,
    DollSurvey,
    Effect,
    Flag,
    Map,
    Place,
    Port,
    PortSectors,
    SpecialLine,
    better_game,
    places_of,
    read_as,
    reference_among,
    sector_effects,
    special_lines,
)
from ...sim.errors import listing, numbered
from ..execution.blocks import Job, outcomes_of

AGREEMENT = 0.05  # Figures agree if they differ by less than this, as a fraction or as an amount.
FROM_A_SOURCE, NEAR_A_SOURCE_TICS = 64, 350  # where a player is put to feel a point pusher, and for how long


@dataclass(frozen=True)
class SectorReport(Place):
    what: list[str]
    ports: dict[str, Effect]


@dataclass(frozen=True)
class Drawing:
    """The ends of a map's lines, and of those round each sector that is reported."""

    outline: np.ndarray
    rims: dict[int, np.ndarray]


@dataclass(frozen=True)
class MapReport:
    map: str
    ports: list[str]
    sectors: list[SectorReport]
    dolls: list[Doll]
    places: list[Place]  # These are the sectors above and the dolls' doors, or else all.
    lines: list[SpecialLine]  # These are listed only if all is asked for.
    flags: list[Flag]
    notes: list[str]
    drawing: Drawing


def _agree(one: Effect, other: Effect) -> bool:
    pairs = ((getattr(one, name), getattr(other, name)) for name in ("top_speed", "slide", "drift"))
    return all(
        mine is theirs if None in (mine, theirs) else math.isclose(mine, theirs, rel_tol=AGREEMENT, abs_tol=AGREEMENT)
        for mine, theirs in pairs
    )


def _agreeing_ports(report: SectorReport, readings: list[PortSectors]) -> list[list[str]]:
    """Groups the ports that agree on a sector. A port without control lines is left out, since it has its own flag."""
    names = [one.port.name for one in readings if one.has_control_lines or one.effects(report.sector)]
    groups = defaultdict(list)
    for name in names if len(names) > 1 else report.ports:
        groups[next((first for first in groups if _agree(report.ports[first], report.ports[name])), name)].append(name)
    return list(groups.values())


def _disagreements(reports: list[SectorReport], readings: list[PortSectors]) -> Iterator[Flag]:
    by_groups = defaultdict(list)
    for report in reports:
        if len(groups := _agreeing_ports(report, readings)) > 1:
            by_groups[" against ".join(", ".join(group) for group in groups)].append(report.sector)
    for sides, sectors in by_groups.items():
        yield Flag("ports-disagree", f"{numbered('sector', sectors)}: {sides}", sectors)


def _described(sector: int, controls: ControlLines, readings: list[PortSectors]) -> list[str]:
    """Names a sector's control lines, and then its other effects in any port."""
    lines = controls.descriptions(sector)
    others = dict.fromkeys(word for reading in readings for word in reading.effects(sector))
    return [*lines, *(word for word in others if word not in lines.values())]


def _notes(readings: list[PortSectors]) -> list[str]:
    """Gives what loading the map has to say. A note that only some of the ports have names them."""
    by_note = defaultdict(list)
    for reading in readings:
        for note in reading.level.notes:
            by_note[note].append(reading.port.name)
    return [note if len(ports) == len(readings) else f"In {listing(ports)}: {note}" for note, ports in by_note.items()]


@dataclass(frozen=True)
class Inspector:
    chosen: Map
    files: InputFiles
    ports: list[Port]  # If it is empty, the usual ports are taken.
    options: dict[str, Any]
    lists_all: bool = False

    def _dolls(self, name: str, readings: list[PortSectors]) -> tuple[list[Doll], list[str]]:
        """Only the ports that run specials can follow a doll, and usually only those with conveyors are of interest."""
        able = [one for one in readings if one.runs_specials]
        ports = [one.port for one in able if self.ports or one.has_control_lines]
        chosen = self.chosen.model_copy(update={"name": name})
        return DollSurvey(chosen, self.files, ports, self.options).dolls() if ports else ([], [])

    def _pull(self, name: str, port: Port, x: float, y: float) -> float:
        """Gives the top speed of a player who starts near a point pusher, on whichever side that is greatest."""
        sides = [(x + FROM_A_SOURCE, y), (x, y + FROM_A_SOURCE), (x - FROM_A_SOURCE, y), (x, y - FROM_A_SOURCE)]
        document = {
            "port": port.name,
            "tics": NEAR_A_SOURCE_TICS,
            "options": self.options,
            "map": {"wad": self.chosen.wad, "name": name, "things": False, "specials": False},
            "sweep": {"mobjs": [{"player": {"kind": "player", "x": east, "y": north}} for east, north in sides]},
        }
        study = CheckedScenario(document, {}, name, self.files, lenient=True)
        return max(outcomes_of(Job(study), range(study.runs))["top_speed"].to_pylist())

    def _effects(
        self, name: str, reading: PortSectors, controls: ControlLines, rims: dict[int, np.ndarray]
    ) -> dict[int, Effect]:
        effects = sector_effects(reading, self.options, rims)
        for sector in reading.point_pusher_sectors & set(rims):
            if source := controls.source_in(sector):
                effects[sector] = replace(effects[sector], drift=self._pull(name, reading.port, *source))
        return effects

    def inspect(self, name: str) -> MapReport:
        readings = read_as(self.chosen, name, self.ports, self.files)
        reference = reference_among(readings, self.chosen, name)
        controls = ControlLines(reference)

        listed = sorted({*controls.aimed_at, *(sector for one in readings for sector in one.active)})
        rims = {sector: reference.rim_of(sector) for sector in listed}
        effects = {one.port.name: self._effects(name, one, controls, rims) for one in readings}
        dolls, notes = self._dolls(name, readings)
        doors = {stage.door for doll in dolls for stage in doll.stages if stage.door is not None}
        placed = range(len(reference.sectors)) if self.lists_all else doors.union(listed)
        places = places_of(reference.geometry, sorted(placed))
        reports = [
            SectorReport(
                **asdict(places[sector]),
                what=_described(sector, controls, readings),
                ports={port: own[sector] for port, own in effects.items()},
            )
            for sector in listed
        ]
        flags = [*controls.flags(readings), *_disagreements(reports, readings)]
        notes = [*_notes(readings), *notes, *([] if self.ports else better_game(reference))]
        lines = special_lines(reference.geometry) * self.lists_all
        return MapReport(
            name,
            list(effects),
            reports,
            dolls,
            list(places.values()),
            lines,
            flags,
            notes,
            Drawing(reference.outline, rims),
        )
