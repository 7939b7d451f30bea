"""The report: one page that needs no other file, and runs no script."""

import itertools
import json
from collections.abc import Iterable, Sequence
from html import escape

from ...sim.errors import listing
from ..comparison import NoPairsError, compare
from ..findings import EVENTS, TIMES, paragraphs
from ..measures import is_rounding
from ..outputs import MARK
from .canvas import Chart, as_svg
from .choosing import Gallery
from .rows import FIRST_OUTCOMES, Group
from .sharing import PLACES
from .triggers import by_line, tics_text

MOST_IN_A_SECTION, MOST_KEYS, MOST_SENTENCES, MOST_TRIGGERS = 12, 3, 8, 100
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; max-width: 72rem; margin: auto; padding: 1rem; }
h1, p { overflow-wrap: anywhere; }
h2 { border-bottom: 1px solid #ddd; margin-top: 2.5rem; }
h3 { margin-bottom: 0; }
summary { cursor: pointer; }
nav a { margin-right: 1rem; }
figure { margin: 2rem 0; text-align: center; }
figure svg { max-width: 100%; height: auto; }
figcaption, .remark { color: #555; font-size: 90%; }
.scrolls, pre { overflow-x: auto; }
table { border-collapse: collapse; margin: 1rem 0; }
th, td { padding: 0.2rem 0.8rem; text-align: left; border-bottom: 1px solid #e4e4e4; }
pre { background: #f6f6f6; padding: 1rem; font-size: 85%; }
.note { background: #fff6dd; padding: 0.4rem 0.8rem; }
"""


def _text(tag: str, text: str, style: str = "") -> str:
    return f"<{tag}{f' class={style}' * bool(style)}>{escape(text)}</{tag}>"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [[_text("th", name) for name in header], *([_text("td", cell) for cell in row] for row in rows)]
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in lines)
    return f"<div class=scrolls><table>{body}</table></div>"


def _span(group: Group, outcome: str) -> str:
    low, high, count = group.spans[outcome]
    if low is None or high is None:
        return "-"
    ends = " to ".join(dict.fromkeys(f"{end:.7g}" for end in (low, low if is_rounding(low, high) else high)))
    return ends if count == group.rows else f"{ends}, in {count:,} of the rows"


def _overview(gallery: Gallery) -> list[str]:
    results = gallery.results
    notes = [*gallery.shortened(results.caveats), *gallery.omissions(gallery.shown_groups)]
    swept = ", ".join(results.manifest["swept_keys"]) or "nothing"
    return [
        _text(
            "p",
            f"Runs: {results.manifest['runs']:,}. Ports: {', '.join(results.manifest['defaults'])}. Swept: {swept}.",
        ),
        *(_text("p", note, "note") for note in notes),
    ]


def _summary(gallery: Gallery) -> str:
    rows = gallery.rows
    groups = [rows.groups[name] for name in gallery.shown_groups]
    outcomes = gallery.outcomes or [
        name for name in FIRST_OUTCOMES if name in rows.outcomes and rows.outcomes[name].high
    ]
    return _table(
        ["mobj", "rows", *(rows.outcomes[name].label for name in outcomes)],
        ([one.name, f"{one.rows:,}", *(_span(one, name) for name in outcomes)] for one in groups),
    )


def _list(sentences: Iterable[str]) -> str:
    return f"<ul>{''.join(_text('li', sentence) for sentence in sentences)}</ul>"


def _what_happened(gallery: Gallery) -> list[str]:
    """Says how many of each group reached the goal, died or ended the level, and when."""
    sentences, runs = [], gallery.rows.path_counts()[0]
    for outcome, name in itertools.product(TIMES, gallery.shown_groups):
        group = gallery.rows.groups[name]
        low, high, count = group.spans.get(outcome, (None, None, 0))
        if not count:
            continue
        when = f"at tic {low:,.0f}" if low == high else f"from tic {low:,.0f} to {high:,.0f}"
        if outcome == "exit_tic":
            sentences.append(f"The level ended {when}.")
        elif group.rows > runs:
            sentences.append(f"{count:,} of {group.rows:,} {name} {EVENTS[outcome]}, {when}.")
        else:
            sentences.append(f"{name} {EVENTS[outcome]}{f' in {count:,} of {runs:,} runs,' * (runs > 1)} {when}.")
    return [_list(dict.fromkeys(sentences))] * bool(sentences)


def _triggers(gallery: Gallery) -> list[str]:
    triggers, runs = gallery.triggers()
    if not (lines := by_line(triggers)):
        return []
    rows = (
        [alike[0].mobj, str(alike[0].line), str(alike[0].type), tics_text(alike), f"{len(alike):,} of {runs:,}"]
        for alike in lines[:MOST_TRIGGERS]
    )
    remark = "A row says when a player or a voodoo doll first set off a line, in the runs that are drawn."
    remark += f" There are {len(lines) - MOST_TRIGGERS:,} more." * (len(lines) > MOST_TRIGGERS)
    return [_table(["mobj", "line", "type", "tic", "runs"], rows), _text("p", remark, "remark")]


def _findings(gallery: Gallery) -> list[str]:
    """Says what the swept keys changed, the one that matters most first. Failing that, it says what happened."""
    results, parts = gallery.results, []
    if not set(results.manifest["swept_keys"]) - {"seed"}:
        return _what_happened(gallery)
    try:
        comparison = compare(results, [], None, list(gallery.groups), list(gallery.outcomes), gallery.where)
    except NoPairsError:
        return _what_happened(gallery)
    for heading, sentences in gallery.shortened(paragraphs(comparison.findings, MOST_KEYS, MOST_SENTENCES)).items():
        parts += [_text("h3", heading), _list(sentences)]
    parts = parts or _what_happened(gallery)
    if comparison.without_effect:
        parts.append(_text("p", f"These changed nothing: {listing(comparison.without_effect)}."))
    return parts


def _figure(chart: Chart) -> str:
    caption = _text("figcaption", " ".join([chart.remark, *chart.omissions]).strip())
    return f'<figure aria-label="{escape(chart.title)}">{as_svg(chart.figure)}{caption}</figure>'


def page(gallery: Gallery) -> tuple[str, list[str], list[str]]:
    """Gives the HTML, the titles of its figures, and the sentences that say what they leave out."""
    manifest = gallery.shortened({key: value for key, value in gallery.results.manifest.items() if key not in PLACES})
    sections, titles, omissions = {}, [], gallery.omissions(gallery.shown_groups)
    for heading, charts in gallery.sections().items():
        figures, remarks = [], []
        for chart in charts:
            if len(figures) == MOST_IN_A_SECTION:
                remarks.append(f"Only the first {MOST_IN_A_SECTION} are shown. Draw any other with mobjsim plot.")
                omissions.append(f"{heading}: {remarks[-1]}")
                break
            if chart.is_dull:
                remarks.append(chart.remark)
            else:
                figures.append(_figure(chart))
                titles.append(chart.title)
                omissions += [f"{chart.title}: {sentence}" for sentence in chart.omissions]
        if figures or remarks:
            sections[heading] = [*figures, *(_text("p", remark, "remark") for remark in remarks)]
    if triggers := _triggers(gallery):
        sections["Triggers"] = triggers
    listed = _text("pre", json.dumps(manifest, indent=1, ensure_ascii=False))
    sections["Summary"] = [_summary(gallery), f"<details><summary>Manifest</summary>{listed}</details>"]
    links = "".join(f"<a href=#section{number}>{heading}</a>" for number, heading in enumerate(sections))
    lines = [
        f"<!doctype html><!-- {MARK} --><html lang=en><meta charset=utf-8>",
        '<meta name=viewport content="width=device-width, initial-scale=1">',
        f'<meta http-equiv=Content-Security-Policy content="{POLICY}">',
        _text("title", f"{manifest['name']}: a mobjsim report"),
        f"<style>{STYLE}</style><body>{_text('h1', manifest['name'])}<nav>{links}</nav>",
        *_overview(gallery),
        *_findings(gallery),
    ]
    for number, (heading, parts) in enumerate(sections.items()):
        lines += [f"<h2 id=section{number}>{heading}</h2>", *parts]
    return "\n".join([*lines, "</body></html>\n"]), titles, omissions
