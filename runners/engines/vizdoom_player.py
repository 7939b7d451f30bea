"""The program that drives ViZDoom. It reads job.json in the current folder, and writes path.json."""

import importlib
import json
from pathlib import Path
from typing import Any

BUTTONS = ("MOVE_FORWARD_BACKWARD_DELTA", "MOVE_LEFT_RIGHT_DELTA", "TURN_LEFT_RIGHT_DELTA", "JUMP")
VARIABLES = ("POSITION_X", "POSITION_Y", "POSITION_Z", "ANGLE")


def _started(vizdoom: Any, iwad: str | None, map_name: str, skill: int, arguments: list[str]) -> Any:
    game = vizdoom.DoomGame()
    game.set_doom_game_path(str(Path(iwad).absolute() if iwad else Path(vizdoom.__file__).with_name("freedoom2.wad")))
    game.set_doom_map(map_name)
    game.set_doom_skill(skill)
    game.set_window_visible(False)
    game.set_sound_enabled(False)
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
    game.set_episode_start_time(1)
    game.set_available_buttons([getattr(vizdoom.Button, name) for name in BUTTONS])
    game.add_game_args(" ".join(arguments))
    game.init()
    return game


def play(steps: list[dict[str, int]], game: dict[str, Any], is_read: bool) -> list[list[float]]:
    """The first tic has run when the episode starts. That is harmless, as the player starts frozen."""
    vizdoom = importlib.import_module("vizdoom")
    engine, variables = _started(vizdoom, **game), [getattr(vizdoom.GameVariable, name) for name in VARIABLES]
    try:
        path, skipped = [[engine.get_game_variable(one) for one in variables]], 1
        for step in steps:
            action = [
                step.get("forward", 0),
                step.get("side", 0),
                -step.get("turn", 0) * 180 / 32768,
                step.get("jump", 0),
            ]
            tics, skipped = max(step["tics"] - skipped, 0), max(skipped - step["tics"], 0)
            for stride in [1] * tics if is_read else [tics][:tics]:
                if engine.is_episode_finished():
                    return path
                engine.make_action(action, stride)
                path.append([engine.get_game_variable(one) for one in variables])
        return path
    finally:
        engine.close()


if __name__ == "__main__":
    Path("path.json").write_text(json.dumps(play(**json.loads(Path("job.json").read_text("utf-8")))), "utf-8")
