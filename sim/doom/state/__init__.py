"""Worlds as kernels see them. Lengths are 16.16, and an index that may be absent is then NONE."""

from .fleet import LANES_IN_A_TILE, MOST_GLIDERS, Fleet, Rows, Tile
from .mobjs import SEATS_IN_A_BUCKET, Bucket, Mobj, Player
from .script import Command, Event, InputStep, Layout, Op, Setup, Spawn
from .world import Box, Dial, Probe, Progress, Scratch, World

__all__ = [
    "LANES_IN_A_TILE",
    "MOST_GLIDERS",
    "SEATS_IN_A_BUCKET",
    "Box",
    "Bucket",
    "Command",
    "Dial",
    "Event",
    "Fleet",
    "InputStep",
    "Layout",
    "Mobj",
    "Op",
    "Player",
    "Probe",
    "Progress",
    "Rows",
    "Scratch",
    "Setup",
    "Spawn",
    "Tile",
    "World",
]
