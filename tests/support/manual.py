"""The parts of the manual that come from the code: reference tables, and what the tutorial's commands print.

`python tests/support/manual.py` writes them again.
"""

import contextlib
import importlib
import re
import tempfile
from collections import defaultdict
from pathlib import Path

from mobjsim.results.tables import IGNORED, PORT, RUN
from mobjsim.sim.model import spelt
from mobjsim.sim.registry import MODELS, model_of
from pages import COOKBOOK, DOCS, FILE, SESSION, prepare_folder, printed, with_current_table
from pages import TABLE as FRICTION_TABLE

TABLE = re.compile(r"(<!-- tests/support/manual.py writes the table of (.+) -->\n\n)(?:\|.*\n)*")
BLOCK = re.compile(r"```.*?```", re.S)


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def options_of(port):
    (listing,) = (one for one in model_of(port).describe(port) if one.title == "Options")
    return [dict(zip(listing.header, map(spelt, row), strict=True)) for row in listing.rows]


def options_by_port():
    """Of the Doom family, whose ports share their options."""
    return {port: options_of(port) for port, _, _ in model_of("doom").describe_ports()}


def ports():
    yield "Port", "Complevel", "Engine that it reproduces"
    for port, complevels, engine in (row for model in MODELS for row in model.describe_ports()):
        yield code([port]), spelt(complevels), engine


def options_by_name():
    """Gives each option's row in each port that has it."""
    found = defaultdict(dict)
    for port, rows in options_by_port().items():
        for row in rows:
            found[row["option"]][port] = row
    return sorted(found.items())


def default_of(row):
    return {"true": "on", "false": "off"}.get(row["default"], row["default"])


def meaning_of(rows):
    return "; ".join(dict.fromkeys(row["meaning"] for row in rows.values()))


def defaults():
    """A matrix of the options that several ports have. Ports with the same cells share a column."""
    shared, columns = [(name, rows) for name, rows in options_by_name() if len(rows) > 1], defaultdict(list)
    for port in options_by_port():
        columns[tuple(default_of(rows[port]) if port in rows else "" for _, rows in shared)].append(port)
    yield "Option", *map(code, columns.values())
    yield from zip((code([name]) for name, _ in shared), *columns, strict=True)


def options():
    yield "Option", "Meaning"
    yield from ((code([name]), meaning_of(rows)) for name, rows in options_by_name() if len(rows) > 1)


def options_of_single_ports():
    yield "Port", "Option", "Default", "Meaning"
    for port in options_by_port():
        for name, rows in options_by_name():
            if list(rows) == [port]:
                yield code([port]), code([name]), default_of(rows[port]), meaning_of(rows)


def lomm_options():
    yield "Option", "Default", "Unit", "Meaning"
    for row in options_of("lomm"):
        yield code([row["option"]]), row["default"], row["unit"], row["meaning"]


def column_rows(columns):
    yield "Column", "Unit", "Meaning"
    for column in columns:
        yield code([column.name]), column.unit, column.about


def lomm_columns():
    usual = {column.name for column in model_of("doom").outcome_columns}
    return column_rows(column for column in model_of("lomm").outcome_columns if column.name not in usual)


def public_names():
    yield "Module", "Name", "What it is"
    for package in "scenarios", "runners", "results", "sim":
        module = importlib.import_module(f"mobjsim.{package}")
        for name in module.__all__:
            yield code([module.__name__]), code([name]), getattr(module, name).__doc__.splitlines()[0].rstrip(".")


TABLES = {
    "ports": ports,
    "defaults": defaults,
    "single ports' options": options_of_single_ports,
    "options": options,
    "lomm's options": lomm_options,
    "columns": lambda: column_rows([RUN, PORT, *model_of("doom").outcome_columns, IGNORED]),
    "triggers": lambda: column_rows(model_of("doom").trigger_columns),
    "lomm's columns": lomm_columns,
    "public names": public_names,
}


def markdown(header, *rows):
    head, *body = (f"| {' | '.join(row)} |\n" for row in (header, *rows))
    return "".join([head, "|---" * len(header) + "|\n", *body])


def with_tables(page):
    return TABLE.sub(lambda found: found[1] + markdown(*TABLES[found[2]]()), page)


def with_output(page):
    """Follows a page in the current folder, as a reader would: it saves each file and runs each command in turn."""

    def follow(block):
        for name, text in FILE.findall(block[0]):
            Path(name).write_text(text, "utf-8")
        return SESSION.sub(lambda found: f"$ mobjsim {found[1]}\n{printed(found[1])}", block[0])

    return BLOCK.sub(follow, page)


WRITERS = {"tutorial.md": with_output} | {
    page.name: with_tables for page in sorted(DOCS.glob("*.md")) if TABLE.search(page.read_text("utf-8"))
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, current in WRITERS.items():
            (DOCS / name).write_text(current((DOCS / name).read_text("utf-8")), "utf-8", newline="\n")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        prepare_folder(COOKBOOK.read_text("utf-8"))
        cookbook = SESSION.sub(lambda found: f"$ mobjsim {found[1]}\n{printed(found[1])}", COOKBOOK.read_text("utf-8"))
        COOKBOOK.write_text(cookbook, "utf-8")
        FRICTION_TABLE.write_text(with_current_table(FRICTION_TABLE.read_text("utf-8")), "utf-8")
