"""What a level of a demo is given besides its map: its input, and all that it takes over from the level before."""

from dataclasses import dataclass, replace

import numpy as np

from ...batch.swept_table import SweptTable
from ..setup.group import WorldGroup
from ..setup.player_input import DemoInput
from ..setup.template import WorldTemplate
from ..state.script import InputStep

CARRIED = (
    *("health", "armorpoints", "armortype", "weaponowned", "readyweapon", "ammo", "maxammo", "backpack"),
    *("usedown", "attackdown", "is_god", "deltaviewheight"),
)


def with_demo(template: WorldTemplate, given: DemoInput, seed: int) -> WorldTemplate:
    """Gives the template of the same level for another demo. Its player must be the only mobj that has input."""
    setup, spawns = template.tables["setup"].copy(), template.tables["spawns"].copy()
    setup.put(0, tics=len(given.demo.played_tics), seed=seed)
    spawns.template["end_step"][[key != "map" for key in template.spawn_keys]] = len(given.steps)
    changes = {"setup": setup, "spawns": spawns, "steps": SweptTable(InputStep, given.steps)}
    return replace(template, tables=template.tables | changes)


@dataclass(frozen=True)
class Carried:
    """What a level takes over from the one before."""

    earlier: WorldGroup  # This has the one world that played that level.
    demo_clock: int  # This is the demo clock in the new level's first tic.

    def into(self, template: WorldTemplate) -> WorldTemplate:
        """No load resets the attack range, and A_LineEffect spends a line for the rest of the game."""
        state = {name: table[0] for name, table in self.earlier.state.items()}
        tables = {name: template.tables[name].copy() for name in ("game", "players", "game_state")}
        tables |= {
            name: SweptTable(template.tables[name].record, state[name]) for name in ("random_seeds", "line_effects")
        }
        calls = self.earlier.worlds["random_calls"][0]
        tables["game"].put(0, continues=True, first_random_calls=calls, first_demo_clock=self.demo_clock)
        tables["game_state"].put(0, attackrange=state["game_state"]["attackrange"][0])
        player: np.ndarray = state["players"][0]
        for name in () if player["is_dead"] else CARRIED:
            tables["players"].template[name][0] = player[name]
        return replace(template, tables=template.tables | tables)
