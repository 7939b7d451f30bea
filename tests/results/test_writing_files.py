"""A file is written whole or not at all, and no other file is touched."""

import errno
import os
from pathlib import Path

import duckdb
import pytest
from full_disk import files_in, full_disk
from mobjsim.results.outputs import MARK, WriteError, check_unnamed, draft_of, write_files
from mobjsim.sim.errors import InputError

posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX's modes, links and pipes.")
LONGEST_NAME = pytest.param(
    f"{'n' * 251}.csv", marks=pytest.mark.skipif(os.name == "nt", reason="Windows limits a whole path to 260 letters.")
)


def export(name, rows=1):
    with duckdb.connect() as connection, draft_of(Path(name), duckdb.IOException) as draft:
        connection.sql(f"FROM range({rows})").write_csv(str(draft), use_tmp_file=True)


@pytest.mark.parametrize("name", ["b.csv", "~x.csv", "~/x.csv", "a 'b' [c].csv", LONGEST_NAME])
def test_a_library_writes_only_the_named_file(name, tmp_path):
    Path("tmp_b.csv").write_bytes(b"mine")
    export(name)
    export(name, 2)
    files = {path: content for path, content in files_in(tmp_path).items() if content}
    assert files == {"tmp_b.csv": b"mine", str(Path(name)): b"range\n0\n1\n"}


@pytest.mark.parametrize("name", ["old.csv", "new/folders/new.csv"])
def test_a_full_disk_leaves_everything_as_it_was(name, tmp_path):
    Path("old.csv").write_bytes(b"old")
    with pytest.raises(WriteError, match=rf"^{name}: it cannot be written: File too large\.$"), full_disk(1000):
        export(name, 10_000)
    with pytest.raises(WriteError, match=rf"^{name}: it cannot be written: File too large\.$"), full_disk(1000):
        write_files({Path("small"): b"fits", Path(name): bytes(2000)})
    assert files_in(tmp_path) == {"old.csv": b"old"}


def test_earlier_files_are_put_back_if_a_later_one_cannot_take_its_name(tmp_path, monkeypatch):
    def replace(draft, target):
        if target.name == "last":
            raise OSError(errno.ENOSPC, "full")
        os.replace(draft, target)  # noqa: PTH105

    Path("old").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(WriteError, match=r"^last: "):
        write_files(dict.fromkeys(map(Path, ["old", "new", "last"]), b"new"))
    assert files_in(tmp_path) == {"old": b"old"}


@posix_only
def test_links_and_modes_are_kept_and_a_pipe_is_refused():
    Path("private").touch(0o600)
    Path("link").symlink_to("private")
    write_files({Path("link"): b"new"})
    assert Path("link").is_symlink()
    assert (Path("private").read_bytes(), Path("private").stat().st_mode & 0o777) == (b"new", 0o600)
    os.mkfifo("pipe")
    with pytest.raises(InputError, match="a device or a pipe"):
        write_files({Path("pipe"): b"new"})


def test_a_name_that_the_user_did_not_give_must_be_free_or_ours():
    write_files({Path("ours"): f"<!-- {MARK} -->".encode(), Path("theirs"): b"mine"})
    check_unnamed(Path("free"))
    check_unnamed(Path("ours"))
    with pytest.raises(InputError, match=r"^theirs: it exists already"):
        check_unnamed(Path("theirs"))
