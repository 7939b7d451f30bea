"""What every family has: the entry points that Python calls, the table of actions, and the short cuts."""

from ..fast.parts import SHORT_CUTS
from ..fast.scenery import find_scenery
from ..fast.scheduler import advance, start
from ..observe.checksums import advance_with_checksums
from ..observe.copies import copy_worlds, hash_scenery, hash_worlds
from ..observe.rows import write_outcomes, write_trace
from ..play.actions import run_action
from ..play.states import call_action

ENTRIES = {
    f"mobjsim_{entry.__name__}": entry
    for entry in (start, advance, write_outcomes, write_trace, find_scenery, hash_scenery, copy_worlds, hash_worlds)
}
GAME_ENTRIES = ENTRIES | {"mobjsim_advance_with_checksums": advance_with_checksums}
COMMON_PARTS = {call_action: run_action, **SHORT_CUTS}
