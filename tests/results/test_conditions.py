"""`--where` and `--mobj` choose rows, and do nothing else."""

from pathlib import Path

import pytest
from commands import answer, command
from full_disk import files_in
from mobjsim.runners import run
from mobjsim.sim import InputError
from support import RUNNER, scenario


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    mobjs = {"Runner": RUNNER, "imps": {"kind": "imp", "y": 300, "count": 3}}
    return run(
        scenario(tics=9, mobjs=mobjs, sweep={"floor.length": [90, 160]}), tmp_path_factory.mktemp("where") / "out"
    )


@pytest.mark.parametrize(
    ("where", "rows"),
    [
        ("FLOOR.Length > 100", 4),
        ('"floor.length" > 100 -- the ice', 4),
        ("Kind = 'IMP' and PORT in ('MBF')", 6),
        ("mobj = 'runner'", 2),
        ("mobj like 'IMPS%'", 6),
        ("group = 'imps'", 6),
        ("mobj != 'a;b' and mobj != 'floor.length'", 8),
        ("x = (select max(x) from results where kind = 'player')", 1),
        ("run in (select run from results group by run having min(floor.length) < 100)", 4),
    ],
)
def test_a_condition_chooses_rows_and_ignores_case(results, where, rows):
    assert results.select(where).num_rows == rows


@pytest.mark.parametrize(
    "where",
    [
        "true); COPY (SELECT 1) TO 'mine.csv'; SELECT (1",
        "true; COPY (SELECT 1) TO 'new.csv'",
        "true) UNION ALL SELECT * FROM results WHERE (true",
        "true UNION SELECT false",
        "run in (select * from read_csv('mine.csv'))",
        "run in (from 'mine.csv')",
        "exists (from glob('*'))",
        "exists (from query('select 1'))",
        "true, false",
        "true limit 1",
        "true where run = 1",
        "true from results",
        "\udcff",
    ],
)
def test_a_condition_is_nothing_more(results, where):
    Path("mine.csv").write_bytes(b"run\n0\n")
    with pytest.raises(InputError):
        results.select(where)
    with pytest.raises(InputError):
        results.select(where, out="rows.csv")
    assert files_in(Path()) == {"mine.csv": b"run\n0\n"}


@pytest.mark.parametrize("name", ["plot", "report"])
def test_figures_take_only_a_condition_too(results, name):
    with pytest.raises(InputError, match="one condition"):
        command(f"{name} '{results.path}' --where \"true); COPY (SELECT 1) TO 'new.csv'; SELECT (1\"")
    assert files_in(Path()) == {}


def test_one_member_of_a_crowd_can_be_named(results):
    found = answer(f"show '{results.path}' --mobj 'IMPS[1]',runner --columns MOBJ")
    assert [row["mobj"] for row in found] == ["Runner", "imps[1]"] * 2
    assert results.compare(mobj="imps[1]").ranking["pairs"].to_pylist() == [1]
    drawn = answer(f"plot '{results.path}' --mobj 'imps[1]' --by Floor.Length --columns X --out a.svg")
    assert drawn["figures"] == ["imps[1], by floor.length"]
    with pytest.raises(InputError, match=r"unknown mobj 'imps\[3\]'"):
        results.select(mobj="imps[3]")


def test_case_counts_where_it_alone_tells_mobjs_apart():
    results = run(scenario(tics=1, mobjs={"a": RUNNER, "A": {"kind": "imp", "y": 300}}), "out")
    assert results.select("mobj = 'A'")["kind"].to_pylist() == results.select(mobj="A")["kind"].to_pylist() == ["imp"]
