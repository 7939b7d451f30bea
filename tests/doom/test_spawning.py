"""Kinds of mobj, and where a scenario's mobjs and a map's things are spawned."""

from pathlib import Path

import numpy as np
import pytest
from mobjsim.runners import simulate
from mobjsim.runners.engines.dsda import find_iwad
from mobjsim.runners.engines.maps import Strip
from support import RUNNER, by_name, rows, scenario, write_map

IMP = {"kind": "imp", "x": 200, "health": 5000}
STANDER = {"kind": "player"}
SHOVE = {"tic": 1, "op": "damage", "mobj": "imp", "from": "runner", "amount": 100}


def test_kinds_can_be_changed_defined_and_swept():
    mobjs = {"runner": STANDER, "imp": IMP}
    found = rows(mobjs=mobjs, events=[SHOVE], sweep={"kinds.imp.mass": [100, 400]})
    assert [row["top_speed"] for row in found[1::2]] == pytest.approx([12.5, 3.125], abs=0.001)

    kinds = {"crate": {"like": "barrel", "mass": 50, "radius": 32}}
    found = rows(
        kinds=kinds,
        mobjs={"runner": RUNNER, "box": {"kind": "crate", "x": 100}},
        sweep={"kinds.crate.solid": [True, False]},
    )
    assert 40 < found[0]["x"] <= 100 - 32 - 16 < 1000 < found[2]["x"]
    assert found[1]["kind"] == "crate"


def test_a_grid_is_centred():
    found = rows(tics=0, mobjs={"herd": {"kind": "imp", "count": 6, "columns": 3, "spacing": 50, "x": 10}})
    assert [(row["x"], row["y"]) for row in found] == [(x, y) for y in (-25, 25) for x in (-40, 10, 60)]
    assert (found[4]["mobj"], found[4]["group"]) == ("herd[4]", "herd")


def test_a_scatter_follows_the_seed_and_never_overlaps(tmp_path):
    area = {"width": 4000, "depth": 4000}
    mobjs = {kind: {"kind": kind, "count": 150, "scatter": area} for kind in ("mancubus", "imp")} | {"runner": STANDER}
    wad = write_map(tmp_path, [Strip(2500), Strip(500, ceiling=0)], 3000)
    found = simulate(scenario(tics=0, map={"wad": wad}, mobjs=mobjs, sweep={"seed": [1, 2, 1]}))
    first, second, third = np.column_stack([found["x"], found["y"]]).reshape(3, -1, 2)
    radii = np.repeat([48, 20, 16], [150, 150, 1])
    apart = np.abs(first[:, None] - first).max(axis=2) + 1000 * np.eye(len(radii))
    assert (apart >= radii[:, None] + radii).all()
    assert (np.abs(first - [-250, 0]) + radii[:, None] <= [1250, 1500]).all()
    assert (first == third).all()
    assert (first != second).any()


def test_a_pile_larger_than_a_bucket_moves_as_its_members_would_alone():
    pile = {"kind": "clip", "count": 100, "spacing": 2, "momx": 25}
    found = rows(floor={"length": 190}, kinds={"clip": {"radius": 1}}, mobjs={"pile": pile})
    (alone,) = rows(floor={"length": 190}, mobjs={"one": {"kind": "clip", "momx": 25}})
    assert {row["distance"] for row in found} == {alone["distance"]}


def test_a_maps_own_things_spawn_by_skill(tmp_path):
    wad = Path(
        write_map(tmp_path, [Strip(2000)], things=[(5, 6, 1), (100, 0, 3001), (200, 0, 49), (300, 0, 9999), (0, 0, 11)])
    )
    wad.write_bytes(wad.read_bytes().replace(b"\xb9\x0b\x07", b"\xb9\x0b\x04"))  # the imp is only at skills 4 and 5
    swept = scenario(mobjs={}, map={"wad": str(wad), "things": True}, sweep={"map.skill": [3, 4]})
    found = simulate(swept).to_pylist()
    assert [row["mobj"] for row in found] == ["player", "thing[2]", "player", "thing[1]", "thing[2]"]
    assert (found[0]["x"], found[0]["y"], found[1]["z"]) == (5, 6, 1024 - 68)
    assert "9999" in swept.notes[0]
    assert list(by_name(map={"wad": str(wad), "things": True})) == ["runner", "thing[2]"]


@pytest.mark.skipif(not find_iwad(), reason="freedoom is not installed")
def test_the_starting_angle_can_be_swept_on_freedoom():
    found = rows(map={"wad": str(find_iwad()), "name": "MAP01"}, sweep={"mobjs.runner.angle": {"from": 0, "to": 359}})
    assert len({(row["x"], row["y"]) for row in found}) > 300
    assert sum(row["wall_hits"] > 0 for row in found) > 300
