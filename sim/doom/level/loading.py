"""P_SetupLevel: makes a whole level for the kernels, from a map as one port loads it or as an endless floor."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ...batch.values import NONE, Value
from ...jit.structs import Int, allocate, point
from ..fixed import CELLS_ACROSS_A_BLOCK, FRACUNIT, ORIG_FRICTION, ORIG_FRICTION_FACTOR
from ..formats.binary_maps import read_binary
from ..formats.lumps import Contents, MapLumps
from ..formats.raw_map import RawMap
from ..formats.things import THING
from ..formats.udmf import read_udmf
from ..ports.loading import Loading
from ..ports.readers import LINE_BIT_OF_KEY, LINE_FIELDS_OF_KEY, MapFormat, Reader
from .blockmap import Blockmap, read_blockmap
from .control_lines import PUSHER_BIT, has_bit, read_point_pushers
from .geometry import Geometry, Texts, read_geometry
from .level_rules import LevelRules, read_level_rules
from .records import Cell, Fork, Level, MapSector, PointPusher
from .reject import read_reject
from .scripts import Scripts, read_scripts
from .sector_types import read_sectors
from .unknown_places import UnknownPlaces
from .unsimulated import note_unsimulated

ENDLESS_CEILING = 16384 * FRACUNIT


@dataclass(frozen=True)
class LoadedLevel:
    """A level's tables, and the record through which kernels reach them."""

    record: np.ndarray  # It holds one `Level`.
    tables: dict[str, np.ndarray]  # The record points into these arrays, which must outlive it.
    sectors: np.ndarray
    point_pushers: np.ndarray
    things: np.ndarray
    geometry: Geometry | None = None  # The endless floor has none.
    unknown_places: UnknownPlaces | None = None
    loading: Loading | None = None  # These are the port's tables, for the map's own numbering and namespace.
    rules: Mapping[str, Value] = field(default_factory=dict)  # The map's format and MAPINFO change these rules.
    level_rules: LevelRules = field(default_factory=LevelRules)
    scripts: Scripts = field(default_factory=Scripts)
    contents: Contents = field(default_factory=Contents)  # It was loaded from these files.
    things_spawn_first: bool = False  # The map's things spawn before the mobjs that a recorded case adds.
    texts: Texts = field(default_factory=lambda: Contents().texts)
    notes: list[str] = field(default_factory=list)  # The user is told each of these once.
    name: str = ""  # This is the name of its lump, such as MAP01.
    title: str = ""  # Messages name the map by this, which has its file and its name.

    def count(self, table: str) -> int:
        return len(self.tables.get(table, ()))

    def tagged(self, tag: int) -> np.ndarray:
        """Gives the sectors that have this tag, whether as their first or as a further one."""
        return self.tables["sectors_by_tag"][self.tables["sorted_tags"] == tag]


def endless_floor() -> LoadedLevel:
    """Makes a level of one ordinary sector with no lines, for a scenario that has no map."""
    record, sectors = allocate(Level, 1), allocate(MapSector, 1)
    record["is_endless"] = True
    sectors["ceiling"] = ENDLESS_CEILING
    sectors["friction"], sectors["move_factor"] = ORIG_FRICTION, ORIG_FRICTION_FACTOR
    tables = {"sectors_by_tag": allocate(Int, 1), "sorted_tags": allocate(Int, 1)}
    for name, table in tables.items():
        point(record, name, table)
    return LoadedLevel(record, tables, sectors, allocate(PointPusher, 0), np.zeros(0, THING))


def read_raw_map(lumps: MapLumps, reader: Reader) -> RawMap:
    return read_udmf(lumps, reader) if "TEXTMAP" in lumps.lumps else read_binary(lumps, reader)


def _read_line_flags(geometry: Geometry, loading: Loading) -> None:
    """P_LoadLineDefs: unpacks each line's ML_ flags, as this port numbers them."""
    lines, reader = geometry.lines, loading.reader
    for flag, bit in (loading.line_flags if geometry.numbering is MapFormat.DOOM else reader.hexen_line_flags).items():
        lines[flag] = geometry.line_flags & bit != 0
    for key in loading.udmf_keys.of("linedef").intersection(LINE_FIELDS_OF_KEY):
        for flag in LINE_FIELDS_OF_KEY[key]:
            lines[flag] |= geometry.line_flags & LINE_BIT_OF_KEY[key] != 0
    if reader.fixes_two_sided_flag:
        lines["is_two_sided"] &= lines["back"] != NONE


def _tables(geometry: Geometry, blockmap: Blockmap, reject: np.ndarray) -> dict[str, np.ndarray]:
    cell_count = len(blockmap.blocks) * CELLS_ACROSS_A_BLOCK**2
    return {
        "lines": geometry.lines,
        "nodes": geometry.nodes,
        "subsectors": geometry.subsectors,
        "segs": geometry.segs,
        "blocks": blockmap.blocks,
        "bundles": blockmap.bundles,
        "cells": allocate(Cell, cell_count),
        "block_sectors": allocate(Int, len(blockmap.blocks)),
        "forks": allocate(Fork, cell_count),
        "lined_patches": blockmap.lined_patches(geometry.lines).ravel(),
        "reject": reject,
        "sectors_by_tag": geometry.sectors_by_tag,
        "sorted_tags": geometry.sorted_tags,
    }


def _record(tables: dict[str, np.ndarray], blockmap: Blockmap) -> np.ndarray:
    record = allocate(Level, 1)
    for key, table in tables.items():
        point(record, key, table)
    for key in "origin_x", "origin_y", "columns", "rows":
        record[key] = getattr(blockmap, key)
    return record


@functools.lru_cache(maxsize=32)
def load_level(contents: Contents, name: str | None, loading: Loading) -> LoadedLevel:
    """P_SetupLevel, without the spawning of things."""
    lumps, reader = contents.map(name), loading.reader
    raw_map = read_raw_map(lumps, reader)
    loading = loading.numbered(raw_map.numbering, is_extended=raw_map.is_extended)
    level_rules = read_level_rules(contents, lumps, raw_map.things, loading.mapinfo_keys)
    note_unsimulated(lumps, raw_map, loading)
    geometry = read_geometry(
        lumps, raw_map, reader, contents.texts, reads_moreids="moreids" in loading.udmf_keys.of("sector")
    )
    _read_line_flags(geometry, loading)
    blockmap = read_blockmap(lumps, raw_map, geometry, reader)
    tables = _tables(geometry, blockmap, read_reject(lumps, geometry, reader))
    sectors = read_sectors(lumps, geometry, loading)
    return LoadedLevel(
        record=_record(tables, blockmap),
        tables=tables,
        sectors=sectors,
        point_pushers=read_point_pushers(geometry, loading, has_bit(geometry.sectors, PUSHER_BIT, loading)),
        things=geometry.things,
        geometry=geometry,
        unknown_places=UnknownPlaces(raw_map, geometry, loading, sectors, is_all_unknown=bool(level_rules.unsimulated)),
        loading=loading,
        rules={**loading.rules, **level_rules.rules},
        level_rules=level_rules,
        scripts=read_scripts(lumps, contents, loading),
        contents=contents,
        things_spawn_first=geometry.things_spawn_first,
        texts=geometry.texts,
        notes=lumps.notes,
        name=lumps.name,
        title=f"{lumps.file}: {lumps.name}",
    )
