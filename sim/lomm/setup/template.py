"""Everything that a batch of worlds is made from, worked out from a scenario's settings."""

import math
from dataclasses import dataclass

import numpy as np

from ...batch.goal import Goal
from ...batch.labels import Labels
from ...batch.swept_table import SweptTable, given_or
from ...batch.values import NONE, Value
from ...errors import SettingError
from ...model import Files
from ..state import ROUNDING, SKIN, BodyPart, InputStep, Level, Rules, Setup, Shape
from .geometry import cosine_and_sine, tangent
from .grids import Reach
from .levels import LOWS, Scenery, scenery_of
from .options import ARMOURS, BODY_PARTS, INTEGRATIONS, ClassData, Options
from .settings import GAITS, PlayerEntry, Settings, Step
from .solids import FURTHEST

SHORTEST_BODY = 0.05
USUAL_SPACING = 4  # radii
SLOPE_TOLERANCE = 0.001  # It is in degrees, and allows for the rounding of a mesh's corners.
SHAPING = ("floor", "least_bearing", "height", "crouch_height", "step_height", "ground_half_width")
AS_GIVEN = (
    *("frame_rate", "gravity", "side_factor", "air_control", "creep_speed", "slide_friction", "radius"),
    *("safe_fall", "plateau_fall", "fatal_fall", "plateau_damage", "damage_exponent"),
)


@dataclass(frozen=True)
class WorldTemplate:
    settings: Settings
    scenery: Scenery
    tables: dict[str, SweptTable]  # The tables "rules" and "setup" have a row for each player or crowd.
    labels: Labels

    @property
    def needs_presences(self) -> bool:
        """Tells whether any player must know where the others are."""
        return self.settings.options.players_collide or any(one.scatter for one in self.settings.mobjs.values())

    @property
    def can_share_clearances(self) -> bool:
        """Tells whether all the worlds have the same level and the same body, with a box as its ground test."""
        varied = {name for table in ("rules", "level") for _, name in self.tables[table].varying}
        return self.settings.options.ground_test == "box" and not self.scenery.swept and varied.isdisjoint(SHAPING)

    @property
    def reach(self) -> Reach:
        """The reach is rounded up, so that plans for other sizes of body can share their grids."""
        radius, stride, half_width, step, height = map(
            self.tables["rules"].largest, ("radius", "stride", "ground_half_width", "step_height", "height")
        )
        exact = np.array([max(radius + stride / 2, half_width), step, height + step])
        return Reach(*(2 ** (np.ceil(2 * np.log2(exact)) / 2) + 10 * SKIN).tolist())


def class_data(settings: Settings, player: PlayerEntry) -> dict[str, Value]:
    """Gives the speeds that the player's class has of its own."""
    data = settings.classes.get(player.player_class or settings.options.player_class)
    return {name: value for name, value in vars(data).items() if value is not None} if data else {}


def _speeds(options: Options, of_class: dict[str, Value]) -> dict[str, Value]:
    share = ARMOURS[options.armour]
    shares = {"jump_speed": np.sqrt(share) if options.armour_scales == "height" else share}
    return {
        name: of_class.get(name, getattr(options, name)) * shares.get(name, share) for name in ClassData.model_fields
    }


def _body(options: Options) -> dict[str, Value]:
    radius, step, steepest = options.radius, options.step_height, options.max_slope + SLOPE_TOLERANCE
    if np.any(options.height < step + SHORTEST_BODY):
        raise SettingError("options.step_height", f"it should be at least {SHORTEST_BODY} less than options.height.")
    shortest = step + np.maximum(SHORTEST_BODY, 2 * radius if options.body == "capsule" else 0)
    height = np.maximum(options.height, shortest)
    crouch_height = np.clip(options.crouch_height, shortest, height)
    # Where two faces that are just too steep meet at a right angle, their edge leans this much.
    most_lean = np.sqrt(2) / tangent(steepest)
    # In one stride, no slope may rise by more than a step, nor push the body half way through a wall.
    stride = np.minimum(radius / 2 / np.maximum(most_lean, 1), step / np.maximum(tangent(steepest), 1))
    return {
        "shape": Shape[options.body.upper()],
        "is_ground_round": options.ground_test == "cylinder",
        "height": height - ROUNDING,
        "crouch_height": crouch_height - ROUNDING,
        "step_height": step + ROUNDING,
        "least_bearing": cosine_and_sine(steepest)[0],
        "most_lean": most_lean,
        "stride": stride,
        "ground_half_width": given_or(options.ground_half_width, radius),
        "ground_height": given_or(options.ground_height, step) + ROUNDING,
    }


def has_coyote(options: Options) -> Value:
    """Giving `coyote_time` turns `coyote` on, unless that is given too."""
    return options.coyote if "coyote" in options.model_fields_set else "coyote_time" in options.model_fields_set


def _rules(options: Options) -> dict[str, Value]:
    return {
        **{name: getattr(options, name) for name in AS_GIVEN},
        **_body(options),
        "frame_time": 1 / options.frame_rate,
        "early_gravity": INTEGRATIONS[options.integration],
        "terminal_speed": given_or(options.terminal_speed, np.inf),
        "coyote_tics": has_coyote(options) * np.floor(options.coyote_time * options.frame_rate + ROUNDING),
        "normalises_diagonals": options.normalise_diagonals,
        "keeps_surface_speed": options.slope_speed == "surface",
        "judges_falls_by_speed": options.fall_measure == "speed",
        "players_collide": options.players_collide,
    }


def _body_parts(options: Options) -> SweptTable:
    is_drawn = options.body_part == "random"
    weights = [getattr(options, f"{part}_weight") if is_drawn else part == options.body_part for part in BODY_PARTS]
    if np.any(sum(weights) == 0):
        raise SettingError("options.head_weight", "the weights of the four body parts should not all be 0.")
    parts = SweptTable(BodyPart, len(BODY_PARTS))
    for row, part in enumerate(BODY_PARTS):
        parts.put(row, multiplier=getattr(options, f"{part}_multiplier"), odds=sum(weights[: row + 1]) / sum(weights))
    return parts


def turning(degrees: Value) -> dict[str, Value]:
    cosine, sine = cosine_and_sine(degrees)
    return {"turn": degrees, "turn_cosine": cosine, "turn_sine": sine}


def keys_of(step: Step) -> dict[str, Value]:
    gait = GAITS[step.move] if step.move else {"forward": 0}
    return gait | {"forward": given_or(step.forward, gait["forward"]), "side": step.side, "jump": step.jump}


def _goal(goal: Goal | None) -> dict[str, Value]:
    """Widens the goal by the rounding error, so that sixty moves of 0.1 m reach a line at 6 m."""
    if goal is None:
        return {"west": np.inf}
    return {side: edge + (-ROUNDING if side in LOWS else ROUNDING) for side, edge in vars(goal).items()}


def _layout(key: str, player: PlayerEntry, radius: Value) -> dict[str, Value]:
    count = player.count or 1
    if player.scatter:
        return {"count": count, "width": player.scatter.width, "depth": player.scatter.depth}
    spacing = given_or(player.spacing, USUAL_SPACING * radius)
    if np.any(spacing < 2 * radius):
        raise SettingError(f"{key}.spacing", f"they would overlap: a player is {np.max(2 * radius):g} wide.")
    columns = np.minimum(given_or(player.columns, math.ceil(math.sqrt(count))), count)
    if np.any((np.maximum(columns, np.ceil(count / columns)) - 1) * spacing > 2 * FURTHEST):
        raise SettingError(f"{key}.count", f"the crowd would be more than {2 * FURTHEST:,} m across.")
    return {"count": count, "columns": columns, "spacing": spacing if player.count else 0}


def _setup(settings: Settings, player: PlayerEntry) -> dict[str, Value]:
    cosine, sine = cosine_and_sine(player.angle)
    return {
        **{name: getattr(player, name) for name in ("x", "y", "momx", "momy", "momz", "health")},
        "z": given_or(player.z, -np.inf),
        "angle": np.mod(player.angle, 360),
        "cosine": cosine,
        "sine": sine,
        "tics": settings.tics,
        "seed": settings.seed,
        "pinned_random": given_or(settings.random, NONE),
        **_goal(settings.goal),
    }


def build_template(settings: Settings, files: Files) -> WorldTemplate:
    players, labels, level = settings.mobjs, Labels(), SweptTable(Level, 1)
    level.put(0, floor=settings.floor.z if settings.floor else -np.inf if settings.map else 0)
    rules, setup = SweptTable(Rules, len(players)), SweptTable(Setup, len(players))
    steps = SweptTable(InputStep, sum(len(player.input) for player in players.values()))
    common, first_step = _rules(settings.options), 0
    for row, (name, player) in enumerate(players.items()):
        key, count, end_step = f"mobjs.{name}", player.count or 1, first_step + len(player.input)
        labels.check_room(f"{key}.count", count)
        label = labels.add(key, name, [player.kind] * count, range(count) if player.count else None)
        setup.put(row, **_layout(key, player, settings.options.radius))
        rules.put(row, **common, **_speeds(settings.options, class_data(settings, player)))
        setup.put(row, **_setup(settings, player), label=label, first_step=first_step, end_step=end_step)
        for position, step in enumerate(player.input, first_step):
            steps.put(position, tics=step.tics, **keys_of(step), **turning(step.turn))
        first_step = end_step
    tables = {
        "rules": rules,
        "setup": setup,
        "steps": steps,
        "level": level,
        "body_parts": _body_parts(settings.options),
    }
    return WorldTemplate(settings, scenery_of(settings, files), tables, labels)
