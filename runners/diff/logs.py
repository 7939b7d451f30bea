"""A run beside another engine's log of the same tics."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from ...scenarios.checked_scenario import CheckedScenario
from ...scenarios.recordings import Recording
from ...sim.doom.fixed import FRACUNIT, FULL_TURN
from ...sim.errors import InputError, listing, unknown
from ..common.traces import PRESENCE, Divergence, between_tics, mobjs_of, state_fields, states_of, trace_of_study

LENGTHS = ("x", "y", "z", "momx", "momy", "momz")
LARGEST_LENGTH, LARGEST_ANGLE = 32768, 360
USUAL_TOLERANCE = 0.5 / FRACUNIT  # so a log with five decimals is compared exactly


@dataclass(frozen=True)
class Log:
    name: str
    states: pa.Table  # in our units, by tic and then mobj. An empty cell is null
    fields: list[str]
    remarks: list[str]


def _tics(log: Recording) -> np.ndarray:
    tics = log.numbers.get("tic", log.numbers.get("frame"))
    if tics is None:
        raise InputError("it has no column tic.")
    if len(wrong := np.flatnonzero(~(np.abs(tics) < 2**31) | (tics != np.round(tics)))):
        raise InputError(f"line {log.lines[wrong[0]]}: its tic should be a whole number.")
    return tics.astype(np.int64)


def _mobjs(log: Recording, names: list[str], chosen: str | None) -> np.ndarray:
    """As positions in `names`. A log gives names, or those positions, or is all of one mobj."""
    if not (log.mobjs and any(log.mobjs)) or (chosen and len(set(log.mobjs)) == 1):
        if chosen and chosen not in names:
            raise InputError(f"--mobj: {unknown('mobj', chosen, names)}")
        return np.full(len(log.lines), names.index(chosen) if chosen else 0)
    positions = {word: position for position, name in enumerate(names) for word in (str(position), name)}
    for line, name in zip(log.lines, log.mobjs, strict=True):
        if name not in positions:
            raise InputError(f"line {line}: {unknown('mobj', name, names)}")
    return np.array([positions[name] for name in log.mobjs])


def _in_our_units(numbers: dict[str, np.ndarray], remarks: list[str]) -> dict[str, np.ndarray]:
    """Whole numbers too large to be map units or degrees are the engine's own."""
    for names, largest, scale, remark in (
        (LENGTHS, LARGEST_LENGTH, 1 / FRACUNIT, "its lengths are read as 16.16 fixed point"),
        (("angle",), LARGEST_ANGLE, 360 / FULL_TURN, "its angles are read as 2^32 to a turn"),
    ):
        values = np.nan_to_num([numbers[name] for name in names if name in numbers])
        if (np.abs(values) > largest).any() and (values == np.round(values)).all():
            numbers = numbers | {name: numbers[name] * scale for name in names if name in numbers}
            remarks.append(remark)
    return {name: values % 360 if name == "angle" else values for name, values in numbers.items()}


def _as_log(study: CheckedScenario, log: Recording, mobj: str | None, offset: int) -> Log:
    known, names, tics = state_fields(study.model.trace_columns), mobjs_of(study), _tics(log) + offset
    if not (fields := [name for name in known if not np.isnan(log.numbers.get(name, np.nan)).all()]):
        raise InputError(f"it has nothing to compare. It needs any of {listing(known, 'or')}.")
    mobjs = _mobjs(log, names, mobj)
    order = np.lexsort([mobjs, tics])
    if len(twice := np.flatnonzero((np.diff(tics[order]) == 0) & (np.diff(mobjs[order]) == 0))):
        lines = listing(log.lines[order[twice[0] : twice[0] + 2]])
        raise InputError(f"lines {lines} have the same tic and mobj. Several mobjs need a column mobj.")
    kept = order[(tics[order] >= 0) & (tics[order] <= study.tics)]
    if not len(kept):
        raise InputError(f"none of its tics is in the run, which is from 0 to {study.tics}. See --offset.")
    is_whole = len(kept) == len(order) and tics.min() <= 1 and tics.max() == study.tics
    remarks = [] if is_whole else [f"it has tics {tics.min()} to {tics.max()}, and the run 0 to {study.tics}"]
    numbers = _in_our_units({name: log.numbers[name][kept] for name in fields}, remarks)
    states = {name: pa.array(values, mask=np.isnan(values)) for name, values in numbers.items()}
    table = pa.table({"tic": tics[kept], "mobj": np.array(names, object)[mobjs[kept]], **states})
    return Log(Path(log.source).name, table, fields, [f"{log.source}: {remark}." for remark in remarks])


def as_log(study: CheckedScenario, log: Recording, mobj: str | None, offset: int) -> Log:
    """The part that lies within the study's one run, once `offset` is added to its tics."""
    try:
        return _as_log(study, log, mobj, offset)
    except InputError as error:
        raise InputError(f"{log.source}: {error}") from None


def _differences(trace: pa.Table, log: Log, tolerance: float) -> dict[str, np.ndarray]:
    """For each field, and for whether the run has the mobj at all, the rows of the log that differ."""
    ours = trace.select(log.states.column_names).cast(log.states.schema)
    rows = log.states.select(["tic", "mobj"]).append_column("row", pa.array(np.arange(len(log.states))))
    ours = rows.join(ours, ["tic", "mobj"], join_type="left outer").sort_by("row")
    differences = {PRESENCE: ours[log.fields[0]].is_null().to_numpy()}
    for name in log.fields:
        gaps = ours[name].to_numpy() - log.states[name].to_numpy()
        differences[name] = np.abs((gaps + 180) % 360 - 180 if name == "angle" else gaps) > tolerance
    return differences


def divergence_from(study: CheckedScenario, log: Log, tolerance: float, context: int) -> Divergence | None:
    """Only the tics, mobjs and cells that the log has are compared."""
    tics, mobjs = log.states["tic"].to_numpy(), log.states["mobj"].to_numpy()
    trace = pa.concat_tables(between_tics(trace_of_study(study), int(tics[0]) - context, int(tics[-1]) + context))
    differences = _differences(trace, log, tolerance)
    if not len(wrong := np.flatnonzero(np.any(list(differences.values()), axis=0))):
        return None
    tic, fields = int(tics[wrong[0]]), [name for name, rows in differences.items() if rows[wrong[0]]]
    mobj, *others = mobjs[wrong[tics[wrong] == tic]].tolist()
    near = (next(between_tics([table], tic - context, tic + context)) for table in (trace, log.states))
    return Divergence(tic, mobj, fields, others, [states_of(table, mobj, log.fields) for table in near])
