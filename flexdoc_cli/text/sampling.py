"""Samples of texts that do not depend on the order of the texts."""

import zlib
from collections.abc import Sequence

import numpy as np


def sample_texts(texts: Sequence[str], characters: int, longest: int) -> list[str]:
    """Distinct texts that add up to about `characters`; of one over `longest`, its two ends."""
    keys = np.fromiter((_checksum(_ends(text, longest)) for text in texts), np.uint64, len(texts))
    sample = []
    for row in np.unique(keys, return_index=True)[1]:
        if characters <= 0:
            break
        sample.append(_ends(texts[row], longest))
        characters -= len(sample[-1])
    return sample


def _ends(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest // 2]}\n{text[-longest // 2 :]}"


def _checksum(text: str) -> int:
    data = text.encode(errors="replace")
    return zlib.crc32(data) << 32 | zlib.adler32(data)
