"""Fitted topics: all that it takes to place a document, with no need of the collection."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import zip_longest
from typing import Any

import numpy as np
from scipy import sparse

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.boilerplate import Boilerplate
from flexdoc_cli.text.counting import count_known
from flexdoc_cli.text.weighting import tfidf, unit_rows

OUTLIER_THRESHOLD = 0.2
MEMBERSHIP_THRESHOLD = 0.2


@dataclass(frozen=True)
class Assignment:
    """Where documents lie. An empty document has no degrees, and -1 as its strongest topic."""

    degrees: np.ndarray
    belongs: np.ndarray
    strongest: np.ndarray
    typicality: np.ndarray
    outlier: np.ndarray
    empty: np.ndarray


@dataclass(frozen=True)
class TopicModel:
    labels: list[str]
    descriptors: list[list[str]]
    analyzer: Analyzer
    boilerplate: Boilerplate
    terms: list[str]
    profiles: np.ndarray
    groups: np.ndarray
    outlier_threshold: float = OUTLIER_THRESHOLD

    def count(self, texts: Sequence[str]) -> sparse.csr_matrix:
        return count_known(self.boilerplate.strip_all(texts), self.analyzer, self.terms)[0]

    def assign(self, texts: Sequence[str]) -> Assignment:
        return self.assign_counts(
            *count_known(self.boilerplate.strip_all(texts), self.analyzer, self.terms)
        )

    def assign_counts(self, counts: sparse.csr_matrix, unknown: np.ndarray) -> Assignment:
        from flexdoc_cli.topics.mixture import mixture_degrees

        weights = tfidf(counts, np.ones(counts.shape[1]), True).astype(np.float32)
        scores = weights @ np.log(self.profiles)
        leaning = np.exp(scores - scores.max(axis=1, keepdims=True))
        leaning /= leaning.sum(axis=1, keepdims=True)
        parts = mixture_degrees(
            weights, self.profiles, leaning, np.full(len(unknown), 8, np.float32)
        )
        degrees = parts @ sparse.csr_matrix(np.eye(len(self.labels), dtype=np.float32)[self.groups])
        known = np.asarray(counts.sum(axis=1)).ravel()
        empty = known + unknown == 0
        degrees[empty] = 0
        strongest = np.where(empty, -1, degrees.argmax(axis=1))
        belongs = (degrees >= MEMBERSHIP_THRESHOLD) | (
            strongest[:, None] == np.arange(len(self.labels))
        )
        typicality = known / np.maximum(known + unknown, 1)
        return Assignment(
            degrees,
            belongs,
            strongest,
            typicality,
            ~empty & (typicality < self.outlier_threshold),
            empty,
        )

    def renamed(self, topic: int, label: str) -> "TopicModel":
        return replace(
            self, labels=[label if t == topic else old for t, old in enumerate(self.labels)]
        )

    def merged(self, topics: Iterable[int]) -> "TopicModel":
        chosen = sorted(set(topics))
        kept = [t for t in range(len(self.labels)) if t not in chosen[1:]]
        number = np.array(
            [kept.index(chosen[0] if t in chosen else t) for t in range(len(self.labels))]
        )
        return replace(
            self,
            labels=[self.labels[t] for t in kept],
            descriptors=[self.descriptors[t] for t in kept],
            groups=number[self.groups],
        )

    def to_arrays(self) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
        header = dict(
            labels=self.labels,
            descriptors=self.descriptors,
            analyzer=asdict(self.analyzer),
            boilerplate=asdict(self.boilerplate),
            terms=self.terms,
            outlier_threshold=self.outlier_threshold,
        )
        return dict(profiles=self.profiles, groups=self.groups), header

    @classmethod
    def from_arrays(
        cls, arrays: Mapping[str, np.ndarray], header: Mapping[str, Any]
    ) -> "TopicModel":
        return cls(
            header["labels"],
            header["descriptors"],
            Analyzer(**header["analyzer"]),
            Boilerplate(**header["boilerplate"]),
            header["terms"],
            arrays["profiles"],
            arrays["groups"],
            header["outlier_threshold"],
        )
