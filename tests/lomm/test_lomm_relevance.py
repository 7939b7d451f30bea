"""A setting that cannot act is never accepted in silence, and one that can is never said to be useless."""

import os
import random
from pathlib import Path

import pytest
from lomm_support import JUMP, RUN, UNUSUAL, box, column, differences, ramp, random_settings, scenario
from mobjsim.runners import Batch, simulate
from mobjsim.scenarios import from_dict
from mobjsim.sim.registry import model_of

LEDGE = {"solids": {"ledge": box(-1, 2, 2)}}
DROP = {"player": {"z": 9}}
DRUID = {"classes": {"druid": {"run_speed": 8}}}


def useless(run):
    return [note for note in run.notes if "will have no effect" in note]


def test_coyote_time_turns_coyote_on():
    late_jump, sweep = (RUN | {"tics": 24}, JUMP), {"options.coyote_time": [0.1, 0.3]}
    assert [z > 2 for z in column("top_z", *late_jump, sweep=sweep, **LEDGE)] == [False, True]
    assert column("top_z", *late_jump, sweep=sweep, options={"coyote": False}, **LEDGE) == [2, 2]
    implied = scenario(*late_jump, sweep=sweep, **LEDGE)
    assert (useless(implied), implied.notes[0]) == ([], "options.coyote is on, since options.coyote_time is given.")
    assert useless(scenario(*late_jump, sweep=sweep, options={"coyote": False}, **LEDGE)) == [
        "options.coyote_time will have no effect unless options.coyote is on."
    ]


def test_a_batch_is_warned_only_of_what_no_key_could_change():
    caveats = Batch(scenario(options={"run_speed": 7, "radius": 1})).caveats
    assert [one for one in caveats if "no effect" in one] == [
        "options.radius will have no effect unless the level has a solid or a mesh."
    ]


@pytest.mark.parametrize(
    ("key", "value", "steps", "settings", "need"),
    [
        ("options.coyote_time", 0.3, [JUMP], LEDGE | {"options": {"coyote": False}}, "options.coyote is on"),
        ("options.coyote_time", 0.01, [JUMP], LEDGE, "options.coyote_time is at least one tic"),
        ("options.coyote", True, [RUN], LEDGE, "a player jumps"),
        ("options.armour_scales", "speed", [JUMP], {}, "options.armour is set"),
        ("options.class", "druid", [RUN], {}, "[classes] gives a class its own speeds"),
        ("options.class", "archer", [RUN], DRUID | {"player": {"class": "druid"}}, "some player names no class"),
        ("classes.archer.run_speed", 9, [RUN], {}, "some player is of the class archer"),
        ("options.run_speed", 9, [RUN], DRUID | {"player": {"class": "druid"}}, "some player's class leaves it unset"),
        ("options.walk_speed", 9, [RUN], {}, "a player moves in a walk or a crouch"),
        ("options.backpedal_speed", 9, [RUN | {"forward": -1}], {}, "a player goes backwards in a gait that is at"),
        ("options.gravity", 9, [RUN], {}, "a player can leave the ground"),
        ("options.radius", 1, [RUN], {}, "the level has a solid or a mesh"),
        ("options.creep_speed", 1, [], LEDGE, "the level has a slope"),
        ("options.slide_friction", 1, [RUN], {"solids": {"hill": ramp(30)}}, "the level has a slope too steep"),
        ("options.ground_height", 1, [RUN], LEDGE, "it is at most options.step_height"),
        ("options.crouch_height", 2, [RUN | {"move": "crouch"}], LEDGE, "it is at most options.height"),
        ("options.height", 1, [RUN], LEDGE | {"options": {"body": "capsule"}}, "it leaves room for the body"),
        ("options.fatal_fall", 3, [], DROP, "it is at least options.safe_fall"),
        ("options.plateau_damage", 9, [JUMP], {}, "a player can fall further than options.safe_fall"),
        ("options.plateau_fall", 3, [], DROP, "options.plateau_fall is above options.safe_fall"),
        ("options.head_weight", 9, [], DROP | {"options": {"body_part": "leg"}}, 'options.body_part is "random"'),
        ("options.arm_multiplier", 9, [], DROP | {"options": {"arm_weight": 0}}, "a landing can hurt the arm"),
        ("seed", 9, [], DROP | {"random": 0}, "random is left out"),
        ("mobjs.me.momx", 9, [], DROP, "options.air_control is below 1"),
        ("mobjs.me.momz", -9, [], {}, "it is upwards"),
        ("mobjs.me.z", -9, [], {}, "it is at or above the floor"),
        ("mobjs.me.input", [RUN], [], {"player": {"health": 0}}, "the player is alive"),
    ],
)
def test_a_setting_that_cannot_act_is_named(key, value, steps, settings, need):
    notes = useless(scenario(*steps, sweep={key: [value]}, **settings))
    assert any(note.startswith(f"{key} will have no effect unless {need}") for note in notes), notes


def test_a_setting_that_acts_in_some_runs_is_not_named():
    sweep = {"options.coyote": [False, True], "options.coyote_time": [0.2, 0.3], "options.class": ["paladin", "druid"]}
    assert useless(scenario(RUN | JUMP, sweep=sweep, **LEDGE, **DRUID)) == []


def test_a_fall_off_a_flat_mesh_relies_on_the_placeholders_of_flight():
    Path("flat.obj").write_text("v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n")
    (note,) = scenario(RUN, map={"obj": "flat.obj", "up": "z", "scale": 1}).notes
    assert "options.terminal_speed" in note and "options.air_control" in note


@pytest.mark.parametrize("seed", range(int(os.environ.get("MOBJSIM_ROOMS", 6))))
def test_an_option_that_is_said_to_have_no_effect_has_none(seed):
    settings, model = random_settings(random.Random(seed), most_solids=3, most_steps=3), model_of("lomm")
    sweep = {"sample": {"runs": 12}} | {f"mobjs.me.{axis}": {"from": -6.0, "to": 6.0} for axis in "xy"}

    def needs(options, name):
        found = model.idle_settings(model.validate(settings | {"options": options}), None)
        return [one.reason.removeprefix("unless ") for one in found if one.key == f"options.{name}"]

    def rows(options):
        return simulate(from_dict(settings | {"options": options, "sweep": sweep}))

    usual, checked = settings["options"], 0
    usual_rows = rows(usual)
    for name in UNUSUAL.keys() - usual.keys():
        trial = usual | {name: UNUSUAL[name][seed % len(UNUSUAL[name])]}
        # Some needs are of the option's own value. The default may meet those, and so act where this value does not.
        own = "it ", f"options.{name} ", "a player goes backwards", "a player runs", "a player moves in a walk"
        if any(not need.startswith(own) for need in needs(trial, name)):
            assert differences(usual_rows, rows(trial)) == [], name
            checked += 1
    assert checked > 0
