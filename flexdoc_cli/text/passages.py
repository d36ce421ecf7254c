"""Cut long texts into passages, where their vocabulary changes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.counting import count_all
from flexdoc_cli.threads import map_threads

# Chinese, Japanese and Thai have no spaces, so two of their characters count as a word.
_UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]"
_UNSPACED_WORD = re.compile(f"{_UNSPACED}{{2}}")
# Paragraphs, sentences, lines, and then any ten words.
_BREAKS = [
    re.compile(r"\n\s*\n\s*"),
    re.compile(r"[.!?][\"'”’)]*\s+|[。！？]\s*"),
    re.compile(r"\n\s*"),
    re.compile(r"(?<!\S)(?:\S++\s++){10}"),
    re.compile(f"{_UNSPACED}{{20}}"),
]
_UNIT_WORDS = 50  # a longer paragraph may be cut inside...
_INNER_CUT = 2.5  # ...at this multiple of the cost


@dataclass(frozen=True)
class Cutter:
    """Cuts each text of more than `long_words` words, whatever other texts come with it."""

    analyzer: Analyzer
    long_words: int
    fewest_words: int
    most_words: int
    prior_words: float
    cut_cost: float

    def ends(self, texts: Sequence[str]) -> dict[int, np.ndarray]:
        """For each long text, by its position: the character at which each passage ends."""
        units = {
            row: np.array(list(_units(text, 0, len(text))))
            for row, text in enumerate(texts)
            if len(text) > 2 * self.long_words and count_words(text) > self.long_words
        }
        if not units:
            return {}
        from flexdoc_cli.text.segmentation import best_cuts  # Numba is slow to import

        spans = ((row, span) for row, own in units.items() for span in pairwise([0, *own[:, 0]]))
        counts = count_all([texts[row][start:end] for row, (start, end) in spans], self.analyzer)
        limits = self.fewest_words, self.most_words, float(self.prior_words)
        firsts = np.cumsum([0, *map(len, units.values())]).tolist()

        def cut(task: tuple[int, np.ndarray]) -> np.ndarray:
            first, own = task
            bounds = counts.indptr[first : first + len(own) + 1]
            terms = np.unique(counts.indices[bounds[0] : bounds[-1]], return_inverse=True)[1]
            ends, n_words, is_paragraph_end = own.T.copy()
            costs = self.cut_cost * np.where(is_paragraph_end, 1.0, _INNER_CUT)
            return ends[best_cuts(bounds - bounds[0], terms, n_words, costs, *limits)]

        ends = map_threads(cut, zip(firsts, units.values(), strict=False))
        return dict(zip(units, ends, strict=True))


def count_words(text: str) -> int:
    return len(text.split()) + (0 if text.isascii() else len(_UNSPACED_WORD.findall(text)))


def _units(
    text: str, start: int, end: int, level: int = 0, is_paragraph_end: bool = True
) -> Iterator[tuple[int, int, bool]]:
    """Each unit's end and number of words, by the coarsest breaks that make it small enough."""
    n_words = count_words(text[start:end])
    if n_words <= _UNIT_WORDS or level == len(_BREAKS):
        yield end, n_words, is_paragraph_end
        return
    for stop in [*(found.end() for found in _BREAKS[level].finditer(text, start, end)), end]:
        if stop > start:
            closes = level == 0 or (is_paragraph_end and stop == end)
            yield from _units(text, start, stop, level + 1, closes)
            start = stop
