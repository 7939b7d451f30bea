"""What `lomm` adds to the records of a search."""

from ...jit.structs import Long, Real, Ref, Table, struct
from ...search.records import Search
from ..state import Command, Group

UNITS_IN_A_METRE = 40.0  # A guided search sizes its cells for a player who is 32 units wide.


@struct
class LommSearch(Search):
    group: Ref[Group]
    advance: Long  # This is the address of the entry point.
    judged: Long  # This is the label whose row is judged.
    forwards: Table[Real]
    sides: Table[Real]
    turns: Table[Command]
    buttons: Table[Command]
