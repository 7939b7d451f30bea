"""The values that one key of a sweep takes. A range is never listed: each value is computed from its position."""

import json
import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from ..sim.errors import SettingError, brief
from ..sim.model import Values
from ..sim.schema import Section, validated

LARGEST_NUMBER = 2**62
EXACT_IN_A_DOUBLE = 2**53


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) <= LARGEST_NUMBER


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=str, ensure_ascii=False)


@dataclass(frozen=True)
class Listed:
    items: tuple[Any, ...]

    @property
    def size(self) -> int:
        return len(self.items)

    @cached_property
    def _numbers(self) -> np.ndarray | None:
        is_mixed = len({isinstance(item, bool) for item in self.items}) > 1  # An option may tell true from 1.
        return np.array(self.items) if all(map(is_number, self.items)) and not is_mixed else None

    def at(self, positions: np.ndarray) -> Values:
        return Values(positions, self.items) if self._numbers is None else Values(self._numbers[positions])

    def at_fractions(self, fractions: np.ndarray) -> Values:
        return self.at((fractions * self.size).astype(np.int64))

    def examples(self) -> list[Any]:
        """Gives enough values that, if each of them is valid, all the others are too."""
        if self._numbers is None:
            return list(self.items)
        fractional = [item for item in self.items if item != int(item)]
        telling = [self.items[0], min(self.items), max(self.items), *fractional[:1], *sorted(fractional)[-1:]]
        return list(dict.fromkeys(telling))


@dataclass(frozen=True)
class Ranged:
    first: Fraction
    step: Fraction
    size: int
    is_whole: bool  # It was written without a decimal point.
    extent: Fraction | None  # This is its length, if a sample may fall anywhere in it and not only on its steps.

    def at(self, positions: np.ndarray) -> Values:
        if self.is_whole:
            return Values(int(self.first) + positions * int(self.step))
        # One division of exact integers makes the third step of 0.1 be 0.3, and not 0.30000000000000004.
        scale = math.lcm(self.first.denominator, self.step.denominator)
        if scale > EXACT_IN_A_DOUBLE:
            scale = 1
        return Values((float(self.first * scale) + positions * float(self.step * scale)) / scale)

    def at_fractions(self, fractions: np.ndarray) -> Values:
        if self.extent is None:
            return self.at((fractions * self.size).astype(np.int64))
        return Values(float(self.first) + fractions * float(self.extent))

    def examples(self) -> list[Any]:
        return list(dict.fromkeys(self.at(np.array([0, min(1, self.size - 1), self.size - 1])).data.tolist()))


Axis = Listed | Ranged


def _number(value: Any) -> Any:
    if not is_number(value):
        raise ValueError(f"it should be a number, not {brief(value)}.")
    return value


class Range(Section):
    first: Annotated[Any, BeforeValidator(_number)] = Field(alias="from")
    last: Annotated[Any, BeforeValidator(_number)] = Field(alias="to")
    step: Annotated[Any, BeforeValidator(_number)] = None
    count: Annotated[int, Field(ge=2)] | None = None


def _ranged(key: str, given: Range) -> Ranged:
    first, last = Fraction(str(given.first)), Fraction(str(given.last))
    written = [number for number in (given.first, given.last, given.step) if number is not None]
    is_whole = all(isinstance(number, int) for number in written)
    if given.count is not None:
        if given.step is not None:
            raise SettingError(key, "give either step or count, not both.")
        step = (last - first) / (given.count - 1)
        return Ranged(first, step, given.count, is_whole and step.denominator == 1, None)
    step = Fraction(1 if given.step is None else str(given.step))
    if step == 0 or (last - first) / step < 0:
        raise SettingError(key, f"steps of {float(step):g} do not lead from {given.first} to {given.last}.")
    extent = None if is_whole or given.step is not None else last - first
    return Ranged(first, step, (last - first) // step + 1, is_whole, extent)


def is_range(given: Any) -> bool:
    return isinstance(given, dict) and any(is_number(given.get(end)) for end in ("from", "to"))


def read_axis(key: str, given: Any) -> Axis:
    """`given` is a list, a range or a single value."""
    if is_range(given):
        return _ranged(f"sweep.{key}", validated(Range, given, ("sweep", key)))
    if given == []:
        raise SettingError(f"sweep.{key}", "the list is empty.")
    return Listed(tuple(given) if isinstance(given, list) else (given,))
