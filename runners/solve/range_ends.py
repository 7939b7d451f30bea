"""Telling a true optimum from one that is only the end of the range searched."""

import numpy as np

from ...scenarios.axes import Ranged
from ...scenarios.checked_scenario import CheckedScenario
from ...scenarios.grids import Grid
from ...sim.errors import InputError
from .cases import Case, is_numeric

SMALL_STEP = 1e-6  # of a range of real numbers


def _is_full_circle(study: CheckedScenario, key: str, values: np.ndarray) -> bool:
    return study.is_angle(key) and np.ptp(values) + np.diff(np.unique(values)).min() >= 360


def _can_go_beyond(study: CheckedScenario, run: int, key: str, beyond: float) -> bool:
    """A range may end where the setting itself does, as `forward` does at 127."""
    try:
        study.validated(study.values_of(run) | {key: beyond})
    except InputError:
        return False
    return True


def _open_ends(study: CheckedScenario, case: Case, key: str, values: np.ndarray, ties: np.ndarray) -> np.ndarray:
    """Marks the tied runs that are at an end of the key's range, if a wider range could hold a better run."""
    low, high, tied = values.min().item(), values.max().item(), values[ties]
    is_at_an_end = np.zeros(len(ties), bool)
    if low < high and not _is_full_circle(study, key, values):
        step = 1 if isinstance(low, int) else SMALL_STEP * (high - low)
        for end, beyond in (low, low - step), (high, high + step):
            if (tied == end).any() and _can_go_beyond(study, int(case.runs[ties[0]]), key, beyond):
                is_at_an_end |= tied == end
    return is_at_an_end


def check_ends(
    study: CheckedScenario, grid: Grid, case: Case, free_keys: list[str], optimised: str, ties: np.ndarray
) -> tuple[list[str], np.ndarray]:
    """Gives the keys whose ranges cut the best runs off, and those runs with the one to show first.

    A list of values is a set of choices and has no ends, unless it is the very thing to have the most or least of.
    With several keys varied, only one of the tied runs is shown. That is one inside the ranges if there is one, and
    a key does not cut the runs off if equally good ones lie in both halves of its range.
    """
    cut_off, is_inside = [], np.ones(len(ties), bool)
    for key, values in case.values().items():
        if key in free_keys and is_numeric(grid, key) and (isinstance(grid.axes[key], Ranged) or key == optimised):
            is_at_an_end = _open_ends(study, case, key, values.data, ties)
            middle, tied = (values.data.min() + values.data.max()) / 2, values.data[ties]
            has_other = not case.is_line and tied.min() < middle < tied.max() and (is_inside & ~is_at_an_end).any()
            if has_other:
                is_inside &= ~is_at_an_end
            elif is_at_an_end.any():
                cut_off.append(key)
    return cut_off, ties[np.argsort(~is_inside, kind="stable")]
