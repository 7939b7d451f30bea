"""Comparing a run's player with the real engine's, tic by tic."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ...scenarios.checked_scenario import CheckedScenario
from ...sim.doom.api import demo_bytes, read_files, steps_of, with_idle_tics
from ...sim.errors import InputError, listing
from ..common.traces import PRESENCE, Divergence, State
from .dsda import LEVELS, PROGRAM, Dsda, Ghost, is_iwad
from .engine_limits import EngineLimits
from .export_demo import Slot, demo_limits, demo_of, slot_of
from .export_run import BUILD_NODES, PATH_FIELDS, RAW_SCALES, ExportedMap, ExportedRun, export_run
from .maps import wad_of
from .vizdoom import LIMITS as VIZDOOM_LIMITS
from .vizdoom import PORT as VIZDOOM_PORT
from .vizdoom import Game, Vizdoom

MAP_INFO_LUMPS = ("MAPINFO", "UMAPINFO", "ZMAPINFO")  # What these say of a map goes by its name.


@dataclass(frozen=True)
class Played:
    """What an engine made of a run."""

    path: np.ndarray  # the player's raw x, y, z and angle after each tic
    own_files: list[Path]  # the user's files that it was given, unchanged
    stand_ins: list[str]  # "map" and "demo", if they were made for it
    has_exited: bool = False  # The level ended in the tic after the path's last, of which there is no record.
    doubts: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Verdict:
    engine: str
    run: ExportedRun
    played: Played
    tics: int  # that were compared
    divergence: Divergence | None
    doubts: list[str]  # what the engine was not given, and could have changed the run

    @property
    def is_same(self) -> bool | None:
        """This is None if the paths agree, but the engine did not play all that was asked about."""
        return False if self.divergence else None if self.doubts else True


@dataclass(frozen=True)
class InDsda:
    program: str | None
    iwad: Path | None
    name = PROGRAM

    def limits(self, port: str) -> EngineLimits:
        return demo_limits(port)

    def _slot(self, run: ExportedRun, is_episodic: bool) -> Slot:
        if run.own_demo and run.recorded:
            return Slot(is_episodic, run.recorded.header.get("episode", 1), run.recorded.header["map"])
        own = slot_of(run.map.name)
        return own if own and own.is_episodic == is_episodic else Slot(is_episodic)

    def play(self, run: ExportedRun) -> Played:
        if not run.map.has_nodes:
            raise InputError(f"{run.map.name} has no nodes, so {PROGRAM} cannot load it. {BUILD_NODES}")
        own_iwad = next((path for path, content in run.files.items() if is_iwad(content)), None)
        own_slot = slot_of(run.map.name)
        dsda = Dsda.require(self.program, self.iwad or own_iwad, is_episodic=bool(own_slot and own_slot.is_episodic))
        slot = self._slot(run, dsda.is_episodic())
        is_renamed = slot.name != run.map.name
        stand_in = wad_of(run.map.lumps, slot.name) if run.map.is_stand_in or is_renamed else None
        files = [path for path in run.files if not path.samefile(dsda.iwad)]
        demo = run.recorded if run.own_demo and run.recorded else demo_of(run, slot)
        content = run.own_demo[1] if run.own_demo else demo_bytes(demo)

        def ghost_of(idle_tics: int) -> Ghost:
            return dsda.ghost_of(files, stand_in, with_idle_tics(content, demo, idle_tics), demo, run.complevel)

        # dsda-doom keeps no record of a demo's last tic. The user's own demo is first played as it is, and only the
        # tics that this leaves open are taken from a copy that has idle tics after it.
        idle_tics = max(len(run.path) + 1 - len(demo.commands), 0)
        ghost = ghost_of(0 if run.own_demo else idle_tics)
        if run.own_demo and idle_tics and np.array_equal(ghost.path, run.path[: len(demo.commands) - 1]):
            ghost = ghost_of(idle_tics)

        contents = read_files(*((str(path), content) for path, content in run.files.items()))
        lost = [name for name in MAP_INFO_LUMPS if is_renamed and contents.texts(name)]
        return Played(
            ghost.path,
            [*run.files, *filter(None, (run.own_demo or ())[:1])],
            ["map"] * bool(stand_in) + ["demo"] * (not run.own_demo),
            ghost.has_exited,
            [f"what {name} says of {run.map.name} (it is played as {slot.name})" for name in lost],
        )


class InVizdoom:
    name = VIZDOOM_LIMITS.name

    def limits(self, port: str) -> EngineLimits:
        return VIZDOOM_LIMITS

    def play(self, run: ExportedRun) -> Played:
        if not (found := Vizdoom.find()):
            raise InputError("vizdoom is not installed. Install it with: pip install vizdoom")
        name = run.map.name or "MAP01"
        stand_in = wad_of(run.map.lumps, name) if run.map.is_stand_in else None
        game = Game(run.files, name, run.map.skill, run.has_monsters)
        path = found.path_of_player(stand_in, steps_of(run.commands), run.options, game)
        return Played(path, list(run.files), ["map"] * bool(stand_in) + ["demo"])


class Verifier:
    """An engine is looked for only when a run needs it."""

    def __init__(self, program: str | None, iwad: Path | None) -> None:
        self._engines = dict.fromkeys(reversed(LEVELS), InDsda(program, iwad)) | {VIZDOOM_PORT: InVizdoom()}

    def export(self, study: CheckedScenario, player: str | None) -> ExportedRun:
        if (port := study.first_port) not in self._engines:
            raise InputError(
                f"port {port} has no engine to be played in. Those that have are {listing(self._engines)}."
            )
        return export_run(study, self._engines[port].limits(port), player, as_simulated=False)

    def verify(self, run: ExportedRun, context: int) -> Verdict:
        engine = self._engines[run.port]
        try:
            played = engine.play(run)
        except OSError as error:  # An OSError gives exit status 1, which would mean that they diverge.
            raise InputError(str(error)) from None
        ends_alike = (played.has_exited and len(run.path) == len(played.path) + 1) or _both_restart(run, played)
        ours, doubts = run.path[:-1] if ends_alike else run.path, [*run.doubts, *played.doubts]
        if len(run.path) < len(run.commands) and not ends_alike:
            doubts.append(f"the tics after {len(run.path):,} (the run ends there in mobjsim)")
        divergence = _divergence(run, ours, played.path[: len(ours)], context)
        return Verdict(engine.name, run, played, len(ours), divergence, doubts)


def _both_restart(run: ExportedRun, played: Played) -> bool:
    """The engine's record of the tic in which a dead player asks to be reborn already shows the new start."""
    theirs = played.path[len(run.path) - 1 : len(run.path), :2]
    return run.restarts_at is not None and theirs.tolist() == [list(run.restarts_at)]


def _states(path: np.ndarray, ground: ExportedMap, tics: range) -> dict[int, State]:
    shown = path[tics.start - 1 : tics.stop - 1] / RAW_SCALES + [*ground.origin, 0, 0]
    shown[:, -1] %= 360
    return {tic: dict(zip(PATH_FIELDS, row, strict=True)) for tic, row in zip(tics, shown.tolist(), strict=False)}


def _divergence(run: ExportedRun, ours: np.ndarray, theirs: np.ndarray, context: int) -> Divergence | None:
    """The engine's path is the shorter one if its player left the level, or in ViZDoom died."""
    differs = ours[: len(theirs)] != theirs
    row = int(np.append(differs.any(axis=1), True).argmax())
    if row == len(ours):
        return None
    fields = (
        [PRESENCE] if row == len(theirs) else [name for name, one in zip(PATH_FIELDS, differs[row], strict=True) if one]
    )
    tics = range(max(row + 1 - context, 1), row + 2 + context)
    return Divergence(row + 1, run.player, fields, [], [_states(path, run.map, tics) for path in (ours, theirs)])
