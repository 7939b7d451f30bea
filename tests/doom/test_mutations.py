"""A damaged file runs, or gets a clear message. CI also runs this with bounds checking on."""

import contextlib
import random

import pytest
from bad_files import with_words_changed
from mapping import BUILT_LUMPS, DED, TERRAIN, as_hexen, as_udmf, saved, with_nodes, without, zip_of
from mobjsim.runners.engines.maps import wad_of
from mobjsim.sim import InputError
from mobjsim.sim.doom.formats.wad import read_map
from support import RUNNER, rink, rows

RINK = read_map("", rink(), None).lumps
HEXEN_RINK = as_hexen(RINK)
KEYED_RINK = as_udmf(RINK, "hexen", "ee_compat = true;")
KEYED_RINK["TEXTMAP"] = (
    KEYED_RINK["TEXTMAP"]
    .replace(b"sector {", b"sector { friction = 150; gravity = 0.5; waterzone = false;")
    .replace(b"linedef {", b"linedef { arg1 = 90; arg2 = 1; arg3 = 0;")
)
MOBJS = {"runner": RUNNER | {"x": 0, "y": 0}, "imp": {"kind": "light-monster", "count": 4, "x": 90, "y": 0}}
EVENTS = [
    {"op": "chase", "mobj": "imp", "target": "runner"},
    {"op": "missile", "mobj": "shot", "kind": "rocket", "from": "imp", "target": "runner"},
]


def with_bytes_changed(content, chance):
    content = bytearray(content or b"\0")
    for _ in range(chance.choice([1, 1, 3, 20])):
        content[chance.randrange(len(content))] = chance.choice([0, 1, 127, 128, 255, chance.randrange(256)])
    return bytes(content if chance.random() < 0.9 else content[: chance.randrange(len(content))])


def in_a_lump(lumps, *names, change=with_bytes_changed):
    def mutant(chance):
        name = chance.choice(names or list(lumps))
        return wad_of(lumps | {name: change(lumps[name], chance)})

    return mutant


CASES = {
    "WAD": (["doom", "mbf"], lambda chance: with_bytes_changed(rink(), chance)),
    "archive": (["mbf"], lambda chance: with_bytes_changed(zip_of({"maps/a.wad": rink(), "a.deh": b"-"}), chance)),
    "no nodes": (["mbf21"], in_a_lump(without(RINK, *BUILT_LUMPS), "LINEDEFS", "VERTEXES")),
    "DeePBSP": (["mbf21"], in_a_lump(with_nodes(RINK, "xNd4"), "SEGS", "SSECTORS", "NODES")),
    "XGL3": (["mbf21"], in_a_lump(with_nodes(RINK, "XGL3"), "SSECTORS")),
    "ZDoom's mending": (["zdoom"], in_a_lump(RINK)),
    "Hexen format": (["hexen", "mbf21", "eternity", "zdoom"], in_a_lump(HEXEN_RINK, "LINEDEFS", "SECTORS", "THINGS")),
    "TERRAIN": (["zdoom"], in_a_lump(RINK | {"TERRAIN": TERRAIN}, "TERRAIN", change=with_words_changed)),
    "DED": (["doomsday"], in_a_lump(RINK | {"DD_DEFNS": DED}, "DD_DEFNS", change=with_words_changed)),
    "UDMF keys": (["eternity", "zdoom"], in_a_lump(KEYED_RINK, "TEXTMAP", change=with_words_changed)),
    "UDMF": (["mbf21"], in_a_lump(as_udmf(RINK), "TEXTMAP", change=with_words_changed)),
}


@pytest.mark.parametrize("case", CASES)
def test_a_mutant_runs_or_is_refused(case):
    (ports, mutant), chance, ran, count = CASES[case], random.Random(case), 0, 150
    for _ in range(count):
        chosen = {"wad": saved(mutant(chance)), "things": True}
        with contextlib.suppress(InputError):
            ran += bool(rows(tics=99, port=chance.choice(ports), map=chosen, mobjs=MOBJS, events=EVENTS))
    assert 0 < ran < count
