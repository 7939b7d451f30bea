"""How far a scenario's runs are from some recordings."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...scenarios.checked_scenario import CheckedScenario, Part
from ...sim.errors import InputError
from ..execution.blocks import ROWS_IN_A_SHARD
from .observations import Observations
from .parameters import Parameter

MOST_TICS = 100_000
FINEST = 1e-7  # A difference below this fraction of a range, or of the recording's extent, means nothing.
POSITIONS_AT_A_TIME = 1 << 20


class Take:
    """One recording, and the scenario that it is of. A *point* has a number for each unknown."""

    def __init__(
        self, study: CheckedScenario, unknowns: list[Parameter], seen: Observations, mobj: str, start: float
    ) -> None:
        self.study, self.unknowns, self.seen, self.mobj, self.start = study, unknowns, seen, mobj, start
        self.refusal: InputError | None = None  # why the latest point that could not be run was refused
        self._studies: dict[str, CheckedScenario] = {}
        rates = [self._tic_rate({one.key: one.value(end)}) for one in unknowns for end in (one.low, one.high)]
        self._only_rate = rates[0] if len(set(rates)) == 1 else None
        self.tics = int(seen.tics(start, np.array(rates)).max()) + 1
        if self.tics > MOST_TICS:
            raise InputError(f"the recording lasts {self.tics:,} tics, and the limit for a fit is {MOST_TICS:,}.")

    def _tic_rate(self, values: dict[str, Any]) -> float:
        model, settings = self.study.validated(values)
        return model.tic_rate(settings)

    def values(self, point: np.ndarray) -> dict[str, Any]:
        return {one.key: one.value(number) for one, number in zip(self.unknowns, point.tolist(), strict=True)}

    def study_with(self, values: dict[str, Any]) -> CheckedScenario:
        if repr(values) not in self._studies:
            self._studies[repr(values)] = self.study.changed(values)
        return self._studies[repr(values)]

    def _parts(self, points: np.ndarray) -> Iterator[tuple[np.ndarray, Part]]:
        """Gives plans, each with the points that it runs. Points with the same choices can share a plan."""
        is_listed = np.array([bool(one.choices) for one in self.unknowns])
        _, groups = np.unique(points * is_listed, axis=0, return_inverse=True)
        for members in (np.flatnonzero(groups == group) for group in range(groups.max() + 1)):
            values = [self.values(point) for point in points[members]]
            numbers = {one.key: tuple(row[one.key] for row in values) for one in self.unknowns if not one.choices}
            study = self.study_with({key: value for key, value in values[0].items() if key not in numbers})
            for part in study.parts_at(numbers | {"tics": (self.tics,) * len(members)}):
                yield members[part.runs], part

    def _paths(self, points: np.ndarray) -> np.ndarray:
        """Gives positions by point, tic and axis, with NaN where the mobj does not exist."""
        paths = np.full((len(points), self.tics + 1, len(self.seen.axes)), np.nan)
        for members, part in self._parts(points):
            for rows in part.plan.trace(ROWS_IN_A_SHARD, vector=True):
                names = rows.columns["mobj"]
                is_ours = (np.array(names.choices) == self.mobj)[names.data]
                positions = np.column_stack([rows.columns[axis].data[is_ours] for axis in self.seen.axes])
                paths[members[rows.worlds[is_ours]], rows.columns["tic"].data[is_ours]] = positions
        return paths

    def differences(self, points: np.ndarray) -> np.ndarray:
        """Gives recorded minus simulated positions, by point, row and axis. Between tics they are interpolated."""
        try:
            paths = self._paths(points)
        except InputError as error:
            self.refusal = error
            if len(points) == 1:
                return np.full((1, *self.seen.positions.shape), np.nan)
            return np.concatenate([self.differences(half) for half in np.array_split(points, 2)])
        rates = [self._only_rate or self._tic_rate(self.values(point)) for point in points]
        before, share = np.divmod(self.seen.tics(self.start, np.array(rates))[..., np.newaxis], 1)
        first, second = (np.take_along_axis(paths, before.astype(np.int64) + later, axis=1) for later in (0, 1))
        return self.seen.positions - first - np.where(share > 0, (second - first) * share, 0)


class Residuals:
    """All the takes together. Each has some of the unknowns. Every point that is tried is remembered, with its cost."""

    def __init__(self, takes: list[Take], unknowns: list[Parameter]) -> None:
        self.takes, self.unknowns = takes, unknowns
        self.extent = max(take.seen.extent for take in takes)
        self.tried: list[tuple[np.ndarray, np.ndarray]] = []
        self.least_cost, self.best_point = np.inf, np.zeros(len(unknowns))

    @property
    def refusal(self) -> InputError | None:
        return next((take.refusal for take in self.takes if take.refusal), None)

    def study_of(self, unknown: Parameter) -> CheckedScenario:
        return next(take.study for take in self.takes if unknown in take.unknowns)

    def own(self, take: Take, points: np.ndarray) -> np.ndarray:
        """Gives the numbers that a take has a use for."""
        return points[..., [self.unknowns.index(one) for one in take.unknowns]]

    def at_best(self) -> list[np.ndarray]:
        """Gives each take's differences at the best point, by row and axis."""
        return [take.differences(self.own(take, self.best_point[np.newaxis]))[0] for take in self.takes]

    def has_pattern(self) -> bool:
        return any(take.seen.has_pattern(one) for take, one in zip(self.takes, self.at_best(), strict=True))

    def residuals(self, points: np.ndarray) -> Iterator[np.ndarray]:
        """Gives the differences for a few points at a time, with a column for each recorded number."""
        count = max(POSITIONS_AT_A_TIME // sum(max(take.tics, len(take.seen.stamps)) for take in self.takes), 1)
        for first in range(0, len(points), count):
            some = points[first : first + count]
            yield np.hstack(
                [take.differences(self.own(take, some))[:, ~np.isnan(take.seen.positions)] for take in self.takes]
            )

    def costs(self, points: np.ndarray) -> np.ndarray:
        costs = np.concatenate([squared(residuals) for residuals in self.residuals(points)])
        self.tried.append((points, costs))
        if costs.min() < self.least_cost:
            self.least_cost, self.best_point = costs.min(), points[costs.argmin()]
        return costs


def squared(residuals: np.ndarray) -> np.ndarray:
    """Gives the sum of squares, which is infinite for a point that could not be run."""
    return np.nan_to_num((residuals**2).sum(axis=-1), nan=np.inf, posinf=np.inf)
