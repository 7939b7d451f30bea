"""Worlds that a program steps itself."""

from typing import Any

import numpy as np
import psutil
from numpy.typing import ArrayLike

from ..results.caveats import Caveats
from ..results.tables import to_floats
from ..scenarios.checked_scenario import CheckedScenario
from ..sim.errors import InputError, brief
from ..sim.limits import MEBIBYTE
from ..sim.model import Worlds
from .api import Source, study_of

MOST_MOBJS = 10_000_000


def _worlds_of(study: CheckedScenario, copies: int, *, vector: bool) -> Worlds:
    count = study.runs * copies
    needed, free = count * study.first_part().plan.bytes_per_world(), psutil.virtual_memory().available
    too_large = f"{study.name}: a batch of {count:,} worlds needs {needed // MEBIBYTE:,} MiB of memory"
    if needed > free:
        raise InputError(f"{too_large}, and {free // MEBIBYTE:,} MiB are free. Make a smaller one.")
    try:
        parts = study.parts(np.repeat(np.arange(study.runs), copies))
        if len((part := next(parts)).runs) < count:
            raise InputError(f"{study.name}: the worlds of a batch may differ only in numbers. Make several.")
        return part.plan.worlds(vector=vector)
    except MemoryError:
        raise InputError(f"{too_large}, which is more than this process may have. Make a smaller one.") from None


class Batch:
    """A scenario's runs, all in memory, to be stepped tic by tic.

    Its events happen as usual, and its players follow their `input` until `step` is given commands. It does not end
    at the scenario's `tics`.

    Parameters
    ----------
    scenario
        Its sweep may vary any numbers, but not the port, the map or which mobjs there are.
    copies
        How many worlds to make of each run.
    vector
        False turns the vector tier off. The states are the same.

    Attributes
    ----------
    worlds : int
    mobjs, players : list of str
        Their names, in the order of the arrays' second axis.
    tic : int
        How many tics have run.
    caveats : list of str
        What qualifies the worlds' present state, such as a line that would have acted and is not simulated.

    Examples
    --------
    >>> from mobjsim.scenarios import from_dict
    >>> batch = Batch(from_dict({"port": "doom", "tics": 0, "mobjs": {"me": {"kind": "player"}}}), copies=2)
    >>> batch.step(1, forward=[25, 50])
    >>> batch.state()["x"].round(2).tolist()
    [[0.78], [1.56]]
    """

    def __init__(self, scenario: Source, copies: int = 1, *, vector: bool = True) -> None:
        study = study_of(scenario)
        if not isinstance(copies, int | np.integer) or copies < 1:
            raise InputError(f"copies should be a whole number from 1, not {brief(copies)}.")
        self.worlds, self.tic = study.runs * int(copies), 0
        if (mobjs := self.worlds * max(study.rows_per_run, 1)) > MOST_MOBJS:
            raise InputError(f"a batch holds from 1 to {MOST_MOBJS:,} mobjs, not {mobjs:,}.")
        with study.blamed():
            self._worlds = _worlds_of(study, int(copies), vector=vector)
        self.mobjs, self.players = list(self._worlds.mobjs), list(self._worlds.players)
        self._notes, self._columns = study.notes_when_stepped, study.model.outcome_columns

    @property
    def caveats(self) -> list[str]:
        """The sentences that qualify `state()` as it now stands, as those of a result folder qualify its rows."""
        caveats = Caveats([*self._notes, *self._worlds.notes])
        caveats.add_rows(self._worlds.outcomes(), self._columns)
        return caveats.sentences()

    def _by_player(self, name: str, given: ArrayLike) -> np.ndarray:
        values, shape = np.asarray(given), (self.worlds, len(self.players))
        try:
            return np.broadcast_to(values[:, np.newaxis] if values.ndim == 1 else values, shape).astype(np.float64)
        except ValueError:
            raise InputError(f"{name} should be a number, or numbers of shape {shape[:1]} or {shape}.") from None

    def step(self, tics: int = 1, **commands: ArrayLike) -> None:
        """Runs every world for some tics.

        `commands` are `forward`, `side`, `turn`, `jump`, `fly`, `use`, `fire` and `weapon`, which is the engine's
        number from 0 for the fist, or -1 for no change. `lomm` has the first four, `walk` and `crouch`.
        Each is a number, an array by world, or one by world and player. Giving any replaces the players' input, with
        0 for those not given. It holds until others are given.
        """
        if commands:
            self._worlds.command(**{name: self._by_player(name, given) for name, given in commands.items()})
        self._worlds.step(tics)
        self.tic += tics

    def state(self) -> dict[str, np.ndarray]:
        """Each numeric outcome column as it now stands, as floats by world and mobj. What is null is NaN."""
        rows, state = self._worlds.outcomes(), {}
        for name, values in rows.columns.items():
            if values.choices is None:
                state[name] = np.full((self.worlds, len(self.mobjs)), np.nan)
                state[name][rows.worlds, rows.columns["mobj"].data] = to_floats(values)
        return state

    def snapshot(self) -> Any:
        """A copy of every world, which only `restore` of this batch can use."""
        return self.tic, self._worlds.snapshot()

    def restore(self, snapshot: Any, sources: ArrayLike | None = None) -> None:
        """Goes back to a snapshot. With `sources`, world i becomes a copy of its world `sources[i]`."""
        chosen = np.arange(self.worlds) if sources is None else np.asarray(sources)
        is_valid = chosen.dtype.kind in "iu" and chosen.shape in ((), (self.worlds,))
        if not (is_valid and ((chosen >= 0) & (chosen < self.worlds)).all()):
            raise InputError(f"sources should be one number, or {self.worlds}, each from 0 to {self.worlds - 1}.")
        tic, worlds = snapshot
        self._worlds.restore(worlds, np.broadcast_to(chosen, self.worlds))
        self.tic = tic
