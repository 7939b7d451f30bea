"""What was measured in Legends of Might and Magic, rule by rule, and each setting that stands in for the rest."""

import math

import numpy as np
import pytest
from lomm_support import JUMP, RUN, box, column, outcome, outcomes, path, ramp, scenario
from mobjsim.runners import simulate
from pytest import approx

PARTS = ["head", "torso", "arm", "leg"]
PEAK = 6**2 / 32.4
CLOSE = 1e-5  # the body keeps a micrometre from walls, and the ground test is two narrower than it


def speed(step, **settings):
    return outcome({"tics": 60} | step, **settings)["distance"]


def damage(heights, part="torso", **options):
    return column("fall_damage", options={"body_part": part} | options, tics=300, sweep={"mobjs.me.z": heights})


@pytest.mark.parametrize("rate", [10, 60, 200])
def test_m1_full_speed_at_once(rate):
    assert path(RUN, options={"frame_rate": rate})[1, 0] == approx(6 / rate)


def test_m2_a_dead_stop():
    steps = np.diff(path({"tics": 30, "move": "run"})[:, 0])
    assert (steps[29], steps[30]) == (approx(0.1), 0)
    row = outcome({"tics": 30, "move": "run"})
    assert (row["stop_tic"], row["coast_distance"], row["coast_tics"]) == (30, 0, 0)


def test_m3_speeds_belong_to_the_class():
    druid = {"run_speed": 8, "walk_speed": 4, "backpedal_speed": 1, "jump_speed": 3}
    others = ["paladin", "sorceress", "warrior", "heretic", "archer"]
    settings = {"classes": {"druid": druid}, "sweep": {"options.class": ["druid", *others]}}
    for move, own, usual in ("run", 8, 6), ("walk", 4, 3), ("backpedal", 1, 2.5):
        assert column("top_speed", {"tics": 9, "move": move}, **settings) == approx([own] + [usual] * 5)
    assert column("top_z", JUMP, **settings) == approx([PEAK / 4] + [PEAK] * 5, abs=1e-3)
    assert speed({"move": "run"}, classes={"druid": druid}, player={"class": "Druid"}) == approx(8)


def test_m4_five_gaits():
    gaits = ["run", "walk", "crouch", "crouch-walk", "backpedal"]
    assert column("x", {"tics": 60}, sweep={"mobjs.me.input.0.move": gaits}) == approx([6, 3, 3, 1.5, -2.5])


def test_m5_crouching_is_as_fast_as_walking():
    assert speed({"move": "crouch"}, options={"walk_speed": 4.4}) == approx(4.4)


def test_m6_crouch_walking_is_half_of_that():
    assert speed({"move": "crouch-walk"}, options={"walk_speed": 4.4}) == approx(2.2)


def test_m7_backpedalling_is_slower_than_walking():
    assert speed({"move": "backpedal"}) == speed({"move": "run", "forward": -1}) < speed({"move": "walk"})
    assert speed({"move": "crouch-walk", "forward": -1}) == approx(1.5)


@pytest.mark.parametrize("launch", [3, 6, 11])
def test_m8_gravity(launch):
    row = outcome(JUMP, options={"jump_speed": launch})
    assert row["top_z"] == approx(launch**2 / 32.4, abs=16.2 / 60**2 / 8)
    assert row["stop_tic"] == math.ceil(launch / 8.1 * 60)


@pytest.mark.parametrize("rate", [10, 60])
@pytest.mark.parametrize("yaw", [0, 30, 45])
def test_m9_55_degrees_is_climbed(yaw, rate):
    row = outcome(RUN, tics=2 * rate, solids={"hill": ramp(55, yaw=yaw)}, options={"frame_rate": rate})
    assert (row["x"], row["air_tics"]) == (approx(12), 0)
    assert row["z"] > 11


def test_m10_creep():
    level, sloped = outcomes(solids={"hill": ramp(0)}, player={"x": 9}, sweep={"solids.hill.slope": [0, 30]})
    assert (level["x"], sloped["x"], sloped["air_tics"]) == (9, approx(9 - 2 * 0.1 * 0.5), 0)
    assert sloped["top_z"] - sloped["z"] == approx(0.1 * math.tan(math.radians(30)))


@pytest.mark.parametrize("yaw", [0, 30, 45])
def test_m11_56_degrees_is_a_wall(yaw):
    hill = {"hill": ramp(56, yaw=yaw)}
    assert outcome(RUN, solids=hill)["top_z"] == 0
    assert outcome(RUN | {"jump": True}, solids=hill, tics=400)["top_z"] < PEAK


@pytest.mark.parametrize("keys", [{"forward": 1}, {"forward": -1}, {"side": 1}, {"jump": True}, {"move": "crouch"}])
def test_m12_nothing_ends_a_slide(keys):
    settings = {"solids": {"hill": ramp(60)}, "player": {"x": 3}}
    alone, tics = path(**settings), outcome(**settings)["stop_tic"]
    assert alone[tics].tolist() == approx([0.8, 0, 0], abs=0.1)
    assert tics / 60 == approx(math.sqrt(2 * alone[0, 2] / 16.2) / math.sin(math.radians(60)), abs=1.5 / 60)
    assert path({"tics": 120} | keys, **settings)[: tics + 1].tolist() == alone[: tics + 1].tolist()


@pytest.mark.parametrize("yaw", [0, 45])
def test_m13_steps(yaw):
    settings = {
        "solids": {"kerb": box(1, 30, 0, yaw=yaw, x=15 / math.cos(math.radians(yaw)) + 1)},
        "sweep": {"solids.kerb.height": [0.45, 0.451]},
    }
    assert column("z", RUN, **settings) == [0.45, 0]


def test_m14_a_jump_reaches_its_peak_and_a_step():
    sweep = {"solids.ledge.height": [PEAK + 0.448, PEAK + 0.452]}
    heights = column("z", RUN | {"tics": 30}, RUN | JUMP, RUN, solids={"ledge": box(1, 30, 0)}, sweep=sweep)
    assert heights == [PEAK + 0.448, 0]


def test_m14_a_lower_ledge_on_the_way_adds_nothing():
    solids = {"low": box(1, 30, 0.6), "high": box(1.2, 30, PEAK + 0.47)}
    assert outcome(RUN | {"tics": 30}, RUN | JUMP, RUN, solids=solids)["z"] == 0.6


@pytest.mark.parametrize("part", PARTS)
def test_m15_short_falls_are_harmless(part):
    assert [hurt > 0 for hurt in damage([4, 4.5, 4.6], part)] == [False, False, True]


def test_m16_damage_rises():
    assert damage([5, 10, 14]) == approx([60 * (height - 4.5) / 10.5 for height in (5, 10, 14)])


def test_m17_damage_levels_off():
    assert damage([15.5, 17.5], "head") == [75, 75]


@pytest.mark.parametrize("part", PARTS)
def test_m18_long_falls_kill(part):
    survivor, dead = outcomes(RUN, options={"body_part": part}, tics=200, sweep={"mobjs.me.z": [17.9, 18.5]})
    assert (survivor["health"] > 0, dead["health"]) == (True, 0)
    assert dead["x"] < 10 < survivor["x"]


def test_m19_each_landing_draws_a_body_part():
    rows = outcomes(player={"z": 16}, sweep={"repeats": 400})
    assert {(row["body_part"], row["fall_damage"]) for row in rows} == {*zip(PARTS, [75, 60, 48, 51], strict=True)}
    assert all(70 < [row["body_part"] for row in rows].count(part) < 130 for part in PARTS)
    assert [outcome(player={"z": 16}, seed=seed)["health"] for seed in range(9)] == [row["health"] for row in rows[:9]]
    twice = {"solids": {"upper": box(-1, 2, 12), "lower": box(1, 9, 6)}, "tics": 200, "sweep": {"repeats": 40}}
    assert len(set(np.round(column("fall_damage", RUN, **twice), 6))) > 4


def test_m20_clearance_is_the_same_at_every_angle():
    for yaw in range(0, 360, 7):
        wall = {"shape": "prism", "points": [[2, -9], [3, 0], [2, 9]], "height": 3, "yaw": yaw}
        assert outcome(RUN, solids={"wall": wall}, player={"angle": yaw})["distance"] == approx(1.6, abs=CLOSE)


def test_m20_the_body_is_no_capsule():
    for low, high in (0, 0.5), (1.75, 3):
        settings = {"solids": {"bar": box(2, 9, high - low, z=low)}, "sweep": {"options.body": ["cylinder", "capsule"]}}
        assert column("x", RUN, **settings) == approx([1.6, 2 - math.sqrt(0.4**2 - 0.35**2)], abs=CLOSE)


def test_m20_a_cylinder_glances_off_the_corner_that_snags_the_boxes():
    rows = simulate("lomm-corners").to_pylist()
    assert all(row["goal_tic"] for row in rows if row["options.body"] == "cylinder")
    assert {row["goal_tic"] is None for row in rows if row["options.body"] == "boxes"} == {False, True}


def test_the_boxes_have_notches_of_34_millimetres():
    needle = {"shape": "prism", "points": [[2, 0], [9, -0.001], [9, 0.001]], "height": 3, "yaw": 11.25 / 2}
    row = outcome(RUN, solids={"needle": needle}, player={"angle": 11.25 / 2}, options={"body": "boxes"})
    assert row["distance"] - 1.6 == approx(0.034, abs=0.0005)


def test_m21_the_ground_box_is_aligned_to_the_world():
    """A post under a corner of the box holds the player, and one as near along an axis does not."""
    post = {"shape": "box", "length": 0.02, "width": 0.02, "height": 1}
    spinning = {"tics": 120, "turn": 3}
    for x, y, z in (0.39, 0.39, 1), (0.55, 0, 0):
        settings = {"solids": {"post": post | {"x": x, "y": y}}, "player": {"z": 1}}
        assert column("z", spinning, **settings, sweep={"mobjs.me.angle": [0, 20, 45, 200]}) == [z] * 4


def test_m22_hovering_beside_a_diagonal_wall():
    rows = {
        (row["solids.wall.yaw"], row["options.ground_test"], row["mobj"]): row
        for row in simulate("lomm-diagonal-wall").to_pylist()
    }
    assert {key for key, row in rows.items() if row["z"] != 0} == {(45, "box", "jumper")}
    hovering, fallen = rows[45, "box", "jumper"], rows[45, "cylinder", "jumper"]
    assert (hovering["z"], hovering["x"], hovering["y"]) == (1, fallen["x"], fallen["y"])
    assert rows[45, "box", "walker"]["distance"] == rows[45, "cylinder", "walker"]["distance"] > 3


def test_coyote_time_is_off_by_default():
    def jumps(late, **options):
        steps = RUN | {"tics": 14 + late}, JUMP
        return outcome(*steps, solids={"ledge": box(-1, 2, 2)}, options=options)["top_z"] > 2

    assert (jumps(-1), jumps(0), jumps(5, coyote=True), jumps(6, coyote=True)) == (True, False, True, False)
    assert jumps(11, coyote=True, coyote_time=0.2)
    assert outcome(JUMP | {"tics": 20}, options={"coyote": True})["top_z"] < PEAK


def test_it_stays_crouched_until_there_is_room():
    tunnel = {"solids": {"roof": box(1, 2, 1, z=1.3)}}
    assert outcome(RUN, **tunnel)["x"] == approx(0.6)
    assert outcome({"tics": 20, "move": "crouch"}, RUN, **tunnel)["x"] == approx(3.4 + 52 * 0.1, abs=0.06)


def test_a_ceiling_ends_a_jump():
    assert outcome(JUMP, solids={"roof": box(-1, 2, 1, z=2)})["top_z"] == approx(0.2, abs=CLOSE)


def test_a_step_with_no_headroom_is_a_wall():
    solids = {"roof": box(-9, 30, 1, z=2), "kerb": box(1, 9, 0.3)}
    row = outcome(RUN, solids=solids, player={"angle": 30})
    assert (row["x"], row["y"], row["z"]) == approx((0.6, 6, 0), abs=CLOSE)


def test_stairs_are_walked_up_and_down():
    stairs = {str(stair): box(1 + 0.3 * stair, 9 - 0.6 * stair, 0.2 * stair + 0.2) for stair in range(10)}
    row = outcome(RUN, solids=stairs)
    assert (row["x"], row["z"], row["top_z"], row["air_tics"], row["fell"]) == (approx(12), 0, approx(2), 0, False)


HILL = {"solids": {"hill": ramp(45, x=-5)}}
LEAP = [RUN | {"tics": 1}, RUN | JUMP]


@pytest.mark.parametrize(
    ("options", "steps", "settings", "name", "wanted"),
    [
        ({"side_factor": 0.5}, [{"tics": 60, "side": 1}], {}, "y", -3),
        ({}, [{"tics": 60, "side": -1, "forward": 1}], {}, "distance", 6),
        ({"normalise_diagonals": False}, [{"tics": 60, "side": -1, "forward": 1}], {}, "y", 6),
        ({}, [{"tics": 1, "turn": 90}, {"tics": 60, "forward": 0.5}], {}, "y", 3),
        ({}, LEAP, {}, "x", 0.2),
        ({"air_control": 0}, LEAP, {}, "x", 4.6),
        ({"air_control": 0.5}, LEAP, {}, "x", 0.3),
        ({"armour": "chain"}, [RUN], {}, "top_speed", 6 * 0.88),
        ({"armour": "leather"}, [JUMP], {}, "top_z", PEAK * 0.95),
        ({"armour": "magic", "armour_scales": "speed"}, [JUMP], {}, "top_z", PEAK * 0.95**2),
        ({"integration": "velocity-first"}, [JUMP], {}, "top_z", PEAK - 0.05),
        ({"integration": "position-first"}, [JUMP], {}, "top_z", PEAK + 0.05),
        ({"terminal_speed": 9}, [], {"player": {"z": 99}}, "momz", -9),
        ({"slope_speed": "surface"}, [RUN], HILL, "x", 12 / math.sqrt(2)),
        ({"creep_speed": 1}, [], HILL, "x", -math.sqrt(2)),
        ({"max_slope": 70}, [RUN], {"solids": {"hill": ramp(70)}}, "x", 12),
        ({"radius": 1}, [RUN], {"solids": {"wall": box(3, 1, 3)}}, "x", 2),
        ({"height": 1.25}, [RUN], {"solids": {"roof": box(3, 1, 3, z=1.3)}}, "x", 12),
        ({"crouch_height": 1.4}, [RUN | {"move": "crouch"}], {"solids": {"roof": box(3, 1, 3, z=1.3)}}, "x", 2.6),
        ({"step_height": 0.8}, [RUN], {"solids": {"kerb": box(3, 20, 0.8)}}, "z", 0.8),
        ({"ground_half_width": 1}, [], HILL, "top_z", 6),
        ({}, [], {"solids": {"kerb": box(0, 1, 0.3, width=1, x=0.85, y=0.85)}}, "z", 0.3),
        ({"ground_height": 0.2}, [], {"solids": {"kerb": box(0, 1, 0.3, width=1, x=0.85, y=0.85)}}, "z", 0),
        ({"ground_height": 0.2}, [RUN], {"solids": {"kerb": box(3, 20, 0.3)}}, "z", 0.3),
        (
            {"damage_exponent": 2, "plateau_damage": 40, "torso_multiplier": 2},
            [],
            {"player": {"z": 9.75}, "random": 64},
            "health",
            80,
        ),
        ({"head_weight": 0, "torso_weight": 0, "leg_weight": 0}, [], {"player": {"z": 16}}, "health", 52),
        ({"fall_measure": "speed"}, [], {"player": {"z": 1, "momz": -22}, "random": 64}, "health", 40),
        ({}, [], {"player": {"z": 1, "momz": -22}}, "health", 100),
    ],
)
def test_settings(options, steps, settings, name, wanted):
    assert outcome(*steps, options=options, **settings)[name] == approx(wanted, abs=1e-3)


def test_friction_slows_a_slide():
    settings = {"solids": {"hill": ramp(60)}, "player": {"x": 4}, "sweep": {"options.slide_friction": [0, 1]}}
    free, slowed = column("slide_tics", **settings)
    assert slowed / free == approx(math.sqrt(1 / (1 - 1 / math.tan(math.radians(60)))), rel=0.05)


def test_only_the_placeholders_that_matter_are_named():
    def named(*steps, **settings):
        return {key.removeprefix("options.") for key in scenario(*steps, **settings)._study.placeholders}

    assert named(RUN) == {"frame_rate", "run_speed", "armour"}
    assert named(RUN, classes={"paladin": {"run_speed": 5}}, sweep={"options.frame_rate": [30, 60]}) == {"armour"}
    assert not scenario(RUN, options={"frame_rate": 60, "run_speed": 6, "armour": "none"}).notes
    assert "plateau_damage" in named(player={"z": 5}) - named(player={"z": 4})
    assert "slide_friction" in named(solids={"hill": ramp(60)}) - named(solids={"hill": ramp(50)})
