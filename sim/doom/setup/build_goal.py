"""The fields of `Setup` that say what the goal is, from `[goal]`."""

import numpy as np

from ...batch.goal import UNBOUNDED, Goal
from ...batch.values import Value
from ...errors import SettingError
from ..fixed import fixed
from ..level.loading import LoadedLevel
from ..level.outlines import box_of
from ..state.script import GoalSort
from .maps import check_index, sector_outline
from .settings import MapGoal


def goal_fields(goal: MapGoal, level: LoadedLevel) -> dict[str, Value]:
    """A line or a sector gets a box too, which the short cuts keep out of."""
    if goal.is_box:
        return {"has_goal": True, **{edge: fixed(getattr(goal, edge)) for edge in Goal.model_fields}}
    fields: dict[str, Value] = {"has_goal": True, "low": fixed(-UNBOUNDED), "high": fixed(UNBOUNDED)}
    if goal.line is not None:
        check_index("goal.line", "line", goal.line, level.count("lines"))
        line = level.tables["lines"][goal.line]
        box = {"west": line["left"], "east": line["right"], "south": line["bottom"], "north": line["top"]}
        return fields | box | {"goal_sort": GoalSort.LINE, "goal_index": goal.line}
    if goal.sector is not None:
        edges = map(fixed, box_of(sector_outline("goal.sector", level, goal.sector)))
        box = dict(zip(("west", "east", "south", "north"), edges, strict=True))
        return fields | box | {"goal_sort": GoalSort.SECTOR, "goal_index": goal.sector}
    if np.any(goal.exit) and not level.count("lines"):
        raise SettingError("goal.exit", "the endless floor has no exit.")
    return {"seeks_exit": goal.exit}
