"""Reads the files and commands that a page of the manual shows, and runs those commands."""

import re
from pathlib import Path

from commands import command
from mobjsim.runners.engines.maps import Control, Strip
from support import write_map

DOCS = Path(__file__).absolute().parents[2] / "docs"
COOKBOOK, TABLE = DOCS / "cookbook.md", DOCS / "friction-table.md"
FILE = re.compile(r'```\w+ title="(.+?)"\n(.*?)```', re.S)
SESSION = re.compile(r"^\$ mobjsim ((?:.*\\\n)*.*)\n((?:(?!\$ |```).*\n)*)", re.M)


def prepare_folder(page):
    """Writes the files that a page shows, and a map with mistakes."""
    for name, text in FILE.findall(page):
        Path(name).write_text(text)
    strips = [
        Strip(256, controls=[Control(223, 160)]),
        Strip(256, special=0x100),
        Strip(512, special=0x100, controls=[Control(223, 46)]),
    ]
    write_map(Path(), strips, 512)


def printed(line):
    output = command(line.replace("\\\n", "")).stdout
    return re.sub(r"^\d+ runs? in .*\n", "", output, flags=re.M).rstrip("\n") + "\n"


def with_current_table(page):
    return page[: page.index("| Length |")] + printed("table --markdown")
