"""What Python can call."""

from ..batch.values import NONE
from ..jit.family import Family
from .fast.open_ground import cruise, may_cruise
from .observe.reporting import write_outcome, write_state
from .play.placing import place
from .play.tic import run_tic
from .state import Fleet


def start(fleet: Fleet, _unused: int) -> int:
    """Gives the label of a player that has nothing to stand on, if there is one."""
    for world in fleet.worlds:
        for player in world.players:
            if not place(player):
                return player.setup.label
    return NONE


def advance(fleet: Fleet, until: int) -> int:
    for world in fleet.worlds:
        for player in world.players:
            last = min(until, player.setup.tics)
            while player.tic < last:
                run_tic(player)
                if fleet.may_cruise and may_cruise(player):
                    cruise(fleet, player, min(last, player.next_step_tic))
    return until


def write_outcomes(fleet: Fleet, first_world: int) -> int:
    for position in range(len(fleet.worlds)):
        for player in fleet.worlds[position].players:
            write_state(fleet.rows, first_world + position, player)
            write_outcome(fleet.rows, player)
            fleet.rows.count += 1
    return fleet.rows.count


def write_states(fleet: Fleet, tic: int) -> int:
    """Of the worlds that last until this tic."""
    for position in range(len(fleet.worlds)):
        for player in fleet.worlds[position].players:
            if player.tic == tic:
                write_state(fleet.rows, position, player)
                fleet.rows.count += 1
    return fleet.rows.count


ENTRIES = {f"mobjsim_{entry.__name__}": entry for entry in (start, advance, write_outcomes, write_states)}
FAMILIES = {"lomm": Family("lomm", {})}
