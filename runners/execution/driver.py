"""The one process that owns a result folder: it hands out blocks, and commits what comes back."""

import contextlib
import importlib.metadata
import os
import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...results import Results
from ...results.caveats import Caveats
from ...results.manifest import FORMAT_VERSION, Manifest
from ...results.store import Store
from ...results.summary import Summary
from ...results.writing import open_folder
from ...sim.batch.threads import as_finished, at_most_threads, thread_count, usable_cores
from ...sim.jit.loader import physics_hash, prepare
from .backlog import Backlog
from .blocks import Destination, Finished, Job, do_block
from .choices import Choices
from .estimates import bytes_per_run

RAY_OVERHEAD_SECONDS = 6.0  # to start it, warm its workers and stop it
RAY_EFFICIENCY = 0.9
THREAD_EFFICIENCY = 0.8  # Threads are counted as no better than this, so that a long sweep goes to Ray.


@dataclass(frozen=True)
class Report:
    results: Results
    summary: Summary


def ray_is_sooner(seconds_left: float, runs_left: int, workers: int, busy_cores: float = 1) -> bool:
    """`seconds_left` is what this process would take, with its threads keeping so many cores busy."""
    cores = min(workers, runs_left, usable_cores())
    speed_up = cores * RAY_EFFICIENCY / max(min(busy_cores, cores * THREAD_EFFICIENCY), 1)
    return RAY_OVERHEAD_SECONDS + seconds_left / speed_up < seconds_left


class Stopwatch:
    def __init__(self) -> None:
        self._start, self._cpu_start = time.perf_counter(), time.process_time()

    @property
    def seconds(self) -> float:
        return max(time.perf_counter() - self._start, 1e-6)

    @property
    def busy_cores(self) -> float:
        return (time.process_time() - self._cpu_start) / self.seconds


def _local_blocks(
    job: Job, backlog: Backlog, choices: Choices, destination: Destination, *, may_use_ray: bool
) -> Iterator[Finished]:
    """Each thread does whole blocks, so that planning and writing are shared too. A lone block shares its worlds."""
    workers, watch = choices.workers or usable_cores(), Stopwatch()
    threads = 1 if backlog.is_one_block else min(workers, thread_count())

    def blocks() -> Iterator[range]:
        while backlog:
            seconds_left = (backlog.seconds_per_run or 0) * len(backlog) / threads
            if may_use_ray and ray_is_sooner(seconds_left, len(backlog), workers, watch.busy_cores):
                return
            yield backlog.take(threads)

    def do(runs: range) -> Finished:
        with at_most_threads(workers if threads == 1 else 1):
            return do_block(job, runs, destination)

    return as_finished(do, blocks(), threads)


def _finished_blocks(job: Job, backlog: Backlog, choices: Choices, destination: Destination) -> Generator[Finished]:
    """`auto` begins in this process, and moves to Ray when the blocks done so far show that it will pay."""
    if not choices.insists_on_ray:
        yield from _local_blocks(job, backlog, choices, destination, may_use_ray=choices.runner == "auto")
    if backlog:
        from .on_ray import blocks_on_ray, unless_ray_is_unavailable

        with unless_ray_is_unavailable(choices):
            yield from blocks_on_ray(job, backlog, choices, destination)
        yield from _local_blocks(job, backlog, choices, destination, may_use_ray=False)


def _way_from(start: Path, end: Path) -> str:
    """Gives a relative path, so that a project can move with its results. One to another drive is absolute."""
    start, end = start.resolve(), end.resolve()
    return Path(os.path.relpath(end, start) if start.drive == end.drive else end).as_posix()


def _scenario(job: Job) -> dict[str, Any]:
    """Spells out the default seed. In a union of grids that sweeps it, that would replace its nulls."""
    document = job.sweep.document
    return (
        document if isinstance(document["sweep"], list) and "seed" in job.sweep.swept_keys else {"seed": 0, **document}
    )


def _manifest(job: Job, folder: Path, store: str | None) -> Manifest:
    study = job.study
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        complete=False,
        version=importlib.metadata.version("mobjsim"),
        physics=physics_hash(),
        name=study.name,
        scenario=_scenario(job),
        defaults=study.defaults,
        inputs=study.files.hashes(),
        runs=study.runs,
        swept_keys=job.sweep.swept_keys,
        trace=job.trace,
        triggers=job.has_triggers,
        store=store,
        notes=study.notes,
        placeholders=study.placeholders,
        scenario_folder=_way_from(folder, study.files.folder),
        lenient=study.is_lenient,
        only_run=job.origin.run if job.origin else None,
    )
    manifest.identity = manifest.computed_identity()
    return manifest


def drive(job: Job, choices: Choices, progress: Callable[[int], None]) -> Report:
    path = choices.folder_for(job.study.name)
    own = Store.at(path)
    store = Store.at(choices.store) if choices.store else own
    manifest = _manifest(job, path, None if store.location == own.location else store.location)
    if not choices.address:
        prepare(job.study.programs, choices.workers or usable_cores())
    with open_folder(
        path, manifest, store, bytes_per_run(job), resume=choices.resume, overwrite=choices.overwrite
    ) as folder:
        summary, backlog = Summary(caveats=Caveats(job.study.notes)), Backlog(job, folder.missing)
        summary.add(folder.kept)
        done = job.study.runs - len(backlog)
        progress(done)
        blocks = _finished_blocks(job, backlog, choices, Destination(manifest.identity, store))
        with contextlib.closing(blocks):
            for block in blocks:
                watch = Stopwatch()
                for staged in [*block.staged, *(store.stage(*file) for file in block.unwritten)]:
                    store.commit(staged)
                backlog.learn_from(block, watch.seconds)
                summary.add(block.summary)
                done += len(block.runs)
                progress(done)
        folder.finish(summary.caveats.sentences())
        return Report(Results(path, store), summary)
