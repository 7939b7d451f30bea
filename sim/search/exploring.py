"""A guided search, in rounds. Cells are chosen, workers run random trials from them, and the findings are merged.

The archive does not change while trials run, and findings are merged in the trials' order. So the result does not
depend on how the trials are shared among workers.
"""

from ..batch.values import NONE
from ..jit.compiler import inlined, kernel
from ..jit.primitives import clear, copy, span
from .archive import close_up_patches, is_worth_keeping, keep, next_cell
from .copies import load_patches, load_whole, save_patches
from .hooks import clear_leftovers, locate_player, run_choice
from .judging import is_better, is_hopeless, judge
from .moves import draw_move, idle_choice
from .numbers import below
from .records import MOVES_IN_A_TRIAL, Finding, Move, Search, Status, View
from .views import SQUARE, STOREY, follow_route, is_shortening, square_of

VIEWS = len(View)
SETTLING_TICS = 3


@kernel
def _hold(search: Search, choice: int, tics: int) -> int:
    status = run_choice(search, choice, tics)
    search.past.tics += tics
    search.unknown_count += status == Status.UNKNOWN
    locate_player(search)
    return status


@inlined
def _play(search: Search, move: Move) -> int:
    status = _hold(search, move.first, 1)
    return _hold(search, move.held, move.tics - 1) if status == Status.GOING and move.tics > 1 else status


@kernel
def _describe(search: Search, finding: Finding) -> None:
    if is_shortening(search.archive):
        follow_route(search)
    judge(search, search.past.tics)
    copy(finding.past, search.past)
    copy(finding.body, search.body)
    copy(finding.score, search.score)
    finding.patch = NONE


@inlined
def _has_any_use(search: Search, finding: Finding) -> bool:
    is_useful = False
    for view in range(VIEWS):
        is_useful = is_useful or is_worth_keeping(search, finding, view)
    return is_useful


@inlined
def _run_trial(search: Search, number: int) -> None:
    archive = search.archive
    trial, room = archive.trials[number], len(archive.trial_patches) // len(archive.trials)
    load_patches(search, archive.cells[trial.cell].patch)
    copy(search.past, archive.cells[trial.cell].past)
    search.chance, trial.moves, first = trial.seed, 0, number * room
    for finding in span(archive.findings, number * MOVES_IN_A_TRIAL, (number + 1) * MOVES_IN_A_TRIAL):
        draw_move(search, finding.move)
        finding.move.tics = min(finding.move.tics, search.most_tics - search.past.tics)
        status = _play(search, finding.move)
        if status == Status.UNKNOWN or status == Status.OVERFLOWED:
            return
        _describe(search, finding)
        trial.moves += 1
        is_over = status == Status.ENDED or search.body.health <= 0 or search.past.tics == search.most_tics
        if is_over or is_hopeless(search, archive.best):
            return
        if _has_any_use(search, finding):
            count = save_patches(search, span(archive.trial_patches, first, (number + 1) * room))
            finding.patch, first = first if count > 0 else NONE, first + count


def run_trials(search: Search, end: int) -> int:
    for number in range(search.first_trial, end):
        _run_trial(search, number)
    return 0


@kernel
def _extend_trail(search: Search, trail: int, first: int, end: int) -> int:
    """Adds the moves of some findings to a trail, and gives its new last row."""
    archive = search.archive
    for finding in span(archive.findings, first, end):
        copy(archive.trails[archive.trail_count], finding.move)
        archive.trails[archive.trail_count].previous, trail = trail, archive.trail_count
        archive.trail_count += 1
    return trail


@kernel
def _keep_in_views(search: Search, finding: Finding) -> None:
    for view in range(VIEWS):
        if is_worth_keeping(search, finding, view):
            keep(search, finding, view)


@inlined
def _merge_trial(search: Search, number: int) -> None:
    archive, first = search.archive, number * MOVES_IN_A_TRIAL
    trail, listed = archive.findings[first].past.trail, first
    for row in range(first, first + archive.trials[number].moves):
        finding = archive.findings[row]
        is_best, is_kept = (
            is_better(finding.score, archive.best),
            finding.patch != NONE and _has_any_use(search, finding),
        )
        if is_best or is_kept:
            trail, listed = _extend_trail(search, trail, listed, row + 1), row + 1
            finding.past.trail = trail
        if is_best:
            copy(archive.best, finding.score)
            archive.best_trail = trail
        if is_kept:
            _keep_in_views(search, finding)


def merge_findings(search: Search, _unused: int) -> int:
    archive = search.archive
    for number in range(len(archive.trials)):
        _merge_trial(search, number)
    close_up_patches(archive)
    archive.is_full |= archive.trail_count + len(archive.findings) > len(archive.trails)
    return 0


def choose_trials(search: Search, seed: int) -> int:
    search.chance = seed
    for trial in search.archive.trials:
        trial.cell, trial.seed = next_cell(search.archive), below(search, 1 << 30) << 32
    return 0


@inlined
def _start_afresh(search: Search) -> None:
    load_whole(search, 0)
    clear(search.past)
    search.past.trail = NONE
    locate_player(search)


def settle(search: Search, _unused: int) -> int:
    """Leaves the world as most states will largely be: with its things asleep."""
    _start_afresh(search)
    _hold(search, idle_choice(search), SETTLING_TICS)
    clear_leftovers(search)
    return 0


def begin_exploring(search: Search, tics: int) -> int:
    """Makes the first cells of an empty archive, from the state after so many tics of `Search.input`."""
    _start_afresh(search)
    for choice in span(search.input, 0, tics):
        _hold(search, choice, 1)
    finding = search.archive.findings[0]
    _describe(search, finding)
    save_patches(search, search.archive.trial_patches)
    finding.patch = 0
    _keep_in_views(search, finding)
    return 0


def replay(search: Search, _unused: int) -> int:
    """Plays `Search.input`, and notes a waypoint for each tic. `Search.best` becomes the best of its beginnings."""
    _start_afresh(search)
    judge(search, 0)
    copy(search.best, search.score)
    for tic in range(len(search.input)):
        status = _hold(search, search.input[tic], 1)
        if status == Status.UNKNOWN or status == Status.OVERFLOWED:
            break
        waypoint = search.waypoints[tic]
        waypoint.square, waypoint.events = square_of(search.body, SQUARE, 2 * STOREY), search.past.events
        waypoint.tics = tic + 1
        judge(search, tic + 1)
        if is_better(search.score, search.best):
            copy(search.best, search.score)
    return 0
