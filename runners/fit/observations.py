"""A recording, as the positions of one mobj at moments of a scenario."""

from dataclasses import dataclass

import numpy as np

from ...scenarios.recordings import LENGTH_UNITS, Recording
from ...sim.errors import InputError, listing

LEAST_ROWS = 3
SECONDS = {"s": 1, "sec": 1, "secs": 1, "seconds": 1, "ms": 1e-3}


@dataclass(frozen=True)
class Observations:
    clock: str  # the column that times them, or "row"
    stamps: np.ndarray  # as that column has them
    seconds_in_a_stamp: float | None  # None if a stamp is a tic
    axes: list[str]
    positions: np.ndarray  # by row and axis; NaN where the recording has a gap
    lines: np.ndarray

    @property
    def has_rate(self) -> bool:
        """Frames and bare rows say nothing of how much time lies between them."""
        return self.clock == "tic" or self.seconds_in_a_stamp is not None

    @property
    def extent(self) -> float:
        return float(np.nanmax(np.nanmax(self.positions, axis=0) - np.nanmin(self.positions, axis=0)))

    def has_pattern(self, residuals: np.ndarray) -> bool:
        """Says whether residuals are more than noise. Noise jumps from row to row, and a wrong scenario drifts."""
        changes = np.diff(residuals, axis=0)
        noise = np.nansum(changes**2) / max(np.isfinite(changes).sum(), 1) / 2
        return bool(np.nanmean(residuals**2) > max(3 * noise, (1e-3 * self.extent) ** 2))

    def likely_starts(self) -> list[float]:
        """The scenario may begin at the first row, or at 0 unless the clock had been running long before."""
        first, last = self.stamps[[0, -1]].tolist()
        return list(dict.fromkeys([0.0, first] if 0 <= first <= last - first else [first]))

    def tics(self, start: float, tic_rates: np.ndarray) -> np.ndarray:
        """Gives the tic of each row at each rate. Rows from before the scenario begins are at tic 0."""
        scales = np.ones_like(tic_rates) if self.seconds_in_a_stamp is None else tic_rates * self.seconds_in_a_stamp
        return np.outer(scales, np.maximum(self.stamps - start, 0))


def _clock(recording: Recording, fps: float | None) -> tuple[str, float | None]:
    """Gives the column that times the rows, and the seconds in one of its units, or None if that is a tic."""
    for name in ("frame", "tic", "time") if fps else ("tic", "time", "frame"):
        if name == "time" and name in recording.numbers:
            if fps:
                raise InputError("it has times and no frame numbers, so it needs no --fps.")
            return name, recording.scale(name, SECONDS)
        if name in recording.numbers:
            return name, fps and 1 / fps
    return "row", fps and 1 / fps


def _rows_of(recording: Recording, mobj: str) -> np.ndarray:
    names = np.char.lower(recording.mobjs or [mobj] * len(recording.lines))
    if len(set(names)) > 1 and mobj.lower() not in names:
        raise InputError(f"it has no rows for {mobj}, only for {listing(np.unique(names)[:8])}.")
    return np.flatnonzero(names == mobj.lower() if len(set(names)) > 1 else names == names[0])


def _observed(recording: Recording, mobj: str, length_unit: str, fps: float | None) -> Observations:
    rows, (clock, seconds) = _rows_of(recording, mobj), _clock(recording, fps)
    axes = [axis for axis in "xyz" if axis in recording.numbers and not np.isnan(recording.numbers[axis][rows]).all()]
    if not axes:
        raise InputError("it has no positions. It needs a column x, y or z.")
    scales = [recording.scale(axis, LENGTH_UNITS[length_unit]) for axis in axes]
    positions = np.column_stack([recording.numbers[axis][rows] for axis in axes]) * scales
    stamps = np.arange(len(rows), dtype=float) if clock == "row" else recording.numbers[clock][rows]
    is_seen, lines = ~np.isnan(positions).all(axis=1), recording.lines[rows]
    if len(untimed := lines[is_seen & np.isnan(stamps)]):
        raise InputError(f"line {untimed[0]} has a position and no {clock}.")
    if is_seen.sum() < LEAST_ROWS:
        raise InputError(f"it needs at least {LEAST_ROWS} rows with positions.")
    kept = np.flatnonzero(is_seen)[np.argsort(stamps[is_seen], kind="stable")]
    return Observations(clock, stamps[kept], seconds, axes, positions[kept], lines[kept])


def observed(recording: Recording, mobj: str, length_unit: str, fps: float | None) -> Observations:
    try:
        return _observed(recording, mobj, length_unit, fps)
    except InputError as error:
        raise InputError(f"{recording.source}: {error}") from None
