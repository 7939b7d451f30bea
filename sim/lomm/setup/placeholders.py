"""Which of the values that nobody has measured a plan can depend on. In doubt, one is listed."""

from collections.abc import Iterator

import numpy as np

from .options import BODY_PARTS
from .settings import PlayerEntry
from .template import WorldTemplate, class_data, keys_of


def _of_input(player: PlayerEntry) -> Iterator[str]:
    for keys in map(keys_of, player.input):
        goes_ahead, goes_aside, goes_back = np.any(keys["forward"]), np.any(keys["side"]), np.any(keys["forward"] < 0)
        is_slow = keys.get("walk") or keys.get("crouch")
        uses = {
            "run_speed": not is_slow and (np.any(keys["forward"] > 0) or goes_aside),
            "walk_speed": is_slow and (goes_ahead or goes_aside),
            "backpedal_speed": goes_back,
            "side_factor": goes_aside,
            "normalise_diagonals": goes_ahead and goes_aside,
            "jump_speed": np.any(keys["jump"]),
            "crouch_height": keys.get("crouch"),
        }
        yield from (name for name, is_used in uses.items() if is_used)


def _of_player(template: WorldTemplate, player: PlayerEntry, faces: np.ndarray) -> Iterator[str]:
    options, rules, pressed = template.settings.options, template.tables["rules"], set(_of_input(player))
    jumps, walks = "jump_speed" in pressed, bool(pressed & {"run_speed", "walk_speed", "backpedal_speed"})
    yield from ("frame_rate", *(pressed if len(faces) else pressed - {"crouch_height"}))
    if jumps or walks:
        yield "armour"
    if jumps and options.armour != "none":
        yield "armour_scales"
    if jumps and np.any(options.coyote):
        yield "coyote_time"
    if jumps or len(faces):
        yield "step_height"
    if len(faces):
        yield from ("radius", "height", "ground_half_width", "ground_height")
    slanted = faces["bearing"][(faces["bearing"] > 0) & (faces["normal_xy"] > 0)]
    if len(slanted):
        yield from ("creep_speed", "slope_speed")
    if np.any(slanted < rules.largest("least_bearing")):
        yield "slide_friction"

    floor = np.min(template.tables["level"].get(0, "floor"))
    lowest = floor if floor > -np.inf else faces["low"].min(initial=np.inf)
    launch = max(np.max(np.abs(player.momz)), jumps * rules.largest("jump_speed"))
    highest = max(faces["high"].max(initial=lowest), lowest if player.z is None else np.max(player.z))
    drop = highest - lowest + launch**2 / 2 / np.min(options.gravity)
    if drop > 0:
        yield from ("integration", "terminal_speed")
    if drop > 0 and (walks or np.any(player.momx) or np.any(player.momy)):
        yield "air_control"
    if drop > np.min(options.safe_fall):
        yield from ("fall_measure", "damage_exponent", "plateau_damage")
        yield from (f"{part}_multiplier" for part in BODY_PARTS if options.body_part in ("random", part))
        yield from (f"{part}_weight" for part in BODY_PARTS if options.body_part == "random")


def placeholders_of(template: WorldTemplate) -> list[str]:
    settings, faces, relied_on = template.settings, template.scenery.extremes(), set()
    for player in settings.mobjs.values():
        relied_on |= set(_of_player(template, player, faces)) - class_data(settings, player).keys()
    return [
        f"options.{name}" for name in vars(settings.options) if name in relied_on - settings.options.model_fields_set
    ]
