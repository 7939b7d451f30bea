"""What a search needs of a model."""

from ..jit.compiler import forward, part
from .records import Change, Search


@forward
def run_choice(search: Search, choice: int, tics: int) -> int:
    """Holds a command for some tics, and gives a `Status`."""
    ...


@forward
def write_row(search: Search) -> None:
    """Writes the outcomes that `Search.wants` point to."""
    ...


@forward
def hash_whole(search: Search) -> int:
    """Worlds with the same hash have the same future, apart from their tallies."""
    ...


@forward
def hash_tallies(search: Search, state: int) -> int:
    """Adds the tallies of the judged mobj to a hash. Unless `Search.needs_tallies`, only its last position counts."""
    ...


@forward
def locate_player(search: Search) -> None:
    """Brings `Search.body` and the events in `Search.past` up to date."""
    ...


@part
def clear_leftovers(search: Search) -> None:
    """Zeroes what is no longer read, so that the world differs from others in fewer lines."""


# In a large world, most tics change nothing but the player. A model that can tell when replaces the rest.


@part
def load_surroundings(search: Search) -> None:
    """Does now what the world would otherwise do, in every sequence, when the player first came near."""


@part
def save_player(search: Search, depth: int) -> None:
    """Keeps all that such a tic can change."""


@part
def load_player(search: Search, depth: int) -> None:
    """Undoes such tics."""


@part
def extent_of_change(search: Search, depth: int) -> int:
    """Gives a `Change`, for the tic that has been run since this depth was saved."""
    return Change.ANYTHING.value


@part
def hash_player(search: Search, state: int) -> int:
    """Adds to the hash of an earlier world all that such tics can have changed."""
    return state
