"""What all commands share: their flags, how they find a scenario, and what they may replace."""

import json
import os
import shutil
from pathlib import Path

import pytest
import typer
from commands import answer, command, write_scenario
from mobjsim.runners.cli import app
from mobjsim.runners.engines.maps import Strip
from mobjsim.sim import InputError
from mobjsim.sim.registry import model_of
from support import DATA, PORTS, write_map

CASES = DATA / "reference" / "mbf" / "cases.jsonl"
WRITERS = {
    "show out/my --out": ".csv",
    "plot out/my --columns x --out": ".svg",
    "report out/my --columns x --out": ".html",
    "inspect map.wad --ports mbf --out": ".svg",
    "demo my --run 0 --out": ".lmp",
    "solve my --most x --demo": ".lmp",
    "search my --tics 1 --most x --demo": ".lmp",
    "replay cases.jsonl --out": ".parquet",
}


@pytest.fixture
def project():
    write_map(Path(), [Strip(1200)])
    write_scenario('mobjs.imps = { kind = "imp", y = 300, count = 2 }', 'sweep."floor.length" = [90, 120, 160]', tics=9)
    case = json.loads(CASES.read_text("utf-8").partition("\n")[0])
    shutil.copy(CASES.parent / case["map"], "case.wad")
    Path("cases.jsonl").write_text(json.dumps(case | {"map": "case.wad"}))
    command("run my")


def test_commands_of_one_sort_have_the_same_flags():
    for name, one in typer.main.get_command(app).commands.items():
        flags = {flag for parameter in one.params for flag in parameter.opts}
        assert "--json" in flags or name == "schema"
        assert "folder" not in flags or {"--mobj", "--partial"} <= flags
        assert "scenario" not in flags or "--set" in flags


@pytest.mark.usefixtures("project")
@pytest.mark.parametrize(("line", "ending"), WRITERS.items())
def test_a_named_file_is_written_or_refused_alike(line, ending):
    Path(f"folder{ending}").mkdir()
    for name, problem in (
        ("my.toml", "should end in"),
        (f"folder{ending}", "a folder"),
        (f"my.toml/a{ending}", "cannot"),
    ):
        with pytest.raises(InputError, match=problem):
            command(f"{line} {name}")
    out = Path("new", f"a{ending}")
    assert str(out) in answer(f"{line} {out.as_posix()}").values()
    out.write_bytes(b"old")
    assert str(out) in command(f"{line} {out.as_posix()}").stdout
    assert out.read_bytes() != b"old"


@pytest.mark.usefixtures("project")
@pytest.mark.parametrize(
    ("line", "given", "alias"),
    [
        ("replay cases.jsonl --out a.parquet", "cases.jsonl", "a.parquet"),
        ("replay cases.jsonl --out a.parquet", "case.wad", "a.parquet"),
        ("inspect map.wad --out a.png", "map.wad", "a.png"),
        ("demo my --run 0 --out a.lmp", "my.toml", "a.lmp"),
        ("solve on-map.toml --vary seed=1,2 --most x --demo a.lmp", "map.wad", "a-map.wad"),
    ],
)
def test_an_input_is_never_replaced(line, given, alias):
    Path("on-map.toml").write_text('port = "mbf"\ntics = 1\nmap.wad = \'.\\MAP.WAD\'\nmobjs.me.kind = "player"')
    os.link(given, alias)
    before = Path(given).read_bytes()
    with pytest.raises(InputError, match="would be overwritten"):
        command(line)
    assert Path(given).read_bytes() == before


@pytest.mark.parametrize("taken", ["my.lmp", "my-map.wad"])
def test_demo_replaces_nothing_that_was_not_named(taken):
    write_scenario()
    Path(taken).write_bytes(b"mine")
    with pytest.raises(InputError, match=f"{taken}: it exists already"):
        command("demo my")
    assert Path(taken).read_bytes() == b"mine"


@pytest.mark.parametrize("name", ["rink", "conveyor", "v1.2"])
def test_a_new_scenario_runs_by_the_name_that_it_was_given(name):
    assert answer(f"new {name}") == {"files": [f"{name}.toml"]}
    found = answer(f"run {name} --set port=mbf --set floor.length=1,2")
    assert (found["folder"], found["runs"]) == (str(Path("out", name)), 2)


@pytest.mark.usefixtures("project")
def test_show_and_compare_keep_the_mobjs_named():
    assert {row["mobj"] for row in answer("show out/my --mobj imps")} == {"imps[0]", "imps[1]"}
    assert len(answer("show out/my --mobj imps,runner")) == 9
    assert answer("compare out/my --mobj runner")["ranking"][0]["pairs"] == 2
    for name in "show", "compare":
        with pytest.raises(InputError, match="Did you mean 'runner'"):
            command(f"{name} out/my --mobj runer")


@pytest.mark.parametrize("port", [*PORTS, "lomm"])
def test_list_gives_defaults_as_values(port):
    listed = {row["option"]: row["default"] for row in answer(f"list {port}")["options"]}
    assert listed == model_of(port).defaults(port)


@pytest.mark.parametrize(
    ("line", "opening"),
    [
        ("table --ports doom", "--ports: doom has no friction lines"),
        ("table --ports boom,doom", "--ports: doom has no friction lines"),
        ("table --ports bom", "--ports: unknown port"),
        ("inspect map.wad --ports bom", "--ports: unknown port"),
        ("table --lengths 1,x", "--lengths"),
        ("table --lengths 1:99999", "--lengths"),
        ("table --markdown --json", "give either"),
        ("diff conveyor --ports boom,mbf --tolerance 1", "--mobj, --offset and --tolerance"),
    ],
)
def test_a_message_names_the_flag(line, opening):
    with pytest.raises(InputError, match=f"^{opening}"):
        command(line)
