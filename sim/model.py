"""A movement model: the one interface through which scenarios, results and runners see any physics."""

import enum
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

import numpy as np
from pydantic import BaseModel

from .jit.program import Program

if TYPE_CHECKING:
    from .search.world import SearchWorld

Key = tuple[str, ...]  # This is a dotted path, split at its dots.
CUT_SHORT = ("unsimulated", "overflow")  # A run with one of these in the column `ending` answers no question.


@dataclass(frozen=True)
class Column:
    name: str
    about: str
    unit: str = ""
    caveat: str = ""  # If given, a value that is neither null nor false qualifies the result. `{}` lists the values.


@dataclass(frozen=True)
class Values:
    """A column's contents."""

    data: np.ndarray  # These are the values, or their positions in `choices` if there are choices.
    choices: Sequence[Any] | None = None
    is_absent: np.ndarray | None = None

    def take(self, rows: np.ndarray) -> "Values":
        return Values(self.data[rows], self.choices, None if self.is_absent is None else self.is_absent[rows])


@dataclass(frozen=True)
class Rows:
    worlds: np.ndarray  # This says which world of the plan each row belongs to.
    columns: dict[str, Values]

    @property
    def is_cut_short(self) -> np.ndarray:
        """Says of each row of outcomes whether its run ended before its results could be known."""
        endings = self.columns["ending"]
        return np.isin(endings.choices or (), CUT_SHORT)[endings.data]


def spelt(fact: object) -> str:
    """Writes a value as a scenario would, and a tuple as its items with commas."""
    if isinstance(fact, tuple):
        return ", ".join(map(spelt, fact))
    if isinstance(fact, float):
        return f"{fact:.15g}"
    return "-" if fact is None else str(fact).lower() if isinstance(fact, bool) else str(fact)


@dataclass(frozen=True)
class Listing:
    title: str
    header: tuple[str, ...]
    rows: list[tuple[Any, ...]]  # A cell is text, a number, a switch, None, or a tuple of those.


@dataclass(frozen=True)
class Difference:
    """A rule or setting that two sides do not share."""

    name: str
    first: Any
    second: Any
    options: str = ""  # These are the options that set it, if any do.


@dataclass(frozen=True)
class IdleSetting:
    """A setting that cannot act in one run, because of other settings."""

    key: str
    reason: str  # This completes the sentence "It will have no effect ...", and starts with "because" or "unless".
    causes: tuple[str, ...] = ()  # A change to one of these keys could remove the reason. `*` stands for any part.
    holds_when_stepped: bool = True  # A program that steps worlds itself is not bound by `tics` or by `input`.


class PortFacts(NamedTuple):
    name: str
    complevels: tuple[int, ...]  # A scenario may give one of these in place of the name.
    engine: str  # This is the engine and version that the port reproduces.


class Stance(enum.IntEnum):
    """What a face is to a player."""

    WALKABLE = 0
    TOO_STEEP = 1
    WALL = 2
    UNDERSIDE = 3


class Faces(NamedTuple):
    corners: np.ndarray  # It is indexed by face, corner and axis.
    stances: np.ndarray
    slopes: np.ndarray  # These are in degrees.
    are_solid: np.ndarray  # Such a face bounds a closed solid. A mesh may be open.


class Sectors(NamedTuple):
    """A map's sectors as they are at the start. The endless floor is one sector with no lines."""

    sides: np.ndarray  # This has the sectors on the right and on the left of each line of the scene, or -1.
    tags: np.ndarray
    floors: np.ndarray
    ceilings: np.ndarray
    frictions: np.ndarray  # Each is the share of its momentum that a player on that floor keeps in a tic.
    pushes: dict[str, np.ndarray]  # Under "conveyor", "wind" and "current" are vectors, one for each sector.
    usual_friction: float


@dataclass(frozen=True)
class Scene:
    """What a picture shows of a level. Lengths are in its unit."""

    length_unit: str
    speed_unit: str
    tic_rate: float
    speed_scale: float  # A tic's move times this is a speed.
    lines: np.ndarray  # This has x and y of the two ends of each line, as seen from above.
    body: tuple[float, float]  # These are a standing player's radius and height.
    sectors: Sectors | None = None
    faces: Faces | None = None
    endless_floor: float | None = None  # This is its height.
    goal_box: tuple[float, ...] | None = None  # These are its west, east, south, north, low and high edges.
    goal_lines: Sequence[int] = ()  # The goal may instead be one of the lines, or the sector that they bound.
    are_round: bool = False  # Mobjs are cylinders. Otherwise they are boxes that are aligned to the world.
    step_height: float = 0  # If a separate shape finds the ground, it is this tall, and the body starts above it.
    ground_half_width: float = 0
    is_ground_round: bool = False


class Frame(NamedTuple):
    """A world at one tic."""

    tic: int
    numbers: np.ndarray  # Each mobj that exists has a number, which no other ever has. They are in rising order.
    columns: dict[str, np.ndarray]  # These are x, y, z, angle, health, radius, height and, on sectors, friction.
    sectors: np.ndarray | None = None  # This has each sector's floor, ceiling and friction.


class Mobjs(NamedTuple):
    names: list[str]
    groups: list[str]
    kinds: list[str]
    roles: list[str]  # Each is "player", "doll", "monster", "missile" or "thing".


class Watcher(Protocol):
    """One world that is run in order to be drawn."""

    def frame_at(self, tic: int) -> Frame:
        """Runs on to a tic. If the run ends sooner, the frame is of its last tic."""
        ...

    def mobjs(self, numbers: np.ndarray) -> Mobjs:
        """Describes some mobjs that have been in a frame."""
        ...


class Files(Protocol):
    def read(self, path: str) -> bytes: ...


class Worlds(Protocol):
    """All the worlds of a plan, in memory, for a program to step."""

    mobjs: Sequence[str]  # These are the choices of the column "mobj".
    players: Sequence[str]
    notes: list[str]  # These tell the user what became of the commands so far.

    @property
    def tics(self) -> np.ndarray:
        """How many tics each world has been stepped since its start."""
        ...

    def check(self, inputs: Mapping[str, np.ndarray]) -> None:
        """Refuses what `command` would refuse. The arrays may have any shape."""
        ...

    def command(self, **inputs: np.ndarray) -> None:
        """Replaces the players' input until further notice, from arrays of worlds by players."""
        ...

    def as_step(self, command: Mapping[str, float]) -> dict[str, Any]:
        """Writes one player's command as a scenario's step, without its `tics`."""
        ...

    def step(self, tics: int) -> None: ...

    def outcomes(self, labels: Sequence[int] | None = None) -> Rows:
        """`labels` are places in `mobjs`, in rising order. Without them every mobj has its row."""
        ...

    def save(self) -> Any:
        """Gives a copy of every world. It can be pickled, and loaded by other worlds of the same plan."""
        ...

    def load(self, saved: Any, sources: np.ndarray) -> None:
        """Makes each world a copy of the saved world that `sources` names."""
        ...

    def copy(self, sources: np.ndarray, targets: np.ndarray) -> None:
        """Makes each target a copy of its source, as that was before any was copied."""
        ...

    def reset(self, targets: np.ndarray) -> None:
        """Takes some worlds back to their own starts."""
        ...


class Plan(Protocol):
    """Worlds that differ only in numbers."""

    @property
    def port(self) -> str: ...

    @property
    def ignored(self) -> Sequence[str]:
        """The keys that were given, but that the port lacks."""
        ...

    @property
    def notes(self) -> Sequence[str]:
        """What the user should be told once."""
        ...

    @property
    def placeholders(self) -> Sequence[str]:
        """The settings that affect these worlds, whose true values are unknown, and that were left as they are."""
        ...

    @property
    def rows_per_world(self) -> int:
        """The most rows of outcomes that one world can give."""
        ...

    @property
    def rows_per_tic(self) -> int:
        """About how many rows of the trace one world gives in a tic."""
        ...

    @property
    def tics(self) -> int:
        """The length of the longest world's run."""
        ...

    def bytes_per_world(self) -> int:
        """Gives the memory that `worlds` needs for each."""
        ...

    @property
    def program(self) -> Program:
        """Names the kernels that run it, which may have to be compiled first."""
        ...

    def outcomes(self, *, vector: bool) -> Rows: ...

    def trace(self, most_rows: int, *, vector: bool) -> Iterator[Rows]:
        """The state at every tic, in pieces, in order of world and then tic."""
        ...

    def triggers(self, *, vector: bool) -> Iterator[Rows]:
        """The special lines that were crossed, used or shot, in pieces. Each world's rows are in order of time."""
        ...

    def worlds(self, *, vector: bool, seeds: np.ndarray | None = None) -> Worlds:
        """`seeds` has a number for each world, in place of the scenario's `seed`."""
        ...

    def scene(self) -> Scene:
        """Describes the level of a plan that has one world."""
        ...

    def watcher(self) -> Watcher:
        """Starts the world of a plan that has one."""
        ...

    def search_world(self, first_tic: int, *, is_guided: bool) -> "SearchWorld":
        """Gives the first world as it is at this tic, for one worker of a search over its first player's input."""
        ...


class Model(Protocol):
    settings_type: type[BaseModel]  # `validate` gives an instance of this.
    outcome_columns: Sequence[Column]
    trace_columns: Sequence[Column]
    trigger_columns: Sequence[Column]  # A model whose maps have no special lines has none.

    def port_name(self, port: object) -> str | None:
        """The name of one of this model's ports, given its name or an alias."""
        ...

    def complete(self, settings: dict[str, Any], files: Files, notes: list[str]) -> dict[str, Any]:
        """Fills in what a scenario leaves to the files that it names, and adds to `notes` what the user should know.

        The settings are not yet validated. Their port is one of this model's, or is missing and may be filled in.
        """
        ...

    def validate(self, settings: Mapping[str, Any]) -> Any:
        """Checks a scenario without its sweep, and gives it as a pydantic model."""
        ...

    def idle_settings(self, settings: Any, files: Files) -> Iterable[IdleSetting]:
        """Says which of one run's settings cannot act. It may name keys that were not given, and one key twice."""
        ...

    def can_vary(self, settings: Any, key: Key) -> bool:
        """Whether the worlds of one plan may have different numbers for this setting."""
        ...

    def plan(self, settings: Any, worlds: int, files: Files, *, lenient: bool) -> Plan:
        """Where `can_vary` allows, a number in `settings` may have been replaced by an array of one for each world.

        If `lenient`, what the port lacks is ignored rather than refused.
        """
        ...

    def unit_of(self, key: Key) -> str:
        """Gives the unit of a setting, or an empty string if it has none."""
        ...

    def tic_rate(self, settings: Any) -> float:
        """Gives the number of tics in a second."""
        ...

    def defaults(self, port: object) -> dict[str, Any]:
        """The default of each of a port's options."""
        ...

    def flags(self, port: object) -> list[str]:
        """The port's on/off options that can change a run."""
        ...

    def relevant_flags(self, settings: Any, files: Files) -> list[str]:
        """Those of its port's `flags` that a sweep of flags takes in this scenario, because they can matter there."""
        ...

    def describe_ports(self) -> list[PortFacts]: ...

    def describe(self, port: object) -> list[Listing]: ...


@runtime_checkable
class Blending(Protocol):
    """What a model with several ports adds, so that the cause of a difference between two can be found."""

    def differences(self, first: Any, second: Any) -> list[Difference]:
        """Gives the differences between the two settings' ports that can be switched one at a time."""
        ...

    def blend(self, first: Any, second: Any, switched: Collection[str], files: Files) -> Plan:
        """Plans one world of the first settings, under a port that follows the second in the differences named."""
        ...
