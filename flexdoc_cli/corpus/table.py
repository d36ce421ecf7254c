"""A table of text cells, and how its header is found among rows as people save them."""

import logging
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from flexdoc_cli.corpus.columns import fold, names_text
from flexdoc_cli.corpus.limits import Unreadable, check_cells
from flexdoc_cli.errors import FlexdocWarning

log = logging.getLogger("flexdoc")

TOP_ROWS = 50
ROWS_AT_ONCE = 500
MAX_NAME_WORDS = 3
MAX_WIDE_TITLES = 5
NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*")

Row = list[str]


@dataclass(frozen=True)
class InputTable:
    columns: dict[str, list[str]]
    problems: dict[int, str] = field(default_factory=dict)
    """Why a row cannot be trusted, by its position."""

    @classmethod
    def named(cls, names: Row, cells: list[list[str]], problems: dict[int, str]) -> "InputTable":
        """Number the names that are blank or repeated, and drop columns with nothing at all."""
        columns: dict[str, list[str]] = {}
        for number, (name, column) in enumerate(zip(names, cells, strict=True), start=1):
            if name.strip() or any(column):
                name = " ".join(name.split()) or f"column {number}"
                while name in columns:
                    name += f" ({number})"
                columns[name] = column
        return cls(columns, problems)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))


def table_of_rows(rows: Iterable[Row], wanted: Sequence[str], separator: str = " ") -> InputTable:
    """The table below any title. `wanted` are names that the user expects in its header."""
    rows = filter(None, rows)
    top = list(islice(rows, TOP_ROWS))
    start = find_header(top, wanted)
    if start is None:
        return InputTable({})
    header, body = top[start], top[start + 1 :]
    if _is_data(header, body, wanted):
        warnings.warn(
            "the table has no header, so its first row is read as a document; add a row of "
            "column names if that is wrong.",
            FlexdocWarning,
            stacklevel=2,
        )
        widths = sorted(map(len, top))
        header, body = [""] * (1 if widths[(len(top) - 1) // 2] == 1 else widths[-1]), top
    elif titles := [row for row in top[:start] if _extent(row)]:
        log.info("Skipped %d row(s) above the table's header.", len(titles))
    cells, problems = _columns(chain(body, rows), header, separator)
    if len(problems) * 2 > len(cells[0]):
        row, problem = next(iter(problems.items()))
        raise Unreadable(
            f"most rows, like row {row + 1}, do not fit the header: {problem}. If the separator "
            f"is not {separator!r}, name it in a first line such as sep=;"
        )
    return InputTable.named(header, cells, problems)


def find_header(top: list[Row], wanted: Sequence[str]) -> int | None:
    """The first row that is as wide as the table, unless familiar names point to another."""
    extents = [_extent(row) for row in top]
    if not (filled := list(filter(None, extents))):
        return None
    width = sorted(filled)[len(filled) // 2]
    first, *later = (at for at, extent in enumerate(extents) if extent >= width)
    if has_known_name(top[first], wanted):
        return first
    # Lines such as "Exported:,Monday" are as wide as a narrow table. But a label may be a familiar
    # name too, and then it stands beside sentences or numbers, or comes again.
    for at in later[:MAX_WIDE_TITLES]:
        is_plain = all(len(cell) <= 40 and not NUMBER.fullmatch(cell) for cell in top[at])
        names = top[at] if wanted else [cell for cell in top[at] if " " not in cell.strip()]
        if is_plain and has_known_name(names, wanted) and not _recurs(top[at], top[at + 1 :]):
            return at
    # Separators in text that is not quoted make rows wider than their header.
    for at, row in enumerate(top[:first]):
        is_title = extents[at] == 1 and (len(row) > 1 or " " in row[0].strip())
        if has_known_name(row, wanted) and (wanted or not is_title):
            return at
    return first


def has_known_name(row: Row, wanted: Sequence[str]) -> bool:
    if wanted:
        return not {*map(fold, wanted)}.isdisjoint(map(fold, row))
    return any(names_text(cell) and not cell.endswith(":") for cell in row)


def _is_data(row: Row, body: list[Row], wanted: Sequence[str]) -> bool:
    """Whether the row holds sentences, alone or beside values like those below it."""
    sentences = [cell for cell in row if len(cell.split()) > MAX_NAME_WORDS or len(cell) > 40]
    if not sentences or has_known_name(row, wanted) or has_known_name(row, ()):
        return False
    # A survey's columns are named by its questions, but its answers seldom ask any.
    if _asks(row) and 10 * sum(map(_asks, body)) <= len(body):
        return False
    return len(sentences) == _extent(row) or any(map(NUMBER.fullmatch, row)) or _recurs(row, body)


def _asks(row: Row) -> bool:
    return any(cell.rstrip().endswith(("?", ":")) for cell in row)


def _recurs(row: Row, below: list[Row]) -> bool:
    others = (other for other in below if other != row)
    return any(a and a == b for other in others for a, b in zip(row, other, strict=False))


def _extent(row: Row) -> int:
    """How many cells there are up to the last that is filled."""
    return next((at for at in range(len(row), 0, -1) if row[at - 1].strip()), 0)


def _columns(
    rows: Iterable[Row], header: Row, separator: str
) -> tuple[list[list[str]], dict[int, str]]:
    width = len(header)
    columns: list[list[str]] = [[] for _ in header]
    problems = {}
    # In a table of one column, a blank cell is an empty document rather than an empty row.
    rows = (row for row in rows if row != header and (width == 1 or any(map(str.strip, row))))
    while block := list(islice(rows, ROWS_AT_ONCE)):
        for at, row in enumerate(block):
            if len(row) == width:
                continue
            check_cells(len(columns[0]) + len(block), width)
            if width == 1:
                block[at] = [separator.join(row)]
                continue
            if _extent(row) > width:
                problems[len(columns[0]) + at] = (
                    f"damaged row: {len(row)} cells under {width} column names; put quotation "
                    f"marks around text that contains {separator!r}"
                )
            block[at] = (row + [""] * width)[:width]
        # Equal cells share one string, which saves most of the memory of a column of labels.
        shared: dict[str, str] = {}
        for column, cells in zip(columns, zip(*block, strict=True), strict=True):
            column += map(shared.setdefault, cells, cells)
    return columns, problems
