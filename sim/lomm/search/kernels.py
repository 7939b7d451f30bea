"""The hooks of a search, for `lomm`."""

import ctypes

from ...batch.values import NEVER
from ...jit.calls import called_by_address
from ...jit.compiler import inlined, kernel
from ...jit.family import Family
from ...jit.hashing import with_word, with_words
from ...jit.primitives import clear, copy, span, words
from ...jit.structs import fields_of
from ...search import hooks
from ...search.numbers import place_in
from ...search.records import BUTTONS, FORWARD, SIDE, TURN, Status
from ..entries import advance
from ..observe.outcomes import write_outcome, write_state
from ..state import UNFINISHED, Player
from .records import UNITS_IN_A_METRE, LommSearch

advance_at = called_by_address(advance)
# These are words of a `Player`. The fields between the first two stretches describe only the tic that is over.
STATE, TIC, AIR, TALLIES = (
    fields_of(Player)[name][1] // 4 for name in ("x", "is_held_by_wall", "take_off_z", "distance")
)
END = ctypes.sizeof(Player) // 4


@inlined
def _player_of(search: LommSearch) -> Player:
    return search.group.worlds[0].players[0]


@kernel
def run_choice(search: LommSearch, choice: int, tics: int) -> int:
    player, turn = _player_of(search), search.turns[place_in(choice, TURN)]
    command, until = player.command, player.tic + tics
    copy(command, search.buttons[place_in(choice, BUTTONS)])
    command.forward, command.side = search.forwards[place_in(choice, FORWARD)], search.sides[place_in(choice, SIDE)]
    command.turn, command.turn_cosine, command.turn_sine = turn.turn, turn.turn_cosine, turn.turn_sine
    player.next_step_tic, search.tics_run = NEVER, search.tics_run + tics
    while advance_at(search.advance, search.group, until) == UNFINISHED:
        pass
    clear(command)
    return Status.GOING.value


@kernel
def write_row(search: LommSearch) -> None:
    player = search.group.worlds[0].players[search.judged]
    write_state(search.group.rows, 0, player)
    write_outcome(search.group.rows, player)


@inlined
def _with_words(state: int, player: Player, first: int, end: int) -> int:
    return with_words(state, span(words(player), first, end))


@kernel
def hash_whole(search: LommSearch) -> int:
    state = 1
    for player in search.group.worlds[0].players:
        state = _with_words(with_word(with_word(state, player.tic), player.hard_landings), player, STATE, TIC)
        state = state if player.is_on_ground else _with_words(state, player, AIR, TALLIES)
        state = with_word(state, player.presences[player.label].next) if player.meets_players else state
    return state


@kernel
def hash_tallies(search: LommSearch, state: int) -> int:
    player = search.group.worlds[0].players[search.judged]
    return _with_words(state, player, TALLIES, END) if search.needs_tallies else state


@kernel
def locate_player(search: LommSearch) -> None:
    player, body = _player_of(search), search.body
    body.x, body.y, body.z = player.x * UNITS_IN_A_METRE, player.y * UNITS_IN_A_METRE, player.z * UNITS_IN_A_METRE
    body.health = player.health


_HOOKS = run_choice, write_row, hash_whole, hash_tallies, locate_player
FAMILY = Family("lomm", {getattr(hooks, hook.__name__): hook for hook in _HOOKS})
