"""Name topics with words and phrases from their documents."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from flexdoc_cli.features.descriptors import f1_scores, top_terms
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.counting import TermCounts
from flexdoc_cli.text.phrases import Concordance, Phrase
from flexdoc_cli.text.sampling import sample_texts

_LABEL_WORDS = 3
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
    members = sparse.csc_matrix(belongs, dtype=bool)
    scores = f1_scores(counts.matrix, belongs)
    ranked = top_terms(scores, counts.matrix, _CANDIDATES_PER_DESCRIPTOR * n_descriptors)
    characters = max(_SAMPLE_CHARACTERS // len(ranked), _FEWEST_CHARACTERS)
    descriptors = []
    for topic, columns in enumerate(ranked):
        own_texts = [texts[row] for row in members[:, topic].nonzero()[0].tolist()]
        concordance = Concordance(sample_texts(own_texts, characters, _LONGEST_TEXT), analyzer)
        descriptors.append(_descriptors(columns, counts, concordance, n_descriptors))
    return list(map(TopicDescription, _distinct_labels(descriptors), descriptors))


def _descriptors(
    columns: np.ndarray, counts: TermCounts, concordance: Concordance, n_descriptors: int
) -> list[str]:
    """The terms as they are written, leaving out any that repeats an earlier one."""
    descriptors: list[str] = []
    taken: set[str] = set()
    for column in columns:
        term = counts.terms[column]
        if any(_same_root(term, other) for other in taken):
            continue
        phrase = concordance.phrase(term, taken) or Phrase(counts.words[column], frozenset([term]))
        taken |= phrase.terms
        if phrase.text:
            descriptors.append(phrase.text)
        if len(descriptors) == n_descriptors:
            break
    return descriptors


def _same_root(first: str, second: str) -> bool:
    """Equal, or apart by an ending that the stemmer left (Israel, Israeli)."""
    short, long = sorted((first, second), key=len)
    ending = long.removeprefix(short)
    return not ending or (len(short) >= 5 and len(ending) <= 2 and ending.isalpha())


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
