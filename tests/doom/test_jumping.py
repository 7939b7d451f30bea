"""Jumping, air control and flight, in the ports that have them."""

import pytest
from mobjsim.runners import Batch, simulate
from mobjsim.sim import InputError
from support import GAMES, rows, scenario

JUMPER = {"runner": {"kind": "player", "input": [{"tics": 1, "jump": True}]}}
LATE_JUMPER = {"runner": {"kind": "player", "input": [{"tics": 10}, {"tics": 1, "jump": True}]}}


def test_jumps_peak_as_the_engines_do():
    found = rows(mobjs=JUMPER, sweep={"port": GAMES})
    assert [(row["top_z"], row["highest_ledge"]) for row in found] == [(0, 24), (45, 69), (36, 52)]


def test_strifes_air_friction_shortens_a_jump_and_its_air_thrust_lengthens_it():
    both, friction_only, thrust_only, neither = simulate("ledge-jump")["air_distance"].to_pylist()[3:]
    assert friction_only < min(both, neither) <= max(both, neither) < thrust_only


def test_flight_has_its_own_friction():
    found = simulate("flight").to_pylist()
    assert len({row["coast_distance"] for row in found if row["port"] == "heretic"}) == 1
    assert found[0]["coast_distance"] == pytest.approx(found[0]["top_speed"] * 0xEB00 / (65536 - 0xEB00), abs=1)


def test_a_batch_can_jump():
    batch = Batch(scenario(port="hexen"), copies=2)
    batch.step(9, jump=[0, 1])
    assert batch.state()["z"][:, 0].tolist() == [0, 45]
    with pytest.raises(InputError, match="no jumping"):
        Batch(scenario(port="heretic")).step(jump=1)


def test_jumps_peak_as_the_source_ports_do():
    ports = ["eternity", "legacy", "zdoom", "doomsday"]
    found = rows(mobjs=LATE_JUMPER, options={"comp_aircontrol": False, "player-jump": True}, sweep={"port": ports})
    assert [row["top_z"] for row in found] == [36, 21, 36, 45]


@pytest.mark.parametrize(
    ("port", "cure"), [("eternity", "comp_aircontrol is false"), ("doomsday", "player-jump is true")]
)
def test_a_jump_that_is_off_by_default_is_pointed_out(port, cure):
    assert scenario(port=port, mobjs=LATE_JUMPER).notes == [
        f"In {port} the jump key does nothing unless options.{cure}."
    ]
