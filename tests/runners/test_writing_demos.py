"""`demo` and `solve --demo` write both of their files or neither, and replace no file that is not ours or named."""

from pathlib import Path

import pytest
from commands import answer, command, write_scenario
from full_disk import files_in, full_disk
from mobjsim.results.outputs import WriteError
from mobjsim.runners.engines.maps import Strip, strip_map, wad_of
from mobjsim.sim import InputError
from mobjsim.sim.doom.api import THING, read_demo, read_map

LINES = ["demo my.toml --out mine.lmp", "solve my.toml --vary floor.length=100,160 --most x --demo mine.lmp"]
BYSTANDERS = ["tmp_mine.lmp", "mine.lmp.tmp", "mine-map.wad~", "draft.lmp", "mine.wad", "-map.wad"]


@pytest.fixture(autouse=True)
def folder():
    write_scenario(tics=20)
    for name in BYSTANDERS:
        Path(name).write_text(name)


@pytest.mark.parametrize("line", LINES)
def test_the_users_own_map_is_kept(line):
    Path("mine-map.wad").write_bytes(wad_of(strip_map([Strip(512)], 512, [(0, 0, 1)])))
    before = files_in(Path())
    with pytest.raises(InputError, match=r"mine-map\.wad: it exists already"):
        command(line)
    assert files_in(Path()) == before


@pytest.mark.parametrize("line", LINES)
def test_a_map_that_we_wrote_is_replaced(line):
    command(line)
    before = files_in(Path())
    command(f"{line} --set tics=60")
    after = files_in(Path())
    assert {name for name in after if after[name] != before.get(name)} == {"mine.lmp", "mine-map.wad"}


@pytest.mark.parametrize("has_old_files", [False, True])
@pytest.mark.parametrize("line", LINES)
def test_a_full_disk_leaves_all_as_it_was(line, has_old_files):
    command(line.replace("mine.lmp", "mine.lmp" if has_old_files else "other.lmp"))
    before = files_in(Path())
    with pytest.raises(WriteError, match=r"mine\.lmp: it cannot be written"), full_disk(8000):
        command(f"{line} --set tics=3000")  # The map fits, and the demo does not.
    assert files_in(Path()) == before
    assert command(line).exit_code == 0


@pytest.mark.parametrize(("things", "types"), [("false", [1]), ("true", [1, 30])])
def test_the_map_has_the_things_of_the_run_but_no_monsters(things, types):
    Path("map.wad").write_bytes(wad_of(strip_map([Strip(900)], 900, [(0, 0, 1), (0, 200, 30), (0, -200, 3001)])))
    found = answer(f"demo my.toml --set map.wad=map.wad --set map.things={things}")
    assert read_map("", Path(found["wad"]).read_bytes(), None).records("THINGS", THING)["type"].tolist() == types
    assert any("map.things" in caveat for caveat in found["caveats"])


def test_a_recorded_demo_keeps_its_buttons_and_header():
    header = bytes.fromhex("6d020101000001010001000000")
    Path("old.lmp").write_bytes(header + bytes([50, 0, 0, 2]) * 5 + b"\x80")
    write_scenario(port="doom", tics=5, runner="mobjs.me = { kind = 'player', input = 'old.lmp' }")
    demo = read_demo(Path(answer("demo my.toml")["demo"]).read_bytes())
    assert (demo.header["fast"], demo.header["no_monsters"], demo.commands["buttons"].tolist()) == (1, 1, [2] * 5)
