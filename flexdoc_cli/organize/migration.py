"""Open what was stored in format 1, which had one level and no passages."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.boilerplate import Boilerplate
from flexdoc_cli.topics.assignment import PASSAGE_FIELDS, Passages
from flexdoc_cli.topics.encoder import Encoder
from flexdoc_cli.topics.model import Topic, TopicModel
from flexdoc_cli.topics.placer import Placer
from flexdoc_cli.topics.profiles import FittedRows, Profiles
from flexdoc_cli.topics.rows import PassageRows, indicator, look_up
from flexdoc_cli.topics.settings import TopicSettings
from flexdoc_cli.topics.typicality import TypicalityScale, typicality_idf

# Format 1's constants.
_IDF_OFFSET = 0.1
_MEAN_VECTOR_LENGTH = 0.6  # it kept only the directions of the topics' mean vectors


def model_from_format_1(
    arrays: Mapping[str, np.ndarray], header: Mapping[str, Any], counts: sparse.csr_matrix | None
) -> TopicModel:
    """Each topic is also an area, and has a subtopic for each topic that was merged into it.

    `counts` are those of the fitted documents, if they are known: they calibrate typicality.
    """
    topic_of = arrays["topic_of"].tolist()
    described = zip(header["labels"], header["descriptors"], strict=True)
    areas = [Topic(number, *words) for number, words in enumerate(described, start=1)]
    topics = [replace(area, parent=place) for place, area in enumerate(areas)]
    subtopics = [
        replace(areas[topic], number=topic_of[: place + 1].count(topic), parent=topic)
        for place, topic in enumerate(topic_of)
    ]
    analyzer = Analyzer(**header["analyzer"]).pinned()
    boilerplate = Boilerplate(**header["boilerplate"])
    encoder = Encoder(None, boilerplate, analyzer, header["terms"], header["embeddings"])
    placer = _placer(arrays)
    # The documents' vectors were not stored, so a model that needs them stays uncalibrated.
    if counts is not None and encoder.embeddings is None:
        rows = PassageRows.of(counts)
        placer, _ = placer.calibrated(rows, np.flatnonzero(rows.lengths))
    return TopicModel(
        areas, topics, subtopics, encoder, placer, header["outlier_threshold"], len(topics)
    )


def index_from_format_1(arrays: Mapping[str, np.ndarray], model: TopicModel) -> dict[str, Any]:
    """The arrays of format 2. The stored assignments stay, but an outlier belongs to no topic."""
    return {
        **arrays,
        **{f"passages.{name}": getattr(Passages.none(), name) for name in PASSAGE_FIELDS},
        "belongs": arrays["belongs"] & ~arrays["outlier"][:, None],
        "area": arrays["strongest"],
        "subtopic": look_up(model.nesting.first_subtopics(), arrays["strongest"]),
    }


def _placer(arrays: Mapping[str, np.ndarray]) -> Placer:
    """The sums that the stored probabilities came from.

    These already lack each term's largest part, so no document is left out of them.
    """
    chances, columns = arrays["profiles"].astype(float), arrays["columns"]
    n_rows = np.exp(arrays["idf"][-1] - _IDF_OFFSET)
    frequencies = n_rows / np.exp(arrays["idf"][:-1] - _IDF_OFFSET)
    # A term's probability is (its sum + its prior) / the topic's total, and most sums are 0.
    relative_totals = np.median(chances.min(axis=1, keepdims=True) / chances, axis=0)
    for _ in range(3):
        prior = (chances * relative_totals).min(axis=1, keepdims=True)
        relative_totals = np.quantile(prior / chances, 0.9, axis=0)
    sums = (chances * relative_totals - prior).clip(min=0)
    # A row of n terms added about 1 / sqrt(n) for each.
    length = frequencies[columns].sum() / n_rows
    sums *= n_rows * length**0.5 / sums.sum()
    sums[sums < 1e-3 / length**0.5] = 0
    topic_rows = (n_rows * sums.sum(axis=0) / sums.sum()).clip(min=1).astype(np.float32)
    sizes = topic_rows / np.float32(length**0.5)
    terms = indicator(columns, len(frequencies)).T @ sparse.csr_matrix(sums, dtype=np.float32)
    vectors = _MEAN_VECTOR_LENGTH * arrays["centers"].astype(np.float32) * sizes
    return Placer(
        Profiles(terms.tocsr(), vectors, sizes, topic_rows),
        FittedRows(np.zeros(0, np.uint64), np.zeros(0, np.int32)),
        np.arange(len(sizes)),
        typicality_idf(frequencies, n_rows, TopicSettings()),
        TypicalityScale(),
        TopicSettings(),
    )
