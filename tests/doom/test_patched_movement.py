"""Patches in scenarios that do not play the whole game."""

from pathlib import Path

import pytest
from mapping import saved, zip_of
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.sim import InputError
from support import by_name, rows, scenario

ROOM = strip_map([Strip(4000)], 1000, [(0, 0, 1)])
PUNCHED = {
    "mobjs": {"fist": {"kind": "barrel", "x": -80, "y": 0}, "imp": {"kind": "imp", "x": 0, "y": 0}},
    "events": [{"op": "damage", "mobj": "imp", "amount": 20, "from": "fist"}],
    "tics": 100,
}


def of_mass(mass):
    return b"Thing 12 (Imp)\nMass = %d\n" % mass


def slide(port="mbf", lumps=None, wads=(), deh=None, **settings):
    chosen = {"wad": [saved(ROOM | (lumps or {})), *wads]} | ({"deh": deh} if deh else {})
    return [row["x"] for row in rows(port=port, map=chosen, **PUNCHED, **settings) if row["mobj"] == "imp"]


def slide_with_mass(mass, port="mbf"):
    return slide(port, kinds={"imp": {"mass": mass}})


@pytest.mark.parametrize("port", ["doom", "mbf21", "zdoom", "eternity", "legacy", "doomsday"])
def test_a_patched_imp_slides_with_its_patched_mass(port):
    assert slide(port, deh=saved(of_mass(25), "light.deh")) == slide_with_mass(25, port) != slide(port)


def test_patches_load_in_the_engines_order():
    lump, later_wad = {"DEHACKED": of_mass(20)}, saved(wad_of(ROOM | {"DEHACKED": of_mass(30)}), "later.wad")
    given = [saved(of_mass(40), "a.txt"), saved(of_mass(50), "b.bex")]
    loose, archive = saved(of_mass(60), "loose.DEH"), saved(zip_of({"a/b.bex": of_mass(70), "c": b"-"}), "mod.zip")
    assert slide(lumps=lump) == slide_with_mass(20)
    assert slide(lumps=lump, wads=[later_wad]) == slide_with_mass(30)
    assert slide(lumps=lump, wads=[later_wad], deh=given) == slide_with_mass(50)
    assert slide(wads=[loose, later_wad], deh=given) == slide_with_mass(60)
    assert slide(wads=[loose, archive, later_wad], deh=given) == slide_with_mass(70)


def test_kinds_win_over_a_patch_and_can_be_swept():
    deh = saved(of_mass(25) + b"Hit points = 1000\n", "light.deh")
    assert slide(deh=deh, sweep={"kinds.imp.mass": [40, 80]}) == slide_with_mass(40) + slide_with_mass(80)
    assert by_name(map={"wad": "mine.wad", "deh": deh}, kinds={"imp": {"mass": 9}}, **PUNCHED)["imp"]["health"] == 980


def test_a_patch_can_be_swept():
    patches = [saved(of_mass(mass), f"{mass}.deh") for mass in (40, 80)]
    assert slide(sweep={"map.deh": patches}) == slide_with_mass(40) + slide_with_mass(80)


def test_a_new_thing_is_placed_by_its_editor_number_and_can_be_named():
    patch = b"Thing 900\nID # = 77\nInitial frame = 959\nWidth = 655360\nHeight = 655360\nBits = SOLID\n"
    chosen = {"wad": saved(strip_map([Strip(4000)], 1000, [(0, 0, 1), (200, 0, 77)]) | {"DEHACKED": patch})}
    placed = by_name(map=chosen | {"things": True})
    assert [row["kind"] for name, row in placed.items() if name != "runner"] == ["thing_900"]
    assert 170 < placed["runner"]["x"] <= 200 - 10 - 16
    assert by_name(map=chosen, mobjs={"new": {"kind": "thing_900"}})["new"]["kind"] == "thing_900"


def test_an_included_file_is_read_from_beside_the_patch():
    Path("mod").mkdir()
    saved(of_mass(25), "mod/light.deh")
    assert slide(deh=saved(b"INCLUDE light.deh\r\n", "mod/main.bex")) == slide_with_mass(25)
    saved(of_mass(35), "mod/light.deh")
    assert slide(deh="mod/main.bex") == slide_with_mass(35)


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        (b"\nINCLUDE gone.deh", r"my\.deh: line 2: what it includes cannot be read: there is no file"),
        (b"INCLUDE my.deh", "Does one include itself"),
        (wad_of(ROOM), r"map\.deh: my\.deh is a WAD or an archive"),
    ],
    ids=range(3),
)
def test_a_patch_that_cannot_be_read(content, wanted):
    with pytest.raises(InputError, match=wanted):
        slide(deh=saved(content, "my.deh"))


def test_a_file_that_the_engine_finds_nothing_in_is_named():
    chosen = {"wad": saved(ROOM), "deh": saved(of_mass(25).decode().encode("utf-16"), "wide.deh")}
    assert [note[:24] for note in scenario(map=chosen).notes] == ["wide.deh changes nothing"]


def test_other_games_have_no_patches():
    with pytest.raises(InputError, match=r"map\.deh: port heretic has no DeHackEd"):
        scenario(port="heretic", map={"wad": saved(ROOM), "deh": saved(of_mass(25), "light.deh")})
