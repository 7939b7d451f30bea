"""Rules and kinds as kernels see them. Lengths are 16.16."""

import enum

from ...jit.structs import Flag, Int, Single, Struct, Switch, struct

GRAVITY_SCALE = 81.92  # from a `level_gravity` of 800 to a `gravity` of 1 in 16.16


@struct
class Rules(Struct):
    """How one world behaves. Every field is one word, so that an event can set any by its position."""

    base_friction: Int  # of ordinary floor
    base_move_factor: Int  # of ordinary floor
    stop_speed: Int  # below which coasting ends
    gravity: Int  # momz lost in a tic
    air_friction: Int  # of a player
    air_thrust: Int  # of a player, whatever the size and sign of its command
    air_control: Int  # the share of its thrust that a player has in the air
    air_drag: Int  # the share of its momentum that it loses there, by the rules of the ground
    level_gravity: Single  # which a sector's own gravity multiplies
    gravity_percentage: Int  # replaces the level's gravity and scales a sector's own, or NONE
    air_movement: Int  # 64ths of the move factor in the air
    command_scale: Single
    jump_speed: Int
    float_speed: Int
    missile_step_height: Int  # in flight
    deepest_drop: Int  # that a ledge lets a monster over
    pickup_depth: Int  # how far below its feet a player reaches
    frozen_tics: Int  # The player ignores its input for this many tics at the start of a level. Only ZDoom has any.
    bob_cycle: Int  # fine angles that the view's bob turns through in 20 tics

    # The player
    jumping_is_allowed: Switch
    lift_ends_in_a_stop: Switch  # otherwise a flyer's last rise dies away
    players_start_askew: Switch
    dolls_heed_keys: Switch  # a voodoo doll is not stopped while the player holds a key
    scrolled_dolls_heed_keys: Switch

    # Floors
    players_store_friction: Switch  # only players feel floors, and a tic late
    friction_is_looked_up: Switch  # every mobj feels the floor that it is on
    variable_friction: Switch  # off: every floor is ordinary
    friction_is_suspended: Switch  # the same, by a switch of its own
    old_sector_types_have_friction: Switch
    slow_start_below: Int  # the move factor under which mud's thrust doubles at each of three speeds
    water_has_friction: Switch
    blocked_players_get_base_friction: Switch
    walkers_feel_friction: Switch
    walkers_gain_momentum: Switch  # on every floor
    walkers_follow_model: Switch  # they feel friction if the next rule says so
    model_has_walking_friction: Switch
    ice_steps_are_half_undone: Switch  # only x and y are put back
    floor_flat_is_remembered: Switch  # from the last move; otherwise the sector at the centre decides

    # Walls and ledges
    splits_negative_moves: Switch
    slides_are_skewed: Switch  # by 10 raw angle units, on oblique walls
    slides_retry_unturned: Switch  # the second round has the rest of the move as it was
    walls_can_be_run: Switch  # by a player, whose speed is then capped
    barred_lines_are_obstacles: Switch
    side_tests_are_rough: Switch  # in a port that has better ones
    exact_trace_fractions: Switch
    wedged_players_stop: Switch
    stuck_players_escape: Switch
    monsters_bounce_on_ice: Switch
    reserved_flag_voids_others: Switch
    ledges_hold_momentum: Switch
    ledges_hold_unless_scrolled: Switch
    steps_compare_with_last_heights: Switch  # so steep stairs can be climbed
    walkers_heed_ledges: Switch  # they back off them, and the rule above can apply
    ledges_are_left_directly: Switch  # backing off one has its own steering, and its own limit on steps
    only_lines_make_ledges: Switch  # so none holds a monster whose centre is over its lowest floor
    drop_starts_at_zero: Switch  # whatever the floor that it spawns on
    dead_things_feel_torque: Switch
    steps_keep_height: Switch  # a step does not put the walker on its floor
    landing_skips_ceiling: Switch

    # Damage and death
    knock_back: Int  # speed for each point of damage, on a mass of 1
    hit_dice: Int  # the sides of the die that multiplies a hit's damage
    natural_armour: Int  # the percentage that a player is spared
    hasty_deaths: Switch  # shortened by up to 3 random tics
    hasty_explosions: Switch
    players_knock_back: Switch
    monsters_blame_themselves: Switch
    gibbed_players_lose_head: Switch
    hard_landings_hurt: Switch
    fall_damage: Int  # a `FallDamage`
    blows_lift_by_half: Switch  # of their horizontal push; otherwise by their angle
    corpses_stay_solid: Switch
    blasts_have_height: Switch  # and fall off in proportion to their power
    dead_players_turn_gently: Switch

    # Things
    things_have_height: Switch  # in a port where that is a choice
    steps_need_room: Switch  # a step up is refused if a thing is in the way of the rise
    overlaps_can_be_left: Switch
    highest_occupier_counts: Switch  # otherwise the first that is found
    players_climb_things: Switch  # they step up on to them, and slide along them
    passers_clear_level_tops: Switch
    charges_end_in_walking: Switch  # and not idle
    sky_ceilings_swallow_missiles: Switch
    ghosts_pass_solid_things: Switch  # a ghost is a mover that is not solid
    drops_hijack_slams: Switch  # the end of the charge is applied to the dropped item
    sky_spares_low_missiles: Switch  # below the back sector's ceiling they explode
    souls_bounce_off_floors: Switch
    souls_bounce_off_ceilings: Switch
    steps_turn_souls_down: Switch  # when they do not bounce

    # Pushers
    allow_pushers: Switch
    point_pushers_move_monsters: Switch  # and fall off as an inverse square
    carries_add_up: Switch  # for all but players; otherwise they are averaged
    rides_have_old_speeds: Switch
    view_bobs: Switch
    view_bobs_in_air: Switch
    view_has_own_momentum: Switch
    ice_damps_view_bob: Switch

    # Sight and chasing
    sight_confuses_axes: Switch  # in judging whether a point is on a horizontal line
    sight_skips_distant_lines: Switch
    sight_within_subsector_is_free: Switch
    level_lines_narrow_sight: Switch
    first_search_odds: Int  # one monster in so many fails its first search for the player
    repeat_attacks_renew_grudges: Switch  # and only what can be shot is blamed
    grudges_outlast_targets: Switch
    monsters_remember: Switch
    monsters_infight: Switch
    repeat_attackers_keep_last_enemy: Switch
    monsters_review_targets: Switch
    unseen_targets_are_kept: Switch
    monsters_stay_on_lifts: Switch


class FallDamage(enum.IntEnum):
    NONE = 0
    BY_ENERGY = 1
    BY_SQUARE_OF_SPEED = 2
    BY_SPEED = 3


class Action(enum.IntEnum):
    """What a mobj does on entering a frame."""

    NOTHING = 0
    CHASE = 1
    FALL = 2  # it stops being solid
    BLAST = 3
    VANISH = 4
    SINK = 5  # it gets gravity
    WITHDRAW = 6  # to the ceiling, out of the way
    LOSE_HEAD = 7
    RAISE_SHIELD = 8
    LOWER_SHIELD = 9
    BLEED = 10
    WEAVE = 11


@struct
class Frame(Struct):
    """A stretch of an animation. Frames that do nothing are merged into the one before."""

    action: Int
    tics: Int  # 0: it lasts for ever
    next: Int


@struct
class Body(Struct):
    """What a mobj starts with from its kind, and may then change."""

    radius: Int
    height: Int
    health: Int
    step_height: Int  # the tallest that it can climb
    is_solid: Flag
    is_shootable: Flag
    is_item: Flag
    is_missile: Flag
    floats: Flag
    is_weightless: Flag
    drops_off: Flag  # ledges do not hold it back
    slides: Flag  # along walls
    is_passer: Flag  # it can go over and under things


@struct
class Kind(Body):
    mass: Int
    speed: Int  # in whole units: a step, or a missile's flight in a tic
    damage: Int  # of a missile or a slam, before the dice
    pain_chance: Int  # of 256
    charge_speed: Int  # in whole units
    blast_power: Int
    blast_dice: Int  # up to one less than this is added to the power
    blast_reach: Int  # in whole units
    gib_health: Int  # it is gibbed below this
    fragility: Int  # the damage that any landing does to it
    species: Int  # whose missiles do it no harm
    drop: Int  # the kind that it leaves on dying, or NONE
    first_idle_tics: Int
    idle_tics: Int  # of the whole cycle
    walk_frame: Int  # each of these may be NONE
    pain_frame: Int
    death_frame: Int
    gib_frame: Int
    bleed_frame: Int
    point_push: Int  # 1 if it is a point pusher's source, -1 a puller's
    is_player: Flag
    hangs: Flag  # it spawns on the ceiling
    stays_weightless: Flag  # in death
    ignores_blasts: Flag
    has_flat_blasts: Flag  # those that it gives or takes ignore height, in a port where others do not
    is_never_blamed: Flag  # and turns on every attacker at once
    never_retaliates: Flag
    blames_killer: Flag  # for its blast
    spares_shooter: Flag  # from its blast
    is_monster: Flag
    counts_as_kill: Flag
    spawns_aloft: Flag
    gibs_hover: Flag  # weightless until their timer ends, unless they touch the floor first
    is_aloof: Flag  # it never passes over or under another that is
    is_pushable: Flag
    carries_players: Flag  # a player who meets it from above or below takes its momentum
    ignores_monster_lines: Flag
    feels_wind: Flag
    wades: Flag  # in liquid, its missiles start lower
