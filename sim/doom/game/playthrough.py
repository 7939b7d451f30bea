"""Following a whole demo: Doom's G_Ticker. The kernels play one level at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...jit import loader
from ...model import Files
from ..fixed import TICS_IN_A_SECOND
from ..formats.dehacked_texts import TEXT_LENGTHS
from ..formats.lmp import held_buttons
from ..formats.load_order import read_files
from ..ports.registry import BY_ALIAS
from ..setup.build_template import build_template
from ..setup.group import WorldGroup, program_of
from ..setup.maps import contents_of
from ..setup.patches import game_tables, map_infos
from ..setup.player_input import PORT_KEYS, DemoInput
from ..setup.settings import Settings
from ..setup.template import WorldTemplate
from ..state.flags import MF_COUNTITEM, MF_COUNTKILL, MF_FRIEND
from ..state.world import Ending
from .campaign import PAR_SECONDS, Campaign, Passage, mission_of
from .level_start import Carried, with_demo
from .screens import Screens

RECORDS_FOR_A_LEVEL = 1 << 17  # A level is given an hour of the demo, and is played again with more if it lasts longer.
MOST_LOADED_MAPS = 64
SECRET_TYPE, SECRET_MASK = 9, 0x80  # Boom's bit counts towards the total at every complevel.
ENDINGS = {
    Ending.NONE: "demo end",
    Ending.EXIT: "exit",
    Ending.SECRET_EXIT: "secret exit",
    Ending.RESTART: "restart",
    Ending.UNSIMULATED: "unsimulated",
    Ending.OVERFLOW: "overflow",
}

LoadedMaps = dict[tuple[object, ...], WorldTemplate]


class Flow(NamedTuple):
    """The rules of a port that act between levels."""

    text_takes_presses: bool = True  # Boom's text screens take two presses, and Doom's take any button.
    restarts_demo_clock: bool = False  # Every level's load puts the demo clock back to 0.
    counts_total_time: bool = True  # The intermission counts up the time of all levels too.
    percentage_of_no_secrets: int = 100


_BOOM = Flow(restarts_demo_clock=True, counts_total_time=False, percentage_of_no_secrets=0)
FLOWS = {
    "doom": Flow(text_takes_presses=False, counts_total_time=False, percentage_of_no_secrets=0),
    **dict.fromkeys(("boom201", "boom"), _BOOM),
    **dict.fromkeys(("mbf", "prboom", "mbf21"), Flow()),
}


@dataclass(frozen=True)
class PlayedLevel:
    """One level of a demo, from its load to its end. A restart after death loads a level anew."""

    map: str
    first_command: int  # This is the position in the demo of the record for its first tic.
    tics: int  # Paused tics do not count.
    ending: str
    kills: int
    items: int
    secrets: int
    total_kills: int  # These three are as the level was loaded.
    total_items: int
    total_secrets: int


class Level(NamedTuple):
    played: PlayedLevel
    checksums: np.ndarray  # If they were asked for, there is a `Checksum` for the load and one for each tic.
    notes: list[str]


def _totals(group: WorldGroup) -> tuple[int, int, int]:
    """Counts the monsters, items and secrets of a level that has just been loaded."""
    flags, types = (
        group.state["mobjs"][0, : group.worlds["mobjs_used"][0]]["flags"],
        group.template.level.sectors["special"],
    )
    is_enemy, is_secret = (
        flags & (MF_COUNTKILL | MF_FRIEND) == MF_COUNTKILL,
        (types == SECRET_TYPE) | (types & SECRET_MASK != 0),
    )
    return int(is_enemy.sum()), int(np.count_nonzero(flags & MF_COUNTITEM)), int(is_secret.sum())


def prepare_game() -> None:
    """Compiles the game's kernels, unless that has been done before."""
    loader.entry(program_of("game"), "start")


class Playthrough:
    """`settings` have a map, and one mobj: a player whose input is a demo.

    Demos that are played with the same `files` may share `loaded`, which keeps the tables of the latest maps.
    """

    def __init__(
        self,
        settings: Settings,
        files: Files,
        *,
        vector: bool = True,
        has_checksums: bool = False,
        loaded: LoadedMaps | None = None,
    ) -> None:
        self._loaded_maps = {} if loaded is None else loaded
        self._settings, self._files, self._vector, self._has_checksums = settings, files, vector, has_checksums
        ((self._name, self._entry),) = settings.mobjs.items()
        assert settings.map and isinstance(self._entry.input, DemoInput)
        self._map, self._input, self._port = settings.map, self._entry.input, BY_ALIAS[str(settings.port).lower()]
        self._flow, self._records = FLOWS[self._port.name], self._input.demo.records
        self._contents = contents_of(self._map, files)

    def _campaign(self) -> Campaign:
        iwad = self._map.wads[0]
        game, umapinfo = game_tables(self._map, self._files), map_infos(self._map, self._files)
        pars, texts = {**PAR_SECONDS, **game.par_times}, {**TEXT_LENGTHS, **game.text_lengths}
        return Campaign(read_files((iwad, self._files.read(iwad))), mission_of(iwad), pars, texts, umapinfo)

    def _template(self, name: str, given: DemoInput) -> WorldTemplate:
        """Of the demo, only whether it uses keys that some ports lack matters to the rest of the template."""
        changes = {"map": self._map.model_copy(update={"name": name}), "tics": 0, "seed": 0}
        settings = self._settings.model_copy(
            update=changes | {"mobjs": {self._name: self._entry.model_copy(update={"input": given})}}
        )
        key = (
            settings.model_dump_json(exclude={"mobjs": {self._name: {"input"}}}),
            *(bool(given.steps[one].any()) for one in PORT_KEYS),
        )
        if not (template := self._loaded_maps.get(key)):
            if len(self._loaded_maps) >= MOST_LOADED_MAPS:
                self._loaded_maps.clear()
            template = self._loaded_maps[key] = build_template(settings, self._port, self._files, lenient=False)
        return with_demo(template, given, self._settings.seed)

    def _loaded(self, name: str, given: DemoInput, start: Carried | None) -> WorldGroup:
        template = self._template(name, given)
        group = WorldGroup(start.into(template) if start else template, 1, vector=self._vector)
        group.start(0, 1)
        return group

    def _play(self, name: str, position: int, start: Carried | None) -> tuple[Level, WorldGroup, int]:
        """Plays a level from this record on. Gives its world too, and the position of the first record after it."""
        count = RECORDS_FOR_A_LEVEL
        while True:
            demo = replace(self._input.demo, records=self._records[position : position + count])
            group, tics = self._loaded(name, replace(self._input, demo=demo), start), len(demo.played_tics)
            totals = _totals(group)
            checksums = group.checksums_until(tics) if self._has_checksums else np.zeros(0)
            group.advance(tics)
            world, player = group.worlds[0], group.state["players"][0, 0]
            if world["ending"] != Ending.NONE or position + count >= len(self._records):
                break
            count *= 4
        tics = int(world["tic"])
        kills, items, secrets = (int(player[one]) for one in ("killcount", "itemcount", "secretcount"))
        first, end = (position + demo.played_tics[[0, tics - 1]]).tolist() if tics else (position, position)
        played = PlayedLevel(name, first, tics, ENDINGS[Ending(world["ending"])], kills, items, secrets, *totals)
        return Level(played, checksums, group.template.notes), group, end + 1

    def _pass(self, screens: Screens, passage: Passage, level: PlayedLevel, total_seconds: int) -> None:
        flow = self._flow
        percentages = (
            100 * level.kills // max(level.total_kills, 1),
            100 * level.items // max(level.total_items, 1),
            100 * level.secrets // level.total_secrets if level.total_secrets else flow.percentage_of_no_secrets,
        )
        seconds = total_seconds if flow.counts_total_time else level.tics // TICS_IN_A_SECOND
        screens.show_counts(percentages, max(seconds, passage.par_seconds))
        if not passage.leaves_at_once:
            screens.leave_intermission(shows_map=passage.shows_map)
        if passage.text_length is not None:
            show = screens.show_booms_text if flow.text_takes_presses else screens.show_dooms_text
            show(passage.text_length, is_from_umapinfo=passage.is_from_umapinfo)

    def levels(self) -> Iterator[Level]:
        """Each level is played only when it is asked for."""
        campaign, name = self._campaign(), self._contents.map_name(self._map.name)
        buttons, position, total_seconds, start = held_buttons(self._records).tolist(), 0, 0, None
        while True:
            level, group, position = self._play(name, position, start)
            ending, player = group.worlds["ending"][0], group.state["players"][0, 0]
            if ending == Ending.SECRET_EXIT and not campaign.is_secret_exit_usable(name):
                ending, level = Ending.EXIT, level._replace(played=replace(level.played, ending=ENDINGS[Ending.EXIT]))
            yield level
            if ending in (Ending.EXIT, Ending.SECRET_EXIT):
                if not (passage := campaign.leave(name, is_secret=ending == Ending.SECRET_EXIT)):
                    return
                total_seconds += level.played.tics // TICS_IN_A_SECOND
                screens = Screens(buttons, position, bool(player["attackdown"]), bool(player["usedown"]))
                self._pass(screens, passage, level.played, total_seconds)
                name, position = passage.next_map or name, screens.position
                player["attackdown"], player["usedown"] = screens.attackdown, screens.usedown
            elif ending != Ending.RESTART:
                return
            if position >= len(self._records):
                return
            if name not in self._contents.maps:
                raise InputError(
                    f"after {level.played.map} it goes on to {name}, which is not in {self._contents.files}."
                )
            start = Carried(group, 0 if self._flow.restarts_demo_clock else position)
