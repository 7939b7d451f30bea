"""Comparing a run with another engine's log of the same tics."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...scenarios.checked_scenario import CheckedScenario
from ...scenarios.recordings import LENGTH_UNITS, Recording
from ...sim.errors import InputError, listing, unknown
from ..common.names import known_name
from ..common.traces import (
    PRESENCE,
    Divergence,
    between_tics,
    caveats_of,
    mobjs_of,
    state_fields,
    states_of,
    trace_of_study,
)

LENGTHS = ("x", "y", "z", "momx", "momy", "momz")
LARGEST_LENGTH, LARGEST_ANGLE = 32768, 360
FIXED_POINT, BINARY_ANGLE = 2**-16, 360 / 2**32  # the engine's own units, in map units and degrees
ANGLE_UNITS = {
    "degrees": 1,
    "deg": 1,
    "\N{DEGREE SIGN}": 1,
    "radians": 180 / np.pi,
    "rad": 180 / np.pi,
    "bam": BINARY_ANGLE,
}
USUAL_TOLERANCE = FIXED_POINT / 2  # With this, a log that has five decimals is compared exactly.
LAST_TIC = 10_000_000  # The run is traced up to the log's last tic, which takes seconds at this limit.


@dataclass(frozen=True)
class Log:
    name: str
    states: pa.Table  # They are in the model's units, sorted by tic and then by mobj. An empty cell is null.
    fields: list[str]
    remarks: list[str]

    @property
    def tics(self) -> np.ndarray:
        return self.states["tic"].to_numpy()


@dataclass(frozen=True)
class Shift:
    """A log fits the run better when its tics are counted differently."""

    offset: int  # the whole `--offset` to give
    next_tic: int | None  # at which they diverge with that offset


@dataclass(frozen=True)
class LogComparison:
    divergence: Divergence | None
    shift: Shift | None
    caveats: list[str]


def _tics(log: Recording) -> np.ndarray:
    tics = log.numbers.get("tic", log.numbers.get("frame"))
    if tics is None:
        raise InputError("it has no column tic.")
    if len(wrong := np.flatnonzero(~(np.abs(tics) < 2**31) | (tics != np.round(tics)))):
        raise InputError(f"line {log.lines[wrong[0]]}: its tic should be a whole number.")
    return tics.astype(np.int64)


def _mobjs(log: Recording, names: list[str], chosen: str | None) -> np.ndarray:
    """Gives each row's mobj, as a position in `names`. A log has names, or such positions, or is all of one mobj."""
    if not (log.mobjs and any(log.mobjs)) or (chosen and len({name.lower() for name in log.mobjs}) == 1):
        return np.full(len(log.lines), names.index(chosen) if chosen else 0)
    positions = {word: position for position, name in enumerate(names) for word in (str(position), name.lower())}
    positions |= {name: position for position, name in enumerate(names)}
    found = np.array([positions.get(name, positions.get(name.lower(), -1)) for name in log.mobjs])
    if len(wrong := np.flatnonzero(found < 0)):
        raise InputError(f"line {log.lines[wrong[0]]}: {unknown('mobj', log.mobjs[wrong[0]], names)}")
    return found


def _in_model_units(log: Recording, fields: list[str], length_unit: str, remarks: list[str]) -> dict[str, np.ndarray]:
    """A heading may give a unit. Otherwise, whole numbers too large for map units or degrees are the engine's own."""
    numbers = {name: log.numbers[name] for name in fields}
    for names, units, largest, scale, remark in (
        (LENGTHS, LENGTH_UNITS[length_unit], LARGEST_LENGTH, FIXED_POINT, "its lengths are read as 16.16 fixed point"),
        (("angle",), ANGLE_UNITS, LARGEST_ANGLE, BINARY_ANGLE, "its angles are read as 2^32 to a turn"),
    ):
        present = [name for name in names if name in numbers]
        values = np.nan_to_num([numbers[name] for name in present if name not in log.units])
        is_raw = (np.abs(values) > largest).any() and (values == np.round(values)).all()
        remarks += [remark] * bool(is_raw)
        for name in present:
            numbers[name] = numbers[name] * (scale if is_raw and name not in log.units else log.scale(name, units))
    return {name: values % 360 if name == "angle" else values for name, values in numbers.items()}


def _as_log(study: CheckedScenario, log: Recording, mobj: str | None, offset: int) -> Log:
    known, names, tics = state_fields(study.model.trace_columns), mobjs_of(study), _tics(log) + offset
    chosen = known_name("--mobj", "mobj", mobj, names) if mobj else None
    mobjs = _mobjs(log, names, chosen)
    order = np.lexsort([mobjs, tics])
    if len(twice := np.flatnonzero((np.diff(tics[order]) == 0) & (np.diff(mobjs[order]) == 0))):
        lines = listing(log.lines[order[twice[0] : twice[0] + 2]])
        raise InputError(f"lines {lines} have the same tic and mobj. Several mobjs need a column mobj.")
    if chosen and not len(order := order[mobjs[order] == names.index(chosen)]):
        raise InputError(f"it has no rows for {chosen}.")
    kept = order[tics[order] >= 0]
    if not len(kept) or tics[kept[-1]] > LAST_TIC:
        span = f"{tics[order[0]]:,} to {tics[order[-1]]:,}"
        raise InputError(f"its tics are from {span}, and a run's from 0 to at most {LAST_TIC:,}. Give --offset.")
    if not (fields := [name for name in known if name in log.numbers and not np.isnan(log.numbers[name][kept]).all()]):
        raise InputError(f"it has nothing to compare. It needs any of {listing(known, 'or')}.")

    remarks = [f"its rows before tic 0 are not compared ({len(order) - len(kept):,})"] * (len(kept) < len(order))
    numbers = _in_model_units(log, fields, study.model.unit_of(("mobjs", "", "x")), remarks)
    states = {name: pa.array(values[kept], mask=np.isnan(values[kept])) for name, values in numbers.items()}
    if gaps := sum(values.null_count for values in states.values()):
        remarks.append(f"its cells without a number are not compared ({gaps:,})")
    table = pa.table({"tic": tics[kept], "mobj": np.array(names, object)[mobjs[kept]], **states})
    return Log(Path(log.source).name, table, fields, [f"{log.source}: {remark}." for remark in remarks])


def as_log(study: CheckedScenario, log: Recording, mobj: str | None, offset: int) -> Log:
    """Reads a recording as a log of the study's one run. `offset` is added to its tics."""
    try:
        return _as_log(study, log, mobj, offset)
    except InputError as error:
        raise InputError(f"{log.source}: {error}") from None


def _rows_near(study: CheckedScenario, log: Log) -> pa.Table:
    """Gives the trace's rows within one tic of the log's, so that memory grows with the log and not with the run."""
    wanted, mobjs, pieces = np.unique(np.add.outer(log.tics, [-1, 0, 1])), log.states["mobj"].unique().to_pylist(), []
    for piece in between_tics(trace_of_study(study), int(wanted[0]), int(wanted[-1])):
        tics = piece["tic"].to_numpy()
        kept = piece.select(log.states.column_names).filter(wanted[np.searchsorted(wanted, tics)] == tics)
        pieces.append(kept.filter(pc.field("mobj").isin(mobjs)).cast(log.states.schema))
    return pa.concat_tables(pieces)


def _differences(trace: pa.Table, log: Log, tolerance: float, shift: int) -> dict[str, np.ndarray]:
    """Marks the log's rows that differ from the trace `shift` tics later, for each field and for presence."""
    rows = pa.table({"tic": log.tics + shift, "mobj": log.states["mobj"], "row": np.arange(len(log.states))})
    ours = rows.join(trace, ["tic", "mobj"], join_type="left outer").sort_by("row")
    differences = {PRESENCE: ours[log.fields[0]].is_null().to_numpy() & (log.tics + shift >= 0)}
    for name in log.fields:
        gaps = ours[name].to_numpy() - log.states[name].to_numpy()
        differences[name] = np.abs((gaps + 180) % 360 - 180 if name == "angle" else gaps) > tolerance
    return differences


def _wrong_rows(differences: dict[str, np.ndarray]) -> np.ndarray:
    return np.flatnonzero(np.any(list(differences.values()), axis=0))


def _better_shift(trace: pa.Table, log: Log, tolerance: float, tic: int, offset: int) -> Shift | None:
    """A log is one tic off if, once shifted, it agrees up to the tic at which it diverged and in the next one too."""
    for shift in 1, -1:
        wrong = log.tics[_wrong_rows(_differences(trace, log, tolerance, shift))]
        if np.any(log.tics[log.tics < (wrong[0] if len(wrong) else np.inf)] > tic):
            return Shift(offset + shift, int(wrong[0]) + shift if len(wrong) else None)
    return None


def _remarks_on_length(study: CheckedScenario, log: Log) -> list[str]:
    first, last = log.tics[[0, -1]].tolist()
    remarks = [f"The scenario has {study.tics:,} tics, and was run on to the log's end at tic {last:,}."]
    partial = [f"The log has only tics {first:,} to {last:,}, and the scenario has 0 to {study.tics:,}."]
    return remarks * (last > study.tics) + partial * (first > 1 or last < study.tics)


def compare_with_log(study: CheckedScenario, log: Log, tolerance: float, context: int, offset: int) -> LogComparison:
    """Compares every cell of the log, however long the scenario is. `offset` is what was added to the log's tics."""
    last = int(log.tics[-1])
    caveats = [*caveats_of(study.changed({"tics": last})).sentences(), *log.remarks, *_remarks_on_length(study, log)]
    trace = _rows_near(study.changed({"tics": last + 1}), log)
    differences = _differences(trace, log, tolerance, 0)
    if not len(wrong := _wrong_rows(differences)):
        return LogComparison(None, None, caveats)
    tic, fields = int(log.tics[wrong[0]]), [name for name, rows in differences.items() if rows[wrong[0]]]
    mobj, *others = log.states["mobj"].take(wrong[log.tics[wrong] == tic]).to_pylist()
    sides = trace_of_study(study.changed({"tics": min(tic + context, max(last, study.tics))})), [log.states]
    near = (pa.concat_tables(between_tics(side, tic - context, tic + context)) for side in sides)
    divergence = Divergence(tic, mobj, fields, others, [states_of(table, mobj, log.fields) for table in near])
    return LogComparison(divergence, _better_shift(trace, log, tolerance, tic, offset), caveats)
