"""Runs blocks of a sweep, or any other work, as Ray tasks."""

import contextlib
import functools
import importlib.metadata
import logging
import pickle
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...sim.batch.threads import usable_cores
from ...sim.errors import InputError
from ...sim.jit.loader import physics_hash
from . import sessions
from .backlog import Backlog
from .blocks import Destination, Finished, Job, do_block
from .choices import Choices

log = logging.getLogger("mobjsim")

TASKS_PER_WORKER = 2  # in flight, so that a worker never waits for the driver
RETRIES = 8  # of a task whose worker or node died
SURVEY_SECONDS = 12
PATIENCE_SECONDS = 30
WAIT_SECONDS = 0.2  # at a time, since Ctrl-C may go unnoticed during a wait


def _task() -> Callable[..., Any]:
    """Gives a function that is pickled by value, so that even a node without mobjsim can run it and say so."""
    package, expected = __package__, f"{importlib.metadata.version('mobjsim')} ({physics_hash()[:8]})"

    def task(work: bytes | None = None, item: Any = None) -> Any:
        import importlib.metadata
        import pickle
        import socket

        import ray

        node = f"the Ray node {socket.gethostname()} ({ray.util.get_node_ip_address()})"
        try:
            physics = importlib.import_module("...sim.jit.loader", package).physics_hash()
            found = f"{importlib.metadata.version('mobjsim')} ({physics[:8]})"
        except ImportError as error:
            return f"{node} cannot import mobjsim: {error}. Install {expected.split()[0]} on every node."
        if found != expected:
            return f"{node} has mobjsim {found}, and this machine has {expected}. Install the same on every node."
        if work is None:
            return None
        with importlib.import_module("...sim.batch.threads", package).at_most_threads(1):  # A task has one CPU.
            return pickle.loads(work)(item)

    return task


def _result(reference: Any, timeout: float | None = None) -> Any:
    import ray
    from ray import exceptions

    try:
        result = ray.get(reference, timeout=timeout)
    except exceptions.RayTaskError as error:
        if isinstance(error.cause, InputError | OSError):
            raise error.cause from None
        raise
    if isinstance(result, str):
        raise InputError(result)
    return result


def _survey_nodes() -> None:
    """Finds an unfit node now, and not when the first block happens to reach it. Every task checks again."""
    import ray
    from ray import exceptions
    from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

    probe, deadline = ray.remote(num_cpus=0)(_task()), time.monotonic() + SURVEY_SECONDS
    nodes = [node["NodeID"] for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU")]
    for answer in [
        probe.options(scheduling_strategy=NodeAffinitySchedulingStrategy(one, False)).remote() for one in nodes
    ]:
        with contextlib.suppress(exceptions.RayError):  # A node that is slow or dying is not unfit.
            _result(answer, max(deadline - time.monotonic(), 0))


def _dead_nodes() -> set[str]:
    import ray

    return {node["NodeID"] for node in ray.nodes() if not node["Alive"]}


class _Tasks:
    """The items that are in flight, each as a task that calls one function."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        import ray

        self._remote: Any = ray.remote(num_cpus=1, max_retries=RETRIES)(_task())
        self._work = ray.put(pickle.dumps(function))  # This holds the maps, which so reach each node once.
        self._items: dict[Any, Any] = {}  # by the reference of the item's first task
        self._firsts: dict[Any, Any] = {}  # that reference, by the reference of any task for the item
        self._since, self._dead = time.monotonic(), _dead_nodes()

    def __len__(self) -> int:
        return len(self._items)

    def start(self, item: Any) -> None:
        reference = self._remote.remote(self._work, item)
        self._items[reference], self._firsts[reference] = item, reference

    def finished(self) -> list[Any]:
        """Waits a moment for a result. Now and then it says why there is none."""
        import ray

        ready, _ = ray.wait(list(self._firsts), timeout=WAIT_SECONDS)
        for reference in ready:
            self._since, first = time.monotonic(), self._firsts.pop(reference)
            del self._items[first]
            # Another task for the item is left to finish, since cancelling it could cut a file short.
            self._firsts = {other: its_first for other, its_first in self._firsts.items() if its_first is not first}
        if time.monotonic() - self._since > PATIENCE_SECONDS:
            self._since = time.monotonic()
            self._look_into_the_wait()
        return [_finished(reference) for reference in ready]

    def _look_into_the_wait(self) -> None:
        """Ray takes five minutes to retry a task whose node vanished without closing its connections."""
        import ray

        cpus, free = (int(one.get("CPU", 0)) for one in (ray.cluster_resources(), ray.available_resources()))
        if free and (dead := _dead_nodes()) - self._dead:
            self._dead = dead
            log.info("A Ray node was lost, so the unfinished tasks are sent again.")
            self._firsts |= {self._remote.remote(self._work, item): first for first, item in self._items.items()}
            return
        problem = f"{free} of its {cpus} CPUs are free" if cpus else "none of its nodes has a CPU"
        hint = " If this goes on, check that its nodes have memory and disk to spare." * bool(free)
        log.info("Waiting for Ray. No task has finished for %d s, and %s.%s", PATIENCE_SECONDS, problem, hint)


def tasks_in_flight(cpus: int, usable_cpus: int, most_workers: int | None) -> int:
    """An autoscaling cluster grows by the tasks that wait. Unlike a request to its autoscaler, they end with us."""
    if most_workers and most_workers < cpus:
        return most_workers
    return max(TASKS_PER_WORKER * cpus, min(usable_cpus, most_workers or usable_cpus))


def _distributed(job: Job, backlog: Backlog, most_workers: int | None, destination: Destination) -> Iterator[Finished]:
    import ray

    in_flight = _Tasks(functools.partial(do_block, job, destination=destination))
    workers, counted = 1, 0.0
    while backlog or in_flight:
        if time.monotonic() - counted > 1:  # Nodes come and go.
            workers, counted = max(int(ray.cluster_resources().get("CPU", 0)), 1), time.monotonic()
        limit = tasks_in_flight(workers, backlog.usable_cpus(), most_workers)
        while backlog and len(in_flight) < limit:
            # Rows that travel back are held in memory meanwhile, so such a block is a single shard.
            in_flight.start(backlog.take(min(workers, limit), is_one_shard=destination.store is None))
        yield from in_flight.finished()


def _finished(reference: Any) -> Any:
    from ray import exceptions

    try:
        return _result(reference)
    except exceptions.RayTaskError:
        raise
    except exceptions.RayError as error:
        raise ConnectionError(f"Ray could not finish a block: {str(error).splitlines()[0]}") from None


@contextlib.contextmanager
def unless_ray_is_unavailable(choices: Choices) -> Iterator[None]:
    """Under `auto`, the caller then goes on in this process."""
    try:
        yield
    except sessions.RayUnavailableError as error:
        if choices.insists_on_ray:
            raise
        log.info("Going on without Ray. %s", error)


@contextlib.contextmanager
def _session(choices: Choices) -> Iterator[bool]:
    """Says whether the Ray is our own, on this machine."""
    is_running = "ray" in sys.modules and sys.modules["ray"].is_initialized()  # by the caller's program
    if not (choices.address or is_running):
        with sessions.embedded(choices.workers or usable_cores()):
            yield True
        return
    with contextlib.nullcontext() if is_running or not choices.address else sessions.joined(choices.address):
        _survey_nodes()
        yield False


def blocks_on_ray(job: Job, backlog: Backlog, choices: Choices, destination: Destination) -> Iterator[Finished]:
    """A cluster's workers send their tables back, unless the store is shared with them."""
    with _session(choices) as is_own:
        destination = destination if is_own or choices.store else replace(destination, store=None)
        most_workers = choices.workers or (usable_cores() if is_own else None)
        yield from _distributed(job, backlog, most_workers, destination)


def mapped_on_ray(function: Callable[[Any], Any], items: Sequence[Any], choices: Choices) -> list[Any]:
    """Calls the function on each item, in a task of its own. The results are in no particular order."""
    with contextlib.redirect_stdout(sys.stderr), _session(choices):  # Ray prints a line when a worker dies.
        waiting, in_flight, results = list(reversed(items)), _Tasks(function), []
        while waiting or in_flight:
            while waiting and len(in_flight) < (choices.workers or len(items)):
                in_flight.start(waiting.pop())
            results += in_flight.finished()
        return results
