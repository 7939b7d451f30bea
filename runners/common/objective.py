"""What `solve` and `search` are after: conditions on outcomes, and one to have the most or least of."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...scenarios.checked_scenario import CheckedScenario
from ...sim.errors import InputError, listing
from ...sim.model import Values
from .names import known_name

_CONDITION = re.compile(r"\s*([^\s<>=]+)\s*(?:(<=|>=|<|>|==?)\s*(\S.*?))?\s*")
_WORDS = {"true": "1", "false": "0"}

Numbers = Mapping[str, np.ndarray]  # by column, with NaN for null, and infinity for a run that was cut short


@dataclass(frozen=True)
class Condition:
    column: str
    low: float  # both ends are included
    high: float
    is_switch: bool = False  # A switch either fits or does not, and is never near.
    wants_null: bool = False

    def miss(self, values: np.ndarray) -> np.ndarray:
        """Says how far each value is above the wanted range. That is negative below it, and NaN for a null."""
        if self.wants_null:
            return np.where(np.isnan(values), 0, np.nan)
        values = np.where(np.isinf(values), np.nan, values)
        miss = values - np.clip(values, self.low, self.high)
        return np.where(miss == 0, 0, np.nan) if self.is_switch else miss


def _read_condition(text: str, switches: list[str]) -> Condition:
    """A column by itself must be true if it is one of `switches`, and otherwise not null."""
    found = _CONDITION.fullmatch(text)
    column, sign, value = found.groups("") if found else ("", "?", "")
    is_switch = column.lower() in map(str.lower, switches)
    if not sign:
        return Condition(column, 1 if is_switch else -math.inf, math.inf, is_switch)
    if sign.startswith("=") and value.lower() == "null":
        return Condition(column, -math.inf, math.inf, wants_null=True)
    try:
        ends = [float(_WORDS.get(end.lower(), end)) for end in re.split(r"\s*(?::|\.\.)\s*", value)]
    except ValueError:
        ends = []
    if not 0 < len(ends) <= 1 + sign.startswith("=") or not all(map(math.isfinite, ends)):
        raise InputError(f"--want {text}: it should be such as x=300, x=290:310, 'x<300', fell or goal_tic=null.")
    low, high = min(ends), max(ends)
    spans = {
        "<": (-math.inf, math.nextafter(high, -math.inf)),
        "<=": (-math.inf, high),
        ">": (math.nextafter(low, math.inf), math.inf),
        ">=": (low, math.inf),
    }
    return Condition(column, *spans.get(sign, (low, high)), is_switch)


@dataclass(frozen=True)
class Objective:
    conditions: list[Condition]
    most: str | None = None
    least: str | None = None

    @property
    def optimised(self) -> str | None:
        return self.most or self.least

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.optimised, *(one.column for one in self.conditions)])))

    def misses(self, numbers: Numbers) -> np.ndarray:
        """Gives the misses by condition and run. One more condition is that the optimised column is not null."""
        needed = [Condition(self.optimised, -math.inf, math.inf)] if self.optimised else []
        return np.array([one.miss(numbers[one.column]) for one in (*self.conditions, *needed)])

    def scores(self, numbers: Numbers) -> tuple[np.ndarray, np.ndarray]:
        """Gives each run's distance from fitting, and a cost that ranks runs at one distance. Less is better."""
        distance = np.nan_to_num(np.hypot.reduce(np.abs(self.misses(numbers)), axis=0), nan=np.inf, posinf=np.inf)
        cost = -numbers[self.most] if self.most else numbers[self.least] if self.least else np.zeros(len(distance))
        return distance, cost


@dataclass(frozen=True)
class Wish:
    """An objective as the user gave it, with --want, --most and --least."""

    want: Sequence[str]
    most: str | None
    least: str | None

    def __post_init__(self) -> None:
        if (self.most and self.least) or not (self.want or self.most or self.least):
            raise InputError("say what to find: with --want, with one of --most and --least, or with both.")

    def __str__(self) -> str:
        extreme = f"the most {self.most}" if self.most else self.least and f"the least {self.least}"
        return listing(filter(None, [*self.want, extreme]))

    def objective(self, study: CheckedScenario, columns: Mapping[str, Values]) -> Objective:
        """Checks the names against the numbers among `columns`, and spells them as those do."""
        types = {name: values.data.dtype for name, values in columns.items() if values.choices is None}

        def spelt(option: str, name: str) -> str:
            return known_name(option, "numeric outcome", name, types)

        switches = [name for name in types if types[name] == np.bool_]
        conditions = [_read_condition(text, switches) for text in self.want]
        objective = Objective(
            [replace(one, column=spelt("--want", one.column)) for one in conditions],
            self.most and spelt("--most", self.most),
            self.least and spelt("--least", self.least),
        )
        has_goal = any(key.partition(".")[0] == "goal" for key in (*study.document, *study.swept_keys))
        if "goal_tic" in objective.columns and not has_goal:
            raise InputError(f"{study.source}: it has no [goal], so goal_tic is always null.")
        return objective
