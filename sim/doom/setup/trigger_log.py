"""Reading the special lines that a group's worlds cross, use or shoot."""

from collections.abc import Iterator

import numpy as np

from ...batch.values import NONE
from ...jit.structs import allocate, point
from ...model import Rows, Values
from ..state.specials import Trigger
from ..state.tally import TriggerRow
from .group import WorldGroup
from .row_buffer import name_columns
from .template import WorldTemplate

WAYS = [way.name.lower() for way in Trigger]
FIRST_RING = 256  # Each world starts with room for so many rows.
FIRST_STRETCH = 1024  # The rings are first read after so many tics.


def trigger_rows(template: WorldTemplate, worlds: np.ndarray, found: np.ndarray) -> Rows:
    """`found` has `TriggerRow` records."""
    lines = template.level.tables.get("lines", np.zeros(0, [("special", np.int32), ("tag", np.int32)]))[found["line"]]
    columns = {
        **name_columns(template, found["label"], found["spawnpoint"], found["serial"], found["type"]),
        **{name: Values(found[name]) for name in ("tic", "line")},
        "type": Values(lines["special"]),
        "tag": Values(lines["tag"]),
        "how": Values(found["how"], WAYS),
        "acted": Values(found["has_acted"] > 0, is_absent=found["has_acted"] == NONE),
    }
    return Rows(worlds, columns)


def read_triggers(group: WorldGroup, first: int, count: int, tics: int) -> Iterator[Rows]:
    """Runs some of the plan's worlds, and gives their rows a stretch of tics at a time.

    If a world overruns its ring, the rings are made larger and the worlds are run again.
    """
    read, tic, stretch = np.zeros(count, np.int64), 0, FIRST_STRETCH
    point(group.worlds, "triggers", rings := allocate(TriggerRow, group.size, FIRST_RING))
    group.start(first, count)
    while tic < tics and not group.has_ended:
        group.advance(min(tic + stretch, tics))
        written = group.worlds["trigger_count"][:count].astype(np.int64)
        if (most := int((written - read).max())) > rings.shape[1]:
            point(group.worlds, "triggers", rings := allocate(TriggerRow, group.size, 2 * most))
            group.start(first, count)
            continue
        if most:
            worlds = np.repeat(np.arange(count), written - read)
            places = np.arange(len(worlds)) - np.searchsorted(worlds, worlds) + read[worlds]
            yield trigger_rows(group.template, worlds + first, rings[worlds, places % rings.shape[1]])
        read, tic, stretch = written, tic + stretch, stretch if most else 2 * stretch
