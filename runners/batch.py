"""Worlds that a program steps itself."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from numpy.typing import ArrayLike

from ..results.caveats import Caveats
from ..results.tables import to_floats
from ..scenarios.checked_scenario import CheckedScenario
from ..sim.batch.values import MOST_TICS
from ..sim.errors import InputError, brief, unknown
from ..sim.jit.loader import physics_hash
from ..sim.limits import MEBIBYTE
from ..sim.model import Worlds
from .api import Source, study_of
from .common.continuing import Steps, continued, first_steps, joined
from .common.input_log import InputLog

MOST_MOBJS = 10_000_000
LARGEST_SEED = 2**62

Names = str | Sequence[str] | None


def _worlds_of(study: CheckedScenario, copies: int, seeds: np.ndarray | None, *, vector: bool) -> Worlds:
    count = study.runs * copies
    needed, free = count * study.first_part().plan.bytes_per_world(), psutil.virtual_memory().available
    too_large = f"{study.name}: a batch of {count:,} worlds needs {needed // MEBIBYTE:,} MiB of memory"
    if needed > free:
        raise InputError(f"{too_large}, and {free // MEBIBYTE:,} MiB are free. Make a smaller one.")
    try:
        parts = study.parts(np.repeat(np.arange(study.runs), copies))
        if len((part := next(parts)).runs) < count:
            raise InputError(f"{study.name}: the worlds of a batch may differ only in numbers. Make several.")
        return part.plan.worlds(vector=vector, seeds=seeds)
    except MemoryError:
        raise InputError(f"{too_large}, which is more than this process may have. Make a smaller one.") from None


def _seeds(given: ArrayLike | None, worlds: int) -> np.ndarray | None:
    if given is None:
        return None
    seeds = np.asarray(given)
    if not (seeds.dtype.kind in "iu" and seeds.shape == (worlds,) and ((seeds >= 0) & (seeds <= LARGEST_SEED)).all()):
        raise InputError(f"seeds should be {worlds} whole numbers, one for each world, from 0 to 2**62.")
    return seeds.astype(np.int64)


def _given(**commands: ArrayLike | None) -> dict[str, ArrayLike]:
    return {name: values for name, values in commands.items() if values is not None}


@dataclass(frozen=True)
class _Snapshot:
    owner: Worlds
    tic: int
    saved: Any
    place_in_log: int


class Batch:
    """A scenario's runs, all in memory, to be stepped tic by tic. It can be pickled.

    Its events happen as usual, and its players follow their `input` until `step` is given commands. It does not end
    at the scenario's `tics`.

    Parameters
    ----------
    scenario
        Its sweep may vary any numbers, but not the port, the map or which mobjs there are.
    copies
        How many worlds to make of each run.
    seeds
        A number for each world, in place of the scenario's `seed`.
    record
        Keep the commands, for `input` and `write_demo`. That takes memory for each step.
    vector
        False turns every short cut off. The states are the same.

    Attributes
    ----------
    worlds : int
    mobjs, players : list of str
        Their names, in the order of the arrays' second axis.
    tic : int
        How many tics have run. `world_tics` has each world's own count, which `reset` and `copy` change.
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

    def __init__(
        self,
        scenario: Source,
        copies: int = 1,
        *,
        seeds: ArrayLike | None = None,
        record: bool = False,
        vector: bool = True,
    ) -> None:
        study = study_of(scenario)
        if not isinstance(copies, int | np.integer) or copies < 1:
            raise InputError(f"copies should be a whole number from 1, not {brief(copies)}.")
        self.worlds, self.tic = study.runs * int(copies), 0
        if (mobjs := self.worlds * max(study.rows_per_run, 1)) > MOST_MOBJS:
            raise InputError(f"a batch holds from 1 to {MOST_MOBJS:,} mobjs, not {mobjs:,}.")
        self._study, self._copies, self._seeds, self._vector = study, int(copies), _seeds(seeds, self.worlds), vector
        self._worlds, self._log = self._new_worlds(), InputLog(is_kept=record)
        self.mobjs, self.players = list(self._worlds.mobjs), list(self._worlds.players)
        self._labels = {name: label for label, name in enumerate(self.mobjs)}

    def _new_worlds(self) -> Worlds:
        with self._study.blamed():
            return _worlds_of(self._study, self._copies, self._seeds, vector=self._vector)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_worlds": (physics_hash(), self._worlds.save(), self._worlds.notes)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        physics, saved, notes = state["_worlds"]
        if physics != physics_hash():
            raise InputError(
                "this batch was pickled by another version of mobjsim, whose worlds are laid out otherwise."
            )
        vars(self).update(state)
        self._worlds = self._new_worlds()
        self._worlds.load(saved, np.arange(self.worlds))
        self._worlds.notes[:] = notes

    @property
    def caveats(self) -> list[str]:
        """The sentences that qualify `state()` as it now stands, as those of a result folder qualify its rows."""
        caveats = Caveats([*self._study.notes_when_stepped, *self._worlds.notes])
        caveats.add_rows(self._worlds.outcomes(), self._study.model.outcome_columns)
        return caveats.sentences()

    @property
    def world_tics(self) -> np.ndarray:
        """How many tics each world has been stepped since its start. A copy takes over its source's count."""
        return self._worlds.tics.astype(np.int64)

    def _spread(self, name: str, given: ArrayLike, shape: tuple[int, ...]) -> np.ndarray:
        """Gives an array of this shape and then by player. The axes that `given` has are the first ones."""
        whole = (*shape, len(self.players))
        try:
            values = np.asarray(given, np.float64)
            return np.broadcast_to(values.reshape(values.shape + (1,) * (len(whole) - values.ndim)), whole)
        except (TypeError, ValueError):
            raise InputError(f"{name} should be a number, or numbers of shape {shape} or {whole}.") from None

    def _check_tics(self, tics: int) -> None:
        if not (isinstance(tics, int | np.integer) and 0 <= tics <= MOST_TICS - self._worlds.tics.max()):
            raise InputError(f"tics should be from 0 to {MOST_TICS - self._worlds.tics.max():,}, not {brief(tics)}.")

    def _step(self, tics: int, commands: dict[str, np.ndarray]) -> None:
        if commands:
            self._worlds.command(**commands)
        self._worlds.step(tics)
        self._log.add_step(tics, commands)
        self.tic += tics

    def step(
        self,
        tics: int = 1,
        *,
        forward: ArrayLike | None = None,
        side: ArrayLike | None = None,
        turn: ArrayLike | None = None,
        jump: ArrayLike | None = None,
        fly: ArrayLike | None = None,
        use: ArrayLike | None = None,
        fire: ArrayLike | None = None,
        weapon: ArrayLike | None = None,
        **commands: ArrayLike,
    ) -> None:
        """Runs every world for some tics.

        Each command is a number, an array by world, or one by world and player. Giving any replaces the players'
        input, with nothing pressed for those not given. It holds until others are given.

        Parameters
        ----------
        forward, side, turn, jump, fly, use, fire
            These are as in a scenario's steps. `lomm` has the first four.
        weapon
            The engine's number from 0 for the fist, or -1 for no change.
        commands
            The keys that only another game has: `walk` and `crouch` in `lomm`.
        """
        given = _given(forward=forward, side=side, turn=turn, jump=jump, fly=fly, use=use, fire=fire, weapon=weapon)
        self._check_tics(tics)
        self._step(tics, {name: self._spread(name, one, (self.worlds,)) for name, one in (given | commands).items()})

    def rollout(self, columns: Names = (), mobjs: Names = None, **commands: ArrayLike) -> dict[str, np.ndarray]:
        """Runs one tic for each of a row of commands, and gives some columns as they were after every tic.

        `commands` are those of `step`. Each is a number, an array by world and tic, or one by world, tic and player.
        `columns` and `mobjs` are as for `state`, but by default there are no columns. The results are by world, tic
        and mobj.
        """
        lengths = [np.shape(given)[1] for given in commands.values() if np.ndim(given) > 1]
        if not lengths or any(np.ndim(given) == 1 for given in commands.values()):
            raise InputError("a rollout takes commands by world and tic. Beside those, a command may be one number.")
        arrays = {name: self._spread(name, given, (self.worlds, max(lengths))) for name, given in commands.items()}
        self._worlds.check(arrays)
        self._check_tics(tics := max(lengths))
        found = {name: np.empty((self.worlds, tics, one.shape[1])) for name, one in self.state(columns, mobjs).items()}
        for tic in range(tics):
            self._step(1, {name: values[:, tic] for name, values in arrays.items()})
            for name, values in self.state(columns, mobjs).items() if found else ():
                found[name][:, tic] = values
        return found

    def _labels_of(self, mobjs: Names) -> np.ndarray:
        names = self.mobjs if mobjs is None else [mobjs] if isinstance(mobjs, str) else mobjs
        for name in (name for name in names if name not in self._labels):
            raise InputError(unknown("mobj", name, self.mobjs))
        return np.array([self._labels[name] for name in names], np.int64)

    def state(self, columns: Names = None, mobjs: Names = None) -> dict[str, np.ndarray]:
        """Numeric outcome columns as they now stand, as floats by world and mobj. What is null is NaN.

        `columns` and `mobjs` are each a name or a list, and by default are all of them. Choosing mobjs saves time.
        """
        labels, order = np.unique(self._labels_of(mobjs), return_inverse=True)
        rows, state = self._worlds.outcomes(labels.tolist()), {}
        numeric = [name for name, values in rows.columns.items() if values.choices is None]
        places = np.searchsorted(labels, rows.columns["mobj"].data)
        for name in numeric if columns is None else [columns] if isinstance(columns, str) else columns:
            if name not in numeric:
                raise InputError(unknown("numeric column", name, numeric))
            table = np.full((self.worlds, len(labels)), np.nan)
            table[rows.worlds, places] = to_floats(rows.columns[name])
            state[name] = table if mobjs is None else table[:, order]
        return state

    def _numbers(self, name: str, given: ArrayLike, count: int | None = None) -> np.ndarray:
        """Checks some worlds' numbers. One number stands for `count` of them."""
        numbers = np.asarray(given) if np.size(given) else np.zeros(0, np.int64)
        has_shape = numbers.ndim <= 1 if count is None else numbers.shape in ((), (count,))
        if not (numbers.dtype.kind in "iu" and has_shape and ((numbers >= 0) & (numbers < self.worlds)).all()):
            several = "a list of them" if count is None else count
            raise InputError(f"{name} should be one number, or {several}, each from 0 to {self.worlds - 1}.")
        return np.broadcast_to(numbers, numbers.size if count is None else count).astype(np.int64)

    def _chosen(self, name: str, given: ArrayLike | None) -> np.ndarray:
        if given is None:
            return np.arange(self.worlds)
        is_mask = np.asarray(given).dtype == bool and np.shape(given) == (self.worlds,)
        return np.flatnonzero(given) if is_mask else self._numbers(name, given)

    def copy(self, sources: ArrayLike, targets: ArrayLike | None = None) -> None:
        """Makes world `targets[i]` a copy of world `sources[i]`, with its seed, its swept settings and its command.

        `targets` are numbers or a mask by world, and by default are all the worlds.
        """
        chosen = self._chosen("targets", targets)
        if len(np.unique(chosen)) < len(chosen):
            raise InputError("targets should name each world only once.")
        origins = self._numbers("sources", sources, len(chosen))
        self._worlds.copy(origins, chosen)
        self._log.add_copy(origins, chosen)

    def reset(self, worlds: ArrayLike | None = None) -> None:
        """Takes worlds back to their own starts, where their players follow the scenario's `input` again.

        `worlds` are numbers or a mask by world, and by default are all of them.
        """
        chosen = self._chosen("worlds", worlds)
        self._worlds.reset(chosen)
        self._log.add_reset(chosen)
        self.tic = 0 if worlds is None else self.tic

    def snapshot(self) -> Any:
        """A copy of every world, which only `restore` of this batch can use."""
        return _Snapshot(self._worlds, self.tic, self._worlds.save(), self._log.place)

    def restore(self, snapshot: Any, sources: ArrayLike | None = None) -> None:
        """Goes back to a snapshot. With `sources`, world i becomes a copy of its world `sources[i]`."""
        chosen = np.arange(self.worlds) if sources is None else self._numbers("sources", sources, self.worlds)
        if not (isinstance(snapshot, _Snapshot) and snapshot.owner is self._worlds):
            raise InputError("this snapshot was taken of another batch.")
        self._worlds.load(snapshot.saved, chosen)
        self.tic, self._log.place = snapshot.tic, snapshot.place_in_log
        self._log.add_copy(chosen, np.arange(self.worlds))

    def _past(self, world: int, player: str | None) -> tuple[CheckedScenario, str, int, Steps]:
        """Gives a world's scenario, the player, the tics for which it followed its input, and the later steps."""
        if not self._log.is_kept:
            raise InputError("this batch does not keep its commands. Make it with record=True.")
        if not self.players or (player is not None and player not in self.players):
            raise InputError(unknown("player", player, self.players) if self.players else "the batch has no player.")
        name = player or self.players[0]
        past = self._log.past_of(int(self._numbers("world", world, 1)[0]), self.players.index(name))
        study = self._study.only(past.start // self._copies)
        if self._seeds is not None:
            seed = {"seed": int(self._seeds[past.start])}
            study = study.changed(seed)
        steps = joined({"tics": tics} | self._worlds.as_step(command) for tics, command in past.commands)
        return study, name, past.unguided_tics, steps

    def input(self, world: int, player: str | None = None) -> list[dict[str, Any]]:
        """All that a player has done in a world since its start, as a scenario's steps. It needs `record`.

        A world that was copied from another has that one's past. By default the player is the first.
        """
        study, name, tics, steps = self._past(world, player)
        return joined(first_steps(study, name, tics) + steps)

    def write_demo(self, world: int, path: str | os.PathLike[str], player: str | None = None) -> list[str]:
        """Writes `input` as a demo, with its map beside it, as `mobjsim demo` does. Gives the caveats."""
        from .engines.export_demo import write_demo

        study, name, tics, steps = self._past(world, player)
        if len(self.players) > 1 and steps:
            raise InputError("a demo holds only one player's input, and this batch has commanded several.")
        return write_demo(continued(study, name, tics, steps), Path(path), name).caveats
