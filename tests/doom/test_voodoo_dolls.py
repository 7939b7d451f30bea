"""Voodoo dolls, which are the further player starts of a map."""

import pytest
from mobjsim.runners.engines.maps import Control, Strip
from support import by_name, write_map


def with_doll(folder, carry, **settings):
    strips = [Strip(2000, controls=[Control(252, 0, carry)]), Strip(2000)]
    wad = write_map(folder, strips, 8000, [(-1000, 0, 1), (1000, 0, 1)])
    return by_name(map={"wad": wad, "things": True}, **settings)


@pytest.mark.parametrize(
    ("port", "options", "keeps_going"),
    [("boom", {}, True), ("mbf", {}, False), ("mbf21", {}, True), ("mbf21", {"comp_voodooscroller": True}, False)],
)
def test_the_players_keys_keep_a_slow_doll_from_being_stopped(tmp_path, port, options, keeps_going):
    runner = {"kind": "player", "input": [{"tics": 200, "forward": 1}]}
    doll = with_doll(tmp_path, 20, port=port, options=options, mobjs={"runner": runner})["thing[0]"]
    assert doll["x"] == -1000
    assert doll["top_speed"] == pytest.approx(20 / 32 if keeps_going else 20 * 192 / 65536, abs=0.01)


def test_what_hurts_a_doll_hurts_the_player(tmp_path):
    found = with_doll(tmp_path, 64, events=[{"op": "damage", "mobj": "thing[0]", "amount": 30}], mobjs={})
    assert (found["player"]["health"], found["thing[0]"]["health"], found["player"]["distance"]) == (70, 70, 0)
    assert found["thing[0]"]["top_speed"] == pytest.approx(2, abs=0.01)
