"""Finding the settings that best match some recordings, by least squares, and how firmly they fix each."""

import itertools
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...scenarios.checked_scenario import CheckedScenario
from ...scenarios.recordings import Recording
from ...sim.errors import InputError, listing
from ..common.names import known_name
from ..common.traces import caveats_of
from .observations import Observations, observed
from .optimiser import search
from .parameters import Parameter, is_valid, parameter_of
from .residuals import FINEST, Residuals, Take, squared

SCANNED = 128
VARIANCES_IN_95_PERCENT = 3.84
WIDEST_DETERMINED = 0.1  # of the range searched
MOST_SETS_OF_STARTS = 8
RATE_UNIT = "tics per second"


@dataclass(frozen=True)
class Finding:
    key: str
    value: Any
    interval: Any  # the values that fit too, with 95 % confidence: a range as a sweep has it, or a list of choices
    searched: Any
    determined: bool
    remark: str


class Evidence(NamedTuple):
    study: CheckedScenario  # It has one run.
    recording: Recording
    keys: Collection[str]  # These are the varied keys that this scenario has.


def root_mean_square(residuals: Sequence[np.ndarray]) -> float:
    return float(np.sqrt(np.nanmean(np.concatenate([one.ravel() for one in residuals]) ** 2)))


@dataclass(frozen=True)
class Match:
    """How one recording compares with its scenario, under the settings that were found."""

    source: str
    mobj: str
    seen: Observations
    start: float  # the stamp at which the scenario begins
    residuals: np.ndarray  # recorded minus simulated, by row and axis


@dataclass(frozen=True)
class Fit:
    findings: list[Finding]
    matches: list[Match]
    placeholders: list[str]
    caveats: list[str]


def _along(best: np.ndarray, column: int, numbers: Any) -> np.ndarray:
    points = np.tile(best, (len(numbers), 1))
    points[:, column] = numbers
    return points


def _effect(misfit: Residuals, best: np.ndarray, column: int) -> np.ndarray:
    """Gives the change in the residuals from a small change of a real-valued setting. A whole-numbered one gives 0."""
    one = misfit.unknowns[column]
    near = np.clip(best[column] + np.array([-1e-3, 1e-3]) * (one.high - one.low), one.low, one.high)
    below, above = np.concatenate(list(misfit.residuals(_along(best, column, near))))
    return np.nan_to_num(above - below) * (not one.is_whole)


def _scan(one: Parameter, best: float) -> np.ndarray:
    """Gives numbers that cover the setting's range, and that lie ever more densely near its best value."""
    near = np.outer([-1, 1], np.geomspace(FINEST, 1, SCANNED)).ravel() * (one.high - one.low)
    numbers = np.concatenate([[best], best + near, np.linspace(one.low, one.high, SCANNED)]).clip(one.low, one.high)
    return np.unique(numbers.round() if one.is_whole else numbers)


def _is_narrow(one: Parameter, numbers: np.ndarray) -> bool:
    return bool(np.ptp(numbers) <= (0 if one.choices else WIDEST_DETERMINED * (one.high - one.low)))


def _is_cut_off(misfit: Residuals, one: Parameter, best: float) -> bool:
    """Says whether the best value is at an end of the range searched, with valid values beyond that end."""
    study, margin = misfit.study_of(one), 1e-4 * (one.high - one.low)
    if one.choices or (study.is_angle(one.key) and one.high - one.low >= 360):
        return False
    return any(
        abs(best - end) <= margin and is_valid(study, one.key, one.value(end + way * (one.is_whole or margin)))
        for end, way in ((one.low, -1), (one.high, 1))
    )


def _finding(misfit: Residuals, best: np.ndarray, column: int, effects: np.ndarray, allowance: float) -> Finding:
    """A value also fits if it costs no more than `allowance` once the other real settings have made up for it."""
    one, numbers = misfit.unknowns[column], _scan(misfit.unknowns[column], best[column])
    others = np.delete(effects, column, axis=1)
    undoing, alone, made_up = np.linalg.pinv(others, rtol=1e-9), [], []
    for residuals in misfit.residuals(_along(best, column, numbers)):
        alone += [*squared(residuals)]
        made_up += [*squared(residuals - residuals @ undoing.T @ others.T)]
    at_best = np.searchsorted(numbers, best[column])
    fit_alone = numbers[np.array(alone) <= alone[at_best] + allowance]
    fit = [numbers[np.array(made_up) <= made_up[at_best] + allowance], fit_alone]
    fitting = np.concatenate(
        fit + [points[costs <= alone[at_best] + allowance, column] for points, costs in misfit.tried]
    )

    if _is_narrow(one, fitting):
        remark = "at an end of the range searched" if _is_cut_off(misfit, one, best[column]) else ""
    elif _is_narrow(one, fit_alone):
        remark = "other varied settings can make up for it"
    else:
        remark = "no effect on the recording" if len(fit_alone) == len(numbers) else "many values fit"
    interval, searched = one.axis_over(fitting), one.axis_over(numbers)
    return Finding(one.key, one.value(best[column]), interval, searched, not remark, remark)


def _chosen_mobj(study: CheckedScenario, recording: Recording, name: str | None) -> str:
    worlds = study.first_part().plan.worlds(vector=False)
    known, recorded = {one.lower(): one for one in worlds.mobjs}, {one.lower() for one in recording.mobjs or ()}
    if name is not None:
        return known_name("--mobj", "mobj", name, worlds.mobjs)
    named = [known[one] for one in recorded & known.keys()]
    for candidates in named, worlds.players, worlds.mobjs:
        if len(candidates) == 1:
            return candidates[0]
    raise InputError(
        f"{study.source}: say with --mobj whose recording it is, such as {listing(worlds.mobjs[:3], 'or')}."
    )


def _has_fixed_rate(study: CheckedScenario) -> bool:
    """A game whose rate is an option has none that a recording can be assumed to share."""
    options = (name for defaults in study.defaults.values() for name in defaults)
    return all(study.model.unit_of(("options", name)) != RATE_UNIT for name in options)


def _caveats(take: Take, residuals: np.ndarray, is_start_given: bool) -> list[str]:
    seen, caveats = take.seen, []
    if not seen.has_rate:
        caveats.append(f"Each {seen.clock} is taken as one tic. If the recording has another rate, give --fps.")
    if not is_start_given and seen.stamps[0] != 0:
        caveats.append(f"The scenario is taken to begin at {seen.clock} {take.start:g}. Give another with --start.")
    if seen.has_pattern(residuals):
        caveats.append(
            "The residuals are not just noise, so the scenario differs in some way that was not varied, "
            "and the values and intervals cannot be trusted."
        )
    return caveats


def _observed(evidence: Evidence, mobj: str | None, fps: float | None) -> tuple[Observations, str]:
    study, recording, _ = evidence
    with study.blamed():
        mobj = _chosen_mobj(study, recording, mobj)
    seen = observed(recording, mobj, study.model.unit_of(("mobjs", mobj, "x")), fps)
    if not (seen.has_rate or _has_fixed_rate(study)):
        raise InputError(
            f"{recording.source}: its {seen.clock}s have no rate, and this game has no fixed one. "
            "Give the recording's frames in a second with --fps, such as --fps 30."
        )
    return seen, mobj


def _misfits(
    evidence: Sequence[Evidence], varied: dict[str, Any], mobj: str | None, fps: float | None, start: float | None
) -> list[Residuals]:
    """Gives one for each way that the recordings may begin. If there are many, all are taken to begin alike."""
    sights, unknowns, choices = [_observed(one, mobj, fps) for one in evidence], [], []
    furthest = max(float(np.nanmax(np.abs(seen.positions))) + seen.extent for seen, _ in sights)
    for key, given in varied.items():
        with (study := next(one.study for one in evidence if key in one.keys)).blamed():
            unknowns.append(parameter_of(study, key, given, furthest))
    for (study, _, own_keys), (seen, name) in zip(evidence, sights, strict=True):
        own, starts = (
            [one for one in unknowns if one.key in own_keys],
            seen.likely_starts() if start is None else [start],
        )
        with study.blamed():
            choices.append([Take(study, own, seen, name, one) for one in starts])
    is_few = math.prod(map(len, choices)) <= MOST_SETS_OF_STARTS
    sets = itertools.product(*choices) if is_few else ([takes[end] for takes in choices] for end in (0, -1))
    return [Residuals(list(takes), unknowns) for takes in sets]


def fit(
    evidence: Sequence[Evidence], varied: dict[str, Any], mobj: str | None, fps: float | None, start: float | None
) -> Fit:
    """`varied` has each key's range, its choices, or None."""
    with evidence[0].study.blamed():
        misfit = search(_misfits(evidence, varied, mobj, fps, start))
        best = misfit.best_point
        effects = np.column_stack([_effect(misfit, best, column) for column in range(len(best))])
        variance = max(misfit.least_cost / max(len(effects) - len(best), 1), (FINEST * misfit.extent) ** 2)
        allowance = VARIANCES_IN_95_PERCENT * variance
        findings = [_finding(misfit, best, column, effects, allowance) for column in range(len(best))]
    matches, placeholders, caveats = [], [], []
    for (_, recording, _), take, residuals in zip(evidence, misfit.takes, misfit.at_best(), strict=True):
        found = take.study_with(take.values(misfit.own(take, best)))
        matches.append(Match(recording.source, take.mobj, take.seen, take.start, residuals))
        placeholders += found.placeholders
        caveats += caveats_of(found.changed({"tics": take.tics})).sentences()
        whose = f"{recording.source}: " * (len(evidence) > 1)
        caveats += [whose + caveat for caveat in _caveats(take, residuals, start is not None)]
    return Fit(findings, matches, [*dict.fromkeys(placeholders)], [*dict.fromkeys(caveats)])
