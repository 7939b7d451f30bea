"""A run's player against the real engine, tic by tic."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from ...scenarios.study import Study
from ...sim.errors import InputError, listing
from ..analysis.traces import PRESENCE, Parting, State
from .dsda import LEVELS, PROGRAM, Dsda
from .maps import wad_of
from .recording import demo_medium, demo_of, port_of
from .staging import PATH_FIELDS, RAW_SCALES, Stage, Staged, stage


@dataclass(frozen=True)
class Verdict:
    engine: str
    staged: Staged
    parting: Parting | None


@dataclass(frozen=True)
class Engines:
    """Each is looked for when it is first needed."""

    program: str | None
    iwad: Path | None

    @cached_property
    def _dsda(self) -> tuple[Dsda, str]:
        found = Dsda.require(self.program, self.iwad)
        return found, found.first_map()

    def name_for(self, port: str) -> str:
        if port not in LEVELS:
            raise InputError(
                f"port {port} has no engine to be played in. Those that have are {listing(reversed(LEVELS))}."
            )
        return PROGRAM

    def stage(self, study: Study, player: str | None) -> Staged:
        self.name_for(port := port_of(study))
        return stage(study, demo_medium(port), player)

    def _path(self, staged: Staged) -> np.ndarray:
        dsda, map_name = self._dsda
        return dsda.path_in_demo(wad_of(staged.stage.lumps, map_name), demo_of(staged))

    def verify(self, staged: Staged, context: int) -> Verdict:
        try:
            theirs = self._path(staged)[: len(staged.path)]
        except OSError as error:  # its own exit status would mean that they disagree
            raise InputError(str(error)) from None
        return Verdict(self.name_for(staged.port), staged, _parting(staged, theirs, context))


def _states(path: np.ndarray, ground: Stage, tics: range) -> dict[int, State]:
    shown = path[tics.start - 1 : tics.stop - 1] / RAW_SCALES + [*ground.origin, 0, 0]
    shown[:, -1] %= 360
    return {tic: dict(zip(PATH_FIELDS, row, strict=True)) for tic, row in zip(tics, shown.tolist(), strict=False)}


def _parting(staged: Staged, theirs: np.ndarray, context: int) -> Parting | None:
    """The engine's path is the shorter if it left the map."""
    differs = staged.path[: len(theirs)] != theirs
    row = int(np.append(differs.any(axis=1), True).argmax())
    if row == len(staged.path):
        return None
    fields = (
        [PRESENCE] if row == len(theirs) else [name for name, one in zip(PATH_FIELDS, differs[row], strict=True) if one]
    )
    tics = range(max(row + 1 - context, 1), row + 2 + context)
    return Parting(
        row + 1, staged.player, fields, [], [_states(path, staged.stage, tics) for path in (staged.path, theirs)]
    )
