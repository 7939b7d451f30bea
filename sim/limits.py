"""The most that a user's files may hold. Each limit is well above real use, and bounds time and memory."""

from .errors import InputError

MEBIBYTE = 1 << 20

FILE_BYTES = 1024 * MEBIBYTE  # and of a map's lumps together, as they may share bytes
UNPACKED_BYTES = 512 * MEBIBYTE  # of the WADs in one archive
LUMP_BYTES = 128 * MEBIBYTE  # of a TEXTMAP, or of unpacked nodes
TEXT_BYTES = 16 * MEBIBYTE  # of a scenario, or of all the lumps of one name, such as DEHACKED
LUMPS = 250_000  # in a WAD or an archive
RECORDS = 1_000_000  # of each kind in a map: lines, sectors, things and so on
SEGS = 4_000_000  # in a single lump of nodes, or in built ones
DEMO_TICS = 10_000_000  # This is 79 hours of play.
BLOCK_ENTRIES = 4_000_000  # lists may overlap and lines may be long, so a small map can stand for any number


def check_size(where: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"{where}: it is larger than the limit of {limit // MEBIBYTE:,} MiB.")


def check_count(where: str, what: str, count: int, limit: int) -> None:
    if count > limit:
        raise InputError(f"{where}: it has more than the limit of {limit:,} {what}.")
