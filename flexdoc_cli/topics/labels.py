"""Name topics with words and phrases from their documents."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from flexdoc_cli.features.descriptors import f1_scores, top_terms
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.counting import TermCounts
from flexdoc_cli.text.phrases import Concordance, Phrase
from flexdoc_cli.text.sampling import sample_texts
from flexdoc_cli.text.weighting import document_frequency

_LABEL_WORDS = 3
_CONTRAST = 1.5
_CANDIDATES_PER_DESCRIPTOR = 6
_SAMPLE_CHARACTERS = 600_000  # shared by the topics
_FEWEST_CHARACTERS = 10_000
_LONGEST_TEXT = 1_000


@dataclass(frozen=True)
class TopicDescription:
    """A topic's name, and its descriptors, best first."""

    label: str
    descriptors: list[str]


def describe_topics(
    texts: Sequence[str],
    counts: TermCounts,
    analyzer: Analyzer,
    belongs: Any,
    n_descriptors: int = 10,
) -> list[TopicDescription]:
    """Describe each topic (a column of `belongs`) by the terms with the best F1 for it.

    `texts` are the texts that were counted, so with their boilerplate already stripped.
    """
    members = sparse.csc_matrix(belongs, dtype=bool, copy=True)
    members.eliminate_zeros()
    scores = _telling_scores(counts.matrix, members)
    ranked = top_terms(scores, counts.matrix, _CANDIDATES_PER_DESCRIPTOR * n_descriptors)
    characters = max(_SAMPLE_CHARACTERS // len(ranked), _FEWEST_CHARACTERS)
    descriptors = []
    for topic, columns in enumerate(ranked):
        own_texts = [texts[row] for row in members[:, topic].nonzero()[0].tolist()]
        concordance = Concordance(sample_texts(own_texts, characters, _LONGEST_TEXT), analyzer)
        descriptors.append(_descriptors(columns, counts, concordance, n_descriptors))
    return list(map(TopicDescription, _distinct_labels(descriptors), descriptors))


def _telling_scores(matrix: sparse.csr_matrix, members: sparse.csc_matrix) -> np.ndarray:
    """F1, but 0 for a term hardly commoner in the topic than outside it, if others are.

    By F1 alone, a word that is in every document would lead each large topic.
    """
    scores = f1_scores(matrix, members)
    frequency = document_frequency(matrix)
    for row, size in zip(scores, members.getnnz(axis=0), strict=True):
        hits = np.rint(row * (frequency + size) / 2)
        telling = hits * (matrix.shape[0] - size) > _CONTRAST * (frequency - hits) * size
        if telling.any():
            row[~telling] = 0
    return scores


def _descriptors(
    columns: np.ndarray, counts: TermCounts, concordance: Concordance, n_descriptors: int
) -> list[str]:
    """The terms as they are written, without mail addresses and repeats."""
    descriptors: list[str] = []
    taken: set[str] = set()
    lone: frozenset[str] = frozenset()  # the last descriptor's term, if that is one word
    # One character is seldom a whole word, even in Chinese and Japanese.
    for column in sorted(columns, key=lambda column: len(counts.words[column]) == 1):
        term, word = counts.terms[column], counts.words[column]
        earlier = " ".join(descriptors).lower().replace("-", " ").split()
        if "@" in term or _has_root(term, taken) or _has_root(word, earlier):
            continue
        phrase = concordance.phrase(term, taken - lone) or Phrase(word, frozenset([term]))
        taken |= phrase.terms
        if not phrase.text:
            continue
        if lone & phrase.terms:
            descriptors.pop()  # "intelligence" and then "artificial intelligence" are one
        descriptors.append(phrase.text)
        lone = phrase.terms if len(phrase.terms) == 1 else frozenset()
        if len(descriptors) == n_descriptors:
            break
    return descriptors


def _has_root(word: str, others: Iterable[str]) -> bool:
    """Whether one of the others is the word, but for a short ending (Israel, Israeli)."""
    for other in others:
        short, long = sorted((word, other), key=len)
        ending = long[len(short) :]
        is_ending = len(short) >= 4 and len(ending) <= 3 and ending.isalpha()
        if long.startswith(short) and (is_ending or not ending):
            return True
    return False


def _distinct_labels(descriptors: list[list[str]]) -> list[str]:
    """The first few descriptors of each topic, and more of them where labels would be alike."""
    sizes = [_label_size(own) for own in descriptors]
    while True:
        keys = [frozenset(own[:size]) for own, size in zip(descriptors, sizes, strict=True)]
        uses = Counter(keys)
        growing = [
            t for t, key in enumerate(keys) if uses[key] > 1 and sizes[t] < len(descriptors[t])
        ]
        if not growing:
            break
        for topic in growing:
            sizes[topic] += 1
    labels = [", ".join(own[:size]) for own, size in zip(descriptors, sizes, strict=True)]
    return [
        label if label and labels.count(label) == 1 else f"{label or 'topic'} ({topic + 1})"
        for topic, label in enumerate(labels)
    ]


def _label_size(descriptors: list[str]) -> int:
    """How many descriptors it takes to reach a label's number of words."""
    words = np.cumsum([len(descriptor.split()) for descriptor in descriptors])
    return int(np.searchsorted(words, _LABEL_WORDS)) + 1
