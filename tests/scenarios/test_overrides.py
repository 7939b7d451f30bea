"""A value from outside the file always takes effect, or is refused."""

from pathlib import Path

import pytest
from mobjsim.runners import simulate
from mobjsim.scenarios import load
from mobjsim.sim import InputError

START = 'port = "boom"\ntics = 20\nmobjs.me.kind = "player"\n'


def loaded(text, overrides):
    Path("a.toml").write_text(START + text, "utf-8")
    return load("a.toml", overrides)


def test_a_value_goes_into_each_table_that_is_swept():
    found = simulate(loaded("sweep.floor = [{ length = 50 }, { length = 200 }]", {"floor.conveyor.x": 32}))
    assert all(x > 0 for x in found["x"].to_pylist())


def test_a_flag_stays_fixed_when_all_flags_are_swept():
    free, fixed = (loaded('sweep.flags = "all"', overrides) for overrides in ({}, {"options.allow_pushers": False}))
    assert fixed.runs == free.runs // 2
    assert set(simulate(fixed)["options.allow_pushers"].to_pylist()) == {False}


@pytest.mark.parametrize(
    ("text", "overrides", "wanted"),
    [
        ("", {"sweep.floor.length": [1, 2]}, "give its own key a list"),
        ('[sweep]\n"floor.length" = [1]\nfloor.length = [2]', {}, "sweep.floor.length: it is given twice"),
    ],
)
def test_what_would_be_lost_is_refused(text, overrides, wanted):
    with pytest.raises(InputError, match=wanted):
        loaded(text, overrides)
