"""What a sector does to a player, found by running one on an endless floor that is like it."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ...scenarios.files import InputFiles
from ...scenarios.keys import spread
from ...sim.batch.values import NONE
from ...sim.doom.fixed import FRACUNIT, NORMAL_FRICTION, binary_angle
from ...sim.doom.level.loading import ENDLESS_CEILING, endless_floor
from ...sim.doom.setup.plan import DoomEnginePlan
from ...sim.doom.setup.settings import Settings
from ...sim.doom.setup.template import build_template
from ...sim.schema import validated
from .port_sectors import PortSectors

RUN_TICS, ALL_TICS = 3500, 35000  # long enough to reach top speed, and then to stop, on all but the smoothest ice
IDLER = {"kind": "player"}
RUNNER = IDLER | {"input": [{"tics": RUN_TICS, "move": "run"}]}
WAIT = 35  # before a timed run, since some ports hold a player still when a level starts
CROSSER = IDLER | {"input": [{"tics": WAIT}, {"tics": ALL_TICS, "move": "run"}]}
EDGES = {"x": ("west", "east"), "y": ("south", "north")}
_IRRELEVANT = ("floor", "false_ceiling", "tag", "damage", "dial", "has_sky", "is_lift", "is_unsimulated")
_HARMFUL = ("kills_players", "kills_monsters", "is_scalding")


@dataclass(frozen=True)
class Effect:
    """Of one sector in one port. What does not happen in `ALL_TICS` is None."""

    friction: float
    move_factor: int
    top_speed: float  # of a run from rest, with the push if there is one
    slide: float | None  # from there
    drift: float  # the speed that a player who holds no key reaches
    heading: float | None  # of the drift, in degrees
    width: float  # of the sector, along the axis of the drift or else its longer side
    run_tics: int | None  # to go so far, from standing on it
    ride_tics: int | None  # to be carried so far, with no key held

    @property
    def is_unusual(self) -> bool:
        return self.friction != NORMAL_FRICTION / FRACUNIT or self.drift > 0


def _width(rim: np.ndarray, heading: float | None) -> float:
    across, up = np.ptp(rim.reshape(-1, 2), axis=0).tolist() if len(rim) else (0, 0)
    return max(across, up) if heading is None else up if 45 < heading % 180 < 135 else across


def as_endless(reading: PortSectors, sector: int) -> np.ndarray:
    """A table of one sector, with only what moves a player on its floor. Sectors that act alike then are alike."""
    record, lines = reading.sectors[[sector]], reading.geometry.lines
    record["special"] *= bool(reading.xg_type(sector))
    record["surface"] = (record["surface"] - record["floor"]) * (record["has_water"] | record["is_wet"])
    if (pushing := record["pushing_line"][0]) != NONE:
        degrees = math.degrees(math.atan2(lines["dy"][pushing], lines["dx"][pushing]))
        record["flow_angle"] = record["gust_angle"] = binary_angle(degrees)
    for name in (*_IRRELEVANT, *_HARMFUL):
        record[name] = 0
    record["ceiling"], record["pushing_line"] = ENDLESS_CEILING, NONE
    return record


@dataclass(frozen=True)
class Surface:
    reading: PortSectors
    options: dict[str, Any]
    sector: np.ndarray  # as `as_endless` gives it
    friction: float
    move_factor: int

    def _run(self, player: dict[str, Any], tics: int, **goal: np.ndarray) -> dict[str, list[Any]]:
        """A world for each place of the goal's one edge."""
        document = {"port": self.reading.port.name, "tics": tics, "options": self.options, "mobjs": {"player": player}}
        settings = validated(Settings, document | ({"goal": dict.fromkeys(goal, 0)} if goal else {}))
        for edge, places in goal.items():
            spread(settings, ("goal", edge), places)
        level = replace(endless_floor(), sectors=self.sector, texts=self.reading.geometry.texts)
        blueprint = build_template(settings, self.reading.port, InputFiles(Path()), lenient=True, level=level)
        columns = DoomEnginePlan(blueprint, max(map(len, goal.values()), default=1)).outcomes(vector=True).columns
        return {
            name: np.ma.array(one.data, mask=False if one.is_absent is None else one.is_absent).tolist()
            for name, one in columns.items()
        }

    def _crossing_tics(self, player: dict[str, Any], start_tic: int, widths: list[float]) -> list[int | None]:
        """Until it has gone so far along the axis that is nearest to the way that it goes."""
        start, end = self._run(player, start_tic), self._run(player, RUN_TICS)
        axis = max("xy", key=lambda axis: abs(end[axis][0]))
        way = end[axis][0] - start[axis][0]
        goal = {EDGES[axis][way < 0]: start[axis][0] + np.copysign(widths, way)}
        tics = self._run(player, ALL_TICS, **goal)["goal_tic"]
        return [None if tic is None else max(tic - start_tic, 0) for tic in tics]

    def effects(self, rims: list[np.ndarray]) -> list[Effect]:
        """For sectors of these outlines."""
        idle = self._run(IDLER, RUN_TICS)
        drift = idle["top_speed"][0]
        heading = math.degrees(math.atan2(idle["y"][0], idle["x"][0])) % 360 if drift else None
        run, widths = self._run(RUNNER | {"angle": heading or 0}, ALL_TICS), [_width(rim, heading) for rim in rims]
        runs = self._crossing_tics(CROSSER | {"angle": heading or 0}, WAIT, widths)
        rides = self._crossing_tics(IDLER, 0, widths) if drift else [None] * len(rims)
        shared = self.friction, self.move_factor, run["top_speed"][0], run["coast_distance"][0], drift, heading
        return [Effect(*shared, *crossing) for crossing in zip(widths, runs, rides, strict=True)]
