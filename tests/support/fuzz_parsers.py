"""A coverage-guided search for input that breaks a parser. It needs atheris, and is no part of the suite.

    python tests/support/fuzz_parsers.py CORPUS_FOLDER -max_total_time=600 -timeout=10

Each finding belongs among the tests.
"""

import contextlib
import sys
from pathlib import Path
from types import SimpleNamespace

import atheris

with atheris.instrument_imports(include=["mobjsim.sim.doom", "zipfile"]):
    from mapping import BUILT_LUMPS, DED, TERRAIN, as_hexen, as_udmf, with_nodes, without, zip_of
    from mobjsim.runners.engines.maps import Control, Strip, strip_map, wad_of
    from mobjsim.sim import InputError
    from mobjsim.sim.doom.formats.dehacked import read_patch
    from mobjsim.sim.doom.formats.load_order import read_files
    from mobjsim.sim.doom.formats.raw_map import WrongFormat
    from mobjsim.sim.doom.formats.umapinfo import read_umapinfo
    from mobjsim.sim.doom.info.patching import apply_patches
    from mobjsim.sim.doom.level.loading import load_level
    from mobjsim.sim.doom.ports.registry import PORTS
    from mobjsim.sim.doom.setup.xg.definitions import gather_types
    from mobjsim.sim.doom.setup.xg.settings import Xg
    from patches import EVERY_BLOCK, UMAPINFO

ROOM = strip_map([Strip(99, special=0x300, controls=[Control(223, 150)]), Strip(99)], 99, [(0, 0, 1)])
UDMF = as_udmf(ROOM, "zdoom")
LOADINGS = [port.loading for port in PORTS.values()]

# How each sort of input becomes a file, and an example of it.
SORTS = [
    (bytes, wad_of(ROOM)),
    (bytes, wad_of(as_hexen(ROOM))),
    (bytes, wad_of(without(ROOM, *BUILT_LUMPS))),
    (bytes, wad_of(with_nodes(ROOM, "xNd4"))),
    (bytes, zip_of({"maps/a.wad": wad_of(ROOM), "b.deh": b"Thing 1\nMass = 1"})),
    (lambda lump: wad_of(ROOM | {"NODES": lump}), with_nodes(ROOM, "XGL3")["SSECTORS"]),
    (lambda lump: wad_of({"TEXTMAP": lump}), UDMF["TEXTMAP"]),
    (lambda lump: wad_of(ROOM | {"DEHACKED": lump, "MAPINFO": lump}), EVERY_BLOCK + b"/* */ gravity = 1"),
    (lambda lump: wad_of(ROOM | {"UMAPINFO": lump}), UMAPINFO),
    (lambda lump: wad_of(ROOM | {"TERRAIN": lump}), TERRAIN),
    (lambda lump: wad_of(ROOM | {"DD_DEFNS": lump}), DED + b'Include "a.ded" Thing { a { } }'),
]


def load(data):
    if len(data) > 2:
        content = SORTS[data[0] % len(SORTS)][0](data[2:])
        with contextlib.suppress(InputError, WrongFormat):
            contents = read_files.__wrapped__(("a.wad", content))
            apply_patches([read_patch(file, text) for file, text in contents.texts("DEHACKED")])
            read_umapinfo(contents.texts("UMAPINFO"))
            level = load_level.__wrapped__(contents, None, LOADINGS[data[1] % len(LOADINGS)])
            gather_types(Xg(), level, SimpleNamespace(read=lambda _: DED))


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    for sort, (_, example) in enumerate(SORTS):
        for port in range(len(LOADINGS)):
            (corpus / f"{sort}-{port}").write_bytes(bytes([sort, port]) + example)
    atheris.Setup(sys.argv, load)
    atheris.Fuzz()
