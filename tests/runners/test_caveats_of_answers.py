"""Whatever qualifies an answer is in its text and in its JSON."""

from pathlib import Path

import pytest
from commands import answer, command, write_scenario
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from real_dsda import DSDA


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("solve my.toml --vary mobjs.runner.y=0:9 --want 'x>0'", 0),
        ("fit my.toml seen.csv --vary mobjs.runner.y", 0),
        ("diff my.toml --set seed=1,2", 0),
        ("diff my.toml --set mobjs.runner.y=1,2", 1),
        ("diff my.toml --log seen.csv", 0),
        ("demo my.toml --out my.lmp", 0),
        pytest.param("verify my.toml", 0, marks=pytest.mark.skipif(not DSDA, reason="dsda-doom is not installed")),
    ],
)
def test_notes_and_the_caveats_of_rows_travel(line, status):
    """Eternity cannot run the door, so its run ends there, and so does its log. MBF, which has demos, can run it."""
    has_demo = line.startswith(("demo", "verify"))
    strips = [Strip(1200), Strip(1000, threshold=2)]
    Path("map.wad").write_bytes(wad_of(strip_map(strips, 900, [(0, 0, 1)])))
    Path("decorate.lmp").write_text("actor Crate {}")
    write_scenario('map.wad = ["map.wad", "decorate.lmp"]', tics=30, port="mbf" if has_demo else "eternity")
    command("run my.toml --trace --out run")
    command("show run --trace --out seen.csv")
    meets_door = not (has_demo or "--log" in line)
    caveats, text = answer(line, status)["caveats"], command(line).stdout
    assert [sum(words in one for one in caveats) for words in ("DECORATE", "line type 2")] == [1, meets_door]
    assert all(f"Caveat: {one}" in text for one in caveats)
