"""A level and its mobjs as pictures show them. It only reads a world's tables, so no kernel is compiled for it."""

import numpy as np

from ..batch.values import NONE
from ..model import Frame, Mobjs, Scene, Sectors
from .fixed import FRACUNIT, FULL_TURN, ORIG_FRICTION, TICS_IN_A_SECOND
from .level.outlines import outline_of
from .setup.columns import SPEED, UNITS
from .setup.group import WorldGroup
from .setup.row_buffer import name_columns
from .setup.template import WorldTemplate
from .state.flags import MF_MISSILE, MIF_DOLL, MIF_REMOVED
from .state.script import GoalSort

LENGTHS = ("x", "y", "z", "radius", "height")
GOAL_EDGES = ("west", "east", "south", "north", "low", "high")
ROLES = ("doll", "player", "missile", "monster", "thing")


def _vectors(table: np.ndarray, name: str) -> np.ndarray:
    return np.column_stack([table[f"{name}_x"], table[f"{name}_y"]]) / FRACUNIT


def _thrusts(table: np.ndarray, name: str) -> np.ndarray:
    radians = table[f"{name}_angle"] * (2 * np.pi / FULL_TURN)
    return np.column_stack([np.cos(radians), np.sin(radians)]) * table[name][:, np.newaxis] / FRACUNIT


class DoomWatcher:
    """The short cuts are off, so every mobj is in the world's own pool, with all its fields up to date."""

    def __init__(self, template: WorldTemplate) -> None:
        self._template, self._group = template, WorldGroup(template, 1, vector=False)
        self._group.start(0, 1)
        self._newest, self._seen = NONE, list[np.ndarray]()

    def _table(self, name: str) -> np.ndarray:
        return (self._group.state if name in self._group.state else self._group.settings)[name][0]

    def _frictions(self) -> np.ndarray:
        sectors, fixed_parts, rules = self._table("sectors"), self._table("sector_defs"), self._table("rules")[0]
        has_own = sectors["has_friction"] | fixed_parts["has_old_friction"] & rules["old_sector_types_have_friction"]
        raw = np.where(fixed_parts["has_terrain"], fixed_parts["terrain_friction"], ORIG_FRICTION)
        raw = np.where(has_own, sectors["friction"], raw)
        if not (rules["players_store_friction"] or rules["friction_is_looked_up"]):
            raw = sectors["friction"]  # Raven's games take it from the sector, with no switch.
        elif not rules["variable_friction"] or rules["friction_is_suspended"]:
            raw[:] = ORIG_FRICTION
        frictions = np.where(raw == ORIG_FRICTION, rules["base_friction"], raw) / FRACUNIT
        if "xg" not in self._template.port.abilities:
            return frictions
        frictions = np.where(has_own, fixed_parts["real_friction"], frictions)
        for sector, index in enumerate(self._table("xg_sectors")["sector_type"].tolist()):
            if index != NONE and (xg_type := self._table("sector_types")[index])["has_friction"]:
                frictions[sector] = xg_type["friction"]
        return frictions

    def _planes(self) -> np.ndarray:
        sectors = self._table("sectors")
        return np.column_stack([sectors["floor"] / FRACUNIT, sectors["ceiling"] / FRACUNIT, self._frictions()])

    def scene(self) -> Scene:
        level, setup, fixed_parts = self._template.level, self._table("setup")[0], self._table("sector_defs")
        lines = level.tables["lines"] if level.count("lines") else None
        sides = np.zeros((0, 2), np.int32) if lines is None else np.column_stack([lines["front"], lines["back"]])
        pushes = {
            "conveyor": _vectors(self._table("sectors"), "carry"),
            "wind": _vectors(fixed_parts, "wind") + _thrusts(fixed_parts, "gust"),
            "current": _vectors(fixed_parts, "current") + _vectors(fixed_parts, "ride") + _thrusts(fixed_parts, "flow"),
        }
        floors, ceilings, frictions = self._planes().T
        has_box, index = setup["has_goal"] and setup["goal_sort"] == GoalSort.BOX, int(setup["goal_index"])
        player = self._template.port.kinds["player"]
        rim = np.flatnonzero((sides == index).sum(axis=1) == 1).tolist()
        return Scene(
            UNITS,
            SPEED,
            TICS_IN_A_SECOND,
            1,
            np.zeros((0, 4)) if lines is None else outline_of(lines),
            (player.radius, player.height),
            Sectors(sides, fixed_parts["tag"].copy(), floors, ceilings, frictions, pushes, ORIG_FRICTION / FRACUNIT),
            endless_floor=floors[0] if lines is None else None,
            goal_box=tuple(float(setup[edge]) / FRACUNIT for edge in GOAL_EDGES) if has_box else None,
            goal_lines={GoalSort.LINE: [index], GoalSort.SECTOR: rim}.get(setup["goal_sort"], []),
        )

    def frame_at(self, tic: int) -> Frame:
        self._group.advance(tic)
        world, planes = self._group.worlds[0], self._planes()
        pool = self._table("mobjs")[: world["mobjs_used"]]
        slots = np.flatnonzero(pool["intflags"] & MIF_REMOVED == 0)
        slots = slots[np.argsort(pool["serial"][slots], kind="stable")]
        numbers = pool["serial"][slots]
        if len(numbers) and numbers[-1] > self._newest:
            self._seen.append(pool[slots[numbers > self._newest]])
            self._newest = numbers[-1]
        columns = {name: pool[name][slots] / FRACUNIT for name in LENGTHS} | {
            "angle": pool["angle"][slots] * (360 / FULL_TURN),
            "health": pool["health"][slots],
            "friction": planes[pool["sector"][slots], 2],
        }
        return Frame(int(world["tic"]), numbers, columns, planes)

    def mobjs(self, numbers: np.ndarray) -> Mobjs:
        seen = np.concatenate(self._seen)
        seen = seen[seen["serial"].searchsorted(numbers)]
        columns = name_columns(self._template, seen["label"], seen["spawnpoint"], seen["serial"], seen["type"])
        names, groups, kinds = (np.array(one.choices, object)[one.data].tolist() for one in columns.values())
        info = self._table("mobjinfo")[seen["type"]]
        tests = seen["intflags"] & MIF_DOLL, seen["player"] != NONE, seen["flags"] & MF_MISSILE, info["is_monster"]
        roles = np.select([test != 0 for test in tests], ROLES[:-1], ROLES[-1])
        return Mobjs(names, groups, kinds, roles.tolist())
