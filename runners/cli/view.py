"""`mobjsim view`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from .options import Assignments, Json, Run, Source, overrides_in
from .output import print_json, print_wrote, printable, say, say_caveats


def _stretch(text: str | None) -> range | None:
    from ...sim.errors import InputError

    if text is None:
        return None
    found = re.fullmatch(r"([0-9]{0,12}):([0-9]{0,12})", text)
    if not found or not (tics := range(int(found[1] or 0), int(found[2] or 10**12) + 1)):
        raise InputError(f"--tics {text}: it should be FROM:TO, such as 100:400.")
    return tics


def command(
    scenario: Source,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A .html page or a .gif. [default: NAME.html]")
    ] = None,
    run: Run = None,
    assignments: Assignments = None,
    versus: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Show beside it the same run with this changed.")
    ] = None,
    mobj: Annotated[str | None, typer.Option(metavar="NAME", help="The mobj to look at first.")] = None,
    tics: Annotated[str | None, typer.Option(metavar="FROM:TO", help="Show only these tics.")] = None,
    as_json: Json = False,
) -> None:
    """Write a page that plays one run, or a short animation of it."""
    from ...results.outputs import check_output, check_unnamed, write_files
    from ..viewing import Viewer

    viewer = Viewer(scenario, overrides_in(assignments), run, versus or [])
    if out is None:
        check_unnamed(out := Path(f"{viewer.name}.html"))
    check_output(out, (".html", ".htm", ".gif"), viewer.places)
    make = viewer.animation if out.suffix.lower() == ".gif" else viewer.page
    shown, content, omissions = make(_stretch(tics), mobj)
    write_files({out: content})
    if as_json:
        divergence = shown.divergence and shown.divergence._asdict()
        answer = {"out": str(out), "run": viewer.run, "mobj": shown.subject, "divergence": divergence}
        print_json(answer | {"omissions": omissions, "caveats": shown.caveats})
        return
    print_wrote(f"{out}, of {shown.title}")
    if shown.verdict:
        print(printable(shown.verdict))
    for sentence in *viewer.remarks, *omissions:
        say(f"Note: {sentence}")
    say_caveats(shown.caveats)
