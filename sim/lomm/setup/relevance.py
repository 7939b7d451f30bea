"""Which settings can affect a plan of one world: the placeholders that it relies on, and settings given in vain.

Each setting has *needs*, such as "a player jumps", without which it cannot act. In doubt, a need counts as met.
A need that a program could meet by pressing keys in a `Batch` starts with "a player", and no other does.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from pydantic import BaseModel

from ...batch.values import Value
from ...model import IdleSetting
from .options import BODY_PARTS, ClassData, Options
from .settings import PlayerEntry
from .template import WorldTemplate, class_data, has_coyote, keys_of

Need = tuple[str, Value, Iterable[str]]  # The items are its sentence, whether it is met, and the settings that have it.
Unmet = dict[str, set[str]]  # This gives the unmet needs of each setting. A setting with none can act.

MULTIPLIERS, WEIGHTS = ([f"{part}_{name}" for part in BODY_PARTS] for name in ("multiplier", "weight"))
DRAW = ("seed", "random", *WEIGHTS)
DAMAGE = ("plateau_fall", "fall_measure", "damage_exponent", "plateau_damage", "body_part", *MULTIPLIERS, *DRAW)
FLIGHT = ("gravity", "integration", "terminal_speed", "air_control", "momx", "momy")
COLLISION = ("body", "ground_test", "max_slope", "radius", "height", "crouch_height")
GROUND_TEST = ("ground_half_width", "ground_height")
MEASURED = ("gravity", "max_slope", "safe_fall", "plateau_fall", "fatal_fall")
CHOICES = ("player_class", "body", "ground_test", "coyote", "body_part", "players_collide")
PLACEHOLDERS = [name for name in Options.model_fields if name not in MEASURED + CHOICES]


@dataclass(frozen=True)
class _Terrain:
    """What the level of the plan can do to a player."""

    has_faces: bool
    has_slopes: bool
    may_slide: bool
    has_floor: bool
    lowest: float
    highest: float


def _terrain_of(template: WorldTemplate) -> _Terrain:
    settings, rules, faces = template.settings, template.tables["rules"], template.scenery.extremes()
    options, floor = settings.options, template.tables["level"].get(0, "floor")
    slopes = faces["bearing"][(faces["bearing"] > 0) & (faces["normal_xy"] > 0)]
    # A player slides on a steep face, on the sloping edge of a thin one, or where the ground test misses a slope.
    may_have_thin_slopes = settings.map or any(
        solid.shape == "ramp" and solid.width == 0 for solid in settings.solids.values()
    )
    has_small_ground_test = rules.get(0, "ground_half_width") < options.radius
    is_steep = np.any(slopes < rules.largest("least_bearing")) or (len(slopes) and has_small_ground_test)
    may_slide = bool(len(faces) and (is_steep or may_have_thin_slopes or options.body == "capsule"))
    lowest = floor if floor > -np.inf else faces["low"].min(initial=np.inf)
    highest = faces["high"].max(initial=lowest)
    # Players who collide are obstacles too, and any that leave the ground may end up on one another's heads.
    players, count = settings.mobjs.values(), len(template.labels.names)
    collide = options.players_collide and count > 1
    if collide and any(one.z is not None or one.momz > 0 or any(step.jump for step in one.input) for one in players):
        highest += count * options.height
    return _Terrain(len(faces) > 0 or collide, len(slopes) > 0, may_slide, floor > -np.inf, lowest, highest)


def _used_by_input(template: WorldTemplate, row: int, player: PlayerEntry) -> set[str]:
    """Gives the options that a player's keys bring into play."""
    rules, used = template.tables["rules"], set()
    backpedal_speed = rules.get(row, "backpedal_speed")
    for keys in map(keys_of, player.input if player.health > 0 else ()):
        forward, side = keys["forward"], keys["side"]
        gait = "walk_speed" if keys.get("walk") or keys.get("crouch") else "run_speed"
        speed = rules.get(row, gait) / (2 if keys.get("walk") and keys.get("crouch") else 1)
        uses = {
            gait: speed <= backpedal_speed if forward < 0 else forward > 0 or side != 0,
            "backpedal_speed": forward < 0 and backpedal_speed <= speed,
            "side_factor": side,
            "normalise_diagonals": forward * forward + side * side > 1,
            "jump_speed": keys["jump"],
            "crouch_height": keys.get("crouch"),
        }
        used |= {name for name, is_used in uses.items() if is_used}
    return used


def _needs_of_input(options: Options, used: set[str], walks: bool) -> Iterator[Need]:
    jumps = "jump_speed" in used
    yield "a player runs", "run_speed" in used, ["run_speed"]
    yield "a player moves in a walk or a crouch", "walk_speed" in used, ["walk_speed"]
    yield "a player goes backwards in a gait that is at least as fast", "backpedal_speed" in used, ["backpedal_speed"]
    yield "a player moves sideways", "side_factor" in used, ["side_factor"]
    yield "a player holds two directions at once", "normalise_diagonals" in used, ["normalise_diagonals"]
    yield "a player crouches", "crouch_height" in used, ["crouch_height"]
    yield "a player jumps", jumps, ["jump_speed", "armour_scales", "coyote", "coyote_time"]
    yield "a player moves or jumps", jumps or walks, ["armour"]
    yield "options.armour is set", options.armour != "none", ["armour_scales"]
    yield "options.coyote is on", has_coyote(options), ["coyote_time"]


def _needs_of_level(options: Options, terrain: _Terrain) -> Iterator[Need]:
    yield "the level has a solid or a mesh", terrain.has_faces, [*COLLISION, *GROUND_TEST, "coyote", "coyote_time"]
    yield "the level has a slope", terrain.has_slopes, ["creep_speed", "slope_speed"]
    yield "the level has a slope too steep to stand on", terrain.may_slide, ["slide_friction"]
    keeps_speed = options.air_control < 1 or terrain.may_slide
    yield "options.air_control is below 1", keeps_speed, ["momx", "momy"]


def _needs_of_damage(options: Options, is_pinned: bool) -> Iterator[Need]:
    curve = ("plateau_fall", "damage_exponent")
    yield "options.plateau_damage is above 0", options.plateau_damage > 0, [*curve, *MULTIPLIERS]
    yield "options.plateau_fall is above options.safe_fall", options.plateau_fall > options.safe_fall, curve
    yield 'options.body_part is "random"', options.body_part == "random", DRAW
    yield "random is left out", not is_pinned, ["seed"]
    for part in BODY_PARTS:
        may_be_drawn = options.body_part == "random" and getattr(options, f"{part}_weight") > 0
        yield f"a landing can hurt the {part}", may_be_drawn or options.body_part == part, [f"{part}_multiplier"]


def _needs_of_player(template: WorldTemplate, terrain: _Terrain, row: int, player: PlayerEntry) -> Iterator[Need]:
    options, used = template.settings.options, _used_by_input(template, row, player)
    walks = not used.isdisjoint(("run_speed", "walk_speed", "backpedal_speed"))
    yield from _needs_of_input(options, used, walks)

    jump_speed = template.tables["rules"].get(row, "jump_speed")
    launch = max(abs(player.momz), jump_speed * ("jump_speed" in used))
    highest = terrain.highest if player.z is None else max(terrain.highest, player.z)
    drop = highest - terrain.lowest + launch**2 / 2 / options.gravity
    may_fly = drop > 0 or not terrain.has_floor
    yield "a player can leave the ground", may_fly, FLIGHT
    may_drift = walks or terrain.has_slopes or player.momx != 0 or player.momy != 0
    yield "a player moves across", may_drift, ["air_control"]
    yield "a player can fall and land", drop > 0, ["safe_fall", "fatal_fall"]
    # Euler's method can add height, and so can the search for room to start in.
    may_be_hurt = drop + options.radius * terrain.has_faces > options.safe_fall or options.integration != "exact"
    yield "a player can fall further than options.safe_fall", drop > 0 and may_be_hurt, DAMAGE
    yield "the player is alive", player.health > 0, ["input"]
    yield "it is at or above the floor", player.z is None or not terrain.has_floor or player.z >= terrain.lowest, ["z"]
    is_standing = not terrain.has_faces and highest <= terrain.lowest
    yield "it is upwards, or the player starts in the air", player.momz > 0 or not is_standing, ["momz"]


def _unmet(needs: Iterable[Need]) -> Unmet:
    unmet: Unmet = defaultdict(set)
    for sentence, is_met, names in needs:
        for name in () if is_met else names:
            unmet[name].add(sentence)
    return unmet


class Relevance:
    """The settings of a plan, each with what it lacks in order to act."""

    def __init__(self, template: WorldTemplate) -> None:
        self._template, settings, terrain = template, template.settings, _terrain_of(template)
        options, self._terrain = settings.options, terrain
        common = [*_needs_of_level(options, terrain), *_needs_of_damage(options, settings.random is not None)]
        common.append(("[classes] gives a class its own speeds", bool(settings.classes), ["player_class"]))
        common.append(("there are several players", len(template.labels.names) > 1, ["players_collide"]))
        common = [need for need in common if not need[1]]
        self._players = {
            name: _unmet([*common, *_needs_of_player(template, terrain, row, player)])
            for row, (name, player) in enumerate(settings.mobjs.items())
        }
        for name, player in settings.mobjs.items():  # The layout of a crowd uses these whatever the level is.
            is_sized = player.scatter or (player.count and player.spacing is None)
            for setting in ["radius"] * bool(is_sized) + ["seed", "height"] * bool(player.scatter):
                self._players[name].pop(setting, None)
        # These are the players that each class applies to, and those that each option applies to.
        self._of_class: dict[str, list[str]] = defaultdict(list)
        self._users: dict[str, list[str]] = {name: [] for name in ("player_class", *ClassData.model_fields)}
        for name, player in settings.mobjs.items():
            self._of_class[player.player_class or options.player_class].append(name)
            replaced = {*class_data(settings, player), *(["player_class"] if player.player_class else [])}
            for option in self._users.keys() - replaced:
                self._users[option].append(name)

    def _of_all(self, players: Iterable[str], name: str) -> set[str]:
        """A setting can act if it can act for any of the players that it applies to."""
        needs = [self._players[player].get(name, set()) for player in players]
        return (set.intersection(*needs) or set.union(*needs)) if all(needs) else set()

    def _of_option(self, name: str) -> set[str]:
        if name == "player_class" and not self._users[name]:
            return {"some player names no class"}
        if not self._users.get(name, self._players):
            return {"some player's class leaves it unset"}
        return self._of_all(self._users.get(name, self._players), name)

    def placeholders(self) -> list[str]:
        """Gives the values that nobody has measured, that can act, and that were left at their defaults."""
        given = self._template.settings.options.model_fields_set
        relied_on = [name for name in PLACEHOLDERS if name not in given and not self._of_option(name)]
        # On a bare floor, the step height changes `highest_ledge` but never the movement.
        if not self._terrain.has_faces and self._of_all(self._players, "jump_speed"):
            relied_on = [name for name in relied_on if name != "step_height"]
        return [f"options.{name}" for name in relied_on]

    def _needs_of_range(self) -> Iterator[Need]:
        """Some options act only within a range. Outside it, every value is the same as the range's nearer end."""
        options, rules = self._template.settings.options, self._template.tables["rules"]
        for name in "height", "crouch_height":
            has_room = rules.get(0, name) <= getattr(options, name)
            yield "it leaves room for the body above options.step_height", has_room, [name]
        yield "it is at most options.height", options.crouch_height <= options.height, ["crouch_height"]
        is_within_a_step = (options.ground_height or 0) <= options.step_height
        yield "it is at most options.step_height", is_within_a_step, ["ground_height"]
        yield "it is at least options.safe_fall", options.fatal_fall >= options.safe_fall, ["fatal_fall"]
        has_a_tic = rules.get(0, "coyote_tics") > 0 or not has_coyote(options)
        yield "options.coyote_time is at least one tic", has_a_tic, ["coyote", "coyote_time"]

    def _sections(self) -> Iterator[tuple[str, BaseModel, Unmet]]:
        settings, ranges = self._template.settings, _unmet(self._needs_of_range())
        yield "", settings, {name: self._of_all(self._players, name) for name in ("seed", "random")}
        options = settings.options
        yield "options.", options, {name: self._of_option(name) | ranges[name] for name in options.model_fields_set}
        for name, data in settings.classes.items():
            players = self._of_class.get(name)
            needs = {
                speed: self._of_all(players, speed) if players else {f"some player is of the class {name}"}
                for speed in data.model_fields_set
            }
            yield f"classes.{name}.", data, needs
        for name, player in settings.mobjs.items():
            yield f"mobjs.{name}.", player, self._players[name]

    def idle_settings(self) -> Iterator[IdleSetting]:
        """Gives each unmet need of each setting that was given."""
        for prefix, section, unmet in self._sections():
            for name in sorted(section.model_fields_set & unmet.keys()):
                key = prefix + (type(section).model_fields[name].alias or name)
                for need in sorted(unmet[name]):
                    yield IdleSetting(key, f"unless {need}", holds_when_stepped=not need.startswith("a player "))
