"""Maps as today's editors save them: UDMF's keys, Hexen's numbering, MAPINFO, TERRAIN and archives."""

import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from commands import answer
from mapping import as_hexen, zip_of
from mobjsim.runners import simulate
from mobjsim.runners.engines.maps import Control, Strip, strip_map, wad_of
from mobjsim.scenarios import load
from mobjsim.sim import InputError
from mobjsim.sim.doom.ports.registry import PORTS
from support import DATA, by_name, rows, scenario, write_map
from udmf_cases import CASES, ENGINE_PATHS, FRICTION, PUSH, TAGGED, control, definition, summary, wad_and_steps
from udmf_maps import saved_udmf, udmf_wad

IDLE = {"me": {"kind": "player"}}
RUN = {"me": {"kind": "player", "input": [{"tics": 20}, {"tics": 40, "move": "run"}]}}
NAMESPACES = {"mbf21": "dsda", "zdoom": "zdoom", "eternity": "eternity"}


def run(port, *arguments, mobjs=RUN, tics=150, settings=(), **keywords):
    chosen = saved_udmf(NAMESPACES[port], *arguments, **keywords)
    return rows(port=port, tics=tics, map=chosen, mobjs=mobjs, **dict(settings))[0]


def notes(port, *arguments, **keywords):
    return " ".join(scenario(port=port, map=saved_udmf(NAMESPACES[port], *arguments, **keywords), mobjs=IDLE).notes)


@pytest.mark.parametrize(("port", "name"), [(port, name) for port in CASES for name in CASES[port]])
def test_the_path_is_the_real_engines(port, name):
    wad, steps = wad_and_steps(port, name)
    Path("map.wad").write_bytes(wad)
    tics, mobjs = sum(step["tics"] for step in steps), {"me": {"kind": "player", "input": steps}}
    settings = {"port": port, "tics": tics, "map": {"wad": "map.wad"}, "mobjs": mobjs}
    trace = simulate(scenario(**settings), trace=True)
    assert summary(np.column_stack([trace[axis].to_numpy()[1:] * 65536 for axis in "xyz"])) == ENGINE_PATHS[port][name]
    assert [rows(**settings)[0][axis] * 65536 for axis in "xyz"] == ENGINE_PATHS[port][name][:3]


@pytest.mark.parametrize(
    ("path", "column", "wanted"),
    [
        ("udmf-moreids/s.toml", "x", 1073.50),
        ("mapinfo-gravity/s.toml", "x", 4.56),
        ("udmf-scroll-keys/dsda.toml", "top_speed", 2),
        ("dsda-extended-demo/s.toml", "last_tic", 69),
    ],
)
def test_an_editors_own_files(path, column, wanted):
    (row,) = simulate(load(DATA / "editors" / path)).to_pylist()
    assert row[column] == pytest.approx(wanted, abs=0.005)


@pytest.mark.parametrize("wad", ["keys", "line", "type79"])
def test_mbf21_has_ice_however_a_udmf_map_gives_it(wad):
    (row,) = rows(port="mbf21", tics=900, map={"wad": str(DATA / f"editors/dsda-udmf-friction/{wad}.wad")}, mobjs=RUN)
    assert row["coast_distance"] > 2 * run("mbf21", tics=900)["coast_distance"]


@pytest.mark.parametrize(
    ("wad", "figure", "wanted"), [("ice", "friction", 0.9719), ("belt", "drift", 2), ("south", "drift", 0.5)]
)
def test_inspect_reads_hexens_numbering(wad, figure, wanted):
    shutil.copy(DATA / f"editors/hexen-numbering/{wad}.wad", "map.wad")
    (found,) = answer("inspect map.wad --ports zdoom")["maps"]
    assert found["sectors"][0]["ports"]["zdoom"][figure] == pytest.approx(wanted, abs=5e-4) and not found["flags"]


def random_maps(chance):
    """Yields a long sector in each format, with the ports that read it."""
    length, (dx, dy) = chance.randint(60, 170), (chance.randint(-60, 60) for _ in "xy")
    controls = [chance.choice([Control(223, length), Control(252, dx, dy), Control(225, dx, dy)]), Control(223, length)]
    doom_format = strip_map([Strip(30000, special=0x300, controls=controls)], 30000, [(0, 0, 1)])
    yield wad_of(doom_format), [name for name in PORTS if name != "hexen"]
    for special in 15, chance.randrange(20, 52):
        yield wad_of(strip_map([Strip(30000, special=special)], 30000, [(0, 0, 1)])), ["heretic", "eternity-heretic"]
    hexen_format = as_hexen(strip_map([Strip(30000, special=chance.randrange(201, 225))], 30000, [(0, 0, 1)]))
    yield wad_of(hexen_format), ["hexen", *NAMESPACES]
    keys = {"xscrollfloor": chance.uniform(0.5, 3), "scrollfloormode": 4, "frictionfactor": chance.uniform(0.85, 0.96)}
    keys |= {"scroll_floor_x": chance.uniform(2, 9), "scroll_floor_type": "both", "friction": length}
    lines = [control(219, 1, length), control(chance.choice([218, 220]), 1, chance.randint(20, 60), 0)]
    for port, namespace in NAMESPACES.items():
        yield udmf_wad(namespace, [keys | {"width": 30000, "special": 225}]), [port]
        yield udmf_wad(namespace, [TAGGED | {"width": 30000, "special": FRICTION | PUSH}], lines), [port]


@pytest.mark.parametrize("seed", range(2))
def test_the_figures_of_inspect_are_those_of_runs_in_every_format_and_port(seed):
    for wad, ports in random_maps(random.Random(seed)):
        Path("map.wad").write_bytes(wad)
        (found,) = answer(f"inspect map.wad --ports {','.join(ports)}")["maps"]
        for port, effect in found["sectors"][0]["ports"].items():
            runner = {"kind": "player", "angle": effect["heading"] or 0, "input": [{"tics": 330, "move": "run"}]}
            idle, ran = (
                rows(port=port, tics=330, map={"wad": "map.wad"}, mobjs={"me": player})[0]
                for player in (IDLE["me"], runner)
            )
            wanted = pytest.approx((idle["top_speed"], ran["top_speed"]), rel=0.002)
            assert (effect["drift"], effect["top_speed"]) == wanted, port


def test_inspect_suggests_the_game_whose_numbers_fit(tmp_path):
    write_map(tmp_path, [Strip(512, special=15), Strip(512, special=21)], things=[(0, 0, 1), (64, 0, 94)])
    assert "--ports heretic" in str(answer("inspect map.wad")["caveats"])
    write_map(tmp_path, [Strip(512, special=5)], things=[(0, 0, 1), (64, 0, 3001)])
    assert "--ports" not in str(answer("inspect map.wad"))


@pytest.mark.parametrize(("kind", "speed"), [("physical", 2.5), ("both", 2.5), ("visual", 0)])
def test_eternitys_scroll_keys_are_in_tenths_of_a_lines_length(kind, speed):
    row = run("eternity", [{"scroll_floor_x": 8.0, "scroll_floor_type": kind}], mobjs=IDLE)
    assert row["top_speed"] == pytest.approx(speed, abs=0.001)


@pytest.mark.parametrize(("mode", "moved"), [(2, "barrel"), (4, "player"), (8, "imp")])
def test_a_scroller_carries_only_its_classes_even_from_beside_it(mode, moved):
    mobjs = {kind: {"kind": kind, "x": 84, "y": -200 * row} for row, kind in enumerate(("barrel", "player", "imp"))}
    chosen = saved_udmf("dsda", [{"width": 600}, {"xscrollfloor": 1.0, "scrollfloormode": mode}])
    assert [name for name, row in by_name(port="mbf21", map=chosen, mobjs=mobjs).items() if row["x"] > 200] == [moved]


@pytest.mark.parametrize("port", NAMESPACES)
def test_damage_keys(port):
    assert run(port, [{"damageamount": 3, "damageinterval": 10}], mobjs=IDLE, tics=95)["health"] == 70
    both = run(port, [{"damageamount": 3, "special": 71}], mobjs=IDLE, tics=20)
    assert both["health"] == (95 if port == "eternity" else 97)
    assert run(port, [{"damageamount": -1}], mobjs=IDLE)["unsimulated"] == "UDMF sector key"


@pytest.mark.parametrize("port", ["mbf21", "zdoom"])
def test_static_init_gives_damage_by_its_length(port):
    assert run(port, [TAGGED], [control(190, 1, 2, dx=12)], mobjs=IDLE, tics=40)["health"] == 76


def test_terrain_hurts():
    terrain = "terrain Hot { damageamount 5 damagetype fire damagetimemask 15 } floor FLAT1 Hot"
    assert run("zdoom", mobjs=IDLE, tics=40, TERRAIN=terrain)["health"] == 85
    assert "'damageonland' in TERRAIN" in notes("zdoom", TERRAIN="terrain Hot { damageonland }")


@pytest.mark.parametrize("port", ["mbf21", "zdoom"])
def test_lines_that_block_missiles_and_sight(port):
    def rooms(key):
        return [{"width": 700, "special": PUSH}, TAGGED | {"special": PUSH, "door": {key: True}}]

    shot = {"me": {"kind": "fireball", "z": 32}}
    ends = [
        run(port, rooms(key), mobjs=shot, tics=60)["x"] for key in ("blockprojectiles", "blockeverything", "mapped")
    ]
    assert ends[0] == ends[1] < 188 < ends[2]
    pusher = [control(227, 1, 0, 200)], [{"type": 5001, "x": 250, "y": 0}]
    moved = [run(port, rooms(key), *pusher, mobjs=IDLE)["distance"] for key in ("blocksight", "mapped")]
    assert moved[0] == 0 < moved[1]


@pytest.mark.parametrize("port", ["mbf21", "zdoom"])
def test_a_things_own_gravity_and_health(port):
    keys = [{}, {"gravity": 0.5, "health": 2}, {"gravity": -0.25, "health": -7}]
    things = [{"type": 2035, "x": 100 + 64 * row, "y": 0, "height": 400} | one for row, one in enumerate(keys)]
    barrels = rows(port=port, tics=10, map=saved_udmf(NAMESPACES[port], things=things) | {"things": True}, mobjs=IDLE)[
        1:
    ]
    fall = 400 - barrels[0]["z"]
    assert [(400 - row["z"], row["health"]) for row in barrels] == [(fall, 20), (fall / 2, 40), (fall / 4, 7)]


def test_falling_damage_by_mapinfo_and_sector():
    def health(room, keys, **settings):
        falling = {"me": {"kind": "player", "z": 440}}
        return run("zdoom", [room], mobjs=falling, MAPINFO=definition(keys), settings=settings)["health"]

    assert health({}, "oldfallingdamage") == health({}, "", options={"sv_fallingdamage": "zdoom"}) < 100
    assert health({"nofallingdamage": True}, "fallingdamage") == health({}, "fallingdamage nofallingdamage") == 100
    assert health({}, "fallingdamage", options={"sv_fallingdamage": "none"}) == 100


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_emapinfo(newline):
    falling = {"me": {"kind": "player", "z": 400}}
    text = "[MAP02]\ngravity = 1\n[map01]\nlevelname = A\ngravity = 32768 # half\n".replace("\n", newline)
    by_option = run("eternity", mobjs=falling, tics=9, settings={"options": {"gravity": 0.5}})
    assert run("eternity", mobjs=falling, tics=9, EMAPINFO=text)["z"] == by_option["z"]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (definition("gravity = heavy"), "gravity should be a number from 0 to 24000, not 'heavy'"),
        ('map MAP01 "Cut" { gravity = 5', "its last block is not closed"),
        ("include MAPINFO", "includes itself"),
        ('include "lost.txt"', "'lost.txt', which is in none of the files"),
    ],
)
def test_a_damaged_mapinfo_stops_only_the_ports_that_read_it(text, wanted):
    with pytest.raises(InputError, match=wanted):
        notes("zdoom", MAPINFO=text)
    assert run("mbf21", MAPINFO=text)["ending"] == "tics"


@pytest.mark.parametrize(
    ("port", "parts", "wanted"),
    [
        ("zdoom", {"rooms": [{"xscrollfloor": 1.0}]}, "engine ignores: sector key xscrollfloor"),
        ("eternity", {"rooms": [{"special": 201}]}, "engine ignores: sector type 201"),
        ("mbf21", {"rooms": [{"antigravity": 1}]}, "no known engine reads: sector key antigravity"),
        ("mbf21", {"MAPINFO": definition("gravity = 9")}, "gravity in MAPINFO, which this port's engine ignores"),
        ("zdoom", {"MAPINFO": definition("moonwalk")}, "'moonwalk' in MAPINFO, which no known engine reads"),
    ],
)
def test_what_is_ignored_is_named_and_changes_nothing(port, parts, wanted):
    assert wanted in notes(port, **parts)
    assert run(port, **parts) == run(port)


def test_harmless_keys_get_no_note():
    room = {"lightcolor": 255, "user_mine": 1, "comment": "x", "gravity": 1.0, "xpanningfloor": 3.0}
    assert notes("zdoom", [room], MAPINFO=definition('sky1 = "SKY1", 0 music = "D_X" nofreelook')) == notes("zdoom")


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"rooms": [{"width": 700}, {"door": {"jumpover": True}}]}, "UDMF linedef key"),
        ({"rooms": [{"width": 700}, {"damagehazard": True}]}, "UDMF sector key"),
        ({"rooms": [{"width": 700}, {"door": control(70, 1, playeruse=True, playerpush=True)}]}, "line type 70"),
        ({"rooms": [{"width": 700}, TAGGED], "controls": [control(209, 1, 8)]}, "line type 209"),
        ({"rooms": [{"width": 700}, {}], "things": [{"type": 9045, "x": 900, "y": 300}]}, "thing type 9045"),
        ({"things": [{"type": 2014, "x": 200, "y": 0, "special": 70}]}, "thing type 2014"),
    ],
)
def test_what_is_not_simulated_ends_only_the_runs_that_meet_it(parts, cause):
    row = run("zdoom", **parts)
    assert (row["ending"], row["unsimulated"]) == ("unsimulated", cause)
    assert run("zdoom", mobjs=IDLE, **parts)["ending"] == "tics"


def test_a_key_of_mapinfo_that_is_not_simulated_ends_every_run():
    row = run("zdoom", MAPINFO=definition('translator = "mine"'))
    assert (row["unsimulated"], row["last_tic"]) == ("MAPINFO key", 0)


def test_the_game_is_refused_in_hexens_numbering():
    with pytest.raises(InputError, match="runs only with game = false"):
        run("mbf21", settings={"game": True})


def test_zdoom_takes_wads_only_from_an_archives_root_and_obeys_its_filters():
    members = {
        "maps/map01.wad": udmf_wad("zdoom", [{"heightfloor": 8}]),
        "src/old.wad": udmf_wad("zdoom", [{"heightfloor": 16}]),
        "filter/game-doom/mapinfo.txt": 'include "defs/first.txt"',
        "filter/game-hexen/mapinfo.txt": definition("gravity = 100"),
        "defs/first.txt": definition("gravity = 400"),
    }
    Path("mod.pk3").write_bytes(zip_of(members))
    assert [rows(port=port, map={"wad": "mod.pk3"}, mobjs=IDLE)[0]["z"] for port in ("zdoom", "mbf21")] == [8, 16]
    assert "takes gravity 400" in " ".join(scenario(port="zdoom", map={"wad": "mod.pk3"}).notes)


def test_a_7_zip_archive_is_named():
    with pytest.raises(InputError, match=r"7-Zip archive.*again as a ZIP"):
        scenario(port="zdoom", map={"wad": str(DATA / "editors/pk7/m.pk7")})


@pytest.mark.parametrize(("port", "count", "number", "radius"), [("heretic", 79, 29, 16), ("strife", 238, 48, 20)])
def test_the_other_games_have_all_their_things(tmp_path, port, count, number, radius):
    numbers = {facts.number for facts in PORTS[port].kinds.values()} - {None, 1}
    assert len(numbers) == count
    wad = write_map(tmp_path, [Strip(2048)], things=[(0, 0, 1), (200, 0, number)])
    (row,) = rows(port=port, map={"wad": wad}, mobjs=RUN)
    assert row["x"] == pytest.approx(200 - radius - PORTS[port].kinds["player"].radius, abs=1)


@pytest.mark.parametrize("port", ["heretic", "hexen", "strife"])
def test_every_kind_of_the_other_games_spawns(port):
    mobjs = {name: {"kind": name, "y": 250 * row - 30000} for row, name in enumerate(PORTS[port].kinds)}
    assert {row["ending"] for row in rows(port=port, tics=20, mobjs=mobjs)} == {"tics"}


@pytest.mark.parametrize(
    ("port", "options", "rest", "stops_missile"),
    [
        ("zdoom", {}, 52, True),
        ("zdoom", {"compat_missileclip": True}, 52, False),
        ("eternity", {}, 48, False),
        ("eternity", {"comp_theights": True}, 16, False),
    ],
)
def test_scenery_has_the_ports_own_height(port, options, rest, stops_missile):
    pillars = {name: {"kind": "tall_green_pillar", "y": y} for name, y in (("under", 0), ("ahead", 500))}
    mobjs = pillars | {"me": {"kind": "player", "z": 90}, "shot": {"kind": "fireball", "x": -99, "y": 500, "z": 30}}
    found = by_name(port=port, tics=40, options=options, mobjs=mobjs)
    assert (found["me"]["z"], found["shot"]["x"] < 0) == (rest, stops_missile)
