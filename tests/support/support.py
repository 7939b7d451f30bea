"""What several test modules use."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from mobjsim.runners import simulate
from mobjsim.runners.engines import maps
from mobjsim.runners.engines.maps import Control, Strip, strip_map, wad_of
from mobjsim.scenarios import from_dict

DATA = Path(__file__).parents[1] / "data"
COMMAND = [sys.executable, "-m", "mobjsim.runners.cli"]
PORTS = ["doom", "boom201", "boom", "mbf", "prboom", "mbf21"]
GAMES = ["heretic", "hexen", "strife"]
LATER_PORTS = ["eternity", "eternity-heretic", "legacy", "zdoom"]  # those with recorded traces
RUNNER = {"kind": "player", "input": [{"tics": 70, "move": "run"}]}


def cli(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)


def scenario(**settings):
    return from_dict({"port": "mbf", "tics": 200, "mobjs": {"runner": RUNNER}} | settings)


def rows(**settings):
    return simulate(scenario(**settings)).to_pylist()


def by_name(**settings):
    return {row["mobj"]: row for row in rows(**settings)}


def group_of(batch):
    """The memory of a batch's worlds, for tests that look at what no row shows."""
    return batch._worlds.group


def same_states(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[name], other[name], equal_nan=True) for name in one)


def write_map(folder, strips, depth=2048, things=((0, 0, 1),)):
    path = folder / "map.wad"
    path.write_bytes(wad_of(strip_map(strips, depth, things)))
    return str(path)


def rink():
    """The map of the bundled scenario compat-flags."""
    ice = Strip(1024, special=0x100, controls=[Control(223, 189)], ceiling=256)
    stairs = [Strip(16, floor=16 * step, ceiling=256) for step in (1, 2, 3)]
    return wad_of(
        strip_map([Strip(256, floor=-128, ceiling=256), ice, *stairs, Strip(208, 64, 256)], 1024, [(0, 0, 1)])
    )


def marsh():
    """The map of the bundled scenario legacy-models."""
    water = Strip(512, floor=-16, controls=[Control(280, 64, model=0)])
    ice, mud = (Strip(512, special=0x100, controls=[Control(223, length)]) for length in (189, 67))
    return wad_of(strip_map([Strip(512), water, ice, mud, Strip(4096)], 6400, [(0, 0, 1)]))


def glide():
    """The map of the bundled scenario glide. A barrier runs from south to north, with a gap from y = -16 to 16."""
    lumps = strip_map([Strip(512, ceiling=128)], 512, [(-64, 0, 1)])
    vertices, lines = np.frombuffer(lumps["VERTEXES"], "<i2").reshape(-1, 2).tolist(), []
    for near, far in (16, 256), (-16, -256):
        first = len(vertices)
        vertices += [(0, far), (0, near), (16, near), (16, far)]
        lines += [(first + side, first + side + 1, maps.IMPASSABLE | maps.TWO_SIDED, 0, 0, 0, 0) for side in range(3)]
    table = lumps["LINEDEFS"] + np.array(lines, "<u2").tobytes()
    corners = np.array(vertices)[np.frombuffer(table, "<u2").reshape(-1, 7)[:, :2]]
    blockmap = maps._blockmap(corners, (-264, -264), 5, 5)
    return wad_of(lumps | {"VERTEXES": np.array(vertices, "<i2").tobytes(), "LINEDEFS": table, "BLOCKMAP": blockmap})


def ice_door():
    """The map of the bundled scenario ice-door."""
    switch = Strip(64, ceiling=128, threshold=63, threshold_tag=4)
    ice = Strip(3584, ceiling=128, special=0x100, controls=[Control(223, 189)])
    strips = [Strip(16, ceiling=0), switch, ice, Strip(16, ceiling=0), Strip(416, ceiling=128)]
    return wad_of(strip_map(strips, 256, [(-2000, 0, 1)]))


def closet():
    """The map of the bundled scenario doll-script."""

    def belt(width, ceiling=128, **line):
        return Strip(width, ceiling=ceiling, controls=[Control(252, 32)], **line)

    room = [Strip(16, ceiling=0), Strip(256, ceiling=128, threshold=103, threshold_tag=5), Strip(16, ceiling=0)]
    script = [belt(64), belt(16, 0), belt(128), belt(256, threshold=2, threshold_tag=3), belt(64, threshold=52)]
    return wad_of(strip_map([*room, *script], 128, [(-88, 0, 1), (-360, 0, 1)]))
