"""The functions that run a scenario."""

import os
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa

from ..results import Results
from ..scenarios import Scenario, load
from ..scenarios.checked_scenario import CheckedScenario
from .execution.blocks import Job, outcomes_of, trace_of
from .execution.choices import Choices
from .execution.driver import drive
from .execution.estimates import Estimate, measure

MOST_TRACE_ROWS_IN_MEMORY = 10**8

Source = Scenario | str | os.PathLike[str]


def study_of(scenario: Source) -> CheckedScenario:
    return (scenario if isinstance(scenario, Scenario) else load(scenario))._study


def simulate(scenario: Source, *, trace: bool = False, vector: bool = True) -> pa.Table:
    """Runs a scenario in this process, and gives its rows without writing anything.

    Parameters
    ----------
    scenario
        A `Scenario`, a file, or the name of a bundled one.
    trace
        Give the state at every tic, and not the outcomes.
    vector
        False turns the vector tier off. The rows are the same.

    Examples
    --------
    >>> simulate("ice-and-mud").num_rows
    3060
    """
    job = Job(study_of(scenario), trace=trace, vector=vector)
    if trace:
        job.study.check_trace(MOST_TRACE_ROWS_IN_MEMORY)
    shards = job.shards(range(job.study.runs))
    with job.study.blamed():
        if trace:
            return pa.concat_tables([piece for shard in shards for piece in trace_of(job, shard)])
        return pa.concat_tables([outcomes_of(job, shard) for shard in shards])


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
