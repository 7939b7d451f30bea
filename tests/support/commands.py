"""Running commands in this process. Bad input is raised, as `InputError`."""

import json
import shlex
from pathlib import Path

from mobjsim.runners.cli import app
from typer.testing import CliRunner

RUNNER = 'mobjs.runner = { kind = "player", input = [{ tics = 70, move = "run" }] }'


def command(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)


def answer(line, status=0):
    done = command(f"{line} --json")
    assert done.exit_code == status, done.output
    return json.loads(done.stdout)


def write_scenario(*lines, port="mbf", tics=200, runner=RUNNER):
    Path("my.toml").write_text("\n".join([f'port = "{port}"', f"tics = {tics}", runner, *lines]), "utf-8")
