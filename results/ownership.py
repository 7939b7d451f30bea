"""A store outside a result folder belongs to that folder, and holds a file that says so.

The file has the random `store_claim` of the folder's manifest, so the folder may be moved. It also has the folder's
path, by which a copy of the folder is told from the original.
"""

import contextlib
import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from ..sim.errors import InputError
from .manifest import NAME, Manifest, read_manifest
from .shards import Inventory
from .store import Store

OWNER = "mobjsim-owner.json"


@dataclass(frozen=True)
class Owner:
    folder: str
    claim: str | None


def owner_of(store: Store) -> Owner | None:
    if not store.has(OWNER):
        return None
    try:
        stored = json.loads(store.read_bytes(OWNER).to_pybytes())
        return Owner(str(stored["folder"]), str(stored["claim"]))
    except (ValueError, KeyError, TypeError, RecursionError):
        problem = "it is damaged, so the store's owner is unknown. Delete it, or choose another --store"
        raise InputError(f"{store.shown(OWNER)}: {problem}.") from None


def claim(store: Store, folder: Path, manifest: Manifest) -> None:
    if owner_of(store) != (owner := Owner(os.path.realpath(folder), manifest.store_claim)):
        store.write_bytes(OWNER, json.dumps(asdict(owner), indent=1).encode())


def is_at(owner: Owner, folder: Path) -> bool:
    return owner.folder == os.path.realpath(folder)


def _has_moved(owner: Owner) -> bool:
    with contextlib.suppress(InputError):
        return read_manifest(Path(owner.folder)).store_claim != owner.claim
    return True


def check_may_use(store: Store, folder: Path, manifest: Manifest, old: Manifest | None) -> None:
    """Refuses a store that is another folder's. No option overrides this, since the user has not named that folder."""
    remedy = "Give each sweep a --store of its own"
    if owner := owner_of(store):
        if owner.claim != manifest.store_claim or not (is_at(owner, folder) or _has_moved(owner)):
            whose = f"an earlier {owner.folder}" if is_at(owner, folder) else owner.folder
            raise InputError(
                f"{store.name}: it is the store of {whose}. {remedy}, or delete this one if it is unwanted."
            )
    elif store.has(NAME):
        raise InputError(f"{store.name}: it has a {NAME}, so it is a result folder or another program's. {remedy}.")
    elif (shards := store.shards()) and not (
        old and old.store == manifest.store and all(shard.identity == old.identity for shard in shards)
    ):
        raise InputError(f"{store.name}: it holds the rows of another sweep. {remedy}, or delete this one.")


def check_none_foreign(store: Store, inventory: Inventory) -> None:
    """A program that reads every Arrow file would mix such a file's rows with the folder's own."""
    if foreign := inventory.foreign:
        others = f" and the {len(foreign) - 1:,} others like it" * (len(foreign) > 1)
        problem = f"it does not belong to this folder's scenario. Move it{others} away, or run again with --overwrite"
        raise InputError(f"{store.shown(foreign[0].path)}: {problem}.")


def check_is_no_store(folder: Path) -> None:
    if owner := owner_of(Store.at(folder)):
        raise InputError(f"{folder}: it is the store of {owner.folder}. Choose another --out.")
