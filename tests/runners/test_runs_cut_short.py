"""No command takes a run that was cut short for an answer."""

from pathlib import Path

import pytest
from commands import answer, command, write_scenario
from mobjsim.results import open_results
from mobjsim.sim.errors import InputError
from support import Strip, write_map


@pytest.fixture(autouse=True)
def exit_ahead():
    """In ZDoom, whoever gets to x = 500 in time meets an exit that is not simulated. That takes `forward` above 25."""
    write_map(Path(), [Strip(3000), Strip(2000, threshold=52)])
    runner = 'mobjs.runner = { kind = "player", input = [{ tics = 60, forward = 50 }] }'
    lines = 'map.wad = "map.wad"', "goal.west = 100", "options.frozen_tics = 0"
    write_scenario(*lines, port="zdoom", tics=150, runner=runner)


@pytest.mark.parametrize("wish", ["--least goal_tic", "--most x", "--want stop_tic=null --want goal_tic"])
def test_solve_answers_only_with_whole_runs(wish):
    found = answer(f"solve my.toml --vary mobjs.runner.input.0.forward=10:50 {wish}")
    (only,) = found["answers"]
    assert only["verdict"] == "none" if "null" in wish else only["spans"]["mobjs.runner.input.0.forward"][1] == 25
    assert any(caveat.startswith("25 of the 41 runs tried were cut short") for caveat in found["caveats"])


def test_compare_and_the_figures_leave_them_out():
    command("run my.toml --set mobjs.runner.input.0.forward=10,20,50 --set options.gravity=1,2 --trace --out out")
    found = answer("compare out --by mobjs.runner.input.0.forward")
    assert found["ranking"][0]["pairs"] == 2 and {row["value"] for row in found["changes"]} == {"20"}
    assert found["caveats"][-1] == "2 of the 6 runs ended as unsimulated or overflow, and are in no pair."
    assert command("report out").exit_code == 0
    assert "Runs that were cut short (2)" in Path("out/report.html").read_text("utf-8")
    assert "unsimulated" in command("show out").stdout


def test_a_folder_of_nothing_else_can_be_drawn_but_not_compared():
    command("run my.toml --set mobjs.runner.input.0.forward=40,45,50 --trace --out out")
    assert command("report out").exit_code == 0
    with pytest.raises(InputError, match="no two whole runs differ"):
        command("compare out")
    triggers = open_results("out").triggers()
    assert triggers["type"].to_pylist() == [52] * 3 and triggers["acted"].null_count == 3


def test_diff_does_not_call_the_end_of_a_trace_a_divergence():
    with pytest.raises(InputError, match=r"the sides agree until tic \d+. Then zdoom meets .*line type 52"):
        command("diff my.toml --set map.specials=true,false")


def test_fit_rejects_settings_whose_run_ends_early():
    Path("seen.csv").write_text("tic,x\n0,0\n50,600\n100,1000\n")
    with pytest.raises(InputError, match="its run ends early"):
        command("fit my.toml seen.csv --vary options.base_friction=0.89:0.92")
