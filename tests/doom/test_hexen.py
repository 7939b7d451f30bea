"""Hexen's classes of player, and its map things."""

import struct
from pathlib import Path

import pytest
from mobjsim.runners.engines.maps import wad_of
from mobjsim.sim.doom.formats.wad import read_map
from support import DATA, RUNNER, by_name, rows

HEXEN_MAP = min(DATA.glob("reference/maps/*.hexen.wad"))


def test_named_moves_follow_the_class():
    found = rows(port="hexen", tics=1, sweep={"options.class": ["fighter", 1, "Mage"]})
    assert [round(row["x"] * 32) for row in found] == [60, 50, 45]


def test_a_hexen_maps_things_spawn_by_class_and_at_their_height():
    single, fighter, mage, all_skills = 0x100, 0x20, 0x80, 7
    things = [
        (0, 0, 1, 0),
        (100, 30, 114, single | fighter | all_skills),
        (200, 0, 104, single | mage | all_skills),
        (300, 0, 104, mage | all_skills),
    ]
    lump = b"".join(struct.pack("<7h6x", 0, x, 0, rise, 0, number, flags) for x, rise, number, flags in things)
    Path("mine.wad").write_bytes(wad_of(read_map("", HEXEN_MAP.read_bytes(), None).lumps | {"THINGS": lump}))
    chosen = {"port": "hexen", "tics": 0, "map": {"wad": "mine.wad", "things": True}, "mobjs": {"runner": RUNNER}}
    as_fighter, as_mage = (by_name(**chosen, options={"class": name}) for name in ("fighter", "mage"))
    assert (list(as_fighter), list(as_mage)) == (["runner", "thing[1]"], ["runner", "thing[2]"])
    (on_floor,) = rows(**chosen | {"map": {"wad": "mine.wad"}, "mobjs": {"it": {"kind": "pot", "x": 100, "y": 0}}})
    assert as_fighter["thing[1]"]["z"] == on_floor["z"] + 30


def test_a_mage_tops_out_at_the_speed_of_a_real_one():
    [row] = rows(
        port="hexen",
        tics=200,
        options={"class": "mage"},
        mobjs={"me": RUNNER | {"input": [{"tics": 200, "move": "run"}]}},
    )
    assert row["top_speed"] == pytest.approx(15, abs=0.001)
