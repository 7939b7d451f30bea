"""A world of the Doom engine's ports, set up for a search."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...batch.values import NONE
from ...errors import InputError
from ...jit import loader
from ...jit.structs import allocate, packed, point
from ...search.records import Stretch
from ...search.world import ENTRIES, LINE_BYTES, Commands, SearchWorld
from ..fixed import FRACUNIT
from ..formats.lmp import SHORT_TURN
from ..setup.group import COUNTER_BYTES, WorldGroup, program_of
from ..setup.numbers import record_in
from ..setup.player_input import buttons_of
from ..setup.stepping import check_commands, step_of
from ..setup.template import WorldTemplate
from ..state.mobj import Mobj
from ..state.script import Command
from ..state.tally import Tally, TriggerRow
from ..state.world import Ending, Pool
from .line_uses import line_uses
from .records import DoomSearch, SavedPlayer

RECENT_TRIGGERS = 32
BUTTONS = ("use", "jump", "fire")
STATE_COLUMNS = {"x", "y", "z", "momx", "momy", "momz", "angle", "health"}
LINK_TABLES = ("touching", "sector_nodes", "buckets")
FAMILIES_THAT_SPARE_COPIES = ("doom", "live")
# A guided search gives up on a move that outgrows a pool, so it starts with so many records more.
SPARE_RECORDS = {Pool.MOBJS: 16, Pool.THINKERS: 160, Pool.BUCKETS: 8, Pool.SECTOR_NODES: 128, Pool.MOVERS: 96}


def with_spare_records(template: WorldTemplate) -> WorldTemplate:
    scale = 1 + template.setup("plays_game")
    pools = {pool: size and scale * (size + SPARE_RECORDS.get(pool, 0)) for pool, size in template.pools.items()}
    return replace(template, pools=pools) if template.pools[Pool.MOBJS] > 1 else template


class DoomSearchWorld(SearchWorld):
    group: WorldGroup  # pyright: ignore[reportIncompatibleVariableOverride]

    def __init__(self, template: WorldTemplate, first_tic: int) -> None:
        family, self.players, self._template = template.port.family, template.player_names, template
        program = loader.Program(f"{family}-search", ENTRIES, f"{__package__}.families:{family}", DoomSearch)
        super().__init__(DoomSearch, program, WorldGroup(template, 1, vector=True), first_tic)
        self.give("group", self.group.record)
        self.give("line_uses", line_uses(template))
        self._triggers = allocate(TriggerRow, RECENT_TRIGGERS)
        point(self.group.worlds, "triggers", self._triggers)
        self.fields["advance"] = loader.address_of(program_of(family), "advance")
        self._run_to_first_tic()
        has_driven_conveyors = len(self.group.state.get("driven_conveyors", [[]])[0]) > 0
        self.fields["can_spare_copies"] = family in FAMILIES_THAT_SPARE_COPIES and not has_driven_conveyors

    def _run_to_first_tic(self) -> None:
        self.group.start(0, 1)
        self.group.advance(int(self.fields["first_tic"]))

    def grow(self, overflow: int) -> None:
        self.group.grow(overflow)
        self._run_to_first_tic()
        self.fields["overflow"] = 0

    @property
    def ending(self) -> str | None:
        world = self.group.worlds[0]
        return f"{Ending(world['ending']).name.lower()} at tic {world['tic']}" if world["ending"] else None

    def usual_commands(self, *, is_guided: bool, columns: Sequence[str]) -> Commands:
        template, port = self._template, self._template.port
        moves = port.moves[template.player_class]
        (walk, _), (run, strafe) = moves["walk"], moves["sr40"]
        has_lines = "line_types" in template.tables and len(template.tables["line_states"].template) > 0
        seeks_exit = "exit_tic" in columns or ("goal_tic" in columns and template.setup("seeks_exit"))
        can_press = {
            "use": has_lines and (is_guided or seeks_exit),
            "jump": "jump" in port.abilities and template.tables["rules"].has_any("jumping_is_allowed"),
            "fire": is_guided and template.setup("plays_game"),
        }
        buttons = [name for name in BUTTONS if can_press[name]]
        if not is_guided:
            return Commands((-run, 0, run), (-run, 0, run), (-SHORT_TURN, 0, SHORT_TURN), buttons)
        turns = range(-128 * SHORT_TURN, 128 * SHORT_TURN, SHORT_TURN)
        return Commands((-run, 0, walk, run), (-run, -strafe, 0, strafe, run), turns, buttons)

    def check(self, inputs: Mapping[str, np.ndarray]) -> None:
        check_commands(self._template.port, inputs)

    def as_step(self, command: Mapping[str, float]) -> dict[str, Any]:
        return step_of(command)

    def _set_commands(self, commands: Commands) -> None:
        for field, values in ("forwards", commands.forward), ("sides", commands.side), ("turns", commands.turn):
            self.give(field, np.array(values, np.int32))
        use, jump, fire = (np.array(["", *commands.buttons]) == name for name in BUTTONS)
        self.give("buttons", packed(Command, jump=jump, buttons=buttons_of(self._template.port, use, fire, NONE)))

    def _set_judged(self, label: int, columns: Sequence[str]) -> None:
        setup = self.group.settings["setup"][0, 0]
        if self.group.state["tallies"]["mobj"][0, label] == NONE:
            raise InputError(f"--mobj: {self.group.labels.names[label]} does not exist yet where the search starts.")
        self.fields["judged"], self.fields["has_box"] = label, setup["has_goal"] and "goal_tic" in columns
        self.fields["wants_only_state"] = STATE_COLUMNS.issuperset(columns)
        for edge in "west", "east", "south", "north":
            self.fields[edge] = setup[edge] / FRACUNIT

    def _state(self) -> tuple[np.ndarray, np.ndarray]:
        return self.group.worlds.view(np.uint8)[:COUNTER_BYTES], self.group.blocks[0]

    def _make_frames(self, count: int) -> None:
        places = [place for name, place in self.group.layout.places.items() if name in LINK_TABLES and place.length]
        first, end = np.array([(one.start, one.end + LINE_BYTES - 1) for one in places]).reshape(-1, 2).T // LINE_BYTES
        self.give("link_lines", packed(Stretch, first=first, count=end - first))
        self.give("saved_players", allocate(SavedPlayer, count))
        self.give("saved_mobjs", allocate(record_in(self._template.port, Mobj), count))
        self.give("saved_tallies", allocate(record_in(self._template.port, Tally), count))
