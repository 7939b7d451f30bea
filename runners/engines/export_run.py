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
import pyarrow.compute as pc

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
RNDTABLE_LENGTH = 256
BUILD_NODES = "Save the map with a node builder, as a map editor does."
STARTING_STATE = ("z", "momx", "momy", "momz", "health")
# Every other key that a scenario sets counts as left out, so a new one cannot be forgotten here.
EXPORTED_KEYS = {
    "": {"port", "tics", "game", "seed", "random", "options", "floor", "map", "goal", "mobjs", "events", "kinds"},
    "map.": {"wad", "deh", "name", "things", "monsters", "specials", "skill", "lengths"},
    "floor.": {"length", "surface", "conveyor", "wind", "current"},
}


@dataclass(frozen=True)
class ExportedMap:
    lumps: dict[str, bytes]
    name: str = ""  # A room has none.
    skill: int = doom.USUAL_SKILL
    is_stand_in: bool = True  # Otherwise it is just as the scenario's files have it.
    origin: tuple[int, int] = (0, 0)  # where a room's centre lies on the endless floor

    @property
    def has_nodes(self) -> bool:
        return any(map(self.lumps.get, ("NODES", "SSECTORS", "ZNODES")))

    def raw(self, path: np.ndarray) -> np.ndarray:
        """Converts a path to the engine's form: from tic 1, in 16.16 on this map, and with a signed angle."""
        return np.rint((path[1:] - [*self.origin, 0, 0]) * RAW_SCALES).astype(np.int64).astype(np.int32)


@dataclass(frozen=True)
class ExportedRun:
    port: str
    complevel: int | None  # at which dsda-doom plays this port
    player: str
    files: dict[Path, bytes]  # the scenario's `map.wad` and `map.deh`, in load order
    map: ExportedMap
    has_monsters: bool  # Otherwise the engine is to run as under -nomonsters.
    options: dict[str, Any]
    commands: np.ndarray  # of `COMMAND`
    records: np.ndarray  # the same, with the pauses of the demo that they come from
    seed: int
    recorded: doom.Demo | None  # the demo that is the player's input, if one is
    own_demo: tuple[Path | None, bytes] | None  # its file or lump, unless the scenario changes what that says
    path: np.ndarray  # the player's in mobjsim, raw
    restarts_at: tuple[int, int] | None  # the raw start, if the run ends with the player's asking to be reborn
    doubts: list[str]  # what is left out and could change the run in the engine, each with its reason
    caveats: list[str]


def _path_of(study: CheckedScenario, player: str) -> np.ndarray:
    """Gives the player's `PATH_FIELDS` and health in each tic."""
    trace = pa.concat_tables(one.filter(pc.field("mobj") == player) for one in trace_of_study(study))
    return np.column_stack([trace[name].to_numpy() for name in (*PATH_FIELDS, "health")])


def _corners_of_fight(study: CheckedScenario, kinds: list[str]) -> np.ndarray:
    """Gives corners of boxes that hold every place that mobjs of these kinds reach."""
    pieces = (one.filter(pc.field("kind").isin(kinds)) for one in trace_of_study(study))
    places = (np.column_stack([one["x"].to_numpy(), one["y"].to_numpy()]) for one in pieces if len(one))
    return np.vstack([corner for one in places for corner in (one.min(axis=0), one.max(axis=0))])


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
        self.numbers, self.starts = doom.thing_numbers(self.port), _starts_of(study)
        self.path, self.health = np.hsplit(_path_of(study, name), [len(PATH_FIELDS)])
        self.is_game = bool(self.settings.game) and "game" not in self.ignored
        self.player = next(row for row in self.starts if row["mobj"] == name)
        self.key = f"mobjs.{self.player['group']}"
        self.entry = self.settings.mobjs.get(self.player["group"]) or doom.MobjEntry(kind="player")
        self.demo = self.entry.input if isinstance(self.entry.input, doom.DemoInput) else None
        chosen = self.settings.map
        self.own_things = doom.things_of_map(chosen, study.files, self.port) if chosen else np.zeros(0, doom.MAP_THING)
        self.wads = chosen.as_one_list() if chosen else []

    @property
    def complevel(self) -> int | None:
        version = (self.port.defaults() | self.settings.options).get("gameversion")
        own = ((level, port) for level, port in doom.COMPLEVELS.items() if port.name == self.port.name)
        return next((level for level, port in own if port.defaults().get("gameversion") == version), None)

    @property
    def engines_port(self) -> Any:
        """Only in a fight does dsda-doom's complevel 11 differ from MBF itself."""
        return self.complevel if self.is_game else self.settings.port

    def options(self) -> dict[str, Any]:
        own, usual = self.port.defaults(), doom.port_named(str(self.engines_port)).defaults()
        unlike = {name: value for name, value in own.items() if value != usual[name]}
        return self.limits.options_of(unlike | self.settings.options, usual, self.omissions)

    @property
    def seed(self) -> int:
        """Outside the game, `seed` has nothing to do with the engine's random numbers."""
        if not self.is_game:
            return self.demo.demo.seed if self.demo else 0
        has_seed = any("seed0" in one.header for one in doom.FORMATS if one.port == self.port.name)
        return self.settings.seed * has_seed

    def restart(self, given: ExportedMap, commands: np.ndarray) -> tuple[int, int] | None:
        """Gives the player's raw start, if it presses use in the run's last tic, and was dead before that."""
        last = len(self.path) - 1
        if not (last and self.health[last - 1] <= 0 and commands["buttons"][last - 1] & doom.BT_USE):
            return None
        x, y, *_ = given.raw(self.path[[0, 0]])[0].tolist()
        return x, y

    def note_other_keys(self) -> None:
        settings = self.settings
        self.omissions.add("events", "only a player's keys can act in it", when=len(settings.events))
        self.omissions.add("kinds", "it has the game's own", when=len(settings.kinds))
        is_misnamed = bool(settings.map and set(settings.map.patches) - set(self.wads))
        self.omissions.add("map.deh", "a patch's name must end in .deh or .bex", when=is_misnamed)
        is_still = bool(settings.map and not settings.map.specials)
        self.omissions.add("map.specials", "its lines and sectors always act", when=is_still)
        if self.is_game:
            self.omissions.add("random", "it has the engine's own numbers", when=settings.random is not None)
            self.omissions.add("seed", "Doom has no seed", when=(settings.seed - self.seed) % RNDTABLE_LENGTH)
        for prefix, section in ("", settings), ("map.", settings.map), ("floor.", settings.floor):
            for key in sorted(section.model_fields_set - EXPORTED_KEYS[prefix]) if section else ():
                self.omissions.add(prefix + key, "it has no such setting", when=prefix + key not in self.ignored)

    def placing(self) -> tuple[export_map.Placing, int]:
        """Gives the things that the scenario places, and the turn that the first tic must add to the start's angle."""
        things = export_things.scenario_things(self.settings, self.numbers, self.starts, self.player, self.omissions)
        first = int(np.argmax(things["type"] == doom.PLAYER_START))
        start, key = things[first : first + 1], f"{self.key}.angle"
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
        place, is_changed = int(places[0]), is_moved or own["angle"] != start["angle"][0]
        if len(things) > 1:  # As in the simulation, they all take the start's turn among the map's things.
            return export_map.Placing({}, things, frozenset([place]), place), turn
        return export_map.Placing({place: start[0]} if is_changed else {}, things[:0]), turn

    def is_demo_as_recorded(self) -> bool:
        """Says whether the scenario keeps to the port, options, skill, monsters and seed of its demo."""
        if not (self.demo and self.limits.takes_demos):
            return False
        header, chosen = self.demo.demo.options, self.settings.map
        keeps_game = self.settings.seed == self.demo.demo.seed and self.has_monsters(as_simulated=False) != header.get(
            "no_monsters", 0
        )
        return (
            (keeps_game or not self.is_game)
            and self.demo.demo.format.port in (None, self.port.name)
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
        places = [self.path[:, :2], np.column_stack([things["x"], things["y"]])]
        if self.is_game:
            places.append(
                _corners_of_fight(self.study, [self.player["kind"], *self.numbers.monsters, *self.numbers.scenery])
            )
        (x, y), sides = export_map.room_for(np.vstack(places))
        things["x"], things["y"] = things["x"] - x, things["y"] - y
        lumps = export_map.room(self.settings.floor or doom.Floor(), self.port, self.ignored, sides)
        lumps = export_map.under_open_sky(lumps) if self.is_game else lumps
        return ExportedMap(export_map.with_things(lumps, export_map.Placing({}, things)), origin=(int(x), int(y)))

    def own_map(self, chosen: doom.Map, placing: export_map.Placing, is_kept: np.ndarray) -> ExportedMap:
        found = doom.contents_of(chosen, self.study.files).map(chosen.name)
        lengths = {tag: length for tag, length in chosen.lengths.items() if f"map.lengths.{tag}" not in self.ignored}
        is_plain = export_map.is_in_doom_format(found.lumps)
        self.omissions.add("map.lengths", "lines are added only in Doom format", when=bool(lengths) and not is_plain)
        lumps = export_map.with_friction_lines(found, lengths) if lengths and is_plain else found.lumps
        placing = replace(placing, removed=placing.removed | set(np.flatnonzero(~is_kept).tolist()))
        lumps = export_map.with_things(lumps, placing) if placing else lumps
        return ExportedMap(in_engine_order(lumps), found.name, chosen.skill, is_stand_in=lumps != found.lumps)

    def has_monsters(self, *, as_simulated: bool) -> bool:
        """Says whether the engine is to spawn the monsters of the map that it is given."""
        has_own = any(entry.kind in self.numbers.monsters for entry in self.settings.mobjs.values())
        if self.is_game:
            is_refused = (
                not self.settings.has_monsters
                if self.settings.map
                else self.demo and self.demo.demo.header.get("no_monsters")
            )
            return has_own or not is_refused
        if self.demo:
            return not self.demo.demo.header.get("no_monsters")
        return (as_simulated and has_own) or not self.settings.map or self.settings.has_monsters

    def maps(self, placing: export_map.Placing, *, as_simulated: bool) -> tuple[ExportedMap, ExportedMap]:
        """Gives the map for the engine, and the same map with only those of its things that the run has."""
        if not (chosen := self.settings.map):
            room = self.room(placing)
            return room, room
        is_kept = export_things.simulated_things(self.own_things, self.numbers, self.settings)
        is_monster = export_things.is_monster(self.own_things, self.numbers)
        is_spawned = is_monster & self.has_monsters(as_simulated=as_simulated)
        # In the game, only `map.things = false` leaves the engine with things that the run does not have.
        if self.is_game and (as_simulated or chosen.things is not False):
            simulated = self.own_map(chosen, placing, is_kept | (is_monster & ~is_spawned))
            return simulated, simulated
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

    def simulate_again(self, simulated: ExportedMap, options: dict[str, Any], records: np.ndarray, seed: int) -> Row:
        """Refuses the run if the player's path depends on what is left out. Gives the player's new starting state."""
        name, files = simulated.name or "MAP01", {path: self.study.files.read(path) for path in self.wads}
        files["\0stand-in.wad"] = wad_of(simulated.lumps, name)  # No file of the user's can have this name.
        steps = doom.DemoInput(self.limits.name, doom.Demo(doom.FORMATS[0], {}, records))
        things = {"monsters": self.has_monsters(as_simulated=True)} if self.is_game else {"things": True}
        document = {
            "port": self.engines_port,
            "tics": self.settings.tics,
            "options": options,
            "map": {"wad": list(files), "name": name, "skill": simulated.skill} | things,
            "mobjs": {"player": {"kind": "player", "input": steps}},
        } | ({"game": True, "seed": seed} if self.is_game else {})
        study = CheckedScenario(document, {}, self.limits.name, InputFiles(Path(), files))
        path, health = np.hsplit(_path_of(study, "player"), [len(PATH_FIELDS)])
        ours, again = simulated.raw(self.path), ExportedMap({}).raw(path)
        if self.is_game:
            ours, again = np.hstack([ours, self.health[1:]]), np.hstack([again, health[1:]])
        length = min(len(ours), len(again))
        row = int(np.append((ours[:length] != again[:length]).any(axis=1), True).argmax())
        if row < max(len(ours), len(again)):
            lost = listing(self.omissions.described() or ["the start of this run as a map's things"])
            what = "path or health" if self.is_game else "path"
            raise InputError(
                f"{self.limits.name} cannot express {lost}. Without that, the player's {what} changes at tic {row + 1}."
            )
        return next(row for row in _starts_of(study) if row["mobj"] == "player")

    def doubts(self, placing: export_map.Placing, usual_start: Row) -> list[str]:
        """A starting state that is the usual one is harmless, and on an empty floor so are distant passive mobjs."""
        harmless = {f"{self.key}.{key}" for key in STARTING_STATE if usual_start[key] == self.player[key]}
        if self.port.name == "mbf" and "partial_ice_step" not in self.settings.options:
            harmless.add("options.partial_ice_step")  # The engine has it, and the run is the same with it.
        if not (self.settings.map or self.is_game) and len(placing.added) == 1:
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
    demo, omissions = exporter.demo, exporter.omissions
    placing, turn = exporter.placing()
    own_demo = None
    if demo and exporter.is_demo_as_recorded() and not turn:
        own_demo = None if demo.is_lump else study.files.place(demo.path), demo.content
    commands = exporter.commands(turn, is_own_demo=bool(own_demo) and not as_simulated)
    options = exporter.options()
    given, simulated = exporter.maps(placing, as_simulated=as_simulated)
    exporter.note_other_keys()

    doubts, caveats = [], [*caveats_of(study).sentences(), *exporter.caveats]
    records, seed = demo.demo.with_pauses(commands) if demo else commands, exporter.seed
    if omissions.keys or (exporter.is_game and simulated.is_stand_in):
        doubts = exporter.doubts(placing, exporter.simulate_again(simulated, options, records, seed))
    if omissions.keys:
        caveats.append(
            f"The engine is not given {listing(omissions.keys, 'or')}. The simulated path is the same without."
        )
    return ExportedRun(
        port=exporter.port.name,
        complevel=exporter.complevel,
        player=exporter.player["mobj"],
        files={study.files.place(path): study.files.read(path) for path in exporter.wads},
        map=given,
        has_monsters=exporter.has_monsters(as_simulated=as_simulated),
        options=options,
        commands=commands,
        records=records,
        seed=seed,
        recorded=demo.demo if demo else None,
        own_demo=own_demo,
        path=given.raw(exporter.path),
        restarts_at=exporter.restart(given, commands),
        doubts=doubts,
        caveats=caveats,
    )
