"""A plan's XG tables: the types that its level can come to use, and the lines that have one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ....batch.swept_table import SweptTable
from ....batch.values import NEVER, NONE, Value
from ....errors import InputError, listing
from ....jit.structs import packed
from ...families.doomsday.xg_records import (
    STEPS_OF_A_SEQUENCE,
    Chain,
    LineClass,
    LineType,
    Reference,
    SectorType,
    SequenceStep,
    Who,
    XgLine,
)
from ...fixed import TICS_IN_A_SECOND
from ...level.loading import LoadedLevel
from ...tables import single
from .definitions import XgType, XgTypes
from .settings import CHAINS
from .words import (
    CLASSES,
    HARMLESS_CLASSES,
    KNOWN_IN_LINES,
    KNOWN_IN_SECTORS,
    NUMBERED_TARGETS,
    REFERENCES,
    SKILLS,
    who_of,
)


def tics_in(seconds: Value) -> Value:
    return np.trunc(single(single(seconds) * TICS_IN_A_SECOND))


def _window(start: Value, end: Value) -> dict[str, Value]:
    """Gives the tics whose time, in single precision, is from `start` to `end`."""

    def first_where(test: Any, seconds: Value) -> Value:
        near = np.floor(single(seconds) * TICS_IN_A_SECOND)
        return near + 2 - sum(test(single((near + step) / TICS_IN_A_SECOND), single(seconds)) for step in (-1, 0, 1))

    last = np.where(np.asarray(end) > 0, first_where(np.greater, end) - 1, NEVER)
    return {"first_tic": first_where(np.greater_equal, start), "last_tic": last}


@dataclass
class XgUnknowns:
    """What the XG types in use have that is not simulated."""

    is_needed: bool = False  # A type can end a run, or make a sector unknown.
    is_all_unknown: bool = False
    users: dict[int, int] = field(default_factory=dict)  # These bits of `Who` can use a line of each of these types.
    seeing_every_event: list[int] = field(default_factory=list)  # These line types have event chains.

    def __bool__(self) -> bool:
        return self.is_needed or self.is_all_unknown or bool(self.users)

    def mark_lines(self, lines: np.ndarray, specials: np.ndarray) -> None:
        """Makes the `UnknownLine` of each line end a run at an event that XG would see, and that is not simulated."""
        for number, who in self.users.items():
            fields = {"on_use": True, "ends_run": True, "needs_front": False, "for_players": who & Who.PLAYER != 0}
            fields["for_monsters"] = who & (Who.OTHER | Who.MONSTER) != 0
            fields |= dict.fromkeys(("on_cross", "on_touch", "for_missiles"), number in self.seeing_every_event)
            for name, value in fields.items():
                lines[name][specials == number] = value


@dataclass
class XgTables:
    types: XgTypes
    skill: int
    sector_ids: list[int] = field(default_factory=list)  # The types in use are listed in the order of their table.
    line_ids: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unknowns: XgUnknowns = field(default_factory=XgUnknowns)

    def _use(self, numbers: Value, known: dict[int, XgType], used: list[int]) -> Value:
        """Gives the row of each type, or NONE for a number without a definition."""
        distinct, places = np.unique(numbers, return_inverse=True)
        used += [number for number in distinct.tolist() if number in known and number not in used]
        rows = np.array([used.index(number) if number in known else NONE for number in distinct.tolist()], np.int64)
        return rows[places].reshape(np.shape(numbers))

    def sector_type(self, numbers: Value) -> Value:
        return self._use(numbers, self.types.sectors, self.sector_ids)

    def line_type(self, numbers: Value) -> Value:
        return self._use(numbers, self.types.lines, self.line_ids)

    def _left_out(self, name: str, definition: XgType, known: Mapping[str, Iterable[str]]) -> list[str]:
        """Names a type's classes, flags and chains that are not simulated, and notes them."""
        strays = [
            f"{key} {word}" for key, words in known.items() for word in definition.values[key] if word not in words
        ]
        left_out = definition.unsimulated + strays
        moves = definition.moves_planes or definition.values.get("class") == ["plane_move"]
        if named := left_out + ["the moving of planes"] * moves:
            self.notes.append(f"XG {name}: not simulated: {listing(named)}. A run ends where that would matter.")
            self.unknowns.is_needed = True
        return left_out

    def _ends_run(self, number: int) -> bool:
        """Says whether a line type's events could do what is not simulated. Notes those that never reach it here."""
        definition = self.types.lines[number]
        values, left_out = definition.values, self._left_out(f"line type {number}", definition, KNOWN_IN_LINES)
        line_class, has_chains = "".join(values["class"]), bool(np.any(values["act_chain"] | values["deact_chain"]))
        if line_class in ("", *HARMLESS_CLASSES) and not (has_chains or definition.unsimulated):
            return False
        users = who_of(values["flags"], "_use", "_use_a", "_use_d")
        if users or definition.sees_every_event:
            self.unknowns.users[number] = Who.ANY if definition.sees_every_event else users
            self.unknowns.seeing_every_event += [number] * definition.sees_every_event
        self.unknowns.is_needed |= line_class == "mimic_sector"  # It would copy heights too.
        if line_class == "plane_move":  # Whatever its conditions, it does no more than move its sectors.
            return has_chains or any(not one.startswith("flags") for one in left_out)
        return bool(left_out)

    def _chain(self, values: dict[str, Any], chain: str) -> dict[str, Value]:
        given = {key.removeprefix(f"{chain}_chain_"): value for key, value in values.items()}
        flags = values[f"{chain}_chain_flags"]
        is_for_all = {"ticker_a", "ticker_d"} & set(flags)
        return {
            "line_type": self.line_type(values[f"{chain}_chain"]),
            "count": given["count"],
            "selects": Who.ANY if is_for_all else who_of(flags, "_a", "_d"),
            "deactivators": Who.ANY * ("ticker_d" in flags) if chain == "ticker" else who_of(flags, "_d"),
            "least_pause": tics_in(given["min_interval"]),
            "most_pause": tics_in(given["max_interval"]),
            **_window(given["start_time"], given["end_time"]),
        }

    def _sector(self, number: int) -> tuple[dict[str, Value], list[dict[str, Value]]]:
        definition = self.types.sectors[number]
        values, flags = definition.values, definition.values["flags"]
        self._left_out(f"sector type {number}", definition, KNOWN_IN_SECTORS)
        copied = "act_tag", "friction", "gravity", "wind_angle", "wind_speed", "vertical_wind"
        fields = {
            **{key: values[key] for key in copied},
            "has_friction": "friction" in flags,
            "has_gravity": "gravity" in flags,
            "wind_follows_line": "tagwind" in flags,
            "blows": who_of([flag.removeprefix("wind") for flag in flags], ""),
            "blows_on_floor": "floorwind" in flags,
            "blows_on_ceiling": "ceilingwind" in flags,
            "moves_planes": definition.moves_planes,
            "ends_run": bool(definition.unsimulated),
        }
        return fields, [self._chain(values, chain) for chain in CHAINS]

    def _function(self, number: int) -> dict[str, Value]:
        values = self.types.lines[number].values
        return {
            "line_class": CLASSES.get("".join(values["class"]), LineClass.NOTHING),
            "ends_run": self._ends_run(number),
            "target": (REFERENCES | NUMBERED_TARGETS).get("".join(values["target_ref"]), Reference.NONE),
            "model": REFERENCES.get("".join(values["mimic_ref"]), Reference.NONE),
            "target_number": values["target_num"],
            "model_number": values["mimic_num"],
            "sector_type": self.sector_type(values["sector_type"]),
            "loops": bool({"loop", "2", "3"} & set(values["chain_flags"])),
            "ends_inactive": bool({"done_d", "1", "3"} & set(values["chain_flags"])),
            "jitter": np.trunc(values["fp0"]),
        }

    def _line(self, number: int) -> tuple[dict[str, Value], list[dict[str, Value]]]:
        values = self.types.lines[number].values
        flags, flags2, timing = values["flags"], set(values["flags2"]), "".join(values["type"]) or "timed_off"
        suits_game = flags2 & {"any", "any_mode", "singleplayer"} and flags2 & {"any", "any_skill", SKILLS[self.skill]}
        has_window = np.asarray(values["ticker_end_time"]) > 0
        fields = {
            **self._function(number),
            "count": values["count"] * bool(suits_game),
            "starts_active": "active" in flags,
            "acts_on_activation": "when_act" in flags2,
            "acts_on_deactivation": "when_deact" in flags2,
            "is_two_sided": "2sided" in flags2,
            "is_locked_when_active": timing == "timed_off",
            "is_locked_when_inactive": timing == "timed_on",
            "times_out_when_active": timing.endswith("_off"),
            "times_out_when_inactive": timing.endswith("_on"),
            "lifetime": np.where(np.asarray(values["time"]) < 0, NONE, tics_in(values["time"])),
            "act_chain": self.line_type(values["act_chain"]),
            "deact_chain": self.line_type(values["deact_chain"]),
            "ticker_tics": np.clip(values["ticker_tics"], 0, NEVER // 2),
            **_window(values["ticker_start_time"] * has_window, values["ticker_end_time"]),
        }
        for way, state in ("_a", "activate"), ("_d", "deactivate"):
            fields[f"crossers_{state}"] = who_of(flags, "_cross", f"_cross{way}")
            fields[f"bumpers_{state}"] = who_of(flags, "_hit", f"_hit{way}")
            fields[f"ticker_{state}s"] = "ticker" in flags or f"ticker{way}" in flags
        steps = [(values[f"line_type_{step}"], values[f"fp{step + 1}"]) for step in range(STEPS_OF_A_SEQUENCE)]
        return fields, [
            {"is_given": np.not_equal(of, 0), "line_type": self.line_type(of), "wait": wait} for of, wait in steps
        ]

    def _check_chains_end(self, line_types: SweptTable) -> None:
        for chain in "act_chain", "deact_chain":
            rows = np.broadcast_arrays(
                *(np.atleast_1d(line_types.get(row, chain)) for row in range(len(self.line_ids)))
            )
            links = np.array([*rows, np.full_like(rows[0], NONE)])  # The last row makes NONE lead to NONE.
            for _ in range(len(rows).bit_length()):
                links = np.take_along_axis(links, links, axis=0)
            if (links != NONE).any():
                raise InputError(f"XG line type {self.line_ids[links.max()]}: its {chain} leads back to itself.")

    def tables(self) -> dict[str, SweptTable]:
        """Builds the tables of the types in use, and of every type that they lead to."""
        sectors, lines = [], []
        while len(sectors) < len(self.sector_ids) or len(lines) < len(self.line_ids):
            sectors += [self._sector(number) for number in self.sector_ids[len(sectors) :]]
            lines += [self._line(number) for number in self.line_ids[len(lines) :]]
        tables = {
            "sector_types": SweptTable.of(SectorType, [fields for fields, _ in sectors]),
            "chains": SweptTable.of(Chain, [chain for _, chains in sectors for chain in chains]),
            "line_types": SweptTable.of(LineType, [fields for fields, _ in lines]),
            "sequences": SweptTable.of(SequenceStep, [step for _, steps in lines for step in steps]),
        }
        if lines:
            self._check_chains_end(tables["line_types"])
        return tables


def build_xg(
    types: XgTypes, skill: int, level: LoadedLevel, sectors: SweptTable
) -> tuple[dict[str, SweptTable], list[str], XgUnknowns]:
    """Gives the sectors their first types, and makes the tables and the notes."""
    tables, lines = XgTables(types, skill), level.tables.get("lines")
    sectors.template["first_xg_type"] = tables.sector_type(sectors.template["special"])
    if (0, "special") in sectors.varying:
        sectors.put(0, first_xg_type=tables.sector_type(sectors.get(0, "special")))
    if lines is None and (undefined := set(np.unique(sectors.get(0, "special")).tolist()) - {0, *types.sectors}):
        tables.notes.append(f"floor.type: no XG sector type has the ID {min(undefined)}, so that floor is ordinary.")
    rows = np.zeros(0, np.int64) if lines is None else tables.line_type(lines["special"])
    xg_lines = packed(XgLine, line=np.flatnonzero(rows != NONE), line_type=rows[rows != NONE])
    built, tables.unknowns.is_all_unknown = tables.tables(), types.is_all_unknown
    return built | {"first_xg_lines": SweptTable(XgLine, xg_lines)}, types.notes + tables.notes, tables.unknowns
