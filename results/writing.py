"""A result folder while a driver fills it."""

import contextlib
import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import filelock

from ..sim.errors import InputError
from . import ownership
from .manifest import NAME, DamagedManifestError, Manifest, read_manifest
from .outputs import WriteError, is_ours, made_folder, nearest_existing, write_failure
from .shards import OUTCOMES, Inventory, Shard, gaps
from .store import DamagedShardError, Store
from .summary import Summary, summarise

LOCK = "driver.lock"
REPORT, PLOT = "report.html", "plot.png"  # what `report` and `plot` write into the folder by default


@dataclass(frozen=True)
class OpenFolder:
    path: Path
    manifest: Manifest
    store: Store
    missing: list[range]  # the runs still to do
    kept: Summary  # of the runs that the folder had already

    def finish(self, caveats: list[str]) -> None:
        inventory = Inventory(self.store.shards(), self.manifest)
        _delete(self.store, inventory.leftovers)
        if lost := sum(map(len, gaps(inventory.finished, self.manifest.run_numbers))):
            raise OSError(f"{self.store.name}: the files of {lost:,} runs went missing while the sweep ran.")
        self.manifest.complete, self.manifest.caveats = True, caveats
        self.manifest.save(self.path)


def _delete(store: Store, shards: list[Shard]) -> None:
    store.delete(*(shard.path for shard in shards))


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(nearest_existing(folder)).free


def _check_space(store: Store, needed: int, freed: int) -> None:
    if store.is_local and needed > (free := free_bytes(Path(store.root)) + freed):
        problem = f"the results would take about {needed / 1e6:,.1f} MB, and the disk has {free / 1e6:,.1f} MB free"
        raise InputError(f"{store.name}: {problem}. Make the sweep smaller, or choose another disk.")


def _old_manifest(path: Path, manifest: Manifest, store: Store, *, overwrite: bool) -> Manifest | None:
    """Reads what the folder has, and gives the new manifest the folder's claim to its store."""
    old, claim = None, None
    try:
        if os.path.lexists(path / NAME):
            old = read_manifest(path)
            claim = old.store_claim
    except DamagedManifestError:
        if not overwrite:
            raise
        if (owner := ownership.owner_of(store)) and ownership.is_at(owner, path):
            claim = owner.claim
    manifest.store_claim = claim or (secrets.token_hex(8) if manifest.store else None)
    return old


def _check_may_continue(
    path: Path, manifest: Manifest, old: Manifest | None, shards: list[Shard], resume: bool
) -> None:
    """Without --overwrite, a folder must have no rows, or be resumed with the job that began it."""
    is_elsewhere = old and old.store and old.store != manifest.store
    if not (is_elsewhere or any(not shard.draft for shard in shards)):
        return
    if old is None:
        raise InputError(f"{path}: it holds results with no manifest. Give --overwrite to replace them.")
    reason = old.difference(manifest)
    if not resume:
        can_resume = not reason and gaps(Inventory(shards, old).finished, old.run_numbers)
        choices = f"{'--resume to finish them, ' * bool(can_resume)}--overwrite to replace them"
        raise InputError(f"{path}: it already holds results. Give {choices}, or another --out.")
    if reason:
        raise InputError(f"{path}: it cannot be resumed, because {reason}.")


def _intact(store: Store, inventory: Inventory) -> tuple[list[Shard], Summary]:
    """Reads every file, and gives those of the runs that need not be done again."""
    intact, summary = [], Summary()
    for outcomes in inventory.finished:
        with contextlib.suppress(DamagedShardError):
            trace = inventory.traces.get(outcomes.runs, [])
            for piece in trace:
                store.read(piece)
            summary.add(summarise(store.read(outcomes)))
            intact += [outcomes, *trace]
    return intact, summary


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system releases the lock if the driver dies. Taking it would empty a user's file of that name."""
    place, is_new = path / LOCK, not os.path.lexists(path / LOCK)
    if not is_new and (place.is_symlink() or not place.is_file() or place.stat().st_size):
        raise InputError(f"{place}: mobjsim needs this name for its lock. Move it away, or choose another --out.")
    lock = filelock.FileLock(place)
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(made_folder(path))
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise InputError(f"{path}: another mobjsim is writing to this folder.") from None
        except OSError as error:
            raise write_failure(path, error) from None
        try:
            yield
        except Exception:
            if is_new:
                with contextlib.suppress(OSError):
                    place.unlink()
            raise
        finally:
            lock.release()


@contextlib.contextmanager
def _tidied_on_failure(path: Path, store: Store) -> Iterator[None]:
    """Deletes the drafts. If a new sweep fails before its first rows, its manifest and its claim go too."""
    is_new = not os.path.lexists(path / NAME)
    try:
        yield
    except Exception:
        with contextlib.suppress(OSError, InputError):
            shards = store.shards()
            _delete(store, [shard for shard in shards if shard.draft])
            if is_new and all(shard.draft for shard in shards):
                store.delete(ownership.OWNER)
                (path / NAME).unlink(missing_ok=True)
        raise


@contextlib.contextmanager
def open_folder(
    path: Path, manifest: Manifest, store: Store, bytes_per_run: int, *, resume: bool, overwrite: bool
) -> Iterator[OpenFolder]:
    """Takes a folder for one driver. Nothing in it is touched until every check has passed."""
    own = Store.at(path)
    with _locked(path):
        ownership.check_is_no_store(path)
        old = _old_manifest(path, manifest, store, overwrite=overwrite)
        if manifest.store:
            ownership.check_may_use(store, path, manifest, old)
        sizes, strays = store.sizes(), own.shards() if manifest.store else []
        intact, kept = [], Summary()
        if not overwrite:
            _check_may_continue(path, manifest, old, [*sizes, *strays], resume)
            ownership.check_none_foreign(store, inventory := Inventory(sizes, manifest))
            intact, kept = _intact(store, inventory)
        missing = gaps([shard for shard in intact if shard.part == OUTCOMES], manifest.run_numbers)
        doomed = list(sizes.keys() - intact)
        _check_space(store, bytes_per_run * sum(map(len, missing)), sum(sizes[shard] for shard in doomed))

        def clear() -> None:
            for figure in (path / REPORT, path / PLOT) if missing else ():
                if is_ours(figure):
                    figure.unlink()
            _delete(store, doomed)
            _delete(own, strays if overwrite else [])

        with store.prepared(OUTCOMES, *manifest.parts_in_pieces), _tidied_on_failure(path, store):
            try:
                manifest.save(path)  # This comes first, so that the old rows stay if nothing can be written.
            except WriteError as error:
                if error.errno not in (errno.ENOSPC, errno.EDQUOT) or not (store.is_local and doomed):
                    raise
                clear()  # The check of space has counted on the room that they take.
                manifest.save(path)
            if manifest.store:
                ownership.claim(store, path, manifest)
            clear()
            yield OpenFolder(path, manifest, store, missing, kept)
