"""One map's sectors, as each of several ports loads them."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from ...scenarios.files import InputFiles
from ...sim.doom.fixed import FRACUNIT, NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from ...sim.doom.formats.lumps import Contents
from ...sim.doom.formats.raw_map import WrongFormat
from ...sim.doom.level.geometry import Geometry, read_geometry
from ...sim.doom.level.loading import endless_floor, read_raw_map
from ...sim.doom.level.sector_types import read_sectors
from ...sim.doom.level.unsimulated import note_unsimulated
from ...sim.doom.ports.doom import DOOM
from ...sim.doom.ports.loading import Loading
from ...sim.doom.ports.port import Port
from ...sim.doom.ports.registry import PORTS
from ...sim.doom.setup.xg.definitions import XgType, gather_types
from ...sim.doom.setup.xg.settings import Xg
from ...sim.errors import InputError

EFFECTS = {
    "has_terrain": "terrain",
    "has_conveyor": "conveyor",
    "is_ridden": "conveyor",
    "has_wind": "wind",
    "gust": "wind",
    "has_current": "current",
    "flow": "current",
}


@dataclass(frozen=True)
class PortSectors:
    port: Port
    geometry: Geometry

    @cached_property
    def loading(self) -> Loading:
        return self.port.loading.numbered(self.geometry.numbering)

    @cached_property
    def sectors(self) -> np.ndarray:
        return read_sectors(self.geometry, self.port.loading)

    @cached_property
    def _has_friction(self) -> np.ndarray:
        """With the default options. A game that has no control lines needs no mark for its ice."""
        sectors = self.sectors
        is_unusual = (sectors["friction"] != NORMAL_FRICTION) | (sectors["move_factor"] != NORMAL_MOVE_FACTOR)
        return is_unusual & (sectors["has_friction"] | (not self.port.loading.has_control_lines))

    @cached_property
    def _xg_types(self) -> dict[int, XgType]:
        level = replace(endless_floor(), texts=self.geometry.texts)
        return gather_types(Xg(), level, InputFiles(Path())).sectors if "xg" in self.port.abilities else {}

    def xg_type(self, sector: int) -> XgType | None:
        return self._xg_types.get(int(self.sectors["special"][sector]))

    @property
    def active(self) -> list[int]:
        """The sectors that do anything to a player's movement."""
        marks = [self._has_friction, np.isin(self.sectors["special"], list(self._xg_types))]
        return np.flatnonzero(np.any([*marks, *(self.sectors[field] != 0 for field in EFFECTS)], axis=0)).tolist()

    def effects(self, sector: int) -> list[str]:
        words = [word for field, word in EFFECTS.items() if self.sectors[field][sector]]
        words += [f"XG type {self.sectors['special'][sector]}"] * bool(self.xg_type(sector))
        return ["friction", *words] if self._has_friction[sector] else words

    def surface_of(self, sector: int) -> tuple[float, int]:
        """Its friction and move factor."""
        record = self.sectors[sector]
        if (xg := self.xg_type(sector)) and "friction" in xg.values["flags"]:
            return xg.values["friction"], NORMAL_MOVE_FACTOR
        if not (self._has_friction[sector] or record["has_terrain"]):
            return NORMAL_FRICTION / FRACUNIT, NORMAL_MOVE_FACTOR
        prefix = "" if record["has_friction"] or self._has_friction[sector] else "terrain_"
        return int(record[f"{prefix}friction"]) / FRACUNIT, int(record[f"{prefix}move_factor"])


def _usual_ports() -> list[Port]:
    """Nothing in a map of Doom's format says that it is for another game."""
    doom_format = DOOM.loading.reader.map_format
    return [
        one for one in PORTS.values() if one.roles == DOOM.roles or one.loading.reader.map_format is not doom_format
    ]


def read_as(contents: Contents, name: str, ports: list[Port]) -> list[PortSectors]:
    """With no `ports`, as each of the usual ones that can. Those that number specials alike share one geometry."""
    lumps, geometries, readings = contents.map(name), {}, []
    damage, refusals = [], []
    for port in ports or _usual_ports():
        try:
            draft = read_raw_map(lumps, port.loading.reader)
            if draft.numbering not in geometries:
                geometries[draft.numbering] = read_geometry(lumps, draft, port.loading.reader, contents.texts)
            readings.append(PortSectors(port, geometries[draft.numbering]))
        except WrongFormat as error:
            who = f"port {port.name} cannot" if ports else "no port can"
            refusals.append(InputError(f"{error}, which {who} read."))
        except InputError as error:
            damage.append(error)
    if (damage or refusals) and (ports or not readings):
        raise [*damage, *refusals][0]
    return readings


def notes_on(contents: Contents, name: str, reading: PortSectors) -> list[str]:
    """What the map has that is not simulated, and so is not listed."""
    lumps = contents.map(name)
    note_unsimulated(lumps, read_raw_map(lumps, reading.port.loading.reader), contents, reading.loading)
    return lumps.notes
