"""A world of `lomm`, set up for a search."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...errors import InputError
from ...jit import loader
from ...jit.structs import packed, point
from ...search.world import ENTRIES, Commands, SearchWorld
from ..setup.group import BUTTONS, MOST_STRIDES_IN_A_CALL, PROGRAM, LommGroup, check_commands, step_of
from ..setup.template import WorldTemplate, turning
from ..state import Command
from .records import UNITS_IN_A_METRE, LommSearch

SEARCH_PROGRAM = loader.Program("lomm-search", ENTRIES, f"{__package__}.kernels:FAMILY", LommSearch)
SMALL_TURN = 5


class LommSearchWorld(SearchWorld):
    group: LommGroup  # pyright: ignore[reportIncompatibleVariableOverride]

    def __init__(self, template: WorldTemplate, first_tic: int) -> None:
        super().__init__(LommSearch, SEARCH_PROGRAM, LommGroup(template, 1, vector=True), first_tic)
        self.players = template.labels.names
        self._head = self.group.gather_players()
        self.group.start(0, 1)
        if not self.group.players["meets_players"].any():  # The others can then be left where they are.
            point(self.group.worlds, "players", self.group.players[:, :1])
            self._head = self._head[: self.group.players.itemsize]
        self.group.advance(first_tic)
        self.group.record["strides_in_a_call"] = MOST_STRIDES_IN_A_CALL
        self.give("group", self.group.record)
        self.fields["advance"] = loader.address_of(PROGRAM, "advance")

    @property
    def ending(self) -> None:
        return None

    def usual_commands(self, *, is_guided: bool, columns: Sequence[str]) -> Commands:
        turns = range(-180, 180, SMALL_TURN // 2) if is_guided else (-SMALL_TURN, 0, SMALL_TURN)
        return Commands((-1, 0, 1), (-1, 0, 1), turns, ("jump", "crouch") if is_guided else ("jump",))

    def check(self, inputs: Mapping[str, np.ndarray]) -> None:
        check_commands(inputs)

    def as_step(self, command: Mapping[str, float]) -> dict[str, Any]:
        return step_of(command)

    def _set_commands(self, commands: Commands) -> None:
        self.give("forwards", np.array(commands.forward, np.float64))
        self.give("sides", np.array(commands.side, np.float64))
        self.give("turns", packed(Command, **turning(np.array(commands.turn, np.float64))))
        self.give("buttons", packed(Command, **{name: np.array(["", *commands.buttons]) == name for name in BUTTONS}))

    def _set_judged(self, label: int, columns: Sequence[str]) -> None:
        if label >= self.group.worlds["players"]["length"][0]:
            raise InputError(f"--mobj: without options.players_collide, the input changes only {self.players[0]}.")
        self.fields["judged"], self.fields["has_box"] = label, "goal_tic" in columns
        for edge in "west", "east", "south", "north":
            self.fields[edge] = self.group.settings["setup"][edge][0, 0] * UNITS_IN_A_METRE

    def _state(self) -> tuple[np.ndarray, np.ndarray]:
        return self._head, np.zeros(0, np.uint8)
