"""Aligned plain-text tables for the terminal."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

# Control characters, lone surrogates, and the marks that reorder a line.
_HARMFUL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NUMBER = re.compile(r"[+-]?[0-9][0-9,.]*%?|-?")


def harmless(text: str) -> str:
    """`text` on one line, with a space for each character that could steer a terminal."""
    return _HARMFUL.sub(" ", text)


def format_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """The rows under a ruled header, without a final line end. Columns of numbers align right."""
    table = [[harmless(str(cell)) for cell in row] for row in (header, *rows)]
    columns = [_aligned(column) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def _aligned(column: Sequence[str]) -> list[str]:
    width = max(map(_width, column))
    numeric = all(_NUMBER.fullmatch(cell) for cell in column[1:])
    pad = str.rjust if numeric else str.ljust
    title, *cells = (pad(cell, width + len(cell) - _width(cell)) for cell in column)
    return [title, "-" * width, *cells]


def _width(text: str) -> int:
    """Terminal cells: two for an East Asian character, none for a combining mark."""
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
