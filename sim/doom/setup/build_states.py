"""A plan's table of states: Doom's own, and after them those that are made for the other games' kinds."""

import functools

import numpy as np

from ...batch.swept_table import SweptTable
from ..fast.quiet_states import work_out_timers
from ..info.kinds import Cycle, KindFacts, Timeline
from ..info.passive_actions import missed_states
from ..info.tables import GameTables
from ..state.info import FOR_EVER, S_NULL, Action, State

# Without the game, monsters neither look nor attack. So only these actions are kept, some as a plainer one.
PASSIVE_ACTIONS = {
    **dict.fromkeys((Action.Chase, Action.Hoof, Action.Metal, Action.BabyMetal, Action.VileChase), Action.Chase),
    **dict.fromkeys((Action.Fall, Action.PainDie, Action.KeenDie), Action.Fall),
    Action.Explode: Action.Explode,
    Action.Undefined: Action.Undefined,
}


@functools.lru_cache(maxsize=32)
def passive_states(game: GameTables, has_mbf_actions: bool, has_mbf21_actions: bool) -> np.ndarray:
    states = game.states.copy()
    states["action"] = np.array([PASSIVE_ACTIONS.get(action, Action.NULL) for action in Action])[states["action"]]
    states["action"][missed_states(game, has_mbf=has_mbf_actions, has_mbf21=has_mbf21_actions)] = Action.Unsimulated
    work_out_timers(states, 0)
    return states


@functools.lru_cache(maxsize=32)
def active_states(game: GameTables) -> np.ndarray:
    states = game.states.copy()
    work_out_timers(states, 0)
    return states


class StateBuilder:
    def __init__(self, first_states: np.ndarray) -> None:
        """`first_states` must have had their timers worked out."""
        self._first_states = first_states
        self.held = len(first_states)  # Nothing happens in this state, and it lasts for ever.
        self._added: list[tuple[int, int, int]] = [(FOR_EVER, Action.NULL, self.held)]
        self._runs: dict[tuple[Cycle, int | None, int], int] = {}

    def _run(self, run: Cycle, *, then: int | None, lead_in: int = 0) -> int:
        """Adds states that follow one another, and gives the first. Without `then`, they repeat after the lead-in."""
        if not run:
            return self.held if then is None else then
        if (run, then, lead_in) not in self._runs:
            first = self._runs[run, then, lead_in] = self.held + len(self._added)
            following = [*range(first + 1, first + len(run)), first + lead_in if then is None else then]
            self._added += [(tics or FOR_EVER, action, one) for (action, tics), one in zip(run, following, strict=True)]
        return self._runs[run, then, lead_in]

    def _timeline(self, timeline: Timeline, end: int = 0, *, then: int) -> int:
        """Without an `end` or a removal, the last state lasts for ever."""
        if timeline and timeline[-1][1] is None:
            timeline, end, then = timeline[:-1], timeline[-1][0], S_NULL
        if not (timeline or end):
            return then
        actions = {0: Action.NULL} | {tic: action for tic, action in timeline if action is not None}
        ends = [*list(actions)[1:], end or max(actions)]
        run = tuple((action, until - tic) for (tic, action), until in zip(actions.items(), ends, strict=True))
        return self._run(run, then=then)

    def of_kind(self, facts: KindFacts, *, is_exact: bool) -> dict[str, int]:
        """Gives the fields of `MobjInfo` that name states.

        The engine removes a mobj that has no state for its pain or death. Unless `is_exact`, it stays as it is.
        """
        if is_exact:
            states = dict(facts.states)
        elif facts.states:
            states = {"pain": self.held, "death": self.held, **facts.states}
        else:
            walk = self._run(facts.walk, then=None)
            states = {
                "spawn": self._run(tuple((Action.NULL, tics) for tics in facts.idle), then=None),
                "see": walk if facts.walk or facts.is_player else S_NULL,
                "pain": self._timeline(facts.in_pain, facts.pain, then=walk),
                "wound": self._run(facts.bleeding, then=None, lead_in=1) if facts.bleeding else S_NULL,
                "death": self._timeline(facts.death, then=self.held),
                "xdeath": self._timeline(facts.gibbing, then=self.held) if facts.gibbing else S_NULL,
            }
        return {f"{role}state": number for role, number in ({"charge": self.held} | states).items()}

    def needing_game(self) -> dict[str, int]:
        """Gives states that end the run, for a kind that only the whole game can move."""
        return dict.fromkeys(
            ("spawnstate", "painstate", "deathstate"), self._run(((Action.Unsimulated, 1),), then=None)
        )

    def table(self) -> SweptTable:
        table = SweptTable(State, self.held + len(self._added))
        table.template[: self.held], added = self._first_states, table.template[self.held :]
        added["tics"], added["action"], added["nextstate"] = np.array(self._added).T
        work_out_timers(table.template, self.held)
        return table
