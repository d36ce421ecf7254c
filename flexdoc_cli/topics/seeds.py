"""Topics that the user named by words or example texts."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from flexdoc_cli.errors import FlexdocWarning
from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.topics.placer import word_weights
from flexdoc_cli.topics.space import Space


@dataclass(frozen=True)
class Seeds:
    """The seeded topics, which are the first ones of a fit."""

    names: list[str]
    documents: np.ndarray  # documents x seeded topics: how far a document stands for a topic
    words: np.ndarray  # terms x seeded topics: the weights of the words that the user gave

    @classmethod
    def of(cls, given: Mapping[str, sparse.csr_matrix], space: Space) -> "Seeds":
        """`given` holds the counts of each topic's words or example texts, a row for each."""
        names = [name for name, counts in given.items() if counts.nnz]
        for name in sorted(given.keys() - names):
            warnings.warn(
                f"the seed topic {name!r} is left out, because none of its words is in two or "
                "more documents; give it words that the documents use.",
                FlexdocWarning,
                stacklevel=4,
            )
        documents, words = (np.zeros((size, len(names)), np.float32) for size in space.unit.shape)
        for topic, name in enumerate(names):
            # Each item shares one vote by the fourth power of its cosines, so that the many
            # slight likenesses do not outweigh the close ones.
            cosines = space.weigh(given[name]) @ space.unit.T
            documents[:, topic] = unit_rows(cosines.power(2)).power(2).sum(axis=0)
            words[:, topic] = unit_rows(word_weights(given[name])).sum(axis=0)
        return cls(names, documents / documents.max(axis=0), words)
