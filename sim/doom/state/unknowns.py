"""What a world needs in order to end where something that is not simulated would first matter."""

from ...jit.structs import Constant, Flag, Int, struct


@struct
class UnknownLine(Constant):
    """What a line would do, in a port that cannot run it."""

    first: Int  # It would move the sectors in these rows of `World.affected_sectors`.
    end: Int
    barrier: Int  # Unless this is 0, it is the code of something on the line that a mobj meets by touching it.
    on_cross: Flag
    on_use: Flag
    on_touch: Flag
    for_players: Flag
    for_monsters: Flag
    for_missiles: Flag
    needs_front: Flag  # It does nothing for a mobj that comes from behind.
    ends_run: Flag  # It would teleport, end the level, or do something whose reach is not known.
