"""What Python can call."""

from .families import FAMILIES
from .reporting import write_outcomes, write_states
from .scheduler import advance
from .startup import start

__all__ = ["ENTRIES", "FAMILIES"]

ENTRIES = {f"mobjsim_{entry.__name__}": entry for entry in (start, advance, write_outcomes, write_states)}
