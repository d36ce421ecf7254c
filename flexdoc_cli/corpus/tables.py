"""Choose the reader for a table."""

import re
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

from flexdoc_cli.corpus.columns import fold
from flexdoc_cli.corpus.decoding import decode
from flexdoc_cli.corpus.formats.delimited import read_delimited
from flexdoc_cli.corpus.formats.records import json_table
from flexdoc_cli.corpus.limits import Unreadable
from flexdoc_cli.corpus.table import (
    TOP_ROWS,
    InputTable,
    find_header,
    has_known_name,
    table_of_rows,
)
from flexdoc_cli.errors import FlexdocWarning

# Takes a file's bytes, its encoding if the user gave one, and the columns that the user named.
TableReader = Callable[[bytes, str | None, Sequence[str]], InputTable]

STARTS_AS_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{"])')


def delimited_table(data: bytes, encoding: str | None, wanted: Sequence[str]) -> InputTable:
    rows, separator = read_delimited(data, encoding)
    return table_of_rows(rows, wanted, separator)


def workbook_table(data: bytes, encoding: str | None, wanted: Sequence[str]) -> InputTable:
    """The sheet with the most text, and all others that have the same columns."""
    from flexdoc_cli.corpus.formats.office import workbook_sheets

    def merit(table: InputTable) -> tuple[bool, int]:
        size = sum(sum(map(len, cells)) for cells in table.columns.values())
        return has_known_name(list(table.columns), wanted), size

    tables = {name: table_of_rows(rows, wanted) for name, rows in workbook_sheets(data)}
    names = list(max(tables.values(), key=merit, default=InputTable({})).columns)
    columns: dict[str, list[str]] = {name: [] for name in names}
    for sheet, table in tables.items():
        if list(map(fold, table.columns)) == list(map(fold, names)):
            for name, cells in zip(names, table.columns.values(), strict=True):
                columns[name] += cells
        elif len(table):
            warnings.warn(
                f"the sheet {sheet!r} has other columns than the main one and was not read; to "
                "read it, save it as a file of its own.",
                FlexdocWarning,
                stacklevel=2,
            )
    return InputTable(columns)


def records_table(data: bytes, encoding: str | None, wanted: Sequence[str]) -> InputTable:
    return json_table(decode(data, encoding))


def arff_table(data: bytes, encoding: str | None, wanted: Sequence[str]) -> InputTable:
    from flexdoc_cli.corpus.formats.arff import parse_arff

    return parse_arff(decode(data, encoding)).table()


TABLE_READERS: dict[str, TableReader] = {
    **dict.fromkeys([".csv", ".tsv", ".tab", ".psv"], delimited_table),
    **dict.fromkeys([".xlsx", ".xlsm"], workbook_table),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], records_table),
    ".arff": arff_table,
}


def table_suffix(data: bytes, encoding: str | None, wanted: Sequence[str]) -> str | None:
    """The kind of table, if any, in a file whose name does not say."""
    if data.startswith(b"PK\x03\x04"):
        return ".xlsx"
    if STARTS_AS_JSON.match(text := decode(data, encoding)):
        return ".json"
    top: list[list[str]] = []
    # Prose may well have quotation marks that no table could.
    with suppress(Unreadable):
        top.extend(islice(filter(None, read_delimited(data, encoding).rows), TOP_ROWS))
    start = find_header(top, wanted)
    if start is None:
        return None
    header, body = top[start], top[start + 1 :]
    regular = len(header) > 1 and bool(body) and all(len(row) == len(header) for row in body)
    if has_known_name(header, wanted):
        return ".csv" if wanted or regular or fold(top[0][0]) == "text" else None
    # A greeting such as "Hello, all" is no header.
    is_names = (
        all(0 < len(cell.split()) < 3 for cell in header) and ", " not in text[: text.find("\n")]
    )
    return ".csv" if regular and is_names else None
