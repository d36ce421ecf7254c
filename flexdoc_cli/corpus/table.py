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
NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*")

Row = list[str]


@dataclass(frozen=True)
class Table:
    columns: dict[str, list[str]]
    problems: dict[int, str] = field(default_factory=dict)
    """Why a row cannot be trusted, by its position."""

    @classmethod
    def named(cls, names: Row, cells: list[list[str]], problems: dict[int, str]) -> "Table":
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


def table_of_rows(rows: Iterable[Row], wanted: Sequence[str], separator: str = " ") -> Table:
    """The table below any title. `wanted` are names that the user expects in its header."""
    rows = filter(None, rows)
    top = list(islice(rows, TOP_ROWS))
    start = find_header(top, wanted)
    if start is None:
        return Table({})
    header, body = top[start], top[start + 1 :]
    if _is_data(header, body, wanted):
        warnings.warn(
            "the table has no header, so its first row is read as a document; add a row of "
            "column names if that is wrong.",
            FlexdocWarning,
            stacklevel=2,
        )
        header, body = [""] * max(map(len, top)), top
    elif titles := [row for row in top[:start] if _extent(row)]:
        log.info("Skipped %d row(s) above the table's header.", len(titles))
    cells, problems = _columns(chain(body, rows), header, separator)
    if len(problems) * 2 > len(cells[0]):
        row, problem = next(iter(problems.items()))
        raise Unreadable(
            f"most rows, like row {row + 1}, do not fit the header: {problem}. If the separator "
            f"is not {separator!r}, name it in a first line such as sep=;"
        )
    return Table.named(header, cells, problems)


def find_header(top: list[Row], wanted: Sequence[str]) -> int | None:
    """The first row with a familiar name, or else the first that is as wide as the table."""
    filled = [at for at, row in enumerate(top) if _extent(row)]
    if not filled:
        return None
    width = sorted(_extent(top[at]) for at in filled)[len(filled) // 2]
    wide = [at for at in filled if _extent(top[at]) >= width]
    # A label such as "question" is a familiar name too, but it stands among sentences or numbers.
    named = [
        at
        for at in filled
        if has_known_name(top[at], wanted)
        and (at == wide[0] or all(map(_could_be_name, top[at])))
        and (_extent(top[at]) > 1 or len(top[at]) == 1 or width == 1)
        and (at <= wide[0] or not _recurs(top[at], top[at + 1 :]))
    ]
    return [*(at for at in named if at in wide), *named, *wide][0]


def has_known_name(row: Row, wanted: Sequence[str]) -> bool:
    if wanted:
        return not {*map(fold, wanted)}.isdisjoint(map(fold, row))
    return any(map(names_text, row))


def _is_data(row: Row, body: list[Row], wanted: Sequence[str]) -> bool:
    """Whether the row is a sentence beside values like those below it. Surveys ask questions."""
    sentences = [cell for cell in row if not _is_short(cell)]
    if not sentences or has_known_name(row, wanted) or any(map(names_text, row)):
        return False
    if len(sentences) == _extent(row):
        asks = [other[0].rstrip().endswith(("?", ":")) for other in (row, *body)]
        return not asks[0] or any(asks[1:])
    return any(NUMBER.fullmatch(cell) for cell in row) or _recurs(row, body)


def _recurs(row: Row, below: list[Row]) -> bool:
    others = (other for other in below if other != row)
    return any(a and a == b for other in others for a, b in zip(row, other, strict=False))


def _is_short(cell: str) -> bool:
    return len(cell.split()) <= MAX_NAME_WORDS and len(cell) <= 40


def _could_be_name(cell: str) -> bool:
    return len(cell) <= 40 and not NUMBER.fullmatch(cell)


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
            check_cells(len(columns[0]) + at, width)
            if width == 1:
                block[at] = [f"{separator} ".join(row)]
                continue
            if _extent(row) > width:
                problems[len(columns[0]) + at] = (
                    f"damaged row: {len(row)} cells under {width} column names; put quotation "
                    f"marks around text that contains {separator!r}"
                )
            block[at] = (row + [""] * width)[:width]
        for column, cells in zip(columns, zip(*block, strict=True), strict=True):
            column += cells
    return columns, problems
