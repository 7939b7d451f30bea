"""The search of one run: choosing the method, and playing the answer again on the exact path."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ...results.caveats import Caveats
from ...results.tables import to_floats
from ...scenarios.checked_scenario import CheckedScenario
from ...sim.batch.values import MOST_TICS
from ...sim.errors import InputError
from ...sim.model import Rows, Values
from ...sim.search.world import FIRST_TIC_COLUMNS, STICKS, Commands, SearchWorld, Wanted
from ..common.continuing import Steps, continued
from ..common.durations import time_text
from ..common.names import known_name
from ..common.objective import Wish
from .choices import count_of, steps_of
from .effort import Best, Effort, Workers
from .exhaustive import Exhaustive
from .guided import Guided

USUAL_SECONDS = 60.0
LONGEST_UNASKED_SECONDS = 600.0  # An exhaustive search that would take longer is refused, unless it has a limit.
MOST_EXHAUSTIVE_COMMANDS = 1 << 22
LARGEST_COUNT = 10**300


@dataclass(frozen=True)
class Request:
    """What `search` was asked, once the arguments have been checked."""

    tics: int
    wish: Wish
    mobj: str | None
    given: dict[str, list[Any]]  # These are the fields of `Commands` that the user chose.
    method: str
    seconds: float | None
    budget: int | None
    seed: int
    workers: int
    memory: int
    first: bool
    clock: Callable[[], float] = time.monotonic


@dataclass(frozen=True)
class Found:
    """What a search has found for one run.

    Attributes
    ----------
    run : int
    case : dict
        The values of the swept keys.
    found : bool
        Some input meets every condition.
    proved : bool
        Every sequence was covered, so the input is the best that there is, or there is none.
    sequences : int or None
        How many were covered, or for a guided search tried. It is None if the number has more than 300 digits.
    covered_tics : int
        Every sequence of up to so many tics was covered.
    method : str
        "exhaustive" or "guided".
    commands : dict
        The values of `forward`, `side` and `turn`, and the `buttons`, that the sequences were made of.
    input : list of dict or None
        The steps that follow the scenario's own, as a scenario writes them.
    outcome : dict or None
        The row of outcomes after those steps.
    nearest : dict or None
        If nothing was found, the `input` and `outcome` that came closest.
    simulated_tics : int
        The work that it took, in the unit of `budget`.
    seconds : float
    interrupted : bool
        Ctrl-C cut the search short.
    caveats : list of str
    """

    run: int
    case: dict[str, Any]
    found: bool
    proved: bool
    sequences: int | None
    covered_tics: int
    method: str
    commands: dict[str, list[Any]]
    input: Steps | None
    outcome: dict[str, Any] | None
    nearest: dict[str, Any] | None
    simulated_tics: int
    seconds: float
    interrupted: bool
    caveats: list[str]
    _player: str = field(repr=False)
    _columns: list[str] = field(repr=False)


def _cell(values: Values, row: int) -> Any:
    if values.is_absent is not None and values.is_absent[row]:
        return None
    return values.data[row].item() if values.choices is None else values.choices[values.data[row]]


class RunSearch:
    def __init__(self, sweep: CheckedScenario, run: int, request: Request, show: Callable[[str], None]) -> None:
        self.study, self.run, self.case, self.request = sweep.only(run), run, sweep.values_of(run), request
        self.first_tic, self.show = self.study.tics, show
        if self.first_tic + request.tics > MOST_TICS:
            raise InputError(f"--tics: with the scenario's own, it should come to no more than {MOST_TICS:,}.")
        worlds = self.study.first_part().plan.worlds(vector=True)
        if not worlds.players:
            raise InputError(f"{sweep.source}: it has no player, whose input a search could choose.")
        self.player, columns = worlds.players[0], worlds.outcomes([]).columns
        stand_in = [{"tics": request.tics, "forward": 1}]  # The plan then has the notes that any input would bring.
        self.plan = continued(self.study, self.player, self.first_tic, stand_in).first_part().plan
        self.mobj = known_name("--mobj", "mobj", request.mobj, worlds.mobjs) if request.mobj else self.player
        self.objective = request.wish.objective(self.study, columns)
        self.is_race = not self.objective.most and self.objective.least in (None, *FIRST_TIC_COLUMNS)

    def _new_world(self, *, is_guided: bool) -> SearchWorld:
        world, objective = self.plan.search_world(self.first_tic, is_guided=is_guided), self.objective
        if world.ending:
            raise InputError(f"{self.study.source}: it ends before the search starts ({world.ending}). Lower its tics.")
        wanted = [Wanted(one.column, one.low, one.high, one.wants_null) for one in objective.conditions]
        wanted += [Wanted(objective.optimised, -math.inf, math.inf, False)] if objective.optimised else []
        world.aim(world.group.labels.names.index(self.mobj), wanted, bool(objective.least) - bool(objective.most))
        return world

    def _commands(self, world: SearchWorld, *, is_guided: bool) -> Commands:
        """If any values of an exhaustive search are given, it presses only the buttons that are given too."""
        given = self.request.given
        for name, values in given.items():
            try:
                world.check(dict.fromkeys(values, np.ones(1)) if name == "buttons" else {name: np.array(values)})
            except InputError as error:
                raise InputError(f"--{name}: {error}") from None
        usual = world.usual_commands(is_guided=is_guided, columns=self.objective.columns)
        return replace(usual if is_guided or not given else replace(usual, buttons=()), **given)

    def _is_settled(self, best: Best) -> bool:
        return best.fits and self.is_race and not (self.objective.least and self.objective.conditions)

    def _cover(self, workers: Workers, commands: Commands, effort: Effort) -> Exhaustive | None:
        """Covers what it should of the sequences. For `auto`, that is all of them or only the shortest."""
        request, is_asked = self.request, self.request.method == "exhaustive"
        if (count := count_of(commands)) > MOST_EXHAUSTIVE_COMMANDS:
            if is_asked:
                raise InputError(
                    f"there are {count:,} commands for each tic, and the limit is {MOST_EXHAUSTIVE_COMMANDS:,}."
                )
            return None
        search = Exhaustive(
            workers,
            commands,
            request.tics,
            request.memory,
            effort,
            self._is_settled,
            lambda best: request.first and best.fits,
        )
        with _stopped_by_ctrl_c(effort):
            search.probe()
            if search.is_over:
                return search
            seconds, has_limit = search.seconds_needed(), request.seconds or request.budget
            allowed = effort.seconds - effort.elapsed if has_limit or not is_asked else LONGEST_UNASKED_SECONDS
            if (
                search.fits_in_memory
                and seconds <= allowed
                and search.tics_needed(request.tics) <= effort.budget - effort.tics
            ):
                search.finish()
                return search
            is_slow = search.fits_in_memory or seconds > allowed
            cost = time_text(seconds, is_estimate=True) if is_slow else "more than its --memory"
            problem = f"covering {request.tics:,} tics of {count:,} commands would take {cost}"
            if is_asked and not has_limit:
                remedy = "Give fewer tics or values, or --seconds to cover as many tics as that allows"
                raise InputError(f"{problem}. {remedy}, or --method guided.")
            plan = "It covers as many tics as it can" if is_asked else "The search is guided"
            self.show(f"Note: {problem}. {plan}.\n")
            if is_asked:
                search.finish()
        return search

    def _explore(self, effort: Effort) -> Guided:
        request = self.request
        with contextlib.closing(Workers(lambda: self._new_world(is_guided=True), request.workers, effort)) as workers:
            world, columns = workers.first, set(self.objective.columns)
            search = Guided(
                *(workers, self._commands(world, is_guided=True), request.tics, request.memory, effort, request.seed),
                is_race=self.is_race,
                has_direction=bool(world.fields["has_box"] or columns.difference(FIRST_TIC_COLUMNS)),
                stops_at_first=request.first,
            )
            with _stopped_by_ctrl_c(effort):
                search.run()
        return search

    def _played(self, best: Best, steps: Steps, caveats: Caveats) -> dict[str, Any]:
        """Plays the whole input from the start, with every short cut off, and gives the judged mobj's row."""
        rows: Rows = continued(self.study, self.player, self.first_tic, steps).first_part().plan.outcomes(vector=False)
        names = rows.columns["mobj"]
        row = int(np.flatnonzero(np.equal(names.choices or (), self.mobj)[names.data])[0])
        miss, cost = self.objective.scores({one: to_floats(rows.columns[one])[[row]] for one in self.objective.columns})
        if (miss[0] == 0) != best.fits or cost[0] != best.score.cost:
            raise AssertionError(f"the search and the exact path disagree on the input {steps}")
        caveats.add_rows(rows, self.study.model.outcome_columns)
        return {name: _cell(values, row) for name, values in rows.columns.items()}

    def answer(self) -> Found:
        request, is_guided = self.request, self.request.method == "guided"
        first_world = self._new_world(is_guided=is_guided)
        commands = self._commands(first_world, is_guided=is_guided)
        first_world.load_program()
        has_no_clock = request.budget or request.method == "exhaustive"
        seconds = request.seconds or (math.inf if has_no_clock else USUAL_SECONDS)
        effort, covering = Effort(seconds, request.budget or math.inf, self.show, request.clock), None
        if not is_guided:
            unused = [first_world]
            workers = Workers(
                lambda: unused.pop() if unused else self._new_world(is_guided=False), request.workers, effort
            )
            with contextlib.closing(workers):
                covering = self._cover(workers, commands, effort)

        search: Exhaustive | Guided | None = covering
        if search is None or (request.method == "auto" and not search.is_over):
            guided = self._explore(effort)
            search = guided if search is None or guided.best.score <= search.best.score else search
        return self._found(search, first_world, effort)

    def _found(self, search: Exhaustive | Guided, world: SearchWorld, effort: Effort) -> Found:
        best, seconds = search.best, effort.elapsed
        caveats = Caveats(list(dict.fromkeys([*self.study.notes_when_stepped, *self.plan.notes])))
        answer: dict[str, Any] = {"input": None, "outcome": None}
        if best.score.miss < math.inf:
            steps = steps_of(best.choices, search.commands, world)
            answer = {"input": steps, "outcome": self._played(best, steps, caveats)}
        is_exhaustive = isinstance(search, Exhaustive)
        is_complete, depth = (search.is_complete, search.depth) if is_exhaustive else (False, 0)
        sequences: int | None = search.sequences if is_exhaustive else search.trials
        if is_complete:
            is_countable = self.request.tics * math.log(count_of(search.commands)) < math.log(LARGEST_COUNT)
            sequences = count_of(search.commands) ** self.request.tics if is_countable else None
        remarks = []
        if search.unknown:
            remarks.append("Some sequences meet what is not simulated. They were left out, and one may be better.")
        if not is_complete:
            covered = (
                f"Only the sequences of up to {depth:,} tics were all covered"
                if depth
                else "Not every sequence was covered"
            )
            remarks.append(f"{covered}, so there may be {'a better' if best.fits else 'an'} answer.")
        return Found(
            run=self.run,
            case=self.case,
            found=best.fits,
            proved=is_complete and not search.unknown,
            sequences=sequences if sequences is None or sequences < LARGEST_COUNT else None,
            covered_tics=depth,
            method="exhaustive" if is_exhaustive else "guided",
            commands={name: list(getattr(search.commands, name)) for name in (*STICKS, "buttons")},
            input=answer["input"] if best.fits else None,
            outcome=answer["outcome"] if best.fits else None,
            nearest=None if best.fits or answer["input"] is None else answer,
            simulated_tics=effort.tics,
            seconds=seconds,
            interrupted=effort.is_interrupted,
            caveats=caveats.sentences() + remarks,
            _player=self.player,
            _columns=self.objective.columns,
        )


@contextlib.contextmanager
def _stopped_by_ctrl_c(effort: Effort) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        effort.is_interrupted = True


def search_run(
    sweep: CheckedScenario, request: Request, run: int, show: Callable[[str], None] = lambda _text: None
) -> Found:
    with sweep.blamed():
        return RunSearch(sweep, run, request, show).answer()
