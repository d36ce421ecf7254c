"""The rows of CSV, TSV and their relatives."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from flexdoc_cli.corpus.decoding import BYTE_ORDER_MARK, detect_encoding, wrong_encoding
from flexdoc_cli.corpus.limits import MAX_DOCUMENT_BYTES, Unreadable

SEPARATORS = ",;\t|"
SAMPLE_ROWS = 60
SAMPLE_CHARACTERS = 2**20
# Excel's way for a file to name its own separator.
DECLARATION = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
# A run of ordinary text says nothing about the dialect, and makes finding it slow.
PROSE = re.compile(r"""[^,;\t|"'\\\n]{2,}""")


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
    from clevercsv import Detector

    sample = PROSE.sub("a", sample)[:20000]
    sample = sample[: sample.rfind("\n") + 1] or sample
    found = Detector().detect(sample, delimiters=separators) if sample.strip() else None
    if found is None:
        return {"delimiter": separators[0]}
    return {
        "delimiter": found.delimiter or separators[0],
        "quotechar": found.quotechar or '"',
        "escapechar": found.escapechar or None,
    }


def _rows(file: io.TextIOWrapper, dialect: dict[str, Any], first_line: int) -> Iterator[list[str]]:
    csv.field_size_limit(MAX_DOCUMENT_BYTES)
    reader = csv.reader(file, strict=True, skipinitialspace=True, **dialect)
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
