"""A recording, as the positions of one mobj at moments of a scenario."""

from dataclasses import dataclass

import numpy as np

from ...scenarios.recordings import Recording
from ...sim.errors import InputError, listing, unknown

LEAST_ROWS = 3
SECONDS = {"s": 1, "sec": 1, "secs": 1, "seconds": 1, "ms": 1e-3}
# By a model's unit of length: the units that a heading may give, as so many of it.
LENGTHS = {
    "metres": {"m": 1, "metres": 1, "meters": 1, "cm": 1e-2, "mm": 1e-3},
    "map units": {"map units": 1, "units": 1, "mu": 1, "fixed": 2**-16, "16.16": 2**-16},
}


@dataclass(frozen=True)
class Observations:
    clock: str  # the column that times them, or "row"
    stamps: np.ndarray  # as that column has them
    seconds_in_a_stamp: float | None  # None if a stamp is a tic
    axes: list[str]
    positions: np.ndarray  # by row and axis; NaN where the recording has a gap
    lines: np.ndarray

    @property
    def extent(self) -> float:
        return float(np.nanmax(np.nanmax(self.positions, axis=0) - np.nanmin(self.positions, axis=0)))

    def has_pattern(self, residuals: np.ndarray) -> bool:
        """Noise changes from row to row about as much as it differs from 0. What a scenario lacks changes slowly."""
        changes = np.diff(residuals, axis=0)
        noise = np.nansum(changes**2) / max(np.isfinite(changes).sum(), 1) / 2
        return bool(np.nanmean(residuals**2) > max(3 * noise, (1e-3 * self.extent) ** 2))

    def likely_starts(self) -> list[float]:
        """The stamps at which the scenario may begin. A clock that was running long before cannot mean 0."""
        first, last = self.stamps[[0, -1]].tolist()
        return list(dict.fromkeys([0.0, first] if 0 <= first <= last - first else [first]))

    def tics(self, start: float, tic_rates: np.ndarray) -> np.ndarray:
        """By rate and row. The scenario stands still until it begins."""
        scales = np.ones_like(tic_rates) if self.seconds_in_a_stamp is None else tic_rates * self.seconds_in_a_stamp
        return np.outer(scales, np.maximum(self.stamps - start, 0))


def _scale(recording: Recording, column: str, units: dict[str, float]) -> float:
    unit = recording.units.get(column)
    if unit is not None and unit not in units:
        raise InputError(f"{recording.source}: column {column}: {unknown('unit', unit, units)}")
    return units[unit] if unit else 1


def _clock(recording: Recording, fps: float | None) -> tuple[str, float | None]:
    for name in ("frame", "tic", "time") if fps else ("tic", "time", "frame"):
        if name == "time" and name in recording.numbers:
            if fps:
                raise InputError(f"{recording.source}: it has times and no frame numbers, so it needs no --fps.")
            return name, _scale(recording, name, SECONDS)
        if name in recording.numbers:
            return name, fps and 1 / fps
    return "row", fps and 1 / fps


def _rows_of(recording: Recording, mobj: str) -> np.ndarray:
    names = np.char.lower(recording.mobjs or [mobj] * len(recording.lines))
    if len(set(names)) > 1 and mobj.lower() not in names:
        raise InputError(f"{recording.source}: it has no rows for {mobj}, only for {listing(np.unique(names)[:8])}.")
    return np.flatnonzero(names == mobj.lower() if len(set(names)) > 1 else names == names[0])


def observed(recording: Recording, mobj: str, length_unit: str, fps: float | None) -> Observations:
    rows, (clock, seconds) = _rows_of(recording, mobj), _clock(recording, fps)
    axes = [axis for axis in "xyz" if axis in recording.numbers and not np.isnan(recording.numbers[axis][rows]).all()]
    if not axes:
        raise InputError(f"{recording.source}: it has no positions. It needs a column x, y or z.")
    scales = [_scale(recording, axis, LENGTHS[length_unit]) for axis in axes]
    positions = np.column_stack([recording.numbers[axis][rows] for axis in axes]) * scales
    stamps = np.arange(len(rows), dtype=float) if clock == "row" else recording.numbers[clock][rows]
    is_seen, lines = ~np.isnan(positions).all(axis=1), recording.lines[rows]
    if len(untimed := lines[is_seen & np.isnan(stamps)]):
        raise InputError(f"{recording.source}: line {untimed[0]} has a position and no {clock}.")
    if is_seen.sum() < LEAST_ROWS:
        raise InputError(f"{recording.source}: it needs at least {LEAST_ROWS} rows with positions.")
    kept = np.flatnonzero(is_seen)[np.argsort(stamps[is_seen], kind="stable")]
    return Observations(clock, stamps[kept], seconds, axes, positions[kept], lines[kept])
