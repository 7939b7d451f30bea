"""Scripts that start by themselves, and definitions of things, end a run where they could first matter."""

import struct
from pathlib import Path

import pytest
from mapping import as_hexen, zip_of
from mobjsim.runners import simulate
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from support import scenario
from udmf_cases import definition
from udmf_maps import saved_udmf, udmf_wad

CLOSED, OPEN, DEATH, ENTER = 0, 1, 3, 4
TERMINATE, PUSH, LSPEC2, LSPEC2DIRECT, PUSHMAPVAR, DELAY, DELAYDIRECT, IFGOTO = 1, 3, 5, 10, 29, 55, 56, 53
RESTART, BEGINPRINT, ENDPRINT, PRINTSTRING, SETGRAVITYDIRECT, CALLDISCARD, RETURNVOID = 69, 85, 86, 87, 139, 204, 205
DOOR_CLOSE, THRUST_THING, ACS_EXECUTE, LIGHT_CHANGE = 10, 72, 80, 112
GREETING = [BEGINPRINT, PUSH, 0, PRINTSTRING, ENDPRINT, LSPEC2DIRECT, LIGHT_CHANGE, 7, 255, DELAYDIRECT, 5, RESTART]
THRUST = [LSPEC2DIRECT, THRUST_THING, 0, 10, TERMINATE]
ROOMS = [{"width": 812}, {"id": 7}]  # The second begins at x = 300.
RUN = {"kind": "player", "input": [{"tics": 20}, {"tics": 60, "move": "run"}]}
AWAY, IMP = RUN | {"angle": 180}, {"x": 200, "y": 0, "type": 3001}


def old_module(*scripts):
    """Each script is its type and its words. They are numbered from 1."""
    code, entries = b"", b""
    for number, (sort, words) in enumerate(scripts, 1):
        entries += struct.pack("<3i", 1000 * sort + number, 8 + len(code), 0)
        code += struct.pack(f"<{len(words)}i", *words)
    return b"ACS\0" + struct.pack("<i", 8 + len(code)) + code + struct.pack("<i", len(scripts)) + entries + bytes(4)


def compact_module(code, **chunks):
    """As ACC writes it, behind an empty directory for Hexen. Its one script is an OPEN one, at the start."""
    chunks = {"SPTR": struct.pack("<hBBI", 1, OPEN, 0, 8)} | chunks
    packed = b"".join(name.encode() + struct.pack("<i", len(chunk)) + chunk for name, chunk in chunks.items())
    body = bytes(code) + packed + struct.pack("<i", 8 + len(code)) + b"ACSe"
    return b"ACS\0" + struct.pack("<i", 8 + len(body)) + body + bytes(8)


def ending(chosen, port="zdoom", me=RUN, **settings):
    """Gives what cut the run short and when, or None if the run is the same as on the still map."""
    settings = {"port": port, "tics": 100, "mobjs": {"me": me}} | settings
    row = simulate(scenario(**settings, map=chosen)).to_pylist()[0]
    assert row == simulate(scenario(**settings, map=chosen), vector=False).to_pylist()[0]
    still = simulate(scenario(**settings, map=chosen | {"specials": False})).to_pylist()[0]
    assert still["ending"] == "tics"
    assert row == still or (row["ending"], row["x"]) == ("unsimulated", None)
    return None if row == still else (row["unsimulated"], row["last_tic"])


def rooms(namespace="zdoom", **parts):
    return saved_udmf(namespace, ROOMS, **parts)


@pytest.mark.parametrize(
    ("scripts", "wanted"),
    [
        ([(OPEN, GREETING), (CLOSED, THRUST)], None),
        ([(ENTER, THRUST)], 0),
        ([(OPEN, [SETGRAVITYDIRECT, 100, TERMINATE])], 0),
        ([(ENTER, [DELAYDIRECT, 30, PUSH, 20, DELAY, *THRUST])], 49),
        ([(ENTER, [DELAYDIRECT, 200, *THRUST])], None),
        ([(ENTER, [PUSHMAPVAR, 0, IFGOTO, 32, DELAYDIRECT, 200, *THRUST])], 0),  # The jump skips the delay.
        ([(OPEN, [DELAYDIRECT, 10, LSPEC2DIRECT, ACS_EXECUTE, 2, 0, TERMINATE]), (CLOSED, THRUST)], 9),
        ([(OPEN, [PUSHMAPVAR, 0, PUSH, 16, LSPEC2, DOOR_CLOSE, TERMINATE])], 0),  # It could close any door.
        ([(OPEN, [PUSH, 0, IFGOTO, 99_999, TERMINATE])], 0),
    ],
)
def test_a_script_ends_a_run_when_it_could_first_act(scripts, wanted):
    assert ending(rooms(behavior=old_module(*scripts))) == (None if wanted is None else ("script", wanted))


@pytest.mark.parametrize(
    "behavior",
    [
        old_module((OPEN, [PUSH, 7, PUSHMAPVAR, 0, LSPEC2, DOOR_CLOSE, TERMINATE])),
        compact_module([176, 7, 16, LSPEC2, DOOR_CLOSE, TERMINATE]),
        compact_module([CALLDISCARD, 0, TERMINATE, 169, DOOR_CLOSE, 7, 16, RETURNVOID], FUNC=struct.pack("<4xI", 11)),
    ],
    ids=["old", "compact", "function"],
)
def test_a_script_that_moves_a_sector_ends_only_the_runs_that_touch_it(behavior):
    chosen = rooms(behavior=behavior)
    trace = simulate(scenario(port="zdoom", tics=100, map=chosen | {"specials": False}, mobjs={"me": RUN}), trace=True)
    assert ending(chosen) == ("script", (trace["x"].to_numpy() <= 300 - 16).sum() - 1)
    assert ending(chosen, me=AWAY) is None


def test_each_port_has_its_engines_scripts():
    behavior = old_module((OPEN, THRUST))
    assert ending(rooms("eternity", behavior=behavior), "eternity") == ("script", 0)
    assert ending(rooms(behavior=behavior), "mbf21") is None  # dsda-doom runs no ACS on such a map.
    Path("map.wad").write_bytes(wad_of(as_hexen(strip_map([Strip(4000)], 512, [(0, 0, 1)])) | {"BEHAVIOR": behavior}))
    assert ending({"wad": "map.wad"}, "hexen") == ("script", 34)


def test_libraries_count_and_one_that_is_missing_could_do_anything():
    assert ending(rooms(LOADACS="mine // ours", MINE=old_module((ENTER, THRUST)))) == ("script", 0)
    assert ending(rooms(LOADACS="mine // ours", MINE=old_module((ENTER, GREETING)))) is None
    assert ending(rooms(behavior=compact_module([TERMINATE], LOAD=b"lost\0"))) == ("script", 0)


def test_a_death_that_sets_something_off_ends_the_run():
    def kill(name):
        return [{"tic": 30, "op": "damage", "mobj": name, "amount": 1000}]

    chosen = rooms(behavior=old_module((DEATH, THRUST)))
    assert (ending(chosen), ending(chosen, events=kill("me"))) == (None, ("script", 30))
    chosen = rooms(things=[IMP | {"y": 400, "special": DOOR_CLOSE, "arg0": 7}]) | {"things": True}
    assert (ending(chosen), ending(chosen, events=kill("thing"))) == (None, ("thing type 3001", 30))


def test_a_player_could_drown_once_its_air_has_run_out():
    def swim(**lumps):
        return ending(saved_udmf("zdoom", [{"waterzone": True}], **lumps), tics=800)

    assert swim() == ("drowning", 700)
    assert swim(MAPINFO=definition("airsupply = 2")) == ("drowning", 70)
    assert swim(MAPINFO=definition("airsupply = 0")) is None


def test_a_key_of_mapinfo_about_monsters_ends_only_runs_that_have_some():
    chosen = rooms(things=[IMP], MAPINFO=definition("noinfighting"))
    assert (ending(chosen), ending(chosen | {"things": True})) == (None, ("MAPINFO key", 0))


@pytest.mark.parametrize("port", ["legacy", "zdoom"])
@pytest.mark.parametrize(
    ("header", "ends"),
    [
        ('[level info]\nlevelname = kill(1)\n[scripts]\nscript 1 { pushthing(0, 0, 9); }\ntip("kill(0)");', False),
        ('[scripts]\nscript 1 { if (1) { wait(9); } tip("hello"); }\nstartscript(1); // kill(0);', False),
        ("[scripts]\nscript 1 { if (1) { wait(9); } pushthing(0, 0, 9); }\nstartscript(1);", True),
        ("[scripts]\nscript 1 { }\nmovefloor(1, 64);", True),
        ("[level info]\ngravity = 50", True),
    ],
)
def test_fragglescript_ends_a_run_if_it_acts_at_the_start(port, header, ends):
    wad = bytearray(wad_of(strip_map([Strip(4000)], 512, [(0, 0, 1)])))
    struct.pack_into("<2i", wad, struct.unpack_from("<i", wad, 8)[0], len(wad), len(header))
    Path("map.wad").write_bytes(wad + header.encode())
    assert ending({"wad": "map.wad"}, port) == (("script", 0) if ends else None)


CANDLE = {"x": 300, "y": 0, "type": 34}
LUMP_OF = {
    "replaced": ("zdoom", {"DECORATE": "actor Wall : Candlestick replaces Candlestick { +SOLID }"}),
    "numbered": ("zdoom", {"DECORATE": '#include "more"', "MORE": "ACTOR Wall 34 // one\n{ States { Spawn: Stop } }"}),
    "zscript": ("zdoom", {"ZSCRIPT": "class Wall : Actor { }", "MAPINFO": "DoomEdNums { 34 = Wall }"}),
    "edf": ("eternity", {"EDFROOT": 'stdinclude("root.edf")\nthingtype Wall { doomednum 34; flags SOLID }'}),
}


@pytest.mark.parametrize("way", LUMP_OF)
def test_a_redefined_thing_ends_only_the_runs_that_meet_it(way):
    port, lumps = LUMP_OF[way]
    chosen = rooms(port, things=[CANDLE], **lumps)
    assert ending(chosen, port)[0] == "thing type 34"
    assert ending(chosen, port, me=AWAY) is None
    assert ending(chosen, port, kinds={"candle": {"radius": 10}}) is None


def test_a_wide_thing_is_met_at_its_own_radius():
    def passing(radius):
        text = f"actor Base {{ Height 9 Radius {radius} }} actor Wall : Base 5555 {{ }}"
        return ending(rooms(things=[{"x": 400, "y": 130, "type": 5555}], DECORATE=text))

    assert (passing(96), passing(120)[0], passing("SIZE")) == (None, "thing type 5555", ("changed definition", 0))


@pytest.mark.parametrize(
    ("port", "lumps"),
    [
        ("zdoom", {"DECORATE": "actor Me : DoomPlayer { Speed 2 }", "KEYCONF": "addplayerclass Me"}),
        ("zdoom", {"ZSCRIPT": "class A : EventHandler { }", "MAPINFO": 'gameinfo { AddEventHandlers = "A" }'}),
        ("zdoom", {"DECORATE": '#include "lost.txt"'}),
        ("eternity", {"EDFROOT": "playerdelta { name DoomMarine; speedrun 60 }"}),
        ("eternity", {"EDFROOT": "thingdelta { name DoomPlayer; mass 5 }"}),
    ],
)
def test_definitions_that_change_the_player_or_the_rules_end_a_run_at_once(port, lumps):
    assert ending(rooms(port, **lumps), port) == ("changed definition", 0)
    assert ending(rooms("dsda", **lumps), "mbf21") is None


def test_a_replaced_kind_matters_only_to_a_scenario_that_has_it():
    files = {"maps/map01.wad": udmf_wad("zdoom", ROOMS), "decorate.txt": b'#include "actors/imp.dec"'}
    Path("mod.pk3").write_bytes(zip_of(files | {"actors/imp.dec": b"actor Big : DoomImp replaces DoomImp { }"}))
    assert ending({"wad": "mod.pk3"}) is None
    assert ending({"wad": "mod.pk3"}, mobjs={"me": RUN, "imp": {"kind": "imp", "y": 300}}) == ("changed definition", 0)


def xg_hall(definitions, *, special=0):
    """The runner crosses a line of type 6000 at x = 200, from behind. The sector with the tag 3 begins at x = 600."""
    strips = [Strip(2800), Strip(400, threshold=6000), Strip(2000, special=special)]
    Path("map.wad").write_bytes(wad_of(strip_map(strips, 512, [(0, 0, 1)]) | {"DD_DEFNS": definitions.encode()}))
    return {"wad": "map.wad"}


def xg_line(*values, flags="player_cross"):
    return (
        f"Line Type {{ ID = 6000; Flags = {flags}; Flags2 = when_act | any | 2sided; Count = 1; {'; '.join(values)} }}"
    )


def test_xg_that_is_not_simulated_ends_a_run_where_it_would_matter():
    def last_tic(*arguments, me=RUN, **keywords):
        found = ending(xg_hall(*arguments, **keywords), "doomsday", me)
        return found and found[1]

    crossing = last_tic(xg_line("Class = teleport"))
    move = "Class = plane_move; Target Ref = tagged_floors; Move Speed = 2; Target Num = "
    arrival = last_tic(xg_line(move + "3"))
    assert 20 < crossing < arrival < 100
    assert last_tic('Sector Type { ID = 5000; Floor fn = "azaz" }', special=5000) == arrival
    assert last_tic(xg_line(move + "9")) is last_tic(xg_line("Class = music")) is None
    assert last_tic(xg_line("Class = teleport"), me=AWAY) is None
    switch, presser = xg_line("Class = teleport", flags="player_use"), {"kind": "player", "x": 160}
    assert last_tic(switch, me=presser | {"input": [{"tics": 5}, {"tics": 1, "use": True}]}) == 5
    assert last_tic(switch) is None
    assert last_tic("Thing { ID = PLAYER; Radius = 8 }") == 0


def test_xg_ends_a_run_on_the_endless_floor_too():
    floor = {"ticker_chain": 6000, "ticker_chain_count": 1, "ticker_chain_start_time": 2}
    line = {"class": "damage", "count": 1, "flags2": "when_act | any"}
    xg = {"sector_types": {"5000": floor}, "line_types": {"6000": line}}
    for vector in True, False:
        chosen = scenario(port="doomsday", tics=100, floor={"type": 5000}, xg=xg, mobjs={"me": RUN})
        (row,) = simulate(chosen, vector=vector).to_pylist()
        assert (row["ending"], row["unsimulated"], row["last_tic"]) == ("unsimulated", "XG type", 70)
