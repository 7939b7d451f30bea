"""Which map follows which, and what is shown between them: Doom's G_DoCompleted and G_WorldDone."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from ..formats.lumps import Contents
from ..formats.umapinfo import CLEARED, MapInfo

_EPISODE_PARS = (
    (30, 75, 120, 90, 165, 180, 180, 30, 165),
    (90, 90, 90, 120, 90, 360, 240, 30, 170),
    (90, 45, 90, 150, 90, 90, 165, 30, 135),
    (165, 255, 135, 150, 180, 390, 135, 360, 180),
)
_COMMERCIAL_PARS = (
    *(30, 90, 120, 120, 90, 150, 120, 120, 270, 90, 210, 150, 150, 150, 210, 150, 420),
    *(150, 210, 150, 240, 150, 180, 150, 150, 300, 330, 420, 300, 180, 120, 30, 30, 30),
)
PAR_SECONDS = {
    **{f"E{one}M{number}": par for one, pars in enumerate(_EPISODE_PARS, 1) for number, par in enumerate(pars, 1)},
    **{f"MAP{number:02d}": par for number, par in enumerate(_COMMERCIAL_PARS, 1)},
}
# Each commercial game has six texts, named as C1TEXT is. These are the maps that they follow.
_TEXT_AFTER = {"MAP06": 1, "MAP11": 2, "MAP20": 3, "MAP30": 4}
_TEXT_AFTER_SECRET_EXIT = _TEXT_AFTER | {"MAP15": 5, "MAP31": 6}
_MAP_AFTER = {"E1M9": "E1M4", "E2M9": "E2M6", "E3M9": "E3M7", "E4M9": "E4M3", "MAP31": "MAP16", "MAP32": "MAP16"}
_MAP_AFTER_SECRET_EXIT = {"MAP15": "MAP31", "MAP31": "MAP32"}
_EPISODIC_NAME, _COMMERCIAL_NAME = re.compile(r"E(\d+)M(\d+)"), re.compile(r"MAP(\d+)")


def mission_of(iwad: str) -> str:
    """Gives the letter of a game's texts. Like dsda-doom, this tells Final Doom's two games by the IWAD's name."""
    name = PurePosixPath(iwad.replace("\\", "/")).name.lower()
    return "T" if name.endswith("tnt.wad") else "P" if name.endswith("plutonia.wad") else "C"


class Passage(NamedTuple):
    """All that lies between a level's exit and the next level."""

    next_map: str | None  # This is None after a map whose name has no number.
    par_seconds: int
    shows_map: bool = False  # An episodic game's intermission goes on to a picture of the episode.
    leaves_at_once: bool = False  # The intermission ends with the press that ends its wait.
    text_length: int | None = None  # This is None if there is no text screen.
    is_from_umapinfo: bool = False


@dataclass
class Campaign:
    """The maps of one game. It remembers where the last intermission led."""

    iwad: Contents
    mission: str
    pars: Mapping[str, int]
    text_lengths: Mapping[str, int]
    umapinfo: Mapping[str, MapInfo]
    last_destination: str = "MAP01"

    def is_secret_exit_usable(self, name: str) -> bool:
        """G_SecretExitLevel. The German edition of Doom II has no secret levels."""
        return _EPISODIC_NAME.fullmatch(name) is not None or "MAP31" in self.iwad.maps

    def _usual_next_map(self, name: str, *, is_secret: bool) -> str | None:
        if found := _EPISODIC_NAME.fullmatch(name):
            return f"E{found[1]}M9" if is_secret else _MAP_AFTER.get(name, f"E{found[1]}M{int(found[2]) + 1}")
        if is_secret:
            return _MAP_AFTER_SECRET_EXIT.get(name, self.last_destination)
        found = _COMMERCIAL_NAME.fullmatch(name)
        return _MAP_AFTER.get(name, f"MAP{int(found[1]) + 1:02d}") if found else None

    def _usual_text_length(self, name: str, *, is_secret: bool) -> int | None:
        if found := _EPISODIC_NAME.fullmatch(name):
            return self.text_lengths.get(f"E{found[1]}TEXT", 0) if found[2] == "8" else None
        number = (_TEXT_AFTER_SECRET_EXIT if is_secret else _TEXT_AFTER).get(name)
        return self.text_lengths[f"{self.mission}{number}TEXT"] if number else None

    def _usual_passage(self, name: str, *, is_secret: bool) -> Passage:
        return Passage(
            self._usual_next_map(name, is_secret=is_secret),
            self.pars.get(name, 0),
            shows_map=_EPISODIC_NAME.fullmatch(name) is not None,
            text_length=self._usual_text_length(name, is_secret=is_secret),
        )

    def leave(self, name: str, *, is_secret: bool) -> Passage | None:
        """Gives None if the game is over."""
        passage = self._usual_passage(name, is_secret=is_secret)
        if info := self.umapinfo.get(name):
            passage = _changed_by(info, passage, is_secret=is_secret)
        elif name == "MAP30" or (passage.shows_map and passage.text_length is not None):
            return None
        if not (passage and passage.next_map):
            return None
        self.last_destination = passage.next_map
        return passage


def _changed_by(info: MapInfo, usual: Passage, *, is_secret: bool) -> Passage | None:
    """A map that ends the game does so by way of a text screen, so an exit that has none leads on after all."""
    own_length = info.secret_text_length if is_secret else info.text_length
    length = usual.text_length if own_length is None else None if own_length == CLEARED else own_length
    if info.ends_game and (length is not None or not info.has_intermission or (own_length is None and not is_secret)):
        return None
    if next_map := info.next_map(is_secret=is_secret):
        usual = usual._replace(next_map=next_map, par_seconds=info.par_seconds)
    leaves_at_once = usual.shows_map and (info.names_ending or info.ends_game)
    return usual._replace(leaves_at_once=leaves_at_once, text_length=length, is_from_umapinfo=True)
