"""Cut a long text into passages: at paragraphs, else at sentences, else between words."""

import re
from collections.abc import Iterator

Span = tuple[int, int]  # the first character, and the one after the last

# Chinese, Japanese and Thai have no spaces, so two of their characters count as a word.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]{2}")
_BREAKS = [
    re.compile(r"\n\s*\n\s*"),
    re.compile(r"[.!?][\"'”’)]*\s+|[。！？]\s*"),
    re.compile(r"\n\s*"),
    re.compile(rf"\s+|{_UNSPACED.pattern}"),
]


def count_words(text: str) -> int:
    return len(text.split()) + (0 if text.isascii() else len(_UNSPACED.findall(text)))


def cut_passages(text: str, words: int) -> list[Span]:
    """Consecutive spans that cover the text, each of about so many words."""
    ends: list[int] = []
    size = 0
    for end, n_words in _pieces(text, 0, len(text), 3 * words // 2, _BREAKS):
        # A piece joins the passage if that brings it nearer to the wanted size.
        if ends and size + n_words / 2 <= words:
            ends[-1], size = end, size + n_words
        else:
            ends.append(end)
            size = n_words
    if len(ends) > 1 and size < words / 3:
        del ends[-2]
    return list(zip([0, *ends], ends, strict=False))


def _pieces(
    text: str, start: int, end: int, most_words: int, breaks: list[re.Pattern[str]]
) -> Iterator[tuple[int, int]]:
    """Each piece's end and number of words, by the coarsest breaks that make it small enough."""
    n_words = count_words(text[start:end])
    if n_words <= most_words or not breaks:
        yield end, n_words
        return
    for stop in [*(found.end() for found in breaks[0].finditer(text, start, end)), end]:
        if stop > start:
            yield from _pieces(text, start, stop, most_words, breaks[1:])
            start = stop
