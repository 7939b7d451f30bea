"""The player, apart from its mobj."""

from ...jit.structs import Flag, Int, struct
from .script import Command

BT_ATTACK, BT_USE, BT_CHANGE, BT_SPECIAL = 1, 2, 4, 128


@struct
class Player(Command):
    """The engine's player_t. It starts with its present command."""

    mobj: Int
    next_step: Int  # These two are rows of `World.steps`.
    end_step: Int
    next_step_tic: Int
    attacker: Int  # This is the source of its last damage.
    viewz: Int  # The view's fields are kept only if `Setup.needs_view`.
    viewheight: Int
    deltaviewheight: Int
    bob_momx: Int  # From MBF on, the view bobs by a momentum of its own.
    bob_momy: Int
    flyheight: Int  # This is its momz in the next tic of flight, in whole units.
    jump_tic: Int  # It may jump again from this tic.
    thaw_tic: Int  # It obeys its command from this tic.
    is_dead: Flag
    onground: Flag  # It was on the ground when its command was read.
    usedown: Flag
    has_wings: Flag
    owes_stop: Flag  # Its next command clears the momz of its flight.
    is_jumping: Flag  # It has not landed since it jumped, or has not let go of the key where that is needed.
    had_footing: Flag  # It stood on something at its previous command.
