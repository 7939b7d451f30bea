"""Working out a plan's template from a scenario's settings."""

from dataclasses import replace

import numpy as np

from ...batch.labels import Labels
from ...batch.swept_table import SweptTable
from ...batch.values import NONE
from ...errors import InputError, SettingError
from ...jit.structs import Int, packed
from ...model import Files
from ..families.doomsday.xg_records import XgCounters, XgLine, XgSector
from ..fast.quiet_sectors import mark_quiet
from ..level.loading import LoadedLevel, endless_floor
from ..level.records import LineState, PointPusher, Sector, SectorDef
from ..ports.loading import PlayersTurn
from ..ports.port import Port
from ..ports.rules import Rules
from ..state.player import Player
from ..state.script import Op, ScatterBox, Setup
from ..state.tally import Tally
from ..state.world import DueEvent
from .build_events import EventBuilder
from .build_game import (
    activate_kinds,
    apply_skill,
    build_boss_actions,
    build_game_state,
    build_inventory,
    build_sound_paths,
)
from .build_goal import goal_fields
from .build_kinds import KindBuilder, cast_roles
from .build_sectors import build_sectors
from .build_spawns import UNKNOWN_KIND, SpawnBuilder
from .build_specials import LiveTables, build_specials, is_live
from .build_unknowns import build_unknowns
from .game_things import with_game_things
from .maps import USUAL_SKILL, load_map
from .numbers import record_in
from .patches import map_infos, patch_port
from .port_features import PortFeatures
from .settings import Settings
from .template import WorldTemplate, bucket_mask, pools_for
from .xg.build_tables import XgUnknowns, build_xg
from .xg.definitions import gather_types
from .xg.settings import Xg

MOST_LATER_THINKERS = 65_536  # A world may gain so many mobjs and movers, beside the missiles that have rows.
SPARE_IN_A_FIGHT = 32  # The game starts with room for so many puffs and missiles, and more on a fuller map.
SMALLEST_CROWD = 500  # With fewer mobjs, deferring moves would not pay for compiling another family.
STANDING_THINKERS = 2  # One stands for the pushers, and one for the friction lines.


def _rules(settings: Settings, level: LoadedLevel, features: PortFeatures) -> SweptTable:
    rules = SweptTable(Rules, 1)
    rules.put(0, **features.port.rules)
    rules.put(0, **level.rules)
    for name, value in settings.options.items():
        rules.put(0, **features.rules_of_option(f"options.{name}", name, value))
    return rules


def _setup(
    settings: Settings, level: LoadedLevel, sectors: np.ndarray, rules: SweptTable, ops: np.ndarray, live: LiveTables
) -> SweptTable:
    setup = SweptTable(Setup, 1)
    has_sector_pushes = (sectors["has_conveyor"] | sectors["has_wind"] | sectors["has_current"]).any()
    may_gain_friction = Op.SECTOR_FRICTION in ops or live.may_gain_friction
    has_friction = may_gain_friction or (sectors["has_friction"] | sectors["has_old_friction"]).any()
    setup.put(
        0,
        tics=settings.tics,
        seed=settings.seed,
        plays_game=bool(settings.game),
        pinned_random=NONE if settings.random is None else settings.random,
        stores_friction=has_friction and (Op.OPTION in ops or rules.has_any("players_store_friction")),
        has_pushers=has_sector_pushes or len(level.point_pushers) > 0 or live.has_point_pushers,
        needs_view=bool(settings.game) or (sectors["has_wind"] & sectors["has_water"]).any(),
    )
    if settings.goal:
        setup.put(0, **goal_fields(settings.goal, level))
    return setup


def _can_defer_moves(port: Port, level: LoadedLevel, setup: SweptTable, events: np.ndarray, mobjs: int) -> bool:
    """A monster that chases takes a step every few tics, so it has no moves to defer."""
    chasers = events["count"][events["op"] == Op.CHASE].sum()
    is_plain = level.record["is_endless"][0] and not (setup.has_any("has_pushers") or setup.has_any("has_goal"))
    return port.family == "doom" and mobjs >= max(SMALLEST_CROWD, 4 * chasers) and is_plain


def _notes_on_jumping(port: Port, rules: SweptTable, steps: SweptTable) -> list[str]:
    if not steps.largest("jump") or port.rules.get("jumping_is_allowed") or rules.largest("jumping_is_allowed"):
        return []
    allowing = [
        f"options.{name} is {str(value).lower()}"
        for name, binding in port.options.items()
        for value in (False, True)
        if binding.rules(value).get("jumping_is_allowed")
    ]
    return [f"In {port.name} the jump key does nothing unless {way}." for way in allowing[:1]]


def _mobj_count(spawns: SweptTable, labels: Labels, kinds: KindBuilder) -> int:
    """Counts the mobjs that a scenario asks for, and the items that they could drop."""
    unlabelled = int((spawns.template["label"] == NONE).sum())
    return len(labels.names) + unlabelled + sum(kinds.facts[kind].drop is not None for kind in labels.kinds)


def _player_names(spawns: SweptTable, labels: Labels, kinds: KindBuilder) -> list[str]:
    is_named_doll = spawns.template["is_doll"] & (spawns.template["label"] != NONE)
    dolls = {labels.names[label] for label in spawns.template["label"][is_named_doll]}
    bodies = (name for name, kind in zip(labels.names, labels.kinds, strict=True) if kinds.facts[kind].is_player)
    return [name for name in bodies if name not in dolls]


def _line_states(level: LoadedLevel) -> SweptTable:
    specials = level.tables["lines"]["special"] if level.count("lines") else np.zeros(0, np.int32)
    return SweptTable(LineState, packed(LineState, special=specials[specials != 0]))


def _tallies(port: Port, labels: Labels) -> SweptTable:
    tallies = SweptTable(record_in(port, Tally), len(labels.names))
    tallies.template["mobj"] = NONE
    return tallies


def _xg_state(types: dict[str, SweptTable], level: LoadedLevel) -> dict[str, SweptTable]:
    """Gives the tables of XG that change in play."""
    line_count = len(types["first_xg_lines"].template)
    sector_count = len(level.sectors) * bool(line_count or len(types["sector_types"].template))
    sizes = {
        "xg": (XgCounters, 1),
        "xg_lines": (XgLine, line_count),
        "xg_sectors": (XgSector, sector_count),
        "xg_turns": (Int, sector_count),
    }
    return {name: SweptTable(*size) for name, size in sizes.items()}


def build_template(
    settings: Settings,
    port: Port,
    files: Files,
    *,
    lenient: bool,
    level: LoadedLevel | None = None,
) -> WorldTemplate:
    """`level` takes the place of the one that the settings give."""
    features, labels, notes = PortFeatures(port, lenient), Labels(), []
    game = patch_port(settings.map, features, files, notes)
    cast_roles(settings, features)
    level = level or (load_map(settings.map, files, port) if settings.map else endless_floor())
    if level.loading and (family := level.loading.family):
        if settings.game and not lenient:
            raise SettingError("game", f"{level.title} is in Hexen's numbering, which runs only with game = false.")
        port, features.port = replace(port, family=family), replace(features.port, family=family)
    if settings.game and not features.has("game", "weapons and active monsters", lambda port: port.is_game_port):
        settings = settings.model_copy(update={"game": False})
    for problem in game.problems if settings.game else ():
        raise InputError(problem)
    if has_specials := bool(settings.game) or is_live(settings, features.port, level):
        family = "game" if settings.game else "live"
        port, features.port = replace(port, family=family), replace(features.port, family=family)
    kinds, rules = (
        KindBuilder(features.port, settings.kinds, game, whole=has_specials),
        _rules(settings, level, features),
    )
    if settings.game:
        apply_skill(settings, rules)
        level = with_game_things(level, rules.largest("helper_dogs"))
    sectors = build_sectors(settings, level, features, rules)
    live = build_specials(settings, level, port.loading, sectors) if has_specials else LiveTables()
    spawner = SpawnBuilder(settings, features, level, kinds, labels, notes)
    spawns, spawn_keys, steps = spawner.build()
    is_player = np.array([kinds.facts[name].is_player for name in kinds.rows])[spawns.template["kind"]]
    xg_types, xg_notes, xg_unknowns = {}, [], XgUnknowns()
    if (settings.xg and features.can("xg", "xg")) or "xg" in port.abilities:
        types = gather_types(settings.xg or Xg(), level, files, has_gravity="gravity" in settings.options)
        xg_types, xg_notes, xg_unknowns = build_xg(
            types, settings.map.skill if settings.map else USUAL_SKILL, level, sectors
        )
    unknowns = build_unknowns(settings, port, spawner, spawns.template, xg_unknowns)
    events = EventBuilder(settings, features, kinds, labels, sectors, level, bool(is_player.any())).build(
        unknowns.events
    )
    mobjs, players, ops = (
        _mobj_count(spawns, labels, kinds),
        _player_names(spawns, labels, kinds),
        events.template["op"],
    )

    mobjs += live.spare_mobjs + (SPARE_IN_A_FIGHT + mobjs // 4 if settings.game else 0)
    setup = _setup(settings, level, sectors.template, rules, ops, live)
    if _can_defer_moves(port, level, setup, events.template, mobjs):
        port = replace(port, family="crowd")
    late_spawns = (is_player & ~spawns.template["is_doll"]).sum() * (port.loading.players_turn is PlayersTurn.LAST)
    setup.put(0, bucket_mask=bucket_mask(mobjs), late_spawns=late_spawns)
    setup.put(0, most_later_thinkers=MOST_LATER_THINKERS + len(labels.names))
    tables = kinds.tables(is_game=bool(settings.game)) | {
        "setup": setup,
        "rules": rules,
        "spawns": spawns,
        "steps": steps,
        "events": events,
    }
    plain = {
        "players": SweptTable(Player, max(len(players), int(is_player.any()))),  # The map's own player may have no row.
        "point_pushers": SweptTable(PointPusher, level.point_pushers),
        "due_events": SweptTable(DueEvent, len(ops)),
    }
    other = {"tallies": _tallies(port, labels), **live.other}
    if xg_types:
        tables, xg_tables = tables | xg_types, _xg_state(xg_types, level)
        other["xg"] = xg_tables.pop("xg")  # These counters only say when XG last ran, and when it must run again.
        plain, notes = plain | xg_tables, notes + xg_notes
    mark_quiet(sectors)
    tables, plain = tables | unknowns.constant, plain | unknowns.plain
    setup.put(0, has_unknown_things=UNKNOWN_KIND in kinds.rows, unknown_kind=kinds.rows.get(UNKNOWN_KIND, NONE))
    tables |= {
        "scatter_boxes": SweptTable.of(ScatterBox, spawner.scatter_boxes),
        "sectors": sectors.part(Sector),
        "sector_defs": sectors.part(SectorDef),
        "line_states": _line_states(level),
    }
    if has_specials:
        tables |= live.constant | build_inventory(settings, level, game, rules, players or [""] * int(is_player.any()))
        plain |= live.plain | {name: tables[name] for name in ("players", "sectors", "line_states")}
    if settings.game:
        activate_kinds(settings, kinds, game, tables)
        tables["boss_actions"] = build_boss_actions(map_infos(settings.map, files).get(level.name), tables["game"])
        tables |= build_sound_paths(level)
        plain |= build_game_state(level, tables)
    plain |= {name: tables[name] for name, op in (("rules", Op.OPTION), ("sectors", Op.SECTOR_FRICTION)) if op in ops}
    thinkers = mobjs + STANDING_THINKERS + sum(live.pools.values())
    return WorldTemplate(
        port=port,
        level=level,
        tables=tables | plain | other,
        plain_tables=tuple(plain),
        other_tables=tuple(other),
        pools=live.pools | pools_for(mobjs, thinkers, tracks_sectors=sectors.has_any("is_tracked")),
        can_share_scenery=not (port.has_real_lengths or settings.game),
        labels=labels,
        kind_names=list(kinds.rows),
        spawn_keys=spawn_keys,
        player_names=players,
        player_class=port.class_in(settings.options),
        ignored=features.ignored,
        notes=notes + level.notes + _notes_on_jumping(port, rules, steps),
    )
