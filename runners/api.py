"""The functions that run a scenario."""

import os
from collections.abc import Callable
from pathlib import Path

import psutil
import pyarrow as pa

from ..results import Results
from ..results.caveats import Caveats, with_caveats
from ..scenarios import Scenario, load
from ..scenarios.checked_scenario import CheckedScenario
from ..sim.batch.threads import thread_count
from ..sim.errors import InputError
from ..sim.jit.loader import prepare
from .execution.blocks import Job, outcomes_of, trace_of
from .execution.choices import Choices
from .execution.driver import drive
from .execution.estimates import Estimate, bytes_per_run, measure

MOST_ROWS_IN_MEMORY = 10**8
FEW_ROWS = 10**6  # These fit in any machine, so their size is not estimated.

Source = Scenario | str | os.PathLike[str]


def study_of(scenario: Source) -> CheckedScenario:
    return (scenario if isinstance(scenario, Scenario) else load(scenario))._study


def _check_fits_in_memory(job: Job) -> None:
    study, remedy = job.study, "Use run, which writes them to a folder."
    rows = study.runs * (study.rows_per_tic * (study.tics + 1) if job.trace else study.rows_per_run)
    opening = f"{study.source}: its {'trace' if job.trace else 'outcomes'} would have {rows:,} rows"
    if rows > MOST_ROWS_IN_MEMORY:
        raise InputError(f"{opening}, and the limit is {MOST_ROWS_IN_MEMORY:,}. {remedy}")
    if rows > FEW_ROWS and (size := bytes_per_run(job) * study.runs) > (memory := psutil.virtual_memory().total):
        raise InputError(f"{opening} in {size / 1e9:,.1f} GB, and the memory is {memory / 1e9:,.1f} GB. {remedy}")


def simulate(scenario: Source, *, trace: bool = False, vector: bool = True) -> pa.Table:
    """Runs a scenario in this process, and gives its rows without writing anything.

    Whatever qualifies the rows is in the table's metadata under `caveats`, as a JSON list of sentences.

    Parameters
    ----------
    scenario
        A `Scenario`, a file, or the name of a bundled one.
    trace
        Give the state at every tic, and not the outcomes.
    vector
        False turns every short cut off. The rows are the same.

    Raises
    ------
    InputError
        If the scenario cannot be used, or its rows would number more than 100 million or not fit in memory.

    Examples
    --------
    >>> simulate("ice-and-mud").num_rows
    3060
    """
    job = Job(study_of(scenario), trace=trace, vector=vector)
    prepare(job.study.programs, thread_count())
    _check_fits_in_memory(job)
    tables, caveats = [], Caveats(job.study.notes)
    with job.study.blamed():
        for shard in job.shards(job.runs):
            caveats.add_table(outcomes := outcomes_of(job, shard))
            tables += trace_of(job, shard) if trace else [outcomes]
    return with_caveats(pa.concat_tables(tables), caveats.sentences())


def run(
    scenario: Source,
    out: str | os.PathLike[str] | None = None,
    *,
    runner: str = "auto",
    workers: int | None = None,
    address: str | None = None,
    store: str | None = None,
    trace: bool = False,
    resume: bool = False,
    overwrite: bool = False,
    vector: bool = True,
    progress: Callable[[int], None] | None = None,
) -> Results:
    """Runs a scenario into a result folder, as `mobjsim run` does. The arguments are that command's options.

    `progress` is called with the number of finished runs, each time that it grows.

    Raises
    ------
    InputError
        If the scenario, the folder or the cluster cannot be used.
    """
    job = Job(study_of(scenario), trace=trace, vector=vector)
    choices = Choices(None if out is None else Path(out), runner, workers, address, store, resume, overwrite)
    return drive(job, choices, progress or (lambda _runs: None)).results


def estimate(scenario: Source, *, trace: bool = False) -> Estimate:
    """Times a small sample of a scenario's runs, as `--dry-run` does."""
    return measure(Job(study_of(scenario), trace=trace))
