"""Overlapping, named topics for a collection of texts, as a scikit-learn estimator."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin, TransformerMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted

from flexdoc_cli.errors import FlexdocError, FlexdocWarning
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.boilerplate import Boilerplate
from flexdoc_cli.text.counting import count_known, count_terms
from flexdoc_cli.text.language import detect_language
from flexdoc_cli.threads import serial_blas
from flexdoc_cli.topics.fitting import fit_placer
from flexdoc_cli.topics.inputs import Embeddings, checked_texts, embed
from flexdoc_cli.topics.labels import Labeller
from flexdoc_cli.topics.model import OUTLIER_THRESHOLD, Assignment, TopicModel


class Organizer(TransformerMixin, ClusterMixin, BaseEstimator):
    """Find overlapping topics in texts, and name them. Topic 0 is the largest.

    Parameters
    ----------
    n_topics : How many topics, seeded ones included, or "auto".
    language : A code or English name, for stop words and stemming, or "auto".
    stop_words : Further words to ignore.
    seeds : Topics to find, as {name: [words or example texts]}. The rest are discovered.
    embeddings : A sentence-transformers model's name or folder, or a function from a list of
        texts to their vectors.
    outlier_threshold : A document with a lower typicality is an outlier; 0 marks none.
    sample_size : A larger collection is fitted on a sample of this many documents.
    random_state : Seeds the sample and the starts.

    Attributes
    ----------
    model_ : The `TopicModel`, with the topics' `labels` and `descriptors`.
    assignment_ : What `model_.assign` gives for the fitted texts.
    memberships_ : Their degrees, documents x topics.
    labels_ : Each one's strongest topic, or -1 for an empty document.
    n_topics_ : The number of topics.
    counts_ : The fitted texts' `TermCounts`, over `model_.terms`.
    """

    def __init__(
        self,
        n_topics: int | str = "auto",
        *,
        language: str = "auto",
        stop_words: Iterable[str] | None = None,
        seeds: Mapping[str, Iterable[str]] | None = None,
        embeddings: Embeddings | PathLike[str] = None,
        outlier_threshold: float = OUTLIER_THRESHOLD,
        sample_size: int = 250_000,
        random_state: Any = 0,
    ) -> None:
        self.n_topics = n_topics
        self.language = language
        self.stop_words = stop_words
        self.seeds = seeds
        self.embeddings = embeddings
        self.outlier_threshold = outlier_threshold
        self.sample_size = sample_size
        self.random_state = random_state

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        """Find the topics of the texts X. `y` is ignored."""
        self._check_settings()
        texts = checked_texts(X)
        boilerplate = Boilerplate.learn(texts)
        texts = boilerplate.strip_all(texts)
        language = detect_language(texts) if self.language == "auto" else self.language
        analyzer = Analyzer(language, stop_words=_strings(self.stop_words))
        counts = count_terms(texts, analyzer)
        seeds = {
            str(name): count_known(boilerplate.strip_all(_strings(items)), analyzer, counts.terms)[
                0
            ]
            for name, items in sorted((self.seeds or {}).items())
        }
        embeddings = _findable(self.embeddings)
        vectors = embed(embeddings, texts)
        n_topics = None if self.n_topics == "auto" else int(self.n_topics)
        random = np.random.default_rng(check_random_state(self.random_state).randint(2**31))
        with serial_blas():
            placer, names = fit_placer(
                counts.matrix, vectors, seeds, n_topics, self.sample_size, random
            )

        self.n_topics_ = len(placer.gamma)
        model = TopicModel(
            labels=[""] * self.n_topics_,
            descriptors=[],
            analyzer=analyzer,
            boilerplate=boilerplate,
            terms=counts.terms,
            embeddings=embeddings,
            outlier_threshold=float(self.outlier_threshold),
            placer=placer,
            topic_of=np.arange(self.n_topics_),
        )
        found = placer.place(counts.matrix, np.zeros(len(texts)), vectors)
        empty = np.diff(counts.matrix.indptr) == 0
        model = replace(model, topic_of=_ranks_by_size(model.decide(*found, empty)))
        self.assignment_ = model.decide(*found, empty)
        _warn_of_unused(self.assignment_)

        described = Labeller(texts, counts, analyzer).describe(self.assignment_.belongs)
        given = dict(zip(model.topic_of.tolist(), names, strict=False))
        self.model_ = replace(
            model,
            labels=[given.get(topic, own.label) for topic, own in enumerate(described)],
            descriptors=[own.descriptors for own in described],
        )
        self.memberships_ = self.assignment_.degrees
        self.labels_ = self.assignment_.strongest
        self.counts_ = counts
        return self

    def transform(self, X: Iterable[str]) -> np.ndarray:
        """The texts' degrees, documents x topics."""
        check_is_fitted(self)
        return self.model_.assign(X).degrees

    def fit_transform(self, X: Iterable[str], y: Any = None) -> np.ndarray:
        """`fit`, and the texts' degrees."""
        return self.fit(X).memberships_

    def predict(self, X: Iterable[str]) -> np.ndarray:
        """Each text's strongest topic, or -1 if it is empty."""
        check_is_fitted(self)
        return self.model_.assign(X).strongest

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The topics' labels, which name the columns of `transform`."""
        check_is_fitted(self)
        return np.array(self.model_.labels, dtype=object)

    def _check_settings(self) -> None:
        if self.n_topics != "auto":
            if not isinstance(self.n_topics, Integral) or self.n_topics < 1:
                raise FlexdocError(
                    f'n_topics={self.n_topics!r}: choose a whole number, 1 or more, or "auto".'
                )
            if self.seeds and len(self.seeds) > int(self.n_topics):
                raise FlexdocError(
                    f"the seeds name {len(self.seeds)} topics, more than the {self.n_topics} "
                    "asked for; raise --topics or leave it out."
                )
        if not isinstance(self.seeds, Mapping | None):
            raise FlexdocError("seeds: give a dictionary, {name: [words or example texts]}.")
        threshold = self.outlier_threshold
        if not isinstance(threshold, Real) or not 0 <= float(threshold) <= 1:
            raise FlexdocError(f"outlier_threshold={threshold!r}: choose a number from 0 to 1.")
        if not isinstance(self.sample_size, Integral) or self.sample_size < 2:
            raise FlexdocError(f"sample_size={self.sample_size!r}: choose a whole number above 1.")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


def _strings(items: Iterable[str] | None) -> tuple[str, ...]:
    if items is None:
        return ()
    return (items,) if isinstance(items, str) else tuple(sorted(checked_texts(items)))


def _findable(embeddings: Embeddings | PathLike[str]) -> Embeddings:
    """A model's folder as an absolute path, so that `assign` finds it from anywhere."""
    if embeddings is None or callable(embeddings):
        return embeddings
    return str(Path(embeddings).resolve() if Path(embeddings).is_dir() else embeddings)


def _ranks_by_size(assignment: Assignment) -> np.ndarray:
    # A document with equal degrees goes to whichever topic is first, so it cannot decide that.
    decided = np.ptp(assignment.degrees, axis=1) > 0
    sizes = assignment.belongs[decided].sum(axis=0)
    return np.argsort(np.argsort(-sizes, kind="stable"))


def _warn_of_unused(assignment: Assignment) -> None:
    used = assignment.belongs.any(axis=0)
    if not used.all():
        warnings.warn(
            f"only {used.sum()} of the {used.size} topics have documents; lower --topics.",
            FlexdocWarning,
            stacklevel=3,
        )
