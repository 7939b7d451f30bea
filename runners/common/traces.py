"""Traces as streams of tables, and the first tic at which two of them differ."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from ...results.caveats import Caveats
from ...results.tables import to_table
from ...scenarios.checked_scenario import CheckedScenario
from ...sim.model import Column, Plan
from ..execution.blocks import Job, outcomes_of, trace_of

IDENTITY = ("run", "tic", "mobj")
PRESENCE = "exists"  # It is named in place of a field when only one side has the mobj.
ROWS_IN_A_PIECE = 16384  # Pieces are small, so that little is simulated in vain when a reader stops early.

Trace = Iterable[pa.Table]  # in order of run, tic and mobj
State = dict[str, Any]


@dataclass(frozen=True)
class Divergence:
    """Where two sides first differ."""

    tic: int
    mobj: str
    fields: list[str]
    other_mobjs: list[str]  # that differ in the same tic
    around: list[dict[int, State]]  # for each side, the mobj's states by tic


def state_fields(columns: Sequence[Column]) -> list[str]:
    return [column.name for column in columns if column.name not in (*IDENTITY, "group", "kind")]


def mobjs_of(study: CheckedScenario) -> list[str]:
    """Gives the names of the mobjs of the first run, in the order of their rows."""
    with study.blamed():
        return list(next(study.first_part().plan.trace(1, vector=True)).columns["mobj"].choices or ())


def trace_of_study(study: CheckedScenario) -> Iterator[pa.Table]:
    job = Job(study, trace=True)
    with study.blamed():
        for shard in job.shards(range(study.runs)):
            yield from trace_of(job, shard)


def caveats_of(study: CheckedScenario, runs: range | None = None) -> Caveats:
    """Gathers the study's notes, and whatever qualifies the outcomes of these runs, or of all."""
    job, caveats = Job(study), Caveats(study.notes)
    with study.blamed():
        for shard in job.shards(range(study.runs) if runs is None else runs):
            caveats.add_table(outcomes_of(job, shard))
    return caveats


def trace_of_plan(plan: Plan, columns: Sequence[Column]) -> Iterator[pa.Table]:
    """Gives the trace of a plan that has one world."""
    return (
        to_table(plan, np.zeros(1, np.int64), {}, rows, columns) for rows in plan.trace(ROWS_IN_A_PIECE, vector=True)
    )


def between_tics(trace: Trace, first: int, last: int) -> Iterator[pa.Table]:
    """Cuts the trace of one run to these tics, both included."""
    for piece in trace:
        tics = piece["tic"].to_numpy()
        yield piece.filter((tics >= first) & (tics <= last))
        if len(tics) and tics[-1] > last:
            return


def _place(piece: pa.Table, row: int) -> tuple[int, int]:
    return piece["run"][row].as_py(), piece["tic"][row].as_py()


def first_difference(first: Trace, second: Trace, fields: list[str]) -> tuple[int, int] | None:
    """Gives the run and the tic of the first row in which the traces differ, if there is one."""
    columns = [*IDENTITY, *fields]
    own, others = ((piece.select(columns) for piece in side if len(piece)) for side in (first, second))
    mine, theirs = next(own, None), next(others, None)
    while mine and theirs:
        length = min(len(mine), len(theirs))
        if not mine[:length].equals(theirs[:length]):
            differs = [mine[name][:length].to_numpy() != theirs[name][:length].to_numpy() for name in columns]
            row = int(np.any(differs, axis=0).argmax())
            return min(_place(mine, row), _place(theirs, row))
        mine, theirs = mine[length:] or next(own, None), theirs[length:] or next(others, None)
    return _place(rest, 0) if (rest := mine or theirs) else None


def states_of(table: pa.Table, mobj: str, fields: list[str]) -> dict[int, State]:
    rows = table.filter(table["mobj"].to_numpy() == mobj).to_pylist()
    return {row["tic"]: {name: row[name] for name in fields} for row in rows}


def divergence_at(tic: int, sides: Sequence[Trace], fields: list[str], context: int) -> Divergence:
    """Describes how two traces of one run differ in a tic in which they are known to."""
    tables = [pa.concat_tables(between_tics(side, tic - context, tic + context)) for side in sides]
    mine, theirs = ({row["mobj"]: row for row in next(between_tics([one], tic, tic)).to_pylist()} for one in tables)
    changes = {
        mobj: [name for name in fields if mine[mobj][name] != theirs[mobj][name]]
        if mobj in mine and mobj in theirs
        else [PRESENCE]
        for mobj in mine | theirs
    }
    mobj, *others = (mobj for mobj, changed in changes.items() if changed)
    return Divergence(tic, mobj, changes[mobj], others, [states_of(table, mobj, fields) for table in tables])
