"""`mobjsim inspect` for a level that is made of faces: which of them can be walked."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from .options import overrides_in
from .output import finish_json, finish_text, print_table, print_wrote, span_text

if TYPE_CHECKING:
    from ...scenarios.checked_scenario import CheckedScenario
    from ...sim.model import Faces

NEAR_DEGREES = 5  # The faces that are this close to the steepest walkable slope are listed.
MOST_LISTED = 10


def takes(source: str) -> bool:
    from ...scenarios import bundled

    return source.lower().endswith((".toml", ".obj")) or (source in bundled() and not Path(source).exists())


def _study(source: str, overrides: dict[str, Any]) -> "CheckedScenario":
    from ...scenarios.checked_scenario import CheckedScenario
    from ...scenarios.files import InputFiles
    from ...sim.errors import InputError
    from ..sources import open_study

    if not source.lower().endswith(".obj"):
        return open_study(source, overrides)
    if not {"map.up", "map.scale"} <= set(map(str.lower, overrides)):
        raise InputError(f"{source}: say which way is up, and its scale, as in --set map.up=y --set map.scale=0.01.")
    document = {"port": "lomm", "tics": 0, "map": {"obj": source}, "mobjs": {"player": {"kind": "player"}}}
    return CheckedScenario(document, overrides, source, InputFiles(Path()))


def _survey(faces: "Faces", limit: float) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Gives a row for each stance, and one for each of the faces that come nearest to the limit of slope."""
    import numpy as np

    from ...sim.model import Stance

    first, second, third = faces.corners.transpose(1, 0, 2)
    areas = np.linalg.norm(np.cross(second - first, third - first), axis=1) / 2
    names = [stance.name.lower().replace("_", " ") for stance in Stance]
    sorts = [
        {
            "sort": name,
            "faces": int(own.sum()),
            "area": float(areas[own].sum()),
            "slopes": [float(end(faces.slopes[own])) for end in (np.min, np.max)],
        }
        for stance, name in enumerate(names)
        if (own := faces.stances == stance).any()
    ]
    margins = np.where(faces.stances <= Stance.TOO_STEEP, abs(faces.slopes - limit), np.inf)
    nearest = [
        {"sort": names[faces.stances[face]], "slope": float(faces.slopes[face]), "area": float(areas[face])}
        | dict(zip("xyz", faces.corners[face].mean(axis=0).tolist(), strict=True))
        for face in np.argsort(margins, kind="stable")[:MOST_LISTED]
        if margins[face] <= NEAR_DEGREES
    ]
    return sorts, nearest


def inspect(source: str, assignments: list[str] | None, out: Path | None, as_json: bool) -> None:
    from ...sim.errors import InputError

    sweep = _study(source, overrides_in(assignments))
    with (study := sweep.only(0)).blamed():
        scene = study.first_part().plan.scene()
    if not scene.faces:
        raise InputError(f"{source}: only a scenario of lomm can be inspected. For this one, name its WAD.")
    limit = study.settings().options.max_slope
    sorts, nearest = _survey(scene.faces, limit)
    caveats = [f"This is run 0 of {sweep.runs:,}. Choose another with --set."] * (sweep.runs > 1)
    if out:
        from ...results.figures.canvas import FORMATS, save, styled
        from ...results.figures.floors import faces_figure
        from ...results.outputs import check_output

        check_output(out, FORMATS, study.files.places())
        with styled():
            save(faces_figure(Path(source).name, scene), out)
    if as_json:
        finish_json(
            {"max_slope": limit, "faces": sorts, "nearest": nearest} | ({"out": str(out)} if out else {}), caveats
        )
        return
    rows = ([one["sort"], one["faces"], one["area"], span_text(one["slopes"])] for one in sorts)
    print_table(
        ["sort", "faces", "area (m2)", "slope (degrees)"], rows, f"Slopes of up to {limit:g} degrees can be walked."
    )
    if nearest:
        print_table(
            list(nearest[0]), (list(one.values()) for one in nearest), "The faces that are nearest to that limit"
        )
    if out:
        print_wrote(out)
    finish_text(caveats)
