"""Starting a player where it has room."""

import math

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.hashing import mixed, seeded
from ..state import ROUNDING, SKIN, Player
from .contacts import body_of, height_of, lean_of_overlap, way_out
from .faces import covers, entries_near, height_at
from .ground import NOTHING, find_ground
from .others import deepest_player_overlap, show_to_others
from .vertical import LEAST_LEAN

MOST_LIFTS = 256
MOST_DRAWS = 1000
SCATTERING = 1 << 31  # This keeps the draws of places apart from those of body parts.
OFF_THE_SEAMS = 0.13 * SKIN, 0.07 * SKIN  # A point on the edge between two faces would be under both.


@kernel
def _look_up(player: Player, z: float) -> tuple[float, bool]:
    """Gives the height of the next face straight above the feet, and whether they are inside something.

    A mesh may be a room seen from within, so a player whose z was given never counts as inside a mesh.
    """
    x, y, level = player.x + OFF_THE_SEAMS[0], player.y + OFF_THE_SEAMS[1], player.level
    nearest, exits, low = math.inf, 0, max(z + ROUNDING, level.low - SKIN)
    while low < level.high:
        high = low + player.rules.height
        for grid in level.grids:
            for entry in entries_near(grid, x, y, low):
                face = grid.faces[entry.face]
                height = min(max(height_at(face, x, y), face.low), face.high)
                if low < height <= high and covers(face, x, y):
                    nearest = min(nearest, height)
                    exits += face.facing * (face.is_of_solid or player.setup.z == NOTHING)
        low = high
    return nearest, exits > 0


@kernel
def _settle(player: Player) -> bool:
    """Lifts the feet on to any ground that they are in, and the body out of a wall that it only grazes."""
    for _ in range(MOST_LIFTS):
        ground = find_ground(player, player.z, player.z + player.rules.step_height)
        if ground.z <= player.z:
            break
        player.z = ground.z
    body = body_of(player, player.z, player.z)
    push, lean = way_out(player, body, player.rules.radius), lean_of_overlap(player, body, True)
    if push.x == math.inf:
        return False
    player.x, player.y = player.x + push.x, player.y + push.y
    ground = find_ground(player, player.z - ROUNDING, player.z + ROUNDING)
    player.is_on_ground = ground.z != NOTHING and player.momz <= 0
    player.is_sliding = ground.z == NOTHING and lean > LEAST_LEAN
    player.slope_x, player.slope_y = ground.slope_x, ground.slope_y
    return True


@kernel
def _find_room(player: Player) -> None:
    for _ in range(MOST_LIFTS):
        above, is_inside = _look_up(player, player.z)
        if not is_inside and _settle(player):
            return
        player.z = above if above < math.inf else player.z + player.rules.stride
    player.z = player.level.high
    _settle(player)


@kernel
def cost_of_placing(player: Player) -> int:
    """Counts in strides. Placing looks up through the whole level, one body's height at a time."""
    return 1 + math.ceil(max(player.level.high - player.level.low, 0.0) / player.rules.height)


@kernel
def _stand_at(player: Player, x: float, y: float) -> bool:
    """Gives False if the player was given no z and has nothing to stand on there."""
    player.x, player.y, player.z = x, y, max(player.setup.z, player.level.floor)
    if player.z == NOTHING:
        player.z, _ = _look_up(player, NOTHING)
        if player.z == math.inf:
            return False
    _find_room(player)
    return True


@inlined
def _stand_in_grid(player: Player) -> bool:
    setup, member = player.setup, player.label - player.setup.label
    rows = (setup.count + setup.columns - 1) // setup.columns
    east, north = member % setup.columns - (setup.columns - 1) / 2, member // setup.columns - (rows - 1) / 2
    return _stand_at(player, setup.x + east * setup.spacing, setup.y + north * setup.spacing)


@inlined
def _scatter(player: Player) -> bool:
    """Draws places until one has ground and is clear of the players that have been placed."""
    setup = player.setup
    word = mixed(mixed(seeded(setup.seed), SCATTERING), player.label)
    for draw in range(MOST_DRAWS):
        east, north = mixed(word, 2 * draw) / 2**32 - 0.5, mixed(word, 2 * draw + 1) / 2**32 - 0.5
        if _stand_at(player, setup.x + east * setup.width, setup.y + north * setup.depth):
            if deepest_player_overlap(player, body_of(player, player.z, player.z)).width == 0:
                return True
    return False


@kernel
def place(player: Player) -> bool:
    """Starts a player whose state is all zeros. Gives False if no place is found for it."""
    setup = player.setup
    player.momx, player.momy, player.momz = setup.momx, setup.momy, setup.momz
    player.angle, player.cosine, player.sine, player.health = setup.angle, setup.cosine, setup.sine, setup.health
    player.next_step, player.goal_tic, player.body_part = setup.first_step, NONE, NONE
    player.is_crouched = setup.first_step < setup.end_step and player.steps[setup.first_step].crouch
    if not (_stand_in_grid(player) if setup.columns > 0 else _scatter(player)):
        return False
    player.take_off_z = player.peak_z = player.top_z = player.z
    player.last_jump_tic = 0 if player.is_on_ground else NONE
    player.is_placed, player.meets_players = True, player.rules.players_collide
    if len(player.presences) > 0:
        show_to_others(player, height_of(player))
    return True
