"""Several files, archives, the lumps that give settings, and naming what is not simulated."""

import struct
import zipfile

import pytest
from mapping import WANDERERS, as_udmf, edited, notes, rough, saved, zip_of
from mobjsim.runners import simulate
from mobjsim.runners.api import study_of
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.scenarios import from_dict
from mobjsim.sim import InputError
from mobjsim.sim.doom.formats.binary_maps import HEXEN_LINEDEF, LINEDEF, THING
from support import RUNNER, rows

FLATS = 'texturefloor = "a"; textureceiling = "b";'


def room(floor=0):
    return strip_map([Strip(400, floor)], 400, [(0, 0, 1)])


def floor_of(wad, name=None):
    return rows(tics=0, map={"wad": wad} | ({"name": name} if name else {}))[0]["z"]


def test_the_last_file_with_a_map_wins():
    first = saved(wad_of(room(1), "MAP01"), "first.wad")
    second, third = saved(wad_of(room(2), "MAP02"), "second.wad"), saved(wad_of(room(3), "map01\0xy"), "third.wad")
    assert [floor_of([first, second, third], name) for name in ("map01", "Map02")] == [3, 2]
    assert floor_of([third, first]) == 1
    with pytest.raises(InputError, match=r"several maps, so give map\.name\. Use MAP01 or MAP02"):
        floor_of([first, second])


@pytest.mark.parametrize(
    ("members", "name"),
    [
        ({"Maps\\Cave.WAD": wad_of(room(7), "TEMP"), "readme.txt": b"hello"}, "cave"),
        ({"mod/maps/map01.wad": wad_of(room(7), "TEMP"), "mod/readme.txt": b"hello"}, "MAP01"),
        ({"maps/map01.wad": wad_of(room(1)), "b.wad": wad_of(room(7)), "A.wad": wad_of(room(2))}, None),
        ({"__MACOSX/._a.wad": b"junk", "a.wad": wad_of(room(7)), "empty/": b""}, None),
    ],
    ids=range(4),
)
def test_archives(members, name):
    assert floor_of(saved(zip_of(members), "mine.pk3"), name) == 7


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        (zip_of({"a.wad": wad_of(room())})[:-30], "the archive is cut off or damaged"),
        (zip_of({"a.wad": wad_of(room())}, zipfile.ZIP_STORED).replace(b"FLAT1", b"FLAT2"), "a.wad: it cannot be unp"),
        (zip_of({"a.wad": wad_of(room())}, zipfile.ZIP_BZIP2), "Pack the archive again with Deflate"),
        (zip_of({"a.wad": b"text"}), "a.wad: not a WAD"),
        (zip_of({"a.txt": b"text"}), "there is no map"),
    ],
    ids=range(5),
)
def test_a_bad_archive(content, wanted):
    with pytest.raises(InputError, match=rf"^mine\.zip.*{wanted}"):
        floor_of(saved(content, "mine.zip"))


def resolved(lumps, name="MAP01", **settings):
    document = {"tics": 1, "map": {"wad": saved(wad_of(room() | lumps, name))}, "mobjs": {"runner": RUNNER}}
    return study_of(from_dict(document | settings)).validated({})[1]


@pytest.mark.parametrize(
    ("word", "name", "port"),
    [
        (b"MBF21", "MAP01", 21),
        (b"mbf", "MAP01", 11),
        (b"boom", "E1M1", 9),
        (b"vanilla", "MAP01", 2),
        (b"vanilla", "E1M1", 3),
    ],
)
def test_complvl_gives_the_port_unless_the_scenario_does(word, name, port):
    assert resolved({"COMPLVL": word}, name).port == port
    assert resolved({"COMPLVL": word}, name, port="prboom").port == "prboom"


@pytest.mark.parametrize(("lumps", "wanted"), [({}, "Use doom"), ({"COMPLVL": b"boom\n"}, r"COMPLVL 'boom\\n', but")])
def test_the_port_is_never_guessed(lumps, wanted):
    with pytest.raises(InputError, match=f"port: it is missing.*{wanted}"):
        resolved(lumps)


def test_options_act_from_mbf_on_unless_the_scenario_gives_them():
    text = b"monkeys 0\r\n monkeys\t5\n# comp_soul 1\ncomp_falloff=1\nvariable_friction 0\nmonsters_remember -1\n"
    assert resolved({"OPTIONS": text}, port="mbf21").options == {"monkeys": True, "monsters_remember": False}
    assert resolved({"OPTIONS": text}, port="mbf21", options={"monkeys": 0}).options["monkeys"] == 0
    assert resolved({"OPTIONS": text}, port="mbf").options == resolved({"OPTIONS": text}, port="eternity").options != {}
    assert resolved({"OPTIONS": text}, port="boom").options == {}


def test_the_last_lumps_hold_for_every_map_and_change_the_run():
    saved(zip_of({"complvl.txt": b"mbf21", "OPTIONS.lmp": b"monster_friction 0"}), "mod.pk3")
    wads = [saved(rough() | {"COMPLVL": b"boom", "OPTIONS": b"monkeys 1"}), "mod.pk3"]
    supplied = from_dict(WANDERERS | {"map": {"wad": wads}})
    stated = WANDERERS | {"port": "mbf21", "map": {"wad": "mine.wad"}, "options": {"monkeys": False}}
    assert simulate(supplied) != simulate(from_dict(stated))
    stated["options"]["monster_friction"] = False
    assert simulate(supplied) == simulate(from_dict(stated))
    assert supplied.notes == [
        "mod.pk3/complvl.txt: COMPLVL gives port mbf21, as complevel 21.",
        "mod.pk3/OPTIONS.lmp: OPTIONS sets monster_friction = false.",
    ]


def hexen_line(special, *arguments):
    return edited(rough("hexen"), "LINEDEFS", HEXEN_LINEDEF, 0, special=special, arguments=(*arguments, *[0] * 5)[:5])


@pytest.mark.parametrize(
    ("lumps", "port", "wanted"),
    [
        (room() | {"ZMAPINFO": b"map MAP01 { Translator = x }"}, "zdoom", "translator"),
        (edited(room(), "LINEDEFS", LINEDEF, 0, special=247), "zdoom", "conveyors driven by moving sectors"),
        (edited(room(), "THINGS", THING, 0, type=9500), "boom", "slopes"),
        (hexen_line(223, 1, 1, 2), "mbf21", "conveyors driven by moving sectors"),
        (hexen_line(145, 1, 150), "mbf21", "line special 145"),
        (hexen_line(51, 1, 0), "zdoom", "linked sectors"),
        (edited(room(), "LINEDEFS", LINEDEF, 0, special=340), "zdoom", "slopes"),
        (edited(room(), "LINEDEFS", LINEDEF, 0, special=358), "eternity", "portals"),
        (as_udmf(room(), "zdoom", f"sector {{ {FLATS} damagehazard = true; }}"), "mbf21", "key damagehazard"),
        (as_udmf(room(), "doom", f"sector {{ {FLATS} gravity = 2; }}"), "mbf21", "key gravity"),
        (hexen_line(160), "mbf21", "3D floors"),
        (hexen_line(1), "hexen", "polyobjects"),
        (rough("hexen") | {"BEHAVIOR": bytes(25)}, "hexen", "scripts"),
        (as_udmf(room(), "zdoom", "vertex { x = 0; y = 0; zfloor = 0; }"), "zdoom", "slopes"),
        (as_udmf(room(), "dsda", "linedef { v1 = 0; v2 = 1; sidefront = 0; special = 156; }"), "mbf21", "portals"),
    ],
    ids=range(15),
)
def test_what_is_not_simulated_is_named(lumps, port, wanted):
    assert [note for note in notes(lumps, port) if wanted in note and "not simulated" in note]


def test_what_cannot_change_movement_gets_no_warning():
    patch = (
        b"Doom version = 21\nFrame 185\nSprite subnumber = 32773\n\n[STRINGS]\nHUSTR_1 = Thing 1\n[PARS]\npar 1 30\n"
    )
    mapinfo = b'map MAP01 "Gravity Well" // no gravity here\n'
    imp = struct.pack("<5h", 99, 99, 0, 3001, 7)
    assert notes(room() | {"THINGS": imp, "DEHACKED": patch, "MAPINFO": mapinfo}) == []
