"""Covering every sequence of some choices, depth first. A prefix is run once, and a state is continued only once."""

from ..batch.values import NONE
from ..jit.compiler import inlined, kernel
from ..jit.hashing import with_word
from ..jit.primitives import copy, words
from .copies import load_links, load_whole, save_whole
from .hooks import (
    extent_of_change,
    hash_player,
    hash_tallies,
    hash_whole,
    load_player,
    load_surroundings,
    run_choice,
    save_player,
)
from .judging import is_better, is_hopeless, judge, value_of
from .records import Change, Search, Status

# Just before the last tic, looking a state up pays only if many merge. The first states of each round are its trial.
STATES_IN_A_ROUND, STATES_IN_A_TRIAL, FEWEST_MERGES = 1 << 15, 1 << 12, 1 << 8


@inlined
def _open(search: Search, depth: int) -> None:
    """Makes the world as it stands the one that the choices at this depth start from."""
    frame, is_fixed = search.frames[depth], depth < len(search.prefix)
    frame.choice = search.prefix[depth] - 1 if is_fixed else NONE
    frame.end = search.prefix[depth] + 1 if is_fixed else len(search.choices)
    if frame.whole == depth:
        save_whole(search, depth)
    save_player(search, depth)
    search.depth, search.loaded, search.has_stale_links = depth, frame.whole, False


@kernel
def _note_best(search: Search) -> None:
    copy(search.best, search.score)
    for depth in range(search.score.tics):
        search.best_input[depth] = search.choices[search.frames[depth].choice]


@kernel
def _is_new(search: Search, depth: int, is_local: bool) -> bool:
    """Says whether no earlier sequence is known to have led to this state with the same wanted columns."""
    frame, before = search.frames[depth], search.frames[depth - 1]
    frame.whole, frame.whole_hash = (before.whole, before.whole_hash) if is_local else (depth, hash_whole(search))
    state = hash_tallies(search, hash_player(search, frame.whole_hash))
    for want in search.wants:
        search.score.cost = value_of(want)  # The score has been used by now, and this gives the value's bits.
        state = with_word(with_word(state, words(search.score)[2]), words(search.score)[3])
    slot = state & (len(search.seen) - 1)
    is_new, search.seen[slot] = search.seen[slot] != state ^ search.salt, state ^ search.salt
    return is_new


@inlined
def _is_to_be_continued(search: Search, depth: int, is_local: bool) -> bool:
    if depth + 1 < search.most_tics or len(search.branches) > 0:
        return _is_new(search, depth, is_local)
    place, search.late_states = search.late_states % STATES_IN_A_ROUND, search.late_states + 1
    search.late_merges = 0 if place == 0 else search.late_merges
    if place >= STATES_IN_A_TRIAL and search.late_merges < FEWEST_MERGES:
        search.frames[depth].whole = search.frames[depth - 1].whole if is_local else depth
        return True
    is_new = _is_new(search, depth, is_local)
    search.late_merges += not is_new
    return is_new


@inlined
def _list_branch(search: Search, depth: int) -> None:
    for earlier in range(depth):
        search.branches[search.branch_count * depth + earlier] = search.frames[earlier].choice
    search.branch_count += 1


@inlined
def _try(search: Search, before: int) -> None:
    frame, depth = search.frames[before], before + 1
    if search.loaded != frame.whole:
        load_whole(search, frame.whole)
    elif search.has_stale_links:
        load_links(search, frame.whole)
    load_player(search, before)
    status = run_choice(search, search.choices[frame.choice], 1)
    change = extent_of_change(search, before) if status == Status.GOING else Change.ANYTHING.value
    is_local, search.has_stale_links = change == Change.PLAYER, change == Change.LINKS
    search.loaded = NONE if change == Change.ANYTHING else frame.whole
    if status == Status.GOING or status == Status.ENDED:
        judge(search, depth)
        if is_better(search.score, search.best):
            _note_best(search)
    search.unknown_count += status == Status.UNKNOWN

    is_last = depth == search.most_tics
    goes_on = status == Status.GOING and (len(search.branches) > 0 or not is_last)
    if depth <= len(search.prefix):
        _is_new(search, depth, is_local)
        _open(search, depth)
    elif not (goes_on and not is_hopeless(search, search.best) and _is_to_be_continued(search, depth, is_local)):
        search.frames[depth].closed += 1
    elif is_last:
        _list_branch(search, depth)
    else:
        _open(search, depth)


def begin_covering(search: Search, _unused: int) -> int:
    load_whole(search, 0)
    load_surroundings(search)
    judge(search, 0)
    if is_better(search.score, search.best):
        _note_best(search)
    search.frames[0].whole, search.frames[0].whole_hash = 0, hash_whole(search)
    _open(search, 0)
    return 0


def cover(search: Search, tics: int) -> int:
    """Goes on for at most so many tics. Says whether there is more to do."""
    last = search.tics_run + tics
    while search.depth >= 0 and search.tics_run < last and search.overflow == 0:
        frame = search.frames[search.depth]
        if frame.choice + 1 == frame.end:
            search.depth -= 1
        else:
            frame.choice += 1
            _try(search, search.depth)
    return int(search.depth >= 0)
