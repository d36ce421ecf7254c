"""Overlapping, named topics for a collection of texts, as a scikit-learn estimator."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin, TransformerMixin

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.boilerplate import Boilerplate
from flexdoc_cli.text.counting import count_terms
from flexdoc_cli.text.language import detect_language
from flexdoc_cli.text.weighting import inverse_document_frequency, tfidf, unit_rows
from flexdoc_cli.threads import serial_blas
from flexdoc_cli.topics.labels import describe_topics
from flexdoc_cli.topics.model import OUTLIER_THRESHOLD, TopicModel
from flexdoc_cli.topics.partition import partition
from flexdoc_cli.topics.sample import fitting_rows
from flexdoc_cli.topics.space import Space


class Organizer(TransformerMixin, ClusterMixin, BaseEstimator):
    def __init__(
        self,
        n_topics: Any = "auto",
        *,
        language: str = "auto",
        stop_words: Any = None,
        seeds: Any = None,
        embeddings: Any = None,
        outlier_threshold: float = OUTLIER_THRESHOLD,
        random_state: Any = 0,
    ) -> None:
        self.n_topics = n_topics
        self.language = language
        self.stop_words = stop_words
        self.seeds = seeds
        self.embeddings = embeddings
        self.outlier_threshold = outlier_threshold
        self.random_state = random_state

    def fit(self, texts: Sequence[str], y: Any = None) -> Self:
        random = np.random.default_rng(self.random_state)
        boilerplate = Boilerplate.learn(texts)
        clean = boilerplate.strip_all(texts)
        language = detect_language(clean) if self.language == "auto" else self.language
        analyzer = Analyzer(language, stop_words=tuple(self.stop_words or ()))
        counts = count_terms(clean, analyzer)
        sample = counts.matrix[fitting_rows(counts.matrix, random)]
        n = sample.shape[0]
        c = int(np.clip(n**0.5 / 3, 1, 20)) if self.n_topics == "auto" else self.n_topics
        if c > n:
            raise FlexdocError(f"Cannot make {c} topics of {n} documents.")
        unit = unit_rows(
            tfidf(sample, inverse_document_frequency(sample) + 1, True).astype(np.float32)
        )
        with serial_blas():
            memberships = partition(Space.of(unit, c, random).points(c), c, random)
        memberships = memberships[:, np.argsort(-memberships.sum(axis=0))]
        profiles = unit.T @ memberships**2 + 0.02
        profiles = np.ascontiguousarray(profiles / profiles.sum(axis=0), np.float32)
        model = TopicModel(
            [""] * c,
            [[]] * c,
            analyzer,
            boilerplate,
            counts.terms,
            profiles,
            np.arange(c),
            self.outlier_threshold,
        )
        self.assignment_ = model.assign_counts(counts.matrix, np.zeros(len(clean)))
        described = describe_topics(clean, counts, analyzer, self.assignment_.belongs)
        self.model_ = replace(
            model,
            labels=[d.label for d in described],
            descriptors=[d.descriptors for d in described],
        )
        self.memberships_ = self.assignment_.degrees
        self.labels_ = self.assignment_.strongest
        self.n_topics_ = c
        return self

    def transform(self, texts: Sequence[str]) -> np.ndarray:
        return self.model_.assign(texts).degrees

    def predict(self, texts: Sequence[str]) -> np.ndarray:
        return self.model_.assign(texts).strongest
