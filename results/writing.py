"""A result folder while a driver fills it."""

import contextlib
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import filelock

from ..sim.errors import InputError
from .manifest import NAME, Manifest, read_manifest
from .outputs import nearest_existing
from .store import OUTCOMES, TRACE, Store, gaps

LOCK = "driver.lock"


@dataclass(frozen=True)
class OpenFolder:
    path: Path
    manifest: Manifest
    store: Store
    missing: list[range]  # the runs still to do

    def finish(self, caveats: list[str]) -> None:
        _delete_unfinished(self.store)
        if not gaps(self.store.whole_shards(OUTCOMES), self.manifest.runs):
            self.manifest.complete, self.manifest.caveats = True, caveats
            self.manifest.save(self.path)


def _delete_unfinished(store: Store) -> None:
    """A block's outcomes are renamed last, so a trace without them is left over from a driver that died."""
    outcomes = store.shards(OUTCOMES)
    finished = {shard.runs for shard in outcomes if shard.is_whole}
    for shard in outcomes + store.shards(TRACE):
        if not shard.is_whole or shard.runs not in finished:
            store.filesystem.delete_file(shard.path)


def _files(store: Store) -> list[str]:
    return [shard.path for shard in store.shards(OUTCOMES) + store.shards(TRACE)]


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(nearest_existing(folder)).free


def _check_may_write(path: Path, manifest: Manifest, store: Store, *, resume: bool, overwrite: bool) -> None:
    old = read_manifest(path) if (path / NAME).exists() else None
    is_elsewhere = old and old.store and old.store != manifest.store
    if overwrite or not (is_elsewhere or store.whole_shards(OUTCOMES) or Store.at(path).whole_shards(OUTCOMES)):
        return
    if old is None:
        raise InputError(
            f"{manifest.store or path}: it holds results with no manifest. Give --overwrite to replace them."
        )
    if not resume:
        choices = (
            "--overwrite to replace them" if old.complete else "--resume to finish them, --overwrite to replace them"
        )
        raise InputError(f"{path}: it already holds results. Give {choices}, or another --out.")
    if reason := old.difference(manifest):
        raise InputError(f"{path}: it cannot be resumed, because {reason}.")


def _check_space(path: Path, store: Store, needed: int, freed: int) -> None:
    if store.is_local and needed > (free := free_bytes(Path(store.root)) + freed):
        problem = f"the results would take about {needed / 1e9:,.2f} GB, and the disk has {free / 1e9:,.2f} GB free"
        raise InputError(f"{path}: {problem}. Make the sweep smaller, or choose another disk.")


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system releases the lock if the driver dies."""
    lock = filelock.FileLock(path / LOCK)
    try:
        path.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(f"{path}: another mobjsim is writing to this folder.") from None
    except OSError as error:
        raise InputError(f"{path}: the folder cannot be written: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def open_folder(
    path: Path, manifest: Manifest, store: Store, bytes_per_run: int, *, resume: bool, overwrite: bool
) -> Iterator[OpenFolder]:
    """Takes a folder for one driver. Nothing in it is touched until every check has passed."""
    if not path.exists():
        _check_space(path, store, 0 if store.shards(OUTCOMES) else bytes_per_run * manifest.runs, 0)
    with _locked(path):
        _check_may_write(path, manifest, store, resume=resume, overwrite=overwrite)
        doomed = _files(store) if overwrite else []
        missing = gaps([] if overwrite else store.whole_shards(OUTCOMES), manifest.runs)
        freed = sum(info.size for info in store.filesystem.get_file_info(doomed))
        _check_space(path, store, bytes_per_run * sum(map(len, missing)), freed)

        # In this order, a driver that dies leaves nothing that could pass for whole, or for another scenario's.
        if overwrite:
            (path / NAME).unlink(missing_ok=True)
            for place in store, Store.at(path):
                for file in _files(place):
                    place.filesystem.delete_file(file)
        manifest.save(path)
        _delete_unfinished(store)
        for part in (OUTCOMES, TRACE) if manifest.trace else (OUTCOMES,):
            store.prepare(part)
        yield OpenFolder(path, manifest, store, missing)
