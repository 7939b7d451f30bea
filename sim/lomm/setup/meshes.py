"""`[map]`: the triangles of a Wavefront OBJ file."""

import importlib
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

# The library would take a number that it cannot read for 0, wrap a long index, and skip a face with too few corners.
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
    try:
        library = importlib.import_module("tinyobjloader")
    except ModuleNotFoundError:
        raise InputError(f"{name}: reading OBJ needs tinyobjloader. Install mobjsim with its extra [meshes].") from None
    reader, config = library.ObjReader(), library.ObjReaderConfig()
    config.triangulate = False  # The library would follow indices that nothing has checked.
    if not reader.ParseFromString(text, "", config):
        raise InputError(f"{name}: it is not valid OBJ: {reader.Error().strip()}")
    # The library's own numpy accessors give wrong values under numpy 2.
    meshes = [shape.mesh for shape in reader.GetShapes()]
    sizes = np.array([size for mesh in meshes for size in mesh.num_face_vertices], np.int64)
    if not len(sizes):
        raise InputError(f"{name}: it has no faces. Export the level as Wavefront OBJ, in polygons.")
    vertices = np.array(reader.GetAttrib().vertices).reshape(-1, 3)
    indices = np.array([index.vertex_index for mesh in meshes for index in mesh.indices])
    if indices.min() < 0 or indices.max() >= len(vertices):
        raise InputError(f"{name}: a face names a vertex that is not among its {len(vertices):,}.")
    return vertices[indices], sizes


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
