"""Working out, before a run, which sectors the short cuts may be taken in.

A sector loses a bit of `Quiet` if any of its fields is set that is not on that bit's list.
"""

import numpy as np

from ...batch.swept_table import SweptTable
from ...jit.structs import fields_of
from ..state.caches import Quiet

# Every short cut either reads these as the exact path does, or they have no effect by themselves.
_KNOWN = {
    *("floor", "ceiling", "tag", "special", "is_tracked", "has_sky", "is_lift", "is_secret", "is_calm", "quiet"),
    "door_tic",
    *("friction", "move_factor", "has_friction", "has_friction_bit", "has_old_friction", "real_friction"),
    *("terrain_friction", "terrain_move_factor", "has_terrain", "gravity", "has_own_gravity", "first_xg_type"),
    *("heightsec", "has_water", "flat_surface", "flow_angle", "gust_angle", "pushing_line", "damage_interval"),
    *("terrain_damage_mask", "spares_falls"),
}
_FOR_PLAYERS_ONLY = {
    *("damage", "kills_players", "is_scalding", "terrain_damage", "acts_without_type", "is_unsimulated"),
    *("flow", "is_ridden", "ride_x", "ride_y", "old_ride_x", "old_ride_y"),
}
_NOT_FOR_PLAYERS = {"kills_monsters"}
_LIQUIDS = {"is_liquid", "is_wet"}
_BOOM_PUSHES = {
    *("has_conveyor", "carry_x", "carry_y", "has_current", "current_x", "current_y"),
    *("has_wind", "wind_x", "wind_y", "half_wind_x", "half_wind_y"),
}
_ALLOWED = {
    Quiet.STILL: _KNOWN | _LIQUIDS | _FOR_PLAYERS_ONLY,
    Quiet.PLAIN: _KNOWN | _BOOM_PUSHES | _FOR_PLAYERS_ONLY,
    Quiet.STILL_FOR_PLAYERS: _KNOWN | _LIQUIDS | _NOT_FOR_PLAYERS,
    Quiet.PLAIN_FOR_PLAYERS: _KNOWN | _BOOM_PUSHES | _NOT_FOR_PLAYERS,
}


def mark_quiet(sectors: SweptTable) -> None:
    """`sectors` are `MapSector` records. A field counts as set if it is set in any world."""
    is_set = {name: sectors.template[name] != 0 for name in fields_of(sectors.record) if name not in _KNOWN}
    for (row, name), values in sectors.varying.items():
        if name in is_set:
            is_set[name][row] = values.any()
    sectors.template["quiet"] = sum(
        bit.value * ~np.any([flags for name, flags in is_set.items() if name not in allowed], axis=0)
        for bit, allowed in _ALLOWED.items()
    )
