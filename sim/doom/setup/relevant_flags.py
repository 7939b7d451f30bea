"""Which of a port's on/off options can matter in a scenario, so that a sweep of them all is small enough to run."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from ...model import Files
from ..formats.things import PLAYER_START, SKILL_BITS
from ..info.tables import UNPATCHED
from ..level.line_actions import line_types
from ..level.loading import endless_floor
from ..ports.port import Port
from ..ports.readers import MapFormat
from ..state.specials import Effect, Trigger
from .build_kinds import ROLES, STAND_IN
from .maps import load_map
from .patches import game_tables, map_infos, plays_doom
from .player_input import DemoInput
from .settings import Floor, Settings

NIGHTMARE, BOSS_TAGS = 5, (666, 667)
MODES = ("fast_monsters", "respawn_monsters", "demo_insurance")  # These choose the game, and not how it is emulated.

# Each option can matter only if the scenario has all of these, which are properties of `Ingredients`. An option that is
# in none of the three tables always counts.
GAME_FLAGS: Mapping[str, tuple[str, ...]] = {
    "weapon_recoil": ("game", "firing"),
    "monster_backing": ("game", "monsters"),
    "help_friends": ("game", "monsters"),
    "dog_jumping": ("game", "dogs"),
    "comp_vile": ("game", "archviles", "moving_planes"),
    "comp_pain": ("game", "pain_elementals"),
    "comp_skull": ("game", "pain_elementals", "lines"),
    "comp_respawn": ("game", "respawning", "monsters"),
    "comp_666": ("game", "episode_end", "monsters"),
    "comp_friendlyspawn": ("game", "patches"),
}
FLAGS_OF_SPECIALS: Mapping[str, tuple[str, ...]] = {
    "monster_avoid_hazards": ("monsters", "moving_ceilings"),
    "comp_zombie": ("exits",),
    "comp_telefrag": ("monsters", "teleports"),
    "comp_model": ("moving_planes",),
    "comp_zerotags": ("untagged_lines",),
    "comp_floors": ("moving_planes",),
    "comp_stairs": ("stairs",),
    "comp_doorstuck": ("monsters", "doors_for_monsters"),
    "comp_doorlight": ("game", "lit_doors"),
    "comp_maxhealth": ("patches",),
}
# Without the game these are always swept, so that a scenario keeps the runs that it has always had.
FLAGS_OF_MOVEMENT: Mapping[str, tuple[str, ...]] = {
    "variable_friction": ("friction",),
    "allow_pushers": ("pushers",),
    "old_sector_types": ("old_friction",),
    **dict.fromkeys(("monster_friction", "partial_ice_step"), ("friction", "monsters")),
    **dict.fromkeys(("monsters_remember", "monster_infighting", "comp_pursuit"), ("monsters",)),
    **dict.fromkeys(("monkeys", "comp_dropoff", "comp_falloff", "comp_ledgeblock"), ("lines",)),
    "comp_staylift": ("monsters", "lifts"),
    "comp_soul": ("lost_souls",),
    "comp_reservedlineflag": ("reserved_flags",),
    "comp_voodooscroller": ("dolls",),
}
_PLANE_EFFECTS = (*range(Effect.DOOR, Effect.ELEVATOR + 1), *range(Effect.DONUT, Effect.CEILING_OR_FLOOR + 1))
_CEILING_EFFECTS = (Effect.CEILING, Effect.CRUSHER, Effect.ELEVATOR, Effect.CEILING_AND_FLOOR, Effect.CEILING_OR_FLOOR)


class Ingredients:
    """What a scenario has, or may come to have. A patch can turn any kind into any other."""

    def __init__(self, settings: Settings, port: Port, files: Files) -> None:
        self._settings, self._port, self._files = settings, port, files
        self._level = level = load_map(settings.map, files, port) if settings.map else endless_floor()
        floor, sectors = settings.floor or Floor(), level.sectors
        self.game, self.lines = bool(settings.game) and port.is_game_port, settings.map is not None
        tables = game_tables(settings.map, files) if plays_doom(port) else UNPATCHED
        has_own_kinds = any(facts is not UNPATCHED.kinds.get(name) for name, facts in tables.kinds.items())
        has_own_states = not np.array_equal(tables.states["action"], UNPATCHED.states["action"])
        self.patches = has_own_kinds or has_own_states or tables.max_health is not None
        self.old_friction = sectors["has_old_friction"].any()
        has_surface = floor.surface not in (None, "normal") or (floor.length, floor.friction) != (None, None)
        self.friction = has_surface or self.old_friction or sectors["has_friction"].any()
        self.friction |= bool(settings.map and settings.map.lengths)
        has_pushers = (sectors["has_wind"] | sectors["has_current"]).any() or len(level.point_pushers)
        self.pushers, self.lifts = has_pushers or floor.wind or floor.current, sectors["is_lift"].any()
        self.reserved_flags = self.lines and level.tables["lines"]["has_reserved_flag"].any()
        self.dolls = np.count_nonzero(level.things["type"] == PLAYER_START) > 1
        self.episode_end = level.name.startswith("E") and level.name.endswith("M8")
        self.respawning = settings.options.get("respawn_monsters") or (settings.map and settings.map.skill == NIGHTMARE)
        inputs = [entry.input for entry in settings.mobjs.values()]
        self.firing = any(isinstance(one, DemoInput) or any(step.fire for step in one) for one in inputs)
        self.archviles, self.pain_elementals = self._has_kind("arch_vile"), self._has_kind("pain_elemental")
        self.lost_souls = self._has_kind("lost_soul") or self.pain_elementals
        self.dogs = self._has_kind("dog") or settings.options.get("player_helpers")
        has_monsters = any(port.kinds[name].is_monster for name in self._kinds if name in port.kinds)
        self.monsters = has_monsters or self.dogs or self.archviles
        self._read_specials()

    @cached_property
    def _kinds(self) -> set[str]:
        settings, port, things = self._settings, self._port, self._level.things
        named = {entry.kind for entry in settings.mobjs.values()} | {
            one.like for one in settings.kinds.values() if one.like
        }
        kinds = {port.roles.get(name, port.roles[STAND_IN]) if name in ROLES else name for name in named}
        if settings.map and settings.map.things is not False:
            numbers = set(things["type"][things["skills"] & SKILL_BITS[settings.map.skill] != 0].tolist())
            facts = ({**UNPATCHED.kinds, **port.kinds} if self.game else port.kinds).items()
            kinds |= {
                name for name, one in facts if one.number in numbers and (settings.has_monsters or not one.is_monster)
            }
        return kinds

    def _has_kind(self, name: str) -> bool:
        return name in self._kinds or self.patches or "monster_spawner" in self._kinds

    def _read_specials(self) -> None:
        settings, geometry, sectors = self._settings, self._level.geometry, self._level.sectors
        known = line_types(has_boom_types=self._port.loading.has_extended_triggers, has_walk_over_crushers=True)
        types, tags, acts = known[:0], np.zeros(0), False
        if geometry and settings.map and settings.map.specials and self._port.is_game_port:
            special, acts = geometry.lines["special"], geometry.numbering is MapFormat.DOOM
            types, tags = known[special * ((special > 0) & (special < len(known)) & acts)], geometry.line_tags
        info = map_infos(settings.map, self._files).get(self._level.name) if acts and self.game else None
        may_do_anything = acts and self.game and (self.patches or bool(info and info.boss_actions))

        def has(*effects: int) -> bool:
            return may_do_anything or bool(np.isin(types["effect"], effects).any())

        moves_by_itself = sectors["door_tic"].any() or (self.game and np.isin(sectors["tag"], BOSS_TAGS).any())
        is_set = any(event.op == "set_sector" for event in settings.events)
        self.moving_planes = has(*_PLANE_EFFECTS) or (acts and moves_by_itself) or is_set
        self.moving_ceilings, self.stairs = has(*_CEILING_EFFECTS), has(Effect.STAIRS)
        self.exits = has(Effect.EXIT, Effect.SECRET_EXIT)
        self.teleports = has(*range(Effect.TELEPORT, Effect.LINE_TELEPORT + 1)) or "monster_spawner" in self._kinds
        self.untagged_lines = (types["needs_tag"] & (types["effect"] != Effect.NONE) & (tags == 0)).any()
        self.doors_for_monsters = (types["for_others"] & (types["trigger"] == Trigger.USE)).any()
        self.lit_doors = (types["is_manual"] & (types["effect"] == Effect.DOOR) & (tags != 0)).any()


def relevant_flags(flags: list[str], settings: Settings, port: Port, files: Files) -> list[str]:
    ingredients = Ingredients(settings, port, files)
    needs = {**GAME_FLAGS, **FLAGS_OF_SPECIALS, **(FLAGS_OF_MOVEMENT if ingredients.game else {})}
    return [
        name for name in flags if name not in MODES and all(getattr(ingredients, one) for one in needs.get(name, ()))
    ]
