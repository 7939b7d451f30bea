"""A setting that cannot act gets a caveat, and one that can act in some run gets none."""

import re

import pytest
from mobjsim.runners import Batch, simulate
from mobjsim.scenarios import from_dict
from support import RUNNER, scenario

ICE, BOTH = {"surface": "ice"}, [False, True]
IMP = {"runner": RUNNER, "imp": {"kind": "imp", "x": 500}}
CHASE = {"op": "chase", "mobj": "imp", "target": "runner"}
PUSH = {"op": "mom", "mobj": "runner", "x": 9}
JUMPER = {"me": {"kind": "player", "input": [{"tics": 20, "jump": True}]}}


def caveats(**settings):
    return [note for note in scenario(**settings).notes if "will have no effect" in note]


def steps(*given):
    return {"mobjs": {"me": {"kind": "player", "input": list(given)}}}


# Each case has a key that is swept, its values, the other settings, and the caveat.
IDLE_IN_DOOMS_FAMILY = [
    ("floor.length", [50, 200], {"options": {"variable_friction": False}}, "options.variable_friction is false"),
    ("floor.length", [50, 200], {"port": "boom", "options": {"compatibility": 1}}, "options.compatibility is true"),
    ("floor.wind", [{"x": 9}, {"x": 99}], {"options": {"allow_pushers": False}}, "options.allow_pushers is false"),
    ("options.variable_friction", BOTH, {}, "the floor is ordinary"),
    ("options.allow_pushers", BOTH, {"floor": {"conveyor": {"x": 32}}}, "the floor has no wind or current"),
    ("options.monster_friction", BOTH, {"floor": ICE}, "there are no monsters"),
    ("options.comp_falloff", BOTH, {"mobjs": IMP}, "the endless floor has none of what that concerns"),
    (
        "options.partial_ice_step",
        BOTH,
        {"floor": ICE, "mobjs": IMP, "events": [CHASE], "options": {"monster_friction": False}},
        "options.monster_friction is false",
    ),
    ("options.base_friction", [0.5, 0.9], {"port": "doom", "floor": {"friction": 0.95}}, "floor.friction replaces it"),
    ("options.move_factor", [100, 900], {"floor": {"move_factor": 500}}, "floor.move_factor replaces it"),
    ("seed", [1, 2], {}, "nothing in the scenario is random"),
    ("seed", [1, 2], {"mobjs": IMP, "events": [CHASE], "random": 7}, "random fixes every random call"),
    ("kinds.player.speed", [1, 20], {}, "only monsters and missiles use that"),
    ("kinds.demon", [{"radius": 9}, {"radius": 99}], {"mobjs": IMP}, "no mobj has that kind"),
    ("events.0", [PUSH | {"tic": 200}, PUSH | {"tic": 300}], {"events": [PUSH]}, "the run ends first"),
    ("events.0", [PUSH | {"every": n, "times": 0} for n in (1, 2)], {"events": [PUSH]}, "times is 0"),
    ("mobjs.me.input.0.turn", [0, 900], steps({"tics": 0}, {"tics": 9, "move": "run"}), "the step lasts for 0 tics"),
    (
        "mobjs.me.input.0.move",
        ["walk", "run"],
        steps({"tics": 9, "forward": 30}),
        "the step's own forward and side replace it",
    ),
    ("mobjs.c.spacing", [90, 200], {"mobjs": {"c": {"kind": "imp", "count": 1}}}, "the crowd has only one member"),
]


@pytest.mark.parametrize(("key", "values", "settings", "reason"), IDLE_IN_DOOMS_FAMILY)
def test_what_is_said_not_to_act_changes_no_row(key, values, settings, reason):
    swept = scenario(**settings, sweep={key: values})
    assert f"{key} will have no effect because {reason}." in swept.notes
    found = simulate(swept, trace=True).drop_columns(["run", key])
    assert found[: len(found) // 2].equals(found[len(found) // 2 :])


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        ({"port": "zdoom", "options": {"gravity": 2, "sv_gravity": 9}}, "options.gravity .* options.sv_gravity sets"),
        ({"port": "doomsday", "options": {"gravity": 2, "server-game-mod-gravity": 50}}, "options.gravity .* replaces"),
        ({"port": "eternity", "mobjs": JUMPER, "options": {"jump_speed": 9}}, "options.comp_aircontrol is true"),
        ({"port": "eternity", "options": {"comp_stairs": True}}, "options.comp_stairs .* not simulated"),
        ({"port": "hexen", "options": {"jump_speed": 9}}, "options.jump_speed .* no player jumps"),
        ({"port": "heretic", **steps({"tics": 9, "fly": 3})}, "mobjs.me.input.0.fly .* no fly event"),
        ({"port": "zdoom", "events": [{"op": "option", "name": "frozen_tics", "value": 0}]}, "only at the start"),
        ({"tics": 9, **steps({"tics": 9}, {"tics": 1, "move": "run"})}, "mobjs.me.input.1 .* the run ends first"),
        ({"mobjs": IMP, "kinds": {"light-monster": {"mass": 9}, "imp": {"health": 9}}}, "kinds.imp is the same kind"),
        ({"sweep": {"repeats": 3}}, "seed .* nothing in the scenario is random"),
        ({"port": "heretic", "sweep": {"flags": "each"}}, "sweep.flags .* no on/off options"),
        ({"port": "doom", "mobjs": IMP, "options": {"gameversion": 1}, "sweep": {"flags": "all"}}, "every flag is"),
        ({"options": {"monster_friction": 0}, "sweep": {"port": ["doom", "mbf"]}}, "there are no monsters"),
    ],
)
def test_other_settings_that_cannot_act(settings, wanted):
    [caveat] = caveats(**settings)
    assert re.search(wanted, caveat)


@pytest.mark.parametrize(
    "settings",
    [
        {"floor": ICE, "sweep": {"options.variable_friction": BOTH}},
        {"floor": ICE, "options": {"variable_friction": False}, "sweep": {"port": ["mbf", "heretic"]}},
        {"options": {"monster_friction": False}, "mobjs": IMP, "sweep": {"mobjs.imp.kind": ["player", "imp"]}},
        {"events": [PUSH], "sweep": {"events.0.tic": [50, 20], "tics": [10, 30]}},
        {
            "port": "boom",
            "floor": ICE,
            "sweep": {"options.variable_friction": BOTH, "options.compatibility": [True, False]},
        },
        {
            "floor": ICE,
            "options": {"variable_friction": False},
            "events": [{"tic": 9, "op": "option", "name": "variable_friction", "value": True}],
        },
        {"random": 7, "seed": 3, "mobjs": {"c": {"kind": "imp", "count": 2, "scatter": {"width": 900, "depth": 900}}}},
    ],
)
def test_a_setting_that_acts_in_some_run_has_no_caveat(settings):
    assert caveats(**settings) == []


def test_options_that_a_demo_supplies_have_no_caveat(tmp_path):
    boom = b"\xca\x1dBoom\xe6".ljust(77, b"\0") + b"\1".ljust(32, b"\0")
    (tmp_path / "a.lmp").write_bytes(boom + bytes(4) + b"\x80")
    assert from_dict({"floor": {}, "mobjs": {"me": {"kind": "player", "input": str(tmp_path / "a.lmp")}}}).notes == []


def test_many_settings_make_one_short_sentence():
    [caveat] = caveats(events=[PUSH | {"tic": 999}] * 1000)
    assert caveat.endswith("events.39 and 960 more will have no effect because the run ends first.")


def test_a_batch_is_not_bound_by_tics_and_so_has_only_the_other_caveats():
    batch = Batch(scenario(tics=0, events=[PUSH], options={"monster_friction": False}))
    assert batch.caveats == ["options.monster_friction will have no effect because there are no monsters."]
