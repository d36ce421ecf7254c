"""Fitted topics: all that it takes to place a document, with no need of the collection."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields, replace
from itertools import chain, zip_longest
from typing import Any, Self

import numpy as np
from scipy import sparse

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.boilerplate import Boilerplate
from flexdoc_cli.text.counting import count_known
from flexdoc_cli.topics.inputs import Embeddings, checked_texts, embed
from flexdoc_cli.topics.placer import Placer

OUTLIER_THRESHOLD = 0.25
MEMBERSHIP_THRESHOLD = 0.18


@dataclass(frozen=True)
class Assignment:
    """Where documents lie. An empty one has degrees of 0, and -1 as its strongest topic."""

    degrees: np.ndarray  # documents x topics; a row sums to 1
    belongs: np.ndarray  # documents x topics, true or false
    strongest: np.ndarray
    typicality: np.ndarray  # 0.5 or more for most documents, 0 with no word of any topic
    outlier: np.ndarray
    empty: np.ndarray


@dataclass(frozen=True, eq=False)
class TopicModel:
    """What an `Organizer` has learnt. Topics are numbered from 0."""

    labels: list[str]
    descriptors: list[list[str]]
    analyzer: Analyzer
    boilerplate: Boilerplate
    terms: list[str]
    embeddings: Embeddings
    outlier_threshold: float
    placer: Placer
    topic_of: np.ndarray  # for each of the placer's topics, its number after sorting and merging

    def assign(self, texts: Iterable[str]) -> Assignment:
        """Place texts. Each one's result is the same in any batch."""
        clean = self.boilerplate.strip_all(checked_texts(texts))
        counts, unknown = count_known(clean, self.analyzer, self.terms)
        vectors = embed(self.embeddings, clean, len(self.placer.centers))
        degrees, typicality = self.placer.place(counts, unknown, vectors)
        return self.decide(degrees, typicality, np.diff(counts.indptr) + unknown == 0)

    def decide(self, found: np.ndarray, typicality: np.ndarray, empty: np.ndarray) -> Assignment:
        """The assignment that follows from the placer's degrees and typicalities."""
        n_found, n_topics = len(self.topic_of), len(self.labels)
        ones = np.ones(n_found, np.float32), self.topic_of, np.arange(n_found + 1)
        degrees = np.ascontiguousarray(found @ sparse.csr_matrix(ones, shape=(n_found, n_topics)))
        # A document that fits no topic gets no confident one, whatever the user's threshold.
        trust = np.clip(typicality / OUTLIER_THRESHOLD, 0.01, 1)[:, None]
        degrees *= trust
        degrees += (1 - trust) / n_topics
        degrees.clip(max=1, out=degrees)
        strongest = degrees.argmax(axis=1)
        belongs = (degrees >= MEMBERSHIP_THRESHOLD) & (trust == 1)
        belongs[np.arange(len(belongs)), strongest] = True
        degrees[empty], belongs[empty], strongest[empty] = 0, False, -1
        outlier = (typicality < self.outlier_threshold) & ~empty
        return Assignment(degrees, belongs, strongest, typicality, outlier, empty)

    def renamed(self, topic: int, label: str) -> Self:
        """The model with a new label for `topic`."""
        self._require_topics([topic])
        return replace(self, labels=[*self.labels[:topic], label, *self.labels[topic + 1 :]])

    def merged(self, topics: Iterable[int]) -> Self:
        """The model with `topics` as one, whose degree is their sum.

        It has the place and label of the lowest of them, and their descriptors in turn.
        """
        chosen = sorted(set(topics))
        self._require_topics(chosen)
        if len(chosen) < 2:
            raise FlexdocError(f"merging needs two different topics, not {chosen}.")
        ranks = list(zip_longest(*(self.descriptors[topic] for topic in chosen)))
        joined = list(dict.fromkeys(filter(None, chain(*ranks))))[: len(ranks)]
        targets = np.arange(len(self.labels))
        targets[chosen] = chosen[0]
        kept, numbers = np.unique(targets, return_inverse=True)
        return replace(
            self,
            labels=[self.labels[topic] for topic in kept],
            descriptors=[joined if topic in chosen else self.descriptors[topic] for topic in kept],
            topic_of=numbers[self.topic_of],
        )

    def to_arrays(self) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
        """Plain arrays and a header for JSON, from which `from_arrays` makes the same model."""
        if callable(self.embeddings):
            raise FlexdocError(
                "a model whose embeddings are a Python function cannot be saved; fit it with the "
                "name or folder of a sentence-transformers model."
            )
        header = {
            "labels": self.labels,
            "descriptors": self.descriptors,
            "analyzer": asdict(self.analyzer),
            "boilerplate": asdict(self.boilerplate),
            "terms": self.terms,
            "embeddings": self.embeddings,
            "outlier_threshold": self.outlier_threshold,
        }
        return {**vars(self.placer), "topic_of": self.topic_of}, header

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], header: Mapping[str, Any]) -> Self:
        """The inverse of `to_arrays`. Parts that are missing or do not fit raise an error."""
        model = cls(
            header["labels"],
            header["descriptors"],
            Analyzer(**header["analyzer"]),
            Boilerplate(**header["boilerplate"]),
            header["terms"],
            header["embeddings"],
            header["outlier_threshold"],
            Placer(*(arrays[field.name] for field in fields(Placer))),
            arrays["topic_of"],
        )
        # The compiled code does not check its indices.
        shape = len(model.placer.columns), len(model.topic_of)
        if not (
            model.placer.profiles.shape == model.placer.prototypes.shape == shape
            and set(model.topic_of.tolist()) == set(range(len(model.labels)))
            and len(model.placer.idf) == len(model.terms) + 1
        ):
            raise TypeError("the model's arrays do not fit each other")
        return model

    def _require_topics(self, topics: Iterable[int]) -> None:
        for topic in topics:
            if not 0 <= topic < len(self.labels):
                raise FlexdocError(
                    f"there is no topic {topic}; the topics are 0 to {len(self.labels) - 1}."
                )
