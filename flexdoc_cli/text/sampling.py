"""Samples of texts that do not depend on the order of the texts."""

import zlib
from collections.abc import Iterable


def sample_texts(texts: Iterable[str], characters: int, longest: int) -> list[str]:
    """Distinct texts, each cut to `longest`, that add up to about `characters`."""
    sample = []
    for text in sorted({text[:longest] for text in texts}, key=_shuffled):
        if characters <= 0:
            break
        sample.append(text)
        characters -= len(text)
    return sample


def _shuffled(text: str) -> tuple[int, str]:
    return zlib.crc32(text.encode(errors="replace")), text
