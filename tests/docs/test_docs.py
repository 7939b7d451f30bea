"""The manual is true: its examples run, its tables are current, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
from commands import command
from manual import BLOCK, WRITERS
from mobjsim.runners import simulate
from mobjsim.runners.engines.dsda import Dsda, find_iwad
from pages import prepare_folder

DOCS = Path(__file__).parents[2] / "docs"
README = DOCS.parent / "README.md"
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def blocks(language, *pages):
    found = [(page, re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)) for page in pages]
    return [pytest.param(text, id=f"{page}-{number}") for page, texts in found for number, text in enumerate(texts)]


@pytest.mark.parametrize("text", blocks("toml", "scenarios.md", "sweeps.md", "doomsday.md", "game.md"))
def test_scenarios(text):
    if "freedoom2.wad" in text:
        iwad = find_iwad() or pytest.skip("freedoom is not installed")
        text = text.replace("/usr/share/games/doom/freedoom2.wad", iwad.as_posix())
    Path("example.toml").write_text(text)
    assert max(simulate("example.toml")["distance"].to_pylist()) > 0


@pytest.mark.parametrize("text", blocks("sh", "sweeps.md", "results.md", "show.md", "compare.md"))
def test_commands(text):
    for line in text.splitlines():
        done = command(line.removeprefix("mobjsim "))
        assert (done.exit_code, bool(done.stdout)) == (0, True), done.stderr


@pytest.mark.parametrize(
    "page",
    [
        "inspect.md",
        "solve.md",
        "diff.md",
        "plots.md",
        "view.md",
        "demos.md",
        pytest.param("verify.md", marks=pytest.mark.slow),
    ],
)
def test_answering_commands(page):
    """Each block may use what earlier ones wrote. Only `diff` ends with another status than 0, when it finds one."""
    text = (DOCS / page).read_text("utf-8")
    if "mobjsim verify" in text and not Dsda.find():
        pytest.skip("dsda-doom and freedoom are not installed")
    prepare_folder(text)
    for line in re.findall(r"^mobjsim (.*)", text, re.M):
        done = command(line)
        assert (done.exit_code, bool(done.stdout)) == (line.startswith("diff"), True), done.stderr


@pytest.mark.parametrize("text", blocks("python", "python.md", "results.md"))
def test_python(text):
    """Each example ends with its own assertion."""
    assert "assert" in text
    exec(text, {})


def test_the_page_on_play():
    if not find_iwad():
        pytest.skip("freedoom is not installed")
    for line in re.findall(r"^mobjsim (.*)", (DOCS / "play.md").read_text("utf-8"), re.M):
        assert command(line).exit_code == 0
    (example,) = blocks("python", "play.md")
    exec(*example.values, {})


@pytest.mark.parametrize("name", WRITERS)
def test_what_comes_from_the_code_is_current(name):
    page = (DOCS / name).read_text("utf-8")
    assert WRITERS[name](page) == page, "Write it again with: python tests/support/manual.py"


def test_the_readme_draws_its_plot():
    lines = re.findall(r"(?:^|bin/)mobjsim (.*)", README.read_text("utf-8").replace("\\\n", ""), re.M)
    assert [command(line).exit_code for line in lines] == [0, 0, 0]
    assert Path("ice-and-mud.png").read_bytes().startswith(b"\x89PNG")


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [README, *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_links(page):
    for name, anchor in LINK.findall(prose(page)):
        target = page.parent / (name or page.name)
        assert target.is_file()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", prose(README), re.M)
    assert sorted(listed) == sorted(page.name for page in DOCS.glob("*.md"))
