"""Where a map's sectors and special lines are."""

from dataclasses import dataclass

import numpy as np

from ..fixed import FRACUNIT
from ..level.geometry import Geometry
from ..level.outlines import middle_of, outline_of, rims_of


@dataclass(frozen=True)
class Place:
    """A sector as it is at load. x and y are a point inside it, where `sector` would start a mobj."""

    sector: int
    tag: int
    type: int
    x: float | None
    y: float | None
    floor: float
    ceiling: float


@dataclass(frozen=True)
class SpecialLine:
    """x and y are its middle, and `front` and `back` are sectors."""

    line: int
    type: int
    tag: int
    x: float
    y: float
    front: int
    back: int | None


def _plain(length: float) -> float:
    return int(length) if length == int(length) else length


def places_of(geometry: Geometry, sectors: list[int]) -> dict[int, Place]:
    rims, places = rims_of(geometry.lines, np.array(sectors, int)), {}
    for sector in sectors:
        tag, special, floor, ceiling = geometry.sectors[["tag", "special", "floor", "ceiling"]][sector].item()
        x, y = (middle_of(rims[sector]) if sector in rims else None) or (None, None)
        places[sector] = Place(sector, tag, special, x, y, _plain(floor / FRACUNIT), _plain(ceiling / FRACUNIT))
    return places


def special_lines(geometry: Geometry) -> list[SpecialLine]:
    chosen = np.flatnonzero(geometry.lines["special"])
    middles = outline_of(geometry.lines[chosen]).reshape(-1, 2, 2).mean(axis=1).tolist()
    facts = geometry.lines[chosen][["special", "tag", "front", "back"]].tolist()
    return [
        SpecialLine(line, special, tag, _plain(x), _plain(y), front, None if back < 0 else back)
        for line, (x, y), (special, tag, front, back) in zip(chosen.tolist(), middles, facts, strict=True)
    ]
