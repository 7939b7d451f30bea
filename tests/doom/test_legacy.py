"""Doom Legacy's friction models, and its settings of `monster_friction`."""

import pytest
from mobjsim.runners import simulate
from mobjsim.sim import InputError
from support import rows

CHASE = {
    "mobjs": {"imp": {"kind": "light-monster"}, "bait": {"kind": "player", "x": 5000}},
    "events": [{"op": "chase", "mobj": "imp", "target": "bait"}],
    "floor": {"surface": "ice"},
}


def chased(port, *values):
    found = rows(port=port, **CHASE, sweep={"options.monster_friction": list(values)})
    return [row["x"] for row in found if row["mobj"] == "imp"]


def test_legacys_monster_friction_goes_by_number_by_name_and_by_truth():
    by_number = chased("legacy", 0, 1, 2, 3, 20)
    assert chased("legacy", "None", "MBF", "Momentum", "Heretic", "Normal") == by_number
    assert chased("legacy", False, True) == [by_number[0], by_number[2]]
    assert chased("legacy", True, 1, 3) == [by_number[2], by_number[1], by_number[0]]
    assert len(set(by_number)) == 3


def test_legacys_further_settings_are_refused_elsewhere():
    assert chased("mbf", 0, 1) == chased("mbf", False, True)
    with pytest.raises(InputError, match=r"port mbf has no monster_friction of 2, 3 or 20. Only legacy has that"):
        chased("mbf", "momentum")


def test_each_of_legacys_models_has_its_own_floors():
    found = {(row["options.friction_model"], row["mobj"]): row for row in simulate("legacy-models").to_pylist()}
    speed = {key: round(row["top_speed"], 1) for key, row in found.items()}
    assert speed["doom", "on_ice"] == speed["doom", "in_mud"] == speed["mbf", "in_water"] == 16.6
    assert speed["legacy", "in_water"] == pytest.approx(50 * 2017 / (65536 - 0xE10A), abs=0.1)
    assert speed["boom", "on_ice"] == 30  # full thrust
    assert found["mbf", "crosser"]["x"] == found["prboom", "crosser"]["x"] > found["legacy", "crosser"]["x"] > -1000
