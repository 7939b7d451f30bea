"""The tables of a world in which the player has an inventory, and of one that plays the whole game."""

import re
from dataclasses import dataclass

import numpy as np

from ...batch.swept_table import SweptTable, given_or
from ..info.tables import GameTables
from ..level.loading import LoadedLevel
from ..state.game_info import AM_CLIP, WP_FIST, WP_PISTOL, GameInfo, WeaponInfo
from ..state.player import Player
from .maps import USUAL_SKILL
from .settings import Settings

USUAL_MAX_HEALTH = 100
_MISCELLANEOUS = (
    *("max_armor", "green_armor_class", "blue_armor_class", "max_soulsphere", "soulsphere_health"),
    *("megasphere_health", "bfg_cells", "species_infight"),
)


@dataclass(frozen=True)
class LevelStart:
    """What a level takes over from the one before."""

    player: np.ndarray | None = None  # This is one `Player` record. Without it the player is new.
    random_calls: int = 0
    random_seeds: np.ndarray | None = None  # Without these, Boom's generators start from the scenario's seed.
    demo_clock: int = 0  # This is the demo clock in the level's first tic.


def _place_in_game(level: LoadedLevel) -> dict[str, int]:
    """Any map that is not named ExMy counts as one of a commercial game, and so does the endless floor."""
    if found := re.fullmatch(r"E(\d+)M(\d+)", level.name):
        return {"episode": int(found[1]), "map": int(found[2])}
    found = re.fullmatch(r"MAP(\d+)", level.name)
    return {"is_commercial": True, "map": int(found[1]) if found else 0}


def _game_info(
    settings: Settings, level: LoadedLevel, game: GameTables, rules: SweptTable, start: LevelStart
) -> SweptTable:
    info, limit = SweptTable(GameInfo, 1), given_or(game.max_health, USUAL_MAX_HEALTH)
    limits_bonuses = np.logical_and(rules.get(0, "max_health_limits_bonuses"), game.max_health is not None)
    info.put(
        0,
        skill=settings.map.skill if settings.map else USUAL_SKILL,
        continues=start.random_seeds is not None,
        first_random_calls=start.random_calls,
        first_demo_clock=start.demo_clock,
        max_health=np.where(limits_bonuses, USUAL_MAX_HEALTH, limit),
        max_bonus_health=np.where(limits_bonuses, limit, 2 * limit),
        helper_type=list(game.kinds).index(game.helper),
        **{name: getattr(game, name) for name in _MISCELLANEOUS},
        **_place_in_game(level),
    )
    info.template["clipammo"] = game.clipammo
    return info


def _new_players(count: int, game: GameTables) -> SweptTable:
    """Doom's G_PlayerReborn."""
    table = SweptTable(Player, count)
    players = table.template
    players["health"], players["maxammo"], players["ammo"][:, AM_CLIP] = (
        game.initial_health,
        game.maxammo,
        game.initial_bullets,
    )
    players["readyweapon"] = players["pendingweapon"] = WP_PISTOL
    players["weaponowned"] = 1 << WP_FIST | 1 << WP_PISTOL
    players["usedown"] = players["attackdown"] = True
    return table


CARRIED = (
    "health",
    "armorpoints",
    "armortype",
    "weaponowned",
    "readyweapon",
    "ammo",
    "maxammo",
    "backpack",
    "usedown",
    "attackdown",
    "is_god",
)


def build_inventory(
    settings: Settings, level: LoadedLevel, game: GameTables, rules: SweptTable, players: list[str], start: LevelStart
) -> dict[str, SweptTable]:
    """Gives the tables `game`, `weapons` and `players`."""
    records = _new_players(len(players), game)
    if start.player is not None:
        for name in CARRIED:
            records.template[name][0] = start.player[name]
    return {
        "game": _game_info(settings, level, game, rules, start),
        "weapons": SweptTable(WeaponInfo, game.weapons),
        "players": records,
    }
