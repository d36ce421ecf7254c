"""Pass over texts that are copies, or nearly so."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

_WORD = re.compile(r"[^\W\d]+")
_MOST_SKIPPED = 2_000
_COMPARED_CHARACTERS = 5_000
_NEAR_COPY = 0.7  # Jaccard similarity


def first_distinct(rows: Iterable[int], texts: Sequence[str], count: int) -> list[int]:
    """The first `count` rows whose texts do not have mostly the words of an earlier one's."""
    kept: dict[int, set[str]] = {}
    for row in islice(rows, _MOST_SKIPPED + count):
        if len(kept) == count:
            break
        words = set(_WORD.findall(texts[row][:_COMPARED_CHARACTERS].lower()))
        if not any(len(words & own) > _NEAR_COPY * len(words | own) for own in kept.values()):
            kept[row] = words
    return list(kept)
