"""What all figures share: their look, their labels, and how they are saved."""

import contextlib
import io
import json
import math
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..outputs import MARK, write_files

FORMATS = (".png", ".svg")
LONGEST_LABEL = 100
FOOTER_POINTS, MOST_FOOTER_LINES = 8, 40
PANEL_INCHES = 4.6, 3.2
STYLE: Any = {
    "text.parse_math": False,  # A name may hold dollar signs.
    "text.usetex": False,  # A user's own matplotlibrc could hand names to TeX.
    "svg.fonttype": "none",
    "svg.hashsalt": "mobjsim",
    "savefig.dpi": 130,
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
}


@dataclass(frozen=True)
class Chart:
    title: str
    figure: Figure
    groups: Sequence[str]  # the mobjs and crowds that it is about
    remark: str = ""  # how to read it
    omissions: Sequence[str] = ()  # sentences that say what it leaves out
    outcomes: Sequence[str] = ()  # given only if it has no room for all that were asked for
    is_dull: bool = False  # It shows nothing that its remark does not say.


@contextlib.contextmanager
def styled() -> Iterator[None]:
    """Figures must be both made and saved within this."""
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def _escaped(text: str) -> str:
    """SVG cannot hold control characters."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def legible(text: str) -> str:
    """Makes a label of a user's text. A very long one is cut short, since it would crowd out the data."""
    text = _escaped(text)
    return text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 1]}\N{HORIZONTAL ELLIPSIS}"


def panels(title: str, count: int, *, scale: float = 1, columns: int = 0) -> tuple[Figure, list[Axes]]:
    columns = columns or (3 if count in (3, 5, 6) or count > 8 else min(count, 2))
    rows, (width, height) = math.ceil(count / columns), PANEL_INCHES
    scale *= 1.4 if count == 1 else 1
    figure = Figure(figsize=(width * columns * scale, height * rows * scale + 0.6), layout="constrained")
    figure.suptitle(legible(title), fontweight="bold")
    return figure, [figure.add_subplot(rows, columns, index + 1) for index in range(count)]


def label_axes(axes: Axes, across: str, up: str) -> None:
    axes.set_xlabel(legible(across))
    axes.set_ylabel(legible(up))


def add_legend(figure: Figure, handles: Mapping[str, Any]) -> None:
    labels = [legible(label) for label in handles]
    letters_across = int(figure.get_figwidth() * 12)
    columns = max(letters_across // (max(map(len, labels)) + 8), 1)
    figure.legend(handles.values(), labels, loc="outside lower center", ncols=columns)


def add_footer(figure: Figure, sentences: Sequence[str]) -> None:
    """Makes the figure taller, and writes the sentences at its foot."""
    width, height = figure.get_size_inches()
    letters_across = int(width * 72 / (0.6 * FOOTER_POINTS))
    lines = [line for sentence in sentences for line in textwrap.wrap(_escaped(sentence), letters_across)]
    if not lines:
        return
    if len(lines) > MOST_FOOTER_LINES:
        lines[MOST_FOOTER_LINES - 1 :] = ["More caveats follow in this file's description, and in mobjsim show."]
    added = (len(lines) + 1) * 1.3 * FOOTER_POINTS / 72
    height += added
    figure.set_size_inches(width, height)
    text = "\n".join(lines)
    figure.text(0.01, added / 2 / height, text, size=FOOTER_POINTS, color="0.25", va="center", linespacing=1.3)
    for legend in figure.legends:  # The layout keeps no room for a legend that has been moved.
        legend.set_bbox_to_anchor((0, added / height, 1, 1))
        added += legend.get_window_extent().height / figure.dpi + 0.1
    figure.set_layout_engine("constrained", rect=(0, added / height, 1, 1 - added / height))


def as_svg(figure: Figure) -> str:
    """Gives the svg element alone, to go in a page."""
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return text.getvalue()[text.getvalue().index("<svg") :]


def save(figure: Figure, path: Path, caveats: Sequence[str] = ()) -> None:
    """Writes a PNG or an SVG, marked as ours. Any caveats go in its description, as a JSON list."""
    picture, ending = io.BytesIO(), path.suffix.lower().removeprefix(".")
    metadata: dict[str, str | None] = {"Software": MARK} if ending == "png" else {"Date": None}
    if caveats:
        metadata["Description"] = json.dumps(list(caveats))
    figure.savefig(picture, format=ending, metadata=metadata)
    content = picture.getvalue()
    if ending == "svg":  # Its metadata would put the mark after a description of any length.
        content = content.replace(b"<svg", f"<!-- {MARK} -->\n<svg".encode(), 1)
    write_files({path: content})
