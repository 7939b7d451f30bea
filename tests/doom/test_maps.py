"""A map runs alike in every form, and its defects are treated as its engine treats them."""

import os
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from mapping import (
    BUILT_LUMPS,
    NODE_FORMATS,
    WANDERERS,
    as_hexen,
    as_udmf,
    edited,
    level,
    notes,
    rough,
    saved,
    table,
    wandered,
    with_nodes,
    without,
)
from mobjsim.runners.engines.dsda import find_iwad
from mobjsim.runners.engines.maps import Strip, strip_map
from mobjsim.sim import InputError
from mobjsim.sim.doom.formats.binary_maps import HEXEN_THING, LINEDEF, NO_SIDE, SIDEDEF, VERTEX
from mobjsim.sim.doom.formats.lumps import INEXACT
from mobjsim.sim.doom.formats.nodes import NODE, SEG
from mobjsim.sim.doom.formats.wad import read_wad
from mobjsim.sim.doom.level.blockmap_builder import METHODS
from mobjsim.sim.doom.ports.readers import BlockmapBuilder
from support import RUNNER, by_name, rows, scenario

ROOM = strip_map([Strip(200), Strip(200, 8), Strip(200, 16)], 400, [(0, 0, 1)])
ZDBSP = shutil.which("zdbsp")


@pytest.mark.parametrize("signature", NODE_FORMATS)
def test_every_node_format_gives_the_same_run(signature):
    assert wandered(with_nodes(rough(), signature)) == wandered(rough())
    assert notes(with_nodes(rough(), signature)) == []
    assert notes(with_nodes(rough(), signature), "doom")[-1] == INEXACT


@pytest.mark.skipif(not ZDBSP, reason="zdbsp is not installed")
@pytest.mark.parametrize("flags", ["-X", "-Z", "-x -X", "-x -z", "-g -X"])
@pytest.mark.parametrize("form", [dict, as_udmf])
def test_nodes_from_a_real_builder(form, flags):
    subprocess.run([ZDBSP, *flags.split(), "-o", "built.wad", saved(form(rough()))], check=True, capture_output=True)
    built = read_wad("", Path("built.wad").read_bytes()).map(None).lumps
    assert wandered(without(built, "BLOCKMAP")) == wandered(without(rough(), "BLOCKMAP"))


def test_the_wanderers_meet_the_map():
    runners = [row for row in wandered(rough()) if row["mobj"] == "runner"]
    assert sum(row["wall_hits"] for row in runners) > 20
    assert sum(row["distance"] for row in runners) > 4000


def test_udmf_gives_the_same_run():
    assert wandered(as_udmf(rough())) == wandered(without(rough(), "BLOCKMAP"))


def test_udmf_syntax():
    more = r"""
    /* thing { x = 1; } */ Comment = "// and /* are text here, \" too"; // so is this "
    THING /* 1 */ { X = -0x10; y = +1.5e1 /* 15 */; Type = 010; Height = .25; angle = -90; unknown = keyword; }
    unknown { x = "what"; }
    """
    things = level(as_udmf(ROOM, "Doom", more)).things
    assert things[["x", "y", "rise", "angle", "type", "skills"]].tolist() == [
        (0, 0, 0, 0, 1, 0b00100),
        (-16, 15, 0.25, -90, 8, 0),
    ]


@pytest.mark.parametrize(
    ("more", "wanted"),
    [
        ("\n\nthing { x = 1 }", r"line 29 should be like `key = value;`, not 'x = 1 }'"),
        ("thing { x = 1;", "its last block is not closed"),
        ("thing { x = 1; y = 1; }", "thing 1: it has no type"),
        ('vertex { x = "1"; y = 1; }', "vertex 8: its x should be a number, not '1'"),
        ("vertex { x = 1e999; y = 1; }", "its x should be at least -32768 and below 32768"),
        ("linedef { v1 = -1; v2 = 0; sidefront = 0; }", "entry 10 names vertex -1"),
    ],
)
def test_bad_udmf(more, wanted):
    with pytest.raises(InputError, match=f"^mine.wad: MAP01, lump TEXTMAP: .*{wanted}"):
        level(as_udmf(ROOM, more=more))


@pytest.mark.parametrize(
    ("lumps", "port", "wanted"),
    [
        (
            as_udmf(ROOM),
            "doom",
            "is in UDMF, with the namespace 'doom', which port doom cannot read. It is for boom201",
        ),
        (as_udmf(ROOM, "zdoom"), "boom", "'zdoom', which port boom cannot read. It is for mbf21"),
        (rough("hexen"), "boom", "is in Hexen format, which port boom cannot read. It is for hexen"),
    ],
    ids=range(3),
)
def test_a_format_that_the_port_cannot_read(lumps, port, wanted):
    with pytest.raises(InputError, match=wanted):
        wandered(lumps, port)


@pytest.mark.parametrize(
    "lumps", [without(rough(), *BUILT_LUMPS), rough() | dict.fromkeys(BUILT_LUMPS, b"")], ids=range(2)
)
def test_a_map_with_no_nodes_runs_and_says_so_once(lumps):
    assert wandered(without(rough(), "BLOCKMAP")) == wandered(lumps)
    said = scenario(map={"wad": "mine.wad"}, mobjs=WANDERERS["mobjs"], sweep={"port": ["doom", "boom", "mbf21"]}).notes
    assert "mine.wad: MAP01 has no nodes, so they are built." in said
    assert sum("bit-exact" in note for note in said) == 1


def test_a_round_room_gets_a_shallow_tree():
    count = 3000
    turns = np.exp(-2j * np.pi * np.arange(count) / count) * 9000
    text = "".join(f"vertex{{x={one.real};y={one.imag};}}" for one in turns)
    text += "".join(f"linedef{{v1={n};v2={(n + 1) % count};sidefront=0;}}" for n in range(count))
    text += 'namespace="doom";sidedef{sector=0;}sector{heightceiling=99;texturefloor="";textureceiling="";}'
    lumps = {"TEXTMAP": text.encode()}
    assert level(lumps).count("nodes") < count / 4
    runner = {"kind": "player", "x": 0, "y": 0, "angle": 33, "input": [{"tics": 700, "move": "run"}]}
    (row,) = rows(tics=700, map={"wad": saved(lumps)}, mobjs={"runner": runner})
    assert 8970 < np.hypot(row["x"], row["y"]) < 9000


@pytest.mark.parametrize(
    ("builder", "wanted"),
    [
        (BlockmapBuilder.CROSSINGS, set()),
        (BlockmapBuilder.STAIRCASE, {(0, 1), (1, 2)}),
        (BlockmapBuilder.LONGER_AXIS, {(1, 0), (2, 1)}),
    ],
)
def test_each_engine_lists_a_line_through_corners_in_its_own_blocks(builder, wanted):
    _, blocks = METHODS[builder](np.array([[0], [0]]), np.array([[256], [256]]))
    assert set(zip(*blocks.tolist(), strict=True)) == {(0, 0), (1, 1), (2, 2)} | wanted


@pytest.mark.parametrize("blockmap", [b"", rough()["BLOCKMAP"].ljust(1 << 17), rough()["BLOCKMAP"][:-2]], ids=range(3))
def test_an_empty_oversized_or_damaged_blockmap_is_built_again(blockmap):
    assert wandered(rough() | {"BLOCKMAP": blockmap}) == wandered(without(rough(), "BLOCKMAP"))
    assert notes(rough() | {"BLOCKMAP": blockmap}, "doom")[-1] == INEXACT


def test_a_short_reject():
    def reject(content, port):
        return level(strip_map([Strip(20)] * 12, 99) | {"REJECT": content}, port).tables["reject"].tobytes()

    assert reject(b"\1", "boom") == b"\1"
    assert reject(b"\1", "doom") == b"\1" + struct.pack("<4I", 4 * 48 + 24, 0, 50, 0x1D4A11)
    assert reject(b"\1" * 99, "doom") == b"\1" * 18


def test_indices_past_32767():
    lumps, padding = rough(), 40_000
    lines = table(lumps, "LINEDEFS", LINEDEF)
    for field in "start", "end", "front", "back":
        lines[field] += np.uint16(padding) * (lines[field] != NO_SIDE)
    large = {
        name: lumps[name][: layout.itemsize] * padding + lumps[name]
        for name, layout in (("VERTEXES", VERTEX), ("SIDEDEFS", SIDEDEF))
    }
    large = lumps | large | {"LINEDEFS": lines.tobytes()}
    assert wandered(large) == wandered(lumps)
    assert (notes(large), notes(large, "doom")[-1]) == ([], INEXACT)


def test_a_map_wider_than_the_engines_can_count():
    wide = strip_map([Strip(20_000), Strip(20_000, 16)], 256) | {"BLOCKMAP": b""}
    runner = RUNNER | {"x": 19_500, "y": 0}
    assert by_name(map={"wad": saved(wide)}, mobjs={"runner": runner})["runner"]["x"] == pytest.approx(19_984, abs=1)
    assert notes(wide)[-1] == INEXACT


def test_defects_of_lines():
    def line(row, port="boom", lumps=ROOM, **fields):
        return level(edited(lumps, "LINEDEFS", LINEDEF, row, **fields), port).tables["lines"][row]

    assert line(-1, front=NO_SIDE)["front"] == line(-1, front=99)["front"] == 0
    assert line(-1, lumps=edited(ROOM, "SIDEDEFS", SIDEDEF, 2, sector=99))["front"] == 0
    assert (line(0, flags=4)["is_two_sided"], line(0, "doom", flags=4)["is_two_sided"]) == (False, True)
    assert line(1, flags=0)[["back", "is_two_sided"]].item() == (0, False)
    assert line(-1, start=0, end=0)[["dx", "dy"]].item() == (0, 0)


def test_defects_of_nodes_and_tails_of_lumps():
    assert level(edited(ROOM, "NODES", NODE, 0, front=0x8063)).tables["nodes"]["front"][0] == ~0
    with pytest.raises(InputError, match="lump SEGS: entry 0 names linedef 99, but there are only 10"):
        level(edited(ROOM, "SEGS", SEG, 0, line=99))
    assert wandered({name: lump + b"\1" for name, lump in rough().items()}) == wandered(rough())


def test_zdoom_builds_nodes_again_where_others_go_on_or_stop():
    for lumps in edited(ROOM, "SEGS", SEG, 0, line=99), edited(ROOM, "LINEDEFS", LINEDEF, -1, start=0, end=0):
        assert level(lumps, "zdoom").notes[-1] == INEXACT
    with pytest.raises(InputError, match="the front of linedef 2 is in a sector that does not exist"):
        level(edited(ROOM, "SIDEDEFS", SIDEDEF, 2, sector=99), "zdoom")


def test_udmf_tells_all_five_skills_apart():
    wad = saved(
        as_udmf(ROOM, more="thing { x = 99; y = 0; type = 3001; single = true; skill1 = true; skill5 = true; }")
    )
    found = rows(tics=0, map={"wad": wad, "things": True}, sweep={"map.skill": [1, 2, 3, 4, 5]})
    assert [row["map.skill"] for row in found if row["kind"] == "imp"] == [1, 5]


def test_only_hexen_leaves_out_a_thing_that_is_for_no_class():
    lumps = edited(as_hexen(strip_map([Strip(400)], 400, [(99, 0, 3001)])), "THINGS", HEXEN_THING, 0, flags=0x107)
    assert [level(lumps, port).things["classes"][0] for port in ("hexen", "zdoom")] == [0, 7]


def test_a_map_with_no_start_runs_if_the_scenario_places_its_mobjs():
    chosen = {"wad": saved(ROOM | {"THINGS": b""}), "things": True}
    assert by_name(map=chosen, mobjs={"runner": RUNNER | {"x": 0, "y": 0}})["runner"]["x"] > 0
    with pytest.raises(InputError, match="the map has no player start, so give x and y"):
        scenario(map=chosen)


@pytest.mark.skipif(not find_iwad(), reason="freedoom is not installed")
@pytest.mark.parametrize("iwad", ["freedoom1.wad", "freedoom2.wad"])
def test_every_freedoom_map_runs_with_no_warning(iwad):
    path = find_iwad().with_name(iwad)
    names = list(read_wad(iwad, path.read_bytes()).maps)
    settings = {
        "port": "mbf21",
        "tics": 5,
        "map": {"wad": os.fspath(path), "things": True},
        "sweep": {"map.name": names},
    }
    assert [note for note in scenario(**settings).notes if "DeHackEd" in note or "bit-exact" in note] == []
    assert {row["map.name"] for row in rows(**settings)} == set(names)
