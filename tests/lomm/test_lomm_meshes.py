"""OBJ files as tools write them, and damaged ones. CI also runs this with bounds checking on."""

import contextlib
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from bad_files import CAPPED, with_words_changed
from lomm_support import RUN, column, outcome, outcomes, scenario
from mobjsim.runners import Batch
from mobjsim.runners.bench.lomm import hills
from mobjsim.sim import InputError
from mobjsim.sim.lomm.setup import meshes
from pytest import approx

# A floor at height 1, and a wall across it at x = 5.
CLEAN = "v -9 -9 1\nv 9 -9 1\nv 9 9 1\nv -9 9 1\nf 1 2 3 4\nv 5 -9 1\nv 5 9 1\nv 5 0 9.5\nf 5 6 7\n"


def saved(content, up="z", scale=1):
    Path("my level é.obj").write_bytes(content if isinstance(content, bytes) else content.encode())
    return {"obj": "my level é.obj", "up": up, "scale": scale}


def end(level):
    row = outcome(RUN, map=level)
    return row["x"], row["y"], row["z"]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").rstrip(),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", " \t").replace("\n", "  # a remark\n\n  "),
        f"# Château\nmtllib none.mtl\no é\nusemtl stone\ns off\n{CLEAN}l 1 2\n".encode("cp1252"),
        CLEAN.replace("f 1 2 3 4", "f -4 -3 -2 -1").replace("f 5 6 7", "g wall\nf -3 -2 -1"),
        CLEAN.replace("f 1 2 3 4", "vt 0 0\nvn 0 0 1\nf 4/1/1 3/1/1 2/1/1 1/1/1").replace("5 6 7", "5//1 6//1 7//1"),
        CLEAN.replace("f 1 2 3 4", "f 1 2 \\\n 3 4\nf 1 1 2"),
        CLEAN.replace(" 1\n", " +1.0e0 0.5 0.5 0.5\n"),
    ],
)
def test_the_same_level(content):
    assert end(saved(content)) == approx((4.6, 0, 1))


def test_the_up_axis_and_the_scale():
    """A ramp that rises to the north, in centimetres with y up."""
    level = saved("v -900 0 900\nv 900 0 900\nv 900 900 -900\nv -900 900 -900\nf 1 2 3 4\n", "Y", 0.01)
    assert column("top_z", map=level, sweep={"mobjs.me.y": [-4, 4]}) == approx([2.7, 6.7], abs=1e-5)


@pytest.mark.parametrize("first", range(6))
def test_a_concave_face_keeps_its_notch(first):
    corners = np.roll([(0, 0), (9, 0), (9, 3), (3, 3), (3, 9), (0, 9)], first, axis=0)
    level = saved("".join(f"v {x} {y} 1\n" for x, y in corners) + "f 1 2 3 4 5 6\n")
    prism = {"shape": "prism", "points": corners[::-1].tolist(), "height": 1}
    sweep = {"mobjs.me.x": [1, 8, 1, 4, 5], "mobjs.me.y": [1, 1, 8, 4, 5], "together": ["mobjs.me.x", "mobjs.me.y"]}
    assert column("z", map=level, floor={}, sweep=sweep) == [1, 1, 1, 0, 0]
    assert column("z", solids={"bend": prism}, sweep=sweep) == [1, 1, 1, 0, 0]


def test_with_no_floor_a_player_falls_off_the_edge():
    row = outcome(RUN, map=saved(CLEAN), player={"angle": 180}, tics=100_000)
    assert (row["z"] < -1e7, row["fell"], row["stop_tic"]) == (True, True, None)
    with pytest.raises(InputError, match=r"mobjs\.me: the mesh has nothing to stand on"):
        outcome(map=saved(CLEAN), player={"x": 10})


def test_the_index_lists_as_few_faces_in_a_large_level_as_in_a_small_one():
    def longest_list(quads):
        vast = "v -9e4 -9e4 -9\nv 9e4 -9e4 -9\nv 0 9e4 -9\nf -3 -2 -1\n"
        batch = Batch(scenario(map=saved(hills(quads, 4 * quads) + vast)))
        return sum(np.diff(index.starts).max() for index in batch._worlds.group._indexes)

    assert longest_list(224) <= 2 * longest_list(7) < 20


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no faces"),
        ("v 0 0 0\n", "no faces"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        (CLEAN.replace("9.5", "9,5"), "line 8: a vertex should be three numbers, with decimal points"),
        (CLEAN.replace("9.5", "nan"), "line 8: a vertex"),
        (CLEAN.replace(" 9.5", ""), "line 8: a vertex"),
        (CLEAN.replace("9.5", "1e999"), "past the limit"),
        (CLEAN.replace("9.5", "100001"), "past the limit"),
        (CLEAN.replace("5 6 7", "5 6"), "line 9: a face"),
        (CLEAN.replace("5 6 7", "5 6 4294967303"), "line 9: a face"),
        (CLEAN.replace("5 6 7", "5 6 7" * 999), "line 9: a face"),
        (CLEAN.replace("5 6 7", "5 6 8"), "not among its 7"),
        (CLEAN.replace("5 6 7", "5 6 0"), "not among its 7"),
        (CLEAN.replace("5 6 7", "5 6 -8"), "not among its 7"),
    ],
)
def test_what_is_refused(content, cause):
    with pytest.raises(InputError, match=f"my level é.obj: .*{cause}"):
        scenario(map=saved(content))


def with_letters_changed(content, chance):
    content = bytearray(content)
    for _ in range(chance.choice([1, 1, 3])):
        content[chance.randrange(len(content))] = chance.choice(b"0123456789" * 2 + b" -./\\#\nfvte\0\xff")
    return bytes(content)


@pytest.mark.parametrize("change", [with_letters_changed, with_words_changed])
def test_a_damaged_file_runs_or_is_refused(change):
    chance, content, ran = random.Random(0), (hills(3, 12) + CLEAN).encode(), 0
    for _ in range(100):
        with contextlib.suppress(InputError):
            level, sweep = saved(change(content, chance)), {"mobjs.me.angle": [0, 130, 250]}
            rows = outcomes(RUN | {"jump": True}, map=level, sweep=sweep, floor={"z": -3})
            assert np.isfinite([row[axis] for row in rows for axis in "xyz"]).all()
            ran += 1
    assert 10 < ran < 90


@pytest.mark.skipif(sys.platform != "linux", reason="it measures memory as Linux does")
def test_refusals_under_a_cap():
    with Path("0.obj").open("wb") as sparse:
        sparse.truncate(meshes.LARGEST_OBJ + 1)
    Path("1.obj").write_text("v 0 0 0\n" + f"f{' 1' * 1000}\n" * 1003)
    Path("2.obj").write_text("v 0 0 0\n" * (meshes.MOST_VERTICES + 2))
    for number in range(3):
        level = f'map = {{ obj = "{number}.obj", up = "z", scale = 1 }}'
        Path(f"{number}.toml").write_text(f'port = "lomm"\ntics = 1\nmobjs.me.kind = "player"\n{level}')
    done = subprocess.run([sys.executable, "-c", CAPPED, "0.toml", "1.toml", "2.toml"], capture_output=True, text=True)
    wanted = "128 MiB", "1,000,000 triangles", "3,000,000 vertices"
    assert [limit in line for limit, line in zip(wanted, done.stdout.splitlines(), strict=True)] == [True] * 3
