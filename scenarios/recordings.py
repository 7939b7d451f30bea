"""Tables of states by tic or frame, as a game logs them or a person saves them from a spreadsheet."""

import csv
import math
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..sim.errors import InputError, listing, unknown

LARGEST_RECORDING = 64 << 20
MOST_LINES_ABOVE_HEADER = 100
DELIMITERS = ",;\t| "

# Each column, and its other names. Case, spaces and punctuation in a heading are ignored.
COLUMNS = {
    "tic": ("tics", "tick", "ticks", "gametic", "leveltime"),
    "frame": ("frames", "frameno", "framenumber", "frameindex"),
    "time": ("t", "seconds", "secs", "times", "timestamp"),
    "mobj": (),
    **{axis: (f"pos{axis}", f"position{axis}", f"{axis}pos", f"{axis}position", f"player{axis}") for axis in "xyz"},
    **{f"mom{axis}": (f"vel{axis}", f"velocity{axis}", f"v{axis}") for axis in "xyz"},
    "angle": ("yaw",),
    "health": ("hp",),
}
# For each model's unit of length, the units that a heading may give, as multiples of it.
LENGTH_UNITS = {
    "metres": {"m": 1, "metres": 1, "meters": 1, "cm": 1e-2, "mm": 1e-3},
    "map units": {"map units": 1, "units": 1, "mu": 1, "fixed": 2**-16, "16.16": 2**-16},
}
_COLUMN_OF = {name: column for column, others in COLUMNS.items() for name in (column, *others)}
_BLANKS = ("", "-", "nan", "na", "n/a", "#n/a", "null", "none")
_COMMENT = re.compile(r"#(?!n/a$|[a-z/0]+[!?]$)", re.I)  # A spreadsheet's errors, such as #DIV/0!, are not comments.
_HEADING = re.compile(r"([^(\[]*)(?:[(\[]([^)\]]*)[)\]])?")
_NUMBER_WITH = {
    mark: re.compile(rf"[-+]?(?:[1-9]\d{{0,2}}(?:[{grouping} ']\d{{3}})+|\d*)(?:[{mark}]\d*)?(?:e[-+]?\d+)?")
    for mark, grouping in (".,", ",.")
}
_PLAIN_SIGNS = str.maketrans("\N{MINUS SIGN}\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}", "-  ")


@dataclass(frozen=True)
class Recording:
    """The columns that were found, by their names in `COLUMNS`."""

    source: str
    lines: np.ndarray  # the line of the file that each row is on
    numbers: dict[str, np.ndarray]  # an empty cell is NaN
    units: dict[str, str]  # A heading such as "x (cm)" gives a unit, and so does a row of units below it.
    mobjs: list[str] | None

    def scale(self, column: str, units: Mapping[str, float]) -> float:
        """Gives the worth in `units` of the unit that a column's heading names, or 1 if it names none."""
        unit = re.sub(r"\s*(?:/|\bper\b)\s*tic$", "", self.units.get(column, ""))
        if unit and unit not in units:
            raise InputError(f"column {column}: {unknown('unit', unit, units)}")
        return units[unit] if unit else 1


def _heading(cell: str) -> tuple[str | None, str]:
    """Gives the column that a cell of the header names, and its unit."""
    name, unit = next(_HEADING.finditer(cell.lower())).groups("")
    return _COLUMN_OF.get(re.sub(r"[\W_]", "", name)), unit.strip()


def _rows(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Gives the rows that are not empty, with their line numbers."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    for row in reader:
        if any(cells := [cell.strip() for cell in row]):
            yield reader.line_num, cells


def _find_header(lines: list[str]) -> tuple[str, int, list[str]]:
    """Finds the delimiter and the line that name the most columns. Spaces rank last, since they split a title too."""
    top = list(enumerate(lines[:MOST_LINES_ABOVE_HEADER], 1))
    choices = [(one, number, cells) for one in DELIMITERS for number, line in top for _, cells in _rows([line], one)]
    counts = [len({_heading(cell)[0] for cell in cells} - {None}) for _, _, cells in choices]
    if not any(counts):
        raise InputError("no line names its columns. It needs a header, such as tic,x,y,z.")
    ranks = [(count > 1 and one != " ", count) for count, (one, _, _) in zip(counts, choices, strict=True)]
    return choices[ranks.index(max(ranks))]


def _positions(header: list[str]) -> dict[str, int]:
    positions: dict[str, int] = {}
    for position, (column, _) in enumerate(map(_heading, header)):
        if column in positions:
            raise InputError(f"both {header[positions[column]]!r} and {header[position]!r} give {column}. Rename one.")
        if column:
            positions[column] = position
    return positions


def _body(lines: list[str], delimiter: str, header_line: int, header: list[str]) -> Iterator[tuple[int, list[str]]]:
    for line, cells in _rows(lines[header_line:], delimiter):
        if cells == header or _COMMENT.match(cells[0]):
            continue
        if any(cells[len(header) :]):
            cure = " With decimal commas, separate the cells by semicolons." if delimiter == "," else ""
            raise InputError(f"line {header_line + line} has more cells than the header's {len(header)}.{cure}")
        yield header_line + line, cells + [""] * (len(header) - len(cells))


def _is_number(cell: str, mark: str) -> bool:
    return bool(_NUMBER_WITH[mark].fullmatch(cell) and re.match(r"[-+]?[.,]?\d", cell))


def _decimal_mark(cells: dict[str, int], delimiter: str) -> str:
    """Finds the decimal mark that suits every cell. `cells` gives a line for each cell, for messages."""
    misfits = {mark: next((cell for cell in cells if not _is_number(cell, mark)), None) for mark in _NUMBER_WITH}
    suited = [mark for mark, misfit in misfits.items() if misfit is None]
    if not suited:
        if stranger := next((cell for cell in cells if not any(_is_number(cell, mark) for mark in misfits)), None):
            raise InputError(f"line {cells[stranger]}: {stranger!r} is not a number.")
        found = sorted((cells[cell], cell) for cell in misfits.values() if cell)
        places = listing(f"{cell!r} on line {line}" for line, cell in found)
        raise InputError(f"it has both decimal points and decimal commas: {places}. Use one.")
    if len(suited) > 1 and (doubtful := next((cell for cell in cells if "," in cell), None)):
        if delimiter != ";":
            problem = f"the comma in {doubtful!r} may mark decimals or thousands"
            raise InputError(f"line {cells[doubtful]}: {problem}. Save it with decimal points and no grouping.")
        return ","
    return suited[0]


def _numbers(columns: dict[str, list[str]], lines: list[int], delimiter: str) -> dict[str, np.ndarray]:
    plain = {name: [cell.lower().translate(_PLAIN_SIGNS) for cell in cells] for name, cells in columns.items()}
    first_lines: dict[str, int] = {}
    for cells in plain.values():
        for cell, line in zip(cells, lines, strict=True):
            if cell not in _BLANKS:
                first_lines.setdefault(cell, line)
    mark = _decimal_mark(first_lines, delimiter)
    spelling = str.maketrans(mark, ".", ",. '".replace(mark, ""))
    values = {cell: float(cell.translate(spelling)) for cell in first_lines}
    if huge := next((cell for cell, value in values.items() if math.isinf(value)), None):
        raise InputError(f"line {first_lines[huge]}: {huge!r} is too large.")
    return {name: np.array([values.get(cell, np.nan) for cell in cells]) for name, cells in plain.items()}


def _parse(source: str, text: str) -> Recording:
    if "\0" in text:
        raise InputError("it is not UTF-8 text. Save it as CSV, in UTF-8.")
    text_lines = text.split("\n")
    delimiter, header_line, header = _find_header(text_lines)
    positions, body = _positions(header), list(_body(text_lines, delimiter, header_line, header))
    units = {column: _heading(header[position])[1] for column, position in positions.items()}
    if body and not re.search(r"\d", "".join(body[0][1])):  # a row of units
        _, cells = body.pop(0)
        units = {column: unit or cells[positions[column]].lower().strip("()[]") for column, unit in units.items()}
    if not body:
        raise InputError(f"there are no rows below the header on line {header_line}.")
    lines = [line for line, _ in body]
    columns = {column: [cells[position] for _, cells in body] for column, position in positions.items()}
    units = {column: unit for column, unit in units.items() if unit not in _BLANKS}
    mobjs = columns.pop("mobj", None)
    return Recording(source, np.array(lines), _numbers(columns, lines, delimiter), units, mobjs)


def read_recording(source: str | os.PathLike[str]) -> Recording:
    """Finds the columns of `COLUMNS` by name, and ignores any others. The caller checks for those that it needs."""
    path = Path(source)
    try:
        if path.stat().st_size > LARGEST_RECORDING:
            raise InputError(f"it is larger than the limit of {LARGEST_RECORDING >> 20} MiB for a recording.")
        return _parse(str(source), path.read_text("utf-8-sig", "replace"))
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}.") from None
    except csv.Error as error:
        raise InputError(f"{source}: it is not valid CSV: {error}.") from None
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
