"""One run, as a real engine can be given it: files, options, and the player's command for each tic.

The scenario's own WADs and demo are kept as they are. A stand-in is built only for what has no file: a room for the
endless floor, a copy of the map with the scenario's changes, or a demo of its steps.

Some of a scenario cannot be given at all, such as its events. That is left out, and the rest is simulated again. If
the player's path changes, the run is refused. If not, what could still matter in the engine is listed in `doubts`.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from ...scenarios.checked_scenario import CheckedScenario
from ...scenarios.files import InputFiles
from ...sim.doom import api as doom
from ...sim.errors import InputError, listing
from ..common.names import known_name
from ..common.traces import between_tics, caveats_of, trace_of_study
from . import export_map, export_things
from .engine_limits import EngineLimits, Omissions, commands_of
from .export_things import Row
from .maps import in_engine_order, wad_of

PATH_FIELDS = ("x", "y", "z", "angle")
RAW_SCALES = np.array([doom.FRACUNIT, doom.FRACUNIT, doom.FRACUNIT, doom.FULL_TURN / 360])
MOST_TICS = 1_000_000
HARDEST_SKILL = 5
STARTING_STATE = ("z", "momx", "momy", "momz", "health")
# Every other key that a scenario sets counts as left out, so a new one cannot be forgotten here.
EXPORTED_KEYS = {
    "": {"port", "tics", "game", "seed", "random", "options", "floor", "map", "goal", "mobjs", "events", "kinds"},
    "map.": {"wad", "deh", "name", "things", "monsters", "skill", "lengths"},
    "floor.": {"length", "surface", "conveyor", "wind", "current"},
}


@dataclass(frozen=True)
class ExportedMap:
    lumps: dict[str, bytes]
    name: str = ""  # A room has none.
    skill: int = doom.USUAL_SKILL
    is_stand_in: bool = True  # Otherwise it is just as the scenario's files have it.
    origin: tuple[int, int] = (0, 0)  # where a room's centre lies on the endless floor

    def raw(self, path: np.ndarray) -> np.ndarray:
        """Converts a path to the engine's form: from tic 1, in 16.16 on this map, and with a signed angle."""
        return np.rint((path[1:] - [*self.origin, 0, 0]) * RAW_SCALES).astype(np.int64).astype(np.int32)


@dataclass(frozen=True)
class ExportedRun:
    port: str
    complevel: int | None  # if the scenario names one
    player: str
    files: dict[Path, bytes]  # the scenario's `map.wad` and `map.deh`, in load order
    map: ExportedMap
    has_monsters: bool  # Otherwise the engine is to run as under -nomonsters.
    options: dict[str, Any]
    commands: np.ndarray  # of `COMMAND`
    recorded: doom.Demo | None  # the demo that is the player's input, if one is
    own_demo: tuple[Path, bytes] | None  # its file, unless the scenario changes what that says
    path: np.ndarray  # the player's in mobjsim, raw
    doubts: list[str]  # what is left out and could change the run in the engine, each with its reason
    caveats: list[str]


def _path_of(study: CheckedScenario, player: str) -> np.ndarray:
    trace = pa.concat_tables(one.filter(one["mobj"].to_numpy() == player) for one in trace_of_study(study))
    return np.column_stack([trace[name].to_numpy() for name in PATH_FIELDS])


def _starts_of(study: CheckedScenario) -> list[Row]:
    return pa.concat_tables(between_tics(trace_of_study(study), 0, 0)).to_pylist()


class _Exporter:
    """Works out each part of one run in turn, and gathers what cannot be given."""

    def __init__(self, study: CheckedScenario, limits: EngineLimits, wanted_player: str | None) -> None:
        self.study, self.limits, self.omissions, self.caveats = study, limits, Omissions(), []
        self.settings: doom.Settings = study.settings()
        if not 0 < self.settings.tics <= MOST_TICS:
            raise InputError(f"tics should be from 1 to {MOST_TICS:,} for {limits.name}.")
        plan = study.first_part().plan
        if not (players := plan.worlds(vector=False).players):
            raise InputError(f"it has no player, and {limits.name} holds only a player's input.")
        name = known_name("--mobj", "player", wanted_player, players) if wanted_player else players[0]
        self.port, self.ignored = doom.port_named(str(self.settings.port)), set(plan.ignored)
        self.numbers, self.starts, self.path = doom.thing_numbers(self.port), _starts_of(study), _path_of(study, name)
        self.player = next(row for row in self.starts if row["mobj"] == name)
        self.key = f"mobjs.{self.player['group']}"
        self.entry = self.settings.mobjs.get(self.player["group"]) or doom.MobjEntry(kind="player")
        self.demo = self.entry.input if isinstance(self.entry.input, doom.DemoInput) else None
        chosen = self.settings.map
        self.own_things = doom.things_of_map(chosen, study.files, self.port) if chosen else np.zeros(0, doom.MAP_THING)
        self.wads = chosen.as_one_list() if chosen else []

    def note_other_keys(self) -> None:
        settings = self.settings
        self.omissions.add("events", "it has none", when=len(settings.events))
        self.omissions.add("kinds", "it has the game's own", when=len(settings.kinds))
        is_misnamed = bool(settings.map and set(settings.map.patches) - set(self.wads))
        self.omissions.add("map.deh", "a patch's name must end in .deh or .bex", when=is_misnamed)
        for prefix, section in ("", settings), ("map.", settings.map), ("floor.", settings.floor):
            for key in sorted(section.model_fields_set - EXPORTED_KEYS[prefix]) if section else ():
                self.omissions.add(prefix + key, "it has no such setting", when=prefix + key not in self.ignored)

    def placing(self) -> tuple[export_map.Placing, int]:
        """Gives the things that the scenario places, and the turn that the first tic must add to the start's angle."""
        things = export_things.scenario_things(self.settings, self.numbers, self.starts, self.player, self.omissions)
        start, key = things[:1], f"{self.key}.angle"
        start["type"] += self.demo.demo.header.get("console", 0) if self.demo and self.is_demo_as_recorded() else 0
        places = np.flatnonzero(self.own_things["type"] == start["type"])[-1:]
        own = self.own_things[places[0]] if len(places) else None
        is_placed = bool(self.entry.model_fields_set & {"x", "y", "count"})
        is_moved = own is None or (is_placed and own[["x", "y"]].item() != start[["x", "y"]].item())
        if own is not None and self.entry.angle is None:
            start["angle"], turn = own["angle"], 0
        else:
            base = None if own is None or is_moved or self.demo else int(own["angle"])
            start["angle"], turn = self.limits.start_of(self.player["angle"], base, key, self.omissions)
        if own is None:
            return export_map.Placing({}, things), turn
        is_changed = is_moved or own["angle"] != start["angle"][0]
        return export_map.Placing({int(places[0]): start[0]} if is_changed else {}, things[1:]), turn

    def is_demo_as_recorded(self) -> bool:
        """Says whether the scenario keeps to the port, options and skill of its demo."""
        if not (self.demo and self.limits.takes_demos):
            return False
        header, chosen = self.demo.demo.header, self.settings.map
        return (
            self.demo.demo.format.port in (None, self.port.name)
            and all(value == type(value)(header.get(name, value)) for name, value in self.settings.options.items())
            and (not chosen or chosen.skill == min(header["skill"] + 1, HARDEST_SKILL))
        )

    def commands(self, turn: int, *, is_own_demo: bool) -> np.ndarray:
        commands, key = commands_of(self.entry.input, self.settings, self.port), f"{self.key}.input"
        if is_own_demo:
            return commands
        if self.demo:
            self.omissions.add(key, "it holds only one player", when=len(self.demo.demo.players) > 1)
        commands = self.limits.fitted(commands, key, self.omissions)
        commands["turn"][:1] = (commands["turn"][:1] + turn).astype(np.int16)
        return commands

    def room(self, placing: export_map.Placing) -> ExportedMap:
        if not doom.has_doom_format(self.port):
            raise InputError(f"a room cannot be made for port {self.port.name}, so give the scenario a [map].")
        things = placing.added.copy()
        (x, y), sides = export_map.room_for(np.vstack([self.path[:, :2], np.column_stack([things["x"], things["y"]])]))
        things["x"], things["y"] = things["x"] - x, things["y"] - y
        lumps = export_map.room(self.settings.floor or doom.Floor(), self.port, self.ignored, sides)
        return ExportedMap(export_map.with_things(lumps, export_map.Placing({}, things)), origin=(int(x), int(y)))

    def own_map(self, chosen: doom.Map, placing: export_map.Placing, is_kept: np.ndarray) -> ExportedMap:
        found = doom.contents_of(chosen, self.study.files).map(chosen.name)
        lengths = {tag: length for tag, length in chosen.lengths.items() if f"map.lengths.{tag}" not in self.ignored}
        is_plain = export_map.is_in_doom_format(found.lumps)
        self.omissions.add("map.lengths", "lines are added only in Doom format", when=bool(lengths) and not is_plain)
        lumps = export_map.with_friction_lines(found, lengths) if lengths and is_plain else found.lumps
        placing = replace(placing, removed=frozenset(np.flatnonzero(~is_kept).tolist()))
        lumps = export_map.with_things(lumps, placing) if placing else lumps
        return ExportedMap(in_engine_order(lumps), found.name, chosen.skill, is_stand_in=lumps != found.lumps)

    def has_monsters(self, *, as_simulated: bool) -> bool:
        """Says whether the engine is to spawn the monsters of the map that it is given."""
        if self.demo:
            return not self.demo.demo.header.get("no_monsters")
        return as_simulated or not self.settings.map or self.settings.map.things is True

    def maps(self, placing: export_map.Placing, *, as_simulated: bool) -> tuple[ExportedMap, ExportedMap]:
        """Gives the map for the engine, and the same map with only those of its things that the run has."""
        if not (chosen := self.settings.map):
            room = self.room(placing)
            return room, room
        is_kept = export_things.simulated_things(self.own_things, self.numbers, chosen.things)
        is_monster = export_things.is_monster(self.own_things, self.numbers)
        is_spawned = is_monster & self.has_monsters(as_simulated=as_simulated)
        if (is_monster & ~is_spawned).any():
            self.caveats.append("The engine runs with -nomonsters.")
        if (~is_kept & (is_spawned | ~is_monster)).any():
            whose = "The map is written without its things" if as_simulated else "The engine has the map's things"
            self.caveats.append(f"{whose}, which this run does not have. See map.things.")
        if as_simulated:
            self.omissions.add("map.things", "its monsters would wake", when=is_kept & is_monster)
            is_kept &= ~is_monster
        simulated = self.own_map(chosen, placing, is_kept)
        return simulated if as_simulated else self.own_map(chosen, placing, np.ones_like(is_kept)), simulated

    def simulate_again(self, simulated: ExportedMap, options: dict[str, Any], commands: np.ndarray) -> Row:
        """Refuses the run if the player's path depends on what is left out. Gives the player's new starting state."""
        name, files = simulated.name or "MAP01", {path: self.study.files.read(path) for path in self.wads}
        files["\0stand-in.wad"] = wad_of(simulated.lumps, name)  # No file of the user's can have this name.
        steps = doom.DemoInput(self.limits.name, doom.Demo(doom.FORMATS[0], {}, commands))
        document = {
            "port": self.settings.port,
            "tics": len(commands),
            "options": options,
            "map": {"wad": list(files), "name": name, "skill": simulated.skill, "things": True},
            "mobjs": {"player": {"kind": "player", "input": steps}},
        }
        study = CheckedScenario(document, {}, self.limits.name, InputFiles(Path(), files))
        ours, again = simulated.raw(self.path), ExportedMap({}).raw(_path_of(study, "player"))
        length = min(len(ours), len(again))
        row = int(np.append((ours[:length] != again[:length]).any(axis=1), True).argmax())
        if row < max(len(ours), len(again)):
            raise InputError(
                f"{self.limits.name} cannot express {listing(self.omissions.described())}. "
                f"Without that, the player's path changes at tic {row + 1}."
            )
        return next(row for row in _starts_of(study) if row["mobj"] == "player")

    def doubts(self, placing: export_map.Placing, usual_start: Row) -> list[str]:
        """A starting state that is the usual one is harmless, and on an empty floor so are distant mobjs."""
        harmless = {f"{self.key}.{key}" for key in STARTING_STATE if usual_start[key] == self.player[key]}
        if not self.settings.map and len(placing.added) == 1:
            harmless |= export_things.harmless_keys(
                self.study, self.settings, self.numbers, self.starts, self.player, self.path
            )
        return self.omissions.described(but=harmless)


def export_run(
    study: CheckedScenario, limits: EngineLimits, wanted_player: str | None, *, as_simulated: bool
) -> ExportedRun:
    """`study` has one run. Messages do not name it.

    With `as_simulated`, the map loses the things that would make the engine play another run, such as monsters.
    That suits a demo to watch. Without it the map keeps them all, as a verdict on the user's own files needs.
    """
    exporter = _Exporter(study, limits, wanted_player)
    settings, demo, omissions = exporter.settings, exporter.demo, exporter.omissions
    placing, turn = exporter.placing()
    own_demo = None
    if demo and exporter.is_demo_as_recorded() and not turn:
        own_demo = study.files.place(demo.path), study.files.read(demo.path)
    commands = exporter.commands(turn, is_own_demo=bool(own_demo) and not as_simulated)
    options = limits.options_of(settings.options, study.model.defaults(settings.port), omissions)
    given, simulated = exporter.maps(placing, as_simulated=as_simulated)
    exporter.note_other_keys()

    doubts, caveats = [], [*caveats_of(study).sentences(), *exporter.caveats]
    if omissions.keys:
        doubts = exporter.doubts(placing, exporter.simulate_again(simulated, options, commands))
        caveats.append(
            f"The engine is not given {listing(omissions.keys, 'or')}. The simulated path is the same without."
        )
    return ExportedRun(
        port=exporter.port.name,
        complevel=int(settings.port) if str(settings.port).isdigit() else None,
        player=exporter.player["mobj"],
        files={study.files.place(path): study.files.read(path) for path in exporter.wads},
        map=given,
        has_monsters=exporter.has_monsters(as_simulated=as_simulated),
        options=options,
        commands=commands,
        recorded=demo.demo if demo else None,
        own_demo=own_demo,
        path=given.raw(exporter.path),
        doubts=doubts,
        caveats=caveats,
    )
