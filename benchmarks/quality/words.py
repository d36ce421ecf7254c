"""Term counts for the peers and the coherence measure, made without flexdoc's own analysis."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfTransformer
from Stemmer import Stemmer

from benchmarks.quality.collections import Benchmark

_WORD = re.compile(r"[^\W\d_]{2,}")
_TOKEN = re.compile(r"[^\W_]+")
_stem: Callable[[str], str] = cache(Stemmer("english").stemWord)


@dataclass(frozen=True)
class PeerInput:
    """Documents x stems, and the commonest word of each stem."""

    counts: sparse.csr_matrix
    tfidf: sparse.csr_matrix
    words: np.ndarray


@cache
def peer_input(benchmark: Benchmark) -> PeerInput:
    """Snowball stems, without stop words, in at least two and at most half of the documents."""
    uses: Counter[str] = Counter()

    def content_stems(text: str) -> list[str]:
        words = [word for word in _WORD.findall(text.lower()) if word not in ENGLISH_STOP_WORDS]
        uses.update(words)
        return list(map(_stem, words))

    vectorizer = CountVectorizer(analyzer=content_stems, min_df=2, max_df=0.5)
    counts = vectorizer.fit_transform(benchmark.texts)
    commonest = {_stem(word): word for word, _ in reversed(uses.most_common())}
    words = np.array([commonest[stem] for stem in vectorizer.get_feature_names_out()])
    return PeerInput(counts, TfidfTransformer(sublinear_tf=True).fit_transform(counts), words)


def all_stems(text: str) -> set[str]:
    """The stems of every word and number, with nothing filtered out."""
    return set(map(_stem, set(_TOKEN.findall(text.lower()))))


@cache
def stem_occurrences(benchmark: Benchmark) -> dict[str, set[int]]:
    """For each stem, the documents that hold it."""
    documents: dict[str, set[int]] = {}
    for row, text in enumerate(benchmark.texts):
        for stem in all_stems(text):
            documents.setdefault(stem, set()).add(row)
    return documents
