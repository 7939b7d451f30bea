"""Reads a UDMF map into the same tables as a binary one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...batch.values import NONE
from ...jit.structs import packed
from ..fixed import FRACUNIT
from ..level.records import MapSector
from ..ports.readers import LINE_BIT_OF_KEY, MapFormat, Reader
from .lumps import MapLumps
from .raw_map import ARGUMENTS, LINEDEF, Dialect, RawMap, WrongFormat
from .textmap import KINDS, parse_textmap
from .things import SKILL_BITS, things_of

_LINE_FLAGS = {
    "blocking": 0x1,
    "blockmonsters": 0x2,
    "twosided": 0x4,
    "secret": 0x20,
    "blocksound": 0x40,
    "passuse": 0x200,
}
_SKILLS = {f"skill{skill}": bit for skill, bit in SKILL_BITS.items()}
_INT32 = 1 << 31
_USUAL_LIGHT = 160


@dataclass(frozen=True)
class _Blocks:
    """All the blocks of one kind, which are read one key at a time. A key whose default is None is required."""

    lumps: MapLumps
    reader: Reader
    kind: str
    blocks: list[dict[str, Any]]

    def _values(self, key: str, default: Any, types: tuple[type, ...], wanted: str) -> list[Any]:
        values = [block.get(key, default) for block in self.blocks]
        if not set(map(type, values)).issubset(types):
            index = next(index for index, value in enumerate(values) if type(value) not in types)
            raise self._error(index, key, wanted)
        return values

    def _error(self, index: int, key: str, wanted: str) -> Exception:
        block = self.blocks[index]
        problem = f"its {key} should be {wanted}, not {block[key]!r:.40}" if key in block else f"it has no {key}"
        return self.lumps.error("TEXTMAP", f"{self.kind} {index}: {problem}.")

    def _scaled(self, key: str, default: int | None, scale: int, *, rounds: bool) -> np.ndarray:
        limit = _INT32 // scale
        values = np.array(self._values(key, default, (int, float), "a number"), np.float64)
        if len(wrong := np.flatnonzero((values < -limit) | (values > limit - 1 / scale))):
            raise self._error(wrong[0], key, f"at least {-limit} and below {limit}")
        return (np.rint(values * scale) if rounds else values * scale).astype(np.int32)

    def whole(self, key: str, default: int | None = 0) -> np.ndarray:
        return self._scaled(key, default, 1, rounds=False)

    def fixed(self, key: str, default: int | None = 0) -> np.ndarray:
        return self._scaled(key, default, FRACUNIT, rounds=self.reader.rounds_reals)

    def names(self, key: str, default: str | None = None) -> np.ndarray:
        return np.array([name.upper() for name in self._values(key, default, (str,), "a name in quotes")], object)

    def switch(self, key: str) -> np.ndarray:
        return np.array(self._values(key, False, (bool, int), "true or false"), bool)

    def bits(self, bit_of_key: Mapping[str, int]) -> np.ndarray:
        return np.bitwise_or.reduce([self.switch(key) * bit for key, bit in bit_of_key.items()])


def _linedefs(lines: _Blocks, numbering: MapFormat) -> np.ndarray:
    linedefs = np.zeros(len(lines.blocks), LINEDEF)
    for name, key in ("start", "v1"), ("end", "v2"), ("front", "sidefront"):
        linedefs[name] = lines.whole(key, None)
    linedefs["back"], linedefs["special"] = lines.whole("sideback", NONE), lines.whole("special")
    linedefs["tag"], linedefs["flags"] = lines.whole("arg0"), lines.bits(_LINE_FLAGS | LINE_BIT_OF_KEY)
    if numbering is MapFormat.HEXEN:
        linedefs["arguments"] = np.transpose([lines.whole(f"arg{index}") for index in range(ARGUMENTS)])
    return linedefs


def _things(things: _Blocks) -> np.ndarray:
    columns = {"x": things.fixed("x", None), "y": things.fixed("y", None), "rise": things.fixed("height")}
    columns = {name: column / FRACUNIT for name, column in columns.items()}
    columns |= {"type": things.whole("type", None), "angle": things.whole("angle"), "id": things.whole("id")}
    columns |= {"is_ambush": things.switch("ambush"), "is_friend": things.switch("friend")}
    columns["skills"] = things.bits(_SKILLS) * things.switch("single")
    columns |= {"special": things.whole("special"), "is_dormant": things.switch("dormant")}
    columns |= {"gravity": things.fixed("gravity", 1), "health": things.fixed("health", 1)}
    return things_of(columns, things.whole("arg0"))


def read_udmf(lumps: MapLumps, reader: Reader) -> RawMap:
    textmap = parse_textmap(lumps)
    switches = frozenset(key for key, value in textmap.assignments.items() if value is True)
    dialect = Dialect(None, str(textmap.assignments.get("namespace", "")).lower()[:40], switches)
    if not (numbering := dialect.numbering(reader)):
        raise WrongFormat(f"{lumps.file}: {lumps.name}", dialect)
    if dialect.namespace not in reader.namespaces and reader.reads_any_namespace:
        lumps.note(f"is in {dialect}. This port's engine numbers its specials as in {numbering.value}.")
    vertices, lines, sides, sectors, things = (_Blocks(lumps, reader, kind, textmap.blocks[kind]) for kind in KINDS)
    heights = {plane: sectors.fixed(f"height{plane}") for plane in ("floor", "ceiling")}
    return RawMap(
        numbering=numbering,
        vertices=np.stack([vertices.fixed(axis, None) for axis in "xy"], axis=1),
        linedefs=_linedefs(lines, numbering),
        side_sectors=sides.whole("sector", None),
        side_textures=np.stack(
            [sides.names(key, "-") for key in ("texturetop", "texturebottom", "texturemiddle")], axis=1
        ),
        light_levels=sectors.whole("lightlevel", _USUAL_LIGHT),
        sectors=packed(MapSector, **heights, special=sectors.whole("special"), tag=sectors.whole("id")),
        floor_flats=sectors.names("texturefloor"),
        ceiling_flats=sectors.names("textureceiling"),
        things=_things(things),
        blocks=textmap.blocks,
        is_extended=dialect.is_extended(reader),
    )
