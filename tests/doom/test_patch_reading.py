"""Reading DeHackEd patches and UMAPINFO, and the tables that patches give."""

import contextlib
import random

import numpy as np
import pytest
from mobjsim.sim import InputError
from mobjsim.sim.doom.formats.dehacked import read_patch
from mobjsim.sim.doom.formats.umapinfo import CLEARED, BossAction, MapInfo, read_umapinfo
from mobjsim.sim.doom.info.passive_actions import missed_states
from mobjsim.sim.doom.info.patching import apply_patches
from mobjsim.sim.doom.info.tables import UNPATCHED
from mobjsim.sim.doom.state.flags import MF_SHOOTABLE, MF_SOLID
from mobjsim.sim.doom.state.info import Action
from patches import EVERY_BLOCK, UMAPINFO, mutated


def tables(*texts):
    return apply_patches([read_patch("a.deh", text.encode("latin-1")) for text in texts])


@pytest.mark.parametrize(
    ("text", "mass"),
    [
        ("Thing 12 (Imp)\nMass = 7", 7),
        ("tHING 12\r\nMASS = 7\r\n", 7),
        ("Thing 12\nMass\t=7 tons", 7),
        ("Thing 12\nMass = 0x1F", 31),
        ("Thing 12\nMass = 017", 15),
        ("Thing 12\nMass = 09", 9),
        ("Thing 12\nMass = -017", -17),
        ("Thing 12\nMass = heavy", 0),
        ("Thing 12\nMass = 4294967303", 7),
        ("Thing 014\nMass = 7", 7),
        ("Thing 12\nMass=7", 100),
        ("Thing 12\nMass  = 7", 100),
        ("Thing 12\n\nMass = 7", 100),
        (" Thing 12\nMass = 7", 100),
        ("Thing 12\n Mass = 7\nMass = 8", 7),
        ("Thing 12\n\tMass = 7\nMass = 8", 8),
        ("Thing 12\n# a comment\nMass = 7", 7),
        ("Thing 12\nSpeed = 1\nThing 13\nMass = 7", 7),
        ("Thing 12\nMass = 7\n\0Mass = 8", 7),
        ("Text 2 16\nab\r\nThing 12\nMass = 7", 100),
        ("Text 2 1\nabcThing 12\nMass = 7", 7),
        ("Sound 1\nThing 12\nMass = 7", 100),
        ("[STRINGS]\nA = b\\\nThing 12\nMass = 7", 100),
        ("INCLUDE other.deh\nThing 12\nMass = 7", 7),
    ],
)
def test_untidy_text_is_read_as_the_engine_reads_it(text, mass):
    assert tables(text).kinds["imp"].mass == mass


def test_bits_are_a_number_or_names():
    for value in "6", "solid+SHOOTABLE", "Solid | unheard_of, shootable":
        assert tables(f"Thing 44\nBits = {value}").kinds["green_armor"].flags == MF_SOLID | MF_SHOOTABLE


def test_a_speed_keeps_its_raw_value_when_a_kind_becomes_a_missile():
    kinds = tables("Thing 12\nBits = MISSILE\n\nThing 32\nBits = 0").kinds
    assert (kinds["imp"].speed, kinds["fireball"].speed, kinds["fireball"].fast_speed) == (
        8 / 65536,
        10 << 16,
        20 << 16,
    )


def test_a_bracketed_block_is_opened_again_by_an_unknown_line():
    game = tables("[PARS]\npar 1 5\n\n# more\n\npar 2 3 6\npar 33 1\n")
    assert game.par_times == {"MAP01": 5, "E2M3": 6}


def test_a_comment_ends_the_code_pointers():
    actions = tables("[CODEPTR]\nframe 1=chase\nFrame 2 = Nothing\n# no more\nFrame 3 = Chase\n").states["action"]
    assert actions[1:4].tolist() == [Action.Chase, Action.WeaponReady, Action.Lower]


def test_a_pointer_copies_from_the_unpatched_table():
    text = "Pointer 0 (Frame 2)\nCodep Frame = 3\n\nPointer 0 (Frame 3)\nCodep Frame = 2\n"
    assert tables(text).states["action"][2:4].tolist() == [Action.Lower, Action.WeaponReady]


def test_the_length_of_a_text_screen():
    secret = "CONGRATULATIONS, YOU'VE FOUND THE\nSUPER SECRET LEVEL!  YOU'D BETTER\nBLAZE THROUGH THIS ONE!\n"
    game = tables(f"Text 92 3\n{secret}Hi!\n[STRINGS]\nc1text = a\\nb \\\n   c\n")
    assert game.text_lengths == {"C6TEXT": 3, "C1TEXT": 5}


def test_huge_numbers_take_one_row_each():
    game = tables("Thing 2000000000\nInitial frame = 1999999999\n\nFrame 1999999999\nNext frame = 5000\n")
    row = game.kinds["thing_2000000000"].states["spawn"]
    assert game.kinds["thing_2000000000"].type == 1999999999
    assert game.states["number"][[row, game.states["nextstate"][row]]].tolist() == [1999999999, 5000]
    assert (len(game.states), len(game.kinds)) == (len(UNPATCHED.states) + 2, len(UNPATCHED.kinds) + 1)


@pytest.mark.parametrize("number", [-1, 1076])
def test_a_state_that_the_engine_lacks_ends_the_run(number):
    states = tables(f"Frame 5\nNext frame = {number}").states
    assert states["action"][states["nextstate"][5]] == Action.Undefined


def test_arguments_get_their_defaults_from_the_last_action():
    game = tables("Frame 5\nArgs3 = 0\nArgs4 = 9", "[CODEPTR]\nFrame 5 = WeaponBulletAttack")
    assert (game.states["args"][5].tolist(), game.problems) == ([0, 0, 0, 9, 3, 0, 0, 0], ())


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Frame 2\nArgs1 = 1", "line 2: frame 2 has Args1, but its action, WeaponReady, takes none"),
        ("\nThing 2\nSplash group = -1", "line 3: the splash group should be 0 or more"),
        ("Weapon 9\nAmmo type = 1", "line 2: there is no weapon 9"),
        ("Weapon 1\nAmmo type = 6", "line 2: the ammo type should be"),
        ("Ammo 4\nMax ammo = 1", "line 2: there is no ammo 4"),
        ("Weapon 6\nAmmo per shot = 1\n\nMisc\nBFG Cells/Shot = 2\n\nWeapon 6\nAmmo per shot = 3", "line 8: the BFG"),
    ],
)
def test_what_the_game_cannot_use_is_named_by_its_line(text, wanted):
    assert tables(text).problems[0].startswith(f"a.deh: {wanted}")


def test_a_block_without_a_number_is_refused_only_if_it_has_fields():
    assert tables("Things that I changed:\nthe imp\n").kinds == UNPATCHED.kinds
    with pytest.raises(InputError, match=r"a\.deh: line 2: 'thing imp' opens a block"):
        tables("\nThing imp\nMass = 1")


def test_many_empty_lines_are_read_once():
    assert tables("[PARS]\n" + "\n" * 50_000 + "par 1 2").par_times == {"MAP01": 2}


def test_mutated_patches_give_valid_tables_or_one_message():
    chance, applied = random.Random(1), 0
    for _ in range(150):
        with contextlib.suppress(InputError):
            game = apply_patches([read_patch("a.deh", mutated(EVERY_BLOCK, chance))])
            named = [*game.states["nextstate"], *game.fast_states, *game.weapons["atkstate"]]
            named += [row for kind in game.kinds.values() for row in kind.states.values()]
            named += missed_states(game, has_mbf=True, has_mbf21=True)
            assert 0 <= min(named) <= max(named) < len(game.states)
            assert (np.diff(game.states["number"]) > 0).all()
            assert {game.helper} | {kind.drop for kind in game.kinds.values()} <= {None, *game.kinds}
            applied += 1
    assert applied > 100


def test_umapinfo():
    assert read_umapinfo([("a.wad", UMAPINFO), ("b.wad", b'map map09 { next = "MAP01" } MAP MAP09 {}')]) == {
        "MAP01": MapInfo(
            "MAP05", "MAP31", 90, 9, CLEARED, boss_actions=(BossAction(11, 23, 7), BossAction(150, 11, 0))
        ),
        "MAP07": MapInfo(ends_game=True, names_ending=True, has_intermission=False, boss_actions=()),
        "MAP09": MapInfo("MAP10"),
        "MAP30": MapInfo(ends_game=True),
        "E1M8": MapInfo(names_ending=True),
    }


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (b"map MAP01\n{\nnext = MAP02 }", "line 3: there should be a text in quotes, not 'map02'"),
        (b"map MAP01 {\nbossaction = Imp, 1, 1 }", "line 2: unknown thing 'imp'"),
        (b"map MAP01 {\n", "line 2: there should be a key or '}', not the end"),
        (b"map START {}", "line 1: there should be the name of a map"),
    ],
)
def test_bad_umapinfo_is_named_by_its_line(text, wanted):
    with pytest.raises(InputError, match=f"a.wad: lump UMAPINFO: {wanted}"):
        read_umapinfo([("a.wad", text)])


def test_mutated_umapinfo_is_read_or_refused():
    chance, refused = random.Random(2), 0
    for _ in range(500):
        try:
            read_umapinfo([("a.wad", mutated(UMAPINFO, chance, most=2))])
        except InputError:
            refused += 1
    assert 0 < refused < 500
