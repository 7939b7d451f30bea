"""Scenarios as people type and save them, and the help that they get in writing one."""

import json
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest
from mobjsim.runners import simulate
from mobjsim.runners.cli import app
from mobjsim.scenarios import bundled, from_dict, load
from mobjsim.scenarios.json_schema import json_schema
from mobjsim.scenarios.loading import BUNDLED_FOLDER
from mobjsim.sim import InputError
from support import rink
from typer.testing import CliRunner

DOCS = Path(__file__).parents[2] / "docs"
CLEAN = """port = "mbf"
tics = 99
seed = 3
events = [{ op = "damage", mobj = "Imps[1]", from = "Me", amount = 9 }]
[options]
monkeys = true
[map]
wad = 'mes cartes/été.wad'
things = false
[mobjs]
Me = { kind = "player", input = [{ tics = 9, move = "run" }] }
Imps = { kind = "imp", count = 2, y = 200 }
[sweep]
"map.name" = ["MAP01"]
"map.lengths.2" = [160, 50]
"mobjs.Me.input.0.move" = ["walk", "run"]
together = ["map.lengths.2", "mobjs.Me.input.0.move"]
repeats = 2
"""


def outside_names(change):
    return lambda text: "".join(
        part if index % 2 else change(part)
        for index, part in enumerate(re.split(r"('.*'|^Me|^Imps|true|false)", text, flags=re.M))
    )


@pytest.mark.parametrize(
    "typed",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        outside_names(str.upper),
        outside_names(str.lower),
        lambda text: re.sub(r"(?<=[ \[])(\d+)(?=[, \n])", r"\1.0", text),
        lambda text: text.replace("true", "1").replace("false", "0"),
        lambda text: re.sub(r'^"(.*)" =', r"\1 =", text, flags=re.M),
        lambda text: text.replace("/", "\\"),
        lambda text: text.replace("mes cartes/été", "Mes Cartes/E\u0301te\u0301"),
    ],
    ids=["Windows", "capitals", "lower case", "decimal points", "0 and 1", "unquoted keys", "backslashes", "accents"],
)
def test_it_gives_the_same_rows_as_a_clean_file(typed):
    folder = Path("mon dossier")
    (folder / "mes cartes").mkdir(parents=True)
    (folder / "mes cartes/été.wad").write_bytes(rink())
    (folder / "clean.toml").write_bytes(CLEAN.encode())
    (folder / "typed.toml").write_bytes(typed(CLEAN).encode())
    assert typed(CLEAN) != CLEAN
    assert simulate(folder / "typed.toml").equals(simulate(folder / "clean.toml"))


def test_overrides_ignore_case_too():
    typed = load("Ice-And-Mud", {"PORT": "MBF", "Floor.Length": 160.0, "mobjs.Runner.X": [1, 2]})
    assert simulate(typed).equals(
        simulate(load("ice-and-mud", {"port": "mbf", "floor.length": 160, "mobjs.runner.x": [1, 2]}))
    )


@pytest.mark.parametrize("name", bundled())
def test_a_new_scenario_is_the_bundled_one_with_comments(name):
    assert CliRunner().invoke(app, ["new", "my folder/mine", "--from", name]).exit_code == 0
    text = Path("my folder/mine.toml").read_text("utf-8")
    assert tomllib.loads(text) == tomllib.loads((BUNDLED_FOLDER / f"{name}.toml").read_text("utf-8"))
    assert "# How long each run lasts" in text
    assert load("my folder/mine.toml").runs == load(name).runs


@pytest.mark.parametrize("mine", ["mine.toml", "rink.wad"])
def test_new_overwrites_nothing(mine):
    Path(mine).write_text("mine")
    done = CliRunner().invoke(app, ["new", "mine.toml", "--from", "compat-flags"])
    assert isinstance(done.exception, InputError)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {mine: "mine"}


def test_the_published_schema_is_current():
    """After a change to the settings: mobjsim schema > docs/scenario.schema.json"""
    assert json.loads(CliRunner().invoke(app, ["schema"]).stdout) == json.loads(
        (DOCS / "scenario.schema.json").read_bytes()
    )


def test_the_schema_takes_every_example_and_finds_mistakes():
    jsonschema.Draft202012Validator.check_schema(schema := json_schema())
    validator = jsonschema.Draft202012Validator(schema)
    texts = [path.read_text("utf-8") for path in BUNDLED_FOLDER.glob("*.toml")]
    texts += [
        text for page in DOCS.glob("*.md") for text in re.findall(r"```toml\n(.*?)```", page.read_text("utf-8"), re.S)
    ]
    for text in [*texts, CLEAN, 'events = [{ op = "walk", direction = "east" }]']:
        validator.validate(tomllib.loads(text))
    for text in (
        "tcs = 1",
        "tics = -1",
        'port = "bom"',
        "options.monkey = 1",
        'floor.surface = "icy"',
        "sweep.repeats = 0",
    ):
        assert not validator.is_valid(tomllib.loads(text)), text


def test_a_reference_to_a_mobj_ignores_how_its_accents_are_encoded():
    events = [{"op": "health", "mobj": "zoe\u0308", "value": 7}]
    found = simulate(from_dict({"port": "doom", "tics": 1, "mobjs": {"Zo\u00eb": {"kind": "imp"}}, "events": events}))
    assert found.select(["mobj", "health"]).to_pylist() == [{"mobj": "Zo\u00eb", "health": 7}]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('```toml\nport = "doom"\n```', "Remove the lines of backticks"),
        ('port = "doom"\ntics = 1\noptions.gravity = "0.5"', "Write it without quotes"),
    ],
)
def test_text_that_was_pasted_or_quoted_gets_advice(text, advice):
    Path("a.toml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=advice):
        load("a.toml")


def test_every_word_of_a_long_axis_that_moves_with_another_is_checked():
    kinds = ["imp"] * 200
    kinds[1] = "nobody"
    sweep = {"mobjs.a.kind": kinds, "tics": list(range(200)), "together": ["mobjs.a.kind", "tics"]}
    with pytest.raises(InputError, match="unknown kind 'nobody'"):
        from_dict({"port": "doom", "mobjs": {"a": {}}, "sweep": sweep})
