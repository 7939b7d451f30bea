"""A level and its players as pictures show them."""

import numpy as np

from ..model import Faces, Frame, Mobjs, Scene, Stance
from .setup.group import LommGroup
from .setup.levels import FIRST_WORLD
from .setup.options import METRES, SPEED
from .setup.template import WorldTemplate

CORNERS = ("low", "middle", "high")


def _faces(template: WorldTemplate) -> Faces:
    faces = template.scenery.first_worlds_faces()
    faces = faces[faces["high"] > -np.inf]
    corners = np.stack([[faces[f"{end}_x"], faces[f"{end}_y"], faces[end]] for end in CORNERS]).transpose(2, 0, 1)
    is_walkable = faces["bearing"] >= template.tables["rules"].largest("least_bearing")
    stances = np.select(
        [is_walkable, faces["facing"] == 0, faces["bearing"] > 0],
        [Stance.WALKABLE, Stance.WALL, Stance.TOO_STEEP],
        Stance.UNDERSIDE,
    )
    return Faces(corners, stances, np.degrees(np.arctan2(faces["normal_xy"], faces["normal_z"])), faces["is_of_solid"])


def scene_of(template: WorldTemplate) -> Scene:
    settings, faces, rules = template.settings, _faces(template), template.tables["rules"]
    walls = faces.corners[np.isin(faces.stances, (Stance.WALL, Stance.TOO_STEEP)), :, :2]
    lines = np.unique(np.concatenate([walls, np.roll(walls, 1, axis=1)], axis=2).reshape(-1, 4), axis=0)
    floor = float(template.tables["level"].get(0, "floor"))
    return Scene(
        METRES,
        SPEED,
        settings.options.frame_rate,
        settings.options.frame_rate,
        lines,
        (float(rules.get(0, "radius")), float(rules.get(0, "height"))),
        faces=faces,
        endless_floor=floor if floor > -np.inf else None,
        goal_box=settings.goal and settings.goal.edges,
        are_round=True,
        step_height=float(rules.get(0, "step_height")),
        ground_half_width=float(rules.get(0, "ground_half_width")),
        is_ground_round=settings.options.ground_test == "cylinder",
    )


class LommWatcher:
    def __init__(self, template: WorldTemplate) -> None:
        self._labels, self._rules = template.labels, template.tables["rules"].template[FIRST_WORLD][0]
        self._group = LommGroup(template, 1, vector=True)
        self._group.start(0, 1)

    def frame_at(self, tic: int) -> Frame:
        self._group.advance(tic)
        players, rules = self._group.players[0], self._rules
        columns = {name: players[name].copy() for name in ("x", "y", "z", "health")} | {
            "angle": players["angle"] % 360,
            "radius": np.full(len(players), rules["radius"]),
            "height": np.where(players["is_crouched"], rules["crouch_height"], rules["height"]),
        }
        return Frame(int(players["tic"][0]), np.arange(len(players)), columns)

    def mobjs(self, numbers: np.ndarray) -> Mobjs:
        names, groups = ([one[n] for n in numbers.tolist()] for one in (self._labels.names, self._labels.group_names))
        return Mobjs(names, groups, ["player"] * len(names), ["player"] * len(names))
