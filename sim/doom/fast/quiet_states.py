"""Working out, before a run, for how long each state's timer can be run without anything happening."""

import numpy as np

from ...batch.values import NEVER
from ..state.info import FOR_EVER, S_NULL, Action


def work_out_timers(states: np.ndarray, first: int) -> None:
    """Sets `quiet_tics` and `cycle_tics` in the states from `first` on. The earlier ones must not lead to those."""
    tics, following = states["tics"].tolist(), states["nextstate"].tolist()
    is_quiet = ((states["action"] == Action.NULL) & (np.arange(len(states)) != S_NULL)).tolist()
    quiet: list[int | None] = states["quiet_tics"][:first].tolist() + [None] * (len(states) - first)
    for number in range(first, len(states)):
        if not (is_quiet[number] and tics[number] > 0):
            quiet[number] = NEVER if is_quiet[number] and tics[number] == FOR_EVER else 0
    states["cycle_tics"][first:] = 0
    for number in range(first, len(states)):
        path: dict[int, None] = {}
        while quiet[number] is None and number not in path:
            path[number], number = None, following[number]
        total = quiet[number]
        if total is None:
            loop, total = list(path)[list(path).index(number) :], NEVER
            states["cycle_tics"][loop] = min(sum(tics[one] for one in loop), NEVER)
        for one in reversed(path):
            quiet[one] = total = min(total + tics[one], NEVER)
    states["quiet_tics"] = quiet
