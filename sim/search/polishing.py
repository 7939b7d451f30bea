"""Improving an input by small random changes to its end. A change is kept unless it makes the score worse."""

from ..jit.compiler import inlined, kernel
from ..jit.primitives import copy, span
from ..jit.structs import Table
from .copies import load_whole, save_whole
from .hooks import run_choice
from .judging import is_better, is_hopeless, judge
from .moves import place_near
from .numbers import below, place_in, with_place
from .records import TURN, Search, Status


@kernel
def _copy_choices(target: Table[int], source: Table[int], first: int) -> None:
    for tic in range(first, len(source)):
        target[tic] = source[tic]


@kernel
def _change(search: Search, choices: Table[int], first: int) -> None:
    tic, key, sort = first + below(search, len(choices) - first), below(search, len(search.keys)), below(search, 8)
    end = min(tic + 1 + below(search, 1 << below(search, 7)), len(choices))
    if sort == 0:  # One tic is left out.
        for later in range(tic + 1, len(choices)):
            choices[later - 1] = choices[later]
    elif sort == 1:  # One tic's command is held for longer.
        for later in range(tic + 1, end):
            choices[later] = choices[tic]
    elif sort < 5:  # One value is a little different, in one tic.
        key = TURN if sort == 2 else key
        place = place_near(search, key, place_in(choices[tic], key), 1 << below(search, 4))
        choices[tic] = with_place(choices[tic], key, place)
    else:  # One key has a single value for some tics.
        place = search.keys[key].neutral if sort == 5 else below(search, search.keys[key].count)
        for later in range(tic, end):
            choices[later] = with_place(choices[later], key, place)


@inlined
def _is_no_worse(search: Search, first: int) -> bool:
    load_whole(search, 1)
    is_no_worse = False
    for tic in range(first, len(search.trial_input)):
        status = run_choice(search, search.trial_input[tic], 1)
        if status == Status.UNKNOWN or status == Status.OVERFLOWED:
            break
        judge(search, tic + 1)
        if not is_better(search.best, search.score):
            copy(search.best, search.score)
            is_no_worse = True
        if status == Status.ENDED or is_hopeless(search, search.best):
            break
    return is_no_worse


def begin_polishing(search: Search, first: int) -> int:
    """Only the tics of `Search.input` from `first` on will be changed. The score in `Search.best` must be its own."""
    load_whole(search, 0)
    for choice in span(search.input, 0, first):
        run_choice(search, choice, 1)
    save_whole(search, 1)
    search.depth = first
    return 0


def polish(search: Search, tics: int) -> int:
    """Tries changes until it has run about so many tics."""
    last = search.tics_run + tics
    while search.tics_run < last:
        _copy_choices(search.trial_input, search.input, search.depth)
        for _ in range(1 + below(search, 3)):
            _change(search, search.trial_input, search.depth)
        if _is_no_worse(search, search.depth):
            _copy_choices(search.input, search.trial_input, search.depth)
    return 0
