"""The page that plays a showing. It holds its script and all its data."""

import base64
import hashlib
import json
import math
import zlib
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np

from ...sim.model import Scene
from ..outputs import MARK
from .film import POSITION, Film, Tracks
from .geometry import COLOURS, MOBJ_COLOURS, loops_of, points_in, shades_of
from .showing import MOST_MARKS, Showing, marks_of

MOST_BYTES = 25_000_000
MOST_FACES = 60_000
FINEST = 2**-16  # Positions are stored in steps of this, which is exact for a Doom-engine map.
COARSE_FROM, COARSE_STEPS_IN_A_RADIUS = 500_000, 256  # A film with so many rows has coarser steps.
SCRIPTS = ("data.js", "drawing.js", "player.js")


def _packed(values: np.ndarray, step: float = 1) -> dict[str, Any]:
    """Stores numbers as changes in whole steps, with the sign in the lowest bit and each byte of them apart."""
    step = max(step, 2.0 ** math.ceil(math.log2(np.abs(values).max(initial=1) / 2**29)))
    changes = np.diff(np.rint(values.ravel() / step).astype(np.int32), prepend=np.int32(0))
    planes = (changes << 1 ^ changes >> 31).astype("<i4").view(np.uint8).reshape(-1, 4).T
    return {"step": step, "bytes": base64.b64encode(zlib.compress(planes.tobytes(), 4)).decode()}


def _tracks(tracks: Tracks, position_step: float) -> dict[str, Any]:
    steps = dict.fromkeys(POSITION, position_step) | {"frame": 1, "angle": 2**-7 if position_step == FINEST else 1}
    columns = {name: _packed(column, steps.get(name, FINEST)) for name, column in tracks.columns.items()}
    return {"starts": _packed(tracks.starts), "ends": _packed(tracks.ends), "columns": columns}


def _position_step(film: Film) -> float:
    if film.tracks.starts[-1] < COARSE_FROM:
        return FINEST
    radius = max(float(np.median(film.tracks.spans("radius")[1])), FINEST)
    return max(2.0 ** math.floor(math.log2(radius / COARSE_STEPS_IN_A_RADIUS)), FINEST)


def _sectors(scene: Scene, film: Film) -> dict[str, Any] | None:
    if not (sectors := scene.sectors):
        return None
    loops = loops_of(scene)
    arrows = [
        [name, math.atan2(vectors[sector, 1], vectors[sector, 0]), points_in(loops[sector]).tolist() if loops else None]
        for name, vectors in sectors.pushes.items()
        for sector in np.flatnonzero(vectors.any(axis=1)).tolist()
        if sector in loops or not len(scene.lines)
    ]
    return {
        "sides": _packed(sectors.sides),
        "loops": [[loop.ravel().tolist() for loop in loops.get(sector, [])] for sector in range(len(sectors.tags))],
        "shades": shades_of(sectors.floors).round(2).tolist(),
        "moving": film.moving_sectors.tolist(),
        "arrows": arrows,
        "usualFriction": sectors.usual_friction,
    }


def _faces(scene: Scene, action: tuple[float, ...]) -> tuple[dict[str, Any] | None, np.ndarray]:
    """Gives the faces, lowest first, and the lines. Of a large mesh, it keeps those that are nearest to the action."""
    if not (faces := scene.faces):
        return None, scene.lines
    middle = np.reshape(action, (2, 2)).mean(axis=1)

    def nearest(corners: np.ndarray) -> np.ndarray:
        gaps = np.maximum(corners.min(axis=1) - middle, middle - corners.max(axis=1)).max(axis=1)
        return np.argsort(gaps, kind="stable")[:MOST_FACES]

    kept = nearest(faces.corners[..., :2])
    heights = faces.corners[kept, :, 2].mean(axis=1)
    kept, shades = kept[np.argsort(heights, kind="stable")], shades_of(np.sort(heights))
    columns = {"corners": faces.corners[kept], "shades": shades.round(2)}
    packed = {name: _packed(one, FINEST) for name, one in columns.items()}
    packed |= {"stances": _packed(faces.stances[kept]), "areSolid": _packed(faces.are_solid[kept].astype(int))}
    return packed, scene.lines[nearest(scene.lines.reshape(-1, 2, 2))]


def _side(shown: Showing, number: int, omissions: list[str]) -> dict[str, Any]:
    side, film = shown.sides[number], shown.films[number]
    scene, step = film.scene, _position_step(film)
    (marks, more_marks), (faces, lines) = marks_of(side, film), _faces(scene, shown.action())
    if more_marks:
        omissions.append(f"The slider has only {MOST_MARKS:,} of the {MOST_MARKS + more_marks:,} marks of a run.")
    if scene.faces and len(scene.faces.stances) > MOST_FACES:
        omissions.append(f"It shows only the {MOST_FACES:,} faces that are nearest to the action.")
    if step > FINEST:
        omissions.append(f"Positions are rounded to 1/{1 / step:g}.")
    return {
        "label": side.label,
        "tics": _packed(film.tics),
        "mobjs": film.mobjs._asdict(),
        "tracks": _tracks(film.tracks, step),
        "planes": film.planes and _tracks(film.planes, FINEST),
        "marks": [mark._asdict() for mark in marks],
        "lines": _packed(lines, FINEST),
        "sectors": _sectors(scene, film),
        "faces": faces,
        "endlessFloor": scene.endless_floor,
        "goalBox": scene.goal_box,
        "goalLines": list(scene.goal_lines),
        "ticRate": scene.tic_rate,
        "speedScale": scene.speed_scale,
        "areRound": scene.are_round,
        "stepHeight": scene.step_height,
        "groundHalfWidth": scene.ground_half_width,
        "isGroundRound": scene.is_ground_round,
    }


def page(shown: Showing) -> tuple[bytes, list[str]]:
    """Gives the HTML, and the sentences that say what it leaves out."""
    omissions, scene, folder = shown.omissions, shown.films[0].scene, files(__package__ or "")
    data = {
        "sides": [_side(shown, number, omissions) for number in range(len(shown.sides))],
        "action": shown.action(),
        "subject": shown.subject,
        "wallHeading": shown.wall_heading(),
        "divergence": shown.divergence and shown.divergence.tic,
        "lengthUnit": scene.length_unit,
        "speedUnit": scene.speed_unit,
        "colours": COLOURS,
        "mobjColours": MOBJ_COLOURS,
    }
    omissions = list(dict.fromkeys(omissions))
    script = "\n".join(folder.joinpath(name).read_text("utf-8") for name in SCRIPTS)
    html = Template(folder.joinpath("page.html").read_text("utf-8")).substitute(
        mark=MARK,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        title=escape(shown.title),
        verdict=escape(shown.verdict),
        notes="".join(f"<p>{escape(sentence)}</p>" for sentence in (*omissions, *shown.caveats)),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
    )
    return html.encode(errors="backslashreplace"), omissions
