"""Rows as users see them: with a name for every mobj, and with null for what a run cut short cannot know."""

from collections.abc import Sequence

import numpy as np

from ...batch.rows import RowBuffer
from ...batch.values import NONE
from ...model import Column, Rows, Values
from ..state.world import Ending
from .columns import LASTING_COLUMNS, ROW_FORMAT
from .template import WorldTemplate


def _name(template: WorldTemplate, spawnpoint: int, serial: int, kind: str) -> tuple[str, str]:
    """Gives the name and the group of a mobj that has no label."""
    if spawnpoint == NONE:
        return f"{kind}#{serial}", kind
    spawn = template.tables["spawns"].template[spawnpoint]
    return ("player", "player") if kind == "player" and not spawn["is_doll"] else (f"thing[{spawn['thing']}]", "thing")


def name_columns(
    template: WorldTemplate, label: np.ndarray, spawnpoint: np.ndarray, serial: np.ndarray, kind: np.ndarray
) -> dict[str, Values]:
    """Gives the columns mobj, group and kind. The last three arguments count only where there is no label."""
    labels, is_unlabelled = template.labels, label == NONE
    keys = serial[is_unlabelled].astype(np.int64) * len(template.kind_names) + kind[is_unlabelled]
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    firsts = np.flatnonzero(is_unlabelled)[firsts]
    kinds = [template.kind_names[row] for row in kind[firsts].tolist()]
    others = zip(spawnpoint[firsts].tolist(), serial[firsts].tolist(), kinds, strict=True)
    names = [_name(template, *other) for other in others]
    codes = label.copy()
    codes[is_unlabelled] = len(labels.names) + places
    return {
        "mobj": Values(codes, labels.names + [name for name, _ in names]),
        "group": Values(codes, labels.group_names + [group for _, group in names]),
        "kind": Values(codes, labels.kinds + kinds),
    }


class MobjRowBuffer(RowBuffer):
    def __init__(self, template: WorldTemplate, columns: Sequence[Column], capacity: int) -> None:
        further = ("serial", "type") if template.setup("plays_game") else ()
        super().__init__(ROW_FORMAT, columns, template.labels, capacity, further)
        self._template = template

    def rows(self) -> Rows:
        rows = super().rows()
        if "serial" in self._arrays and (self._written("label") == NONE).any():
            label, serial, kind = map(self._written, ("label", "serial", "type"))
            rows.columns.update(name_columns(self._template, label, np.full(len(label), NONE), serial, kind))
        if "ending" in rows.columns and (is_cut_short := self._written("ending") >= Ending.UNSIMULATED).any():
            for name in rows.columns.keys() - LASTING_COLUMNS:
                values = rows.columns[name]
                is_absent = is_cut_short if values.is_absent is None else is_cut_short | values.is_absent
                rows.columns[name] = Values(values.data, values.choices, is_absent)
        return rows
