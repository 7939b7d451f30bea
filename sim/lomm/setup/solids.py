"""`[solids]`: boxes, ramps, stairs and prisms, and the triangles that bound them."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from ...batch.values import Value
from ...errors import SettingError, listing
from ...schema import Section
from .geometry import corners_of, cosine_and_sine, signed_areas, tangent, triangulated
from .options import METRES, number, word

FURTHEST = 100_000  # Within this many metres of the origin, rounding stays far below the kernels' tolerances.
MOST_POINTS = MOST_STEPS = 1000
SIZES = {
    "box": ("length", "width", "height"),
    "ramp": ("length", "width", "height", "slope"),
    "stairs": ("length", "width", "height", "steps"),
    "prism": ("points", "height"),
}
Point = Annotated[list[Annotated[float, Field(ge=-FURTHEST, le=FURTHEST)]], Field(min_length=2, max_length=2)]
Corners = list[tuple[Value, Value, Value]]


class Solid(Section):
    shape: Annotated[str, word("shape", *SIZES)] = Field(description=listing(SIZES, "or"))
    x: float = number(0.0, -FURTHEST, FURTHEST, METRES, "A box's centre, a prism's origin, or the middle of a foot")
    y: float = number(0.0, -FURTHEST, FURTHEST, METRES, "The same")
    z: float = number(0.0, -FURTHEST, FURTHEST, METRES, "Its underside")
    yaw: float = number(0.0, -1e9, 1e9, "degrees", "Its turn about x and y, anticlockwise")
    length: float | None = number(None, 0, FURTHEST, METRES, "Along its yaw, the way that a ramp or stairs rise")
    width: float | None = number(None, 0, FURTHEST, METRES, "Across its yaw")
    height: float | None = number(None, 0, FURTHEST, METRES, "From its underside to its top")
    slope: float | None = number(None, 0, 89.9, "degrees", "A ramp's, in place of its length or its height")
    steps: int | None = number(None, 1, MOST_STEPS, "", "How many steps stairs have")
    points: Annotated[list[Point], Field(min_length=3, max_length=MOST_POINTS)] | None = Field(
        None, description="A prism's corners, as [x, y], in order round it", json_schema_extra={"unit": METRES}
    )

    @model_validator(mode="after")
    def _suits_its_shape(self) -> Self:
        sizes, what = SIZES[self.shape], "a flight of stairs" if self.shape == "stairs" else f"a {self.shape}"
        given = [
            key for key in ("length", "width", "height", "slope", "steps", "points") if getattr(self, key) is not None
        ]
        for key in given:
            if key not in sizes:
                raise ValueError(key, f"{what} has no such key. It takes {listing(sizes)}.")
        for key in ("width",) if self.shape == "ramp" else sizes:
            if key not in given:
                raise ValueError(key, f"it is missing, and {what} needs it.")
        if self.shape == "ramp" and len(given) != 3:
            raise ValueError("a ramp needs two of length, height and slope.")
        return self

    def is_swept(self) -> bool:
        numbers = [*vars(self).values(), *(value for point in self.points or () for value in point)]
        return any(isinstance(value, np.ndarray) for value in numbers)


def _in_worlds(value: Value, worlds: slice) -> Value:
    if isinstance(value, list):
        return [_in_worlds(item, worlds) for item in value]
    return value[worlds] if isinstance(value, np.ndarray) else value


def _ramp_size(key: str, length: Value, height: Value, slope: Value) -> tuple[Value, Value]:
    if height is None:
        height = length * tangent(slope)
    elif length is None:
        length = np.where(slope > 0, height / np.maximum(tangent(slope), 1e-14), np.inf)
    if np.any(np.maximum(length, height) > FURTHEST):
        raise SettingError(f"{key}.slope", f"it makes the ramp more than {FURTHEST:,} m long or high.")
    return length, height


def _top_corners(key: str, given: dict[str, Value]) -> Corners:
    """Gives each corner of a solid's top as distances ahead of its x and y, to the left of them, and above its z."""
    length, height = given["length"], given["height"]
    if given["shape"] == "prism":
        return [(ahead, left, height) for ahead, left in given["points"]]
    if given["shape"] == "box":
        near, far, near_height = -length / 2, length / 2, height
    else:
        near, near_height, (far, height) = 0.0, 0.0, _ramp_size(key, length, height, given["slope"])
    left = given["width"] / 2
    return [(near, -left, near_height), (far, -left, height), (far, left, height), (near, left, near_height)]


def _treads(given: dict[str, Value]) -> list[Corners]:
    steps, left, treads = given["steps"], given["width"] / 2, []
    for step in range(steps):
        near, far = given["length"] * (step / steps), given["length"] * ((step + 1) / steps)
        up = given["height"] * ((step + 1) / steps)
        treads.append([(near, -left, up), (far, -left, up), (far, left, up), (near, left, up)])
    return treads


def triangles_of(name: str, solid: Solid, worlds: slice) -> np.ndarray:
    """Gives an array indexed by world, triangle, corner and axis. A solid that is not swept has one world.

    The corners go anticlockwise, seen from outside.
    """
    key, given = f"solids.{name}", {field: _in_worlds(value, worlds) for field, value in vars(solid).items()}
    tops = _treads(given) if solid.steps else [_top_corners(key, given)]
    return np.concatenate([_under(key, given, corners) for corners in tops], axis=1)


def _under(key: str, given: dict[str, Value], corners: Corners) -> np.ndarray:
    """Gives the triangles that bound what lies between some top corners and the solid's underside."""
    (cosine, sine), numbers = cosine_and_sine(given["yaw"]), []
    for ahead, left, up in corners:
        x, y = given["x"] + ahead * cosine - left * sine, given["y"] + ahead * sine + left * cosine
        numbers += [x, y, given["z"] + up, given["z"]]
    rim = np.stack(np.broadcast_arrays(*numbers), axis=-1).reshape(-1, len(corners), 4)
    areas = signed_areas(rim)
    rim = np.where(areas[:, np.newaxis, np.newaxis] < 0, rim[:, ::-1], rim)

    top, bottom, cap = rim[..., [0, 1, 2]], rim[..., [0, 1, 3]], triangulated(rim[..., :2])
    if not np.allclose(signed_areas(corners_of(top, cap)).sum(axis=1), np.abs(areas), atol=1e-5):
        raise SettingError(f"{key}.points", "its sides cross. List the corners in order round it.")
    next_top, next_bottom = np.roll(top, -1, axis=1), np.roll(bottom, -1, axis=1)
    sides = np.stack([bottom, next_bottom, next_top], axis=2), np.stack([bottom, next_top, top], axis=2)
    return np.concatenate([corners_of(top, cap), corners_of(bottom, cap[..., ::-1]), *sides], axis=1)
