"""The tables of a world in which the player has an inventory, and of one that plays the whole game."""

import re

import numpy as np

from ...batch.swept_table import SweptTable, given_or
from ...batch.values import NONE
from ...jit.structs import Angle, Int, packed
from ..fixed import FRACUNIT
from ..formats.umapinfo import MapInfo
from ..info.doom import MT
from ..info.tables import WEAPON_NAMES, GameTables
from ..level.loading import LoadedLevel
from ..state.flags import MF2_RIP, MF_FRIEND, MF_TOUCHY, MIF_CHASES
from ..state.game import BossAction, GameState, SideLists, SoundPath
from ..state.game_info import AM_CLIP, WP_FIST, WP_PISTOL, GameInfo, WeaponInfo
from ..state.info import Action
from ..state.player import Player
from ..state.world import RANDOM_CLASSES
from .build_kinds import KindBuilder
from .maps import USUAL_SKILL
from .settings import KEYS, MobjEntry, Settings

USUAL_MAX_HEALTH = GREEN_ARMOR_POINTS = 100
NIGHTMARE = 5
ML_SOUNDBLOCK = 0x40
_MISCELLANEOUS = (
    *("max_armor", "green_armor_class", "blue_armor_class", "max_soulsphere", "soulsphere_health"),
    *("megasphere_health", "bfg_cells", "species_infight"),
)


def place_in_game(level: LoadedLevel) -> dict[str, int]:
    """Any map that is not named ExMy counts as one of a commercial game, and so does the endless floor."""
    if found := re.fullmatch(r"E(\d+)M(\d+)", level.name):
        return {"episode": int(found[1]), "map": int(found[2])}
    found = re.fullmatch(r"MAP(\d+)", level.name)
    return {"is_commercial": True, "map": int(found[1]) if found else 0}


def _may_interrupt_tests(game: GameTables) -> bool:
    has_kind = any(kind.flags & MF_TOUCHY or kind.flags2 & MF2_RIP for kind in game.kinds.values())
    return has_kind or Action.AddFlags in game.states["action"]


def _game_info(settings: Settings, level: LoadedLevel, game: GameTables, rules: SweptTable) -> SweptTable:
    info, limit = SweptTable(GameInfo, 1), given_or(game.max_health, USUAL_MAX_HEALTH)
    limits_bonuses = np.logical_and(rules.get(0, "max_health_limits_bonuses"), game.max_health is not None)
    info.put(
        0,
        skill=settings.map.skill if settings.map else USUAL_SKILL,
        max_health=np.where(limits_bonuses, USUAL_MAX_HEALTH, limit),
        max_bonus_health=np.where(limits_bonuses, limit, 2 * limit),
        interrupts_tests=_may_interrupt_tests(game),
        helper_type=list(game.kinds).index(game.helper),
        **{name: getattr(game, name) for name in _MISCELLANEOUS},
        **place_in_game(level),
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


def _equip(players: SweptTable, row: int, entry: MobjEntry) -> None:
    if entry.weapons:
        owned = [WEAPON_NAMES.index(name) for name in entry.weapons]
        players.put(
            row, readyweapon=owned[0], weaponowned=players.get(row, "weaponowned") | sum(1 << one for one in set(owned))
        )
    if entry.armor is not None:
        players.put(
            row, armorpoints=entry.armor, armortype=np.sign(entry.armor) + np.greater(entry.armor, GREEN_ARMOR_POINTS)
        )
    for kind, (_, amount) in enumerate(entry.ammo or ()):
        if amount is not None:
            players.template["ammo"][row, kind] = amount
    players.put(
        row, is_god=given_or(entry.god, False), cards=sum(1 << KEYS.index(key) for key in set(entry.keys or ()))
    )


def build_inventory(
    settings: Settings, level: LoadedLevel, game: GameTables, rules: SweptTable, players: list[str]
) -> dict[str, SweptTable]:
    """Gives the tables `game`, `weapons` and `players`."""
    records = _new_players(len(players), game)
    for row, name in enumerate(players):
        if name in settings.mobjs:
            _equip(records, row, settings.mobjs[name])
        changes = settings.kinds.get(settings.mobjs[name].kind if name in settings.mobjs else "player")
        if changes and changes.health is not None:
            records.put(row, health=changes.health)
    return {
        "game": _game_info(settings, level, game, rules),
        "weapons": SweptTable(WeaponInfo, game.weapons),
        "players": records,
    }


def apply_skill(settings: Settings, rules: SweptTable) -> None:
    if settings.map and settings.map.skill == NIGHTMARE:
        rules.put(0, fast_monsters=True, respawn_monsters=True)


def activate_kinds(settings: Settings, kinds: KindBuilder, game: GameTables, tables: dict[str, SweptTable]) -> None:
    """Lets every kind chase, and makes the changes of G_SetFastParms and of P_SpawnMobj."""
    rules, infos, states = tables["rules"], tables["mobjinfo"], tables["states"]
    infos.template["intflags"] |= MIF_CHASES
    if settings.map and settings.map.skill == NIGHTMARE:
        infos.clear("reactiontime")
    if game.species_infight:
        infos.template["projectile_group"] = NONE
    if rules.has_any("has_friends"):
        infos.put(MT.PLAYER, flags=infos.get(MT.PLAYER, "flags") | MF_FRIEND)
    if not rules.has_any("fast_monsters"):
        return
    is_fast = rules.get(0, "fast_monsters")
    for name, row in kinds.rows.items():
        if (speed := kinds.facts[name].fast_speed) is not None:
            infos.put(
                row,
                speed=np.where(
                    is_fast, speed * (FRACUNIT if kinds.facts[name].is_missile else 1), infos.get(row, "speed")
                ),
            )
    for number in game.fast_states:
        tics = states.get(number, "tics")
        keeps_tic = tics == 1 and rules.has_any("has_random_classes")
        states.put(number, tics=np.where(is_fast, tics if keeps_tic else tics >> 1, tics))


def build_game_state(level: LoadedLevel, tables: dict[str, SweptTable]) -> dict[str, SweptTable]:
    """Gives the plain tables that only the whole game has."""
    spawns, states = tables["spawns"].template, tables["states"].template
    line_effects = states["misc1"][states["action"] == Action.LineEffect].astype(np.int16)
    return {
        "line_effects": SweptTable(Int, line_effects),
        "game_state": SweptTable(GameState, 1),
        "side_lists": SweptTable(SideLists, 1),
        "random_seeds": SweptTable(Angle, RANDOM_CLASSES),
        "sound_targets": SweptTable(Int, np.full(len(level.sectors), NONE)),
        "spawn_spots": SweptTable(Int, int(spawns["count"][spawns["kind"] == MT.BOSSTARGET].sum())),
    }


def build_sound_paths(level: LoadedLevel) -> dict[str, SweptTable]:
    """A noise's way depends only on the two sectors of each line, so each pair of neighbours is listed once."""
    pairs, is_blocked, count = np.zeros(0, np.int64), np.zeros(0, bool), len(level.sectors)
    if level.geometry:
        lines = level.geometry.lines
        joins = lines["is_two_sided"] & (lines["back"] != NONE)
        front, back = lines["front"][joins].astype(np.int64), lines["back"][joins].astype(np.int64)
        both_ways = np.append(front * count + back, back * count + front)
        pairs = np.unique(both_ways)
        is_blocked = ~np.isin(pairs, both_ways[np.tile(level.geometry.line_flags[joins] & ML_SOUNDBLOCK == 0, 2)])
    return {
        "sound_paths": SweptTable(SoundPath, packed(SoundPath, sector=pairs % count, is_blocked=is_blocked)),
        "first_sound_paths": SweptTable(Int, np.searchsorted(pairs, np.arange(count + 1) * count)),
    }


def build_boss_actions(info: MapInfo | None, game_info: SweptTable) -> SweptTable:
    """The engine keeps a line's type and tag in 16 bits."""
    actions = info and info.boss_actions
    game_info.put(0, has_boss_actions=actions is not None)
    things, specials, tags = np.array(actions or (), np.int32).reshape(-1, 3).T
    return SweptTable(
        BossAction, packed(BossAction, thing=things, special=specials.astype(np.int16), tag=tags.astype(np.int16))
    )
