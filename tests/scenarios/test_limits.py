"""Past a limit, the refusal needs little time or memory. Each case runs under a cap on both."""

import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from bad_files import CAPPED
from mapping import BUILT_LUMPS, as_udmf, saved, without, zip_of
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.sim import limits
from mobjsim.sim.doom.formats.binary_maps import LINEDEF, NO_SIDE

ROOM = strip_map([Strip(200)], 400, [(0, 0, 1)])


def with_lines(vertices, ends):
    lines = np.zeros(len(ends), LINEDEF)
    (lines["start"], lines["end"]), lines["back"] = np.transpose(ends), NO_SIDE
    return without(ROOM, *BUILT_LUMPS) | {"VERTEXES": np.array(vertices, "<i2").tobytes(), "LINEDEFS": lines.tobytes()}


def claiming(size, archive):
    """An archive whose directory says that its one member unpacks to this size."""
    place = archive.rindex(b"PK\1\2") + 24
    return archive[:place] + struct.pack("<I", size) + archive[place + 4 :]


def bad_maps():
    bomb = zlib.compress(bytes(limits.LUMP_BYTES + 1), 1)
    many = limits.LUMPS + 1
    spokes = np.random.default_rng(0).integers(-9000, 9000, (6000, 2))
    long_lines = with_lines([(-16000, -16000), (16000, 16000)], [(0, 1)] * 9000)
    return {
        "250,000 lumps": struct.pack("<4sii", b"PWAD", many, 12) + bytes(16 * many),
        "250,000 members": b"PK\1\2" * many,
        "unpacked: it is larger than the limit of 512 MiB": claiming(1 << 31, zip_of({"a.wad": wad_of(ROOM)})),
        "lump DEHACKED: it is larger than the limit of 16 MiB": claiming(
            1 << 30, zip_of({"a.wad": wad_of(ROOM), "z.deh": b"-"})
        ),
        "NODES, unpacked: it is larger than the limit of 128 MiB": ROOM | {"NODES": b"ZNOD" + bomb},
        "LINEDEFS: it has more than the limit of 1,000,000": ROOM | {"LINEDEFS": bytes(14 * (limits.RECORDS + 1))},
        "1,000,000 thing blocks": as_udmf(ROOM, more="thing{}" * limits.RECORDS),
        "4,000,000 entries in its lists": ROOM | long_lines | {"BLOCKMAP": b""},
        "cross one another too often": with_lines(spokes, np.arange(6000).reshape(-1, 2)),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="it measures memory as Linux does")
def test_refusals_under_a_cap():
    usual = 'port = "boom"\nmobjs.me.kind = "player"\n'
    on_map = (usual + 'tics = 1\nmap.wad = "{}"').format
    scenarios = {wanted: on_map(saved(content, f"{n}.wad")) for n, (wanted, content) in enumerate(bad_maps().items())}
    with Path("huge.wad").open("wb") as sparse:
        sparse.truncate(limits.FILE_BYTES + 1)
    scenarios |= {
        "huge.wad: it is larger than the limit of 1,024 MiB": on_map("huge.wad"),
        "toml: it is larger than the limit of 16 MiB": " " * (limits.TEXT_BYTES + 1),
        "tics: it should be less than or equal to 100000000": usual + "tics = 100_000_001",
        "mobjs, and the limit is 1,000,000": usual + 'tics = 1\nmobjs.imps = { kind = "imp", count = 1_000_000 }',
        "runs, and the limit is": usual + "tics = 1\nsweep.seed = { from = 0, to = 1e16, step = 1 }",
        "its trace would have": usual + "tics = 100_000_000\nsweep.repeats = 1_000_000",
    }
    paths = [saved(text.encode(), f"{n}.toml") for n, text in enumerate(scenarios.values())]
    done = subprocess.run([sys.executable, "-c", CAPPED, *paths], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    for wanted, said in zip(scenarios, done.stdout.splitlines(), strict=True):
        assert wanted in said
