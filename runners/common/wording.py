"""Names and lists, as commands read and print them."""

from collections.abc import Collection, Sequence

from ...sim.errors import InputError, listing, unknown

MOST_NAMED = 8


def some_of(items: Sequence[object]) -> str:
    """Lists the items in words. A long list ends in a count of the rest."""
    left_out = len(items) - MOST_NAMED + 1
    return listing(items if left_out <= 1 else [*items[:-left_out], f"{left_out:,} more"])


def numbered(what: str, numbers: Sequence[int]) -> str:
    return f"{what}{'s' * (len(numbers) > 1)} {some_of(numbers)}"


def known_name(where: str, what: str, name: str, known: Collection[str]) -> str:
    """Gives the name as `known` spells it. Case is ignored, unless the name is known as it stands."""
    found = name if name in known else next((one for one in known if one.lower() == name.lower()), None)
    if found is None:
        raise InputError(f"{where}: {unknown(what, name, known)}")
    return found
