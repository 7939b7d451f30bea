"""A run's player against the real engine, tic by tic."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from ...scenarios.checked_scenario import CheckedScenario
from ...sim.doom.api import steps_of
from ...sim.doom.ports.zdoom import ZDOOM
from ...sim.errors import InputError, listing
from ..common.traces import PRESENCE, Divergence, State
from .dsda import LEVELS, PROGRAM, Dsda
from .engine_limits import EngineLimits
from .export_demo import demo_limits, demo_of, port_of
from .export_map import without_textures
from .export_run import PATH_FIELDS, RAW_SCALES, ExportedMap, ExportedRun, stage
from .maps import wad_of
from .vizdoom import LARGEST_MOVE, Vizdoom, can_set


@dataclass(frozen=True)
class Verdict:
    engine: str
    staged: ExportedRun
    divergence: Divergence | None


@dataclass(frozen=True)
class InDsda:
    program: str | None
    iwad: Path | None
    name = PROGRAM

    @cached_property
    def _found(self) -> tuple[Dsda, str]:
        found = Dsda.require(self.program, self.iwad)
        return found, found.first_map()

    def medium(self, port: str) -> EngineLimits:
        return demo_limits(port)

    def path(self, staged: ExportedRun) -> np.ndarray:
        dsda, map_name = self._found
        return dsda.path_in_demo(wad_of(without_textures(staged.stage.lumps), map_name), demo_of(staged))


class InVizdoom:
    name = "vizdoom"

    def medium(self, port: str) -> EngineLimits:
        options = list(filter(can_set, ZDOOM.options))
        return EngineLimits(
            self.name, options, turn_step=1, fastest_move=LARGEST_MOVE, has_fly=False, turns_at_once=False
        )

    def path(self, staged: ExportedRun) -> np.ndarray:
        if not (found := Vizdoom.find()):
            raise InputError("vizdoom is not installed. Install it with: pip install vizdoom")
        return found.path_of_player(wad_of(staged.stage.lumps), steps_of(staged.commands), staged.options)


class Verifier:
    """An engine is looked for only when it is first needed."""

    def __init__(self, program: str | None, iwad: Path | None) -> None:
        self._engines = dict.fromkeys(reversed(LEVELS), InDsda(program, iwad)) | {ZDOOM.name: InVizdoom()}

    def stage(self, study: CheckedScenario, player: str | None) -> ExportedRun:
        if (port := port_of(study)) not in self._engines:
            raise InputError(
                f"port {port} has no engine to be played in. Those that have are {listing(self._engines)}."
            )
        return stage(study, self._engines[port].medium(port), player)

    def verify(self, staged: ExportedRun, context: int) -> Verdict:
        engine = self._engines[staged.port]
        try:
            theirs = engine.path(staged)[: len(staged.path)]
        except OSError as error:  # its own exit status would mean that they disagree
            raise InputError(str(error)) from None
        return Verdict(engine.name, staged, _divergence(staged, theirs, context))


def _states(path: np.ndarray, ground: ExportedMap, tics: range) -> dict[int, State]:
    shown = path[tics.start - 1 : tics.stop - 1] / RAW_SCALES + [*ground.origin, 0, 0]
    shown[:, -1] %= 360
    return {tic: dict(zip(PATH_FIELDS, row, strict=True)) for tic, row in zip(tics, shown.tolist(), strict=False)}


def _divergence(staged: ExportedRun, theirs: np.ndarray, context: int) -> Divergence | None:
    """The engine's path is the shorter if it left the map, or stopped at a death."""
    differs = staged.path[: len(theirs)] != theirs
    row = int(np.append(differs.any(axis=1), True).argmax())
    if row == len(staged.path):
        return None
    fields = (
        [PRESENCE] if row == len(theirs) else [name for name, one in zip(PATH_FIELDS, differs[row], strict=True) if one]
    )
    tics = range(max(row + 1 - context, 1), row + 2 + context)
    return Divergence(
        row + 1, staged.player, fields, [], [_states(path, staged.stage, tics) for path in (staged.path, theirs)]
    )
