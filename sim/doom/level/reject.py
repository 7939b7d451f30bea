"""P_LoadReject: reads REJECT, which marks the pairs of sectors that can never see each other."""

import struct

import numpy as np

from ...batch.values import NONE
from ..formats.lumps import MapLumps
from ..ports.readers import Reader, ShortReject
from .geometry import Geometry

_ZONE_HEADER, _LEVEL_TAG, _ZONE_ID = 24, 50, 0x1D4A11


def _overrun(lines: np.ndarray) -> bytes:
    """Gives the bytes that follow a short REJECT in the original engine's memory, as Chocolate Doom imitates.

    They are the header of the zone block in which P_GroupLines lists each sector's lines.
    """
    listed = len(lines) + np.count_nonzero((lines["back"] != NONE) & (lines["back"] != lines["front"]))
    return struct.pack("<4I", 4 * listed + _ZONE_HEADER, 0, _LEVEL_TAG, _ZONE_ID)


def read_reject(lumps: MapLumps, geometry: Geometry, reader: Reader) -> np.ndarray:
    """Gives the table, which may be short. Kernels take any missing bits to be 0, so it is never padded."""
    content, needed = lumps.lumps.get("REJECT", b""), (len(geometry.sectors) ** 2 + 7) // 8
    if len(content) < needed and reader.short_reject is ShortReject.OVERRUN:
        content += _overrun(geometry.lines)
    elif len(content) < needed and reader.short_reject is ShortReject.DROPPED:
        content = b""
    return np.frombuffer(content, np.uint8)[:needed]
