"""Cut texts in any script into lower-case words.

Texts are first cut at ASCII spaces and punctuation, which is quick and right in every script.
The Unicode rules then run once for each distinct piece, not once for each occurrence.
"""

import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any

import numpy as np
import regex

_BATCH_BYTES = 1 << 17
_TEXT_END = b"\xff"  # never part of UTF-8

_HAN = r"\p{Han}"
_KATAKANA = r"\p{Katakana}ー"
_HIRAGANA = r"\p{Hiragana}"
_THAI_LIKE = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{Nd}}]--[{_HAN}{_KATAKANA}{_HIRAGANA}{_THAI_LIKE}]]"
_ELIDING = {"ca", "fr", "ga", "it"}  # l'eau, dell'acqua: the apostrophe parts two words
_DOTLESS_I = {"az", "tr"}

# Soft hyphens, direction marks, optional Arabic and Hebrew vowels, and signs that NFKC would
# spell out and glue to the word before them.
_IGNORED = regex.compile(
    "[\u00ad\u200d-\u200f\u202a-\u202e\u2060\ufeff\ufe00-\ufe0f™℠"
    "\u0640\u064b-\u0652\u0670\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]"
)
# Each starts with a literal, which makes the search fast. What precedes it is stripped after.
_ADDRESSES = [
    re.compile(rb"://[!#-&(-+\--;=?-~]*"),
    re.compile(rb"@[\w-]+\.[\w.-]+"),
    re.compile(rb"www\.\w[!#-&(-+\--;=?-~]*"),
]
_ADDRESS_START = (string.ascii_letters + string.digits + "._%+-$").encode()


@dataclass(frozen=True)
class Sequences:
    """Lists of numbers laid end to end: list i is `items[bounds[i]:bounds[i + 1]]`."""

    items: np.ndarray
    bounds: np.ndarray

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def owners(self) -> np.ndarray:
        """For each item, the list that it is in."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.bounds))

    def select(self, keep: np.ndarray) -> "Sequences":
        """The same lists with only the items where `keep` is true."""
        positions = np.flatnonzero(keep)
        return Sequences(self.items[positions], np.searchsorted(positions, self.bounds))

    def expand(self, parts: "Sequences") -> "Sequences":
        """The same lists with each item i replaced by list i of `parts`."""
        sizes = np.diff(parts.bounds)[self.items]
        ends = np.concatenate([[0], np.cumsum(sizes)])
        shifts = np.repeat(parts.bounds[self.items] - ends[:-1], sizes)
        return Sequences(parts.items[shifts + np.arange(ends[-1])], ends[self.bounds])


@dataclass(frozen=True)
class CutTexts:
    """Texts as lists of pieces, and each distinct piece as a list of numbers into `words`."""

    texts: Sequences
    pieces: Sequences
    words: list[str]


def cut_texts(texts: Iterable[str], language: str) -> CutTexts:
    """The words of each text, in order, without web and mail addresses."""
    table = _separator_table(language in _DOTLESS_I)
    batches = (without_addresses(batch).translate(table).split() for batch in _batches(texts))
    text_pieces, pieces = number_items(batches, _TEXT_END)
    lines = lower_case(normalise(b"\n".join([*pieces, b""]).decode()), language)
    piece_words, words = number_items([find_words(lines, language)], "\n")
    return CutTexts(text_pieces, piece_words, words)


def normalise(text: str) -> str:
    """One spelling for composed and decomposed letters, ligatures and apostrophes."""
    return unicodedata.normalize("NFKC", _IGNORED.sub("", text)).replace("’", "'")


def lower_case(text: str, language: str) -> str:
    """Lower case, with the Turkish rule for I where the language has it."""
    if language in _DOTLESS_I:
        text = text.replace("I", "ı")
    return text.replace("İ", "i").lower()


def find_words(text: str, language: str) -> list[str]:
    """The words and line ends of a normalised text."""
    return word_pattern(language).findall(text)


@cache
def word_pattern(language: str) -> regex.Pattern:
    """Matches a word or a line end; its one group is the word.

    Scripts without spaces give overlapping n-grams, so the group may reach past the match.
    """
    joiner = "[_\u200c]" if language in _ELIDING else "[_\u200c']"
    syllable = rf"(?:[[{_THAI_LIKE}]&&\p{{L}}]\p{{M}}*+)"
    han = rf"[{_HAN}--的]"  # the commonest Chinese particle parts words like a space
    return regex.compile(
        rf"""(?V1x)(?|
            ({_LETTER}++(?:{joiner}{_LETTER}++)*+|\n)
          | (?=({han}{{2}})).
          | (?<!{han})({han})
          | ([{_KATAKANA}]{{2,}}+)
          # Hiragana after other Japanese letters spells endings and particles.
          | (?<=[{_HAN}{_KATAKANA}])[{_HIRAGANA}]++(*SKIP)(*FAIL)
          | (?=([{_HIRAGANA}]{{2}})).
          | (?=({syllable}{{3}})){syllable}
          | (?<![{_THAI_LIKE}])({syllable}{{2}})
        )"""
    )


def number_items(batches: Iterable[Sequence[Any]], end: Any) -> tuple[Sequences, list[Any]]:
    """Number the distinct items of lists that each close with `end`; also returns those items."""
    numbers: dict[Any, int] = defaultdict(count().__next__, {end: -1})
    found = [np.fromiter(map(numbers.__getitem__, b), np.int32, len(b)) for b in batches]
    items = np.concatenate(found) if found else np.empty(0, np.int32)
    is_end = items < 0
    ends = np.flatnonzero(is_end)
    bounds = np.concatenate([[0], ends - np.arange(len(ends))])
    return Sequences(items[~is_end], bounds), list(numbers)[1:]


def _batches(texts: Iterable[str]) -> Iterator[bytes]:
    """UTF-8 in batches that fit the processor's cache, each text closed by `_TEXT_END`."""
    separator = b" " + _TEXT_END + b" "
    batch: list[bytes] = []
    size = 0
    for text in texts:
        batch.append(text.encode(errors="replace"))
        size += len(text) + 1
        if size >= _BATCH_BYTES:
            yield separator.join([*batch, b""])
            batch, size = [], 0
    yield separator.join([*batch, b""])


def without_addresses(data: bytes) -> bytes:
    """UTF-8 text with a space for each web or mail address."""
    for pattern in _ADDRESSES:
        *before, last = pattern.split(data)
        data = b" ".join([*(part.rstrip(_ADDRESS_START) for part in before), last])
    return data


@cache
def _separator_table(keep_capital_i: bool) -> bytes:
    """Turns ASCII punctuation into spaces and ASCII capitals into small letters."""
    table = bytearray(range(256))
    for code in range(128):
        letter = chr(code)
        table[code] = ord(letter.lower() if letter.isalnum() or letter in "'_" else " ")
    if keep_capital_i:
        table[ord("I")] = ord("I")
    return bytes(table)
