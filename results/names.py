"""The names of columns and mobjs, as users give them and as SQL takes them."""

import re
from collections.abc import Collection, Iterable

import pyarrow as pa

from ..sim.errors import InputError, unknown


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def check_names(what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(unknown(what, name, known))


def numbers_in(schema: pa.Schema) -> list[str]:
    """Gives the columns that can be averaged."""
    return [field.name for field in schema if pa.types.is_primitive(field.type)]


def text_in(schema: pa.Schema) -> list[str]:
    return [field.name for field in schema if pa.types.is_string(field.type)]


def as_known(what: str, names: Iterable[str], known: Collection[str]) -> list[str]:
    """Spells each name as `known` does, and gives it once. Case is ignored, unless the name is known as it stands."""
    spellings = {name.lower(): name for name in known}
    found = list(dict.fromkeys(name if name in known else spellings.get(name.lower(), name) for name in names))
    check_names(what, found, known)
    return found


def check_text(*texts: str) -> None:
    """A command line can hold bytes that are not UTF-8, which DuckDB cannot take."""
    for text in texts:
        if re.search(r"[\ud800-\udfff]", text):
            raise InputError(f"{text!r} is not UTF-8 text.")
