"""A scenario's level: its floor, its mesh and its solids."""

import functools
from dataclasses import dataclass

import numpy as np

from ...errors import SettingError
from ...model import Files
from .grids import Index, Reach, faces_of, indexed
from .meshes import read_obj
from .settings import Map, Settings
from .solids import Solid, triangles_of

LOWS, HIGHS = ("west", "south", "low"), ("east", "north", "high")
FIRST_WORLD = slice(0, 1)


@dataclass(frozen=True, eq=False)
class Shared:
    """Faces that are the same in every world. Plans come and go, so these are made once and kept."""

    faces: np.ndarray

    @functools.cached_property
    def bounds(self) -> dict[str, np.ndarray]:
        return bounds_of(self.faces)

    @functools.cached_property
    def extremes(self) -> np.ndarray:
        return _extremes(self.faces)


def _extremes(faces: np.ndarray) -> np.ndarray:
    """Gives the lowest face, the highest, and the steepest slope."""
    faces = faces[faces["high"] > -np.inf]
    slopes = np.where((faces["bearing"] > 0) & (faces["normal_xy"] > 0), faces["bearing"], np.inf)
    return faces[[faces["low"].argmin(), faces["high"].argmax(), slopes.argmin()]] if len(faces) else faces


def bounds_of(faces: np.ndarray) -> dict[str, np.ndarray]:
    lows = {name: faces[name].min(axis=-1, initial=np.inf) for name in LOWS}
    return lows | {name: faces[name].max(axis=-1, initial=-np.inf) for name in HIGHS}


@functools.lru_cache(maxsize=8)
def _grids(shared: Shared, reach: Reach) -> list[Index]:
    return indexed(shared.faces, reach)


@functools.lru_cache(maxsize=4)
def _mesh(name: str, content: bytes, up: str, scale: float) -> Shared:
    return Shared(faces_of(read_obj(name, content, up, scale), are_solids=False))


@functools.lru_cache(maxsize=4)
def _solids(as_json: tuple[tuple[str, str], ...]) -> Shared:
    parts = [triangles_of(name, Solid.model_validate_json(text), FIRST_WORLD)[0] for name, text in as_json]
    return Shared(faces_of(np.concatenate(parts), are_solids=True))


def _load_mesh(chosen: Map, files: Files) -> Shared:
    try:
        return _mesh(chosen.obj, files.read(chosen.obj), chosen.up, chosen.scale)
    except OSError as error:
        raise SettingError("map.obj", str(error)) from None


@dataclass(frozen=True)
class Scenery:
    shared: list[Shared]
    swept: dict[str, Solid]  # Each world has its own faces for these.

    def grids(self, reach: Reach) -> list[Index]:
        return [grid for shared in self.shared for grid in _grids(shared, reach)]

    def swept_faces(self, worlds: slice) -> np.ndarray:
        """The result is indexed by world and face."""
        parts = [triangles_of(name, solid, worlds) for name, solid in self.swept.items()]
        return faces_of(np.concatenate(parts or [np.zeros((1, 0, 3, 3))], axis=1), are_solids=True)

    def first_worlds_faces(self) -> np.ndarray:
        return np.concatenate([*(shared.faces for shared in self.shared), *self.swept_faces(FIRST_WORLD)])

    def extremes(self) -> np.ndarray:
        """Gives a few faces that tell what the first world's level can do to a player."""
        return np.concatenate([*(shared.extremes for shared in self.shared), _extremes(*self.swept_faces(FIRST_WORLD))])


def scenery_of(settings: Settings, files: Files) -> Scenery:
    swept = {name: solid for name, solid in settings.solids.items() if solid.is_swept()}
    fixed = tuple((name, solid.model_dump_json()) for name, solid in settings.solids.items() if name not in swept)
    shared = [_solids(fixed)] if fixed else []
    return Scenery([*shared, _load_mesh(settings.map, files)] if settings.map else shared, swept)
