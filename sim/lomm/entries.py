"""The kernels that Python calls. They choose between the exact path and the short cuts."""

from ..batch.values import NONE
from ..jit.compiler import inlined, kernel
from ..jit.family import Family
from .fast.open_ground import may_run_in_the_open, run_in_the_open
from .fast.sleep import is_at_rest, sleep
from .observe.goal import note_goal
from .observe.outcomes import tally_tic, write_outcome, write_state
from .play.contacts import height_of
from .play.others import show_to_others
from .play.placing import cost_of_placing, place
from .play.tic import begin_tic, end_tic, position, take_stride
from .state import UNFINISHED, Group, Player

OPEN_TICS_FOR_A_STRIDE = 8  # About this many tics in the open cost as much as one stride of the exact path.


def start(group: Group, _unused: int) -> int:
    """Places the players, the scattered ones last. Gives the label of one that has no place, NONE or UNFINISHED."""
    budget = group.strides_in_a_call
    for world in group.worlds:
        for is_scattered in (False, True):
            for player in world.players:
                if not player.is_placed and (player.setup.columns == 0) == is_scattered:
                    if budget <= 0:
                        return UNFINISHED
                    if not place(player):
                        return player.label
                    note_goal(player, position(player))
                    budget -= cost_of_placing(player)
    return NONE


@inlined
def _take_short_cuts(group: Group, player: Player, until: int, budget: int) -> int:
    """Runs on from a tic of the exact path, while the keys stay the same. Gives what is left of the budget."""
    first = player.tic
    if is_at_rest(player):
        sleep(player, until)
    elif may_run_in_the_open(player):
        run_in_the_open(group, player, min(until, first + budget * OPEN_TICS_FOR_A_STRIDE))
        return budget - (player.tic - first) // OPEN_TICS_FOR_A_STRIDE
    return budget


@inlined
def _advance_player(group: Group, player: Player, last: int, budget: int) -> int:
    """Runs a player up to a tic, or until the budget is spent. Gives what is left of it."""
    while player.tic < last and budget > 0:
        if player.strides_left == 0:
            begin_tic(player)
        take_stride(player)
        budget -= 1
        if player.strides_left == 0:
            end_tic(player)
            tally_tic(player)
            next_change = min(last, player.next_step_tic)
            if player.meets_players:
                show_to_others(player, height_of(player))
            elif group.has_short_cuts and player.tic < next_change:
                budget = _take_short_cuts(group, player, next_change, budget)
    return budget


@kernel
def _advance_worlds(group: Group, until: int, budget: int) -> int:
    """Gives what is left of the budget, or UNFINISHED if it has run out, which it may in the middle of a tic.

    Players take turns in the order of their rows. A turn is one tic if they collide, and otherwise all the tics.
    """
    for world in group.worlds:
        end = min(until, world.players[0].setup.tics)
        while world.players[world.turn].tic < end:
            player = world.players[world.turn]
            last = player.tic + 1 if player.meets_players else end
            budget = _advance_player(group, player, last, budget)
            if player.tic < last:
                return UNFINISHED
            world.turn = world.turn + 1 if world.turn + 1 < len(world.players) else 0
    return max(budget, 0)  # A budget that is overspent must not be mistaken for UNFINISHED.


def advance(group: Group, until: int) -> int:
    """Runs every player up to a tic. It gives UNFINISHED if it pauses."""
    return UNFINISHED if _advance_worlds(group, until, group.strides_in_a_call) == UNFINISHED else until


def write_outcomes(group: Group, first_world: int) -> int:
    for index in range(len(group.worlds)):
        for player in group.worlds[index].players:
            write_state(group.rows, first_world + index, player)
            write_outcome(group.rows, player)
            group.rows.count += 1
    return group.rows.count


@inlined
def _write_states(group: Group, tic: int) -> int:
    """Writes a row for each player whose run lasts until this tic, and says how many."""
    before = group.rows.count
    for index in range(len(group.worlds)):
        for player in group.worlds[index].players:
            if player.tic == tic:
                write_state(group.rows, index, player)
                group.rows.count += 1
    return group.rows.count - before


def write_trace(group: Group, end: int) -> int:
    """Writes each tic's rows, as `BaseGroup.write_trace` describes. It pauses when its budget has run out."""
    rows, budget = group.rows, group.strides_in_a_call
    while True:
        written = _write_states(group, rows.next_tic)
        rows.next_tic += 1
        if written == 0 or rows.next_tic == end:
            return written
        budget = _advance_worlds(group, rows.next_tic, budget)
        if budget == UNFINISHED:
            return written


ENTRIES = {f"mobjsim_{entry.__name__}": entry for entry in (start, advance, write_outcomes, write_trace)}
FAMILY = Family("lomm", {})
