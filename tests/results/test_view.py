"""What `view` records is what the trace has, and the page shows it in a real browser."""

import base64
import zlib
from pathlib import Path

import numpy as np
import pytest
from browser import CHROMIUM, chromium, opened
from commands import answer, command, write_scenario
from mobjsim.results.outputs import is_ours
from mobjsim.results.viewing import film as film_module
from mobjsim.results.viewing.film import filmed
from mobjsim.results.viewing.geometry import faces_in_cut, loops_of, sectors_in_cut
from mobjsim.results.viewing.page import _packed
from mobjsim.runners import simulate, viewing
from mobjsim.runners.engines.maps import Control, Strip
from mobjsim.scenarios import load
from mobjsim.sim import InputError
from PIL import Image
from support import RUNNER, scenario, write_map

HOSTILE = "</script><img src=x onerror=alert(1)>$title"
FIGHT = (
    'mobjs.imp = { kind = "imp", x = 300, y = 200 }',
    'events = [{ tic = 20, op = "damage", mobj = "imp", amount = 10 },',
    '          { tic = 30, op = "damage", mobj = "imp", amount = 55 }]',
)


def plan_of(study):
    return study._study.first_part().plan


@pytest.mark.parametrize("port", ["boom", "mbf21"])
def test_a_film_has_the_traces_own_states(port):
    mobjs = {"runner": RUNNER, "imps": {"kind": "imp", "x": 400, "count": 9}, "gun": {"kind": "imp", "y": -300}}
    shots = {"op": "missile", "mobj": "shot", "kind": "rocket", "from": "gun", "target": "imps[4]", "every": 25}
    study = scenario(
        port=port, tics=90, mobjs=mobjs, events=[shots, {"op": "chase", "mobj": "imps", "target": "runner"}]
    )
    film, fields = filmed(plan_of(study), range(91)), ("x", "y", "z", "health")
    seen = {
        (tic, film.mobjs.names[index]): tuple(film.tracks.columns[name][row] for name in fields)
        for tic in range(91)
        for index, row in zip(*film.tracks.at(tic), strict=True)
    }
    trace = simulate(study, trace=True).to_pylist()
    assert seen == {(row["tic"], row["mobj"]): tuple(row[name] for name in fields) for row in trace}
    assert (90, "shot[0]") not in seen and film.tracks.starts[-1] < len(trace) / 1.5
    assert film.tracks.course(film.mobjs.names.index("imps[0]"))["radius"][0] == 20


@pytest.mark.parametrize("port", ["doom", "boom", "mbf", "heretic", "hexen", "zdoom", "doomsday"])
def test_the_friction_shown_is_what_slows_a_player(port):
    floor = {} if port == "doom" else {"floor": {"surface": "ice"}}
    study = scenario(port=port, tics=3, mobjs={"me": {"kind": "player", "momx": 8}}, **floor)
    speeds = simulate(study, trace=True)["momx"].to_pylist()
    assert plan_of(study).scene().sectors.frictions[0] == pytest.approx(speeds[3] / speeds[2], abs=1e-4)


def test_a_scene_has_the_maps_sectors(tmp_path):
    strips = [
        Strip(256),
        Strip(128, special=0x100, controls=[Control(223, 160)]),
        Strip(64, controls=[Control(252, 32)]),
    ]
    scene = plan_of(scenario(map={"wad": write_map(tmp_path, strips)}, goal={"sector": 1})).scene()
    x, y = loops_of(scene)[0][0][:-1].mean(axis=0)
    assert [(end - start, sector) for start, end, sector in sectors_in_cut(scene, x, y, 0)] == [
        (256, 0),
        (128, 1),
        (64, 2),
    ]
    assert (scene.sectors.frictions[:3] > scene.sectors.usual_friction).tolist() == [False, True, False]
    assert scene.sectors.pushes["conveyor"][:3].any(axis=1).tolist() == [False, False, True]
    assert len(scene.goal_lines) == 4


def test_a_cut_through_a_turned_box():
    scene = plan_of(load("lomm-diagonal-wall")).scene()
    segments = faces_in_cut(scene, 2, 0.001, 0)[1]
    assert np.ptp(segments, axis=(0, 1)) == pytest.approx([2**0.5, 1])


@pytest.mark.parametrize("largest", [1, 8000, 1e13])
def test_packed_numbers_come_back_within_their_step(largest):
    values = np.random.default_rng(1).uniform(-largest, largest, 500)
    packed = _packed(values, 2**-16)
    words = (
        np.frombuffer(zlib.decompress(base64.b64decode(packed["bytes"])), np.uint8).reshape(4, -1).T.copy().view("<u4")
    )
    unpacked = np.cumsum((words >> 1).astype(np.int64) ^ -(words & 1).astype(np.int64)) * packed["step"]
    assert abs(unpacked - values).max() <= packed["step"] / 2 <= max(2**-17, largest / 2**29)


def test_versus_finds_the_tic_that_diff_does_from_a_folder_too():
    write_scenario('floor.surface = "ice"', 'sweep."floor.wind.x" = [0, 9]', port="boom", tics=40)
    command("run my")
    differs = answer("diff my --run 1 --ports boom,mbf", 1)
    assert answer("view out/my --run 1 --versus port=mbf")["divergence"] == {"tic": differs["tic"], "mobj": "runner"}
    assert answer("view my --versus floor.wind.x=0")["run"] == 1
    assert "the same in every tic" in command("view my --versus seed=5").stdout


def test_what_is_thinned_is_said(monkeypatch):
    write_scenario('mobjs.imps = { kind = "imp", y = 900, count = 30 }', tics=60)
    monkeypatch.setattr(viewing, "MOST_ROWS", 50)
    monkeypatch.setattr(film_module, "MOST_MOBJS", 10)
    omissions = answer("view my")["omissions"]
    assert [sentence.partition(".")[0] for sentence in omissions] == [
        "It shows one tic in 2",
        "It shows one in 4 of the members of each crowd",
    ]
    assert all(sentence in Path("my.html").read_text("utf-8") for sentence in omissions)
    assert "tic in" not in " ".join(answer("view my --tics 10:30")["omissions"])


def test_a_page_that_is_too_large_gets_fewer_frames(monkeypatch):
    chase = 'events = [{ op = "chase", mobj = "imps", target = "runner" }]'
    write_scenario('floor.surface = "ice"', 'mobjs.imps = { kind = "imp", y = 900, count = 100 }', chase)
    monkeypatch.setattr(viewing, "MOST_BYTES", 80_000)
    assert "one tic in" in answer("view my")["omissions"][0]
    assert Path("my.html").stat().st_size < 80_000


def test_the_gif_moves():
    write_scenario(tics=8)
    command("view my --versus floor.surface=mud --out a.gif")
    with Image.open("a.gif") as gif:
        first = np.asarray(gif.convert("RGB"))
        gif.seek(8)
        assert (first != np.asarray(gif.convert("RGB")))[40:].any(axis=2).sum() > 1000
    assert is_ours(Path("a.gif"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--out a.png", "should end in .html, .htm or .gif"),
        ("--tics 9:3", "it should be FROM:TO"),
        ("--tics 900:", "the run ends at tic 200"),
        ("--versus port", "--versus port: it should be KEY=VALUE"),
        ("--versus floor.length=9,90", "one value for each key"),
        ("--mobj runer", "Did you mean 'runner'"),
    ],
)
def test_bad_input(options, message):
    write_scenario()
    with pytest.raises(InputError, match=message):
        command(f"view my {options}")


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("chromium is not installed")
    with chromium() as started:
        yield started


def drawn(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def facts(page):
    drawn(page)
    rows = (row.split("\t") for row in page.locator("#facts tr").all_inner_texts())
    return {name: values for name, *values in rows} | {"tic": int(page.inner_text("#clock").split()[1])}


def pixels_of(page, canvas, colour):
    """Gives the places on the screen where a canvas has about this colour."""
    drawn(page)
    found = page.locator(canvas).first
    address, box = found.evaluate("(canvas) => canvas.toDataURL()"), found.bounding_box()
    Path("canvas.png").write_bytes(base64.b64decode(address.partition(",")[2]))
    with Image.open("canvas.png") as picture:
        is_near = abs(np.asarray(picture.convert("RGB")).astype(int) - colour).max(axis=2) < 40
    return np.argwhere(is_near)[:, ::-1] + np.array([box["x"], box["y"]])


@pytest.mark.slow
def test_the_page_plays_steps_and_answers_a_click(browser):
    write_scenario('floor.surface = "ice"', *FIGHT, tics=60)
    command("view my")
    trace = {(row["tic"], row["mobj"]): row for row in simulate("my.toml", trace=True).to_pylist()}
    with opened(browser, "my.html") as page:
        for key in "Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft":
            page.keyboard.press(key)
        now, x = facts(page), trace[11, "runner"]["x"]
        assert (now["tic"], now["floor's friction"]) == (11, ["0.9897"])
        assert [float(now[name][0]) for name in ("x", "speed")] == pytest.approx(
            [x, x - trace[10, "runner"]["x"]], abs=1e-3
        )

        imp = pixels_of(page, ".above", (232, 89, 12))
        page.mouse.click(*imp.mean(axis=0))
        page.keyboard.press("n")
        assert (facts(page)["tic"], facts(page)["health"], page.input_value("#chosen")) == (21, ["50"], "imp")
        page.keyboard.press("f")
        page.keyboard.press("+")
        closer, middle = pixels_of(page, ".above", (232, 89, 12)), page.locator(".above").bounding_box()
        assert len(closer) > 2 * len(imp)
        assert closer[:, 0].mean() == pytest.approx(middle["x"] + middle["width"] / 2, abs=4)
        page.mouse.down()
        page.mouse.move(*(imp.mean(axis=0) - [50, 0]))
        page.mouse.up()
        assert pixels_of(page, ".above", (232, 89, 12))[:, 0].mean() == pytest.approx(closer[:, 0].mean() - 50, abs=2)

        page.select_option("#speed", "16")
        page.keyboard.press(" ")
        page.get_by_text("Tic 60 of 60").wait_for()
        assert page.locator("#events li").all_inner_texts() == ["Tic 31: imp dies", "Tic 21: imp loses 10 health"]


@pytest.mark.slow
def test_two_runs_open_where_they_diverge_and_the_hover_is_seen(browser):
    shown = answer("view lomm-diagonal-wall --versus options.ground_test=cylinder --out a.html")
    with opened(browser, "a.html") as page:
        assert (facts(page)["tic"], page.input_value("#chosen")) == (shown["divergence"]["tic"], "jumper")
        page.keyboard.press("Home")
        standing = pixels_of(page, ".beside", (232, 89, 12))[:, 1].min()
        page.keyboard.press("End")
        assert facts(page)["z"] == ["1", "0"]
        assert pixels_of(page, ".beside", (232, 89, 12))[:, 1].min() < standing - 20


@pytest.mark.slow
def test_a_users_text_stays_text(browser, tmp_path):
    wad = write_map(tmp_path, [Strip(900)])
    write_scenario(runner=f'mobjs."{HOSTILE}" = {{ kind = "player" }}', tics=3)
    Path("my.toml").rename("<b>.toml")
    command(f"view '<b>.toml' --versus 'map.wad={Path(wad).absolute()}' --out a.html")
    with opened(browser, "a.html") as page:
        assert (page.input_value("#chosen"), page.inner_text("h1"), page.locator("img, b").count()) == (
            HOSTILE,
            "<b>",
            0,
        )
        assert HOSTILE in page.inner_text("#legend")
    assert str(tmp_path) not in Path("a.html").read_text("utf-8")
