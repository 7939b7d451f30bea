"""The tables of a world in which the player has an inventory, and of one that plays the whole game."""

import re
from dataclasses import dataclass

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
from ..state.game import BossAction, GameState, SideLists
from ..state.game_info import AM_CLIP, WP_FIST, WP_PISTOL, GameInfo, WeaponInfo
from ..state.info import Action
from ..state.player import Player
from ..state.world import RANDOM_CLASSES
from .build_kinds import KindBuilder
from .maps import USUAL_SKILL
from .settings import KEYS, MobjEntry, Settings

USUAL_MAX_HEALTH = GREEN_ARMOR_POINTS = 100
NIGHTMARE = 5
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
    attackrange: int = 0  # No load resets this, and the smoke of a revenant's missile goes by it.
    line_effects: np.ndarray | None = None  # A_LineEffect spends a line for the rest of the game.


def place_in_game(level: LoadedLevel) -> dict[str, int]:
    """Any map that is not named ExMy counts as one of a commercial game, and so does the endless floor."""
    if found := re.fullmatch(r"E(\d+)M(\d+)", level.name):
        return {"episode": int(found[1]), "map": int(found[2])}
    found = re.fullmatch(r"MAP(\d+)", level.name)
    return {"is_commercial": True, "map": int(found[1]) if found else 0}


def _may_interrupt_tests(game: GameTables) -> bool:
    has_kind = any(kind.flags & MF_TOUCHY or kind.flags2 & MF2_RIP for kind in game.kinds.values())
    return has_kind or Action.AddFlags in game.states["action"]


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
    "deltaviewheight",
)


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
    settings: Settings, level: LoadedLevel, game: GameTables, rules: SweptTable, players: list[str], start: LevelStart
) -> dict[str, SweptTable]:
    """Gives the tables `game`, `weapons` and `players`."""
    records = _new_players(len(players), game)
    if start.player is not None:
        for name in CARRIED:
            records.template[name][0] = start.player[name]
    for row, name in enumerate(players):
        if name in settings.mobjs:
            _equip(records, row, settings.mobjs[name])
        changes = settings.kinds.get(settings.mobjs[name].kind if name in settings.mobjs else "player")
        if changes and changes.health is not None and start.player is None:
            records.put(row, health=changes.health)
    return {
        "game": _game_info(settings, level, game, rules, start),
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


def build_game_state(level: LoadedLevel, tables: dict[str, SweptTable], start: LevelStart) -> dict[str, SweptTable]:
    """Gives the plain tables that only the whole game has."""
    spawns, seeds = tables["spawns"].template, SweptTable(Angle, RANDOM_CLASSES)
    if start.random_seeds is not None:
        seeds.template[...] = start.random_seeds
    states = tables["states"].template
    line_effects = states["misc1"][states["action"] == Action.LineEffect].astype(np.int16)
    return {
        "line_effects": SweptTable(Int, given_or(start.line_effects, line_effects)),
        "game_state": SweptTable.of(GameState, [{"attackrange": start.attackrange}]),
        "side_lists": SweptTable(SideLists, 1),
        "random_seeds": seeds,
        "sound_targets": SweptTable(Int, np.full(len(level.sectors), NONE)),
        "spawn_spots": SweptTable(Int, int(spawns["count"][spawns["kind"] == MT.BOSSTARGET].sum())),
    }


def build_boss_actions(info: MapInfo | None, game_info: SweptTable) -> SweptTable:
    """The engine keeps a line's type and tag in 16 bits."""
    actions = info and info.boss_actions
    game_info.put(0, has_boss_actions=actions is not None)
    things, specials, tags = np.array(actions or (), np.int32).reshape(-1, 3).T
    return SweptTable(
        BossAction, packed(BossAction, thing=things, special=specials.astype(np.int16), tag=tags.astype(np.int16))
    )
