"""One run, as a real engine can be given it: a map, options, and the player's command for each tic.

Much of a scenario cannot be given, such as its events. All that is left out, and the rest is simulated again. If the
player's path is still the same, nothing that matters was lost.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from ...scenarios.checked_scenario import CheckedScenario
from ...scenarios.files import InputFiles
from ...sim.doom.api import steps_of
from ...sim.doom.fixed import FRACUNIT, FULL_TURN
from ...sim.doom.formats.things import PLAYER_START
from ...sim.doom.ports.readers import MapFormat
from ...sim.doom.setup.maps import USUAL_SKILL, Map, contents_of
from ...sim.doom.setup.plan import DoomEnginePlan
from ...sim.doom.setup.settings import Floor, MobjEntry, Settings
from ...sim.doom.setup.template import WorldTemplate
from ...sim.errors import InputError, unknown
from ..common.traces import between_tics, trace_of_study
from ..execution.blocks import Job, outcomes_of
from . import export_map
from .engine_limits import EngineLimits, Omissions, commands_of
from .export_things import map_things, scenario_things
from .maps import wad_of

PATH_FIELDS = ("x", "y", "z", "angle")
RAW_SCALES = np.array([FRACUNIT, FRACUNIT, FRACUNIT, FULL_TURN / 360])
MOST_TICS = 1_000_000


@dataclass(frozen=True)
class ExportedMap:
    """The map that the engine is given."""

    lumps: dict[str, bytes]
    name: str = ""  # if it has its own
    skill: int = USUAL_SKILL
    origin: tuple[int, int] = (0, 0)  # where its own lies on the endless floor

    def raw(self, path: np.ndarray) -> np.ndarray:
        """As the engine gives it: from tic 1, on this map, and with a signed angle."""
        return np.rint((path[1:] - [*self.origin, 0, 0]) * RAW_SCALES).astype(np.int64).astype(np.int32)


@dataclass(frozen=True)
class ExportedRun:
    port: str
    player: str
    stage: ExportedMap
    options: dict[str, Any]
    commands: np.ndarray  # of `COMMAND`
    path: np.ndarray  # the player's in mobjsim, raw
    left_out: list[str]
    unsimulated: list[str]  # the specials that the run sets off


def _path_of(study: CheckedScenario, player: str) -> np.ndarray:
    trace = pa.concat_tables(one.filter(one["mobj"].to_numpy() == player) for one in trace_of_study(study))
    return np.column_stack([trace[name].to_numpy() for name in PATH_FIELDS])


def _room(
    blueprint: WorldTemplate, floor: Floor, things: np.ndarray, path: np.ndarray, omissions: Omissions
) -> ExportedMap:
    if blueprint.port.loading.reader.map_format is not MapFormat.DOOM:
        raise InputError(f"a room cannot be made for port {blueprint.port.name}, so give the scenario a [map].")
    for key in "friction", "move_factor":
        omissions.add(f"floor.{key}", "a map has only friction lines", when=getattr(floor, key) is not None)
    (x, y), sides = export_map.room_for(np.vstack([path[:, :2], np.column_stack([things["x"], things["y"]])]))
    things["x"], things["y"] = things["x"] - x, things["y"] - y
    lumps = export_map.room(floor, blueprint.port, blueprint.ignored, sides)
    return ExportedMap(export_map.with_things(lumps, things), origin=(int(x), int(y)))


def _own_map(
    blueprint: WorldTemplate, chosen: Map, files: InputFiles, things: np.ndarray, omissions: Omissions
) -> ExportedMap:
    contents = contents_of(chosen, files)
    found = contents.map(chosen.name)
    lengths = {tag: length for tag, length in chosen.lengths.items() if f"map.lengths.{tag}" not in blueprint.ignored}
    is_plain = export_map.is_in_doom_format(found.lumps)
    omissions.add("map.lengths", "lines are added only in Doom format", when=bool(lengths) and not is_plain)
    lumps = export_map.with_things(
        export_map.with_friction_lines(found, lengths) if lengths and is_plain else found.lumps, things
    )
    terrain = b"\n".join(text for _, text in contents.texts("TERRAIN"))
    return ExportedMap(lumps | ({"TERRAIN": terrain} if terrain else {}), found.name, chosen.skill)


def _chosen_player(blueprint: WorldTemplate, medium: EngineLimits, wanted: str | None) -> str:
    if not blueprint.player_names:
        raise InputError(f"it has no player, and {medium.name} holds only a player's input.")
    if wanted is not None and wanted not in blueprint.player_names:
        raise InputError(f"--mobj: {unknown('player', wanted, blueprint.player_names)}")
    return wanted or blueprint.player_names[0]


def _check_nothing_is_lost(staged: ExportedRun, port: object, medium: EngineLimits, omissions: Omissions) -> None:
    document = {
        "port": port,
        "tics": len(staged.commands),
        "options": staged.options,
        "map": {"wad": "map.wad", "things": True},
        "mobjs": {"player": {"kind": "player", "input": steps_of(staged.commands)}},
    }
    study = CheckedScenario(document, {}, medium.name, InputFiles(Path(), {"map.wad": wad_of(staged.stage.lumps)}))
    if len(wrong := np.flatnonzero((ExportedMap({}).raw(_path_of(study, "player")) != staged.path).any(axis=1))):
        raise InputError(
            f"{medium.name} cannot express {omissions}. Without that, the player's path changes at tic {wrong[0] + 1}."
        )


def stage(study: CheckedScenario, medium: EngineLimits, wanted_player: str | None = None) -> ExportedRun:
    """`study` has one run. Messages do not name it."""
    settings: Settings = study.settings()
    if not 0 < settings.tics <= MOST_TICS:
        raise InputError(f"tics should be from 1 to {MOST_TICS:,} for {medium.name}.")
    plan, omissions = study.first_part().plan, Omissions()
    assert isinstance(plan, DoomEnginePlan)
    blueprint, player = plan.blueprint, _chosen_player(plan.blueprint, medium, wanted_player)
    starts, path = next(between_tics(trace_of_study(study), 0, 0)).to_pylist(), _path_of(study, player)
    name = next(row["group"] for row in starts if row["mobj"] == player)
    entry = settings.mobjs.get(name) or MobjEntry(kind="player")

    commands = medium.fitted(commands_of(entry.input, settings, blueprint.port), f"mobjs.{name}.input", omissions)
    options = medium.options_of(settings, study.model.defaults(settings.port), omissions)
    own_starts = blueprint.level.things[blueprint.level.things["type"] == PLAYER_START]
    if entry.angle is None and len(own_starts):
        degrees, turn = own_starts["angle"][-1], 0
    else:
        degrees, turn = medium.start_of(path[0, -1], f"mobjs.{name}.angle", omissions)
    commands["turn"][:1] = (commands["turn"][:1] + turn).astype(np.int16)
    things = scenario_things(blueprint, settings, starts, player, omissions)
    things["angle"][0] = degrees
    if settings.map:
        others = map_things(blueprint, settings, settings.map.skill, starts, omissions)
        has_dolls = (others["type"] == PLAYER_START).any()  # only the last start is the player's
        things = np.concatenate([others, things] if has_dolls else [things, others])
        ground = _own_map(blueprint, settings.map, study.files, things, omissions)
    else:
        ground = _room(blueprint, settings.floor or Floor(), things, path, omissions)
    omissions.add("events", "it has none", when=len(settings.events))
    omissions.add("kinds", "it has the game's own", when=len(settings.kinds))

    specials = outcomes_of(Job(study), range(1))["unsimulated"].drop_null().unique().to_pylist()
    staged = ExportedRun(
        blueprint.port.name, player, ground, options, commands, ground.raw(path), omissions.keys, specials
    )
    if staged.left_out:
        _check_nothing_is_lost(staged, settings.port, medium, omissions)
    return staged
