"""`[map]`: the triangles of a Wavefront OBJ file."""

import itertools
import re

import numpy as np

from ...errors import InputError
from ...limits import MEBIBYTE, check_count, check_size
from .geometry import corners_of, triangulated
from .solids import FURTHEST, MOST_POINTS

LARGEST_OBJ = 128 * MEBIBYTE
MOST_TRIANGLES = 1_000_000
MOST_VERTICES = 3 * MOST_TRIANGLES

_NUMBER = r"[ \t]++[-+]?+(?:\d++\.?+\d*+|\.\d++)(?:[eE][-+]?+\d{1,3}+)?+"
_CORNER = r"[ \t]++[-+]?+\d{1,9}+(?:/[-\d/]*+)?+"
_FAULTS = {
    "a vertex should be three numbers, with decimal points": rf"v\b(?!(?:{_NUMBER}){{3}}(?!\S))",
    f"a face should list 3 to {MOST_POINTS:,} vertices": rf"f\b(?!(?:{_CORNER}){{3,{MOST_POINTS}}}+[ \t]*+$)",
}


def _checked_text(name: str, content: bytes) -> str:
    check_size(name, len(content), LARGEST_OBJ)
    if b"\0" in content:
        raise InputError(f"{name}: it is not UTF-8 text. Export the level as Wavefront OBJ.")
    lines = re.sub(r"#.*", "", re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", "replace")))
    text = lines.replace("\\\n", "  ")
    faces = itertools.islice(re.finditer(r"^[ \t]*+f\b.*", text, re.MULTILINE), MOST_TRIANGLES + 1)
    check_count(name, "triangles", sum(max(len(face[0].split()) - 3, 1) for face in faces), MOST_TRIANGLES)
    check_count(name, "vertices", text.count("\nv "), MOST_VERTICES)
    for problem, pattern in _FAULTS.items():
        if found := re.search(rf"^[ \t]*+{pattern}", text, re.MULTILINE | re.ASCII):
            line = lines.count("\n", 0, found.start()) + 1
            raise InputError(f"{name}: line {line}: {problem}.")
    return text


def _polygons(name: str, text: str) -> tuple[np.ndarray, np.ndarray]:
    """Gives the corners of all faces, one after another, and how many each face has."""
    numbers, corners, sizes, counts = [], [], [], []
    for found in re.finditer(r"^[ \t]*+([vf])[ \t](.*)", text, re.MULTILINE):
        words = found[2].split()
        if found[1] == "v":
            numbers += map(float, words[:3])
        else:
            corners += (int(word.partition("/")[0]) for word in words)
            sizes.append(len(words))
            counts.append(len(numbers) // 3)
    if not sizes:
        raise InputError(f"{name}: it has no faces. Export the level as Wavefront OBJ, in polygons.")
    vertices, given = np.array(numbers).reshape(-1, 3), np.array(corners)
    indices = np.where(given < 0, given + np.repeat(counts, sizes), given - 1)  # A negative one counts back.
    if indices.min() < 0 or indices.max() >= len(vertices):
        raise InputError(f"{name}: a face names a vertex that is not among its {len(vertices):,}.")
    return vertices[indices], np.array(sizes)


def _split(polygons: np.ndarray) -> np.ndarray:
    """Cuts polygons into triangles, looking at each along the axis that it faces most."""
    normals = np.cross(polygons - polygons[:, :1], np.roll(polygons, -1, axis=1) - polygons[:, :1]).sum(axis=1)
    other_axes = (np.abs(normals).argmax(axis=1)[:, np.newaxis, np.newaxis] + [1, 2]) % 3
    return corners_of(polygons, triangulated(np.take_along_axis(polygons, other_axes, axis=2))).reshape(-1, 3, 3)


def read_obj(name: str, content: bytes, up: str, scale: float) -> np.ndarray:
    """Gives an array indexed by triangle, corner and axis, in metres with z up."""
    corners, sizes = _polygons(name, _checked_text(name, content))
    if not np.abs(corners).max() <= FURTHEST / scale:
        raise InputError(f"{name}: at this scale it reaches past the limit of {FURTHEST:,} m from the origin.")
    if up == "y":
        corners = corners[:, [0, 2, 1]] * [1, -1, 1]
    firsts = np.cumsum(sizes) - sizes
    groups = (corners[firsts[sizes == size, np.newaxis] + np.arange(size)] * scale for size in np.unique(sizes))
    return np.concatenate([_split(polygons) for polygons in groups])
