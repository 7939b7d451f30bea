"""The bits of a mobj's three words of flags. Those of `flags` and `flags2` are the ones that DeHackEd sets."""

MF_SPECIAL = 0x1  # It is an item.
MF_SOLID = 0x2
MF_SHOOTABLE = 0x4
MF_NOSECTOR = 0x8  # It touches no sector, so no floor or pusher acts on it.
MF_NOBLOCKMAP = 0x10  # No search finds it.
MF_AMBUSH = 0x20
MF_JUSTHIT = 0x40
MF_JUSTATTACKED = 0x80
MF_SPAWNCEILING = 0x100
MF_NOGRAVITY = 0x200
MF_DROPOFF = 0x400  # Ledges do not hold it back.
MF_PICKUP = 0x800
MF_NOCLIP = 0x1000
MF_SLIDE = 0x2000
MF_FLOAT = 0x4000
MF_TELEPORT = 0x8000
MF_MISSILE = 0x10000
MF_DROPPED = 0x20000
MF_SHADOW = 0x40000
MF_NOBLOOD = 0x80000
MF_CORPSE = 0x100000
MF_INFLOAT = 0x200000  # It is a floater that rises or sinks to get through a gap.
MF_COUNTKILL = 0x400000
MF_COUNTITEM = 0x800000
MF_SKULLFLY = 0x1000000  # It is charging.
MF_NOTDMATCH = 0x2000000
MF_TRANSLATION1 = 0x4000000
MF_TRANSLATION2 = 0x8000000
MF_TOUCHY = 0x10000000
MF_BOUNCES = 0x20000000
MF_FRIEND = 0x40000000
MF_TRANSLUCENT = 0x80000000

# These are MBF21's. dsda-doom expresses Doom's special cases with them at every complevel.
MF2_LOGRAV = 0x1
MF2_SHORTMRANGE = 0x2
MF2_DMGIGNORED = 0x4  # Its victims do not turn on it.
MF2_NORADIUSDMG = 0x8
MF2_FORCERADIUSDMG = 0x10
MF2_HIGHERMPROB = 0x20
MF2_RANGEHALF = 0x40
MF2_NOTHRESHOLD = 0x80  # It turns on every attacker at once.
MF2_LONGMELEE = 0x100
MF2_BOSS = 0x200
MF2_MAP07BOSS1 = 0x400
MF2_MAP07BOSS2 = 0x800
MF2_E1M8BOSS = 0x1000
MF2_E2M8BOSS = 0x2000
MF2_E3M8BOSS = 0x4000
MF2_E4M6BOSS = 0x8000
MF2_E4M8BOSS = 0x10000
MF2_RIP = 0x20000
MF2_FULLVOLSOUNDS = 0x40000

# No patch can set `intflags`. As in MBF, it holds what the engine notes for itself, and here other games' flags too.
MIF_REMOVED = 0x1
MIF_FALLING = 0x2  # MBF's torque has set it moving.
MIF_ARMED = 0x4  # It is touchy, and has come to rest once.
MIF_SCROLLING = 0x8  # A conveyor or a pusher has acted on it since it last moved.
MIF_CHASES = 0x10  # A_Chase acts on it. Without the game, only a `chase` event sets this.
MIF_DOLL = 0x20  # It is a voodoo doll: a player's mobj, but not the one that the player steers.
MIF_PASSMOBJ = 0x40  # It can go over and under things. This is Raven's MF2_PASSMOBJ.
MIF_ONMOBJ = 0x80  # It stands on a thing. This is Raven's MF2_ONMOBJ.
MIF_FLY = 0x100  # It is flying. This is Raven's MF2_FLY.
MIF_FEETCLIPPED = 0x200  # It wades in liquid. This is Heretic's MF2_FEETARECLIPPED.
MIF_REFLECTIVE = 0x400  # It has raised a shield. This is Hexen's MF2_REFLECTIVE with MF2_INVULNERABLE.
MIF_UNDERWATER = 0x800  # It swims, in Legacy or ZDoom.
MIF_TOUCHWATER = 0x1000  # The surface of Legacy's water is between its feet and its head.
MIF_FALLEN = 0x2000  # Legacy's A_Fall has made it a corpse.
MIF_LEAVING_LEDGE = 0x4000  # It is backing off a ledge. This is ZDoom's MF5_AVOIDINGDROPOFF.
MIF_JUMPING = 0x8000  # It is one of MBF's dogs, in a step that may leave a ledge.
MIF_OWN_GRAVITY = 0x10000  # Its map thing has a `gravity`, which its row of `World.spawns` holds.

# A mobj that has none of these is passed through as if it were not there.
TANGIBLE_FLAGS = MF_SOLID | MF_SHOOTABLE | MF_SPECIAL | MF_TOUCHY
