"""The rows of CSV, TSV and their relatives."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from flexdoc_cli.corpus.decoding import BYTE_ORDER_MARK, detect_encoding, wrong_encoding
from flexdoc_cli.corpus.limits import MAX_DOCUMENT_BYTES, Unreadable, reading

SEPARATORS = ",;\t|"
SAMPLE_LINES = 100
OUTLINE_CHARACTERS = 20_000
SAMPLE_CHARACTERS = 2**20
# Excel's way for a file to name its own separator.
DECLARATION = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
# What is inside a cell says nothing of the dialect, and misleads and slows the search for it.
QUOTED_CELL = re.compile(r'(?<![^,;\t|\n])( ?)"(?:[^"]++|"")*+(?:"(?![^,;\t|\n])|\Z)')
STRAY_QUOTE = re.compile(r'(?<![^\t\n])"(?!a"(?![^\t\n]))')
PROSE = re.compile(r"""[^,;\t|"'\\\n]{2,}|\0|(?<=\w)'(?=\w)|\\(?!")""")
# Cells that merely start or end with an apostrophe are no reason to take it for a quotation mark.
SINGLE_QUOTED_CELL = re.compile(r"\A'a'|(?<![^,;\t|\n])'a[,;\t|]a'(?![^,;\t|\n])")


class Delimited(NamedTuple):
    rows: Iterator[list[str]]
    separator: str


def read_delimited(data: bytes, encoding: str | None) -> Delimited:
    encoding = encoding or detect_encoding(data)
    file = io.TextIOWrapper(io.BytesIO(data), encoding)
    try:
        sample = file.read(SAMPLE_CHARACTERS)
    except UnicodeError:
        raise wrong_encoding(encoding) from None
    start = int(sample.startswith(BYTE_ORDER_MARK))
    declared = DECLARATION.match(sample, start)
    start = declared.end() if declared else start
    dialect = _dialect(sample[start:], declared[1] if declared else SEPARATORS)
    file.seek(0)
    file.read(start)
    return Delimited(_rows(file, dialect, first_line=2 if declared else 1), dialect["delimiter"])


def _dialect(sample: str, separators: str) -> dict[str, Any]:
    outline = PROSE.sub("a", QUOTED_CELL.sub(r'\1"a"', sample))
    has_stray_quote = bool(STRAY_QUOTE.search(outline))
    outline = "\n".join(outline.strip("\n").split("\n")[:SAMPLE_LINES])[:OUTLINE_CHARACTERS]
    if not SINGLE_QUOTED_CELL.search(outline):
        outline = outline.replace("'", "a")
    present = [separator for separator in separators if separator in outline] or [separators[0]]
    found = None
    # Importing the detector takes longer than reading a small file, so not if it has no choice.
    if len(present) > 1 or "'" in outline or "\\" in outline:
        from clevercsv import Detector

        with reading("table"):
            found = Detector().detect(outline, delimiters=present)
    separator = (found and found.delimiter) or present[0]
    if separator == "\t" and has_stray_quote and not (found and found.escapechar):
        # Many programs just join cells with tabs, and a quotation mark is then ordinary text.
        return {"delimiter": separator, "quoting": csv.QUOTE_NONE}
    return {
        "delimiter": separator,
        "quotechar": (found and found.quotechar) or '"',
        "escapechar": (found and found.escapechar) or None,
        "skipinitialspace": f'{separator} "a"' in outline,
    }


def _rows(file: io.TextIOWrapper, dialect: dict[str, Any], first_line: int) -> Iterator[list[str]]:
    csv.field_size_limit(MAX_DOCUMENT_BYTES)
    reader = csv.reader(file, strict=True, **dialect)
    lines_done = 0
    try:
        for row in reader:
            yield row
            lines_done = reader.line_num
    except UnicodeError:
        raise wrong_encoding(file.encoding) from None
    except csv.Error as error:
        raise Unreadable(
            f"damaged table: the row that starts on line {first_line + lines_done} cannot be read "
            f'({error}); close its quotation mark, and write one inside a cell as ""'
        ) from None
