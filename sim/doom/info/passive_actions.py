"""Which of a patch's actions would be missed in a run without the game, where monsters neither look nor attack."""

from collections import defaultdict

import numpy as np

from ..state.flags import MF_MISSILE, MF_PICKUP, TANGIBLE_FLAGS
from ..state.info import S_NULL, Action
from .tables import GameTables

# These always move, hurt or change something, whether or not any monster is awake.
_ACTING = (Action.Die, Action.Detonate, Action.Mushroom, Action.Stop, Action.LineEffect)
_ACTING_IN_MBF21 = (Action.RadiusDamage, Action.AddFlags, Action.RemoveFlags, Action.SeekTracer)
_TURNING = (Action.Turn, Action.Face)
# A passive run has these, so it matters when a mobj comes to them.
_SIMULATED = (Action.Fall, Action.PainDie, Action.KeenDie, Action.Explode, Action.Undefined)
_UNPROMPTED_JUMPS = (Action.JumpIfHealthBelow, Action.JumpIfFlagsSet)


def _leading_to(ends: set[int], earlier: dict[int, list[int]]) -> set[int]:
    found, waiting = set(ends), list(ends)
    while waiting:
        new = [row for row in earlier.get(waiting.pop(), ()) if row not in found]
        found.update(new)
        waiting += new
    return found


def missed_states(game: GameTables, *, has_mbf: bool, has_mbf21: bool) -> list[int]:
    """Lists the states whose action a passive run cannot leave out and still be right.

    A jump can be left out if nothing that follows on either side matters, as in a flickering lamp. So can the spawning
    of a thing that nothing can touch and that does nothing itself, such as smoke.
    """
    states, kinds = game.states, list(game.kinds.values())
    actions, first_arguments = states["action"], states["args"][:, 0]

    def having(in_mbf: tuple[Action, ...], in_mbf21: tuple[Action, ...]) -> list[int]:
        return np.flatnonzero(np.isin(actions, in_mbf * has_mbf + in_mbf21 * has_mbf21)).tolist()

    def named_by(row: int) -> int:
        return int(states["misc1"][row] if actions[row] in (Action.RandomJump, Action.Spawn) else first_arguments[row])

    jumps = having((Action.RandomJump,), _UNPROMPTED_JUMPS)
    spawns = {row: kinds[named_by(row) - 1] for row in having((Action.Spawn,), (Action.SpawnObject,)) if named_by(row)}
    missed = set(having(_ACTING, _ACTING_IN_MBF21))
    missed |= {row for row, kind in spawns.items() if kind.flags & (TANGIBLE_FLAGS | MF_MISSILE | MF_PICKUP)}

    earlier: dict[int, list[int]] = defaultdict(list)
    for row in np.flatnonzero(states["tics"] >= 0).tolist():
        earlier[int(states["nextstate"][row])].append(row)
    for row in jumps:
        earlier[named_by(row)].append(row)
    turns, simulated = having(_TURNING, ()), np.flatnonzero(np.isin(actions, _SIMULATED)).tolist()
    before_removal_or_turn = _leading_to({S_NULL, *turns}, earlier)
    for row, kind in spawns.items():
        earlier[kind.states["spawn"]].append(row)
    before_acting = _leading_to({*missed, *simulated}, earlier)

    missed |= {row for row, kind in spawns.items() if kind.states["spawn"] in before_acting}
    missed |= {row for row in jumps if row in before_acting or row in before_removal_or_turn}
    return sorted({*missed, *turns})
