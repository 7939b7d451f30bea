"""A run beside another engine's log of the same tics."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ...scenarios.recordings import Recording
from ...scenarios.study import Study
from ...sim.errors import InputError, listing, unknown
from ...sim.units import FRACUNIT, FULL_TURN
from ..execution.blocks import Job
from .traces import PRESENCE, Parting, between_tics, state_fields, states_of, trace_of_study

LENGTHS = ("x", "y", "z", "momx", "momy", "momz")
LARGEST_LENGTH, LARGEST_ANGLE = 32768, 360
USUAL_TOLERANCE = 0.5 / FRACUNIT  # so a log with five decimals is compared exactly


@dataclass(frozen=True)
class LogComparison:
    parting: Parting | None
    rows: int  # of the log, that were within the run
    fields: list[str]
    remarks: list[str]


def _tics(log: Recording, offset: int) -> np.ndarray:
    tics = log.numbers.get("tic", log.numbers.get("frame"))
    if tics is None:
        raise InputError(f"{log.source}: it has no column tic.")
    if len(wrong := np.flatnonzero(~(np.abs(tics) < 2**31) | (tics != np.round(tics)))):
        raise InputError(f"{log.source}: line {log.lines[wrong[0]]}: its tic should be a whole number.")
    return tics.astype(np.int64) + offset


def _mobjs(log: Recording, names: list[str], chosen: str | None) -> np.ndarray:
    """As positions in `names`. A log gives names, or those positions, or is all of one mobj."""
    positions = {str(position): position for position in range(len(names))} | {
        name: at for at, name in enumerate(names)
    }
    given = log.mobjs or [chosen or names[0]] * len(log.lines)
    for line, name in zip(log.lines, given, strict=True):
        if name not in positions:
            raise InputError(
                f"{f'{log.source}: line {line}' if log.mobjs else '--mobj'}: {unknown('mobj', name, names)}"
            )
    return np.array([positions[name] for name in given])


def _in_our_units(log: Recording, fields: list[str], remarks: list[str]) -> dict[str, np.ndarray]:
    """Whole numbers too large to be map units or degrees are the engine's own."""
    numbers = {name: log.numbers[name] for name in fields}
    for names, largest, scale, what in (
        (LENGTHS, LARGEST_LENGTH, 1 / FRACUNIT, "lengths are read as 16.16 fixed point"),
        (("angle",), LARGEST_ANGLE, 360 / FULL_TURN, "angles are read as 2^32 to a turn"),
    ):
        values = np.nan_to_num([numbers[name] for name in names if name in numbers])
        if (np.abs(values) > largest).any() and (values == np.round(values)).all():
            numbers |= {name: numbers[name] * scale for name in names if name in numbers}
            remarks.append(f"{log.source}: its {what}.")
    if "angle" in numbers:
        numbers["angle"] = numbers["angle"] % 360
    return numbers


def _differing(ours: dict[str, np.ndarray], theirs: dict[str, np.ndarray], tolerance: float) -> np.ndarray:
    """By field and row. An empty cell differs from nothing."""
    gaps = {name: ours[name] - values for name, values in theirs.items()}
    return np.array(
        [np.abs((gap + 180) % 360 - 180 if name == "angle" else gap) > tolerance for name, gap in gaps.items()]
    )


def compare_log(
    study: Study, log: Recording, mobj: str | None, offset: int, tolerance: float, context: int
) -> LogComparison:
    """Only the tics, mobjs and fields that the log has are compared. `offset` is added to its tics."""
    known, remarks = state_fields(study.model.trace_columns), []
    if not (fields := [name for name in known if not np.isnan(log.numbers.get(name, np.nan)).all()]):
        raise InputError(f"{log.source}: it has nothing to compare. It needs any of {listing(known, 'or')}.")
    tics = _tics(log, offset)
    is_within = (tics >= 0) & (tics <= study.tics)
    if not is_within.any():
        raise InputError(
            f"{log.source}: none of its tics is in the run, which is from 0 to {study.tics}. See --offset."
        )
    if not is_within.all():
        remarks.append(
            f"{log.source}: {(~is_within).sum():,} rows are outside tics 0 to {study.tics}, and are left out."
        )

    trace = pa.concat_tables(between_tics(trace_of_study(study), int(tics.min()) - context, int(tics.max()) + context))
    names = list(next(next(Job(study).parts(range(1))).plan.trace(1, vector=True)).columns["mobj"].choices or ())
    mobjs, numbers = _mobjs(log, names, mobj), _in_our_units(log, fields, remarks)
    places = tics * len(names) + mobjs
    order = np.argsort(places, kind="stable")
    if len(twice := np.flatnonzero(np.diff(places[order]) == 0)):
        lines = listing(log.lines[order[twice[0] : twice[0] + 2]])
        raise InputError(f"{log.source}: lines {lines} have the same tic and mobj. Several mobjs need a column mobj.")
    order = order[is_within[order]]
    theirs = {name: values[order] for name, values in numbers.items()}
    logged = pa.table(
        {"tic": tics[order], "mobj": np.array(names, object)[mobjs[order]], "place": np.arange(len(order))}
    )
    matched = logged.join(trace.select(["tic", "mobj", *fields]).cast(_widened(fields)), ["tic", "mobj"]).sort_by(
        "place"
    )
    ours = {name: matched[name].to_numpy() for name in fields}
    is_gone, differs = np.isnan(ours[fields[0]]), _differing(ours, theirs, tolerance)
    wrong = np.flatnonzero(is_gone | differs.any(axis=0))
    if not len(wrong):
        return LogComparison(None, len(order), fields, remarks)

    tic = int(tics[order[wrong[0]]])
    name, *others = (names[mobjs[order[row]]] for row in wrong if tics[order[row]] == tic)
    changed = (
        [PRESENCE] if is_gone[wrong[0]] else [one for one, row in zip(fields, differs, strict=True) if row[wrong[0]]]
    )
    for field, values in theirs.items():
        logged = logged.append_column(field, pa.array(values, mask=np.isnan(values)))
    around = [
        states_of(next(between_tics([one], tic - context, tic + context)), name, fields) for one in (trace, logged)
    ]
    return LogComparison(Parting(tic, name, changed, others, around), len(order), fields, remarks)


def _widened(fields: list[str]) -> pa.Schema:
    return pa.schema({"tic": pa.int64(), "mobj": pa.string()} | dict.fromkeys(fields, pa.float64()))
