"""One map's sectors, as each of several ports loads them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...errors import InputError
from ...model import Files
from ..fixed import FRACUNIT, ORIG_FRICTION, ORIG_FRICTION_FACTOR
from ..formats.lumps import Contents
from ..formats.raw_map import WrongFormat
from ..level.control_lines import PUSHER_BIT, has_bit, read_point_pushers
from ..level.geometry import Geometry, read_geometry
from ..level.loading import endless_floor, read_raw_map
from ..level.outlines import outline_of, rim_of
from ..level.sector_types import read_sectors
from ..level.unsimulated import note_unsimulated
from ..ports.doom import DOOM
from ..ports.loading import Loading
from ..ports.port import Port
from ..ports.readers import MapFormat
from ..ports.registry import PORTS
from ..setup.xg.definitions import XgType, sector_types_in_lumps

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
    files: Files

    @cached_property
    def loading(self) -> Loading:
        return self.port.loading.numbered(self.geometry.numbering)

    @cached_property
    def sectors(self) -> np.ndarray:
        return read_sectors(self.geometry, self.port.loading)

    @cached_property
    def _has_friction(self) -> np.ndarray:
        """Marks the sectors whose friction acts with the default options. Only Boom's ice needs the friction bit."""
        sectors = self.sectors
        is_unusual = (sectors["friction"] != ORIG_FRICTION) | (sectors["move_factor"] != ORIG_FRICTION_FACTOR)
        return is_unusual & (sectors["has_friction"] | (not self.port.loading.has_control_lines))

    @cached_property
    def _xg_types(self) -> dict[int, XgType]:
        return sector_types_in_lumps(self.port, replace(endless_floor(), texts=self.geometry.texts), self.files)

    def xg_type(self, sector: int) -> XgType | None:
        return self._xg_types.get(int(self.sectors["special"][sector]))

    @property
    def active(self) -> list[int]:
        """These are the sectors that do anything to a player's movement."""
        marks = [self._has_friction, np.isin(self.sectors["special"], list(self._xg_types))]
        return np.flatnonzero(np.any([*marks, *(self.sectors[field] != 0 for field in EFFECTS)], axis=0)).tolist()

    def effects(self, sector: int) -> list[str]:
        words = [word for field, word in EFFECTS.items() if self.sectors[field][sector]]
        words += [f"XG type {self.sectors['special'][sector]}"] * bool(self.xg_type(sector))
        return ["friction", *words] if self._has_friction[sector] else words

    @property
    def has_control_lines(self) -> bool:
        return self.loading.has_control_lines

    @property
    def point_pusher_sectors(self) -> set[int]:
        return set(
            read_point_pushers(
                self.geometry, self.port.loading, has_bit(self.geometry.sectors, PUSHER_BIT, self.loading)
            )["sector"].tolist()
        )

    @property
    def outline(self) -> np.ndarray:
        return outline_of(self.geometry.lines)

    def rim_of(self, sector: int) -> np.ndarray:
        return rim_of(self.geometry.lines, sector)

    @property
    def runs_specials(self) -> bool:
        return self.port.is_game_port and self.geometry.numbering is MapFormat.DOOM

    def surface_of(self, sector: int) -> tuple[float, int]:
        """Gives a sector's friction and move factor."""
        record = self.sectors[sector]
        if (xg := self.xg_type(sector)) and "friction" in xg.values["flags"]:
            return xg.values["friction"], ORIG_FRICTION_FACTOR
        if not (self._has_friction[sector] or record["has_terrain"]):
            return ORIG_FRICTION / FRACUNIT, ORIG_FRICTION_FACTOR
        prefix = "" if record["has_friction"] or self._has_friction[sector] else "terrain_"
        return int(record[f"{prefix}friction"]) / FRACUNIT, int(record[f"{prefix}move_factor"])


def _usual_ports() -> list[Port]:
    """Nothing in a map of Doom's format says that it is for another game."""
    doom_format = DOOM.loading.reader.map_format
    return [
        one for one in PORTS.values() if one.roles == DOOM.roles or one.loading.reader.map_format is not doom_format
    ]


def read_as(contents: Contents, name: str, ports: list[Port], files: Files) -> list[PortSectors]:
    """Reads a map as each port does. If `ports` is empty, it takes each of the usual ports that can read the map."""
    lumps, geometries, readings = contents.map(name), {}, []
    damage, refusals = [], []
    for port in ports or _usual_ports():
        try:
            draft = read_raw_map(lumps, port.loading.reader)
            if draft.numbering not in geometries:
                geometries[draft.numbering] = read_geometry(lumps, draft, port.loading.reader, contents.texts)
            readings.append(PortSectors(port, geometries[draft.numbering], files))
        except WrongFormat as error:
            who = f"port {port.name} cannot" if ports else "no port can"
            refusals.append(InputError(f"{error}, which {who} read."))
        except InputError as error:
            damage.append(error)
    if (damage or refusals) and (ports or not readings):
        raise [*damage, *refusals][0]
    return readings


def reference_among(readings: list[PortSectors], contents: Contents, name: str) -> PortSectors:
    """Chooses the reading whose control lines are checked.

    A map in Doom's numbering is checked as Boom reads it, even for ports that have no control lines.
    """
    able = [one for one in readings if one.has_control_lines]
    if not able and readings[0].geometry.numbering is MapFormat.DOOM:
        able = [one for one in read_as(contents, name, [], readings[0].files) if one.has_control_lines]
    return [*able, *readings][0]


def notes_on(contents: Contents, name: str, reading: PortSectors) -> list[str]:
    """Names what the map has that is not simulated, and so is not listed."""
    lumps = contents.map(name)
    note_unsimulated(lumps, read_raw_map(lumps, reading.port.loading.reader), contents, reading.loading)
    return lumps.notes
