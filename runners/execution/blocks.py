"""Doing one block of consecutive runs. Every runner calls this, and none holds any physics."""

import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from ...results.shards import OUTCOMES, TRACE, TRIGGERS, Shard, checksum_of, encoded
from ...results.store import Store
from ...results.summary import Summary, summarise
from ...results.tables import in_run_order, to_table
from ...scenarios.checked_scenario import CheckedScenario, Part
from ...sim.jit.loader import prepare

ROWS_IN_A_SHARD = 131_072  # unless one run has more; this bounds a process's memory
MOST_TRACE_ROWS = 10**12


@dataclass(frozen=True)
class Origin:
    """The sweep from which one run was taken, and its number there."""

    sweep: CheckedScenario
    run: int


@dataclass(frozen=True)
class Job:
    study: CheckedScenario
    trace: bool = False
    vector: bool = True
    origin: Origin | None = None  # If given, `study` is that run alone, and its rows are those of the sweep.

    def __post_init__(self) -> None:
        if self.trace:
            self.study.check_trace(MOST_TRACE_ROWS)

    @property
    def sweep(self) -> CheckedScenario:
        return self.origin.sweep if self.origin else self.study

    @property
    def has_triggers(self) -> bool:
        """A trace on a map comes with a table of triggers."""
        keys = [*self.sweep.document, *self.sweep.swept_keys]
        has_map = any(key.partition(".")[0] == "map" for key in keys)
        return self.trace and has_map and bool(self.study.model.trigger_columns)

    @property
    def runs(self) -> range:
        return range(self.origin.run, self.origin.run + 1) if self.origin else range(self.study.runs)

    @property
    def most_runs(self) -> int:
        """Says how many runs fit in one shard."""
        rows = self.study.rows_per_tic * (self.study.tics + 1) if self.trace else self.study.rows_per_run
        return max(ROWS_IN_A_SHARD // max(rows, 1), 1)

    def shards(self, runs: range) -> Iterator[range]:
        return (runs[start : start + self.most_runs] for start in range(0, len(runs), self.most_runs))

    def parts(self, runs: range) -> Iterator[Part]:
        return self.sweep.parts(np.arange(runs.start, runs.stop))

    def prepare(self, runs: range) -> None:
        programs = self.study.programs
        prepare(programs if len(programs) == 1 else [next(self.parts(runs[:1])).plan.program])


@dataclass(frozen=True)
class Finished:
    runs: range
    seconds: float
    summary: Summary
    staged: list[Shard]  # drafts that the driver has only to commit; each shard's outcomes come after its trace
    unwritten: list[tuple[Shard, pa.Buffer]]  # the same with their contents, from a worker that has no store


@dataclass(frozen=True)
class Destination:
    identity: str | None  # of the manifest
    store: Store | None  # None if the files must travel back to the driver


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


def triggers_of(job: Job, runs: range) -> Iterator[pa.Table]:
    """There is always one piece. Only a single run can have more."""
    tables = []
    for part in job.parts(runs):
        for rows in part.plan.triggers(vector=job.vector):
            tables.append(to_table(part.plan, part.runs, part.swept, rows, job.study.model.trigger_columns))
            if len(runs) == 1 and sum(map(len, tables)) >= ROWS_IN_A_SHARD:
                yield pa.concat_tables(tables)
                tables = []
    if tables:
        yield in_run_order(tables)


def do_block(job: Job, runs: range, destination: Destination) -> Finished:
    staged, unwritten = [], []

    def deliver(shard: Shard, table: pa.Table) -> None:
        content = encoded(table)
        shard = replace(shard, identity=destination.identity, checksum=checksum_of(content))
        if destination.store:
            staged.append(destination.store.stage(shard, content))
        else:
            unwritten.append((shard, content))

    def deliver_pieces(part: str, runs: range, pieces: Iterator[pa.Table]) -> None:
        for number, (piece, following) in enumerate(itertools.pairwise(itertools.chain(pieces, [None]))):
            assert piece is not None
            deliver(Shard(part, runs, number, is_last=following is None), piece)

    with job.study.blamed():
        job.prepare(runs)
        start, summary = time.perf_counter(), Summary()
        for shard in job.shards(runs):
            if job.trace:
                deliver_pieces(TRACE, shard, trace_of(job, shard))
            if job.has_triggers:
                deliver_pieces(TRIGGERS, shard, triggers_of(job, shard))
            outcomes = outcomes_of(job, shard)
            deliver(Shard(OUTCOMES, shard), outcomes)
            summary.add(summarise(outcomes))
    return Finished(runs, time.perf_counter() - start, summary, staged, unwritten)
