"""The rules of a port, as kernels see them. Lengths are 16.16."""

import enum

from ...jit.structs import Int, Single, Struct, Switch, struct

GRAVITY_SCALE = 81.92  # This turns ZDoom's `level_gravity` of 800 into a `gravity` of one unit.


@struct
class Rules(Struct):
    """The constants and switches that decide how one world behaves. Each port's file sets them, and the rest are 0.

    Each comment names the engine function in which the rule acts, the ports that have it by default, and the options
    that change it. "Boom" is both 2.01 and 2.02, and "Eternity" is both of its games. Every field is one word, so that
    an event can set any of them by its position.
    """

    # --- Constants ---

    # P_XYMovement multiplies momentum by this on ordinary floor. It is ORIG_FRICTION, 0xe800, in every port. The option
    # `base_friction` sets it.
    base_friction: Int
    # P_MovePlayer multiplies a command by this on ordinary floor. It is 2048 in every port. The option `move_factor`
    # sets it.
    base_move_factor: Int
    # P_XYMovement stops a mobj that is slower than this on both axes, unless it is a player who holds a key. It is
    # STOPSPEED, 0x1000, in every port. The option `stop_speed` sets it.
    stop_speed: Int
    # P_ZMovement takes this from the momz of a falling mobj in each tic. It is GRAVITY, one unit, in every port. The
    # options `gravity` and `sv_gravity` (ZDoom) set it.
    gravity: Int
    # P_XYMovement multiplies an airborne player's momentum by this. It is 0xfff0 in Strife, and FRACUNIT (no friction)
    # in the rest. ZDoom derives it from its air control. The options `air_friction` (Strife), `aircontrol` (ZDoom) and
    # `sv_aircontrol` (ZDoom) set it.
    air_friction: Int
    # P_MovePlayer gives this forward thrust to an airborne player who holds a key, whatever the size and sign of the
    # command. It is 0x100 in Hexen, Strife and Eternity; Eternity applies it only while jumping is allowed. The option
    # `air_thrust` sets it.
    air_thrust: Int
    # P_MovePlayer multiplies an airborne player's move factor by this. It is 0x100 in ZDoom. In Eternity it is 0, which
    # leaves `air_thrust` to act, and -1 there means no thrust at all. The options `aircontrol` and `sv_aircontrol`
    # (ZDoom) set it.
    air_control: Int
    # Eternity's P_GetFriction takes this from FRACUNIT to give an airborne player's friction. At the default of 0 the
    # air has no friction. The option `airfriction` (Eternity) sets it.
    air_drag: Int
    # This is the level's gravity in the engine's own units, which ZDoom's P_ZMovement and Doomsday's XS_Gravity read in
    # place of `gravity`. It is 800 in ZDoom, where a sector's gravity multiplies it, and 1 in Doomsday. The options
    # `gravity` and `sv_gravity` (ZDoom) set it.
    level_gravity: Single
    # Doomsday's XS_Gravity replaces the level's gravity by this percentage, and scales a sector's own gravity by it.
    # The default, NONE, does neither. The option `server-game-mod-gravity` (Doomsday) sets it.
    gravity_percentage: Int
    # Doomsday's P_MovePlayer gives an airborne player a move factor of 64 times this. It is 1 by default. The option
    # `player-air-movement` (Doomsday) sets it.
    air_movement: Int
    # Doomsday's P_MovePlayer multiplies the forward and side commands by this. It is 1 by default. The option
    # `player-move-speed` (Doomsday) sets it.
    command_scale: Single
    # A jump, in the player's command step, gives this much momz. It is 9 units in Hexen and Doomsday, 8 in Strife,
    # Eternity and ZDoom, and 6 in Legacy. The options `jump_speed` and `player-jump-power` (Doomsday) set it.
    jump_speed: Int
    # P_ZMovement and P_Move raise or lower a floating monster by this. It is FLOATSPEED: 5 units in Strife, and 4 in
    # the rest.
    float_speed: Int
    # P_TryMove lets a missile in flight climb a step of this height. It is 4 units in Strife, 0 in ZDoom, and 24 in the
    # rest; Legacy's PIT_CheckLine stops a missile before that.
    missile_step_height: Int
    # P_TryMove counts a drop of more than this as a ledge, which holds a monster back. It is 32 units in Strife, and 24
    # in the rest.
    deepest_drop: Int
    # P_TouchSpecialThing lets a player take an item that is this far below its feet. It is 16 units in Legacy, and 8 in
    # the rest.
    pickup_depth: Int
    # P_PlayerThink ignores the player's input for this many tics at the start of a level. It is 8 in ZDoom, and 0 in
    # the rest. The option `frozen_tics` (ZDoom) sets it.
    frozen_tics: Int
    # P_CalcHeight turns the view's bob through this many fine angles in 20 tics. It is 8192 in ZDoom, and 8180 in the
    # rest, which round each tic's share down.
    bob_cycle: Int

    # --- The player ---

    # The jump key works in the player's command step (P_MovePlayer or P_PlayerThink). Hexen, Strife, Legacy and ZDoom
    # have it. The options `comp_aircontrol` (Eternity) and `sv_nojump` (ZDoom) clear it. The options `jump` (Legacy)
    # and `player-jump` (Doomsday) set it.
    jumping_is_allowed: Switch
    # P_PlayerThink clears a flying player's momz once the push of the fly key has run out. Otherwise the momz dies
    # away. Only Eternity's Heretic has it.
    lift_ends_in_a_stop: Switch
    # P_SpawnPlayer adds one fine angle to the player's angle, to imitate the error in Doom's sines. It is off by
    # default. The option `compat_badangles` (ZDoom) sets it.
    players_start_askew: Switch
    # P_XYMovement does not stop a slow voodoo doll while the real player holds a movement key. Doom, Heretic, Hexen,
    # Strife, Boom and Doomsday have it.
    dolls_heed_keys: Switch
    # The rule above holds for a voodoo doll that a conveyor or a pusher has just moved (P_XYMovement). Doom, Heretic,
    # Hexen, Strife, Boom, MBF21 and Doomsday have it. The option `comp_voodooscroller` (MBF21) clears it.
    scrolled_dolls_heed_keys: Switch

    # --- Floors ---

    # T_Friction stores a floor's friction in each player that touches it, and P_XYMovement uses it up. So only players
    # feel ice and mud, and in Boom they feel it one tic late. Only Boom has it. The option `friction_model` (Legacy)
    # sets it.
    players_store_friction: Switch
    # P_GetFriction finds the friction under any mobj whenever it is needed, from the sectors that the mobj touches.
    # MBF, PrBoom, MBF21, Eternity, Legacy and ZDoom have it. The option `friction_model` (Legacy) sets it.
    friction_is_looked_up: Switch
    # Friction lines work (T_Friction, P_GetFriction). Without it they leave every floor ordinary. Boom, MBF, PrBoom,
    # MBF21, Eternity, Legacy and ZDoom have it. The option `variable_friction` sets it.
    variable_friction: Switch
    # Boom's `compatibility` switch makes every floor ordinary in T_Friction and P_GetMoveFactor, whatever
    # `variable_friction` says. It is off by default. The option `compatibility` (Boom) sets it.
    friction_is_suspended: Switch
    # Sector type 18 is ice and 19 is mud, as if P_SpawnFriction had found a line for them. This reconstructs unreleased
    # builds of Boom. It is off by default. The option `old_sector_types` sets it.
    old_sector_types_have_friction: Switch
    # In mud, P_GetMoveFactor doubles a move factor below this at each of three speeds, so that a walker starts slowly.
    # Boom and its descendants do so for every move factor, except Legacy, whose limit of 512 leaves water out.
    slow_start_below: Int
    # P_SpawnFriction gives a sector that a water line (242 or 280) tags a friction of 0xe10a, unless a friction line
    # tags it too. Only Legacy has it. The option `friction_model` (Legacy) sets it.
    water_has_friction: Switch
    # P_XYMovement uses ordinary friction in place of the stored friction in a tic in which the player did not move. It
    # matters only with `players_store_friction`. Boom 2.02 and Legacy have it.
    blocked_players_get_base_friction: Switch
    # P_Move shortens a monster's steps in mud, and turns them into momentum on ice. A shoved monster slides on ice with
    # or without it. MBF, PrBoom, MBF21, Eternity's Doom and Legacy have it. The options `monster_friction` and
    # `compat_mbfmonstermove` (ZDoom) set it.
    walkers_feel_friction: Switch
    # Legacy's P_MoveActor gives a monster some momentum with each step, on every floor. Only Legacy has it. The option
    # `monster_friction` (Legacy) sets it.
    walkers_gain_momentum: Switch
    # Legacy's P_MoveActor reads `model_has_walking_friction` in place of `walkers_feel_friction`. This is the setting
    # Normal of its menu. It is off by default. The option `monster_friction` (Legacy) sets it.
    walkers_follow_model: Switch
    # Legacy's friction model is MBF's or PrBoom's, under which the setting Normal lets P_MoveActor feel the floor. It
    # is off by default. The option `friction_model` (Legacy) sets it.
    model_has_walking_friction: Switch
    # When P_Move undoes a step on ice it puts back only x and y. The monster keeps the floor, ceiling and blockmap
    # links of the spot that it tested. dsda-doom does this at every complevel. PrBoom and MBF21 have it. The option
    # `partial_ice_step` (MBF) sets it.
    ice_steps_are_half_undone: Switch
    # P_TryMove stores the flat that a mobj stands on, and P_XYMovement takes the friction from that flat. Otherwise the
    # sector at the mobj's centre decides. Only Hexen has it.
    floor_flat_is_remembered: Switch

    # --- Walls and ledges ---

    # P_XYMovement splits a fast move in two when it goes south or west as well. Doom splits only moves to the north or
    # east. MBF, PrBoom, MBF21, Eternity, Legacy and Doomsday have it. The options `comp_moveblock` (PrBoom) and
    # `game-objects-clipping` (Doomsday) clear it.
    splits_negative_moves: Switch
    # P_HitSlideLine adds 10 raw units to the angle of a move that meets an oblique wall. Boom, MBF, PrBoom, MBF21,
    # Legacy and ZDoom have it.
    slides_are_skewed: Switch
    # The second round of P_SlideMove starts from the rest of the move as it was before the first wall turned it. Only
    # ZDoom has it.
    slides_retry_unturned: Switch
    # ZDoom's P_XYMovement and P_HitSlideLine go back to Doom's speed cap and wall slide, so that a player can double
    # its speed along a wall. It is off by default. The option `compat_wallrun` (ZDoom) sets it.
    walls_can_be_run: Switch
    # PTR_SlideTraverse slides a mobj along a two-sided line whose flags block it. Doom slides only along walls and bad
    # openings. Only ZDoom has it.
    barred_lines_are_obstacles: Switch
    # ZDoom's P_PointOnLineSide and P_PointOnDivlineSide go back to Doom's less precise arithmetic, except in sight. It
    # is off by default. The option `compat_pointonline` (ZDoom) sets it.
    side_tests_are_rough: Switch
    # P_InterceptVector works in 64 bits, which changes the low bits of most wall slides. ZDoom's family has its own
    # formula. PrBoom, MBF21 and Eternity have it.
    exact_trace_fractions: Switch
    # P_SlideMove clears a player's momx and momy when neither of its last two tries, along y and along x, succeeds.
    # Only Boom 2.01 has it. The option `compatibility` (Boom 2.01) clears it.
    wedged_players_stop: Switch
    # PIT_CheckLine and P_TryMove let a player move out of a wall that it already overlaps. MBF, PrBoom, MBF21,
    # Eternity, Legacy and Doomsday have it.
    stuck_players_escape: Switch
    # P_XYMovement bounces a mobj that is neither a player nor a missile off a wall when it is on ice. Otherwise it
    # stops dead. MBF, PrBoom, MBF21, Eternity and Legacy have it.
    monsters_bounce_on_ice: Switch
    # P_LoadLineDefs drops the flags from 0x200 up on a line that has flag 0x800, as some old editors set them all.
    # MBF21 and Eternity have it. The option `comp_reservedlineflag` (MBF21) sets it.
    reserved_flag_voids_others: Switch
    # P_TryMove keeps a monster from being shoved over a ledge. Otherwise a ledge stops only its walking steps. Doom,
    # Heretic, Hexen, Strife and Doomsday have it. The options `compatibility` (Boom), `comp_dropoff` and
    # `game-objects-neverhangoverledges` (Doomsday) set it. The option `dropoff` (Legacy) clears it.
    ledges_hold_momentum: Switch
    # P_TryMove keeps a monster from being shoved over a ledge, unless a conveyor or a pusher has just moved it. Only
    # MBF21 has it. The options `comp_ledgeblock` (MBF21) and `compat_crossdropoff` (ZDoom) set it.
    ledges_hold_unless_scrolled: Switch
    # P_TryMove compares a step's floor and drop-off with those of the monster's last position, so that it can climb
    # steep stairs. It needs `walkers_heed_ledges`. It is off by default. The option `monkeys` sets it.
    steps_compare_with_last_heights: Switch
    # P_NewChaseDir steers a monster that overhangs a ledge away from it (MBF's P_AvoidDropoff). MBF, PrBoom, MBF21,
    # Eternity, Legacy and ZDoom have it. The options `comp_dropoff` and `compat_dropoff` (ZDoom) clear it. The option
    # `dropoff` (Legacy) sets it.
    walkers_heed_ledges: Switch
    # While a monster backs off a ledge, P_DoNewChaseDir tries fewer directions, and P_TryMove compares each step with
    # the monster's last heights. Only ZDoom has it.
    ledges_are_left_directly: Switch
    # P_TryMove sees a ledge only where a touched line lowers the drop-off, so nothing holds back a monster whose centre
    # is over the lowest floor that it touches. Only Legacy has it.
    only_lines_make_ledges: Switch
    # P_SpawnMobj leaves `dropoffz` at 0 until the mobj's first move, whatever the height of its floor. Only Legacy has
    # it.
    drop_starts_at_zero: Switch
    # P_ApplyTorque tips corpses and barrels off a ledge that they overhang. In Doomsday, it also spares such a corpse
    # from friction. MBF, PrBoom, MBF21, Eternity and Legacy have it. The option `comp_falloff` clears it. The options
    # `falloff` (Legacy) and `game-corpse-sliding` (Doomsday) set it.
    dead_things_feel_torque: Switch
    # P_Move does not put a monster on its floor after a step, and leaves that to P_ZMovement. Strife, Eternity and
    # Legacy have it. The option `comp_overunder` (Eternity) clears it. The option `monster_gravity` (Legacy) sets it.
    steps_keep_height: Switch
    # P_ZMovement does not check the ceiling in a tic in which the mobj is on its floor. Only Strife has it.
    landing_skips_ceiling: Switch

    # --- Damage and death ---

    # P_DamageMobj gives its victim this speed for each point of damage, divided by the victim's mass. It is 18.75 units
    # in Heretic, Hexen and Eternity's Heretic, and 12.5 in the rest.
    knock_back: Int
    # PIT_CheckThing multiplies the damage of a missile or a slam by a random number from 1 to this. It is 4 in Strife,
    # and 8 in the rest.
    hit_dice: Int
    # Hexen's P_DamageMobj spares the player this percentage of any damage. It is 15 for the fighter, 10 for the cleric
    # and 5 for the mage. The option `class` (Hexen) sets it.
    natural_armour: Int
    # P_KillMobj shortens the first state of a death by up to 3 random tics. Every port but Strife has it.
    hasty_deaths: Switch
    # P_ExplodeMissile shortens the first state of an explosion by up to 3 random tics. Every port but Heretic, Hexen,
    # Strife and Eternity's Heretic has it.
    hasty_explosions: Switch
    # P_DamageMobj knocks its victim back even when the source of the damage is a player. Every port but Hexen has it.
    players_knock_back: Switch
    # P_DamageMobj lets a monster that its own blast hurts take itself as its target. Heretic and Hexen have it.
    monsters_blame_themselves: Switch
    # A_SkullPop moves the player from a gibbed body to its head, so that the body stops being a player. In Hexen only
    # the fighter does this. Heretic, Hexen and Eternity's Heretic have it. The option `class` (Hexen) sets it.
    gibbed_players_lose_head: Switch
    # P_ZMovement hurts a player who lands fast, by Hexen's P_FallingDamage. In Hexen it also hurts monsters. Only Hexen
    # has it. The option `comp_fallingdmg` (Eternity) clears it.
    hard_landings_hurt: Switch
    # This is a `FallDamage`, which chooses the formula of ZDoom's P_FallingDamage. By default falls do no damage. The
    # option `sv_fallingdamage` (ZDoom) sets it.
    fall_damage: Int
    # Legacy's P_DamageMobj lifts its victim by half of the horizontal push. Otherwise the lift follows the vertical
    # angle from the source. It is off by default. The option `rocket_jump` (Legacy) sets it.
    blows_lift_by_half: Switch
    # Legacy's P_KillMobj and A_Fall leave a corpse solid and shootable. It is off by default. The option `solid_corpse`
    # (Legacy) sets it.
    corpses_stay_solid: Switch
    # PIT_RadiusAttack spares a mobj that is far above or below the blast, and scales its damage by the share of the
    # range that is left. The families of Legacy, ZDoom and Doomsday have their own blasts. Only Hexen has it.
    blasts_have_height: Switch
    # P_DeathThink turns a dead player towards its killer by an eighth of the remaining angle, and by at most 5 degrees
    # a tic. Doom turns by a steady 5 degrees. Hexen and ZDoom have it.
    dead_players_turn_gently: Switch

    # --- Things ---

    # PIT_CheckThing lets mobjs pass over and under one another; in Doomsday only the player can. The families of Raven,
    # Strife and Legacy always give things height, and do not read this. Eternity, ZDoom and Doomsday have it. The
    # options `comp_overunder` (Eternity) and `compat_nopassover` (ZDoom) clear it. The option `game-zclip` (Doomsday)
    # sets it.
    things_have_height: Switch
    # P_SpawnMobj gives scenery Doom's heights, and not the port's. The option `comp_theights` (Eternity) sets it.
    things_have_doom_heights: Switch
    # PIT_CheckThing lets a missile pass over scenery as if that had Doom's height. Eternity has it. The option
    # `compat_missileclip` (ZDoom) sets it.
    missiles_meet_doom_heights: Switch
    # P_TryMove refuses a step up, and P_Move a floater's rise, if a thing is in the way (P_TestMobjZ). Eternity and
    # ZDoom have it. The option `comp_overunder` (Eternity) clears it.
    steps_need_room: Switch
    # PIT_CheckThing lets a player or a walking monster move away from a thing that it already overlaps. P_TryMove also
    # lets a player step on to a solid corpse. Only ZDoom has it.
    overlaps_can_be_left: Switch
    # Of the things that a mobj would meet at a height, P_TestMobjZ chooses the one with the highest top. Otherwise it
    # takes the first that it finds. Only ZDoom has it.
    highest_occupier_counts: Switch
    # P_TryMove lets a player step up on to a thing whose top is at most 24 units above its feet. In Hexen, P_XYMovement
    # also slides the player along a thing that blocks it. Hexen, Eternity's Doom and ZDoom have it.
    players_climb_things: Switch
    # PIT_CheckThing lets a mobj with MF2_PASSMOBJ pass over a thing whose top is exactly level with its feet. Heretic
    # needs a gap. Only Hexen has it.
    passers_clear_level_tops: Switch
    # When a charge (MF_SKULLFLY) ends, PIT_CheckThing and P_XYMovement put the monster in its see state. Otherwise it
    # goes to its spawn state. Heretic, Hexen, Eternity's Heretic and ZDoom have it.
    charges_end_in_walking: Switch
    # P_ZMovement removes a missile that meets a sky ceiling, with no explosion. The families of Eternity, Legacy and
    # ZDoom have their own tests for sky. Heretic, Hexen, Strife and Doomsday have it.
    sky_ceilings_swallow_missiles: Switch
    # PIT_CheckThing lets a mover without MF_SOLID, such as a corpse, pass through solid things. Every port but Doom,
    # Heretic, Hexen and Strife has it.
    ghosts_pass_solid_things: Switch
    # When a lost soul's slam kills a monster that drops an item, spawning the item overwrites `tmthing`. PIT_CheckThing
    # then ends the charge of the item, and the soul goes on charging. Boom, MBF and Legacy have it.
    drops_hijack_slams: Switch
    # P_CreateSecNodeList leaves a mobj's place and box in the record of the latest test. Boom and its heirs have it.
    links_move_tests: Switch
    # P_CheckPosition reads every line, even if work inside the test has marked some as read. Only MBF21 has it.
    tests_reread_lines: Switch
    # P_XYMovement removes a missile at a wall under the sky only if it is above the back sector's ceiling. A lower one
    # explodes. Every port but Doom, Heretic, Hexen and Strife has it.
    sky_spares_low_missiles: Switch
    # P_ZMovement reverses a charging lost soul's momz at the floor before it clears a downward momz, so the soul
    # bounces. Doom II 1.9 does these in the other order. Boom, MBF, PrBoom, MBF21, Eternity's Doom and Legacy have it.
    # The option `gameversion` (Doom) sets it. The option `comp_soul` clears it.
    souls_bounce_off_floors: Switch
    # P_ZMovement reverses a charging lost soul's momz at the ceiling before it clears an upward momz, so the soul
    # bounces. PrBoom, MBF21, Legacy and ZDoom have it. The option `comp_soul` clears it.
    souls_bounce_off_ceilings: Switch
    # P_ZMovement reverses a charging lost soul's momz at the floor after it clears a downward momz. So a falling soul
    # stops, and a rising one that meets a step turns downwards. `souls_bounce_off_floors` overrides it. Doom, Heretic,
    # Hexen, Strife, Eternity's Heretic, ZDoom and Doomsday have it. The option `comp_soul` (Eternity) sets it.
    steps_turn_souls_down: Switch

    # --- Pushers ---

    # T_Pusher runs winds, currents and point pushers. Conveyors do not depend on it. Boom, MBF, PrBoom, MBF21,
    # Eternity, Legacy and ZDoom have it. The option `allow_pushers` sets it.
    allow_pushers: Switch
    # PIT_PushThing moves monsters as well as players. Outside ZDoom, its force then falls off as the inverse square of
    # the distance. MBF, PrBoom, MBF21 and Eternity have it. The options `monster_friction` (ZDoom) and
    # `compat_mbfmonstermove` (ZDoom) set it.
    point_pushers_move_monsters: Switch
    # ZDoom's AActor::Tick adds up the conveyors that a mobj other than a player touches. Otherwise it takes their
    # average. It is off by default. The option `compat_boomscroll` (ZDoom) sets it.
    carries_add_up: Switch
    # ZDoom's AActor::Tick carries a player in Heretic's and Hexen's current sectors at those games' own speeds.
    # Otherwise it uses the speed of the floor's picture. It is off by default. The option `compat_ravenscroll` (ZDoom)
    # sets it.
    rides_have_old_speeds: Switch
    # P_CalcHeight adds a bob to the height of the eye, which T_Pusher reads for wind in deep water. In ports without
    # winds the bob cannot affect movement, and is left out. Boom, MBF, PrBoom, MBF21, Eternity, Legacy and ZDoom have
    # it. The option `player_bobbing` sets it.
    view_bobs: Switch
    # P_CalcHeight bobs the view even when the player is off the ground. Only ZDoom has it.
    view_bobs_in_air: Switch
    # P_CalcHeight takes the size of the bob from a momentum that only the player's own thrust feeds (P_Bob). Otherwise
    # it uses the mobj's momentum. MBF, PrBoom, MBF21, Eternity, Legacy and ZDoom have it.
    view_has_own_momentum: Switch
    # P_CalcHeight limits the bob to a quarter of MAXBOB on ice. Only Boom 2.02 has it.
    ice_damps_view_bob: Switch

    # --- Specials ---
    # Only the ports that run specials read these: Doom, Boom, MBF, PrBoom and MBF21. Boom's option `compatibility` acts
    # as `comp_model`, `comp_zerotags`, `comp_doorlight`, `comp_stairs` and `comp_doorstuck` together. In the game it
    # also acts as `comp_vile`, `comp_pain`, `comp_skull` and `comp_god`.

    # T_MovePlane refreshes mobjs by the blockmap, lets a floor and a ceiling pass each other, and lets a lowering floor
    # be blocked and a crushing one go on. Only Doom has it. The option `comp_floors` sets it.
    planes_move_as_in_doom: Switch
    # P_SectorActive counts both planes as busy while either has a mover. Only Doom has it.
    planes_share_a_slot: Switch
    # getNextSector goes by a line's two-sided flag, the searches start from Doom's values, and texture 0 has a height.
    # Only Doom has it. The option `comp_model` sets it.
    searches_as_in_doom: Switch
    # P_FindNextHighestFloor sees only 22 higher floors, and P_FindModelFloorSector can stop early. Only Doom has it.
    searches_give_up_early: Switch
    # P_CheckTag lets any numbered type act on the sectors with tag 0. Only Doom has it. The option `comp_zerotags` sets
    # it.
    zero_tags_work: Switch
    # P_CrossSpecialLine and P_ShootSpecialLine spend a once-only line even if it did nothing. Only Doom has it.
    failed_triggers_are_spent: Switch
    # P_UseSpecialLine works from the back of a line too, except for generalised manual types. Only Boom 2.01 has it.
    lines_are_used_from_behind: Switch
    # PIT_CheckLine writes past the end of `spechit` when a box touches more than 8 special lines. Only Doom has it.
    spechit_overflows: Switch
    # EV_BuildStairs adds a step's height for a sector that it passes over as busy. Doom, Boom 2.01 and MBF have it. The
    # option `comp_stairs` (PrBoom, MBF21) sets it.
    busy_steps_add_height: Switch
    # EV_DoGenStairs does the same. Boom 2.01 has it. The option `compatibility` (Boom) sets it.
    busy_generalised_steps_add_height: Switch
    # EV_BuildStairs looks for the next tagged sector from the last step that it built. Doom and Boom 2.01 have it.
    # The option `comp_stairs` sets it.
    stairs_resume_from_last_step: Switch
    # That search follows the hash chain of the last step's tag, and so usually finds nothing. Only MBF has it.
    stairs_follow_tag_chains: Switch
    # EV_BuildStairs leaves `crush` unset, so all stairs hurt, and yet a blocked step is undone. Only Doom has it.
    stairs_always_hurt: Switch
    # A manual door with a tag lights the tagged sectors (EV_LightTurnOnPartway). Boom and its heirs have it. The option
    # `comp_doorlight` clears it.
    doors_light_sectors: Switch
    # T_VerticalDoor changes that light with every step, and not only on arriving. MBF and its heirs have it.
    door_lights_are_gradual: Switch
    # P_CanUnlockGenDoor refuses a door that needs all three colours only for the yellow skull without its card, and
    # otherwise ignores yellow. Only MBF has it.
    three_key_doors_misread_yellow: Switch
    # An exit line works for a player who has no health. Every port has it. The option `comp_zombie` sets it.
    dead_players_exit: Switch
    # P_TeleportMove lets any mobj telefrag on map 30, and only players elsewhere. Otherwise the boss's spawns do, on
    # any map. Doom and Boom have it. The option `comp_telefrag` sets it.
    monsters_telefrag_on_map_30: Switch
    # P_CreateSecNodeList overwrites tmx and tmy, so an item that a telefragged victim drops moves the search for more.
    # Boom and its heirs have it.
    drops_move_telefrags: Switch
    # EV_Teleport leaves a mobj's z as it was. Only Final Doom has it. The option `gameversion` (Doom) sets it.
    teleports_keep_height: Switch
    # P_Move counts a step as made whenever the monster has used a line. Doom and Boom 2.01 have it. The option
    # `comp_doorstuck` sets it.
    monsters_stick_to_doors: Switch
    # Otherwise P_Move rolls for it, and here the odds depend on whether the line that was used is the one in the way.
    # MBF and its heirs have it.
    monsters_heed_blocking_line: Switch

    # --- Sight and chasing ---

    # P_DivlineSide compares a point's x with a horizontal line's y when it asks if the point is on the line. The
    # families of Raven, Eternity and ZDoom trace sight through the blockmap, and do not read this. Doom, Strife, Boom
    # and MBF have it.
    sight_confuses_axes: Switch
    # P_CrossSubsector skips a line whose bounding box does not meet that of the line of sight. The families that trace
    # sight through the blockmap do not read this. Boom, MBF, PrBoom and MBF21 have it.
    sight_skips_distant_lines: Switch
    # P_CheckSight lets two mobjs in the same subsector see each other without a trace. MBF, PrBoom, MBF21 and Legacy
    # have it.
    sight_within_subsector_is_free: Switch
    # PTR_SightTraverse narrows the window of sight at every two-sided line, even one whose floors or ceilings are
    # level. Only ZDoom has it.
    level_lines_narrow_sight: Switch
    # Mobjs have sides, and MBF's other changes to fighting and to weapons apply. This is the engine's mbf_features.
    has_friends: Switch
    # P_NewChaseDir moves a friend away from a friend that is nearer than this, in whole units. The option of the
    # same name sets it, as options do the next seven.
    friend_distance: Int
    # A_Chase lets a monster turn on the attacker of a badly hurt friend. MBF and its heirs can have it.
    help_friends: Switch
    # P_NewChaseDir backs a monster away from a target that can only hurt it from near. MBF and its heirs can have it.
    monster_backing: Switch
    # P_SmartMove turns a monster back from under a moving ceiling. MBF and its heirs have it.
    monster_avoid_hazards: Switch
    # P_SmartMove lets a dog jump down from a ledge after its leader. MBF and its heirs have it.
    dog_jumping: Switch
    # A_FireSomething pushes the player back. Boom and its heirs can have it.
    weapon_recoil: Switch
    # A_FireSomething ignores `weapon_recoil`. The option `compatibility` (Boom) sets it.
    recoil_is_suspended: Switch
    # A_Chase attacks at every chance, and some states and missiles are faster. Skill 5 implies it.
    fast_monsters: Switch
    # P_MobjThinker brings dead monsters back. Skill 5 implies it.
    respawn_monsters: Switch
    # P_SpawnMapThing spawns so many friendly dogs. The option `player_helpers` sets it, from MBF on.
    helper_dogs: Int
    # P_KillMobj leaves its victim in the list of its side. Only PrBoom has it.
    corpses_stay_listed: Switch
    # PIT_VileCheck gives a crushed corpse no size. Doom has it. The option `comp_vile` sets it.
    viles_raise_ghosts: Switch
    # A_PainShootSkull does nothing if there are over 20 lost souls. Doom has it. The option `comp_pain` sets it.
    souls_are_limited: Switch
    # A_PainShootSkull does not look for walls. Doom has it. The option `comp_skull` sets it.
    souls_pass_walls: Switch
    # P_NightmareRespawn puts a monster that has no spawn point at (0, 0). Doom, Boom and MBF have it. The option
    # `comp_respawn` sets it.
    strays_respawn_at_origin: Switch
    # A_BossDeath takes any boss on map 8 of the first three episodes. Doom 1.9 has it. The option `comp_666` sets it.
    any_boss_ends_episode: Switch
    # A_VileTarget spawns its fire with the target's x for y. Doom and Boom have it.
    vile_fire_confuses_axes: Switch
    # A_BrainAwake goes back to the first spawn spot. Only Doom has it.
    brain_restarts_on_waking: Switch
    # P_CheckAmmo and P_PlayerThink choose weapons. Later ports put that choice in the commands. Only Doom has it.
    engine_picks_weapons: Switch
    # A_CheckReload lowers a weapon that has no ammunition. PrBoom and MBF21 have it.
    empty_reload_lowers_weapon: Switch
    # P_MovePlayer starts the running states even with no key held. Only Boom has it.
    players_always_run: Switch
    # A trace that crosses 143 or more lines and things overwrites the engine's memory. Only Doom has it.
    intercepts_overflow: Switch
    # P_DamageMobj kills a player in god mode with 1000 or more damage, and sector type 11 ends god mode.
    # Only Doom has it.
    gods_can_be_telefragged: Switch
    # A patch's Max Health limits health bonuses, and not medikits. Doom has it. The option `comp_maxhealth` sets it.
    max_health_limits_bonuses: Switch
    # P_TouchSpecialThing gives a patch's armour classes for the bonus and the megasphere. Boom and its heirs have it.
    bonuses_use_patched_classes: Switch
    # Weapons use their `ammopershot`, and their flags decide when ammunition changes the weapon. Only MBF21 has it.
    has_mbf21_weapons: Switch
    # P_Random has a generator for each class of call, in place of Doom's one table. Boom and its heirs have it.
    has_random_classes: Switch
    # P_Random draws each call from its own class, and adds the clock. Without this, Boom uses one class for all calls.
    demo_insurance: Switch
    # One monster in this many fails its first P_LookForPlayers, because P_SpawnMobj picks `lastlook` at random. It is
    # 32 in Legacy, 1 in ZDoom (where no search fails), and 4 in the rest.
    first_search_odds: Int
    # P_DamageMobj renews a monster's `threshold` when its present target hurts it, and gives it a new target only if
    # that target is shootable. Only ZDoom has it.
    repeat_attacks_renew_grudges: Switch
    # A_Chase goes on counting `threshold` down after the target has died. Otherwise it clears `threshold` at once.
    # Heretic, Hexen and Strife have it.
    grudges_outlast_targets: Switch
    # P_LookForPlayers returns a monster that finds no player to its living `lastenemy`. Boom, MBF, PrBoom, MBF21,
    # Legacy and ZDoom have it. The option `monsters_remember` sets it.
    monsters_remember: Switch
    # P_DamageMobj lets a monster take another monster as its target. Every port but Strife has it. The option
    # `monster_infighting` sets it.
    monsters_infight: Switch
    # P_DamageMobj leaves a living `lastenemy` alone when the attacker is already the target. MBF, PrBoom, MBF21,
    # Eternity and Legacy have it.
    repeat_attackers_keep_last_enemy: Switch
    # A_Chase reconsiders the target whenever `pursuecount` runs out, which is once in 100 actions. MBF, PrBoom, MBF21,
    # Eternity and Legacy have it.
    monsters_review_targets: Switch
    # When A_Chase reconsiders a living target, it keeps it even if the monster cannot see it. PrBoom, MBF21, Eternity
    # and Legacy have it. The option `comp_pursuit` sets it.
    unseen_targets_are_kept: Switch
    # P_SmartMove makes a monster reluctant to walk off a lift that its target is on. MBF, PrBoom, MBF21, Eternity and
    # Legacy have it. The option `comp_staylift` clears it.
    monsters_stay_on_lifts: Switch
    # A patch can use MBF's actions, such as A_Spawn. MBF, PrBoom, MBF21, Eternity, Legacy and ZDoom have it.
    has_mbf_actions: Switch
    # A patch can use MBF21's actions, such as A_SpawnObject. MBF21, Eternity and Legacy have it.
    has_mbf21_actions: Switch
    # A_Mushroom reads its state's `misc1` and `misc2`. MBF and MBF21 have it, but not PrBoom.
    mushrooms_take_parameters: Switch
    # A_Spawn passes on MF_FRIEND. MBF and MBF21 have it, but not PrBoom. The option `comp_friendlyspawn` sets it.
    spawned_things_inherit_side: Switch


class FallDamage(enum.IntEnum):
    NONE = 0
    BY_ENERGY = 1
    BY_SQUARE_OF_SPEED = 2
    BY_SPEED = 3
