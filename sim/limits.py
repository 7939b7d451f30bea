"""The most that a user's files may hold. Each limit is well above real use, and bounds time and memory."""

from .errors import InputError

MEBIBYTE = 1 << 20

FILE_BYTES = 1024 * MEBIBYTE  # This also bounds a map's lumps together, since lumps may share bytes of the file.
UNPACKED_BYTES = 512 * MEBIBYTE  # This bounds the WADs in one archive, once they are unpacked.
LUMP_BYTES = 128 * MEBIBYTE  # This bounds a TEXTMAP, and compressed nodes once they are unpacked.
TEXT_BYTES = 16 * MEBIBYTE  # This bounds a scenario, and all the lumps of one name, such as DEHACKED.
LUMPS = 250_000  # A WAD or an archive may hold this many.
RECORDS = 1_000_000  # A map may have this many lines, this many sectors, this many things, and so on.
SEGS = 4_000_000  # This bounds both extended nodes and the nodes that mobjsim builds.
DEMO_TICS = 10_000_000  # This is 79 hours of play.
BLOCK_ENTRIES = 4_000_000  # A blockmap's lists may overlap, so its size in bytes does not bound their total length.


def check_size(where: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"{where}: it is larger than the limit of {limit // MEBIBYTE:,} MiB.")


def check_count(where: str, what: str, count: int, limit: int) -> None:
    if count > limit:
        raise InputError(f"{where}: it has more than the limit of {limit:,} {what}.")
