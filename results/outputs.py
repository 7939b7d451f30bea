"""The one way to write a file.

A file is written as a draft, in a private folder beside it, and takes its name only when it is whole. So a failure
leaves the old file as it was and nothing new, and a library's own temporary files cannot land on a user's.

Use `write_files` for bytes, and `draft_of` for a library that wants a path. Before the work starts, call
`check_output`. If the user did not give the file's name, call `check_unnamed` too.
"""

import contextlib
import errno
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ..sim.errors import InputError, listing

MARK = "Written by mobjsim"  # A file that has this near its start, in a comment or in its metadata, is ours.
MARK_WITHIN = 1024  # bytes
SCRATCH_PREFIX = ".mobjsim-"
_BAD_PLACE = {errno.EACCES, errno.EPERM, errno.EROFS, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG}


class WriteError(OSError):
    """A file could not be written, though its name was good: the disk is full, say. It takes an errno and a message."""

    def __str__(self) -> str:
        return str(self.strerror)


def write_failure(path: object, error: Exception) -> InputError | WriteError:
    """Gives the error to raise in place of the system's or a library's. Its message names the file."""
    named = (code for code in errno.errorcode if f": {os.strerror(code)}" in str(error))  # DuckDB gives only the text.
    code = getattr(error, "errno", None) or max(named, key=lambda code: len(os.strerror(code)), default=None)
    reason = os.strerror(code) if code else str(error).partition("\n")[0].rstrip(".")
    message = f"{path}: it cannot be written: {reason}."
    return InputError(message) if code in _BAD_PLACE else WriteError(code, message)


def nearest_existing(path: Path) -> Path:
    return next(place for place in (path, *path.absolute().parents) if os.path.exists(place))  # noqa: PTH110  Path's can raise


def _target(path: Path) -> Path:
    """Gives the absolute path of the file to replace. A symbolic link is followed, so that it stays a link."""
    target = Path(os.path.realpath(path))
    place = nearest_existing(target)
    if place == target and not target.is_file():
        raise InputError(f"{path}: it is {'a folder' if target.is_dir() else 'a device or a pipe'}, not a file.")
    folder = target.parent if place == target else place
    if not (folder.is_dir() and os.access(folder, os.W_OK) and os.access(place, os.W_OK)):
        raise InputError(f"{path}: it cannot be written. Check that it is in a folder where you may write.")
    return target


def check_output(path: Path, endings: Sequence[str], inputs: Iterable[Path] = ()) -> None:
    """The file may exist, and is then replaced, unless it is one of the `inputs` under any name."""
    if path.suffix.lower() not in endings:
        raise InputError(f"{path}: the name should end in {listing(endings, 'or')}.")
    target = _target(path)
    if nearest_existing(target) == target and any(one.exists() and one.samefile(target) for one in inputs):
        raise InputError(f"{path}: it is one of this command's inputs, and would be overwritten. Choose another name.")


def is_ours(path: Path) -> bool:
    """Says whether this is a plain file with `MARK` near its start, or a report, which its title marks too."""
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(MARK_WITHIN)
    return MARK.encode() in start or b": a mobjsim report</title>" in start


def check_unnamed(path: Path, advice: str = "Name a file with --out.") -> None:
    """A name that mobjsim chose, such as a default, must be free, or hold a file that mobjsim wrote."""
    if os.path.lexists(path) and not is_ours(path):
        raise InputError(f"{path}: it exists already, and nothing shows that mobjsim wrote it. {advice}")


@contextlib.contextmanager
def made_folder(folder: Path) -> Iterator[None]:
    """Makes a folder and its parents. After a failure, those that it made are removed again if they are empty."""
    new = [one for one in (folder, *folder.parents) if not os.path.lexists(one)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        for one in new:
            with contextlib.suppress(OSError):
                one.rmdir()
        raise


@contextlib.contextmanager
def _blamed(path: Path, failures: tuple[type[Exception], ...] = ()) -> Iterator[None]:
    try:
        yield
    except WriteError:
        raise
    except (OSError, *failures) as error:
        raise write_failure(path, error) from None


class _Draft:
    """One file on its way to its name. Its private folder is removed when `stack` closes."""

    def __init__(self, path: Path, stack: contextlib.ExitStack) -> None:
        self.path, self.target = path, _target(path)
        with _blamed(path):
            stack.enter_context(made_folder(self.target.parent))
            scratch = tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=self.target.parent)
            self.file = Path(stack.enter_context(scratch), f"draft{path.suffix}")
        self.old = self.file.with_name("old")

    def make_ready(self, *, keeps_old: bool) -> None:
        with _blamed(self.path):
            with self.file.open("rb+") as file:
                os.fsync(file.fileno())  # Some file systems report a full disk only now.
            if self.target.exists():
                shutil.copymode(self.target, self.file)
                if keeps_old:
                    shutil.copy2(self.target, self.old)

    def undo(self) -> None:
        if self.old.exists():
            self.old.replace(self.target)
        else:
            self.target.unlink()


def _commit(drafts: Sequence[_Draft]) -> None:
    """Renames all the drafts, or none. The last rename is never undone, so its old file needs no copy."""
    for draft in drafts:
        draft.make_ready(keeps_old=draft is not drafts[-1])
    with contextlib.ExitStack() as undoing:
        for draft in drafts:
            with _blamed(draft.path):
                draft.file.replace(draft.target)
            if draft is not drafts[-1]:
                undoing.callback(draft.undo)
        undoing.pop_all()


@contextlib.contextmanager
def draft_of(path: Path, *failures: type[Exception]) -> Iterator[Path]:
    """Gives an absolute path, with the same ending, for a library to write. It replaces `path` when the block ends.

    `failures` are the exceptions besides `OSError` by which the library says that it could not write, such as
    `duckdb.IOException`. They become a `WriteError` that names `path`.
    """
    with contextlib.ExitStack() as stack:
        draft = _Draft(path, stack)
        with _blamed(path, failures):
            yield draft.file
        _commit([draft])


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Writes all of these files, or none of them."""
    with contextlib.ExitStack() as stack:
        drafts = [_Draft(path, stack) for path in contents]
        for draft in drafts:
            with _blamed(draft.path):
                draft.file.write_bytes(contents[draft.path])
        _commit(drafts)
