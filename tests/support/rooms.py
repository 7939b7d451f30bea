"""Rooms of strips with lines that act, and worlds in them that a test can look into."""

import numpy as np
from mapping import edited, saved
from mobjsim.runners import Batch
from mobjsim.runners.engines.maps import strip_map
from mobjsim.sim.doom.formats.binary_maps import LINEDEF
from support import scenario

UNIT = 65536


def room(strips, things=(), tags=None):
    """Saves a map and gives its name. Line n is the west side of strip n, and faces east. Strip n has the tag n + 1."""
    lumps = strip_map(strips, 512, things)
    for line, tag in (tags or {}).items():
        lumps = edited(lumps, "LINEDEFS", LINEDEF, line, tag=tag)
    return lumps


def first_control(strips):
    """Gives the index of the first of the lines that the strips' controls make."""
    return 3 * len(strips) + 1


class Watched:
    """The worlds of a scenario in a room. By default a player stands in the far west."""

    def __init__(self, lumps, triggers=(), *, files=(), copies=1, vector=True, things=None, **settings):
        """Each trigger is a tic and a line."""
        events = [{"tic": tic, "op": "trigger", "line": line} for tic, line in triggers] + settings.pop("events", [])
        chosen = {"wad": [*files, saved(lumps)]} | ({} if things is None else {"things": things})
        west = int(np.frombuffer(lumps["VERTEXES"], "<i2")[0]) + 32
        settings = {"tics": 20_000, "mobjs": {"me": {"kind": "player", "x": west, "y": 0}}} | settings
        self.batch = Batch(scenario(map=chosen, events=events, **settings), copies, vector=vector)
        self.group, self._tic = self.batch._worlds.group, 0

    def at(self, tic, **commands):
        """Runs on until so many tics have been completed."""
        self.batch.step(tic - self._tic, **commands)
        self._tic = tic
        return self

    def floors(self):
        return (self.group.state["sectors"]["floor"][0] / UNIT).tolist()

    def ceilings(self):
        return (self.group.state["sectors"]["ceiling"][0] / UNIT).tolist()

    def column(self, name):
        return self.batch.state()[name][0].tolist()
