"""A showing as a short GIF."""

import io
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from PIL import Image

from ..outputs import MARK
from ..viewing.film import Film
from ..viewing.geometry import COLOURS, MOBJ_COLOURS, loops_of
from ..viewing.showing import Showing
from .canvas import add_footer, add_legend, legible, styled
from .levels import GROUND_TEST, draw_cut, draw_level, fill_sectors, frame_on
from .paths import suits_side_view

MOST_FRAMES, PALETTE = 120, 240
SHORTEST_FRAME, LONGEST_FRAME, LAST_FRAME = 30, 100, 1500  # milliseconds
DPI, INCHES_ACROSS, MOST_IN_THE_LEGEND = 80, 9, 8
TRAIL_FRAMES, MOST_TRAILS = 10, 1000
DEAD, SCENERY = "#8d8d8d", "#b5b39f"
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
CIRCLE = np.exp(2j * np.pi * np.arange(20) / 20).view(np.float64).reshape(-1, 2)


def _colours_of(film: Film, legend: dict[str, str]) -> np.ndarray:
    """Gives each mobj the colour of its group or, for a map's monster, of its kind. New ones are added to `legend`."""
    colours = []  # The first colour is never used again, since it is usually the player's.
    for name, group, kind, role in zip(*film.mobjs, strict=True):
        is_of_map = group == "thing" or name.startswith(f"{group}#")
        label = group if not is_of_map else kind if role == "monster" else role
        is_scenery = is_of_map and role == "thing"
        colours.append(
            SCENERY
            if is_scenery
            else legend.setdefault(label, MOBJ_COLOURS[len(legend) and 1 + (len(legend) - 1) % (len(MOBJ_COLOURS) - 1)])
        )
    return np.array(colours)


def _draw_mobjs(axes: Axes, film: Film, colours: np.ndarray, frame: int, least_radius: float) -> list[Artist]:
    """Draws them from above, at their true size unless that is too small to see."""
    present, rows = film.tracks.at(frame)
    now = {name: column[rows] for name, column in film.tracks.columns.items()}
    centres, radii = np.column_stack([now["x"], now["y"]])[:, None], np.maximum(now["radius"], least_radius)
    shapes = centres + radii[:, None, None] * (CIRCLE if film.scene.are_round else SQUARE)
    ahead = np.column_stack([np.cos(np.radians(now["angle"])), np.sin(np.radians(now["angle"]))]) * radii[:, None]
    faces = (radii > 2 * least_radius) & (colours[present] != SCENERY)
    fills = np.where(now["health"] > 0, colours[present], DEAD).tolist()
    parts = [
        PolyCollection(list(shapes), facecolors=fills, linewidths=0, zorder=3, rasterized=len(rows) > 500),
        LineCollection(
            list(np.hstack([centres, centres + ahead[:, None]])[faces]), colors="w", linewidths=0.8, zorder=3
        ),
    ]
    if half := film.scene.ground_half_width:
        feet = list(centres + half * (CIRCLE if film.scene.is_ground_round else SQUARE))
        parts += [PolyCollection(feet, facecolors="none", edgecolors=GROUND_TEST, zorder=3)] * (len(rows) < 50)
    return [axes.add_collection(part, autolim=False) for part in parts]


class _Pane:
    def __init__(self, shown: Showing, number: int, above: Axes, beside: Axes | None, legend: dict[str, str]) -> None:
        self._film = film = shown.films[number]
        self._above, self._beside, self._colours = above, beside, _colours_of(film, legend)
        self.handles, self._loops = draw_level(above, film.scene, film.moving_sectors.tolist()), loops_of(film.scene)
        west, east, south, north = shown.action()
        frame_on(above, (west, east, south, north))
        above.set_title(legible(shown.sides[number].label))
        self._least_radius = max(east - west, north - south) / 330
        self._subject = film.mobjs.names.index(shown.subject) if shown.subject in film.mobjs.names else film.subject
        movers = [self._subject, *np.flatnonzero(film.travel > 0).tolist()[:MOST_TRAILS]]
        self._courses = {index: film.tracks.course(index) for index in movers}
        own, self._heading = self._courses[self._subject], shown.wall_heading()
        if self._heading is None:
            self._heading = math.atan2(own["y"][-1] - own["y"][0], own["x"][-1] - own["x"][0])
        self._places = own["x"] * math.cos(self._heading) + own["y"] * math.sin(self._heading)
        if beside:
            size = own["height"].max()
            heights = own["z"].min() - size / 4, own["z"].max() + 1.25 * size
            frame_on(beside, (self._places.min() - size, self._places.max() + size, *heights))
            for artist in draw_cut(beside, film.scene, own["x"].item(0), own["y"].item(0), self._heading):
                artist.remove()
        for axes in filter(None, (above, beside)):
            axes.set(xticks=[], yticks=[])
            axes.spines[:].set_visible(False)

    def _from_above(self, frame: int) -> Iterator[Artist]:
        film, axes, trails = self._film, self._above, []
        if film.planes and len(film.moving_sectors):
            changed = film.planes.owners[film.planes.columns["frame"] == frame] if frame else []
            loops = [
                self._loops[sector] for sector in np.intersect1d(changed, film.moving_sectors) if sector in self._loops
            ]
            yield fill_sectors(axes, loops, COLOURS["moving sector"])
        for index, course in self._courses.items():
            end = max(frame - course["frame"][0] + 1, 0) * (frame <= course["frame"][-1] or index == self._subject)
            span = slice(0 if index == self._subject else max(end - TRAIL_FRAMES, 0), end)
            trails.append(np.column_stack([course["x"][span], course["y"][span]]))
        colours = self._colours[list(self._courses)].tolist()
        yield axes.add_collection(LineCollection(trails, colors=colours, linewidths=1, alpha=0.5), autolim=False)
        yield from _draw_mobjs(axes, film, self._colours, frame, self._least_radius)

    def _from_side(self, axes: Axes, frame: int) -> Iterator[Artist]:
        film, own, heading = self._film, self._courses[self._subject], self._heading or 0
        scene, row = film.scene, min(max(frame - own["frame"][0], 0), len(self._places) - 1)
        planes = film.planes and np.column_stack(
            [film.planes.columns[name][film.planes.at(frame)[1]] for name in ("floor", "ceiling")]
        )
        yield from draw_cut(axes, scene, float(own["x"][row]), float(own["y"][row]), heading, planes)
        place, z, stretch = self._places[row], own["z"][row], abs(math.cos(heading)) + abs(math.sin(heading))
        colour, knee = self._colours[self._subject], z + scene.step_height
        half = own["radius"][row] * (1 if scene.are_round else stretch)
        foot = scene.ground_half_width * (1 if scene.is_ground_round else stretch)
        style: Any
        for width, low, high, style in (
            (half, knee, z + own["height"][row], {"facecolors": colour}),
            (foot, z, knee, {"facecolors": "none", "edgecolors": GROUND_TEST}),
        ):
            corners = [(place - width, low), (place + width, low), (place + width, high), (place - width, high)]
            yield axes.add_collection(PolyCollection([corners], **style), autolim=False)
        trail = [np.column_stack([self._places, own["z"]])[: row + 1]]
        yield axes.add_collection(LineCollection(trail, colors=colour), autolim=False)

    def artists(self, tic: int) -> list[Artist]:
        frame = max(int(self._film.tics.searchsorted(tic, "right")) - 1, 0)
        return [*self._from_above(frame), *(self._from_side(self._beside, frame) if self._beside else ())]


def _needs_side_view(shown: Showing) -> bool:
    courses = [
        one.tracks.course(one.mobjs.names.index(shown.subject))
        for one in shown.films
        if shown.subject in one.mobjs.names
    ]
    return any(map(suits_side_view, courses))


def _frames(shown: Showing, tics: list[int], footer: list[str]) -> Iterator[Image.Image]:
    (west, east, south, north), count, has_side = shown.action(), len(shown.films), _needs_side_view(shown)
    inches_up = np.clip(INCHES_ACROSS / count * (north - south) / (east - west), 2.4, 3.4 if has_side else 5.5)
    figure = Figure((INCHES_ACROSS, inches_up + 2.4 * has_side + 1), DPI, layout="constrained")
    canvas, legend = FigureCanvasAgg(figure), dict[str, str]()
    grid = figure.subplots(1 + has_side, count, squeeze=False, height_ratios=[inches_up, 2.4][: 1 + has_side])
    panes = [_Pane(shown, n, grid[0, n], grid[1, n] if has_side else None, legend) for n in range(count)]
    figure.suptitle(legible(shown.title), fontweight="bold", x=0.01, ha="left")
    handles = {name: Patch(color=colour) for name, colour in list(legend.items())[:MOST_IN_THE_LEGEND]}
    add_legend(figure, handles | {name: one for pane in panes for name, one in pane.handles.items()})
    add_footer(figure, footer)
    canvas.draw()
    background, clock = canvas.copy_from_bbox(figure.bbox), figure.text(0.99, 0.99, "", ha="right", va="top")
    for tic in tics:
        canvas.restore_region(background)
        clock.set_text(f"tic {tic:,}")
        figure.draw_artist(clock)
        for artist in (artist for pane in panes for artist in pane.artists(tic)):
            figure.draw_artist(artist)
            artist.remove()
        yield Image.fromarray(np.asarray(canvas.buffer_rgba())[..., :3].copy())


def animation(shown: Showing) -> tuple[bytes, list[str]]:
    """Gives the GIF, and the sentences that say what it leaves out. A long run plays faster than life."""
    tics = sorted({tic for film in shown.films for tic in film.tics.tolist()})
    real_time = 1000 * shown.stride / shown.films[0].scene.tic_rate
    duration = round(min(max(real_time, SHORTEST_FRAME), LONGEST_FRAME), -1)
    pace = [f"It plays at {real_time / duration:.2g} times the game's speed."] * (abs(real_time / duration - 1) > 0.15)
    with styled():
        frames = list(_frames(shown, tics, [" ".join([shown.verdict, *pace]).strip(), *shown.caveats]))
    samples = Image.fromarray(np.vstack([np.asarray(frames[place]) for place in (0, len(frames) // 2, -1)]))
    commonest = sorted(samples.getcolors(1 << 24) or [], reverse=True)[:PALETTE]
    (palette := Image.new("P", (1, 1))).putpalette(np.array([colour for _, colour in commonest], np.uint8).tobytes())
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    gif, durations = io.BytesIO(), [duration] * len(others) + [LAST_FRAME]
    first.save(gif, "gif", save_all=True, append_images=others, duration=durations, loop=0, comment=MARK)
    return gif.getvalue(), shown.omissions
