"""What the keys of a UDMF sector set: dsda-doom's P_LoadUDMFSectors, and the like in ZDoom and Eternity."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

import numpy as np

from ...batch.values import Value
from ..fixed import FRACUNIT
from ..ports.control_lines import boom_move_factor, clamped
from ..ports.loading import Loading
from ..state.specials import DAMAGE_INTERVAL
from .control_lines import assign, carry_of_scroll
from .geometry import Geometry
from .records import Moved

LARGEST_KEY = 32767
ETERNITY_SCROLL_SCALE = 10
_EVERY_MOBJ = Moved.SCENERY | Moved.PLAYERS | Moved.MONSTERS


def number_of(keys: Mapping[str, Any], key: str, default: float = 0) -> float:
    """As in the engines, a value of the wrong type is ignored."""
    value = keys.get(key)
    return value if isinstance(value, int | float) and abs(value) <= LARGEST_KEY else default


def string_to_fixed(value: float) -> int:
    """dsda_StringToFixed, which reads eight decimals and truncates."""
    return int(Decimal(f"{value:.12f}"[:-4]) * FRACUNIT)


def _friction(keys: Mapping[str, Any], acting: Collection[str], loading: Loading) -> dict[str, Value]:
    """Eternity takes `friction` as the length of a friction line. dsda-doom's keys give the two figures themselves."""
    fields: dict[str, Value] = {}
    if "friction" in acting and (length := number_of(keys, "friction", -1)) >= 0:
        fields = loading.line_surface(int(length))
    if "frictionfactor" in acting and not np.isnan(factor := number_of(keys, "frictionfactor", np.nan)):
        friction = np.clip(string_to_fixed(factor), 0, FRACUNIT)
        fields = clamped(friction, boom_move_factor(friction))
    if "movefactor" in acting and not np.isnan(factor := number_of(keys, "movefactor", np.nan)):
        fields["move_factor"] = string_to_fixed(factor)
    return fields | {"has_friction": True} if fields else {}


def _scroll(keys: Mapping[str, Any], acting: Collection[str]) -> dict[str, Value]:
    x = y = moved = 0
    if "xscrollfloor" in acting:
        x, y = (int(int(np.float32(number_of(keys, f"{axis}scrollfloor")) * FRACUNIT) * 3 / 32) for axis in "xy")
        moved = int(number_of(keys, "scrollfloormode")) >> 1 & _EVERY_MOBJ
    if "scroll_floor_x" in acting and str(keys.get("scroll_floor_type")).lower() in ("physical", "both"):
        speeds = (number_of(keys, f"scroll_floor_{axis}") * ETERNITY_SCROLL_SCALE for axis in "xy")
        x, y = (carry_of_scroll(int(speed * FRACUNIT)) for speed in speeds)
        moved = _EVERY_MOBJ
    return {"scroll_x": x, "scroll_y": y, "scrolled": moved} if moved and (x or y) else {}


def _thrust(keys: Mapping[str, Any], acting: Collection[str]) -> dict[str, Value]:
    moved, places = (int(number_of(keys, key)) & 0x1F for key in ("thrustgroup", "thrustlocation"))
    if not ("xthrust" in acting and moved and places):
        return {}
    x, y = (string_to_fixed(number_of(keys, f"{axis}thrust")) for axis in "xy")
    return {"thrust_x": x, "thrust_y": y, "thrusted": moved, "thrust_places": places} if x or y else {}


def _others(keys: Mapping[str, Any], acting: Collection[str], loading: Loading) -> dict[str, Value]:
    fields: dict[str, Value] = {}
    if "gravity" in acting and (gravity := number_of(keys, "gravity", 1)) != 1:
        exact = string_to_fixed(gravity) / FRACUNIT if loading.has_fixed_gravity else gravity
        fields |= {"gravity": exact, "has_own_gravity": True}
    for key, name in ("waterzone", "is_wet"), ("nofallingdamage", "spares_falls"):
        if key in acting and number_of(keys, key):
            fields[name] = True
    return fields


def read_sector_keys(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    """Applies all the keys but those of damage. Types and control lines come later, and override them."""
    acting = loading.udmf_keys.of("sector")
    for index, keys in enumerate(geometry.sector_keys):
        if not acting.isdisjoint(keys):
            fields = _friction(keys, acting, loading) | _scroll(keys, acting) | _thrust(keys, acting)
            assign(sectors, index, fields | _others(keys, acting, loading))


def read_damage_keys(geometry: Geometry, sectors: np.ndarray, loading: Loading) -> None:
    """This comes after the sectors' types. In Eternity a type's damage wins over the keys', and elsewhere it loses."""
    for index, keys in enumerate(geometry.sector_keys if "damageamount" in loading.udmf_keys.of("sector") else ()):
        damage = int(number_of(keys, "damageamount"))
        if damage and not (loading.types_override_damage and sectors["damage"][index]):
            interval = max(int(number_of(keys, "damageinterval", DAMAGE_INTERVAL)), 1)
            assign(sectors, index, {"damage": damage, "damage_interval": interval})
