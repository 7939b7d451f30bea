"""The most that a user's files may hold. Each limit is well above real use, and bounds time and memory."""

MEBIBYTE = 1 << 20

FILE_BYTES = 1024 * MEBIBYTE
UNPACKED_BYTES = 512 * MEBIBYTE  # of all that is taken from one archive
LUMP_BYTES = 128 * MEBIBYTE  # of one lump that is read, unpacked, or of all those of one name
LUMPS = 250_000  # in a WAD, or members in an archive
RECORDS = 1_000_000  # of each kind in a map: lines, sectors, things, segs and so on
BLOCK_ENTRIES = 4_000_000  # lists may overlap and lines may be long, so a small map can stand for any number


def too_large(limit: int) -> str:
    return f"it is larger than {limit // MEBIBYTE:,} MiB, which is the limit."


def too_many(what: str, limit: int) -> str:
    return f"it has more than {limit:,} {what}, which is the limit."
