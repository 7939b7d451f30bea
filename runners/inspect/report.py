"""A map's friction sectors, conveyors and pushers, and what each does in each port."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...scenarios.checked_scenario import CheckedScenario
from ...scenarios.files import InputFiles
from ...sim.doom.level.control_lines import read_point_pushers
from ...sim.doom.level.outlines import rim_of
from ...sim.doom.ports.port import Port
from ...sim.doom.ports.readers import MapFormat
from ...sim.doom.setup.maps import Map, contents_of
from ..common.wording import numbered
from ..execution.blocks import Job, outcomes_of
from .lints import ControlLines, Flag
from .port_sectors import PortSectors, notes_on, read_as
from .sector_effects import Effect, Surface, as_endless

AGREEMENT = 0.05  # figures agree if they differ by less than this share, or than this much
FROM_A_SOURCE, NEAR_A_SOURCE_TICS = 64, 350  # where a player is put to feel a point pusher, and for how long


@dataclass(frozen=True)
class SectorReport:
    sector: int
    tag: int
    type: int
    what: list[str]
    ports: dict[str, Effect]


@dataclass(frozen=True)
class MapReport:
    map: str
    ports: list[str]
    sectors: list[SectorReport]
    flags: list[Flag]
    notes: list[str]
    lines: np.ndarray


def _agree(one: Effect, other: Effect) -> bool:
    pairs = ((getattr(one, name), getattr(other, name)) for name in ("top_speed", "slide", "drift"))
    return all(
        mine is theirs if None in (mine, theirs) else math.isclose(mine, theirs, rel_tol=AGREEMENT, abs_tol=AGREEMENT)
        for mine, theirs in pairs
    )


def _agreeing_ports(report: SectorReport, readings: list[PortSectors]) -> list[list[str]]:
    """The ports that agree on a sector. That one has no control lines at all is said once, and not for each."""
    names = [one.port.name for one in readings if one.loading.has_control_lines or one.effects(report.sector)]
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
    """Its control lines, and then what else it has in any port."""
    lines = controls.descriptions(sector)
    others = dict.fromkeys(word for reading in readings for word in reading.effects(sector))
    return [*lines, *(word for word in others if word not in lines.values())]


@dataclass(frozen=True)
class Inspector:
    chosen: Map
    files: InputFiles
    ports: list[Port]  # none for the usual ones
    options: dict[str, Any]

    def _pull(self, name: str, port: Port, x: float, y: float) -> float:
        """The top speed of a player who is put down near a point pusher, on whichever side that is greatest."""
        sides = [(x + FROM_A_SOURCE, y), (x, y + FROM_A_SOURCE), (x - FROM_A_SOURCE, y), (x, y - FROM_A_SOURCE)]
        document = {
            "port": port.name,
            "tics": NEAR_A_SOURCE_TICS,
            "options": self.options,
            "map": {"wad": self.chosen.wad, "name": name},
            "sweep": {"mobjs": [{"player": {"kind": "player", "x": east, "y": north}} for east, north in sides]},
        }
        study = CheckedScenario(document, {}, name, self.files, lenient=True)
        return max(outcomes_of(Job(study), range(study.runs))["top_speed"].to_pylist())

    def _effects(
        self, name: str, reading: PortSectors, controls: ControlLines, rims: dict[int, np.ndarray]
    ) -> dict[int, Effect]:
        records = {sector: as_endless(reading, sector) for sector in rims}
        alike, effects = defaultdict(list), {}
        for sector, record in records.items():
            alike[record[0].item()].append(sector)
        for sectors in alike.values():
            surface = Surface(reading, self.options, records[sectors[0]], *reading.surface_of(sectors[0]))
            effects |= zip(sectors, surface.effects([rims[sector] for sector in sectors]), strict=True)
        for sector in set(read_point_pushers(reading.geometry, reading.port.loading)["sector"].tolist()) & set(rims):
            if source := controls.source_in(sector):
                effects[sector] = replace(effects[sector], drift=self._pull(name, reading.port, *source))
        return effects

    def inspect(self, name: str) -> MapReport:
        """A map in Doom's numbering is checked as Boom reads it, even for ports that have no control lines."""
        contents = contents_of(self.chosen, self.files)
        readings = read_as(contents, name, self.ports)
        wired = [one for one in readings if one.loading.has_control_lines]
        if not wired and readings[0].geometry.numbering is MapFormat.DOOM:
            wired = [one for one in read_as(contents, name, []) if one.loading.has_control_lines]
        reference = [*wired, *readings][0]
        controls, geometry = ControlLines(reference), reference.geometry

        listed = sorted({*controls.aimed_at, *(sector for one in readings for sector in one.active)})
        rims = {sector: rim_of(geometry.lines, sector) for sector in listed}
        effects = {one.port.name: self._effects(name, one, controls, rims) for one in readings}
        reports = [
            SectorReport(
                sector,
                tag,
                special,
                _described(sector, controls, readings),
                {port: own[sector] for port, own in effects.items()},
            )
            for sector, (tag, special) in zip(
                listed, geometry.sectors[["tag", "special"]][listed].tolist(), strict=True
            )
        ]
        flags = [*controls.flags(readings), *_disagreements(reports, readings)]
        return MapReport(name, list(effects), reports, flags, notes_on(contents, name, reference), geometry.lines)
