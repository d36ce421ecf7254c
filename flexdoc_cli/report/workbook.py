"""One table as an Excel workbook, in which text stays text.

The few parts of the format (ECMA-376) that a plain table needs are written here directly: over a
large collection, XlsxWriter alone takes longer than reading it and writing all else.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, product
from pathlib import Path
from string import ascii_uppercase

from flexdoc_cli.errors import FlexdocWarning
from flexdoc_cli.report.pages import render

# A row's cells by column number, in rising order. Those that are left out are blank.
Row = Mapping[int, str | float]

SHEET_ROWS = 1_048_576
CELL_CHARACTERS = 32_767
# Keeps a sheet under 2 GiB, past which it needs a kind of zip that some spreadsheets refuse.
SHEET_CHARACTERS = 500_000_000
# Other threads can work while a large piece is compressed.
BUFFER_BYTES = 4 << 20

# Excel spells what XML cannot hold as _xHHHH_, so text that looks like that is spelt so too.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4})")

_PARTS = {
    "[Content_Types].xml": "content_types.xml",
    "_rels/.rels": "package_links.xml",
    "xl/workbook.xml": "workbook.xml",
    "xl/_rels/workbook.xml.rels": "workbook_links.xml",
    "xl/styles.xml": "styles.xml",
}


def write_workbook(path: Path, header: Sequence[str], rows: Iterable[Row]) -> None:
    """Rows beyond Excel's limit go on further sheets; overlong text is cut, with a warning."""
    sheets = _Sheets(header)
    remaining = iter(rows)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:

        def add(name: str, pieces: Iterable[str]) -> None:
            with io.BufferedWriter(archive.open(name, "w"), BUFFER_BYTES) as part:
                part.writelines(map(str.encode, pieces))

        while (first := list(islice(remaining, 1))) or not sheets.corners:
            number = len(sheets.corners) + 1
            add(f"xl/worksheets/sheet{number}.xml", sheets.fill(chain(first, remaining)))
        for name, template in _PARTS.items():
            add(name, [render(f"workbook/{template}", corners=sheets.corners)])
    if sheets.n_cut:
        warnings.warn(
            f"{path.name} holds only the start of {sheets.n_cut:,} of its cells, as Excel allows "
            f"{CELL_CHARACTERS:,} characters in one.",
            FlexdocWarning,
            stacklevel=2,
        )


class _Sheets:
    """Makes the XML of sheets that share a header, and counts the cells that it had to cut."""

    def __init__(self, header: Sequence[str]) -> None:
        self.header = header
        names = chain.from_iterable(product(ascii_uppercase, repeat=n) for n in (1, 2, 3))
        self.letters = ["".join(name) for name in islice(names, len(header))]
        self.corners: list[tuple[str, int]] = []  # the last cell of each finished sheet
        self.n_cut = 0

    def fill(self, rows: Iterator[Row]) -> Iterator[str]:
        """One sheet, which takes from `rows` only as many as it holds."""
        yield render("workbook/sheet_start.xml", n_columns=len(self.header))
        number, size = 1, 0
        yield self._row(number, dict(enumerate(self.header)), style=' s="1"')
        for number, row in enumerate(islice(rows, SHEET_ROWS - 1), start=2):
            line = self._row(number, row)
            yield line
            size += len(line)
            if size > SHEET_CHARACTERS:
                break
        self.corners.append((self.letters[-1], number))
        yield f'</sheetData><autoFilter ref="A1:{self.letters[-1]}{number}"/></worksheet>'

    def _row(self, number: int, row: Row, style: str = "") -> str:
        letters, place = self.letters, f'{number}"{style}'
        cells = [
            f'<c r="{letters[column]}{place} t="inlineStr">'
            f'<is><t xml:space="preserve">{self._escaped(value)}</t></is></c>'
            if isinstance(value, str)
            else f'<c r="{letters[column]}{place}><v>{value}</v></c>'
            for column, value in row.items()
            if value != ""
        ]
        return f'<row r="{number}">{"".join(cells)}</row>'

    def _escaped(self, text: str) -> str:
        if len(text) > CELL_CHARACTERS // 2:
            # Excel counts UTF-16 units, of which an emoji has two.
            units = text.encode("utf-16-le", "surrogatepass")
            if len(units) > 2 * CELL_CHARACTERS:
                self.n_cut += 1
                text = units[: 2 * (CELL_CHARACTERS - 1)].decode("utf-16-le", "ignore") + "…"
        text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        text = text.replace("\r", "&#13;")
        if "_x" in text:
            text = _LIKE_AN_ESCAPE.sub("_x005F_", text)
        return _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
