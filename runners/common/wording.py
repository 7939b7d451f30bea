"""Lists that stay short in a sentence."""

from collections.abc import Sequence

from ...sim.errors import listing

MOST_NAMED = 8


def some_of(items: Sequence[object]) -> str:
    left_out = len(items) - MOST_NAMED + 1
    return listing(items if left_out <= 1 else [*items[:-left_out], f"{left_out:,} more"])


def numbered(what: str, numbers: Sequence[int]) -> str:
    return f"{what}{'s' * (len(numbers) > 1)} {some_of(numbers)}"
