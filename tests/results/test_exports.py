"""What show, compare, plot and report write: where it goes, and what goes with it."""

import csv
import errno
import json
import sys
import tracemalloc
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pyarrow.parquet
import pytest
from commands import answer, command
from full_disk import files_in, full_disk
from mobjsim.results import selection
from mobjsim.runners import run
from mobjsim.runners.cli import show
from mobjsim.runners.cli.output import print_table
from mobjsim.runners.engines.maps import Strip
from mobjsim.sim import InputError
from PIL import Image
from support import scenario, write_map

PLOT, REPORT = "plot out --columns x", "report out --columns x"


@pytest.fixture
def results():
    """Doom has no monster_friction, so these results have a caveat."""
    sweep = {"port": ["doom", "mbf"], "options.monster_friction": [False, True]}
    found = run(scenario(tics=9, sweep=sweep), "out")
    assert found.caveats
    return found


@pytest.mark.usefixtures("results")
@pytest.mark.parametrize("name", ["b.csv", "b.parquet", "~x.csv", "it's [a].csv"])
def test_an_export_touches_only_its_own_name(name, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for bystander in name, f"tmp_{name}", f"{name}.tmp", f"{name}.part", "draft.csv":
        Path(bystander).write_text("mine")
    before = files_in(Path())
    command(f'show out --out "{name}"')
    after = files_in(Path())
    assert after.pop(name) != before.pop(name)
    assert after == before


@pytest.mark.usefixtures("results")
@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("show out --out a.csv", "a.csv"),
        ("show out --out a.parquet", "a.parquet"),
        (PLOT, "plot.png"),
        (f"{PLOT} --out a.svg", "a.svg"),
        (REPORT, "report.html"),
    ],
)
def test_a_full_disk_leaves_the_old_file(line, name):
    command(line)
    before = files_in(Path())
    with full_disk(200), pytest.raises(OSError, match=f"{name}: it cannot be written") as failure:
        command(line)
    assert failure.value.errno == errno.EFBIG
    assert files_in(Path()) == before


@pytest.mark.usefixtures("results")
@pytest.mark.parametrize(("line", "name"), [(PLOT, "out/plot.png"), (REPORT, "out/report.html")])
def test_a_default_name_replaces_only_our_own_file(line, name):
    Path(name).write_text("mine")
    with pytest.raises(InputError, match="exists already"):
        command(line)
    assert Path(name).read_text() == "mine"
    assert command(f"{line} --out {name}").exit_code == command(line).exit_code == 0


def test_caveats_go_with_every_table(results):
    caveats, comparison = results.caveats, results.compare()
    assert comparison.caveats == answer("compare out")["caveats"] == answer("show out")[0]["caveats"] == caveats
    assert answer("show out --out a.parquet")["caveats"] == answer("show out --out a.csv")["caveats"] == caveats
    for table in (
        results.select(by="port"),
        comparison.ranking,
        comparison.changes,
        pyarrow.parquet.read_table("a.parquet"),
    ):
        assert json.loads(table.schema.metadata[b"caveats"]) == caveats
    rows = list(csv.DictReader(Path("a.csv").read_text("utf-8").splitlines()))
    assert [row["caveats"] for row in rows] == [" ".join(caveats), "", "", ""]
    for line in "show out", "compare out":
        assert all(caveat in command(line).stdout for caveat in caveats)


def test_caveats_go_with_every_figure(results):
    caveats = results.caveats
    for line in PLOT, f"{PLOT} --out a.svg", REPORT:
        assert answer(line)["caveats"] == caveats
    with Image.open("out/plot.png") as picture:
        assert json.loads(picture.info["Description"]) == caveats
    drawn = " ".join(text.text or "" for text in ElementTree.parse("a.svg").findall(".//{*}text"))
    overview = unescape(Path("out/report.html").read_text("utf-8").partition("<h2")[0])
    assert all(caveat in drawn and caveat in overview for caveat in caveats)


def test_a_page_and_a_picture_hold_no_absolute_paths(tmp_path):
    for name in "one", "two":
        Path(name).mkdir()
    maps = [write_map(tmp_path / name, [Strip(length)]) for name, length in (("one", 50), ("two", 900))]
    folder, store = tmp_path / "far" / "out", tmp_path / "store"
    run(scenario(tics=20, sweep={"map.wad": maps}), folder, trace=True, store=str(store))
    Path(maps[0]).unlink()
    command(f"report '{folder}' --out a.html")
    command(f"plot '{folder}' --by map.wad --out a.svg")
    for name in "a.html", "a.svg":
        text = Path(name).read_text("utf-8")
        assert tmp_path.name not in text and tmp_path.parent.name not in text
        assert "map.wad (2)" in text
    assert "The map is left out" in Path("a.html").read_text("utf-8")


def test_json_is_streamed(monkeypatch):
    run(scenario(tics=5000), "out", trace=True)
    monkeypatch.setattr(selection, "ROWS_IN_A_BATCH", 50)
    command("show out --json")  # What it imports must not count.
    with Path("rows.json").open("w") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        tracemalloc.start()
        show.command(Path("out"), trace=True, as_json=True)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert [row["tic"] for row in json.loads(Path("rows.json").read_text())] == list(range(5001))
    assert peak < Path("rows.json").stat().st_size / 2
    assert answer("show out --where false") == []


def test_a_table_aligns_wide_letters_and_keeps_text_as_text(capsys):
    print_table(["mobj", "x"], [["\u9b3c\u9b3c\u9b3c", 1.5], ["[red]\n\x1b", None]])
    lines = capsys.readouterr().out.splitlines()
    assert [lines[0], *lines[2:4]] == ["mobj           x", "\u9b3c\u9b3c\u9b3c       1.5", "[red]\\n\\x1b    -"]
