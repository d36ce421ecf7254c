"""One table as an Excel workbook, in which text stays text."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flexdoc_cli.errors import FlexdocWarning

# A row's cells by column number. Those that are left out are blank.
Row = Mapping[int, str | float]

SHEET_ROWS = 1_048_576
CELL_CHARACTERS = 32_767


def write_workbook(path: Path, header: Sequence[str], rows: Iterable[Row]) -> None:
    """Rows beyond Excel's limit go on further sheets; overlong text is cut, with a warning."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    remaining, n_cut = iter(rows), 0
    # The rows pass through temporary files, which belong where the user put the output.
    with TemporaryDirectory(dir=path.parent) as scratch:
        book = Workbook(path, {"constant_memory": True, "use_zip64": True, "tmpdir": scratch})
        book.set_properties({"created": datetime(2000, 1, 1)})  # Equal tables give equal bytes.
        while (first := list(islice(remaining, 1))) or not book.worksheets():
            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 0)
            sheet.set_row(0, None, book.add_format({"bold": True}))
            body = islice(chain(first, remaining), SHEET_ROWS - 1)
            for number, row in enumerate(chain([dict(enumerate(header))], body)):
                n_cut += _write_row(sheet, number, row)
            sheet.autofilter(0, 0, number, len(header) - 1)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
    if n_cut:
        warnings.warn(
            f"{path.name} holds only the start of {n_cut:,} of its cells, as Excel allows "
            f"{CELL_CHARACTERS:,} characters in one.",
            FlexdocWarning,
            stacklevel=2,
        )


def _write_row(sheet: Any, number: int, row: Row) -> int:
    """Returns how many of its cells were cut."""
    n_cut = 0
    for column, value in row.items():
        if not isinstance(value, str):
            sheet.write_number(number, column, value)
        elif value:
            # Excel counts UTF-16 units, of which an emoji has two.
            units = value.encode("utf-16-le", "backslashreplace")
            if len(units) > 2 * CELL_CHARACTERS:
                n_cut += 1
                units = units[: 2 * (CELL_CHARACTERS - 1)] + "…".encode("utf-16-le")
            text = units.decode("utf-16-le", "ignore")
            if text.startswith("<r>"):  # XlsxWriter would take it for markup of its own.
                sheet.write_rich_string(number, column, text[0], text[1], text[2:])
            else:
                sheet.write_string(number, column, text)
    return n_cut
