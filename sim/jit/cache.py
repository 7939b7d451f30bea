"""The folder of compiled programs. Each names the sources that it was compiled from, and is used only with those.

Numba's own cache would miss an edit to a callee in another file, and costs the import of numba in every run.
"""

import contextlib
import hashlib
import json
import logging
import os
import re
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

import filelock
import platformdirs

log = logging.getLogger("mobjsim")

KEPT_DAYS = 30
OBJECT, TRANSLATIONS, LOCK = ".o", ".ir", ".lock"
_OUR_NAME = re.compile(r"\w+(-[0-9a-f]{20}){1,2}\.(o|ir|lock)")
_CHECKSUM = hashlib.sha256().digest_size


def cache_folder() -> Path:
    return Path(os.environ.get("MOBJSIM_CACHE") or platformdirs.user_cache_dir("mobjsim"))


def hash_of(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _short(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def path_of(name: str, key: object, variant: object, ending: str) -> Path:
    return cache_folder() / f"{name}-{_short(key)}-{_short(variant)}{ending}"


def with_key(key: object, ending: str) -> list[Path]:
    """Lists the files that `path_of` named with this key, the most recently used first."""
    dated = []
    with contextlib.suppress(OSError):
        for path in cache_folder().glob(f"*-{_short(key)}-*{ending}"):
            with contextlib.suppress(OSError):
                dated.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(dated, reverse=True)]


def read(path: Path) -> bytes | None:
    """Gives nothing for a file that is damaged or half written, since loading it could crash the process."""
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[_CHECKSUM:]).digest() == stored[:_CHECKSUM]:
            return stored[_CHECKSUM:]
    return None


def write(path: Path, content: bytes) -> None:
    path.write_bytes(hashlib.sha256(content).digest() + content)


def find_object(key: str, sources: Mapping[str, str]) -> bytes | None:
    """Gives the object file that has this key, and was compiled only from files whose hashes are in `sources`."""
    for path in with_key(key, OBJECT):
        if content := read(path):
            line, _, code = content.partition(b"\n")
            header = json.loads(line) if line.startswith(b"{") else {}
            if header.get("key") == key and header["sources"].items() <= sources.items():
                with contextlib.suppress(OSError):
                    os.utime(path)
                return code
    return None


def keep_object(name: str, key: str, sources: Mapping[str, str], code: bytes) -> None:
    header = json.dumps({"key": key, "sources": sources}).encode()
    try:
        write(path_of(name, key, sources, OBJECT), header + b"\n" + code)
    except OSError as error:
        log.warning("The kernels cannot be kept in %s (%s). Set MOBJSIM_CACHE.", cache_folder(), error.strerror)


@contextlib.contextmanager
def only_compiler(name: str, key: str, sources: Mapping[str, str]) -> Iterator[None]:
    """Makes other processes wait for this one's result. Without a writable cache, each compiles for itself."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            cache_folder().mkdir(parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(path_of(name, key, sources, LOCK)))
        yield


def prune() -> None:
    """Deletes files that have not been used lately. The folder may be a user's own, so each must prove to be ours."""
    oldest = time.time() - KEPT_DAYS * 24 * 3600
    with contextlib.suppress(OSError):
        for path in cache_folder().iterdir():
            with contextlib.suppress(OSError):
                if _OUR_NAME.fullmatch(path.name) and (status := path.lstat()).st_mtime < oldest:
                    is_ours = status.st_size == 0 if path.suffix == LOCK else read(path) is not None
                    if is_ours:
                        path.unlink()
