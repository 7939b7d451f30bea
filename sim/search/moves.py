"""The random moves of a guided search. They are mostly those of a player who runs, turns, and tries what it faces."""

from ..jit.compiler import inlined, kernel
from .numbers import below, with_place
from .records import BUTTONS, FORWARD, SIDE, TURN, Move, Search

FEW_TURNS = 32  # With no more than so many, one tic's turn is taken to be too small to face a new way.


@inlined
def _happens(search: Search, percent: int) -> bool:
    return below(search, 100) < percent


@inlined
def idle_choice(search: Search) -> int:
    choice = 0
    for key in range(len(search.keys)):
        choice = with_place(choice, key, search.keys[key].neutral)
    return choice


@kernel
def place_near(search: Search, key: int, place: int, reach: int) -> int:
    return min(max(place + below(search, 2 * reach + 1) - reach, 0), search.keys[key].count - 1)


@inlined
def _with_any(search: Search, choice: int, key: int) -> int:
    return with_place(choice, key, below(search, search.keys[key].count))


@inlined
def _with_sticks(search: Search, choice: int) -> int:
    choice = with_place(choice, FORWARD, search.keys[FORWARD].count - 1)
    choice = _with_any(search, choice, FORWARD) if _happens(search, 25) else choice
    return _with_any(search, choice, SIDE) if _happens(search, 50) else choice


@kernel
def draw_move(search: Search, move: Move) -> None:
    turns, is_wait = search.keys[TURN], _happens(search, 4)
    held = idle_choice(search) if is_wait else _with_sticks(search, idle_choice(search))
    first, sort = held, below(search, 3)
    if sort == 1:
        first = with_place(first, TURN, place_near(search, TURN, turns.neutral, turns.count // 8 + 1))
    elif sort == 2:
        first = _with_any(search, first, TURN)
    if turns.count <= FEW_TURNS and _happens(search, 60):
        held = first
    first = _with_any(search, first, BUTTONS) if _happens(search, 80) else first
    move.first, move.held = first, _with_any(search, held, BUTTONS) if _happens(search, 15) else held
    longest = (240 if _happens(search, 15) else 60) if is_wait else 30 if _happens(search, 20) else 12
    move.tics = 1 + below(search, min(longest, search.most_tics // 3 + 1))
