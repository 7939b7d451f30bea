"""The parts that Strife replaces."""

from ....jit.family import Family
from ...fast.simd_pack import pack_controls
from ...play.actions import run_other_action
from ...play.combat.damage import become_corpse
from ...play.map.check_things import check_thing
from ...play.movement.z_movement import apply_momz, land, move_vertically
from ...play.player.think import move_player
from ..common import COMMON_PARTS
from ..shared.actions import run_raven_or_strife_action
from .player import become_flat_corpse, jump_when_view_is_still, land_with_a_jolt, pack_with_still_view
from .thing_heights import apply_momz_among_things, check_thing_if_level, move_vertically_unless_hovering

FAMILY = Family(
    "strife",
    {
        **COMMON_PARTS,
        move_player: jump_when_view_is_still,
        pack_controls: pack_with_still_view,
        land: land_with_a_jolt,
        become_corpse: become_flat_corpse,
        check_thing: check_thing_if_level,
        move_vertically: move_vertically_unless_hovering,
        apply_momz: apply_momz_among_things,
        run_other_action: run_raven_or_strife_action,
    },
)
