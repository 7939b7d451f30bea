"""Which cell a state belongs to in each view, which of two states is the better, and which cell to try first."""

import math

from ..jit.compiler import inlined, kernel
from ..jit.hashing import with_long, with_word
from .records import Archive, Body, Finding, Past, Search, View

SQUARE, STOREY = 64.0, 32.0  # These are the width and the height of a rough place.
NEAR_MOVER = 160.0  # So close to where it set a mover going, the player may be waiting for it.
PHASE_TICS, LONGEST_WAIT, LONGEST_RACE = 20, 300, 400
EVENT_RANK = 1e9  # A state with more events outranks any that has fewer.
TICS_FOR_A_HIT_POINT = 8.0
VISITS_FOR_AN_EVENT = 8.0  # A cell gets so many more trials than one whose state has an event fewer.
RUNNING_SPEED = 16.0


@inlined
def count_of(bits: int) -> int:
    count = 0
    while bits:
        count, bits = count + 1, bits & (bits - 1)
    return count


@kernel
def square_of(body: Body, width: float, height: float) -> int:
    state = with_word(with_word(1, math.floor(body.x / width)), math.floor(body.y / width))
    return with_word(state, math.floor(body.z / height))


@inlined
def is_shortening(archive: Archive) -> bool:
    return len(archive.route) > 0


@inlined
def _is_waiting(past: Past, body: Body) -> bool:
    is_near = max(abs(body.x - past.mover_x), abs(body.y - past.mover_y)) < NEAR_MOVER
    return is_near and past.tics - past.mover_tic < LONGEST_WAIT


@kernel
def key_of(search: Search, finding: Finding, view: int) -> int:
    """Gives 0 if the state has no cell in this view."""
    archive, past, body = search.archive, finding.past, finding.body
    events = past.events & archive.needed_events if is_shortening(archive) else 0
    if view == View.TIMING:
        if past.mover == 0 or not (_is_waiting(past, body) or past.is_mover_remote):
            return 0
        phase = (past.tics - past.mover_tic) // PHASE_TICS if _is_waiting(past, body) else -1
        state = with_word(with_word(square_of(body, SQUARE, STOREY), past.mover), phase)
        return with_long(with_word(state, view), events) if past.tics - past.mover_tic < LONGEST_RACE else 0
    if view == View.PLACE:
        return with_long(with_word(square_of(body, archive.grain, archive.grain), view), events)
    if is_shortening(archive):
        return 0
    if view == View.PROGRESS:
        return with_word(with_word(square_of(body, 2 * archive.grain, STOREY), view), count_of(past.events))
    return with_word(square_of(body, archive.grain, archive.grain), view) if len(archive.queues) > view else 0


@kernel
def rank_of(search: Search, finding: Finding, view: int) -> float:
    """In a race to a door that will close, what counts is the time since it opened."""
    past = finding.past
    is_racing = view == View.TIMING and not _is_waiting(past, finding.body) and not is_shortening(search.archive)
    tics = (past.tics - past.mover_tic if is_racing else past.tics) * 1.0
    if is_shortening(search.archive):
        return tics
    return tics - TICS_FOR_A_HIT_POINT * min(finding.body.health, 100.0) - EVENT_RANK * count_of(past.events)


@inlined
def _remoteness(search: Search, finding: Finding) -> float:
    body, score = finding.body, finding.score
    if score.miss != math.inf:
        return score.miss + score.cost
    if not search.has_box:
        return math.inf
    east, north = max(search.west - body.x, body.x - search.east), max(search.south - body.y, body.y - search.north)
    east, north = max(east, 0.0), max(north, 0.0)
    return math.sqrt(east * east + north * north)


@kernel
def first_priority(search: Search, finding: Finding, view: int) -> float:
    """This is a cell's priority before it has been tried. Each trial adds 1."""
    archive, past = search.archive, finding.past
    if is_shortening(archive):
        return (past.tics - archive.greed * past.reached) / archive.patience
    if view == View.NEARNESS:
        return (2 * _remoteness(search, finding) / RUNNING_SPEED + past.tics / 2) / 2
    return 0.0 if view == View.PLACE else -VISITS_FOR_AN_EVENT * count_of(past.events)


@kernel
def follow_route(search: Search) -> None:
    """Finds the latest tic at which the route was where the player is, with no needed event that the player lacks."""
    route, square = search.archive.route, square_of(search.body, SQUARE, 2 * STOREY)
    low, high = 0, len(route)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if route[middle].square < square else (low, middle)
    while low < len(route) and route[low].square == square:
        if route[low].events & search.archive.needed_events & ~search.past.events == 0:
            search.past.reached = route[low].tics
            return
        low += 1
