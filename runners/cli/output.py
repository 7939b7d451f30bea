"""What commands print. Tables go to standard output, and remarks to standard error."""

import json
import os
import re
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

BAD_INPUT, FAILURE, DIFFERENT, INTERRUPTED = 2, 1, 1, 130  # exit statuses
GAP = "  "  # between the columns of a table


def printable(text: str) -> str:
    """A name from a user's file must not be able to drive the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def say_caveats(caveats: Iterable[str]) -> None:
    for caveat in caveats:
        say(f"Caveat: {caveat}")


def _share_a_stream() -> bool:
    try:
        return os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())
    except OSError:  # They are not real files, as in a notebook.
        return False


def finish_text(caveats: Iterable[str]) -> None:
    """Caveats stay with the answer. If that goes to a file or a pipe, they are shown on standard error too."""
    caveats = list(dict.fromkeys(caveats))
    for caveat in caveats:
        print(printable(f"Caveat: {caveat}"))
    if not _share_a_stream():
        say_caveats(caveats)


def finish_json(answer: dict[str, Any], caveats: Iterable[str]) -> None:
    caveats = list(dict.fromkeys(caveats))
    say_caveats(caveats)
    print_json(answer | {"caveats": caveats})


def finish(answer: dict[str, Any], caveats: Iterable[str], as_json: bool) -> None:
    """Ends a command that has printed its text already, unless it is to print `answer` as JSON."""
    if as_json:
        finish_json(answer, caveats)
    else:
        finish_text(caveats)


def cell(value: Any) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".") if abs(value) >= 1 or value == 0 else f"{value:.3g}"
    return str(value).lower() if isinstance(value, bool) else printable(str(value))


def span_text(span: Collection[Any] | None, text: Callable[[Any], str] = cell) -> str | None:
    return " to ".join(dict.fromkeys(map(text, span))) if span else None


def slide_text(slide: float | None) -> str:
    return "-" if slide is None else f"{slide:.1f}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]], title: str | None = None) -> None:
    """No figure is ever cut short to fit the terminal. Words are aligned on the left, and numbers on the right."""
    from rich.cells import cell_len

    rows, columns, widths = list(rows), [], []
    for position, name in enumerate(header):
        values = [row[position] for row in rows]
        has_words = any(isinstance(value, str) and re.match(r"[^-+\d]", value) for value in values)
        texts = [text.replace("\n", "\\n") for text in (printable(name), *map(cell, values))]
        lengths = [len(text) if text.isascii() else cell_len(text) for text in texts]
        width, pad = max(lengths), str.ljust if has_words else str.rjust
        columns.append([pad(text, width + len(text) - length) for text, length in zip(texts, lengths, strict=True)])
        widths.append(width)
    lines = [GAP.join(cells).rstrip() for cells in zip(*columns, strict=True)]
    dash = "\N{BOX DRAWINGS LIGHT HORIZONTAL}" if (sys.stdout.encoding or "utf").lower().startswith("utf") else "-"
    lines.insert(1, dash * (sum(widths) + len(GAP) * (len(widths) - 1)))
    print("\n".join([*([printable(title)] if title else []), *lines, ""]))


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=1))


def print_wrote(what: object) -> None:
    print(printable(f"Wrote {what}"))


def size_text(size: float) -> str:
    unit = min(max(len(str(int(size))) - 1, 0) // 3, 5)
    return f"{size / 1000**unit:.3g} {('B', 'kB', 'MB', 'GB', 'TB', 'PB')[unit]}"
