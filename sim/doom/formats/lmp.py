"""The demo file: a header, and then each player's command for each tic."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...errors import InputError, listing
from ...limits import DEMO_TICS

COMMAND = np.dtype([(name, np.int32) for name in ("forward", "side", "turn", "jump", "fly", "buttons")])
DEMOMARKER = 0x80  # This ends the commands, and stands where a tic's first byte would be.
SHORT_TURN = 256  # Without -longtics, a demo keeps only the high byte of a turn.
BT_ATTACK, BT_USE, BT_SPECIAL = 0x01, 0x02, 0x80  # With BT_SPECIAL, the other bits mean pause or save.
BT_SPECIALMASK, BTS_PAUSE = 0x03, 0x01
# Chocolate Heretic and Hexen keep three command-line options in the byte that says that the first player is present.
RAVEN_NO_MONSTERS, RAVEN_LONG_TURNS, RAVEN_RESPAWN = 0x02, 0x10, 0x20
UMAPINFO_PREFIX, UMAPINFO_PREFIX_LENGTH = b"\xffPR+UM", 27
# The prefix of dsda-doom's own format goes on with a version, two counts, and from version 2 a byte of flags.
DSDA_PREFIX, DSDA_PREFIX_LENGTHS = b"\xff\x1dDSDA\xe6", {1: 16, 2: 17, 3: 18}
DSDA_FLAGS, DF_FROM_KEYFRAME = 16, 0x01
UNREAD_VERSIONS = {bytes([110]): "TASDoom", b"\xcb\x1dBoom": "LxDoom"}

_BOOM, _MBF = b"\x1dBoom\xe6", b"\x1dMBF\xe6\0"
_PLAYERS = tuple(f"player{number}" for number in range(8))


def _bytes(names: str) -> tuple[str, ...]:
    """Gives a name for each byte of a header. An option has its name in `[options]`, and a dash marks padding."""
    return tuple(names.split())


def _flags(names: str) -> tuple[str, ...]:
    return tuple(f"comp_{name}" for name in names.split())


_MBF_FLAGS = _flags(
    "telefrag dropoff vile pain skull blazing doorlight model god falloff floors skymap pursuit doorstuck staylift "
    "zombie stairs infcheat zerotags"
)
_MONSTERS = "monster_backing monster_avoid_hazards monster_friction help_friends dog_jumping monkeys"
_SEED = "seed0 seed1 seed2 seed3"  # These hold `rngseed`, with its highest byte first.
_BOOM_PLAYERS = (*_PLAYERS[:4], *"-" * 28)
_DOOM_HEADER = (*_bytes("skill episode map deathmatch respawn fast no_monsters console"), *_PLAYERS[:4])
_BOOM_HEADER = (
    *_bytes("compatibility skill episode map deathmatch console monsters_remember variable_friction weapon_recoil"),
    *_bytes(f"allow_pushers - player_bobbing respawn fast no_monsters demo_insurance {_SEED} monster_infighting"),
    *_bytes(f"dogs - - distfriend0 distfriend1 {_MONSTERS}"),
    *(*_MBF_FLAGS, *_flags("moveblock respawn sound 666 soul maskedanim ouchface maxhealth translucency"), *"-" * 10),
    *_BOOM_PLAYERS,
)
_MBF21_FLAGS = (*_MBF_FLAGS, *_flags("respawn soul ledgeblock friendlyspawn voodooscroller reservedlineflag"))
_MBF21_HEADER = (
    *_bytes("skill episode map deathmatch console monsters_remember weapon_recoil player_bobbing respawn fast"),
    *_bytes(f"no_monsters {_SEED} monster_infighting dogs distfriend0 distfriend1 {_MONSTERS} flag_count"),
    *_MBF21_FLAGS,
    *_BOOM_PLAYERS,
)
_OLD_HEADER = ("skill", "episode", "map", *_PLAYERS[:4])
_HEXEN_HEADER = (*_OLD_HEADER[:4], "class", *(name for one in _PLAYERS[1:] for name in (one, f"{one}_class")))
_STRIFE_HEADER = (*_bytes("skill map deathmatch respawn fast no_monsters console"), *_PLAYERS)
_OPTION_NAMES = {"respawn": "respawn_monsters", "fast": "fast_monsters", "dogs": "player_helpers"}
FRIEND_DISTANCE = "friend_distance"
_USUAL_BYTES = {
    "player0": 1,
    "episode": 1,
    "distfriend1": 128,
    "comp_friendlyspawn": 1,
    "flag_count": len(_MBF21_FLAGS),
}


@dataclass(frozen=True)
class Format:
    """The layout of one version of demo."""

    port: str | None  # This is None if its engine is not simulated.
    signature: bytes
    header: tuple[str, ...]
    has_long_turns: bool = False
    further_bytes: int = 0  # Raven's games and Strife add these to each of Doom's commands.
    jump: tuple[int, int] | None = None  # This is the further byte that holds the jump key, and its bit.
    flies: bool = False  # The high half of the first further byte is the fly key.
    has_episodes: bool = False  # All of its game's maps are named as E1M1 is.

    @property
    def tic(self) -> np.dtype:
        turn = "<i2" if self.has_long_turns else "i1"
        further = ("further", "u1", (self.further_bytes,))
        return np.dtype([("forward", "i1"), ("side", "i1"), ("turn", turn), ("buttons", "u1"), further])

    @property
    def options(self) -> set[str]:
        """The names in `[options]` of what its header can hold, among others."""
        return set(Demo(self, dict.fromkeys(self.header, 0), np.zeros(0, COMMAND)).options)

    @property
    def turn_step(self) -> int:
        return 1 if self.has_long_turns else SHORT_TURN


# A port's demos are written in the first of its formats that can hold their turns.
FORMATS = (
    *(Format("doom", bytes([version]), _DOOM_HEADER) for version in range(109, 103, -1)),
    Format("doom", bytes([111]), _DOOM_HEADER, has_long_turns=True),
    Format("doom", b"", _OLD_HEADER),
    Format("heretic", b"", _OLD_HEADER, further_bytes=2, flies=True, has_episodes=True),
    Format("hexen", b"", _HEXEN_HEADER, further_bytes=2, flies=True, jump=(1, 0x80)),
    Format("strife", bytes([101]), _STRIFE_HEADER, further_bytes=2, jump=(0, 0x20)),
    Format("boom201", bytes([201]) + _BOOM, _BOOM_HEADER),
    Format("boom201", bytes([200]) + _BOOM, (*_BOOM_HEADER[: -len(_BOOM_PLAYERS)], *"-" * 192, *_BOOM_PLAYERS)),
    Format("boom", bytes([202]) + _BOOM, _BOOM_HEADER),
    Format("mbf", bytes([203]) + _MBF, _BOOM_HEADER),
    *(Format(None, bytes([version]) + _MBF, _BOOM_HEADER) for version in range(210, 214)),
    Format("prboom", bytes([214]) + _MBF, _BOOM_HEADER, has_long_turns=True),
    Format("mbf21", bytes([221]) + _MBF, _MBF21_HEADER, has_long_turns=True),
)


@dataclass(frozen=True)
class Demo:
    """A whole header, and the commands of the player who recorded the demo.

    `header` has every byte under its name. Among them are `skill` (from 0), `episode`, `map`, `deathmatch`, `respawn`,
    `fast`, `no_monsters`, `console` and the options. A byte that the format lacks is absent.
    """

    format: Format
    header: Mapping[str, int]
    records: np.ndarray  # There is one COMMAND for each tic in the file, paused or not.
    footer: bytes = b""  # PrBoom+ and dsda-doom write their command line after the end marker.

    @cached_property
    def played_tics(self) -> np.ndarray:
        """The positions of the records at which the game is not paused, if no other level is loaded."""
        return np.flatnonzero(np.cumsum(_is_pause(self.records["buttons"])) % 2 == 0)

    @cached_property
    def commands(self) -> np.ndarray:
        """One COMMAND for each tic of the first level, if that never ends."""
        commands = self.records[self.played_tics]
        commands["buttons"] = held_buttons(commands)
        return commands

    def with_pauses(self, commands: np.ndarray) -> np.ndarray:
        """Gives records that play these commands with this demo's pauses. They matter since the demo clock runs on."""
        places = self.played_tics[: len(commands)]
        records = self.records[: places[-1] + 1 if len(places) else 0].copy()
        resumes = _is_pause(records["buttons"][places])
        records[places] = commands[: len(places)]
        records["buttons"][places[resumes]] = BT_SPECIAL | BTS_PAUSE
        return np.append(records, commands[len(places) :])

    @property
    def options(self) -> dict[str, int]:
        """The header's bytes, with those that are options under the names that `[options]` has for them."""
        options = {_OPTION_NAMES.get(name, name): value for name, value in self.header.items()}
        if "distfriend1" in options:
            options[FRIEND_DISTANCE] = options["distfriend0"] << 8 | options["distfriend1"]
        return options

    @property
    def iwad(self) -> str | None:
        """The name of the IWAD that the footer gives, in lower case."""
        found = re.search(rb'-iwad +"([\w.-]+)"', self.footer)
        return found[1].decode().lower() if found else None

    def has_argument(self, name: str) -> bool:
        """Says whether the command line in the footer has this word, such as `-solo-net`."""
        return re.search(re.escape(name.encode()) + rb"(?![\w-])", self.footer) is not None

    @property
    def complevel(self) -> int | None:
        """The complevel that the footer gives. The header of a Doom demo has none."""
        found = re.search(rb"-complevel +(\d{1,2})\b", self.footer)
        return int(found[1]) if found else None

    @property
    def players(self) -> list[int]:
        """The players who are in the game, numbered from 0."""
        return _players_in(self.header)

    @property
    def seed(self) -> int:
        """Boom's `rngseed`. Formats without one give 0."""
        return int.from_bytes(bytes(self.header.get(name, 0) for name in _bytes(_SEED)), "big")


def header_bytes(options: Mapping[str, int], seed: int) -> dict[str, int]:
    """Gives the bytes that hold these options and this `rngseed`, under their names in a header."""
    names = {option: name for name, option in _OPTION_NAMES.items()}
    header = {names.get(name, name): int(value) for name, value in options.items()}
    if FRIEND_DISTANCE in header:
        header["distfriend0"], header["distfriend1"] = divmod(header.pop(FRIEND_DISTANCE), 256)
    return header | dict(zip(_bytes(_SEED), (seed % 2**32).to_bytes(4, "big"), strict=True))


def held_buttons(records: np.ndarray) -> np.ndarray:
    """A record that pauses or saves holds no buttons."""
    return np.where(records["buttons"] & BT_SPECIAL, 0, records["buttons"])


def _is_pause(buttons: np.ndarray) -> np.ndarray:
    return buttons & (BT_SPECIAL | BT_SPECIALMASK) == BT_SPECIAL | BTS_PAUSE


def _players_in(header: Mapping[str, int]) -> list[int]:
    return [number for number, name in enumerate(_PLAYERS) if header.get(name)]


def _format_of(content: bytes, port: str | None) -> Format:
    """Demos from before Doom 1.4, Heretic's and Hexen's all begin with the skill, so only `port` tells them apart."""
    for one in FORMATS:
        if one.signature and content.startswith(one.signature):
            return one
    for signature, engine in UNREAD_VERSIONS.items():
        if content.startswith(signature):
            raise InputError(f"it was recorded by {engine}, whose rules are not simulated.")
    if not content or content[0] > 4:
        is_extended = content.startswith(b"\xff")
        found = "an extended header" if is_extended else f"version {content[0]}" if content else "no header"
        raise InputError(f"it is not a demo that can be read: it has {found}. See the manual's page on demos.")
    unsigned = {one.port: one for one in FORMATS if not one.signature}
    if port not in unsigned:
        raise InputError(f"this demo does not say which game it is for, so give port: {listing(unsigned, 'or')}.")
    return unsigned[port]


def _read_header(content: bytes, layout: Format) -> tuple[dict[str, int], int]:
    """Gives the header and its length. The length varies, since an older MBF21 demo has fewer flags."""
    names, body = list(layout.header), content[len(layout.signature) :]
    header = dict(zip(names, body, strict=False))
    if (count := header.get("flag_count", 0)) > len(_MBF21_FLAGS):
        raise InputError(f"its header has {count} compatibility flags, and MBF21 has only {len(_MBF21_FLAGS)}.")
    if "flag_count" in header:
        names = [name for name in names if name not in _MBF21_FLAGS[count:]]
        header = {"comp_voodooscroller": 1, "comp_reservedlineflag": 0} | dict(zip(names, body, strict=False))
    if len(body) < len(names):
        raise InputError("the demo is cut off within its header.")
    header.pop("-", None)
    if layout.flies:
        header["no_monsters"] = int(header["player0"] & RAVEN_NO_MONSTERS != 0)
        header["respawn"] = int(header["player0"] & RAVEN_RESPAWN != 0)
    return header, len(layout.signature) + len(names)


def _commands(tics: np.ndarray, layout: Format) -> np.ndarray:
    commands = np.zeros(len(tics), COMMAND)
    for name in "forward", "side", "buttons":
        commands[name] = tics[name]
    commands["turn"] = tics["turn"].astype(np.int32) * layout.turn_step
    if layout.jump:
        commands["jump"] = tics["further"][:, layout.jump[0]] & layout.jump[1] != 0
    if layout.flies:
        commands["fly"] = tics["further"][:, 0].astype(np.int8) >> 4
    return commands


def _prefix_length(content: bytes) -> int:
    """Gives the length of the extended header that stands before the usual one, if there is one that is understood."""
    if content.startswith(UMAPINFO_PREFIX):
        return UMAPINFO_PREFIX_LENGTH
    if not content.startswith(DSDA_PREFIX) or len(content) <= DSDA_FLAGS:
        return 0
    length = DSDA_PREFIX_LENGTHS.get(content[len(DSDA_PREFIX)], 0)
    if length > DSDA_FLAGS and content[DSDA_FLAGS] & DF_FROM_KEYFRAME:
        raise InputError("it starts from a key frame, and not at the start of a map.")
    return length


def _check_extended_commands(content: bytes, start: int, layout: Format) -> None:
    """Each tic of dsda-doom's own format ends with a byte of further actions. Some of them make the tic longer."""
    body = np.frombuffer(content, np.uint8)[start:]
    end = np.append(body[:: layout.tic.itemsize] == DEMOMARKER, True).argmax()
    if len(tics := np.flatnonzero(body[layout.tic.itemsize - 1 :: layout.tic.itemsize][:end])):
        actions = "jumping, free look, saving, loading or a cheat"
        raise InputError(f"at tic {tics[0]} it has an extended command ({actions}), which is not simulated.")


def read_demo(content: bytes, port: str | None = None) -> Demo:
    has_extended_commands, content = content.startswith(DSDA_PREFIX), content[_prefix_length(content) :]
    layout = _format_of(content, port)
    header, start = _read_header(content, layout)
    if layout.flies and header["player0"] & RAVEN_LONG_TURNS:
        layout = replace(layout, has_long_turns=True)
    if has_extended_commands:
        layout = replace(layout, further_bytes=layout.further_bytes + 1)
        _check_extended_commands(content, start, layout)
    present = _players_in(header)
    if header.get("console", 0) not in present:
        raise InputError("it is damaged, or not a demo: the player who recorded it is not in the game.")
    is_end = np.frombuffer(content, np.uint8)[start :: layout.tic.itemsize] == DEMOMARKER
    if not is_end.any():
        raise InputError("the demo is cut off: it has no end marker.")
    end = int(is_end.argmax())
    if end // len(present) > DEMO_TICS:
        raise InputError(f"it has more than the limit of {DEMO_TICS:,} tics.")
    tics = np.frombuffer(content, layout.tic, end - end % len(present), start).reshape(-1, len(present))
    records = _commands(tics[:, present.index(header.get("console", 0))], layout)
    if len(present) > 1:  # Anyone's pause stops the game, so it is moved into the recorder's record.
        records["buttons"] = np.where(
            _is_pause(tics["buttons"]).sum(axis=1) % 2, BT_SPECIAL | BTS_PAUSE, held_buttons(records)
        )
    return Demo(layout, header, records, content[start + end * layout.tic.itemsize + 1 :])


def with_idle_tics(content: bytes, demo: Demo, count: int) -> bytes:
    """Adds tics in which no key is held to the end of a demo's file. `demo` is what the file holds."""
    end = len(content) - len(demo.footer) - 1
    return content[:end] + bytes(count * max(len(demo.players), 1) * demo.format.tic.itemsize) + content[end:]


def demo_bytes(demo: Demo) -> bytes:
    """Writes the demo of one player. Turns are rounded down to what the format holds."""
    layout, commands, header = demo.format, demo.records, _USUAL_BYTES | dict(demo.header)
    tics = np.zeros(len(commands), layout.tic)
    for name in "forward", "side", "buttons":
        tics[name] = commands[name]
    tics["turn"] = commands["turn"] // layout.turn_step
    if layout.jump:
        tics["further"][:, layout.jump[0]] = commands["jump"] * layout.jump[1]
    if layout.flies:
        tics["further"][:, 0] = commands["fly"] << 4 & 0xFF
    start = layout.signature + bytes(int(header.get(name, 0)) for name in layout.header)
    return start + tics.tobytes() + bytes([DEMOMARKER])


def format_for(port: str, turns: np.ndarray) -> Format | None:
    own = [one for one in FORMATS if one.port == port]
    return next((one for one in own if not (turns % one.turn_step).any()), own[0] if own else None)
