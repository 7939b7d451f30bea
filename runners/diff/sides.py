"""Two ports or two settings side by side: where they diverge, and which of their differences is the cause."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from ...results.caveats import Caveats
from ...scenarios.checked_scenario import CheckedScenario
from ...sim.batch.threads import made_ahead, thread_count
from ...sim.errors import InputError
from ...sim.jit.loader import prepare
from ...sim.model import CUT_SHORT, Blending, Difference
from ..common.traces import (
    Divergence,
    Trace,
    between_tics,
    caveats_of,
    divergence_at,
    first_difference,
    state_fields,
    trace_of_plan,
    trace_of_study,
)
from ..execution.blocks import Job, outcomes_of


@dataclass(frozen=True)
class Side:
    study: CheckedScenario
    values: dict[str, Any]  # the settings in which it differs from the other side


@dataclass(frozen=True)
class Explanation:
    causes: list[Difference]  # Switching all of these makes the sides agree, and switching fewer does not.
    is_algorithm: bool  # The sides diverge even when every difference is switched.
    next_tic: int | None  # at which they diverge once the causes are switched


@dataclass(frozen=True)
class Comparison:
    run: int
    settings: dict[str, Any]  # that the sweep gives both sides in that run
    divergence: Divergence
    explanation: Explanation
    end_alike: list[str]  # the groups whose outcomes are all the same


def _needed(kept: list[str], doubtful: list[str], suffices: Callable[[list[str]], bool]) -> list[str]:
    """Drops from `kept` each of `doubtful` that it can do without. Whole halves are tried first, to save runs."""
    others = [name for name in kept if name not in doubtful]
    if suffices(others):
        return others
    if len(doubtful) == 1:
        return kept
    half = len(doubtful) // 2
    return _needed(_needed(kept, doubtful[:half], suffices), doubtful[half:], suffices)


class _Hybrid:
    """One run of the first side, with any of its differences from the second switched."""

    def __init__(self, first: Side, second: Side) -> None:
        self._study, self._wanted = first.study, second.values
        model, settings = first.study.validated({})
        self._other = second.study.settings()
        self.differences = [
            Difference(key, first.values.get(key), value)
            for key, value in second.values.items()
            if key != "port" and value != first.values.get(key)
        ]
        self.differences += model.differences(settings, self._other) if isinstance(model, Blending) else []

    def trace(self, switched: list[str]) -> Trace:
        model, settings = self._study.validated({key: self._wanted[key] for key in switched if key in self._wanted})
        if isinstance(model, Blending):
            plan = model.blend(settings, self._other, switched, self._study.files)
        else:
            plan = model.plan(settings, 1, self._study.files, lenient=True)
        return trace_of_plan(plan, model.trace_columns)


def _by_switching(first: Side, second: Side, tic: int, fields: list[str]) -> Explanation | None:
    """Gives None if the first side, with every difference switched, still diverges from the second by that tic."""
    hybrid, target = _Hybrid(first, second), list(between_tics(trace_of_study(second.study), 0, tic))

    def suffices(switched: list[str]) -> bool:
        try:
            return not first_difference(between_tics(hybrid.trace(switched), 0, tic), target, fields)
        except InputError:  # This blend of the two ports cannot run the scenario.
            return False

    names = [one.name for one in hybrid.differences]
    if not suffices(names):
        return None
    needed = _needed(names, names, suffices)
    later = first_difference(hybrid.trace(needed), trace_of_study(second.study), fields)
    return Explanation([one for one in hybrid.differences if one.name in needed], False, later and later[1])


def _explain(first: Side, second: Side, tic: int, fields: list[str]) -> Explanation:
    """A rule may act in only one side's kernels, so each side in turn is given the other's rules."""
    if found := _by_switching(first, second, tic, fields):
        return found
    if found := _by_switching(second, first, tic, fields):
        return replace(found, causes=[replace(one, first=one.second, second=one.first) for one in found.causes])
    return Explanation([], True, None)


def _ending_alike(first: CheckedScenario, second: CheckedScenario) -> list[str]:
    names = [column.name for column in first.model.outcome_columns]
    tables = [outcomes_of(Job(study), range(1)).select(names) for study in (first, second)]
    mine, theirs = ({tuple(row.values()): row["group"] for row in table.to_pylist()} for table in tables)
    changed = {(mine | theirs)[row] for row in mine.keys() ^ theirs.keys()}
    return [group for group in dict.fromkeys(mine.values()) if group not in changed]


def _check_is_known(side: Side, tic: int) -> None:
    """A trace that has been cut short differs from the other there, but that is no divergence."""
    for row in outcomes_of(Job(side.study), range(1))[:1].to_pylist():
        if row["ending"] in CUT_SHORT and row["last_tic"] < tic:
            raise InputError(
                f"the sides agree until tic {row['last_tic']}. Then {row['port']} meets what is not simulated "
                f"({row['unsimulated']}), so the rest cannot be compared. Lower tics, or set map.specials = false."
            )


def caveats_of_sides(sides: list[Side], found: Comparison | None) -> list[str]:
    """A verdict is about the run that diverged, or about all the runs if none did."""
    caveats = Caveats()
    for side in sides:
        caveats.add(caveats_of(side.study, range(found.run, found.run + 1) if found else None))
    return caveats.sentences()


def diverge(first: Side, second: Side, context: int) -> Comparison | None:
    """Goes through the sides' sweep in order, as far as the first run in which they differ."""
    if first.study.model is not second.study.model:
        raise InputError("these ports have different movement models, so their tics and units cannot be compared.")
    if (first.study.runs, first.study.swept_keys) != (second.study.runs, second.study.swept_keys):
        raise InputError(f"{first.study.source}: its sweep is not the same on both sides. Fix it with --set.")
    fields = state_fields(first.study.model.trace_columns)
    prepare(first.study.programs | second.study.programs, thread_count())
    traces = [made_ahead(trace_of_study(side.study)) for side in (first, second)]
    with closing(traces[0]), closing(traces[1]):
        found = first_difference(traces[0], traces[1], fields)
    if not found:
        return None
    run, tic = found
    one, other = (Side(side.study.only(run), side.values) for side in (first, second))
    for side in one, other:
        _check_is_known(side, tic)
    divergence = divergence_at(tic, [trace_of_study(side.study) for side in (one, other)], fields, context)
    explanation = _explain(one, other, tic, fields)
    return Comparison(run, first.study.values_of(run), divergence, explanation, _ending_alike(one.study, other.study))
