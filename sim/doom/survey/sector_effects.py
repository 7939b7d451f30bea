"""What a sector does to a player, found by running one on an endless floor that is like it."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...batch.swept_table import SweptTable
from ...batch.values import NONE
from ...jit.structs import allocate
from ...schema import validated
from ..fixed import FRACUNIT, ORIG_FRICTION, binary_angle
from ..level.loading import ENDLESS_CEILING, endless_floor
from ..level.records import MapSector
from ..setup.build_template import build_template
from ..setup.plan import DoomEnginePlan
from ..setup.settings import Settings
from .port_sectors import PortSectors

RUN_TICS, ALL_TICS = 3500, 35000  # long enough to reach top speed, and then to stop, on all but the smoothest ice
IDLER = {"kind": "player"}
RUNNER = IDLER | {"input": [{"tics": RUN_TICS, "move": "run"}]}
WAIT = 35  # before a timed run, since some ports hold a player still when a level starts
CROSSER = IDLER | {"input": [{"tics": WAIT}, {"tics": ALL_TICS, "move": "run"}]}
EDGES = {"x": ("west", "east"), "y": ("south", "north")}


@dataclass(frozen=True)
class Effect:
    """What one sector does to a player in one port. A figure is None if it does not happen in `ALL_TICS`."""

    friction: float
    move_factor: int
    top_speed: float  # of a run from rest, with the push if there is one
    slide: float | None  # from that speed, once the keys are released
    drift: float  # the speed that a player who holds no key reaches
    heading: float | None  # of the drift, in degrees
    width: float  # of the sector, along the axis of the drift or else its longer side
    run_tics: int | None  # to run across that width, from rest
    ride_tics: int | None  # to be carried across it, with no key held

    @property
    def is_unusual(self) -> bool:
        return self.friction != ORIG_FRICTION / FRACUNIT or self.drift > 0


def _width(rim: np.ndarray, heading: float | None) -> float:
    across, up = np.ptp(rim.reshape(-1, 2), axis=0).tolist() if len(rim) else (0, 0)
    return max(across, up) if heading is None else up if 45 < heading % 180 < 135 else across


def _as_endless(reading: PortSectors, sector: int) -> np.ndarray:
    """Gives a sector that keeps only what moves a player on its floor, and after it the control sector of its water.

    Sectors that act alike then have equal records, and are measured only once.
    """
    table, lines = SweptTable(MapSector, reading.sectors[[sector, sector]]), reading.geometry.lines
    own = reading.sectors[sector]
    if (pushing := own["pushing_line"]) != NONE:
        angle = binary_angle(math.degrees(math.atan2(lines["dy"][pushing], lines["dx"][pushing])))
        table.put(0, flow_angle=angle, gust_angle=angle, pushing_line=NONE)
    surface = reading.sectors["floor"][own["heightsec"]] if own["has_water"] else own["flat_surface"]
    depth = (surface - own["floor"]) * (own["has_water"] | own["is_wet"])
    table.template[1] = allocate(MapSector, 1)[0]
    table.put(1, floor=depth)
    table.put(0, floor=0, ceiling=ENDLESS_CEILING, heightsec=1, flat_surface=depth, has_sky=False)
    table.put(0, special=own["special"] * bool(reading.xg_type(sector)), tag=0)
    table.put(0, is_lift=False, is_unsimulated=False, door_tic=0)
    table.put(0, damage=0, terrain_damage=0, kills_players=False, kills_monsters=False, is_scalding=False)
    table.put(0, acts_without_type=own["flow"] != 0)
    return table.template


@dataclass(frozen=True)
class _Surface:
    reading: PortSectors
    options: dict[str, Any]
    sector: np.ndarray  # as `_as_endless` gives it
    friction: float
    move_factor: int

    def _run(self, player: dict[str, Any], tics: int, **goal: np.ndarray) -> dict[str, list[Any]]:
        """Gives the outcomes by column. If an edge of the goal is given, there is a world for each of its places."""
        document = {"port": self.reading.port.name, "tics": tics, "options": self.options, "mobjs": {"player": player}}
        settings = validated(Settings, document | ({"goal": dict.fromkeys(goal, 0)} if goal else {}))
        for edge, places in goal.items():
            setattr(settings.goal, edge, places)
        own = self.reading.level
        level = replace(endless_floor(), sectors=self.sector, texts=own.texts, loading=own.loading, rules=own.rules)
        template = build_template(settings, self.reading.port, self.reading.files, lenient=True, level=level)
        columns = DoomEnginePlan(template, max(map(len, goal.values()), default=1)).outcomes(vector=True).columns
        return {
            name: np.ma.array(one.data, mask=False if one.is_absent is None else one.is_absent).tolist()
            for name, one in columns.items()
        }

    def _crossing_tics(self, player: dict[str, Any], start_tic: int, widths: list[float]) -> list[int | None]:
        """Gives the tics until the player has covered each width, along the axis that is nearest to its heading."""
        start, end = self._run(player, start_tic), self._run(player, RUN_TICS)
        axis = max("xy", key=lambda axis: abs(end[axis][0]))
        way = end[axis][0] - start[axis][0]
        goal = {EDGES[axis][way < 0]: start[axis][0] + np.copysign(widths, way)}
        tics = self._run(player, ALL_TICS, **goal)["goal_tic"]
        return [None if tic is None else max(tic - start_tic, 0) for tic in tics]

    def effects(self, rims: list[np.ndarray]) -> list[Effect]:
        """Gives the effect for a sector with each of these outlines."""
        idle = self._run(IDLER, RUN_TICS)
        drift = idle["top_speed"][0]
        heading = math.degrees(math.atan2(idle["y"][0], idle["x"][0])) % 360 if drift else None
        run, widths = self._run(RUNNER | {"angle": heading or 0}, ALL_TICS), [_width(rim, heading) for rim in rims]
        runs = self._crossing_tics(CROSSER | {"angle": heading or 0}, WAIT, widths)
        rides = self._crossing_tics(IDLER, 0, widths) if drift else [None] * len(rims)
        shared = self.friction, self.move_factor, run["top_speed"][0], run["coast_distance"][0], drift, heading
        return [Effect(*shared, *crossing) for crossing in zip(widths, runs, rides, strict=True)]


def sector_effects(reading: PortSectors, options: dict[str, Any], rims: dict[int, np.ndarray]) -> dict[int, Effect]:
    """Measures each sector that `rims` gives an outline for."""
    records, alike, effects = {sector: _as_endless(reading, sector) for sector in rims}, defaultdict(list), {}
    for sector, record in records.items():
        alike[record[0].item()].append(sector)
    for sectors in alike.values():
        surface = _Surface(reading, options, records[sectors[0]], *reading.surface_of(sectors[0]))
        effects |= zip(sectors, surface.effects([rims[sector] for sector in sectors]), strict=True)
    return effects
