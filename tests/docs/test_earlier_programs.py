"""A program that follows the manual of an earlier release still works."""

import re
from pathlib import Path

import pytest
from commands import command
from mobjsim.runners import simulate
from mobjsim.runners.engines.dsda import Dsda, find_iwad
from pages import prepare_folder
from support import DATA

BLOCK = re.compile(r'```(\w+)(?: title="(.+?)")?\n(.*?)```', re.S)
DEBIANS_IWAD = "/usr/share/games/doom/freedoom2.wad"
AGREEING_DIFFS = ["diff ice.toml --log my-port.csv --ports mbf"]  # The others show a difference, with status 1.


def pages():
    for path in sorted(DATA.glob("releases/*/programs.md")):
        for page in path.read_text("utf-8").split("\n## ")[1:]:
            name, _, text = page.partition("\n")
            yield pytest.param(text, id=f"{path.parent.name}-{name}")


@pytest.mark.slow
@pytest.mark.parametrize("page", list(pages()))
def test_a_page_of_an_earlier_manual(page):
    if ("mobjsim verify" in page or DEBIANS_IWAD in page) and not Dsda.find():
        pytest.skip("dsda-doom and freedoom are not installed")
    prepare_folder("")
    for language, title, text in BLOCK.findall(page):
        if title:
            Path(title).write_text(text, "utf-8")
        elif language == "toml":
            Path("example.toml").write_text(text.replace(DEBIANS_IWAD, Path(find_iwad() or "").as_posix()), "utf-8")
            assert any(simulate("example.toml")["distance"].to_pylist())
        elif language == "python":
            exec(text, {})  # Each ends with its own assertion.
        else:
            for line in re.findall(r"^mobjsim (.*)", text, re.M):
                done, differs = command(line), line.startswith("diff") and line not in AGREEING_DIFFS
                assert (done.exit_code, bool(done.stdout)) == (differs, True), line
