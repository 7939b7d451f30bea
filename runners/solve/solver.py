"""Searching a sweep for the values of some settings that give what is wanted."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...scenarios.axes import Ranged
from ...scenarios.checked_scenario import CheckedScenario
from ...scenarios.grids import Zipped
from ...sim.errors import InputError, listing
from ..common.objective import Objective, Wish
from .cases import Case, is_numeric
from .lattice import Lattice
from .outcomes import MobjOutcomes
from .range_ends import check_ends

USUAL_MOBJ_TICS, USUAL_RUNS = 10**9, (4096, 2_000_000)  # They give the default of --runs.
DIGITS = 6  # to which a range with a decimal point and no step is resolved
MOST_CASES = 10_000
FEWEST_IN_A_BATCH = 64  # for each case
ROUNDS = 40


@dataclass(frozen=True)
class Answer:
    case: dict[str, Any]  # the swept keys that were not varied
    verdict: str  # "fits", "best" or "end-of-range" if some run meets the conditions, and otherwise "nearest" or "none"
    spans: dict[str, tuple[Any, Any]]  # the least and greatest of the varied keys and the objective's outcomes
    run: int | None  # the first of them
    count: int  # of the runs tried that it stands for
    at_end: list[str]  # the keys whose ranges make the verdict "end-of-range"


@dataclass(frozen=True)
class Solution:
    answers: list[Answer]
    tried: int
    left_out: int  # answers past the limit
    caveats: list[str]


def usual_unknowns(study: CheckedScenario) -> list[str]:
    """Gives the swept numbers, or every swept key if there are none."""
    numbers = [key for grid in study.grids for key in grid.axes if is_numeric(grid, key)]
    return list(dict.fromkeys(numbers)) or study.swept_keys


def fine_steps(study: CheckedScenario, unknowns: list[str]) -> dict[str, dict[str, float]]:
    """Gives overrides that set a fine step for each unknown whose range is of real numbers and has no step."""
    ranges = {
        key: (float(axis.first), float(axis.extent))
        for grid in study.grids
        for factor in grid.factors
        for key, axis in factor.axes.items()
        if key in unknowns and isinstance(factor, Zipped) and isinstance(axis, Ranged) and axis.extent
    }
    digits = min(DIGITS, 2 * DIGITS // max(len(ranges), 1))
    return {
        key: {
            "from": first,
            "to": round(first + extent, 12),
            "step": math.copysign(10.0 ** (math.ceil(math.log10(abs(extent))) - digits), extent),
        }
        for key, (first, extent) in ranges.items()
    }


def _lattices(study: CheckedScenario, unknowns: list[str]) -> Iterator[Lattice]:
    first_run = 0
    for grid in study.grids:
        yield Lattice(grid, first_run, tuple(any(key in unknowns for key in one.axes) for one in grid.factors))
        first_run += grid.size


def _try(outcomes: MobjOutcomes, objective: Objective, batch: dict[Case, np.ndarray]) -> None:
    """Runs the batches of all the cases together, so that they fill the SIMD lanes."""
    runs = np.sort(np.concatenate(list(batch.values())))
    numbers = outcomes.numbers(runs, objective.columns)
    for case, own in batch.items():
        places = np.searchsorted(runs, own)
        case.add(own, {name: values[places] for name, values in numbers.items()})


def _search(outcomes: MobjOutcomes, objective: Objective, lattice: Lattice, budget: int) -> list[Case]:
    """`budget` is the runs for each case. If it does not cover them all, half goes on a first, even look."""
    rng, cases = np.random.default_rng(0), [Case(run, lattice, objective) for run in lattice.cases().tolist()]
    is_whole = lattice.runs_in_a_case <= budget
    offsets = np.unique(lattice.spread(budget if is_whole else budget // 2, rng))
    _try(outcomes, objective, {case: case.first_run + offsets for case in cases})
    for _ in range(0 if is_whole else ROUNDS):
        count = max(budget // (2 * ROUNDS), FEWEST_IN_A_BATCH)
        batch = {case: case.next_runs(count, rng) for case in cases if len(case.runs) < max(2 * budget, 4096)}
        if not any(map(len, batch.values())):
            break
        _try(outcomes, objective, batch)
    return cases


def _answer(
    outcomes: MobjOutcomes, objective: Objective, lattice: Lattice, case: Case, verdict: str, places: np.ndarray
) -> Answer:
    free_keys, at_end = lattice.free_keys, []
    fixed = {key: value for key, value in outcomes.study.values_of(case.first_run).items() if key not in free_keys}
    if not len(places):
        return Answer(fixed, verdict, {}, None, 0, at_end)
    if verdict == "best" and objective.optimised:
        at_end, places = check_ends(outcomes.study, lattice.grid, case, free_keys, objective.optimised, places)
        verdict = "end-of-range" if at_end else verdict
    count, places = len(places), places if case.is_line else places[:1]
    first, last = (outcomes.study.values_of(int(case.runs[place])) for place in places[[0, -1]])
    spans = {key: (first[key], last[key]) for key in free_keys}
    for name, values in case.numbers.items():
        ends = np.array([values[places].min(), values[places].max()])
        spans.setdefault(
            name,
            (None, None) if np.isnan(ends).any() else tuple(ends.astype(outcomes.columns[name].data.dtype).tolist()),
        )
    return Answer(fixed, verdict, spans, int(case.runs[places[0]]), count, at_end)


def _caveats(outcomes: MobjOutcomes, answers: list[Answer], tried: int) -> list[str]:
    caveats, runs = outcomes.caveats.sentences(), outcomes.study.runs
    if at_end := dict.fromkeys(key for answer in answers for key in answer.at_end):
        caveats.append(
            f"An answer marked end-of-range is at an end of the range of {listing(at_end, 'or')}, "
            "so a better one may lie beyond. Widen the range with --vary."
        )
    if outcomes.runs_cut_short:
        count = f"{outcomes.runs_cut_short:,} of the {tried:,} runs tried"
        caveats.append(f"{count} were cut short, so they are in no answer, and one may lie among them.")
    if tried < runs:
        caveats.append(f"Only {tried:,} of {runs:,} runs were tried, so a narrow range or peak may be missed.")
    return caveats


def usual_runs(study: CheckedScenario) -> int:
    return int(np.clip(USUAL_MOBJ_TICS // (study.rows_per_run * study.tics + 1), *USUAL_RUNS))


def solve(outcomes: MobjOutcomes, wish: Wish, unknowns: list[str], most_runs: int, most_answers: int) -> Solution:
    """Each setting of the swept keys that are not `unknowns` is a case, with up to `most_answers` of its own."""
    study, objective = outcomes.study, wish.objective(outcomes.study, outcomes.columns)
    lattices = list(_lattices(study, unknowns))
    if (count := sum(one.grid.size // one.runs_in_a_case for one in lattices)) > MOST_CASES:
        others = listing(key for key in study.swept_keys if key not in unknowns)
        raise InputError(f"{others} make {count:,} cases, and the limit is {MOST_CASES:,}. Fix some, or vary them too.")
    answers, tried, left_out = [], 0, 0
    for lattice in lattices:
        budget = lattice.runs_in_a_case if study.runs <= most_runs else max(most_runs // count, FEWEST_IN_A_BATCH)
        for case in _search(outcomes, objective, lattice, budget):
            verdict, stretches = case.stretches()
            shown = stretches[:most_answers]
            answers += [_answer(outcomes, objective, lattice, case, verdict, places) for places in shown]
            tried, left_out = tried + len(case.runs), left_out + len(stretches[most_answers:])
    return Solution(answers, tried, left_out, _caveats(outcomes, answers, tried))
