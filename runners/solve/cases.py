"""What a search knows of one case, and which runs it should try next."""

import numpy as np

from ...scenarios.grids import Grid, Zipped
from ...sim.model import Values
from ..common.objective import Numbers, Objective
from .lattice import Lattice

PEAKS, CHILDREN_OF_A_PARENT = 16, 8


def is_numeric(grid: Grid, key: str) -> bool:
    values = grid.axes[key].at(np.zeros(1, np.int64))
    return values.choices is None and values.data.dtype != bool and key not in ("port", "seed")


class Case:
    """The runs tried so far for one setting of the keys that are not varied.

    A case is a *line* if just one number is varied. Its runs are then kept in the order of that number.
    """

    def __init__(self, first_run: int, lattice: Lattice, objective: Objective) -> None:
        self.first_run, self._lattice, self._objective = first_run, lattice, objective
        self.runs, self.numbers = np.zeros(0, np.int64), {name: np.zeros(0) for name in objective.columns}
        keys = lattice.free_keys
        is_ordered = any(isinstance(factor, Zipped) and list(factor.axes) == keys for factor in lattice.grid.factors)
        self._line = keys[0] if is_ordered and len(keys) == 1 and is_numeric(lattice.grid, keys[0]) else None

    def add(self, runs: np.ndarray, numbers: Numbers) -> None:
        runs = np.append(self.runs, runs)
        places = self._lattice.grid.at(runs - self._lattice.first_run)[self._line].data if self._line else runs
        order = np.argsort(places, kind="stable")
        self.runs = runs[order]
        self.numbers = {name: np.append(known, numbers[name])[order] for name, known in self.numbers.items()}

    def _chosen(self) -> tuple[str, np.ndarray]:
        """Gives the verdict, and marks the runs that it is about. If no run fits, those are the nearest."""
        distance, cost = self._objective.scores(self.numbers)
        is_nearest = distance == distance.min()
        if distance.min() == 0:
            return "best" if self._objective.optimised else "fits", is_nearest & (cost == cost[is_nearest].min())
        if distance.min() == np.inf:
            return "none", np.zeros(len(distance), bool)
        if self._line and len(self._objective.conditions) == 1:
            miss = self._objective.misses(self.numbers)[0]
            before = np.flatnonzero(miss[:-1] * miss[1:] < 0)
            is_nearest[before + (distance[before + 1] < distance[before])] = True
        return "nearest", is_nearest

    def next_runs(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Chooses runs near the best so far. On a line it also divides each gap across which the verdict changes."""
        best = np.lexsort(self._objective.scores(self.numbers)[::-1])
        if not self._line:
            parents = self.runs[best[: count // CHILDREN_OF_A_PARENT]]
            return np.setdiff1d(self._lattice.around(parents, count, rng), self.runs)
        sides = np.vstack([np.nan_to_num(np.sign(self._objective.misses(self.numbers)), nan=2), self._chosen()[1]])
        changes = np.flatnonzero(np.diff(sides).any(axis=0))
        gaps = np.clip(np.concatenate([changes, best[:PEAKS] - 1, best[:PEAKS]]), 0, len(self.runs) - 2)
        return np.setdiff1d(self._lattice.between(self.runs[gaps], self.runs[gaps + 1]), self.runs)

    def stretches(self) -> tuple[str, list[np.ndarray]]:
        """Gives the verdict, and the positions of its runs, with a group for each answer.

        On a line a group is a range. Otherwise each run that fits is a group, and all that tie for the best are one.
        """
        verdict, is_chosen = self._chosen()
        chosen = np.flatnonzero(is_chosen)
        if self._line and len(chosen):
            return verdict, np.split(chosen, np.flatnonzero(np.diff(chosen) > 1) + 1)
        return verdict, list(chosen[:, np.newaxis]) if verdict == "fits" else [chosen]

    def values(self) -> dict[str, Values]:
        """Gives the value of each swept key in each run tried."""
        return self._lattice.grid.at(self.runs - self._lattice.first_run)

    @property
    def is_line(self) -> bool:
        return self._line is not None
