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
    """The columns that can be averaged."""
    return [field.name for field in schema if pa.types.is_primitive(field.type)]


def with_quoted_keys(expression: str, columns: list[str]) -> str:
    """Lets `floor.length > 100` be written as it is. SQL would take the dot for a table's."""
    token = re.compile(r"""'[^']*'|"[^"]*"|[A-Za-z_][\w.]*""")
    return token.sub(lambda found: quoted(found[0]) if found[0] in columns else found[0], expression)
