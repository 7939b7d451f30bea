"""A recording as people save it reads as a clean one does, or is refused with the cause."""

from pathlib import Path

import numpy as np
import pytest
from mobjsim.scenarios import recordings
from mobjsim.scenarios.recordings import read_recording
from mobjsim.sim import InputError

CLEAN = "frame,x,y\n0,0.5,-2\n1,1234.25,\n"


def read(content):
    Path("my run é.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_recording("my run é.csv")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ";").replace(".", ","),
        f"Château, take 2\n\n{CLEAN}".encode("cp1252"),
        f'Positions x, y and z by frame: 5" steps\n{CLEAN}',
        f"sep=,\n{CLEAN}# the end\n",
        '\n,,\n Frame ,Pos X (m),position.Y,Note\n\n0.0,5e-1,\N{MINUS SIGN}2,fine\n,,,\n1,"1,234.25",N/A\n',
        'y,x,frame,\n-2,"0,5",0,\n,"1.234,25",1,\n',
        "frame   x   y\n 0  .5  -2\n 1  +1234.25\n",
        "frame,x,y\n0,0.5,-2\nframe,x,y\n1,1234.25,",
    ],
)
def test_the_same_numbers(content):
    np.testing.assert_equal(read(content).numbers, {"frame": [0, 1], "x": [0.5, 1234.25], "y": [-2, np.nan]})


def test_names_units_and_lines():
    recording = read("A title\ntime [ms];mobj;X (cm)\n\n0;imp;1,250\n")
    assert (recording.mobjs, recording.units) == (["imp"], {"time": "ms", "x": "cm"})
    assert read("frame,x,y\n-,[cm],m\n0,1,2\n").units == {"x": "cm", "y": "m"}
    assert (recording.lines.tolist(), recording.numbers["x"].tolist()) == ([4], [1.25])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "needs a header"),
        ("0,1,2\n", "needs a header"),
        ("frame,x\n", "no rows"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        ("frame,x,pos_x\n0,1,2\n", "both 'x' and 'pos_x'"),
        ("frame,x\n0,0,5\n", "line 2 has more cells.*decimal commas"),
        ("frame,x\n0,0.5\n1,far\n", "line 3: 'far' is not a number"),
        ("frame,x,y\n0,(3.0),0.5\n", r"line 2: '\(3.0\)' is not a number"),
        ("frame,x\n0,1\n#DIV/0!,2\n", "line 3: '#div/0!' is not a number"),
        ('frame,x\n0,"1\n2"\n', r"'1\\n2' is not a number"),
        ("frame,x\n0,.\n", "line 2: '.' is not a number"),
        ("frame;x\n0;0,5\n1;0.5\n", "both decimal points and decimal commas"),
        ("frame\tx\n0\t1,250\n", "line 2.*decimals or thousands"),
        ("frame,x\n0,1e999\n", "too large"),
    ],
)
def test_what_is_refused(content, cause):
    with pytest.raises(InputError, match=f"my run é.csv: .*{cause}"):
        read(content)


def test_the_limit(monkeypatch):
    monkeypatch.setattr(recordings, "LARGEST_RECORDING", 10)
    with pytest.raises(InputError, match="limit"):
        read(CLEAN)
