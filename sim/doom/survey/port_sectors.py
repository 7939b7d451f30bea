"""One map's sectors, as each of several ports loads them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...errors import InputError
from ...model import Files
from ..fixed import FRACUNIT, ORIG_FRICTION, ORIG_FRICTION_FACTOR
from ..formats.raw_map import WrongFormat
from ..level.geometry import Geometry
from ..level.loading import LoadedLevel, endless_floor, load_level
from ..level.outlines import outline_of, rim_of
from ..ports.doom import DOOM
from ..ports.loading import Loading
from ..ports.port import Port
from ..ports.readers import MapFormat
from ..ports.registry import PORTS
from ..setup.maps import Map, contents_of
from ..setup.xg.definitions import XgType, sector_types_in_lumps
from ..state.specials import FIRST_SECTOR_BIT

LIGHTS_AND_SECRETS = (0, 1, 2, 3, 8, 9, 12, 13, 17)  # These sector types move nothing in any game.
EFFECTS = {
    "has_terrain": "terrain",
    "has_conveyor": "conveyor",
    "is_ridden": "conveyor",
    "scrolled": "conveyor",
    "thrusted": "thruster",
    "has_wind": "wind",
    "gust": "wind",
    "has_current": "current",
    "flow": "current",
}


@dataclass(frozen=True)
class PortSectors:
    port: Port
    level: LoadedLevel  # This is the one that a run of the port steps.
    files: Files

    @property
    def geometry(self) -> Geometry:
        assert self.level.geometry
        return self.level.geometry

    @property
    def loading(self) -> Loading:
        return self.level.loading or self.port.loading

    @property
    def sectors(self) -> np.ndarray:
        return self.level.sectors

    @cached_property
    def _has_friction(self) -> np.ndarray:
        """Marks the sectors whose friction acts with the default options. Only Boom's ice needs the friction bit."""
        sectors = self.sectors
        is_unusual = (sectors["friction"] != ORIG_FRICTION) | (sectors["move_factor"] != ORIG_FRICTION_FACTOR)
        return is_unusual & (sectors["has_friction"] | (not self.loading.has_control_lines))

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
        return set(self.level.point_pushers["sector"].tolist())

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


def read_as(chosen: Map, name: str, ports: list[Port], files: Files) -> list[PortSectors]:
    """Loads a map as each port does. If `ports` is empty, it takes each of the usual ports that can read the map."""
    readings, damage, refusals = [], [], []
    for port in ports or _usual_ports():
        try:
            readings.append(PortSectors(port, load_level(contents_of(chosen, files, port), name, port.loading), files))
        except WrongFormat as error:
            who = f"port {port.name} cannot" if ports else "no port can"
            refusals.append(InputError(f"{error}, which {who} read."))
        except InputError as error:
            damage.append(error)
    if (damage or refusals) and (ports or not readings):
        raise [*damage, *refusals][0]
    return readings


def reference_among(readings: list[PortSectors], chosen: Map, name: str) -> PortSectors:
    """Chooses the reading whose control lines are checked.

    A map in Doom's numbering is checked as Boom reads it, even for ports that have no control lines.
    """
    able = [one for one in readings if one.has_control_lines]
    if not able and readings[0].geometry.numbering is MapFormat.DOOM:
        able = [one for one in read_as(chosen, name, [], readings[0].files) if one.has_control_lines]
    return [*able, *readings][0]


def _misfits(geometry: Geometry, port: Port) -> int:
    """Counts the map's types of thing and of sector that mean nothing in a port."""
    numbers = {facts.number for facts in port.kinds.values()} | port.loading.inert_things
    sector_types = set(geometry.sectors["special"].tolist()) - {*LIGHTS_AND_SECRETS, *port.loading.sector_types}
    sector_types -= {port.loading.tagged_current_type}
    if port.loading.sector_bits:
        sector_types = {one for one in sector_types if one < FIRST_SECTOR_BIT}
    return len(set(geometry.things["type"].tolist()) - numbers) + len(sector_types)


def better_game(reading: PortSectors) -> list[str]:
    """Suggests Heretic or Strife, if the numbers in a map of Doom's format fit that game far better than Doom."""
    if reading.geometry.numbering is not MapFormat.DOOM:
        return []
    misfits = {name: _misfits(reading.geometry, PORTS[name]) for name in ("mbf21", "heretic", "strife")}
    best = min(misfits, key=misfits.__getitem__)
    if 2 * misfits[best] >= misfits["mbf21"]:
        return []
    return [f"{reading.level.title} has the things and sector types of {best.title()}, so give --ports {best}."]
