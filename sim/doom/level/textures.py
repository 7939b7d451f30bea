"""The heights of wall textures and the numbers of flats, which some movers and all stairs depend on."""

import functools
import itertools

import numpy as np

from ...errors import InputError
from ..formats.lumps import Contents, Lump, layout, lump_name

_ENTRY = layout(name="S8", flags="i4", width="i2", height="i2")
_SWITCH = layout(off="S9", on="S9", episode="i2")
_DOOM_SWITCHES = """
    BRCOM BRN1 BRN2 BRNGN BROWN COMM COMP DIRT EXIT GRAY GRAY1 METAL PIPE SLAD STARG STON1 STON2 STONE STRTN BLUE CMT
    GARG GSTON HOT LION SATYR SKIN VINE WOOD PANEL ROCK MET2 WDMET BRIK MOD1 ZIM STON6 TEK MARB SKULL
"""
_FLAT_STARTS, _FLAT_ENDS = ("F_START", "FF_START"), ("F_END", "FF_END")
_SKY = "F_SKY1"


@functools.lru_cache(maxsize=16)
def _read_textures(lump: Lump) -> list[tuple[str, int]]:
    """R_InitTextures, for one lump. Gives each texture's name and height."""
    content = lump.read()
    count = int.from_bytes(content[:4], "little")
    offsets = np.frombuffer(content, "<u4", count, 4).tolist() if 4 + 4 * count <= len(content) else None
    if offsets is None or max(offsets, default=-_ENTRY.itemsize) + _ENTRY.itemsize > len(content):
        raise InputError(f"{lump.file}: lump {lump.name}: it is cut off or damaged.")
    entries = (np.frombuffer(content, _ENTRY, 1, offset)[0] for offset in offsets)
    return [(lump_name(entry["name"]), int(entry["height"])) for entry in entries]


@functools.lru_cache(maxsize=16)
def texture_heights(contents: Contents) -> dict[str, int]:
    """Gives each texture's height by its name, with texture 0 first. It is empty if the files have no TEXTURE1."""
    last, heights = {lump.name: lump for lump in contents.lumps}, {}
    for lump in [last[name] for name in ("TEXTURE1", "TEXTURE2") if name in last and "TEXTURE1" in last]:
        for name, height in _read_textures(lump):
            heights.setdefault(name, height)
    return heights


def switch_pairs(contents: Contents) -> list[tuple[str, str]]:
    """P_InitSwitchList. Gives the names of each switch's two textures, in the order in which they are looked for."""
    pairs = [(f"SW1{name}", f"SW2{name}") for name in _DOOM_SWITCHES.split()]
    for lump in [lump for lump in contents.lumps if lump.name == "SWITCHES"][-1:]:
        content = lump.read()
        entries = np.frombuffer(content, _SWITCH, len(content) // _SWITCH.itemsize).tolist()
        pairs = [(lump_name(off), lump_name(on)) for off, on, _ in itertools.takewhile(lambda one: one[2], entries)]
    heights = texture_heights(contents)
    return [pair for pair in pairs if pair[0] in heights and pair[1] in heights]


def _flat_names(contents: Contents) -> set[str]:
    names, is_inside = set(), False
    for lump in contents.lumps:
        is_inside = lump.name in _FLAT_STARTS or (is_inside and lump.name not in _FLAT_ENDS)
        if is_inside:
            names.add(lump.name)
    return names


def flat_numbers(contents: Contents, flats: np.ndarray) -> np.ndarray:
    """Gives numbers that are equal where the engine's are. It gives all the flats that it lacks the same one.

    Files that have no sky leave out the IWAD, so then every name is taken to be that of a flat.
    """
    known = _flat_names(contents)
    names = [name if name in known or _SKY not in known else "" for name in flats.tolist()]
    return np.unique(names, return_inverse=True)[1]
