"""Finds the sectors and lines that are unknown from the start, because they have a slope, a 3D floor or the like."""

import numpy as np

from ...batch.values import NONE
from ..fixed import FRACUNIT
from ..formats.raw_map import RawMap
from ..ports.loading import Loading
from ..ports.readers import MapFormat
from ..state.tally import Cause, cause_code
from .geometry import Geometry
from .unsimulated import FEATURES, moving_keys, things_of_feature

PLANE_ALIGN, PLANE_COPY, SECTOR_PORTAL = 181, 118, 57
LINK, STATIC_INIT, TRANSFER_HEIGHTS, POINT_PUSH = 51, 190, 209, 227
INITIALISES_LINK, SWIMMING = 3, 8  # These are second arguments of Static_Init and Transfer_Heights.
POINT_SOURCES = (5001, 5002)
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

    def __init__(
        self, raw_map: RawMap, geometry: Geometry, loading: Loading, loaded: np.ndarray, *, is_all_unknown: bool
    ) -> None:
        """`loaded` has the sectors as the port has set them up. `is_all_unknown` is for a key of MAPINFO."""
        self.raw_map, self.geometry, self.loading = raw_map, geometry, loading
        self.sectors = np.full(len(self.geometry.sectors), cause_code(Cause.MAPINFO_KEY) * is_all_unknown, np.int32)
        self.barriers = np.zeros(len(self.geometry.lines), np.int32)
        self._is_hexen, self._special = self.geometry.numbering is MapFormat.HEXEN, self.geometry.lines["special"]
        self._mark_slopes()
        self._mark_tagged_features()
        self._mark_by_things()
        self._mark_control_lines()
        self._mark_pushers_by_id()
        self._mark_by_keys(loaded)

    def _specials_of(self, feature: str) -> tuple[int, ...]:
        return FEATURES[feature].specials if self._is_hexen else self.loading.reader.unsimulated_lines.get(feature, ())

    def _mark_sides(self, sides: np.ndarray, code: int) -> None:
        for side, bit in ("front", FRONT), ("back", BACK):
            chosen = self.geometry.lines[side][sides & bit != 0]
            self.sectors[chosen[chosen != NONE]] = code

    def _mark_tagged(self, chosen: np.ndarray, code: int) -> None:
        is_tagged = np.isin(self.geometry.sorted_tags, self.geometry.line_tags[chosen])
        self.sectors[self.geometry.sectors_by_tag[is_tagged]] = code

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
        if not self._is_hexen:
            self.barriers[geometry.line_flags & reader.solid_middle_flag != 0] = cause_code(Cause.EXTRA_FLOOR)

    def _mark_control_lines(self) -> None:
        """Marks the sectors that follow another as it moves, and ZDoom's water to swim in."""
        geometry, (_, second, *_) = self.geometry, self.geometry.line_arguments.T
        is_wet, is_link = np.isin(self._special, self._specials_of("water to swim in")), self._special == LINK
        if self._is_hexen:
            is_wet = (self._special == TRANSFER_HEIGHTS) & (second & SWIMMING != 0) & self.loading.has_swimming_flag
            linked = geometry.sectors_by_tag[np.isin(geometry.sorted_tags, second[is_link])]
            self.sectors[linked] = cause_code(Cause.LINE_TYPE, LINK)
            is_link = (self._special == STATIC_INIT) & (second == INITIALISES_LINK)
        else:
            is_link = np.isin(self._special, self._specials_of("linked sectors"))
        self.sectors[geometry.lines["front"][is_link]] = cause_code(Cause.LINE_TYPE, self._special[is_link])
        for special in np.unique(self._special[is_wet]).tolist():
            self._mark_tagged(is_wet, cause_code(Cause.LINE_TYPE, special))

    def _mark_pushers_by_id(self) -> None:
        """PointPush_SetForce can name its source by a thing's id. Every sector within its reach is then unknown."""
        lines, things, code = self.geometry.lines, self.geometry.things, cause_code(Cause.LINE_TYPE, POINT_PUSH)
        chosen = np.flatnonzero((self._special == POINT_PUSH) & (self.geometry.line_arguments[:, 1] != 0))
        if not (self._is_hexen and self.loading.has_control_lines and len(chosen)):
            return
        _, ids, forces, uses_line, _ = self.geometry.line_arguments[chosen].T
        lengths = (np.abs(lines["dx"][chosen] >> 16) + np.abs(lines["dy"][chosen] >> 16)) * (uses_line != 0)
        reach = 2 * int(np.maximum(forces, lengths).max())
        sources = things[np.isin(things["id"], ids) & np.isin(things["type"], POINT_SOURCES)]
        if len(sources):
            west, east, south, north = (
                (sources[axis].min() - reach if is_low else sources[axis].max() + reach) * FRACUNIT
                for axis in "xy"
                for is_low in (True, False)
            )
            is_near = (
                (lines["right"] >= west)
                & (lines["left"] <= east)
                & (lines["top"] >= south)
                & (lines["bottom"] <= north)
            )
            self._mark_sides(is_near * (FRONT | BACK), code)
            self.sectors[[sector_of_point(self.geometry, x, y) for x, y in sources[["x", "y"]].tolist()]] = code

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
            numbers = set(things_of_feature(feature, reader))
            chosen = np.isin(things["type"], list(numbers - {*VERTEX_THINGS, *ANCHORS}))
            for x, y in things[chosen][["x", "y"]].tolist():
                self.sectors[sector_of_point(self.geometry, x, y)] = cause_code(cause)
        acting = things[np.isin(things["type"], things_of_feature("things that act on their sector", reader))]
        for x, y, number in acting[["x", "y", "type"]].tolist():
            self.sectors[sector_of_point(self.geometry, x, y)] = cause_code(Cause.THING_TYPE, number)
        if len(raised := things[np.isin(things["type"], VERTEX_THINGS)]):
            places = self.raw_map.vertices[:, 0] + 1j * self.raw_map.vertices[:, 1]
            self._mark_vertices(np.flatnonzero(np.isin(places, (raised["x"] + 1j * raised["y"]) * FRACUNIT)))

    def _mark_by_keys(self, loaded: np.ndarray) -> None:
        """Healing is not simulated, and nor is damage to a swimmer."""
        marks = {"sector": self.sectors, "linedef": self.barriers}
        causes = {key: cause for feature, cause in _CAUSES.items() for key in FEATURES[feature].keys}
        used = moving_keys(self.raw_map)
        for kind, key in sorted(self.loading.udmf_keys.unsimulated.intersection(used)):
            if kind == "vertex":
                self._mark_vertices(np.array(used[kind, key]))
            elif kind in marks:
                cause = causes.get(key, Cause.SECTOR_KEY if kind == "sector" else Cause.LINE_KEY)
                marks[kind][used[kind, key]] = cause_code(cause)
        if self.geometry.sector_keys:
            hurts = loaded["damage"] | loaded["terrain_damage"] != 0
            self.sectors[(loaded["damage"] < 0) | hurts & loaded["is_wet"]] = cause_code(Cause.SECTOR_KEY)
