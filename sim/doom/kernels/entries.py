"""What Python can call."""

from .reporting import write_outcomes, write_states
from .scheduler import advance
from .startup import start

ENTRIES = {f"mobjsim_{entry.__name__}": entry for entry in (start, advance, write_outcomes, write_states)}
