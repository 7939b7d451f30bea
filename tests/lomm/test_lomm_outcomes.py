"""The goal is met wherever a move passes, and each outcome says what its column claims."""

import pytest
from lomm_support import JUMP, RUN, box, outcome, scenario
from mobjsim.runners import Batch, simulate


def goal_tic(goal, *steps, **settings):
    run = scenario(*steps, goal=goal, **settings)
    (tic,) = {simulate(run, vector=vector)["goal_tic"][0].as_py() for vector in (True, False)}
    return tic


@pytest.mark.parametrize(("line", "tic"), [(0, 0), (0.05, 1), (2.03, 21), (6, 60), (12.01, None), (-0.01, None)])
def test_a_finish_line_with_no_thickness_is_met(line, tic):
    assert goal_tic({"west": line, "east": line}, RUN) == tic
    assert goal_tic({"south": -line, "north": -line}, RUN, player={"angle": 270}) == tic


def test_a_run_that_ends_on_the_line_reaches_it():
    """Sixty moves of 0.1 m add up to 5.999999999999995."""
    assert goal_tic({"west": 6}, RUN | {"tics": 60}) == 60


def test_a_fall_passes_through_a_level_goal():
    """A fall of 5 m takes 47.1 tics."""
    assert goal_tic({"low": 5, "high": 5}, player={"z": 10}) == 48


@pytest.mark.parametrize(("south", "tic"), [(0.3, 1), (0.5, None)])
def test_a_diagonal_move_meets_only_what_is_on_its_segment(south, tic):
    """The first move goes from (0, 0) to (0.85, 0.85), so both goals are inside its bounding box."""
    goal = {"west": 0.3, "east": 0.35, "south": south, "north": south + 0.05}
    assert goal_tic(goal, RUN, player={"angle": 45}, options={"frame_rate": 5}) == tic


def test_placing_is_not_a_move():
    """The player is lifted from inside the block to its top."""
    block = {"solids": {"block": box(-1, 2, 5)}, "player": {"z": 1}}
    assert (goal_tic({"low": 2, "high": 3}, **block), goal_tic({"low": 5}, **block)) == (None, 0)


def test_a_batch_meets_a_thin_goal():
    batch = Batch(scenario(goal={"west": 0.25, "east": 0.25}))
    batch.step(9, forward=1)
    assert batch.state()["goal_tic"].item() == 3


def test_turns_that_cancel_leave_an_angle_of_zero():
    assert outcome({"tics": 3, "turn": -0.1}, {"tics": 1, "turn": 0.3})["angle"] == 0


def test_a_landing_that_does_no_damage_names_no_body_part():
    row = outcome(player={"z": 9}, options={"body_part": "leg", "leg_multiplier": 0})
    assert (row["fall_damage"], row["body_part"]) == (0, None)


def test_a_player_can_jump_after_resting_for_almost_the_longest_run():
    most = 100_000_000
    row = outcome({"tics": most - 100}, JUMP, tics=most)
    assert (row["stop_tic"], row["air_tics"]) == (most - 55, 44)
