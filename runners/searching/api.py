"""`search`, for every run of a scenario."""

import functools
import math
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...scenarios.checked_scenario import CheckedScenario
from ...sim.batch.threads import thread_count
from ...sim.errors import InputError, brief, unknown
from ...sim.limits import MEBIBYTE
from ..api import Source, study_of
from ..common.continuing import continued
from ..common.objective import Wish
from ..engines.export_demo import Written, check_demo, write_demo
from ..execution.choices import Choices
from ..execution.on_ray import mapped_on_ray, unless_ray_is_unavailable
from .runs import Found, Request, search_run

METHODS = ("auto", "exhaustive", "guided")
BUTTONS = ("use", "jump", "fire", "walk", "crouch")
MOST_RUNS, MOST_VALUES, MOST_WORKERS, LONGEST_INPUT = 10_000, 1 << 16, 1024, 1_000_000
SECONDS_WORTH_RAY = 60.0  # Runs that are too short for threads go to Ray if together they take longer.
SHORT_RUN_SECONDS = 1.0


def _values(name: str, given: ArrayLike) -> list[Any]:
    try:
        values = np.unique(np.asarray(given[: MOST_VALUES + 1] if isinstance(given, range) else given, np.float64))
    except (TypeError, ValueError):
        values = np.zeros(0)
    if not (0 < len(values) <= MOST_VALUES and np.isfinite(values).all()):
        raise InputError(f"--{name} should be from 1 to {MOST_VALUES:,} numbers, such as 0,50 or -50:50:10.")
    return [int(value) if value.is_integer() else value for value in values.tolist()]


def _check_whole(name: str, value: Any, low: int, high: int) -> None:
    if not (isinstance(value, int | np.integer) and low <= value <= high):
        raise InputError(f"--{name} should be a whole number from {low:,} to {high:,}, not {brief(value)}.")


def request_of(
    tics: int,
    wish: Wish,
    *,
    buttons: Sequence[str] | None,
    sticks: dict[str, ArrayLike | None],
    workers: int | None,
    memory: int,
    **others: Any,
) -> Request:
    given = {name: _values(name, values) for name, values in sticks.items() if values is not None}
    if buttons is not None:
        given["buttons"] = list(dict.fromkeys([buttons] if isinstance(buttons, str) else buttons))
        for name in (name for name in given["buttons"] if name not in BUTTONS):
            raise InputError(f"--buttons: {unknown('button', name, BUTTONS)}")
    workers = thread_count() if workers is None else workers
    _check_whole("tics", tics, 1, LONGEST_INPUT)
    _check_whole("workers", workers, 1, MOST_WORKERS)
    _check_whole("memory", memory, 16, 1 << 17)
    request = Request(int(tics), wish, given=given, workers=int(workers), memory=int(memory) * MEBIBYTE, **others)
    _check_whole("seed", request.seed, 0, 2**62)
    _check_whole("budget", 1 if request.budget is None else request.budget, 1, 2**62)
    if request.method not in METHODS:
        raise InputError(f"--method: {unknown('method', request.method, METHODS)}")
    if request.seconds is not None and not 0 < request.seconds < math.inf:
        raise InputError(f"--seconds should be more than 0, not {brief(request.seconds)}.")
    return request


def search_runs(study: CheckedScenario, request: Request, choices: Choices, show: Callable[[str], None]) -> list[Found]:
    """Threads serve one long search well. Ray pays for a cluster, and for many runs that are each too short."""
    if study.runs > MOST_RUNS:
        raise InputError(f"{study.source}: it has {study.runs:,} runs, and the limit for a search is {MOST_RUNS:,}.")
    answers, durations, may_use_ray = [], [], choices.runner == "auto" and request.workers > 1
    try:
        while (run := len(answers)) < study.runs and not (answers and answers[-1].interrupted):
            usual, before = float(np.median(durations)) if run > 2 else math.inf, time.monotonic()
            pays = usual < SHORT_RUN_SECONDS and usual * (study.runs - run) > SECONDS_WORTH_RAY
            if choices.insists_on_ray or (may_use_ray and pays):
                show(f"Searching {study.runs - run:,} runs on Ray")
                alone, may_use_ray = functools.partial(search_run, study, replace(request, workers=1)), False
                with unless_ray_is_unavailable(choices):
                    answers += mapped_on_ray(alone, range(run, study.runs), choices)
            else:
                opening = f"Run {run + 1:,} of {study.runs:,}. " * (study.runs > 1)
                answers.append(search_run(study, request, run, lambda text, opening=opening: show(opening + text)))
                durations.append(time.monotonic() - before)
    except KeyboardInterrupt:
        if not answers:
            raise
        answers[-1] = replace(answers[-1], interrupted=True)
    return sorted(answers, key=lambda answer: answer.run)


def write_answer(study: CheckedScenario, answer: Found, path: Path) -> Written:
    """The demo holds the scenario's input, and then the answer."""
    run = study.only(answer.run)
    return write_demo(continued(run, answer._player, run.tics, answer.input or []), path, answer._player)


def search(
    scenario: Source,
    tics: int,
    *,
    most: str | None = None,
    least: str | None = None,
    want: str | Sequence[str] = (),
    mobj: str | None = None,
    forward: ArrayLike | None = None,
    side: ArrayLike | None = None,
    turn: ArrayLike | None = None,
    buttons: Sequence[str] | None = None,
    method: str = "auto",
    seconds: float | None = None,
    budget: int | None = None,
    first: bool = False,
    seed: int = 0,
    workers: int | None = None,
    memory: int = 1024,
    runner: str = "auto",
    address: str | None = None,
    demo: str | os.PathLike[str] | None = None,
    progress: Callable[[str], None] | None = None,
) -> list[Found]:
    """Looks for the first player's best input after the scenario's end, as `mobjsim search` does.

    The arguments are that command's options. It gives an answer for each run of the sweep. After Ctrl-C it gives the
    best so far, and leaves out the runs that it has not begun. `demo` is written only if something is found.
    `progress` is called often, with a line of text.

    Raises
    ------
    InputError
        If the scenario or an argument cannot be used, or an exhaustive search with no limit would take too long.

    Examples
    --------
    >>> from mobjsim.scenarios import from_dict
    >>> scenario = from_dict({"port": "doom", "tics": 0, "mobjs": {"me": {"kind": "player"}}})
    >>> (answer,) = search(scenario, 3, most="x", forward=[25, 50], side=0, turn=0)
    >>> answer.proved, answer.sequences, answer.input
    (True, 8, [{'tics': 3, 'forward': 50}])
    """
    choices = Choices(None, runner, workers, address)
    request = request_of(
        tics,
        Wish([want] if isinstance(want, str) else list(want), most, least),
        mobj=mobj,
        buttons=buttons,
        method=method,
        seconds=seconds,
        budget=budget,
        first=first,
        seed=seed,
        workers=workers,
        memory=memory,
        sticks={"forward": forward, "side": side, "turn": turn},
    )
    study = study_of(scenario)
    if demo is not None:
        check_demo(study, Path(demo))
    answers = search_runs(study, request, choices, progress or (lambda _text: None))
    if demo is not None and (found := next((one for one in answers if one.found), None)):
        found.caveats.extend(one for one in write_answer(study, found, Path(demo)).caveats if one not in found.caveats)
    return answers
