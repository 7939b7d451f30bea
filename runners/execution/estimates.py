"""How much time and disk a job will take."""

import time
from dataclasses import dataclass

import numpy as np

from ...results.tables import bytes_per_row
from ...sim.batch.threads import at_most_threads
from .blocks import Job, outcomes_of, trace_of

SAMPLES = 4  # blocks, spread over the sweep
SAMPLE_SECONDS = 0.1
LONG_RUN = 5_000_000  # mobj-tics; such a run is sampled in part
GROWTH = 8


@dataclass(frozen=True)
class Estimate:
    """What a scenario would cost.

    Attributes
    ----------
    runs, rows, trace_rows : int
        The counts of rows are upper bounds, since a mobj may be removed or never fired.
    seconds : float
        On one core of this machine, without compiling.
    disk_bytes : int
    """

    runs: int
    rows: int
    trace_rows: int
    seconds: float
    disk_bytes: int


def bytes_per_run(job: Job) -> int:
    """Estimates the size of a run's rows, from those that the first run has on loading."""
    with job.study.blamed():
        part = next(job.parts(job.runs[:1]))
        rows = part.plan.worlds(vector=False).outcomes()
    model, study = job.study.model, job.study
    size = bytes_per_row(part.plan, part.swept, rows, model.outcome_columns) * study.rows_per_run
    if job.trace:
        size += study.rows_per_tic * (study.tics + 1) * bytes_per_row(part.plan, part.swept, rows, model.trace_columns)
    return int(size)


def _seconds_per_short_run(job: Job, first: int) -> float:
    count, most = 1, min(job.most_runs, job.runs.stop - first)
    while True:
        start, runs = time.perf_counter(), range(first, first + count)
        outcomes_of(job, runs)
        for _ in trace_of(job, runs) if job.trace else ():
            pass
        seconds = time.perf_counter() - start
        if seconds > SAMPLE_SECONDS or count == most:
            return seconds / count
        count = min(count * GROWTH, most)


def _seconds_per_long_run(job: Job, run: int) -> float:
    plan = next(job.parts(range(run, run + 1))).plan
    start = time.perf_counter()
    worlds, tics = plan.worlds(vector=job.vector), 0
    loaded = time.perf_counter()
    while tics < plan.tics and time.perf_counter() - loaded < 4 * SAMPLE_SECONDS:
        stride = min(max(tics, 1), plan.tics - tics)
        worlds.step(stride)
        tics += stride
    seconds = loaded - start + (time.perf_counter() - loaded) * plan.tics / max(tics, 1)
    if job.trace:
        start = time.perf_counter()
        rows = next(trace_of(job, range(run, run + 1))).num_rows
        seconds += (time.perf_counter() - start) * plan.rows_per_world * plan.tics / rows
    return seconds


def measure(job: Job) -> Estimate:
    study, size = job.study, bytes_per_run(job)
    sample = _seconds_per_long_run if study.rows_per_run * study.tics > LONG_RUN else _seconds_per_short_run
    with study.blamed(), at_most_threads(1):
        firsts = {job.runs[study.runs * part // SAMPLES] for part in range(SAMPLES)}
        seconds = np.mean([sample(job, first) for first in firsts])
    rows = study.runs * study.rows_per_run
    return Estimate(
        study.runs, rows, rows * (study.tics + 1) * job.trace, float(seconds * study.runs), size * study.runs
    )
