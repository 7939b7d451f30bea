import os
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import matplotlib.image
import pytest
from commands import answer, command
from mobjsim.results import open_results
from mobjsim.results.figures.choosing import gallery
from mobjsim.runners import run, simulate
from mobjsim.runners.engines.maps import Strip
from mobjsim.sim import InputError
from support import RUNNER, scenario, write_map

NAME = "_</svg><script>alert('$\\frac$')</script>\x1b"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-sync"
OFFLINE = "--disable-background-networking --disable-component-update"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture
def folder(tmp_path):
    sweep = {
        "map.lengths.1": [60, 120, 180],
        f"mobjs.{NAME}.angle": [0, 20, 40],
        "options.variable_friction": [False, True],
    }
    run(scenario(mobjs={NAME: RUNNER}, map={"wad": write_map(tmp_path, [Strip(900)])}, sweep=sweep), "out", trace=True)


def chart(by, outcomes, where=None):
    with gallery(open_results("out"), None, where, outcomes, []) as figures:
        return next(figures.by(by)).figure.axes[0]


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
def test_the_page_in_a_browser(folder):
    figures = answer("report out --out page.html --columns top_speed")["figures"]
    assert len(figures) == 6  # the paths, speed against time, two curves, a heat map and the pairs
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    options = [
        "--headless",
        *QUIET.split(),
        *OFFLINE.split(),
        *as_root,
        f"--user-data-dir={Path('profile').absolute()}",
    ]
    options += [
        "--dump-dom",
        "--enable-logging=stderr",
        "--window-size=1200,3000",
        f"--screenshot={Path('seen.png').absolute()}",
    ]
    done = subprocess.run([CHROMIUM, *options, Path("page.html").absolute().as_uri()], capture_output=True, timeout=120)
    page = Page(done.stdout.decode())
    assert (page.tags.count("figure"), page.tags.count("svg"), "script" in page.tags) == (6, 6, False)
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert b"CONSOLE" not in done.stderr
    assert {NAME, "top_speed (map units per tic)", "map.lengths.1 (map units)", "Manifest"} <= set(page.texts)
    seen = matplotlib.image.imread("seen.png")
    assert (seen[400:, :, 2] - seen[400:, :, 0] > 0.3).sum() > 200  # the first curve's blue


def test_a_curve_has_the_rows_own_values():
    swept = scenario(sweep={"port": ["boom", "mbf"], "floor.length": {"from": 1, "to": 255}})
    run(swept, "out")
    axes = chart(["floor.length"], ["top_speed"])
    assert [speed for line in axes.lines for speed in line.get_ydata()] == simulate(swept)["top_speed"].to_pylist()
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("floor.length (map units)", "top_speed (map units per tic)")


def test_heat_maps_and_pairs_have_them_too(folder):
    rows = open_results("out").select("options.variable_friction")
    cells = chart([f"mobjs.{NAME}.angle", "map.lengths.1"], ["x"], "options.variable_friction").collections[0]
    assert cells.get_array().ravel().tolist() == rows["x"].to_pylist()
    dots = chart(["options.variable_friction"], ["top_speed"], "map.lengths.1 = 60")
    assert dots.get_title() == "3 of 3 pairs changed"
    assert (dots.lines[0].get_ydata() < 5).all() and (dots.lines[0].get_xdata() > 10).all()


def test_many_values_are_binned():
    axes = {"floor.length": {"from": 60, "to": 190}, "mobjs.runner.angle": {"from": 0.0, "to": 90.0}}
    run(scenario(tics=20, sweep=axes | {"sample": {"runs": 40_000}}), "out")
    assert len(chart(["mobjs.runner.angle"], ["x"]).lines[0].get_xdata()) == 512
    assert chart(list(axes), ["x"]).collections[0].get_array().mask.mean() < 0.05


def test_plot_draws_the_map_while_it_is_there(folder):
    def points():
        assert command("plot out --paths --out paths.svg").exit_code == 0
        paths = ElementTree.parse("paths.svg").findall(".//{*}path")
        return sum(path.get("d", "").count("M") for path in paths if "#333333" in path.get("style", ""))

    assert points() > 0
    write_map(Path.cwd(), [Strip(800)])
    assert points() == 0
    assert "has changed" in command("plot out --paths").stderr
    assert matplotlib.image.imread("out/plot.png").std() > 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("plot out --out a.pdf", "should end in .png or .svg"),
        ("report out --out out/manifest.json", "should end in .html"),
        ("plot out --by floor.lenth", "Did you mean 'floor.length'"),
        ("plot out --columns speed", "unknown outcome"),
        ("plot out --paths --side", "only one of"),
        ("plot out --by tic --columns distance", "It cannot draw distance"),
        ("report out --where 'x < -9'", "no row meets"),
    ],
)
def test_bad_input(line, message):
    run(scenario(sweep={"floor.length": [90, 160]}), "out")
    with pytest.raises(InputError, match=message):
        command(line)
