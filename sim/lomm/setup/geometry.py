"""Directions and polygons, for many worlds at once."""

import numpy as np

from ...batch.values import Value


def cosine_and_sine(degrees: Value) -> tuple[Value, Value]:
    """Both are rounded, so that a right angle is exact and machines whose sines differ in the last bit agree."""
    radians = np.radians(np.mod(degrees, 360))
    return np.round(np.cos(radians), 14) + 0.0, np.round(np.sin(radians), 14) + 0.0


def tangent(degrees: Value) -> Value:
    cosine, sine = cosine_and_sine(degrees)
    return sine / cosine


def signed_areas(outlines: np.ndarray) -> np.ndarray:
    """An anticlockwise outline has a positive area. The last two axes of `outlines` are the corners, and x and y."""
    here = outlines - outlines[..., :1, :]
    after = np.roll(here, -1, axis=-2)
    return (here[..., 0] * after[..., 1] - here[..., 1] * after[..., 0]).sum(axis=-1) / 2


def corners_of(outlines: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    """Gives the points that each outline's triangles name."""
    return outlines[np.arange(len(outlines))[:, np.newaxis, np.newaxis], triangles]


def triangulated(outlines: np.ndarray) -> np.ndarray:
    """Fills each outline of n corners with n - 2 triples of them, which wind as it does. Some may have no area."""
    count, corners, _ = outlines.shape
    triangles = np.tile([(0, corner, corner + 1) for corner in range(1, corners - 1)], (count, 1, 1))
    winding = np.where(signed_areas(outlines) < 0, -1, 1)[:, np.newaxis]
    for index in np.flatnonzero((signed_areas(corners_of(outlines, triangles)) * winding < 0).any(axis=1)):
        from mapbox_earcut import triangulate_float64

        found = triangulate_float64(np.ascontiguousarray(outlines[index]), np.array([corners], np.uint32))
        triangles[index] = np.pad(found, (0, 3 * corners))[: 3 * (corners - 2)].reshape(-1, 3)
    is_backwards = signed_areas(corners_of(outlines, triangles)) * winding < 0
    return np.where(is_backwards[..., np.newaxis], triangles[..., ::-1], triangles)
