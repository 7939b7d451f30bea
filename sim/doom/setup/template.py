"""Everything that a batch of worlds is made from, worked out from a scenario's settings."""

from dataclasses import dataclass

import numpy as np

from ...batch.labels import Labels
from ...batch.swept_table import SweptTable
from ...batch.values import NONE
from ...model import Files
from ..fixed import BLOCK_SHIFT, WIDEST_CORPSE, fixed
from ..level.loading import LoadedLevel, endless_floor
from ..ports.loading import PlayersTurn
from ..ports.port import Port
from ..ports.rules import Rules
from ..state import Op, Setup
from .build_events import EventBuilder
from .build_kinds import KindBuilder, cast_roles
from .build_sectors import build_sectors
from .build_spawns import SpawnBuilder
from .maps import USUAL_SKILL, load_map
from .port_features import PortFeatures
from .settings import Settings
from .xg.build_tables import build_xg
from .xg.definitions import gather_types
from .xg.settings import Xg


@dataclass(frozen=True)
class WorldTemplate:
    port: Port
    level: LoadedLevel
    sheets: dict[str, SweptTable]  # by the field of `World` that points to each
    frames: np.ndarray
    labels: Labels
    spawn_keys: list[str]
    mobj_capacity: int
    player_names: list[str]
    ignored: list[str]
    notes: list[str]

    def setup(self, field: str) -> int:
        return int(self.sheets["setup"].largest(field))

    def count(self, sheet: str) -> int:
        return len(self.sheets[sheet].template) if sheet in self.sheets else 0

    @property
    def dial_count(self) -> int:
        is_needed = (self.sheets["events"].template["op"] == Op.SECTOR_FRICTION).any()
        return int(self.sheets["sectors"].largest("dial")) + 1 if is_needed else 0


def _rules(settings: Settings, abilities: PortFeatures) -> SweptTable:
    rules = SweptTable(Rules, 1)
    rules.put(0, **abilities.port.rules)
    for name, value in settings.options.items():
        rules.put(0, **abilities.rules_of_option(f"options.{name}", name, value))
    return rules


def _touched_share(level: LoadedLevel, sectors: np.ndarray, radius: int) -> int:
    """A bound on the tracked sectors that one box can touch: its centre's, and those of the blocks under it."""
    tracked = int(sectors["is_tracked"].sum())
    if tracked <= 1:
        return tracked
    lines, listed, blocks = level.tables["lines"], level.tables["bundles"]["line"], level.tables["blocks"]
    is_tracked = np.append(sectors["is_tracked"], False).astype(np.int64)  # so that NONE is not
    sides = np.append(is_tracked[lines["front"]] + is_tracked[lines["back"]], 0)
    before = np.append(0, np.cumsum(sides[listed].sum(axis=1)))
    busiest_block = int((before[blocks["end_bundle"]] - before[blocks["first_bundle"]]).max())
    return min(tracked, 1 + busiest_block * ((2 * radius >> BLOCK_SHIFT) + 2) ** 2)


def _setup(settings: Settings, level: LoadedLevel, sectors: np.ndarray, radius: int, mobjs: int) -> SweptTable:
    setup = SweptTable(Setup, 1)
    has_sector_pushes = (sectors["has_conveyor"] | sectors["has_wind"] | sectors["has_current"]).any()
    setup.put(
        0,
        tics=settings.tics,
        seed=settings.seed,
        pinned_random=NONE if settings.random is None else settings.random,
        touched_share=_touched_share(level, sectors, radius),
        bucket_mask=(1 << (mobjs // 8).bit_length()) - 1,
        has_friction=(sectors["has_friction"] | sectors["has_old_friction"]).any(),
        has_pushers=has_sector_pushes or len(level.point_pushers) > 0,
        has_triggers=level.has_triggers,
        needs_view=(sectors["has_wind"] & sectors["has_water"]).any(),
    )
    if settings.goal:
        setup.put(0, has_goal=True, **{edge: fixed(place) for edge, place in settings.goal})
    return setup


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


def _mobj_capacity(spawns: SweptTable, labels: Labels, bestiary: KindBuilder) -> int:
    unlabelled = int((spawns.template["label"] == NONE).sum())
    return len(labels.names) + unlabelled + sum(bestiary.facts[kind].drop is not None for kind in labels.kinds)


def _player_names(spawns: SweptTable, labels: Labels, bestiary: KindBuilder) -> list[str]:
    dolls = {labels.names[label] for label in spawns.template["label"][spawns.template["is_doll"]]}
    bodies = (name for name, kind in zip(labels.names, labels.kinds, strict=True) if bestiary.facts[kind].is_player)
    return [name for name in bodies if name not in dolls]


def _add_xg(sheets: dict[str, SweptTable], settings: Settings, level: LoadedLevel, files: Files) -> list[str]:
    """Gives the notes on it."""
    skill = settings.map.skill if settings.map else USUAL_SKILL
    xg_sheets, notes = build_xg(gather_types(settings.xg or Xg(), level, files), skill, level, sheets["sectors"])
    sheets |= xg_sheets
    sheets["setup"].put(0, has_triggers=level.has_triggers or len(sheets["first_xg_lines"].template) > 0)
    return notes


def build_template(
    settings: Settings, port: Port, files: Files, *, lenient: bool, level: LoadedLevel | None = None
) -> WorldTemplate:
    """`level` takes the place of the one that the settings give."""
    abilities, labels, notes = PortFeatures(port, lenient), Labels(), []
    cast_roles(settings, abilities)
    bestiary = KindBuilder(port, settings.kinds)
    rules = _rules(settings, abilities)
    level = level or (load_map(settings.map, files, port) if settings.map else endless_floor())
    sectors = build_sectors(settings, level, abilities, rules)
    spawns, spawn_keys, steps = SpawnBuilder(settings, abilities, level, bestiary, labels, notes).build()
    events = EventBuilder(settings, abilities, bestiary, labels, sectors).build()
    kinds, frames = bestiary.tables()

    capacity, players = _mobj_capacity(spawns, labels, bestiary), _player_names(spawns, labels, bestiary)
    widest = WIDEST_CORPSE if rules.largest("corpses_stay_solid") else int(kinds.largest("radius"))
    setup = _setup(settings, level, sectors.template, widest, capacity)
    setup.put(0, late_mobjs=len(players) * (port.loading.players_turn is PlayersTurn.LAST))
    sheets = {
        "setup": setup,
        "first_rules": rules,
        "sectors": sectors,
        "kinds": kinds,
        "spawns": spawns,
        "steps": steps,
        "events": events,
    }
    if (settings.xg and abilities.can("xg", "xg")) or "xg" in port.abilities:
        notes += _add_xg(sheets, settings, level, files)
    notes += level.notes + _notes_on_jumping(port, rules, steps)
    return WorldTemplate(port, level, sheets, frames, labels, spawn_keys, capacity, players, abilities.ignored, notes)
