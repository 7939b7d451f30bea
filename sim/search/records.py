"""The records of a search."""

import enum

from ..jit.structs import Flag, Int, Long, Real, Ref, Row16, Struct, Table, struct

# A *choice* is one tic's command, as a place in each of four lists of values. Each place has sixteen bits.
FORWARD, SIDE, TURN, BUTTONS = range(4)
PLACE_BITS, PLACE_MASK = 16, 0xFFFF
MOVES_IN_A_TRIAL = 8


class Status(enum.IntEnum):
    """How a world stands after it has been run."""

    GOING = 0
    ENDED = 1  # Its row is true, but it can be run no further.
    UNKNOWN = 2  # It has met something that is not simulated.
    OVERFLOWED = 3  # It needs larger pools.


class Change(enum.IntEnum):
    """How much of a world a tic may have changed."""

    PLAYER = 0
    LINKS = 1  # The tables in `Search.link_lines`, which say what is where, may have changed too.
    ANYTHING = 2


class View(enum.IntEnum):
    """The ways in which a guided search tells states apart. Each has its own cells, and its own queue of them."""

    PLACE = 0  # This is where the player is.
    PROGRESS = 1  # This is roughly where it is, and how many lasting changes it has made.
    TIMING = 2  # This is roughly where it is, and which door or lift it has just set going.
    NEARNESS = 3  # This is where it is, and the queue favours what is near to the goal.


@struct
class Line(Struct):
    """Worlds are copied and compared in these pieces."""

    words: Row16


@struct
class Stretch(Struct):
    first: Long
    count: Long


@struct
class Want(Struct):
    """A condition on a column. One of the three tables holds the column's value, and the others are empty."""

    reals: Table[Real]
    integers: Table[Int]
    flags: Table[Flag]
    low: Real
    high: Real
    wants_null: Flag
    is_null_if_negative: Flag


@struct
class Score(Struct):
    """Less is better, in the order of the fields."""

    miss: Real  # This is 0 if every condition holds, and infinite if one is not even near.
    cost: Real
    tics: Long


@struct
class Key(Struct):
    """One of the four lists that a choice picks from. The values of the three sticks are in rising order."""

    count: Long
    neutral: Long  # This is the place of the value that is nearest to 0.


@struct
class Frame(Struct):
    """What an exhaustive search keeps for one depth."""

    choice: Long  # This is the row of `Search.choices` that it is following.
    end: Long
    whole: Long  # The whole world was last saved at this depth. Since then only the player has changed.
    whole_hash: Long
    closed: Long  # So many sequences of this length have been dealt with, together with all that begin with them.


@struct
class Body(Struct):
    """Where the player is. Lengths are in units of which it runs about 16 in a tic."""

    x: Real
    y: Real
    z: Real
    health: Real


@struct
class Past(Struct):
    """What a guided search knows of the way that has led to a state."""

    trail: Int  # This is its last row of `Archive.trails`, or NONE.
    tics: Int
    events: Long  # This has a bit for each key held, and for each lasting change to the map.
    reached: Int  # It has got as far as the best route does in so many tics.
    mover: Int  # This names the last door, lift or the like that it set going, or is 0.
    mover_tic: Int
    is_mover_remote: Flag  # It may be far from the line that set it going.
    mover_x: Real  # The player was here at the time.
    mover_y: Real


@struct
class Move(Struct):
    """One choice for a tic, and then another for the rest of some tics."""

    first: Long
    held: Long
    tics: Int
    previous: Int  # In a trail, this is the row of the move before, or NONE.


@struct
class Patch(Struct):
    """A saved state is a run of these: a heading, the world's head, and each line that differs from the base."""

    line: Line
    index: Int  # This says which line. A heading has the cell that it belongs to here, and its length in `line`.


@struct
class Cell(Struct):
    """The best state that has been found among those that one view does not tell apart."""

    key: Long
    past: Past
    rank: Real  # Less is better.
    priority: Real  # The cell with the least is tried next.
    visits: Int
    view: Int
    queue: Int
    place: Int  # This is where it is in its queue.
    patch: Int  # Its state starts at this row of `Archive.patches`.


@struct
class Queue(Struct):
    cells: Table[Int]  # This is a heap.
    count: Long


@struct
class Finding(Struct):
    """The end of one move of a trial."""

    move: Move
    past: Past
    body: Body
    score: Score
    patch: Int  # If its state seemed worth keeping, it starts at this row of `Archive.trial_patches`. Otherwise NONE.


@struct
class Trial(Struct):
    """A few random moves from the state of a cell."""

    cell: Int
    seed: Long
    moves: Int


@struct
class Waypoint(Struct):
    square: Long
    events: Long
    tics: Long


@struct
class Archive(Struct):
    """All that the workers of a guided search share. While they run trials, each writes only its own trials' rows."""

    base: Table[Line]
    cells: Table[Cell]
    slots: Table[Int]  # This is a hash table of cells. It has one more than each one's row, and 0 where it is free.
    queues: Table[Queue]
    patches: Table[Patch]
    trails: Table[Move]
    trials: Table[Trial]
    findings: Table[Finding]
    trial_patches: Table[Patch]
    route: Table[Waypoint]  # While a route is being shortened, these are sorted by square and then latest first.
    cell_count: Long
    trail_count: Long
    patches_used: Long
    patches_live: Long
    turns: Long  # So many trials have been handed out.
    is_full: Flag
    best: Score
    best_trail: Long
    grain: Real  # This is the width of the finest cells.
    needed_events: Long  # To count as far along the route, a state must have such of these as the route had there.
    greed: Real  # A tic along the route is worth so many tics of time.
    patience: Real  # A cell is tried once more for each so many tics by which it leads.


@struct
class Search(Struct):
    """One worker's world, and what it is to look for. A model adds its own fields."""

    head: Ref[Line]  # All that can change in the world is these `head_size` bytes and `lines`.
    head_size: Long
    lines: Table[Line]
    saved: Table[Line]  # This has room for some whole worlds. The first is the one that the search starts from.
    keys: Table[Key]
    wants: Table[Want]
    cost_sign: Real  # The cost is the last want's value times this. It is 0 if nothing is to be least or most.
    is_cost_a_first_tic: Flag  # The cost is the tic at which something first happened.
    needs_tallies: Flag  # The future of some wanted column depends on more of the past than the column's own value.
    has_box: Flag  # The player is to reach this box.
    west: Real
    east: Real
    south: Real
    north: Real
    first_tic: Long
    most_tics: Long
    tics_run: Long
    unknown_count: Long
    overflow: Long
    chance: Long
    score: Score
    best: Score
    best_input: Table[Long]

    # These are for an exhaustive search.
    choices: Table[Long]
    frames: Table[Frame]
    seen: Table[Long]  # This has the hashes of states, each combined with `salt`. A new one overwrites an old one.
    late_states: Long  # So many states have been reached one tic before the last.
    late_merges: Long  # So many of those had been seen before, in the present round.
    salt: Long
    depth: Long
    loaded: Long  # Apart from the player, the world is as it was saved at this depth. It may be NONE.
    has_stale_links: Flag  # Even so, these stretches of `lines` must be loaded again.
    link_lines: Table[Stretch]
    prefix: Table[Long]  # Only sequences that begin with these rows of `choices` are covered.
    branches: Table[Long]  # If this is not empty, the distinct sequences of `most_tics` are listed here in turn.
    branch_count: Long

    # These are for a guided search.
    archive: Ref[Archive]
    body: Body
    past: Past
    first_trial: Long
    input: Table[Long]
    trial_input: Table[Long]
    waypoints: Table[Waypoint]
