"""The rules that act once, when a port loads a map."""

import enum
from dataclasses import dataclass


class FirstEntry(enum.Enum):
    """What becomes of the entry, nearly always 0, that starts each block's list of lines."""

    READ = enum.auto()
    SKIPPED = enum.auto()
    SKIPPED_IF_ALL_ZERO = enum.auto()


@dataclass(frozen=True)
class Loading:
    first_entry: FirstEntry = FirstEntry.READ
    has_control_lines: bool = False  # friction, conveyors, pushers and deep water, with their sector bits
    has_extended_triggers: bool = False  # Boom's further line types, the generalised ones included
    mends_two_sided_flag: bool = False  # on a line with no back side
    limits_friction: bool = False  # to 1, and the move factor to at least 32
    last_friction_line_wins: bool = False  # and a friction bit needs no line; otherwise the least friction wins
    has_blocking_flags: bool = False  # lines that stop only land monsters, or only players
    has_killing_sectors: bool = False
