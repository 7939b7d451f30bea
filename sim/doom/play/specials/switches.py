"""The pictures of switches: Doom's P_ChangeSwitchTexture and its buttons. Play can tell only by their heights."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...state.specials import LiveWorld, Switch

BUTTONTIME = 35


@inlined
def _swap(switch: Switch) -> None:
    switch.height, switch.other_height = switch.other_height, switch.height


@kernel
def switch_height(world: LiveWorld, switch: Switch) -> int:
    """A button that has run out is seen to only here, so that it needs no turns."""
    if 0 < switch.button_tic <= world.tic:
        if switch.height != switch.button_height:
            _swap(switch)
        switch.button_tic = switch.button_height = 0
    return switch.height


@kernel
def press_switch(world: LiveWorld, line: int, is_repeatable: bool) -> None:
    """A press while the button is running swaps the picture again, and leaves the button alone."""
    index = world.live_lines[line].front_switch
    if index != NONE:
        switch = world.switches[index]
        height = switch_height(world, switch)
        _swap(switch)
        if is_repeatable and switch.button_tic == 0:
            switch.button_tic, switch.button_height = world.tic + BUTTONTIME, height
