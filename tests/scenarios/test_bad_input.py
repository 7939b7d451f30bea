"""Each mistake gets one message, which names the file and the key or lump."""

import os
import re
import struct
from pathlib import Path

import pytest
from mobjsim.runners import simulate
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.scenarios import load
from mobjsim.sim import InputError
from support import RUNNER, cli, rink, scenario

CHASE = {"op": "chase", "mobj": "runner", "target": "runner"}


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        ({"tcs": 5}, "tcs: unknown key 'tcs'. Did you mean 'tics'?"),
        ({"swep": {}}, "Did you mean 'sweep'?"),
        ({"port": "bom"}, "port: unknown port 'bom'. Did you mean 'boom'?"),
        ({"port": 12}, "complevel 12 is not simulated"),
        ({"tics": -1}, "tics: it should be greater than or equal to 0, not -1."),
        ({"tics": "long"}, "tics: it should be an integer, not 'long'."),
        ({"floor": 5}, "floor: it should be a table, not 5."),
        ({"floor": {"lenght": 5}}, "floor.lenght: unknown key 'lenght'. Did you mean 'length'?"),
        ({"floor": {"length": 5, "surface": "ice"}}, "floor: it has length and surface."),
        ({"floor": {"surface": "icy"}}, "floor.surface: unknown surface 'icy'. Did you mean 'ice'?"),
        ({"floor": {"friction": 97.5}}, "floor.friction: it should be a fraction up to 2"),
        ({"floor": {"length": 5}, "port": "doom"}, "has no friction lines. Only boom201, boom, mbf, prboom,"),
        ({"options": {"monster_friction": 1}, "port": "boom"}, "port boom has no option monster_friction. Only mbf,"),
        ({"options": {"monster_fiction": 1}}, "Did you mean 'monster_friction'?"),
        ({"options": {"monkeys": 2}}, "options.monkeys: it should be true or false, not 2."),
        ({"options": {"gravity": float("nan")}}, "options.gravity: it should be a number from 0 to 30"),
        ({"mobjs": {}}, "mobjs: there are none."),
        ({"mobjs": {"a": {}}}, "mobjs.a.kind: it is missing."),
        ({"mobjs": {"a": {"kind": "imb"}}}, "mobjs.a.kind: unknown kind 'imb'. Did you mean 'imp'?"),
        ({"mobjs": {"a": RUNNER | {"kind": "imp"}}}, "mobjs.a.input: only a player takes input"),
        ({"mobjs": {"a": {"kind": "player", "input": [{"tics": 1, "forward": 200}]}}}, "mobjs.a.input.0.forward:"),
        ({"mobjs": {"a": {"kind": "imp", "count": 4, "spacing": 39}}}, "mobjs.a.spacing: they would overlap"),
        (
            {"mobjs": {"a": {"kind": "imp", "count": 99, "scatter": {"width": 99, "depth": 99}}}},
            "a.scatter: there is room for only",
        ),
        ({"mobjs": {"a": {"kind": "imp", "count": 10**7}}}, "mobjs.a.count:"),
        ({"kinds": {"imb": {"mass": 5}}}, "kinds.imb: no mobj has this kind. Did you mean 'imp'?"),
        ({"events": [CHASE | {"op": "chace"}]}, "events.0.op: unknown op 'chace'. Did you mean 'chase'?"),
        ({"events": [CHASE | {"mobj": "runer"}]}, "events.0.mobj: unknown mobj 'runer'. Did you mean 'runner'?"),
        ({"events": [CHASE]}, "events.0.mobj: only a monster can chase"),
        ({"events": [CHASE | {"amount": 1}]}, "events.0.amount: op 'chase' has no such key."),
        ({"events": [{"op": "damage", "mobj": "runner"}]}, "events.0.amount: it is missing"),
        ({"events": [{"op": "option", "name": "monkey", "value": 1}]}, "events.0.name: unknown option 'monkey'."),
        ({"map": {"wad": "none.wad"}}, "map.wad: there is no file"),
        ({"sweep": {"floor.lenght": [1]}}, "Did you mean 'length'?"),
        ({"sweep": {"floor.length": [5, -1, 7]}}, "floor.length: it should be greater than or equal to 0"),
        ({"sweep": {"floor.length": [5, 6.5, 7]}}, "floor.length: it should be an integer, not 6.5."),
        ({"sweep": {"floor.length": {"from": 1, "to": 10**6}}}, "floor.length: it should be less than or equal"),
        ({"sweep": {"floor.length": {"from": 9, "to": 1}}}, "sweep.floor.length: steps of 1 do not lead from 9 to 1."),
        ({"sweep": {"floor.length": {"from": 1, "too": 9}}}, "Did you mean 'to'?"),
        ({"map": {"wad": []}}, "map.wad: it should be a path, or a list of paths"),
        ({"sweep": {"together": 5}}, "sweep.together: it should be a list"),
        ({"sweep": {"seed": []}}, "sweep.seed: the list is empty."),
        ({"sweep": {"port": ["mbf", "bom"]}}, "Did you mean 'boom'?"),
        ({"sweep": {"port": [2, 3]}}, "2 and 3 are both doom."),
        ({"sweep": {"mobjs.runer.x": [1]}}, "mobjs.runer: unknown mobj 'runer'. Did you mean 'runner'?"),
        ({"sweep": {"mobjs.runner.input.1.turn": [1]}}, "mobjs.runner.input is a list of 1, numbered from 0"),
        ({"sweep": {"seed": [1], "tics": [1, 2], "together": ["seed", "tics"]}}, "seed has 1 and tics has 2"),
        ({"sweep": {"seed": {"from": 0, "to": 10**17}}}, "the limit is"),
    ],
)
def test_a_bad_setting(settings, wanted):
    with pytest.raises(InputError, match=f"^scenario: .*{re.escape(wanted)}"):
        simulate(scenario(**settings))


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        ("tics = 1".encode("utf-16"), "Save it as UTF-8"),
        ("tics = 1".encode("utf-16-le"), "Save it as UTF-8"),
        ("# caf\xe9".encode("cp1252"), "Save it as UTF-8"),
        (b"port = ", "not valid TOML"),
        (b'a = "C:\\wads"', "single quotes"),
        (b'map.wad = "new\\test.wad"', "backslash as an escape. .* 'single quotes'"),
        (b"port = mbf", 'Put text in "quotes"'),
        ("port = \u201cmbf\u201d".encode(), "straight quotes"),
        (b"tics = 1\nfloor.friction = 0,9", "line 2.*decimal point"),
        (b"options.monkeys = True", "in lower case"),
        (b"tics = 1\nTics = 2", "tics: it is given twice"),
        (b"a = " + b"[" * 9999, "nested too deeply"),
        (b"a" + b".a" * 999 + b" = 1", "nested too deeply"),
        (b"tics = " + b"9" * 9999, "not valid TOML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file(content, wanted):
    Path("mine.toml").write_bytes(content)
    with pytest.raises(InputError, match=rf"^mine\.toml: .*{wanted}"):
        load("mine.toml")


def changed_map(**changes):
    lumps = strip_map([Strip(99), Strip(99), Strip(99)], 200, [(0, 0, 1)])
    return wad_of(
        {
            name: lump
            for name, lump in (lumps | {key: change(lumps.get(key)) for key, change in changes.items()}).items()
            if lump is not None
        }
    )


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        (b"", "not a WAD"),
        (b"PWAD\1", "cut off"),
        (rink()[:-40], "cut off"),
        (rink()[:-16] + struct.pack("<ii8s", 12, 10**6, b"BLOCKMAP"), "lump BLOCKMAP: it is cut off"),
        (wad_of({"README": b"hello"}), "there is no map"),
        (changed_map(LEAFS=lambda _: b""), "a console format"),
        (changed_map(NODES=lambda lump: b"XNOD" + lump), "lump NODES: it is cut off"),
        (changed_map(NODES=lambda lump: lump[:-2] + b"\1\0"), "not a tree"),
        (changed_map(VERTEXES=lambda lump: lump[:8]), "lump LINEDEFS: entry 1 names vertex 2"),
    ],
    ids=range(9),
)
def test_a_bad_wad(content, wanted):
    Path("mine.wad").write_bytes(content)
    with pytest.raises(InputError, match=rf"^mine\.wad: .*{wanted}"):
        scenario(map={"wad": "mine.wad"})


def test_a_missing_map_and_a_missing_file_suggest_the_nearest():
    Path("mine.wad").write_bytes(rink())
    for chosen, wanted in ({"wad": "mine.wad", "name": "MAP1"}, "MAP01"), ({"wad": "mien.wad"}, "mine.wad"):
        with pytest.raises(InputError, match=f"Did you mean '{wanted}'"):
            scenario(map=chosen)


@pytest.mark.parametrize(
    "arguments",
    [
        ["run", "ice-and-mod"],
        ["run", "ice-and-mud", "--set", "tics"],
        ["run", "ice-and-mud", "--set", "floor.lenght=4"],
        ["run", "ice-and-mud", "--runner", "rey"],
        ["run", "ice-and-mud", "--workers", "0"],
        ["run", "ice-and-mud", "--address", "nonsense"],
        ["run", "ice-and-mud", "--set", "seed=0:10000000000"],
        ["list", "bom"],
        ["new", "mine", "--from", "nothing"],
        ["show", "nowhere"],
        ["replay", "nothing.jsonl", "--out", "x.parquet"],
        ["bench", "crowds"],
    ],
    ids=" ".join,
)
def test_the_command_exits_2_with_one_line(arguments):
    done = cli(*arguments)
    assert done.returncode == 2
    assert re.fullmatch(r"(Caveat: .*\n)*Error: .*\n", done.stderr)
    assert not [name for _, _, names in os.walk(".") for name in names if name.endswith(".arrow")]
