"""The figures of `inspect`: sectors coloured by friction, and faces by whether they can be walked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import Normalize, TwoSlopeNorm, to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ...sim.model import Scene, Stance
from ..viewing.geometry import COLOURS as LEVEL_COLOURS
from ..viewing.geometry import faces_from_above
from .canvas import add_legend, label_axes, legible, panels
from .levels import MOST_VECTOR_SHAPES

MOST_LABELS = 2000
COLOURS = ScalarMappable(TwoSlopeNorm(0xE800 / 0x10000, 0xD000 / 0x10000, 1), "BrBG")


@dataclass(frozen=True)
class Patch:
    rim: np.ndarray  # lines, with the inside on the same side of each
    friction: float
    heading: float | None  # of its push, in degrees


@dataclass(frozen=True)
class FloorPlan:
    title: str
    outline: np.ndarray
    patches: list[Patch]
    labels: list[tuple[float, float, str]]  # x, y and a sector's number
    dolls: list[tuple[float, float]]


def draw_outline(axes: Axes, outline: np.ndarray, **style: Any) -> None:
    gaps = np.full(len(outline), np.nan)
    axes.plot(*(np.column_stack([outline[:, axis], outline[:, axis + 2], gaps]).ravel() for axis in range(2)), **style)


def _draw_patch(axes: Axes, patch: Patch) -> None:
    """Triangles from one point to each line cancel outside the rim, so its lines need not be put in order."""
    corners = patch.rim.reshape(-1, 2, 2)
    triangles = np.concatenate([np.broadcast_to(corners[:1, :1], (len(corners), 1, 2)), corners], axis=1)
    colour = COLOURS.to_rgba(np.array([patch.friction]))[0]
    axes.add_patch(PathPatch(Path.make_compound_path_from_polys(triangles), facecolor=colour, linewidth=0))
    draw_outline(axes, patch.rim, color="black", linewidth=0.8)
    if patch.heading is not None:
        x, y = (corners.min(axis=(0, 1)) + corners.max(axis=(0, 1))) / 2
        axes.text(x, y, "\N{RIGHTWARDS ARROW}", rotation=patch.heading, color="C3", size=14, ha="center", va="center")


def floor_figure(title: str, plans: Sequence[FloorPlan]) -> Figure:
    figure, all_axes = panels(title, len(plans), scale=1.7 if len(plans) == 1 else 1.2)
    for axes, plan in zip(all_axes, plans, strict=True):
        draw_outline(axes, plan.outline, color="0.6", linewidth=0.5)
        for patch in (patch for patch in plan.patches if len(patch.rim)):
            _draw_patch(axes, patch)
        for x, y, text in plan.labels[:MOST_LABELS]:
            axes.annotate(text, (x, y), (0, -5), textcoords="offset points", size=6, ha="center", va="top")
        if plan.dolls:
            axes.plot(*zip(*plan.dolls, strict=True), "o", color="C1", markersize=3)
        axes.set_aspect("equal", adjustable="datalim")
        axes.set_title(legible(plan.title))
        label_axes(axes, "x (map units)", "y (map units)")
    label = "friction (momentum kept per tic): mud below 0.906, ice above\n"
    label += "An arrow is a push, a number a sector, and a dot a voodoo doll"
    figure.colorbar(COLOURS, ax=all_axes, label=label, shrink=0.8)
    return figure


def faces_figure(title: str, scene: Scene) -> Figure:
    """Draws a level of faces from above, with the walkable ones coloured by their height."""
    assert scene.faces
    figure, (axes,) = panels(title, 1, scale=1.4)
    seen = faces_from_above(scene)
    corners, is_steep = scene.faces.corners[seen], scene.faces.stances[seen] == Stance.TOO_STEEP
    heights = corners[..., 2].mean(axis=1)
    colours = ScalarMappable(Normalize(heights.min(initial=0), heights.max(initial=0) + 1e-3), "summer")
    fills = np.where(is_steep[:, np.newaxis], to_rgba(LEVEL_COLOURS["too steep"]), colours.to_rgba(heights))
    style = {"facecolors": fills, "edgecolors": "face", "linewidths": 0.3, "rasterized": len(seen) > MOST_VECTOR_SHAPES}
    axes.add_collection(PolyCollection(list(corners[..., :2]), **style))
    walls = scene.faces.corners[scene.faces.stances == Stance.WALL, :, :2]
    axes.add_collection(LineCollection(list(walls), colors="black", linewidths=0.7))
    axes.set_aspect("equal", adjustable="datalim")
    axes.autoscale_view()
    label_axes(axes, f"x ({scene.length_unit})", f"y ({scene.length_unit})")
    figure.colorbar(colours, ax=axes, label=f"height of walkable ground ({scene.length_unit})", shrink=0.8)
    add_legend(
        figure,
        {
            "too steep": PathPatch(Path([(0, 0)]), color=LEVEL_COLOURS["too steep"]),
            "wall": Line2D([], [], color="black"),
        },
    )
    return figure
