"""What each engine makes of the keys of a map's definition in MAPINFO and EMAPINFO.

The lists come from the tables of keys in ZDoom 2.8.1, GZDoom, dsda-doom 0.29.4 and Eternity 4.06.00. A key that is in
none of them is named to the user.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ...batch.values import Value


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Key(NamedTuple):
    """A key that is simulated. A flag has the value 1, unless it is given another."""

    rules: Callable[[float], Mapping[str, Value]]
    low: float = 0
    high: float = 1


def flag(**rules: Value) -> Key:
    return Key(lambda _: rules)


@dataclass(frozen=True, eq=False)
class MapInfoKeys:
    """The keys that one engine acts on, beyond those that have no effect on movement."""

    lumps: tuple[str, ...] = ()
    simulated: Mapping[str, Key] = field(default_factory=dict)
    unsimulated: frozenset[str] = frozenset()  # These could change the player's movement anywhere in the map.
    for_monsters: frozenset[str] = frozenset()  # These are not simulated either, but change only what monsters do.
    for_blasts: frozenset[str] = frozenset()
    needs_preference: bool = False  # The lumps are read only if a DSDAPREF lump has `use_mapinfo`.
    implied: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # A flag gives another key a default value.


_PRESENTATION = words(
    "sky1 sky2 skybox skymist useskymist fade outsidefog fadetable colormap titlepatch music intermusic mapintermusic "
    "evenlighting smoothlighting cdtrack cdid vertwallshade horizwallshade interpic exitpic enterpic exitanim "
    "enteranim sndseq sndinfo soundinfo bordertexture f1 mapbackground defaultenvironment doublesky nosoundclipping "
    "lightning lightningsound noautosequences autosequences forcenoskystretch skystretch noinventorybar author label "
    "clipmidtextures wrapmidtextures pausemusicinmenus forcefakecontrast textmusic textflat textpic hazardcolor "
    "hazardflash fogdensity outsidefogdensity skyfog thickfogdistance thickfogmultiplier pixelratio brightfog "
    "lightmode lightblendmode notexturefill lightadditivesurfaces skyrotate skyrotate2 nolightfade attenuatelights "
    "nocoloredspritelighting forceworldpanning disableshadowmap enableshadowmap enableskyboxao disableskyboxao "
    "nofogofwar precacheclasses precachesounds precachetextures cd_start_track cd_end1_track cd_end2_track "
    "cd_end3_track cd_intermission_track cd_title_track allowfreelook nofreelook spawnwithweaponraised "
    "compat_sectorsounds compat_silent_instant_floors compat_spritesort compat_light compat_maskedmidtex "
    "compat_soundcutoff compat_nodoorlight compat_polyobj compat_novdolllockmsg "
    "altskyname creator fullbright levelname levelpic levelpicnext levelpicsecret outdoorfog sector-colormaps "
    "skydelta sky2delta skyname sky2name skyrowoffset sky2rowoffset unevenlight sound-swtchn sound-swtchx "
    "sound-stnmov sound-pstop sound-bdcls sound-bdopn sound-dorcls sound-doropn sound-pstart sound-fcmove"
)
_BETWEEN_LEVELS = words(
    "levelnum next secretnext secret cluster par partime sucktime warptrans redirect cvar_redirect nointermission "
    "intermission deathsequence slideshow deathslideshow keepfullinventory resetinventory resethealth resetitems "
    "endofgame nostatistics noautosavehint forgetstate rememberstate allowrespawn intro outro needclustertext "
    "noclustertext teamdamage teamplayon teamplayoff nobotnodes noallies unfreezesingleplayerconversations "
    "allowexittags allowsecrettags edf-intername endpic finale-normal finale-secret finale-early finaletype "
    "finalesecrettype inter-backdrop inter-levelname intertext intertext-secret killfinale killstats nextlevel "
    "nextsecret"
)
# These act only through specials, scripts, weapons, items, crouching or monsters' attacks. Where the engine reads
# them, none of those is simulated.
_THROUGH_THE_GAME = words(
    "specialaction specialaction_exitlevel specialaction_opendoor specialaction_lowerfloor specialaction_killmonsters "
    "specialaction_lowerfloortohighest map07special baronspecial cyberdemonspecial spidermastermindspecial "
    "minotaurspecial dsparilspecial ironlichspecial e1m8special e2m8special e3m8special e4m8special e4m6special "
    "allowmonstertelefrags activateowndeathspecials killeractivatesdeathspecials missilesactivateimpactlines "
    "missileshootersactivetimpactlines missileshootersactivateimpactlines strictmonsteractivation "
    "laxmonsteractivation checkswitchrange nocheckswitchrange grinding_polyobj no_grinding_polyobj allowcrouch "
    "nocrouch infiniteflightpowerup noinfiniteflightpowerup avoidmelee fs_nocheckposition compat_shorttex "
    "compat_stairs compat_limitpain compat_notossdrops compat_useblocking compat_soundtarget compat_dehhealth "
    "compat_trace compat_invisibility compat_anybossdeath compat_minotaur compat_mushroom compat_corpsegibs "
    "compat_noblockfriends compat_floormove compat_vileghosts compat_multiexit compat_teleport compat_pushwindow "
    "compat_checkswitchrange compat_scriptwait compat_voodoozombies compat_noacsargcheck acsopendelay boss-specials "
    "levelaction levelaction-bossdeath"
)
_USUAL = words("normalinfighting nomonsterfallingdamage nopassover noverticalexplosionthrust explodein2d")
HARMLESS = _PRESENTATION | _BETWEEN_LEVELS | _THROUGH_THE_GAME | _USUAL

# Each of these changes movement in some engine. A port whose own engine lacks one says that it is ignored.
MOVING = words(
    "gravity nogravity aircontrol airfriction nojump allowjump disable-jump fallingdamage oldfallingdamage "
    "forcefallingdamage strifefallingdamage nofallingdamage additive_scrollers passover filterstarts useplayerstartz "
    "randomplayerstarts translator eventhandlers loadacs edata extradata acsscript compat_nopassover "
    "compat_ravenscroll compat_dropoff compat_boomscroll compat_missileclip compat_crossdropoff compat_mbfmonstermove "
    "compat_badangles compat_pointonline compat_railing compat_nombf21 noinfighting "
    "totalinfighting monsterfallingdamage propermonsterfallingdamage airsupply verticalexplosionthrust explodein3d "
    "compat_explode1 compat_explode2 compat_avoidhazards compat_stayonlift"
)
KNOWN = HARMLESS | MOVING
