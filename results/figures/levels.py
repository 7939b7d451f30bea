"""A level in a figure: from above, and in a vertical cut."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle
from matplotlib.path import Path

from ...sim.model import Scene, Stance
from ..viewing.geometry import COLOURS, faces_from_above, faces_in_cut, loops_of, points_in, sectors_in_cut, shades_of

VOID, OPEN, INK, OUTLINE = "#aeb3bb", "#f8f8f9", "#333333", "#8c8c8c"
GROUND_TEST = "#e03131"
MOST_VECTOR_SHAPES = 2000  # An SVG holds more than these as a picture.
FAR = 1e7
Handles = dict[str, Any]  # These are for a legend.


def _add(axes: Axes, collection: Any) -> Artist:
    collection.set(rasterized=len(collection.get_paths()) > MOST_VECTOR_SHAPES, zorder=0.5)
    return axes.add_collection(collection, autolim=False)


def _surface(friction: float, scene: Scene) -> str | None:
    change = friction - scene.sectors.usual_friction if scene.sectors else 0
    return None if abs(change) < 1e-4 else "ice" if change > 0 else "mud"


def fill_sectors(axes: Axes, outlines: Sequence[list[np.ndarray]], colours: Any, alpha: float = 1) -> Artist:
    paths = [Path.make_compound_path(*map(Path, loops)) for loops in outlines]
    return _add(axes, PathCollection(paths, facecolors=colours, linewidths=0, alpha=alpha, transform=axes.transData))


def _draw_arrows(axes: Axes, scene: Scene, loops: dict[int, list[np.ndarray]]) -> Handles:
    handles, thirds = {}, np.stack(np.meshgrid(*[np.linspace(0.1, 0.9, 5)] * 2), axis=-1).reshape(-1, 2)
    for name, vectors in scene.sectors.pushes.items() if scene.sectors else ():
        pushing = [one for one in np.flatnonzero(vectors.any(axis=1)).tolist() if one in loops or not len(scene.lines)]
        if pushing:
            places = [points_in(loops[sector]) if loops else thirds for sector in pushing]
            ways = np.repeat(vectors[pushing] / np.hypot(*vectors[pushing].T)[:, None], list(map(len, places)), axis=0)
            style: Any = {"units": "inches", "scale": 7, "width": 0.012, "headwidth": 4, "pivot": "middle", "zorder": 1}
            style |= {"color": COLOURS[name], "alpha": 0.7, "transform": axes.transData if loops else axes.transAxes}
            axes.quiver(*np.concatenate(places).T, *ways.T, **style)
            handles[name] = Line2D([], [], color=COLOURS[name], marker=">", markersize=4)
    return handles


def _draw_sectors(axes: Axes, scene: Scene, moving: Sequence[int]) -> Handles:
    assert scene.sectors
    loops, shades = loops_of(scene), shades_of(scene.sectors.floors)
    surfaces = {sector: _surface(scene.sectors.frictions[sector], scene) for sector in loops or [0]}
    surfaces |= {sector: "moving sector" for sector in moving if not surfaces.get(sector, True)}
    if loops:
        fill_sectors(axes, list(loops.values()), [f"{shades[sector]:.3f}" for sector in loops])
        special = {sector: COLOURS[name] for sector, name in surfaces.items() if name}
        fill_sectors(axes, [loops[sector] for sector in special], list(special.values()), 0.6)
    elif surface := surfaces[0]:
        axes.set_facecolor((COLOURS[surface], 0.5))
    handles = {name: Patch(color=COLOURS[name], alpha=0.6) for name in surfaces.values() if name}
    return handles | _draw_arrows(axes, scene, loops)


def _draw_faces(axes: Axes, scene: Scene) -> Handles:
    assert scene.faces
    seen = faces_from_above(scene)
    corners, is_steep = scene.faces.corners[seen], scene.faces.stances[seen] == Stance.TOO_STEEP
    colours = np.repeat(shades_of(corners[..., 2].mean(axis=1))[:, np.newaxis] - 0.1, 3, axis=1)
    colours[is_steep] = np.frombuffer(bytes.fromhex(COLOURS["too steep"][1:]), np.uint8) / 255
    _add(axes, PolyCollection(list(corners[..., :2]), facecolors=colours, edgecolors="face", linewidths=0.3))
    return {"too steep": Patch(color=COLOURS["too steep"])} if is_steep.any() else {}


def draw_level(axes: Axes, scene: Scene, moving_sectors: Sequence[int] = ()) -> Handles:
    """Draws it from above, with higher floors lighter. The caller sets the limits of the axes."""
    axes.set_facecolor(VOID if scene.endless_floor is None else OPEN)
    handles = _draw_sectors(axes, scene, moving_sectors) if scene.sectors else _draw_faces(axes, scene)
    lines = scene.lines.reshape(-1, 2, 2)
    is_wall = scene.sectors.sides[:, 1] < 0 if scene.sectors else np.ones(len(lines), bool)
    _add(axes, LineCollection(list(lines[~is_wall]), colors=OUTLINE, linewidths=0.3))
    _add(axes, LineCollection(list(lines[is_wall]), colors=INK, linewidths=0.6))
    if scene.goal_lines:
        _add(axes, LineCollection(list(lines[list(scene.goal_lines)]), colors=COLOURS["goal"], linewidths=2))
    style: Any = {"edgecolor": COLOURS["goal"], "facecolor": (COLOURS["goal"], 0.15), "linewidth": 1.3}
    if scene.goal_box:
        west, east, south, north = np.clip(scene.goal_box[:4], -FAR, FAR)
        axes.add_artist(Rectangle((west, south), east - west, north - south, zorder=4, **style))
    return handles | ({"goal": Patch(**style)} if scene.goal_box or scene.goal_lines else {})


def frame_on(axes: Axes, edges: Sequence[float]) -> None:
    """Shows at least what is between a left, a right, a lower and an upper edge, to one scale."""
    axes.ignore_existing_data_limits = True
    axes.update_datalim([(edges[0], edges[2]), (edges[1], edges[3])])
    axes.margins(0)
    axes.set_aspect("equal", adjustable="datalim")
    axes.autoscale_view()


def draw_cut(
    axes: Axes, scene: Scene, x: float, y: float, heading: float, planes: np.ndarray | None = None
) -> list[Artist]:
    """Draws what a vertical plane through x and y meets. Along it, places are measured from the map's origin.

    `planes` has each sector's floor and ceiling, if they are not as at the start.
    """
    shift, drawn = x * np.cos(heading) + y * np.sin(heading), []
    axes.set_facecolor(VOID if scene.sectors and scene.endless_floor is None else OPEN)
    if (floor := scene.endless_floor) is not None:
        surface = scene.sectors and _surface(scene.sectors.frictions[0], scene)
        ground = [[(-FAR, floor), (FAR, floor), (FAR, -FAR), (-FAR, -FAR)]]
        drawn.append(_add(axes, PolyCollection(ground, facecolors=COLOURS[surface] if surface else VOID)))
    elif scene.sectors:
        heights = np.column_stack([scene.sectors.floors, scene.sectors.ceilings]) if planes is None else planes
        rooms, surfaces = [], {}
        for start, end, sector in sectors_in_cut(scene, x, y, heading):
            low, high, start, end = *heights[sector], start + shift, end + shift
            rooms.append([(start, low), (end, low), (end, max(high, low)), (start, max(high, low))])
            if surface := _surface(scene.sectors.frictions[sector], scene):
                surfaces[(start, low), (end, low)] = COLOURS[surface]
        drawn.append(_add(axes, PolyCollection(rooms, facecolors=OPEN, edgecolors=OPEN, linewidths=0.4)))
        drawn.append(_add(axes, LineCollection(list(surfaces), colors=list(surfaces.values()), linewidths=4)))
    if scene.faces:
        faces, segments = faces_in_cut(scene, x, y, heading)
        segments[..., 0] += shift
        stances, under = scene.faces.stances[faces], []
        for ends, stance in zip(*(one[scene.faces.are_solid[faces]] for one in (segments, stances)), strict=True):
            # What lies under a top is filled, and what lies under an underside winds the other way and cancels that.
            first, last = sorted(ends.tolist(), reverse=bool(stance == Stance.UNDERSIDE))
            under.append([first, last, (last[0], segments[..., 1].min()), (first[0], segments[..., 1].min())])
        inside = [Path.make_compound_path_from_polys(np.array(under))] if under else []
        drawn.append(_add(axes, PathCollection(inside, facecolors=VOID, linewidths=0, transform=axes.transData)))
        colours = np.where(stances == Stance.TOO_STEEP, COLOURS["too steep"], INK).tolist()
        drawn.append(_add(axes, LineCollection(list(segments), colors=colours, linewidths=1.2)))
    return drawn
