"""A whole level, ready for kernels: a map as one port loads it, or the endless floor."""

import functools
from dataclasses import dataclass

import numpy as np

from ..jit.structs import allocate, point
from ..rules.loading import Loading
from ..units import CELLS_ACROSS_A_BLOCK, FRACUNIT, NONE, NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from .binary_maps import format_of, read_geometry
from .blockmap import read_blockmap
from .records import Cell, Fork, Level, PointPusher, Sector
from .specials import read_point_pushers, read_sectors
from .things import THING, read_things
from .triggers import mark_triggers
from .wad import read_map

ENDLESS_CEILING = 16384 * FRACUNIT


class WrongFormat(Exception):
    """Its arguments are the complaint, and the map's format."""


@dataclass(frozen=True)
class LoadedLevel:
    record: np.ndarray  # one `Level`
    tables: dict[str, np.ndarray]  # what it points to
    sectors: np.ndarray
    point_pushers: np.ndarray
    things: np.ndarray

    def count(self, table: str) -> int:
        return len(self.tables.get(table, ()))

    @property
    def has_triggers(self) -> bool:
        lines = self.tables.get("lines")
        return lines is not None and bool((lines["players_trigger"] | lines["monsters_trigger"]).any())


def endless_floor() -> LoadedLevel:
    record, sectors = allocate(Level, 1), allocate(Sector, 1)
    record["is_endless"] = True
    sectors["ceiling"] = ENDLESS_CEILING
    sectors["friction"], sectors["move_factor"] = NORMAL_FRICTION, NORMAL_MOVE_FACTOR
    return LoadedLevel(record, {}, sectors, allocate(PointPusher, 0), np.zeros(0, THING))


@functools.lru_cache(maxsize=32)
def load_level(file: str, content: bytes, name: str | None, loading: Loading) -> LoadedLevel:
    lumps = read_map(file, content, name)
    geometry = read_geometry(lumps)
    lines = geometry.lines
    if (found := format_of(lumps)) is not loading.reader.map_format:
        raise WrongFormat(f"{file}: {lumps.name} is in {found.value}", found)
    for field, bit in loading.line_flags.items():
        lines[field] = geometry.line_flags & bit != 0
    mark_triggers(lines, geometry.line_flags, loading)
    if loading.reader.mends_two_sided_flag:
        lines["is_two_sided"] &= lines["back"] != NONE

    blockmap = read_blockmap(lumps, lines, loading.reader.first_entry)
    cell_count = len(blockmap.blocks) * CELLS_ACROSS_A_BLOCK**2
    tables = {
        "lines": lines,
        "nodes": geometry.nodes,
        "subsectors": geometry.subsectors,
        "segs": geometry.segs,
        "blocks": blockmap.blocks,
        "bundles": blockmap.bundles,
        "cells": allocate(Cell, cell_count),
        "forks": allocate(Fork, cell_count),
        "lined_patches": blockmap.lined_patches(lines).ravel(),
        "reject": np.frombuffer(lumps.lumps.get("REJECT", b""), np.uint8),
    }
    record = allocate(Level, 1)
    for field, table in tables.items():
        point(record, field, table)
    for field in "origin_x", "origin_y", "columns", "rows":
        record[field] = getattr(blockmap, field)
    sectors, point_pushers = read_sectors(geometry, loading), read_point_pushers(geometry, loading)
    return LoadedLevel(record, tables, sectors, point_pushers, read_things(geometry.things, found))
