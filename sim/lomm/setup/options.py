"""`[options]` and `[classes]`: the game's constants, measured or not."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ...schema import Section, one_of

METRES, SPEED = "metres", "metres per second"
FASTEST = 1000
CLASSES = ("paladin", "druid", "sorceress", "warrior", "heretic", "archer")
BODY_PARTS = ("head", "torso", "arm", "leg")
# Each armour leaves this share of speed and jump, by a player's guide. The guide has no figure for plate.
ARMOURS = {"none": 1.0, "leather": 0.95, "magic": 0.95, "chain": 0.88}
# Each method lets this share of a tic's gravity act before the tic's move.
INTEGRATIONS = {"exact": 0.5, "velocity-first": 1.0, "position-first": 0.0}


def number(default: Any, low: float, high: float, unit: str, about: str) -> Any:
    """A default of `...` makes it required."""
    return Field(default, ge=low, le=high, description=about, json_schema_extra={"unit": unit})


def word(what: str, *words: str) -> BeforeValidator:
    return BeforeValidator(one_of(what, words))


def _armour(given: Any) -> str:
    if str(given).lower() == "plate":
        raise ValueError("nobody has published how much plate slows a player. Set the speeds themselves.")
    return one_of("armour", ARMOURS)(given)


ClassName = Annotated[str, word("class", *CLASSES)]


class ClassData(Section):
    """Each replaces the option of the same name, for one class."""

    run_speed: float | None = number(None, 0, FASTEST, SPEED, "The speed of a run")
    walk_speed: float | None = number(None, 0, FASTEST, SPEED, "Walking")
    backpedal_speed: float | None = number(None, 0, FASTEST, SPEED, "Going backwards")
    jump_speed: float | None = number(None, 0, FASTEST, SPEED, "The upward speed at take-off")


class Options(Section):
    gravity: float = number(16.2, 0.01, 1000, f"{SPEED}\N{SUPERSCRIPT TWO}", "Downward acceleration")
    max_slope: float = number(55.0, 10, 85, "degrees", "The steepest ground that can be walked")
    safe_fall: float = number(4.5, 0, 1e6, METRES, "The longest fall that does no damage")
    plateau_fall: float = number(15.0, 0, 1e6, METRES, "Damage rises up to this fall, and then stays level")
    fatal_fall: float = number(18.0, 0, 1e6, METRES, "A fall this long kills, whatever the health")

    player_class: ClassName = Field("paladin", alias="class", description="The class of players that name none")
    armour: Annotated[str, BeforeValidator(_armour)] = Field("none", description="none, leather, magic or chain")
    body: Annotated[str, word("body", "cylinder", "boxes", "capsule")] = Field(
        "cylinder", description="What meets walls: cylinder, boxes or capsule"
    )
    ground_test: Annotated[str, word("ground test", "box", "cylinder")] = Field(
        "box", description="What finds the ground: box or cylinder"
    )
    coyote: bool = Field(False, description="Allow a jump just after walking off an edge, as the remake does")
    players_collide: bool = Field(False, description="Players' bodies block one another")
    body_part: Annotated[str, word("body part", "random", *BODY_PARTS)] = Field(
        "random", description="What every landing hurts: random, head, torso, arm or leg"
    )

    frame_rate: float = number(60.0, 5, 1000, "tics per second", "Tics in a second")
    integration: Annotated[str, word("integration", *INTEGRATIONS)] = Field(
        "exact", description="How gravity is integrated: exact, or Euler's with velocity-first or position-first"
    )
    terminal_speed: float | None = number(None, 0.01, 1e6, SPEED, "The fastest fall. There is none by default")
    run_speed: float = number(6.0, 0, FASTEST, SPEED, "The speed of a run")
    walk_speed: float = number(3.0, 0, FASTEST, SPEED, "The speed of a walk or a crouch. A crouch-walk has half of it")
    backpedal_speed: float = number(2.5, 0, FASTEST, SPEED, "The greatest speed backwards, in any gait")
    side_factor: float = number(1.0, 0, 10, "", "Sideways speed, as a share of the gait's")
    normalise_diagonals: bool = Field(True, description="Two keys together are no faster than one")
    jump_speed: float = number(6.0, 0, FASTEST, SPEED, "The upward speed at take-off")
    air_control: float = number(1.0, 0, 1, "", "The share of the way to the keys' velocity gained each tic in the air")
    armour_scales: Annotated[str, word("choice", "height", "speed")] = Field(
        "height", description="What armour's percentage does to a jump: scale its height or its speed"
    )
    coyote_time: float = number(
        0.1, 0, 10, "seconds", "How long after an edge a jump still works. Setting it turns coyote on by default"
    )
    radius: float = number(0.4, 0.02, 10, METRES, "The radius of the body")
    height: float = number(1.8, 0.1, 20, METRES, "The height of a standing player")
    crouch_height: float = number(1.2, 0.1, 20, METRES, "The height of a crouched player")
    step_height: float = number(0.45, 0.01, 10, METRES, "The tallest rise that needs no jump")
    ground_half_width: float | None = number(
        None, 0.001, 10, METRES, "Half the width of the ground test. The default is the radius"
    )
    ground_height: float | None = number(
        None, 0, 20, METRES, "The height of the ground test. The default is the step height"
    )
    slope_speed: Annotated[str, word("choice", "horizontal", "surface")] = Field(
        "horizontal", description="Which speed stays the same on a slope: horizontal, or that along its surface"
    )
    creep_speed: float = number(
        0.1, 0, 10, SPEED, "A standing player drifts downhill at this times the sine of the slope"
    )
    slide_friction: float = number(0.0, 0, 1, "", "The coefficient of friction in a slide")
    fall_measure: Annotated[str, word("choice", "height", "speed")] = Field(
        "height", description="A fall is its height below the peak, or the height that would give its landing speed"
    )
    damage_exponent: float = number(1.0, 0.1, 10, "", "Damage rises to the plateau by this power: 1 is linear")
    plateau_damage: float = number(
        60.0, 0, 1e6, "hit points", "The damage at the plateau, before the body part's multiplier"
    )
    head_multiplier: float = number(1.25, 0, 100, "", "Multiplies damage to the head")
    torso_multiplier: float = number(1.0, 0, 100, "", "Multiplies damage to the torso")
    arm_multiplier: float = number(0.8, 0, 100, "", "Multiplies damage to an arm")
    leg_multiplier: float = number(0.85, 0, 100, "", "Multiplies damage to a leg")
    head_weight: float = number(1.0, 0, 1e6, "", "How likely a landing is to hurt the head, beside the other weights")
    torso_weight: float = number(1.0, 0, 1e6, "", "How likely a landing is to hurt the torso")
    arm_weight: float = number(1.0, 0, 1e6, "", "How likely a landing is to hurt an arm")
    leg_weight: float = number(1.0, 0, 1e6, "", "How likely a landing is to hurt a leg")
