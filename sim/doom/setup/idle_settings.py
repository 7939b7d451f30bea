"""Finds the settings that a scenario gives, but that cannot change its rows, and says why.

Every reason here is certain from the settings alone. A setting that merely happens to change nothing, such as a flag
about ledges on a map whose ledges nobody reaches, is a result and is not reported.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ...batch.values import Value
from ...model import IdleSetting
from ..info.kinds import KindFacts
from ..ports.options import OPTIONS
from ..ports.port import Port
from .build_kinds import ROLES, STAND_IN
from .player_input import DemoInput, Step
from .relevant_flags import FLAGS_OF_SPECIALS, GAME_FLAGS
from .settings import EventEntry, Floor, MobjEntry, Settings

# For each rule, the value that makes some settings idle, and those settings.
_FRICTION_KEYS = ("floor.length", "floor.surface", "floor.friction", "map.lengths", "options.old_sector_types")
_SWITCHED_OFF_BY = {
    ("variable_friction", False): _FRICTION_KEYS,
    ("friction_is_suspended", True): (*_FRICTION_KEYS, "options.variable_friction"),
    ("allow_pushers", False): ("floor.wind", "floor.current"),
    ("jumping_is_allowed", False): ("options.jump_speed", "options.player-jump-power"),
    ("walkers_feel_friction", False): ("options.partial_ice_step",),
}
_MONSTER_OPTIONS = (
    *("monster_friction", "compat_mbfmonstermove", "partial_ice_step", "monster_gravity", "monsters_remember"),
    *("monster_infighting", "comp_staylift", "comp_pursuit", "comp_soul", "comp_doorstuck", "compat_dropoff"),
)
_SPECIALS_OPTIONS = (
    *("comp_floors", "comp_model", "comp_stairs", "comp_zerotags", "comp_doorlight", "comp_doorstuck"),
    *("comp_telefrag", "comp_zombie", "monster_avoid_hazards"),
)
_MAP_OPTIONS = (  # These concern lines, ledges, sector types, deep water or voodoo dolls.
    *("old_sector_types", "comp_reservedlineflag", "comp_staylift", "comp_voodooscroller", "comp_falloff", "falloff"),
    *("compat_ravenscroll", "compat_pointonline", "game-corpse-sliding", "player_bobbing"),
    *_SPECIALS_OPTIONS,
)
_LEDGE_OPTIONS = (  # These hold back mobjs other than players, at ledges or at the edges of things.
    *("monkeys", "comp_dropoff", "comp_ledgeblock", "compat_crossdropoff", "dropoff"),
    "game-objects-neverhangoverledges",
)
_JUMP_OPTIONS = ("jump_speed", "player-jump-power", "jump", "player-jump", "sv_nojump")
_STARTING_OPTIONS = ("frozen_tics", "compat_badangles")  # The engine reads these only when it spawns the player.
_GAME_OPTIONS = (*GAME_FLAGS, "respawn_monsters", "demo_insurance", "player_helpers", "friend_distance")
_SPECIALS_OPTIONS = tuple(name for name in FLAGS_OF_SPECIALS if name not in ("comp_maxhealth", "comp_telefrag"))
_AFTER_THE_END = "the run ends first"


@dataclass
class _Finder:
    settings: Settings
    port: Port

    def _rules_of(self, option: str, value: Value) -> dict[str, Value]:
        binding = self.port.options.get(option)
        return binding.rules(OPTIONS[option].to_rule(value)) if binding else {}

    def _cast(self, kind: str) -> str:
        return self.port.roles.get(kind, self.port.roles[STAND_IN]) if kind in ROLES else kind

    def _facts(self, kind: str) -> KindFacts | None:
        """Gives the port's own kind on which this one is based, or None for a plain block."""
        changes = self.settings.kinds.get(kind)
        return self.port.kinds.get(self._cast(changes.like if changes and changes.like else kind))

    @cached_property
    def _has_map_things(self) -> bool:
        """Says whether the map may have monsters, which in a game things other than monsters can spawn too."""
        return bool(self.settings.map and (self.settings.map.things or self.settings.has_monsters or self._is_game))

    @cached_property
    def _is_game(self) -> bool:
        return bool(self.settings.game) and self.port.is_game_port

    @cached_property
    def _has_only_players(self) -> bool:
        kinds = (self._facts(entry.kind) for entry in self.settings.mobjs.values())
        return not self._has_map_things and all(facts and facts.is_player for facts in kinds)

    @cached_property
    def _population_keys(self) -> tuple[str, ...]:
        return ("game", "map.things", "map.monsters", *(f"mobjs.{name}.kind" for name in self.settings.mobjs))

    def _switched_off(self) -> Iterator[IdleSetting]:
        """An option that an event changes may be on for a part of the run, so it switches nothing off."""
        changed = {rule for one in self.settings.events if one.name for rule in self._rules_of(one.name, one.value)}
        values = self.port.defaults() | self.settings.options
        # The options that are given come last, since the last to set a rule decides it.
        names = [*(name for name in self.port.options if name not in self.settings.options), *self.settings.options]
        rules = {rule: (name, value) for name in names for rule, value in self._rules_of(name, values[name]).items()}
        lengths = [f"map.lengths.{tag}" for tag in self.settings.map.lengths] if self.settings.map else []
        for (rule, off), keys in _SWITCHED_OFF_BY.items():
            if rule in rules and rule not in changed and bool(rules[rule][1]) == off:
                option = rules[rule][0]
                reason = f"options.{option} is {str(bool(values[option])).lower()}"
                for key in (*keys, *(lengths if "map.lengths" in keys else ())):
                    if key != "map.lengths" and not self._acts_regardless(key):
                        yield IdleSetting(key, reason, (f"options.{option}",))

    def _acts_regardless(self, key: str) -> bool:
        """Ordinary floor needs no switch, and neither does Heretic's own ice, which is a sector type."""
        floor = self.settings.floor or Floor()
        if key in _FRICTION_KEYS and floor.move_factor is not None:
            return True  # The surface decides whether that move factor is also the one of ordinary floor.
        is_own_ice = floor.surface == "ice" and self.port.loading.ice is not None
        return key == "floor.surface" and (floor.surface == "normal" or is_own_ice)

    def _reasons_against(self, option: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Gives each reason why an option is idle wherever it is set, with the keys that could remove that reason."""
        floor, is_endless = self.settings.floor, not self.settings.map
        if not self.port.options[option].has_effect:
            yield "what the engine does with that is not simulated", ()
        if option in _MONSTER_OPTIONS and self._has_only_players:
            yield "there are no monsters", self._population_keys
        if option == "gameversion" and is_endless and self._has_only_players:
            yield "there are no monsters or teleporters", (*self._population_keys, "map")
        if option in _SPECIALS_OPTIONS and self.settings.map and not self.settings.map.specials:
            yield "map.specials is false", ("map.specials",)
        if option in _LEDGE_OPTIONS and is_endless and self._has_only_players and not self.settings.kinds:
            yield "there are no monsters", (*self._population_keys, "map", "kinds")
        if option in _GAME_OPTIONS and not self._is_game:
            yield "game is not true", ("game",)
        if (
            option in _MAP_OPTIONS + _SPECIALS_OPTIONS
            and is_endless
            and not (option == "player_bobbing" and self._is_game)
        ):
            yield "the endless floor has none of what that concerns", ("map", "game")
        if (
            option in _SPECIALS_OPTIONS
            and self.settings.map
            and not self.settings.map.specials
            and not self.settings.events
        ):
            yield "map.specials is false", ("map.specials", "events")
        if option == "allow_pushers" and is_endless and not (floor and (floor.wind or floor.current)):
            yield "the floor has no wind or current", ("map", "floor.wind", "floor.current")
        if option == "variable_friction" and is_endless and not self._has_friction():
            yield "the floor is ordinary", ("map", *_FRICTION_KEYS)

    def _has_friction(self) -> bool:
        floor = self.settings.floor
        is_set = floor and (floor.surface not in (None, "normal") or (floor.length, floor.friction) != (None, None))
        return bool(is_set) or any(event.op == "sector_friction" for event in self.settings.events)

    def _options(self) -> Iterator[IdleSetting]:
        given = {name: self._rules_of(name, value) for name, value in self.settings.options.items()}
        names = [name for name in given if name in self.port.options]
        for position, name in enumerate(names):
            yield from (IdleSetting(f"options.{name}", *reason) for reason in self._reasons_against(name))
            for later in names[position + 1 :]:
                if given[name] and given[name].keys() <= given[later].keys():
                    yield IdleSetting(f"options.{name}", f"options.{later} sets the same thing")

    def _replaced_options(self) -> Iterator[IdleSetting]:
        floor, loading = self.settings.floor or Floor(), self.port.loading
        has_own_floors = loading.has_control_lines or loading.ice or "xg" in self.port.abilities
        if floor.friction is not None and not has_own_floors:
            yield IdleSetting("options.base_friction", "floor.friction replaces it", ("floor.friction",))
        percentage = "server-game-mod-gravity"
        is_changed = any(event.name == percentage for event in self.settings.events)
        if percentage in self.port.options and self.settings.options.get(percentage, -1) >= 0 and not is_changed:
            yield IdleSetting("options.gravity", f"options.{percentage} replaces it", (f"options.{percentage}",))
        if floor.move_factor is not None and not self._has_friction():
            yield IdleSetting("options.move_factor", "floor.move_factor replaces it", ("floor",))

    def _jumping(self) -> Iterator[IdleSetting]:
        for entry in self.settings.mobjs.values():
            given = entry.input
            if given.steps["jump"].any() if isinstance(given, DemoInput) else any(step.jump for step in given):
                return
        for name in _JUMP_OPTIONS:
            yield IdleSetting(f"options.{name}", "no player jumps", ("mobjs.*.input.*.jump",), holds_when_stepped=False)

    def _event(self, key: str, event: EventEntry) -> Iterator[IdleSetting]:
        if event.tic >= self.settings.tics:
            yield IdleSetting(key, _AFTER_THE_END, ("tics", f"{key}.tic"), holds_when_stepped=False)
        if event.times == 0:
            yield IdleSetting(key, "times is 0", (f"{key}.times",))
        if event.name in _STARTING_OPTIONS:
            yield IdleSetting(key, f"{event.name} is read only at the start, from [options]", (f"{key}.name",))
        if event.name and event.name in self.port.options:
            for reason, causes in self._reasons_against(event.name):
                yield IdleSetting(key, reason, (*causes, f"{key}.name"))

    def _steps(self, key: str, steps: list[Step]) -> Iterator[IdleSetting]:
        start = 0
        for index, step in enumerate(steps):
            place = f"{key}.{index}"
            if start >= self.settings.tics and step.model_fields_set != {"tics"}:
                yield IdleSetting(place, _AFTER_THE_END, ("tics", f"{key}.*.tics"), holds_when_stepped=False)
            if step.tics == 0:
                for name in sorted(step.model_fields_set - {"tics"}):
                    yield IdleSetting(f"{place}.{name}", "the step lasts for 0 tics", (f"{place}.tics",))
            if step.move and step.forward is not None and (step.side is not None or step.move in ("walk", "run")):
                yield IdleSetting(f"{place}.move", "the step's own forward and side replace it", (f"{place}.move",))
            for name in () if self._is_game else ("fire", "weapon"):
                if getattr(step, name):
                    yield IdleSetting(f"{place}.{name}", "game is not true", ("game",))
            if step.use and not (self.settings.map or self._is_game):
                yield IdleSetting(f"{place}.use", "the endless floor has no lines", ("map", "game"))
            if step.fly and self._cannot_fly:
                yield IdleSetting(f"{place}.fly", "no fly event gives the player wings", ("map",))
            start += step.tics

    @cached_property
    def _cannot_fly(self) -> bool:
        """A map may have water to swim in, or wings to pick up."""
        is_given_wings = any(event.op == "fly" for event in self.settings.events)
        return "fly" in self.port.abilities and not (self.settings.map or is_given_wings)

    def _mobj(self, key: str, entry: MobjEntry) -> Iterator[IdleSetting]:
        if entry.count == 1:
            for name in "spacing", "columns":
                yield IdleSetting(f"{key}.{name}", "the crowd has only one member", (f"{key}.count",))
        for name in () if self._is_game or self.settings.map else ("weapons", "ammo", "keys"):
            yield IdleSetting(f"{key}.{name}", "game is not true", ("game", "map"))
        if not isinstance(entry.input, DemoInput):
            yield from self._steps(f"{key}.input", entry.input)

    def _kinds(self) -> Iterator[IdleSetting]:
        named = [entry.kind for entry in self.settings.mobjs.values()]
        named += [event.kind for event in self.settings.events if event.kind]
        used = {self._cast(kind) for kind in named} | {facts.drop for facts in map(self._facts, named) if facts}
        last_of_kind = {self._cast(name): name for name in self.settings.kinds}
        for name in self.settings.kinds:
            key, facts = f"kinds.{name}", self._facts(name)
            if (last := last_of_kind[self._cast(name)]) != name:
                yield IdleSetting(key, f"kinds.{last} is the same kind, and replaces it")
            if not self.settings.map:
                yield IdleSetting(f"{key}.number", "there is no map", ("map",))
                if self._cast(name) not in used and not self._is_game:
                    yield IdleSetting(key, "no mobj has that kind", (*self._population_keys, "map"))
            if not (facts and (facts.is_missile or facts.can_walk)):
                for number in "speed", "damage":
                    yield IdleSetting(f"{key}.{number}", "only monsters and missiles use that", (f"{key}.like",))

    def _randomness(self) -> Iterator[IdleSetting]:
        settings, entries = self.settings, self.settings.mobjs.values()
        is_scattered = any(entry.scatter for entry in entries)
        is_alone = self._has_only_players and sum(entry.count or 1 for entry in entries) == 1
        if is_alone and not (is_scattered or self._is_game or settings.map or settings.xg or settings.events):
            causes = (*self._population_keys, "map", "xg", "events", "mobjs.*.count")
            yield from (IdleSetting(key, "nothing in the scenario is random", causes) for key in ("seed", "random"))
        if settings.random is not None and not is_scattered:
            yield IdleSetting("seed", "random fixes every random call", ("mobjs.*.scatter",))

    def find(self) -> Iterator[IdleSetting]:
        yield from self._options()
        yield from self._switched_off()
        yield from self._replaced_options()
        yield from self._jumping()
        yield from self._randomness()
        yield from self._kinds()
        if self.settings.map and self.settings.map.things is False:
            yield IdleSetting("map.monsters", "map.things is false", ("map.things",))
        for name, entry in self.settings.mobjs.items():
            yield from self._mobj(f"mobjs.{name}", entry)
        for index, event in enumerate(self.settings.events):
            yield from self._event(f"events.{index}", event)


def idle_settings(settings: Settings, port: Port) -> Iterator[IdleSetting]:
    return (replace(one, reason=f"because {one.reason}") for one in _Finder(settings, port).find())
