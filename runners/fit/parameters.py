"""The settings that a fit may vary, and the values that each may take."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...scenarios import keys
from ...scenarios.axes import is_number, is_range
from ...scenarios.checked_scenario import CheckedScenario
from ...sim.errors import InputError

WHOLE_SPREAD = 1024  # A whole number that has no present value is sought this far to each side of 0.
HALVINGS = 32


@dataclass(frozen=True)
class Parameter:
    """A setting to fit. The search sees a number from `low` to `high`, which for a list of choices is a position."""

    key: str
    low: float
    high: float
    guess: float
    is_whole: bool
    choices: tuple[Any, ...] = ()

    def value(self, number: float) -> Any:
        if self.choices:
            return self.choices[round(number)]
        return round(number) if self.is_whole else float(number)

    def axis_over(self, numbers: np.ndarray) -> Any:
        """Gives the numbers as a sweep would: as a list of choices, or as a range."""
        if self.choices:
            return [self.value(number) for number in np.unique(numbers)]
        return {"from": self.value(numbers.min()), "to": self.value(numbers.max())}


def _check(study: CheckedScenario, key: str, value: Any) -> None:
    model, settings = study.validated({key: value})
    model.plan(settings, 1, study.files, lenient=study.is_lenient)


def is_valid(study: CheckedScenario, key: str, number: float) -> bool:
    try:
        _check(study, key, number)
    except InputError:
        return False
    return True


def _furthest_valid(study: CheckedScenario, key: str, valid: float, wanted: float, is_whole: bool) -> float:
    if is_valid(study, key, wanted):
        return wanted
    for _ in range(HALVINGS):
        middle = (valid + wanted) // 2 if is_whole else (valid + wanted) / 2
        valid, wanted = (middle, wanted) if is_valid(study, key, middle) else (valid, middle)
    return round(valid, 6) if is_valid(study, key, round(valid, 6)) else valid


def _spread(study: CheckedScenario, key: str, value: float | None, is_whole: bool, furthest: float) -> float:
    """Says how far to each side of its present value a setting is sought."""
    unit = study.model.unit_of(keys.split(key))
    if unit == "degrees":
        return 180
    if is_whole:
        return 3 * abs(value) if value else WHOLE_SPREAD
    is_position = unit == study.model.unit_of(("mobjs", "", "x")) and is_valid(study, key, -1)
    return max(3 * abs(value or 0), furthest * is_position) or max(furthest, 1)


def parameter_of(study: CheckedScenario, key: str, given: Any, furthest: float) -> Parameter:
    """`given` is a range, a list of choices, or None. The recording keeps within `furthest` of the origin."""
    present = study.value_of_setting(key)
    if given == []:
        raise InputError(f"--vary {key}: the list is empty.")
    if given is None and isinstance(present, bool):
        given = [False, True]
    if isinstance(given, list):
        for choice in given:
            _check(study, key, choice)
        return Parameter(key, 0, len(given) - 1, 0, True, tuple(given))
    if present is not None and not is_number(present):
        raise InputError(f"--vary {key}: it is not a number. List the values to try, as in {key}=A,B.")
    if given is not None and not (is_range(given) and given.keys() == {"from", "to"} and given["from"] < given["to"]):
        raise InputError(f"--vary {key}: give a rising range, as in {key}=1:9, or a list with commas.")

    ends, guess = [given["from"], given["to"]] if given else [], present or 0
    guess = np.clip(guess, *ends).item() if ends else guess if is_valid(study, key, guess) else 1
    for value in (*ends, guess):
        _check(study, key, value)
    is_whole = not any(is_valid(study, key, guess + change) for change in (-(2**-10), 2**-10))
    if not ends:
        spread = _spread(study, key, present, is_whole, furthest)
        ends = [_furthest_valid(study, key, guess, guess + sign * spread, is_whole) for sign in (-1, 1)]
    return Parameter(key, ends[0], ends[1], guess, is_whole)
