"""Scoring a world by the wanted columns."""

import math

from ..jit.compiler import inlined, kernel
from .hooks import write_row
from .records import Score, Search, Want


@inlined
def value_of(want: Want) -> float:
    if len(want.reals) > 0:
        return want.reals[0]
    return float(want.integers[0]) if len(want.integers) > 0 else float(int(want.flags[0]))


@inlined
def is_null(want: Want, value: float) -> bool:
    return want.is_null_if_negative and value < 0


@inlined
def _miss(want: Want, value: float) -> float:
    if want.wants_null or is_null(want, value):
        return 0.0 if want.wants_null == is_null(want, value) else math.inf
    miss = max(want.low - value, value - want.high, 0.0)
    return math.inf if miss > 0 and len(want.flags) > 0 else miss


@kernel
def judge(search: Search, tics: int) -> None:
    """Sets `Search.score` for the world as it stands after so many tics of the search's input."""
    write_row(search)
    miss = value = 0.0
    for want in search.wants:
        value = value_of(want)
        miss += _miss(want, value)
    search.score.miss, search.score.tics = miss, tics
    search.score.cost = math.inf if miss == math.inf else search.cost_sign * value


@inlined
def is_better(score: Score, other: Score) -> bool:
    if score.miss != other.miss or score.miss == math.inf:
        return score.miss < other.miss
    return score.cost < other.cost or (score.cost == other.cost and score.tics < other.tics)


@inlined
def is_hopeless(search: Search, best: Score) -> bool:
    """Says whether no further input can make the world that has just been judged better than `best`."""
    if best.miss != 0:
        return False
    is_too_long = search.score.tics + 1 >= best.tics
    if not search.is_cost_a_first_tic:
        return search.cost_sign == 0 and is_too_long
    want = search.wants[len(search.wants) - 1]
    value = value_of(want)
    earliest = float(search.first_tic + search.score.tics + 1) if is_null(want, value) else value
    return earliest > best.cost or (earliest == best.cost and is_too_long)
