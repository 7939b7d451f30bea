"""Choosing rows, by the names of mobjs and by a user's condition in SQL."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from ..sim.errors import InputError
from .names import as_known, check_text, quoted, text_in

# DuckDB lets a subquery hold COPY and INSERT, and some of its table functions change settings or run other SQL.
READING_QUERIES = ("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE")
HARMLESS_TABLE_FUNCTIONS = ("range", "generate_series", "unnest")
_WORD = re.compile(r"""'[^']*'|"[^"]*"|group\s+by\b|[^\W\d][\w.]*""", re.IGNORECASE)


def _with_quoted_columns(condition: str, columns: Sequence[str]) -> str:
    """Lets `floor.length > 100` be written as it is, in any case. SQL would take the dot for a table's."""
    spellings = {name.lower(): quoted(name) for name in columns}
    return _WORD.sub(lambda word: spellings.get(word[0].lower(), word[0]), condition)


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    waiting = [tree]
    while waiting:
        if isinstance(node := waiting.pop(), dict):
            yield node
            waiting += node.values()
        elif isinstance(node, list):
            waiting += node


def _only_reads(node: dict[str, Any]) -> bool:
    kind = str(node.get("type"))
    if kind == "TABLE_FUNCTION":
        return node["function"].get("function_name") in HARMLESS_TABLE_FUNCTIONS
    return kind in READING_QUERIES or not kind.endswith("_NODE")


def _parsed(connection: Any, where: str, columns: Sequence[str]) -> Any:
    """Gives the condition as one expression. It is never pasted into a statement that is run."""
    import duckdb

    text = _with_quoted_columns(where, columns)
    try:
        expression = duckdb.SQLExpression(text)
    except duckdb.Error as error:
        reason = str(error).partition("\n")[0].partition(": ")[2].rpartition("is not an expression list: ")[2]
        raise InputError(f"--where takes one condition in SQL, such as 'floor.length > 100': {reason}.") from None
    (tree,) = connection.execute("SELECT json_serialize_sql(?)", [f"SELECT {text}"]).fetchall()[0]
    try:
        tree = json.loads(tree)
    except RecursionError:
        raise InputError("--where: the condition is nested too deeply.") from None
    if tree["error"] or not all(map(_only_reads, _nodes(tree))):
        raise InputError("--where takes a condition on the table results. It may not read or change anything else.")
    return expression


def _stored_names(connection: Any, given: Sequence[str]) -> list[str]:
    """Gives these mobjs, crowds and members of crowds as the rows spell them."""
    wanted = [name.lower() for name in given]
    found = connection.execute(
        """SELECT DISTINCT "group", CASE WHEN list_contains(?, lower(mobj)) THEN mobj ELSE "group" END
        FROM stored ORDER BY ALL""",
        [wanted],
    ).fetchall()
    return as_known("mobj", given, dict.fromkeys(name for pair in found for name in pair))


def _has_names_alike(scenario: dict[str, Any]) -> bool:
    """Says whether only case tells two of a scenario's mobjs apart."""
    missiles = (event["mobj"] for event in scenario.get("events", ()) if event.get("op") == "missile")
    names = {*scenario.get("mobjs", ()), *missiles}
    return len({name.lower() for name in names}) < len(names)


def choose_rows(
    connection: Any, schema: pa.Schema, scenario: dict[str, Any], where: str | None, mobjs: Sequence[str]
) -> list[str]:
    """Makes the view `chosen`: the rows of `stored` that are of these mobjs, if any are named, and meet the condition.

    A subquery in the condition sees the rows of those mobjs as `results`. Returns their names as the rows spell them.
    """
    from duckdb import ColumnExpression, ConstantExpression

    check_text(where or "", *mobjs)
    rows, names = connection.table("stored"), _stored_names(connection, mobjs) if mobjs else []
    if names:
        constants = list(map(ConstantExpression, names))
        rows = rows.filter(ColumnExpression("group").isin(*constants) | ColumnExpression("mobj").isin(*constants))
    if where:
        exact = ("mobj", "group") if _has_names_alike(scenario) else ()
        texts = [quoted(name) for name in text_in(schema) if name not in exact]

        def collated(rows: Any, collation: str) -> Any:
            return rows.project(f"* REPLACE ({', '.join(f'{one} COLLATE {collation} AS {one}' for one in texts)})")

        collated(rows, "nocase").create_view("results")
        rows = collated(connection.table("results").filter(_parsed(connection, where, schema.names)), '"binary"')
    rows.create_view("chosen")
    return names
