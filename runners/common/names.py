"""The names that a command's options give."""

from collections.abc import Collection

from ...results.names import as_known
from ...sim.errors import InputError


def known_name(option: str, what: str, name: str, known: Collection[str]) -> str:
    """Gives the name as `known` spells it, in whatever case it was typed. A complaint names the option."""
    try:
        return as_known(what, [name], known)[0]
    except InputError as error:
        raise InputError(f"{option}: {error}") from None
