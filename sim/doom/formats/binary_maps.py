"""Reads the lumps of a binary map, in Doom's format or Hexen's. The layouts are those of the engine's doomdata.h."""

import numpy as np

from ...batch.values import NONE
from ...jit.structs import packed
from ..level.records import MapSector
from ..ports.readers import MapFormat, Reader
from . import raw_map
from .lumps import MapLumps, layout, lump_name
from .raw_map import Dialect, RawMap, WrongFormat
from .things import read_things

VERTEX = layout(x="i2", y="i2")
LINEDEF = layout(start="u2", end="u2", flags="u2", special="u2", tag="i2", front="u2", back="u2")
SIDEDEF = layout(offsets="V4", textures="3S8", sector="u2")
SECTOR = layout(floor="i2", ceiling="i2", floor_flat="S8", ceiling_flat="S8", light="i2", special="u2", tag="i2")
THING = layout(x="i2", y="i2", angle="i2", type="i2", flags="u2")
HEXEN_LINEDEF = layout(start="u2", end="u2", flags="u2", special="u1", arguments="5u1", front="u2", back="u2")
HEXEN_THING = layout(
    id="i2", x="i2", y="i2", rise="i2", angle="i2", type="i2", flags="u2", special="u1", start="u1", arguments="V4"
)
NO_SIDE = 0xFFFF


def widened(units: np.ndarray) -> np.ndarray:
    """Turns whole map units into 16.16."""
    return units.astype(np.int32) << 16


def _names(stored: np.ndarray) -> np.ndarray:
    distinct, places = np.unique(stored, return_inverse=True)
    return np.array([lump_name(name) for name in distinct.tolist()], object)[places].reshape(stored.shape)


def _linedefs(stored: np.ndarray, map_format: MapFormat) -> np.ndarray:
    linedefs = np.zeros(len(stored), raw_map.LINEDEF)
    for name in stored.dtype.names or ():
        linedefs[name] = stored[name]
    for side in "front", "back":
        linedefs[side][stored[side] == NO_SIDE] = NONE
    if map_format is MapFormat.HEXEN:
        linedefs["tag"] = linedefs["arguments"][:, 0]
    return linedefs


def read_binary(lumps: MapLumps, reader: Reader) -> RawMap:
    """Reads what P_LoadVertexes, P_LoadSectors, P_LoadSideDefs, P_LoadLineDefs and P_LoadThings read."""
    if "LEAFS" in lumps.lumps:
        raise lumps.error("LEAFS", "the map is in a console format, which no port can read.")
    dialect = Dialect(MapFormat.HEXEN if "BEHAVIOR" in lumps.lumps else MapFormat.DOOM)
    if not (map_format := dialect.numbering(reader)):
        raise WrongFormat(f"{lumps.file}: {lumps.name}", dialect)
    linedef, thing = (HEXEN_LINEDEF, HEXEN_THING) if map_format is MapFormat.HEXEN else (LINEDEF, THING)
    vertices, sectors = lumps.records("VERTEXES", VERTEX), lumps.records("SECTORS", SECTOR)
    sides = lumps.records("SIDEDEFS", SIDEDEF)
    heights = {plane: widened(sectors[plane]) for plane in ("floor", "ceiling")}
    return RawMap(
        numbering=map_format,
        vertices=widened(np.stack([vertices["x"], vertices["y"]], axis=1)),
        linedefs=_linedefs(lumps.records("LINEDEFS", linedef), map_format),
        side_sectors=sides["sector"].astype(np.int32),
        side_textures=_names(sides["textures"]),
        light_levels=sectors["light"].astype(np.int32),
        sectors=packed(MapSector, **heights, special=sectors["special"], tag=sectors["tag"]),
        floor_flats=_names(sectors["floor_flat"]),
        ceiling_flats=_names(sectors["ceiling_flat"]),
        things=read_things(lumps.records("THINGS", thing), map_format, reader),
    )
