"""A result folder proves which files belong to it, whose they are, and that they are intact."""

import json
import random
import re
import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pytest
from commands import answer, command
from full_disk import files_in
from mobjsim.results import open_results
from mobjsim.results.outputs import MARK
from mobjsim.results.store import Store
from mobjsim.runners import run, simulate
from mobjsim.runners.execution import blocks
from mobjsim.sim import InputError
from pyarrow import fs
from support import RUNNER, scenario

VERSION_1 = Path(__file__).parents[1] / "data" / "releases" / "0.1.0"
A, B = RUNNER | {"x": -100}, RUNNER | {"x": 100, "angle": 180}


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(blocks, "ROWS_IN_A_SHARD", 80)


def arrow_files(folder):
    return sorted(Path(folder).rglob("*.arrow"))


def edit_manifest(folder, **changes):
    path = Path(folder, "manifest.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.usefixtures("small_shards")
def test_any_missing_file_is_noticed_and_made_again():
    two = scenario(sweep={"mobjs.runner.angle": [0, 90]})
    trace, outcomes = run(two, "out", trace=True).trace(), simulate(two)
    files = arrow_files("out")
    assert (len(files), trace.num_rows) == (8, 402)
    for file in files:
        file.unlink()
        with pytest.raises(InputError, match=r"unfinished.*--resume"):
            open_results("out")
        partial = open_results("out", partial=True)
        assert (partial.trace().num_rows, "1 of its 2 runs" in partial.caveats[-1]) == (201, True)
        whole = run(two, "out", trace=True, resume=True)
        assert (whole.trace().equals(trace), whole.outcomes().equals(outcomes), whole.caveats) == (True, True, [])
        assert arrow_files("out") == files


@pytest.mark.parametrize("part", ["outcomes", "trace"])
def test_any_damage_is_named_and_repaired(part):
    swept, chance = scenario(tics=3, sweep={"repeats": 100}), random.Random(0)
    rows = getattr(run(swept, "out", trace=True), part)()
    (file,) = arrow_files(f"out/{part}")
    content = file.read_bytes()
    for trial in range(22):
        size = (1, 4096)[trial % 2]
        start = chance.randrange(len(content) - size)
        garbled = bytes(byte ^ chance.randrange(1, 256) for byte in content[start : start + size])
        file.write_bytes(content[:start] + (bytes(size) if trial % 4 == 1 else garbled) + content[start + size :])
        if file.read_bytes() != content:
            with pytest.raises(InputError, match=rf"^{re.escape(str(file))}: it is damaged.*--resume"):
                command("show out" + " --trace" * (part == "trace"))
    assert getattr(run(swept, "out", trace=True, resume=True), part)().equals(rows)


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ({"mobjs": {"a": A, "b": B}}, {"mobjs": {"b": B, "a": A}}, r"the order of \[mobjs\]"),
        ({"sweep": {"seed": [1, 2], "tics": [3, 4]}}, {"sweep": {"tics": [3, 4], "seed": [1, 2]}}, r"of \[sweep\]"),
        (
            {"sweep": [{"seed": [1], "tics": [2]}, {"seed": [1, 2], "tics": [3, 4]}]},
            {"sweep": [{"seed": [1], "tics": [2]}, {"tics": [3, 4], "seed": [1, 2]}]},
            r"the order of \[sweep.1\]",
        ),
        ({"mobjs": {"a": A}}, {"mobjs": {"a": A, "b": B}}, "at mobjs.b"),
    ],
)
def test_another_scenario_cannot_resume_a_folder(first, second, reason):
    run(scenario(**first), "out")
    before = files_in(Path("out"))
    with pytest.raises(InputError, match=reason):
        run(scenario(**second), "out", resume=True)
    assert files_in(Path("out")) == before


def test_the_order_of_a_mobjs_settings_does_not_matter():
    run(scenario(mobjs={"a": A}), "out")
    assert run(scenario(mobjs={"a": dict(reversed(A.items()))}), "out", resume=True).outcomes().num_rows == 1


def test_another_scenarios_file_is_never_taken_for_ones_own():
    run(scenario(), "out")
    run(scenario(tics=5), "other")
    arrow_files("out")[0].unlink()
    copied = Path(shutil.copy(arrow_files("other")[0], "out/outcomes"))
    for attempt in lambda: open_results("out", partial=True), lambda: run(scenario(), "out", resume=True):
        with pytest.raises(InputError, match=f"{copied.name}: it does not belong"):
            attempt()
    assert run(scenario(), "out", overwrite=True).outcomes().equals(simulate(scenario()))
    assert not copied.exists()


def test_a_run_is_never_read_twice(monkeypatch):
    swept = scenario(sweep={"repeats": 6})
    run(swept, "out")
    monkeypatch.setattr(blocks, "ROWS_IN_A_SHARD", 2)
    run(swept, "again")
    shutil.copytree("again/outcomes", "out/outcomes", dirs_exist_ok=True)
    assert run(swept, "out", resume=True).outcomes().equals(simulate(swept))
    assert sum(pa.ipc.open_file(file).read_all().num_rows for file in arrow_files("out")) == 6


def test_a_users_files_stay_among_ours():
    names = "trace/2024-01.arrow", "outcomes/1-2.arrow", "outcomes/0-0.arrow.old.part", "manifest.json.part", "plot.png"
    for name in *names, "report.html":
        Path("out", name).parent.mkdir(parents=True, exist_ok=True)
        Path("out", name).write_text("mine")
    before = files_in(Path("out"))
    for options in {}, {"resume": True}, {"overwrite": True, "trace": True}:
        assert run(scenario(), "out", **options).outcomes().equals(simulate(scenario()))
        assert files_in(Path("out")).items() >= before.items()


@pytest.mark.parametrize(
    ("name", "content"),
    [("manifest.json", '{"format_version": 2, "header": {}}'), ("manifest.json", "{}"), ("driver.lock", "mine")],
)
def test_a_users_file_under_one_of_our_names_is_refused(name, content):
    Path("out").mkdir()
    Path("out", name).write_text(content)
    with pytest.raises(InputError, match=f"{name}: .*Move it away"):
        run(scenario(), "out", overwrite=True)
    assert files_in(Path("out")) == {name: content.encode()}


@pytest.mark.parametrize("page", [f"<!-- {MARK} -->", "<title>old: a mobjsim report</title>", None])
def test_figures_go_with_the_rows_that_they_show(page):
    swept = scenario(sweep={"floor.length": [90, 160]})
    run(swept, "out")
    if page:
        Path("out/report.html").write_text(page)
    else:
        command("report out --columns x")
    run(swept, "out", resume=True)
    assert Path("out/report.html").exists()
    if page:
        assert command("report out --columns x").exit_code == 0
        Path("out/report.html").write_text(page)
    run(scenario(), "out", overwrite=True)
    assert not Path("out/report.html").exists()


@pytest.mark.parametrize("store", [None, "store"])
def test_a_manifest_cut_short_anywhere_can_be_overwritten(store):
    run(scenario(tics=5), "out", store=store)
    path = Path("out/manifest.json")
    content = path.read_bytes()
    for damaged in *(content[:size] for size in (*range(45), 300, len(content) - 1)), bytes(len(content)):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match=r"manifest\.json: it is damaged.*--overwrite"):
            open_results("out")
    assert run(scenario(), "out", store=store, overwrite=True).outcomes().equals(simulate(scenario()))
    assert len(arrow_files(store or "out")) == 1


def test_a_manifest_with_a_wrong_entry_gives_one_message():
    run(scenario(), "out")
    path = Path("out/manifest.json")
    content = path.read_text()
    for name in json.loads(content):
        for wrong in 1.5, [[]]:
            path.write_text(content)
            edit_manifest("out", **{name: wrong})
            with pytest.raises(InputError, match=f"it is damaged: {name} has the wrong type"):
                open_results("out")
    for change in {"runs": 2}, {"trace": True}, {"scenario": json.loads(content)["scenario"] | {"tics": 9}}:
        path.write_text(content)
        edit_manifest("out", **change)
        with pytest.raises(InputError, match="it has changed since it was written"):
            open_results("out")


def test_a_store_belongs_to_one_folder():
    first = run(scenario(), "a", store="store").outcomes()
    run(scenario(), "plain")
    shutil.copytree("a", "copy")
    before = files_in(Path())
    for out, store in ("b", "store"), ("copy", "store"), ("store", None), ("b", "plain"), ("b", "a"):
        for options in {}, {"resume": True}, {"overwrite": True}:
            with pytest.raises(InputError, match=r"is the store of|is a result folder") as refusal:
                run(scenario(tics=5), out, store=store, **options)
            assert "--overwrite" not in str(refusal.value)
    assert files_in(Path()) == before
    Path("a").rename("moved")
    assert open_results("moved").outcomes().equals(first)
    assert run(scenario(tics=5), "moved", store="store", overwrite=True).outcomes().equals(simulate(scenario(tics=5)))
    with pytest.raises(InputError, match="does not belong"):
        open_results("copy")


def test_a_store_of_version_1_is_not_taken_over():
    shutil.copytree(VERSION_1 / "results" / "outcomes", "store/outcomes")
    with pytest.raises(InputError, match="holds the rows of another sweep"):
        run(scenario(), "out", store="store", overwrite=True)


SECRET = "s3cr3t%2Bt0ken"


def test_a_stores_token_is_kept_out_of_files_and_messages(monkeypatch, tmp_path):
    class Remote:
        """Stands in for `pyarrow.fs.FileSystem`, so that no URI is contacted."""

        @staticmethod
        def from_uri(uri):
            if "broken" in uri:
                raise pa.ArrowInvalid(f"Cannot parse {uri}, whose signature is s3cr3t+t0ken")
            return fs.SubTreeFileSystem(str(tmp_path), fs.LocalFileSystem()), "bucket"

    monkeypatch.setattr(fs, "FileSystem", Remote)
    for options in {}, {"resume": True}:
        results = run(scenario(), "out", store=f"mock://bucket?region=north&sig={SECRET}#{SECRET}", **options)
    assert results.manifest["store"] == "mock://bucket?region=north"
    assert open_results("out").outcomes().equals(simulate(scenario()))
    assert not any(b"s3cr3t" in (content or b"") for content in files_in(tmp_path).values())
    for uri in f"mock://broken?sig={SECRET}", f"mock://bucket?sig={SECRET}", f"mock://me:{SECRET}/x@bucket":
        with pytest.raises(InputError) as refusal:
            run(scenario(), "second", store=uri)
        assert "s3cr3t" not in str(refusal.value)
    assert "s3cr3t" not in repr(Store.at(f"mock://bucket?sig={SECRET}"))


def test_one_run_keeps_its_number_and_its_swept_columns():
    swept = scenario(tics=9, sweep=[{"port": ["boom", "mbf"], "floor.length": [90, 120, 160, 200]}, {"seed": [4, 5]}])
    whole = run(swept, "X", trace=True)
    for source, flags, out in ("X", "--run 6", "out/scenario-run-6"), ("out/scenario-run-6", "--out again", "again"):
        assert answer(f"run {source} {flags} --trace")["runs"] == 1
        one = open_results(out)
        assert one.outcomes().equals(whole.outcomes().filter(pc.field("run") == 6))
        assert one.trace().equals(whole.trace().filter(pc.field("run") == 6))
    assert json.loads(command("show again --columns run,floor.length --json").stdout) == [
        {"run": 6, "floor.length": 160}
    ]
    assert command("plot again --paths").exit_code == command("report again").exit_code == 0
    assert answer("run again --set tics=3 --out shorter")["runs"] == 1
    with pytest.raises(InputError, match="begun with --run 6"):
        command("run X --run 5 --trace --out again --resume")


@pytest.fixture
def old_folder():
    shutil.copytree(VERSION_1, "old")
    return Path("old/results")


def test_a_folder_of_version_1_opens_and_can_be_replaced(old_folder):
    stored = open_results(old_folder)
    assert (stored.manifest["format_version"], stored.outcomes().num_rows, stored.trace().num_rows) == (1, 12, 156)
    assert stored.caveats == stored.manifest["notes"]
    arrow_files(old_folder / "trace")[0].unlink()
    assert "Part of the trace is missing" in open_results(old_folder).caveats[-1]
    with pytest.raises(InputError, match="part of the trace is missing"):
        open_results(old_folder).trace()
    with pytest.raises(InputError, match="cannot be resumed"):
        run("old/scenario.toml", old_folder, trace=True, resume=True)
    assert run("old/scenario.toml", old_folder, overwrite=True).manifest["format_version"] == 2
    assert len(arrow_files(old_folder)) == 1


def test_a_folder_of_version_1_keeps_its_caveats_and_names_a_broken_file(old_folder):
    (file,) = arrow_files(old_folder / "outcomes")
    rows = open_results(old_folder).outcomes()
    position = rows.column_names.index("unsimulated")
    rows = rows.set_column(position, rows.field(position), pa.repeat("teleporter", rows.num_rows))
    with pa.ipc.new_file(file, rows.schema) as writer:
        writer.write_table(rows)
    assert "not simulated (teleporter)" in open_results(old_folder).caveats[-1]
    file.write_bytes(file.read_bytes().replace(b"teleporter", b"\xff" * 10))
    with pytest.raises(InputError, match=f"{file.name}: it is damaged"):
        open_results(old_folder).outcomes()
