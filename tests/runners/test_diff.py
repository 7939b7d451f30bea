import csv
import itertools
from pathlib import Path

import pytest
from commands import answer, command, write_scenario
from mobjsim.runners import simulate
from mobjsim.runners.common import traces
from mobjsim.runners.execution import blocks
from mobjsim.sim import InputError
from mobjsim.sim.doom.ports.registry import PORTS

DATA = Path(__file__).absolute().parents[1] / "data" / "verdicts"


def causes(found):
    return [one["name"] for one in found["causes"]]


def test_boom_and_mbf_diverge_on_the_first_step_on_ice():
    found = answer("diff ice-and-mud --ports boom,mbf --set floor.length=160", status=1)
    assert (found["tic"], found["mobj"], found["field"]) == (1, "runner", "x")
    assert causes(found) == ["rules.players_store_friction", "rules.friction_is_looked_up"]
    assert [(row["tic"], row["side"]) for row in found["around"]] == list(itertools.product(range(4), ["boom", "mbf"]))
    assert found["end_alike"] == ["fireball", "soul"]


def test_one_rule_is_named_with_its_option():
    found = answer("diff knock-off --ports mbf,mbf21", status=1)
    assert [(one["name"], one["options"]) for one in found["causes"]] == [
        ("rules.ledges_hold_unless_scrolled", "options.comp_ledgeblock")
    ]
    assert (found["mobj"], found["is_algorithm"], found["next_tic"]) == ("monster", False, None)
    assert answer("diff knock-off --ports mbf,mbf21 --set options.comp_ledgeblock=false")["same"]


def test_an_algorithm_is_not_blamed_on_a_rule():
    write_scenario('mobjs.block = { kind = "crate", x = 200, z = 100 }', "kinds.crate.no_gravity = true")
    found = answer("diff my.toml --ports doom,strife", status=1)  # only in Strife can one run under the other
    assert (found["is_algorithm"], found["causes"]) == (True, [])
    assert "cannot be switched singly" in command("diff my.toml --ports doom,strife").stdout


@pytest.mark.parametrize("port", [name for name in PORTS if name != "mbf"])
def test_any_two_ports_can_be_blended(port):
    jumper = 'mobjs.runner = { kind = "player", input = [{ tics = 30, move = "run", jump = true }] }'
    shove = 'events = [{ op = "damage", mobj = "it", from = "runner", amount = 99 }]'
    victim = 'mobjs.it = { kind = "light-monster", y = 99, health = 999 }'
    write_scenario(victim, 'floor.surface = "ice"', shove, tics=30, runner=jumper)
    for ports in f"mbf,{port}", f"{port},mbf":
        found = command(f"diff my.toml --ports {ports}")
        assert ("are the same in every tic" in found.stdout) != (found.exit_code == 1 and "cause" in found.stdout)


def test_a_sweep_is_searched_for_its_first_run_that_differs(monkeypatch):
    monkeypatch.setattr(blocks, "ROWS_IN_A_SHARD", 150)
    monkeypatch.setattr(traces, "ROWS_IN_A_PIECE", 7)
    write_scenario("floor.length = 160", 'sweep."mobjs.runner.input.0.forward" = [0, 0, 50]')
    found = answer("diff my.toml --set options.variable_friction=true,false", status=1)
    assert (found["run"], causes(found)) == (2, ["options.variable_friction"])


def test_two_runs_are_two_sides_and_a_shorter_one_lacks_its_mobjs():
    write_scenario("sweep.tics = [50, 60]")
    found = answer("diff my.toml", status=1)
    assert (found["tic"], found["fields"], causes(found)) == (51, ["exists"], ["tics"])


@pytest.fixture
def log():
    write_scenario("floor.length = 160", port="boom", tics=100)
    return simulate("my.toml", trace=True).select(["tic", "x", "y", "momx", "angle"]).to_pylist()


def write_log(rows, style=repr):
    with Path("log.csv").open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *([row["tic"], *map(style, list(row.values())[1:])] for row in rows)])


@pytest.mark.parametrize("style", [repr, "{:.5f}".format, lambda length: round(length * 65536)])
def test_a_log_is_compared_to_the_last_bit(log, style):
    write_log(log[:0:-1], style)
    assert answer("diff my.toml --log log.csv")["rows"] == 100
    log[40]["momx"] += 1 / 65536
    write_log(log, style)
    found = answer("diff my.toml --log log.csv", status=1)
    assert (found["tic"], found["mobj"], found["fields"]) == (40, "runner", ["momx"])


def test_a_rounded_log_that_counts_from_another_tic(log):
    write_log([row | {"tic": row["tic"] - 1} for row in log], "{:.2f}".format)
    assert "--tolerance" in command("diff my.toml --log log.csv --offset 1").stdout
    assert answer("diff my.toml --log log.csv --offset 1 --tolerance 0.005")["same"]
    assert answer("diff my.toml --log log.csv --offset 1 --tolerance 0.005 --ports mbf", status=1)["tic"] == 1


def test_a_log_of_several_mobjs_names_one_that_is_gone():
    assert command("run knock-off --set port=boom --trace --out run").exit_code == 0
    command("show run --trace --out log.csv")
    assert answer("diff run --log log.csv")["same"]
    Path("log.csv").write_text("tic,mobj,x\n199,0,-400\n199,rocket,5\n")
    assert answer("diff run --log log.csv", status=1)["fields"] == ["exists"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2", "no column tic"),
        ("tic,time\n1,2", "nothing to compare"),
        ("tic,x\n1.5,2", "line 2: its tic"),
        ("tic,x\n-5,2", "Give --offset"),
        ("tic,x\n2000000000,2", "Give --offset"),
        ("tic,x (ft)\n1,2", "unknown unit 'ft'"),
        ("tic,x\n1,2\n1,3", "lines 2 and 3"),
        ("tic,mobj,x\n1,runer,2", "line 2: unknown mobj"),
    ],
)
def test_bad_logs(text, message):
    write_scenario()
    Path("log.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        command("diff my.toml --log log.csv")


def test_a_log_is_followed_past_the_scenarios_end():
    found = answer(f"diff {DATA / 'runner.toml'} --log {DATA / 'long-log.csv'}", status=1)
    assert (found["rows"], found["tic"], found["shift"]) == (201, 148, None)
    assert found["caveats"] == ["The scenario has 60 tics, and was run on to the log's end at tic 200."]


@pytest.mark.parametrize("off", [-1, 1])
def test_a_log_that_is_one_tic_off_is_told_so(log, off):
    rows = [row | {"tic": row["tic"] - off} for row in log[1:]]
    write_log(rows)
    assert answer("diff my.toml --log log.csv", status=1)["shift"] == {"offset": off, "next_tic": None}
    assert f"one tic off. With --offset {off} they agree in every row" in command("diff my.toml --log log.csv").stdout
    rows[49]["x"] += 1
    write_log(rows)
    assert answer("diff my.toml --log log.csv", status=1)["shift"] == {"offset": off, "next_tic": 50}


def test_what_a_log_leaves_unchecked_is_said(log):
    write_log([row | {"x": float("nan")} if row["tic"] == 5 else row for row in log[:20]])
    assert answer("diff my.toml --log log.csv")["caveats"] == [
        "log.csv: its cells without a number are not compared (1).",
        "The log has only tics 0 to 19, and the scenario has 0 to 100.",
    ]
    with pytest.raises(InputError, match="--tolerance should be a number"):
        command("diff my.toml --log log.csv --tolerance inf")


def test_names_in_a_log_ignore_case_and_one_mobj_can_be_chosen():
    write_scenario("mobjs.Pal = { kind = 'barrel', y = 99 }")
    Path("log.csv").write_text("Tic,Mobj,Y (fixed)\n0,RUNNER,1\n0,pal,6488064\n")
    assert answer("diff my.toml --log log.csv", status=1)["mobj"] == "runner"
    assert answer("diff my.toml --log log.csv --mobj PAL")["rows"] == 1
