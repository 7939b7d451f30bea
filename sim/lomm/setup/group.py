"""The memory of some worlds, and stepping them by hand."""

import numpy as np

from ...batch.plan import BaseFleet
from ...batch.stepping import BaseWorlds
from ...batch.values import NEVER, NONE
from ...errors import InputError, SettingError, unknown
from ...jit import loader
from ...jit.structs import allocate, dtype_of, point
from ..observe.columns import ROW_FORMAT
from ..state import KEPT_ACROSS, KEPT_IN_A_SQUARE, Clearance, Fleet, Grid, Level, Player, World
from .grids import one_cell
from .levels import FIRST_WORLD, HIGHS, LOWS, bounds_of
from .template import WorldTemplate, turning

KERNEL_SOURCES = (
    "lomm/entries.py",
    "lomm/state.py",
    "lomm/play/*.py",
    "lomm/fast/*.py",
    "lomm/observe/__init__.py",
    "lomm/observe/outcomes.py",
    "lomm/observe/reporting.py",
    "batch/row_record.py",
    "batch/values.py",
)
PROGRAM = loader.Program("lomm", "mobjsim.sim.lomm.entries", Fleet, KERNEL_SOURCES)
COMMAND_LIMITS = {"forward": 1, "side": 1, "turn": 180}
BUTTONS = ("jump", "walk", "crouch")
INPUTS = (*COMMAND_LIMITS, *BUTTONS)


def bytes_per_world(blueprint: WorldTemplate) -> int:
    own = dtype_of(Player).itemsize * len(blueprint.labels.names) + blueprint.scenery.swept_faces(FIRST_WORLD).nbytes
    return own + sum(sheet.template.nbytes for sheet in blueprint.sheets.values() if sheet.varying)


class LommFleet(BaseFleet):
    row_format = ROW_FORMAT

    def __init__(self, blueprint: WorldTemplate, size: int, *, vector: bool) -> None:
        players, self._scenery = len(blueprint.labels.names), blueprint.scenery
        super().__init__(PROGRAM, allocate(World, size), players, blueprint.sheets, blueprint.labels)
        self.players, self._levels = allocate(Player, size, players), allocate(Level, size, 1)
        self._swept = one_cell(size, self._scenery.swept_faces(FIRST_WORLD).size)
        self._indexes = self._scenery.grids(blueprint.reach) + [self._swept] * bool(self._scenery.swept)
        self._grids = allocate(Grid, size, len(self._indexes))
        for column, index in enumerate(self._indexes):
            index.describe_in(self._grids[:, column])
        self._kept = allocate(Clearance, KEPT_ACROSS**2 * KEPT_IN_A_SQUARE * blueprint.can_share_clearances)
        point(self.record, "kept", self._kept)
        self.record["may_cruise"], self.record["nowhere"]["west"] = vector, np.inf

    def aim_worlds(self) -> None:
        point(self.worlds, "players", self.players)
        point(self._levels[:, 0], "grids", self._grids)
        for column, players in enumerate(self.players.T):
            point(players, "level", self._levels)
            for field in "steps", "body_parts":
                point(players, field, self.settings[field])
            for field in "rules", "setup":
                point(players, field, self.settings[field][:, column:])

    def own_tables(self) -> list[np.ndarray]:
        return [*super().own_tables(), self.players, self._levels, self._swept.faces, self._swept.entries]

    def _lay_levels(self, first: int, count: int) -> None:
        levels, faces = self._levels[:, 0], self._swept.faces
        faces[:count] = self._scenery.swept_faces(slice(first, first + count))
        self._swept.entries["high"] = faces["high"]
        levels["floor"] = self.settings["level"]["floor"][:, 0]
        parts = [bounds_of(faces), *(shared.bounds for shared in self._scenery.shared)]
        for names, outermost in (LOWS, np.min), (HIGHS, np.max):
            for name in names:
                levels[name] = outermost(np.broadcast_arrays(*(bounds[name] for bounds in parts)), axis=0)

    def start(self, first: int, count: int) -> None:
        super().start(first, count)
        self._lay_levels(first, count)
        self.players[...] = allocate(Player, 1)
        self.aim_worlds()
        if (stranded := self.call("start")) != NONE:
            problem = "the mesh has nothing to stand on at its x and y. Check map.up and map.scale, or give z."
            raise SettingError(f"mobjs.{self.labels.names[stranded]}", problem)


class LommWorlds(BaseWorlds[LommFleet]):
    def command(self, **inputs: np.ndarray) -> None:
        for name, values in inputs.items():
            if name not in INPUTS:
                raise InputError(unknown("input", name, INPUTS))
            if name in BUTTONS and not np.isin(values, (0, 1)).all():
                raise InputError(f"{name} should be 0 or 1.")
            if name in COMMAND_LIMITS and not np.all(np.abs(values) <= COMMAND_LIMITS[name]):
                raise InputError(f"{name} should be from -{COMMAND_LIMITS[name]} to {COMMAND_LIMITS[name]}.")
        keys = dict.fromkeys(INPUTS, 0) | inputs
        for name, values in (keys | turning(keys["turn"])).items():
            self.fleet.players["command"][name] = values
        self.fleet.players["next_step_tic"] = NEVER
