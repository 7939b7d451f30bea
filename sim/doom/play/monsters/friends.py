"""How MBF's friends and their enemies find, help and avoid one another."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...fixed import FRACUNIT
from ...info.doom import MT
from ...state.flags import MF_FRIEND, MF_JUSTHIT
from ...state.game import ENEMIES, FRIENDS, GameWorld
from ...state.game_info import WPF_FLEEMELEE
from ...state.info import S_NULL
from ...state.mobj import Mobj
from ..combat.damage import BASETHRESHOLD
from ..combat.shots import aim_line_attack
from ..fixed_math import angle_to, distance_to
from ..map.blockmap_lines import column_of, row_of
from ..map.blockmap_things import FAR, NEWEST, Footprint, next_after, next_in_block
from ..random import Pr, p_random
from ..spawn import are_friends, info_of, is_friend
from ..states import set_mobj_state
from .look import is_visible
from .new_chase_dir import ceiling_threat, is_on_lift
from .sides import is_fighter, join_side, rotate_side, side_of

RINGS = 4  # A search reads so many rings of blocks round the looker's own.
JUMPING_RANGE = 144 * FRACUNIT


@inlined
def _is_left_to_another(world: GameWorld, looker: Mobj, candidate: Mobj) -> bool:
    """A monster that is locked in a fight with a healthy opponent is often passed over."""
    if candidate.target == NONE or world.mobjs[candidate.target].target != candidate.index:
        return False
    opponent = world.mobjs[candidate.target]
    if p_random(world, looker, Pr.skiptarget) <= 100 or is_friend(opponent) == is_friend(candidate):
        return False
    return 2 * opponent.health >= info_of(world, opponent).spawnhealth


@kernel
def _takes_as_target(world: GameWorld, looker: Mobj, candidate: Mobj, all_around: bool) -> bool:
    """MBF's PIT_FindTarget."""
    if is_friend(candidate) == is_friend(looker) or not is_fighter(candidate):
        return False
    if _is_left_to_another(world, looker, candidate) or not is_visible(world, looker, candidate, all_around):
        return False
    looker.lastenemy, looker.target = looker.target, candidate.index
    join_side(world, candidate, False)
    return True


@kernel
def _finds_in_block(world: GameWorld, looker: Mobj, column: int, row: int, all_around: bool) -> bool:
    everywhere = Footprint(NONE, looker.x, looker.y, FAR)
    index = next_in_block(world, column, row, NEWEST, everywhere)
    while index != NONE:
        if _takes_as_target(world, looker, world.mobjs[index], all_around):
            return True
        index = next_after(world, index, everywhere)
    return False


@inlined
def _finds_nearby(world: GameWorld, looker: Mobj, all_around: bool) -> bool:
    column, row = column_of(world, looker.x), row_of(world, looker.y)
    if _finds_in_block(world, looker, column, row, all_around):
        return True
    for ring in range(1, RINGS + 1):
        for along in range(1 - ring, ring):
            for across in -ring, ring:
                if _finds_in_block(world, looker, column + along, row + across, all_around):
                    return True
        for along in range(ring, -ring - 1, -1):
            for across in -ring, ring:
                if _finds_in_block(world, looker, column + across, row + along, all_around):
                    return True
    return False


@kernel
def search_other_side(world: GameWorld, looker: Mobj, all_around: bool) -> bool:
    """MBF's P_LookForMonsters, after the last enemy."""
    side = ENEMIES if is_friend(looker) else FRIENDS
    index = world.side_lists.first[side]
    if index == NONE:
        return False
    has_only_player = side == FRIENDS and not world.game_state.has_had_friend
    if not has_only_player and _finds_nearby(world, looker, all_around):
        return True
    for _ in range(15 + (p_random(world, looker, Pr.friends) & 31)):
        if index == NONE:
            return False
        if _takes_as_target(world, looker, world.mobjs[index], all_around):
            return True
        index = world.side_links[index].next
    if index != NONE:
        rotate_side(world, side, index)
    return False


@kernel
def take_player_as_leader(world: GameWorld, friend: Mobj) -> bool:
    for player in world.players:
        if not player.is_dead:
            friend.target = player.mobj
            if info_of(world, friend).missilestate != S_NULL:
                set_mobj_state(world, friend, info_of(world, friend).seestate)
                friend.flags &= ~MF_JUSTHIT
            return True
    return False


@kernel
def attack_friends_attacker(world: GameWorld, mobj: Mobj) -> bool:
    """MBF's P_HelpFriend."""
    if not world.rules.help_friends or 3 * mobj.health < info_of(world, mobj).spawnhealth:
        return False
    index = world.side_lists.first[side_of(mobj)]
    while index != NONE:
        other = world.mobjs[index]
        if 2 * other.health >= info_of(world, other).spawnhealth:
            if p_random(world, mobj, Pr.helpfriend) < 180:
                return False
        elif other.flags & MF_JUSTHIT and other.target != NONE and other.target != mobj.target:
            if _takes_as_target(world, mobj, world.mobjs[other.target], True):
                mobj.threshold = BASETHRESHOLD
                return True
        index = world.side_links[index].next
    return False


@kernel
def hit_friend(world: GameWorld, mobj: Mobj) -> bool:
    """MBF's P_HitFriend. Says whether another friend is in a friend's line of fire."""
    if not mobj.flags & MF_FRIEND or mobj.target == NONE:
        return False
    target = world.mobjs[mobj.target]
    aim_line_attack(world, mobj, angle_to(world, mobj, target), distance_to(world, mobj, target), False)
    found = world.scratch.linetarget
    return found != NONE and found != mobj.target and is_friend(world.mobjs[found])


@inlined
def _threatens_melee(world: GameWorld, target: Mobj, distance: int) -> bool:
    info = info_of(world, target)
    if info.missilestate == S_NULL and distance < 2 * info.meleerange:
        return True
    if target.player == NONE or distance >= 3 * info.meleerange:
        return False
    return world.weapons[world.players[target.player].readyweapon].flags & WPF_FLEEMELEE != 0


@kernel
def makes_room_or_backs_off(world: GameWorld, mobj: Mobj, target: Mobj) -> bool:
    """This is from MBF's P_NewChaseDir. The option monster_backing allows the second of the two."""
    distance = distance_to(world, mobj, target)
    if are_friends(mobj, target):
        is_near = distance < world.rules.friend_distance << 16
        return is_near and not is_on_lift(world, target) and ceiling_threat(world, mobj) == 0
    if not (world.rules.monster_backing and target.health > 0 and is_friend(mobj) != is_friend(target)):
        return False
    if (
        info_of(world, mobj).missilestate == S_NULL
        or mobj.type == MT.SKULL
        or not _threatens_melee(world, target, distance)
    ):
        return False
    mobj.strafecount = p_random(world, mobj, Pr.enemystrafe) & 15
    return True


@inlined
def dog_jumps(world: GameWorld, mobj: Mobj) -> bool:
    """This is from MBF's P_SmartMove."""
    is_dog = mobj.type == MT.DOGS or (mobj.type == world.game.helper_type and mobj.flags & MF_FRIEND != 0)
    if not (is_dog and world.rules.dog_jumping and mobj.target != NONE):
        return False
    target = world.mobjs[mobj.target]
    is_near = is_friend(target) == is_friend(mobj) and distance_to(world, mobj, target) < JUMPING_RANGE
    return is_near and p_random(world, mobj, Pr.dropoff) < 235
