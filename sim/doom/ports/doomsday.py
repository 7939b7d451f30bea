"""Doomsday, as changes to Doom. Its lengths are doubles, and its floors are set by XG."""

from dataclasses import replace

from ...batch.values import NONE
from ..fixed import FRACUNIT
from .boom import EXTENDED_READER
from .doom import DOOM
from .loading import PlayersTurn
from .options import Binding, clears, sets
from .readers import FirstEntry

DOOMSDAY_READER = replace(
    EXTENDED_READER, first_entry=FirstEntry.SKIPPED_IF_ALL_ZERO, rebuilds_invalid_nodes=True, unsimulated_lines={}
)

DOOMSDAY = DOOM.child(
    "doomsday",
    "Doomsday 2.3.1, from a reading of its source: no recorded trace checks it",
    rules={
        "level_gravity": 1,
        "gravity_percentage": NONE,
        "air_movement": 1,
        "command_scale": 1,
        "jump_speed": 9 * FRACUNIT,
        "splits_negative_moves": True,
        "things_have_height": True,
        "ghosts_pass_solid_things": True,
        "stuck_players_escape": True,
        "sky_spares_low_missiles": True,
        "sky_ceilings_swallow_missiles": True,
        "sight_confuses_axes": False,
    },
    options={
        "gameversion": None,
        "gravity": Binding(("gravity",), derived=lambda gravity: {"level_gravity": gravity / FRACUNIT}),
        "jump_speed": sets("jump_speed"),
        "player-air-movement": sets("air_movement"),
        "player-jump": sets("jumping_is_allowed"),
        "player-jump-power": sets("jump_speed"),
        "player-move-speed": sets("command_scale"),
        "game-corpse-sliding": sets("dead_things_feel_torque"),
        "game-objects-clipping": clears("splits_negative_moves"),
        "game-objects-neverhangoverledges": sets("ledges_hold_momentum"),
        "game-zclip": sets("things_have_height"),
        "server-game-mod-gravity": sets("gravity_percentage"),
    },
    loading={"reader": DOOMSDAY_READER, "players_turn": PlayersTurn.LAST},
    moves=({**DOOM.moves[0], "sr50": DOOM.moves[0]["sr40"]},),  # Its two input axes cannot give SR50.
    abilities=frozenset({"charge", "jump", "xg"}),
    family="doomsday",
    has_real_lengths=True,
)
