import csv
import json
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset
import pyarrow.parquet
import pytest
from mobjsim.results import open_results
from mobjsim.runners import run, simulate
from mobjsim.runners.execution import blocks
from mobjsim.scenarios import load
from mobjsim.sim import InputError
from scipy import stats
from support import RUNNER, cli, scenario

SWITCH = "options.monster_friction"
SHOT = {"op": "missile", "mobj": "ball", "kind": "fireball", "from": "imp", "target": "runner"}
DUEL = {"mobjs": {"runner": {"kind": "player"}, "imp": {"kind": "imp", "x": 200}}, "events": [SHOT]}


def test_the_folder_keeps_its_contract():
    run("ice-and-mud")
    table = pyarrow.dataset.dataset("out/ice-and-mud/outcomes", format="arrow").to_table()
    assert table.column_names[:4] == ["run", "port", "floor.length", "mobj"]
    assert table.num_rows == 3 * 255 * 4
    assert all(table.schema.field(name).type == pa.float64() for name in ("x", "y", "z", "momx", "momy", "momz"))
    assert all(field.metadata[b"description"] for field in table.schema)
    assert table.schema.field("momx").metadata[b"unit"] == b"map units per tic"
    manifest = json.loads(Path("out/ice-and-mud/manifest.json").read_text())
    assert (manifest["format_version"], manifest["complete"], manifest["scenario"]["tics"]) == (2, True, 700)


@pytest.mark.parametrize("rows_in_a_shard", [1, 50, 700])
def test_rows_do_not_depend_on_the_size_of_a_shard(monkeypatch, rows_in_a_shard):
    swept = scenario(**DUEL, sweep={"tics": [30, 12], "floor.length": [90, 160], "port": ["doom", "mbf"], "repeats": 2})
    outcomes, trace = simulate(swept), simulate(swept, trace=True)
    monkeypatch.setattr(blocks, "ROWS_IN_A_SHARD", rows_in_a_shard)
    results = run(swept, "out", trace=True)
    assert len(list(Path("out/outcomes").iterdir())) > 1
    assert results.outcomes().equals(outcomes)
    assert results.trace().equals(trace)


def test_results_are_replaced_only_when_asked():
    run(scenario(sweep={"repeats": 3}), "out", trace=True)
    Path("out/notes.txt").write_text("mine")
    for store in None, "elsewhere":
        with pytest.raises(InputError, match="already holds results"):
            run(scenario(), "out", store=store)
    assert open_results("out").outcomes().num_rows == 3
    assert run(scenario(), "out", overwrite=True).outcomes().num_rows == 1
    assert not list(Path("out").glob("trace/*"))
    assert Path("out/notes.txt").read_text() == "mine"


def test_a_folder_that_lost_a_shard_is_not_whole():
    run(scenario(), "out")
    next(Path("out/outcomes").iterdir()).unlink()
    with pytest.raises(InputError, match="holds 0 of 1 runs"):
        open_results("out")


def test_a_damaged_shard_is_named(monkeypatch):
    monkeypatch.setattr(blocks, "ROWS_IN_A_SHARD", 1)
    results = run(scenario(sweep={"repeats": 3}), "out")
    max(Path("out/outcomes").iterdir()).write_bytes(b"ARROW1")
    for read in results.outcomes, results.select, results.compare:
        with pytest.raises(InputError, match=r"^\S+002\.\S+\.arrow: it is damaged[^:]*$"):
            read()


def test_a_later_format_is_refused():
    run(scenario(), "out")
    manifest = Path("out/manifest.json")
    manifest.write_text(manifest.read_text().replace('"format_version": 2', '"format_version": 3'))
    with pytest.raises(InputError, match="Upgrade"):
        open_results("out")


def test_a_store_holds_the_arrow_files(tmp_path):
    run("conveyor", "out", store=(tmp_path / "elsewhere").as_uri())
    assert not Path("out/outcomes").exists()
    assert open_results("out").outcomes().equals(simulate("conveyor"))


def test_select_filters_groups_and_sorts():
    results = run("ice-and-mud")
    best = results.select(
        "floor.length < 100 and mobj = 'runner'", columns=["port", "floor.length"], sort="-distance", limit=1
    )
    rows = [row for row in results.outcomes().to_pylist() if row["floor.length"] < 100 and row["mobj"] == "runner"]
    assert best.to_pylist()[0].items() <= max(rows, key=lambda row: row["distance"]).items()
    grouped = results.select("kind = 'imp'", by="port", columns="health", statistic="sum")
    assert grouped.to_pylist() == [
        {"port": port, "rows": 255, "health": 255 * 4900} for port in ("boom", "doom", "mbf")
    ]
    for mistake in {"columns": "distanse"}, {"where": "distanse > 1"}, {"sort": "-distanse"}:
        with pytest.raises(InputError, match="distance"):
            results.select(**mistake)


def test_exports_keep_numbers_exact_and_names_as_text():
    results = run(scenario(mobjs={"=1+1": RUNNER | {"angle": 180}}), "out")
    assert (
        cli("show", "out", "--out", "rows.csv").returncode
        == cli("show", "out", "--out", "rows.parquet").returncode
        == 0
    )
    (row,) = csv.DictReader(Path("rows.csv").read_text().splitlines())
    assert (row["mobj"], float(row["x"])) == ("'=1+1", results.outcomes()["x"][0].as_py())
    assert pyarrow.parquet.read_table("rows.parquet").to_pylist() == results.outcomes().to_pylist()


def test_compare_counts_and_measures_pairs():
    results = run(load("monster-friction", {"port": ["mbf", "prboom", "mbf21"]}))
    changes = {(row["kind"], row["outcome"]): row for row in results.compare(SWITCH).changes.to_pylist()}
    chasers = [row["x"] for row in results.outcomes().to_pylist() if row["kind"] == "baron" and row[SWITCH] is not None]
    gaps = [on - off for off, on in zip(chasers[::2], chasers[1::2], strict=True)]
    chaser = changes["baron", "x"]
    assert (chaser["baseline"], chaser["value"], chaser["pairs"], chaser["changed"], chaser["low"]) == (
        "false",
        "true",
        6,
        6,
        None,
    )
    assert [chaser["mean"], chaser["min"], chaser["max"]] == pytest.approx([sum(gaps) / 6, min(gaps), max(gaps)])
    assert changes["imp", "y"]["changed"] == 0
    reversed_changes = results.compare(SWITCH, baseline=True).changes.to_pylist()
    assert next(row for row in reversed_changes if (row["kind"], row["outcome"]) == ("baron", "x"))["max"] == -min(gaps)


def test_repeats_give_students_interval():
    results = run(scenario(**DUEL, sweep={"kinds.fireball.damage": [3, 5], "repeats": 12}), "out")
    healths = [row["health"] for row in results.outcomes().to_pylist() if row["kind"] == "player"]
    wanted = stats.ttest_rel(healths[12:], healths[:12]).confidence_interval()
    found = next(
        row for row in results.compare().changes.to_pylist() if (row["kind"], row["outcome"]) == ("player", "health")
    )
    assert (found["low"], found["high"]) == pytest.approx(wanted)


def test_runs_with_equal_settings_count_once():
    sweep = {"floor.length": [90, 160], SWITCH: [False, True], "sample": {"runs": 50, "keys": ["floor.length"]}}
    assert run(scenario(sweep=sweep), "out").compare(SWITCH).ranking["pairs"].to_pylist() == [2]


def test_keys_that_move_together_have_no_pairs():
    results = run(scenario(sweep={"seed": [1, 2], "tics": [3, 4], "together": ["seed", "tics"]}), "out")
    with pytest.raises(InputError, match="no two runs differ only in tics"):
        results.compare("tics")


def test_compat_flags_ranks_the_flags_of_a_fight():
    fewer = {"sweep.flags": "each", "sweep.repeats": 3, "options.comp_soul": [False, True]}
    run(load("compat-flags", fewer), "out", runner="local")
    ranked, _, idle = cli("compare", "out").stdout.partition("\nkey ")[2].partition("Changed nothing:")
    assert {line.split()[0] for line in ranked.splitlines()[2:4]} == {"options.variable_friction", SWITCH}
    assert all(flag in ranked for flag in ("monster_friction", "comp_ledgeblock", "comp_soul"))
    assert all(flag in idle for flag in ("allow_pushers", "comp_staylift"))
