"""Finds the sectors and lines that are unknown from the start, because they have a slope, a 3D floor or the like."""

import numpy as np

from ...batch.values import NONE
from ..fixed import FRACUNIT
from ..formats.raw_map import RawMap
from ..ports.loading import Loading
from ..ports.readers import MapFormat
from ..ports.zdoom import HEXEN_NUMBERED_LINES
from ..state.tally import Cause, cause_code
from .geometry import Geometry
from .unsimulated import (
    FEATURES,
    GRAVITY_AND_DAMAGE,
    MOVING_KEYS,
    STATIC_INIT,
    VERTEX_HEIGHTS,
    ignores_numbering,
    is_moving_type,
)

PLANE_ALIGN, PLANE_COPY, SET_3D_FLOOR, SECTOR_PORTAL = 181, 118, 160, 57
VERTEX_THINGS, ANCHORS = (1504, 1505), (3000, 9300)  # A polyobject is drawn at its anchor, and moved from there.
FRONT, BACK = 1, 2
# ZDoom's eight line types for slopes, and Eternity's first eight, act on these sides. Eternity's last three copy.
SLOPED_SIDES = (FRONT, FRONT, FRONT, BACK, BACK, BACK, FRONT | BACK, FRONT | BACK, FRONT, FRONT, FRONT)
_CAUSES = {"slopes": Cause.SLOPE, "3D floors": Cause.EXTRA_FLOOR, "portals": Cause.PORTAL}


def sector_of_point(geometry: Geometry, x: float, y: float) -> int:
    """R_PointInSubsector, in real numbers. The point is in map units."""
    child = len(geometry.nodes) - 1
    while child >= 0:
        node_x, node_y, dx, dy, front, back = geometry.nodes[["x", "y", "dx", "dy", "front", "back"]][child].item()
        child = front if (y * FRACUNIT - node_y) * dx < (x * FRACUNIT - node_x) * dy else back
    return int(geometry.subsectors["sector"][~child])


class UnknownPlaces:
    """`sectors` and `barriers` have the code of what makes each sector and line unknown, or 0."""

    def __init__(self, raw_map: RawMap, geometry: Geometry, loading: Loading) -> None:
        self.raw_map, self.geometry, self.loading = raw_map, geometry, loading
        self.sectors = np.zeros(len(self.geometry.sectors), np.int32)
        self.barriers = np.zeros(len(self.geometry.lines), np.int32)
        self._is_hexen, self._special = self.geometry.numbering is MapFormat.HEXEN, self.geometry.lines["special"]
        self._mark_slopes()
        self._mark_tagged_features()
        self._mark_by_things()
        self._mark_by_keys()

    def _specials_of(self, feature: str) -> tuple[int, ...]:
        return FEATURES[feature].specials if self._is_hexen else self.loading.reader.unsimulated_lines.get(feature, ())

    def _mark_sides(self, sides: np.ndarray, code: int) -> None:
        for side, bit in ("front", FRONT), ("back", BACK):
            chosen = self.geometry.lines[side][sides & bit != 0]
            self.sectors[chosen[chosen != NONE]] = code

    def _mark_tagged(self, chosen: np.ndarray, code: int) -> None:
        self.sectors[np.isin(self.geometry.sectors["tag"], self.geometry.line_tags[chosen])] = code

    def _mark_slopes(self) -> None:
        sides = np.zeros(len(self._special), int)
        if self._is_hexen:
            first, second, third, fourth, shared = self.geometry.line_arguments.T
            aligned = (first | second | first >> 2) & (FRONT | BACK)
            copied = FRONT * (first | second | shared != 0) | BACK * (third | fourth | shared != 0)
            sides = aligned * (self._special == PLANE_ALIGN) | copied * (self._special == PLANE_COPY)
        else:
            for special, side in zip(self._specials_of("slopes"), SLOPED_SIDES, strict=False):
                sides[self._special == special] = side
        self._mark_sides(sides, cause_code(Cause.SLOPE))

    def _mark_tagged_features(self) -> None:
        geometry, reader = self.geometry, self.loading.reader
        self._mark_tagged(np.isin(self._special, self._specials_of("3D floors")), cause_code(Cause.EXTRA_FLOOR))
        is_portal = np.isin(self._special, self._specials_of("portals"))
        on_sectors = self._special == SECTOR_PORTAL if self._is_hexen else geometry.line_tags != 0
        self._mark_tagged(is_portal & on_sectors, cause_code(Cause.PORTAL))
        self.barriers[is_portal & ~(on_sectors & self._is_hexen)] = cause_code(Cause.PORTAL)
        if self._is_hexen:
            is_ignored = (self._special == STATIC_INIT) & np.isin(geometry.line_arguments[:, 1], GRAVITY_AND_DAMAGE)
        else:
            is_ignored = np.isin(self._special, self._specials_of("lines that set gravity or damage"))
            self.barriers[geometry.line_flags & reader.solid_middle_flag != 0] = cause_code(Cause.EXTRA_FLOOR)
        if ignores_numbering(self.loading, geometry.numbering):
            is_ignored |= np.isin(self._special, list(HEXEN_NUMBERED_LINES))
            types = geometry.sectors["special"]
            self.sectors[is_moving_type(types)] = cause_code(Cause.SECTOR_TYPE, types[is_moving_type(types)])
        for special in np.unique(self._special[is_ignored]).tolist():
            self._mark_tagged(is_ignored & (self._special == special), cause_code(Cause.LINE_TYPE, special))

    def _mark_vertices(self, vertices: np.ndarray) -> None:
        """A vertex's own height tilts the triangles that meet there."""
        lines, linedefs = self.geometry.lines, self.raw_map.linedefs
        meets = np.isin(linedefs["start"], vertices) | np.isin(linedefs["end"], vertices)
        sides = np.append(lines["front"], lines["back"])
        is_triangle = np.bincount(sides[sides != NONE], minlength=len(self.sectors)) == 3
        chosen = sides[np.tile(meets, 2) & (sides != NONE)]
        self.sectors[chosen[is_triangle[chosen]]] = cause_code(Cause.SLOPE)

    def _mark_by_things(self) -> None:
        things, reader = self.geometry.things, self.loading.reader
        for feature, cause in ("slopes", Cause.SLOPE), ("polyobjects", Cause.POLYOBJECT):
            numbers = {*FEATURES[feature].things, *reader.unsimulated_things.get(feature, ())}
            chosen = np.isin(things["type"], list(numbers - {*VERTEX_THINGS, *ANCHORS}))
            for x, y in things[chosen][["x", "y"]].tolist():
                self.sectors[sector_of_point(self.geometry, x, y)] = cause_code(cause)
        if len(raised := things[np.isin(things["type"], VERTEX_THINGS)]):
            places = self.raw_map.vertices[:, 0] + 1j * self.raw_map.vertices[:, 1]
            self._mark_vertices(np.flatnonzero(np.isin(places, (raised["x"] + 1j * raised["y"]) * FRACUNIT)))

    def _mark_by_keys(self) -> None:
        blocks = self.raw_map.blocks
        codes = {key: cause_code(cause) for feature, cause in _CAUSES.items() for key in FEATURES[feature].keys}
        ignored = {key: usual for key, usual in MOVING_KEYS.items() if key not in self.loading.sector_keys}
        for kind, marks in ("sector", self.sectors), ("linedef", self.barriers):
            for index, block in enumerate(blocks.get(kind, ())):
                for key, value in block.items():
                    if key in codes and value:
                        marks[index] = codes[key]
                    elif kind == "sector" and value != ignored.get(key, value):
                        marks[index] = cause_code(Cause.SECTOR_KEY)
        if raised := [index for index, one in enumerate(blocks.get("vertex", ())) if one.keys() & set(VERTEX_HEIGHTS)]:
            self._mark_vertices(np.array(raised))
