"""Doing one block of consecutive runs. Every runner calls this, and none holds any physics."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ...results.store import OUTCOMES, TRACE, Store, shard_name
from ...results.summary import Summary, summarise
from ...results.tables import in_run_order, to_table
from ...scenarios.checked_scenario import CheckedScenario, Part

ROWS_IN_A_SHARD = 131_072  # unless one run has more; this bounds a process's memory
MOST_TRACE_ROWS = 10**12


@dataclass(frozen=True)
class Job:
    study: CheckedScenario
    trace: bool = False
    vector: bool = True

    def __post_init__(self) -> None:
        if self.trace:
            self.study.check_trace(MOST_TRACE_ROWS)

    @property
    def most_runs(self) -> int:
        """In one shard."""
        rows = self.study.rows_per_run * (self.study.tics + 1 if self.trace else 1)
        return max(ROWS_IN_A_SHARD // max(rows, 1), 1)

    def shards(self, runs: range) -> Iterator[range]:
        return (runs[start : start + self.most_runs] for start in range(0, len(runs), self.most_runs))

    def parts(self, runs: range) -> Iterator[Part]:
        return self.study.parts(np.arange(runs.start, runs.stop))

    def prepare(self, runs: range) -> None:
        next(self.parts(runs[:1])).plan.prepare()


@dataclass(frozen=True)
class Finished:
    runs: range
    seconds: float
    summary: Summary
    staged: list[str]  # files that the driver has only to rename, each shard's outcomes after its trace
    unwritten: list[tuple[str, str, pa.Table]]  # or, from a worker with no store: part, name and table


def outcomes_of(job: Job, runs: range) -> pa.Table:
    columns = job.study.model.outcome_columns
    return in_run_order(
        [
            to_table(one.plan, one.runs, one.swept, one.plan.outcomes(vector=job.vector), columns)
            for one in job.parts(runs)
        ]
    )


def trace_of(job: Job, runs: range) -> Iterator[pa.Table]:
    """A shard of several runs fits in one piece. A single run may need many."""
    pieces = (
        to_table(part.plan, part.runs, part.swept, rows, job.study.model.trace_columns)
        for part in job.parts(runs)
        for rows in part.plan.trace(ROWS_IN_A_SHARD, vector=job.vector)
    )
    yield from pieces if len(runs) == 1 else [in_run_order(list(pieces))]


def do_block(job: Job, runs: range, store: Store | None) -> Finished:
    staged, unwritten = [], []

    def deliver(part: str, name: str, table: pa.Table) -> None:
        if store:
            staged.append(store.stage(part, name, table))
        else:
            unwritten.append((part, name, table))

    with job.study.blamed():
        job.prepare(runs)
        start, summary = time.perf_counter(), Summary()
        for shard in job.shards(runs):
            for piece, table in enumerate(trace_of(job, shard) if job.trace else ()):
                deliver(TRACE, shard_name(shard, piece), table)
            outcomes = outcomes_of(job, shard)
            deliver(OUTCOMES, shard_name(shard), outcomes)
            summary.add(summarise(outcomes))
    return Finished(runs, time.perf_counter() - start, summary, staged, unwritten)
