"""The actions that patches use, UMAPINFO's boss actions, and how a run ends when a patch asks for too much."""

import random

import pytest
from fuzz_patches import random_block
from mapping import saved
from mobjsim.runners.engines.maps import Strip, strip_map
from mobjsim.sim import InputError
from patches import EVERY_BLOCK, mutated
from support import by_name, rows

ROOM = strip_map([Strip(2000)], 1000, [(0, 0, 1)])
PLAYER = {"kind": "player", "input": [{"tics": 100, "fire": True}]}
UNDEFINED, NEEDS_GAME, RUNAWAY = "patch that would crash the engine", "patch that needs game = true", "too many actions"


def lamp_with(action, *fields, tics=5):
    """The candle waits for up to ten tics, has this action in frame 2001, and then stays in frame 2002."""
    return (
        "Thing 100\nInitial frame = 2000\n\nFrame 2000\nDuration = 10\nNext frame = 2001\n\nFrame 2002\n\n"
        + "\n".join([f"Frame 2001\nDuration = {tics}\nNext frame = 2002", *fields])
        + f"\n\n[CODEPTR]\nFrame 2001 = {action}\n\n"
    )


def played(patch, lumps=None, mobjs=None, **settings):
    chosen = {"wad": saved(ROOM | (lumps or {})), "deh": saved(patch.encode(), "my.deh")}
    mobjs = mobjs or {"me": PLAYER if settings.get("game", True) else {"kind": "player"}}
    defaults = {"port": "mbf21", "game": True, "tics": 60}
    return by_name(**defaults | settings, map=chosen, mobjs=mobjs | {"lamp": {"kind": "candle", "x": -60, "y": 0}})


def ending(patch, **settings):
    row = played(patch, **settings)["lamp"]
    return row["ending"], row["unsimulated"]


@pytest.mark.parametrize(("port", "angle"), [("boom", 0), ("mbf", 90), ("mbf21", 90)])
def test_an_action_of_mbf_does_nothing_before_mbf(port, angle):
    assert played(lamp_with("Turn", "Unknown 1 = 90"), port=port)["lamp"]["angle"] == angle


@pytest.mark.parametrize(("port", "damage"), [("prboom", 0), ("mbf21", 50 * (100 - 44) // 100 + 1)])
def test_an_action_of_mbf21_does_nothing_before_mbf21(port, damage):
    assert played(lamp_with("RadiusDamage", "Args1 = 50", "Args2 = 100"), port=port)["me"]["damage_taken"] == damage


def test_line_effect_uses_a_switch_but_crosses_no_numbered_line():
    assert played(lamp_with("LineEffect", "Unknown 1 = 11"))["me"]["ending"] == "exit"
    assert played(lamp_with("LineEffect", "Unknown 1 = 52"))["me"]["ending"] == "tics"


@pytest.mark.parametrize(("entry", "exits"), [("Fatso, 11, 0", True), ("Fatso, 52, 0", True), ("Demon, 11, 0", False)])
def test_a_boss_action_follows_the_last_death_of_its_kind(entry, exits):
    lumps = {"UMAPINFO": f"map MAP01 {{ bossaction = {entry} }}".encode()}
    mobjs = {"me": {"kind": "player", "god": True}} | {
        name: {"kind": "mancubus", "x": 300, "y": y} for name, y in (("a", -200), ("b", 200))
    }
    kills = [{"op": "damage", "mobj": name, "amount": 1000, "tic": tic} for name, tic in (("a", 0), ("b", 100))]
    exit_tic = played("", lumps, mobjs, events=kills, tics=200)["me"]["exit_tic"]
    assert (exit_tic is not None and exit_tic > 100) if exits else exit_tic is None


@pytest.mark.parametrize(
    "patch",
    [
        lamp_with("NULL", "Next frame = 2003"),
        lamp_with("FirePistol"),
        lamp_with("SpawnObject", "Args1 = -5"),
        "[CODEPTR]\nFrame 14 = Chase\n",
        "[CODEPTR]\nFrame 14 = WeaponBulletAttack\n\nFrame 14\nArgs5 = 0\n",
        lamp_with("Explode") + "Thing 1\nMass = 0\n",
        "Thing 100\nBits = SPECIAL\nWidth = 6553600\n\n" + lamp_with("Explode"),
    ],
    ids=["no frame", "weapon's action", "no thing", "mobj's action", "no dice", "no mass", "no item"],
)
def test_what_would_crash_the_engine_ends_the_run(patch):
    assert ending(patch) == ("unsimulated", UNDEFINED)


@pytest.mark.parametrize(
    "patch",
    [
        lamp_with("RandomJump", "Unknown 1 = 2001", "Unknown 2 = 256"),
        lamp_with("NULL")
        + "".join(f"Frame {one}\nDuration = 0\nNext frame = {one + 1}\n\n" for one in range(2002, 4000)),
        lamp_with("Mushroom") + "Thing 100\nMissile damage = 2000000000\n",
        "Frame 13\nDuration = 0\nNext frame = 13\n",
        "[CODEPTR]\nFrame 14 = WeaponBulletAttack\n\nFrame 14\nArgs3 = 2000000000\n",
    ],
    ids=["recursion", "chain", "debris", "weapon's loop", "bullets"],
)
def test_what_would_hang_the_engine_ends_the_run(patch):
    assert ending(patch) == ("overflow", RUNAWAY)


def test_a_missile_with_no_speed_ends_the_run():
    mobjs = {"me": PLAYER, "imp": {"kind": "imp", "x": 900, "y": 0}}
    assert ending("Thing 32\nSpeed = 0\n\nThing 12\nHit points = 9000\n", mobjs=mobjs, tics=700) == (
        "unsimulated",
        UNDEFINED,
    )


def test_spawning_without_end_overflows():
    """Each child has its first turn in the tic of its birth, and spawns the next in that turn."""
    patch = lamp_with("Spawn", "Unknown 1 = 100") + "Frame 2000\nDuration = 1\n\nThing 100\nBits = NOBLOCKMAP\n"
    assert ending(patch) == ("overflow", "too many mobjs")


def test_one_run_of_a_sweep_ends_alone():
    patches = [saved(text.encode(), name) for name, text in (("a.deh", lamp_with("FirePistol")), ("b.deh", "Misc"))]
    settings = {"game": True, "map": {"wad": saved(ROOM)}, "mobjs": {"me": PLAYER, "lamp": {"kind": "candle"}}}
    endings = [row["ending"] for row in rows(**settings, sweep={"map.deh": patches}) if row["mobj"] == "me"]
    assert endings == ["unsimulated", "tics"]


def test_a_patch_that_the_engine_refuses_matters_only_to_the_game():
    patch = "Frame 2\nArgs1 = 1\n"
    assert ending(patch, game=False) == ("tics", None)
    with pytest.raises(InputError, match=r"my\.deh: line 2: frame 2 has Args1"):
        played(patch)


@pytest.mark.parametrize(
    ("patch", "port", "is_needed"),
    [
        (lamp_with("Detonate"), "mbf", True),
        (lamp_with("Detonate"), "boom", False),
        (lamp_with("Spawn", "Unknown 1 = 12"), "mbf", True),
        (lamp_with("Spawn", "Unknown 1 = 38"), "mbf", False),
        (lamp_with("RandomJump", "Unknown 1 = 2000", "Unknown 2 = 99"), "mbf", False),
        (lamp_with("RandomJump", "Unknown 1 = 127", "Unknown 2 = 99"), "mbf", True),
        (lamp_with("MonsterProjectile", "Args1 = 32"), "mbf21", False),
        ("Thing 100\nBits = TOUCHY", "mbf", True),
        ("Thing 100\nBits = TOUCHY", "boom", False),
    ],
    ids=range(9),
)
def test_without_the_game_a_run_ends_only_at_what_would_matter(patch, port, is_needed):
    assert ending(patch, game=False, port=port) == (("unsimulated", NEEDS_GAME) if is_needed else ("tics", None))


def test_damaged_patches_give_rows_or_one_message():
    """With NUMBA_BOUNDSCHECK=1, this also shows that no kernel reads outside a table."""
    chance, endings = random.Random(3), []
    monsters = {kind: {"kind": kind, "x": 150, "y": y} for kind, y in (("imp", 0), ("zombieman", 80), ("barrel", -60))}
    for _ in range(40):
        patch = b"\n\n".join([mutated(EVERY_BLOCK, chance, 2), *(random_block(chance) for _ in range(6))])
        try:
            endings.append(played(patch.decode("latin-1"), mobjs={"me": PLAYER} | monsters, tics=150)["me"]["ending"])
        except InputError as error:
            assert "my.deh: line" in str(error)
    assert endings.count("tics") > 10
    assert "unsimulated" in endings
