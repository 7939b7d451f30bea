"""Every command that writes is run among other people's files, and on a full disk."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import typer
from commands import command, write_scenario
from full_disk import files_in, full_disk
from mobjsim.runners.cli import app
from mobjsim.runners.engines.maps import Strip
from mobjsim.sim import InputError
from mobjsim.sim.jit.cache import cache_folder
from support import write_map

CASES = Path(__file__).parents[1] / "data" / "reference" / "mbf" / "cases.jsonl"
# Each line has the file or folder that it writes. A name in braces is the user's choice, and is varied.
WRITERS = [
    ("run my --out {}", "b"),
    ("run my --trace --out elsewhere --store {}", "b"),
    ("new {}", "b.toml"),
    ("new {} --from compat-flags", "b.toml"),
    ("show out/my --out {}", "b.csv"),
    ("show out/my --trace --out {}", "b.parquet"),
    ("plot out/my --columns x --out {}", "b.png"),
    ("plot out/my --columns x --out {}", "b.svg"),
    ("report out/my --columns x --out {}", "b.html"),
    ("compare out/my --columns x --out {}", "b.png"),
    ("view my --out {}", "b.html"),
    ("view my --tics 0:2 --out {}", "b.gif"),
    ("inspect lomm-slopes --out {}", "b.png"),
    ("inspect map.wad --ports mbf --out {}", "b.svg"),
    ("demo my --run 0 --out {}", "b.lmp"),
    ("solve my --want 'x > 0' --demo {}", "b.lmp"),
    ("search my --tics 1 --most x --demo {}", "b.lmp"),
    ("replay cases.jsonl --out {}", "b.parquet"),
]
DEFAULTS = {
    "plot out/my --columns x": "out/my/plot.png",
    "report out/my --columns x": "out/my/report.html",
    "view my": "my.html",
    "demo my --run 0": "my.lmp",
    "demo my --run 0 --out mine.lmp": "mine-map.wad",
    "solve my --want 'x > 0' --demo mine.lmp": "mine-map.wad",
    "search my --tics 1 --most x --demo mine.lmp": "mine-map.wad",
    "new mine --from compat-flags": "rink.wad",
    "run my --out mine --overwrite": "mine/manifest.json",
}
BESIDE = "tmp_{} {}.tmp {}.part {}.bak {}~ .{} .{}.tmp ~{} draft{ending} old".split()
IN_A_FOLDER = "trace/2024-01.arrow", "outcomes/1-2.arrow", "outcomes/0-0.arrow.a.part", "manifest.json.part", "plot.png"
ANYWHERE = "x.csv", "a b", "[b].csv", "outcomes.arrow", ".mobjsim-mine/draft.csv", "home/x.csv"
each_writer = pytest.mark.parametrize(("line", "name"), WRITERS)
posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows allows no such name.")


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    monkeypatch.setenv("MOBJSIM_CACHE", str(cache_folder()))
    write_map(Path(), [Strip(1200)])
    write_scenario('sweep."floor.length" = [90, 120, 160]', tics=9)
    case = json.loads(CASES.read_text("utf-8").partition("\n")[0])
    shutil.copy(CASES.parent / case["map"], "case.wad")
    Path("cases.jsonl").write_text(json.dumps(case | {"map": "case.wad"}))
    command("run my --trace")
    import matplotlib.font_manager  # noqa: F401  It finds its cache before the home folder moves.

    monkeypatch.setenv("HOME", str(tmp_path / "home"))


def plant(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(b"mine")


def plant_bystanders(name):
    plant(*ANYWHERE, *(pattern.format(name, ending=Path(name).suffix) for pattern in BESIDE))
    if not Path(name).suffix:
        plant(*(f"{name}/{inside}" for inside in IN_A_FOLDER))


def written(line, name):
    done = command(line.format(shlex.quote(name)))
    assert done.exit_code == 0, done.output


def test_no_command_that_writes_is_left_out():
    commands = typer.main.get_command(app).commands.items()
    writers = {name for name, one in commands for option in one.params if {"--out", "--demo"} & {*option.opts}}
    assert writers | {"new"} == {line.split()[0] for line, _ in WRITERS}


@each_writer
@pytest.mark.parametrize("stem", ["b", pytest.param("~x [*?] '%s' {0}é", marks=posix_only)])
def test_only_what_was_named_is_written(line, name, stem):
    name = stem + Path(name).suffix
    plant_bystanders(name)
    before = files_in(Path())
    written(line, name)
    after = files_in(Path())
    assert after.items() >= before.items()
    assert Path(name).exists()
    tops = {Path(path).parts[0] for path in after.keys() - before.keys()}
    assert tops <= {name, f"{stem}-map.wad", "rink.wad", "elsewhere"}


@pytest.mark.parametrize(("line", "taken"), DEFAULTS.items())
def test_a_name_that_was_not_given_is_never_taken_from_the_user(line, taken):
    plant(taken)
    before = files_in(Path())
    try:
        command(line)
    except InputError as refusal:
        assert Path(taken).name in str(refusal)
        assert files_in(Path()) == before
    assert Path(taken).read_bytes() == b"mine"


def assert_fails_and_changes_nothing(line, name):
    before = files_in(Path())
    with pytest.raises(OSError, match=r"^(b|elsewhere|rink)\b\S*: it cannot be written: File too large\.$"):
        with full_disk(8):
            written(line, name)
    assert files_in(Path()) == before


@each_writer
def test_a_full_disk_changes_nothing_and_the_retry_works(line, name):
    plant_bystanders(name)
    assert_fails_and_changes_nothing(line, name)
    written(line, name)
    if not line.startswith("new"):
        assert_fails_and_changes_nothing(line + " --overwrite" * line.startswith("run"), name)


@pytest.mark.parametrize("store", ["", "--store store"])
def test_a_sweep_that_cannot_write_its_first_rows_leaves_nothing(store):
    before = files_in(Path())
    with pytest.raises(OSError, match=r"\.arrow: it cannot be written: File too large\.$"), full_disk(10_000):
        command(f"run my --set seed=1:100 --out new/folder {store}")
    assert files_in(Path()) == before


@posix_only
@each_writer
def test_a_name_that_is_not_utf_8_works_or_gets_one_message(line, name):
    name, before = os.fsdecode(b"\xff") + name, files_in(Path())
    try:
        command(line.format(name) + " --json")
    except InputError as refusal:
        assert "UTF-8" in str(refusal)
        assert files_in(Path()) == before
    else:
        assert Path(name).exists()


def test_results_that_fill_the_disk_can_be_overwritten():
    Path("disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", "disk"], capture_output=True).returncode:
        pytest.skip("Mounting a small disk needs Linux, and root.")
    try:
        command("run my --set seed=1:500 --out disk/out")
        with pytest.raises(OSError, match="No space"):
            Path("disk/filler").write_bytes(bytes(1 << 20))
        command("run my --out disk/out --overwrite")
        assert len(json.loads(command("show disk/out --json").stdout)) == 3
    finally:
        subprocess.run(["umount", "--lazy", "disk"], check=True)
