"""CSV files that are exact, yet safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import SimpleNamespace

# A signed number or a lone sign starts like a formula, but is not one.
_FORMULA = re.compile(r"\s*(?![+-][0-9]*\.?[0-9]+(?:[eE][+-]?[0-9]+)?\Z)[=+@-].", re.DOTALL)

# The writer quotes only the line breaks that are in its terminator, so it keeps the default CRLF,
# which is cut off here; `writerow` returns whatever `write` does.
_writer = csv.writer(SimpleNamespace(write=lambda line: line[:-2]))


def csv_line(cells: Iterable[object]) -> str:
    """One row, without a line end. Text that a spreadsheet would run gets a leading `'`."""
    return _writer.writerow(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells]
    )


def write_lines(path: Path, header: Sequence[object], lines: Iterable[str]) -> None:
    """Write rows that are already CSV lines, as UTF-8."""
    # A file name that is not valid Unicode is still an id, so it is escaped and not refused.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        file.write(csv_line(header) + "\n")
        file.writelines(line + "\n" for line in lines)


def write_csv(path: Path, header: Sequence[object], rows: Iterable[Iterable[object]]) -> None:
    """Write a table as UTF-8. None becomes an empty cell."""
    write_lines(path, header, map(csv_line, rows))
