"""The steps of a fit, from rows to the numbers that place them. See docs/topics-method.md."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from flexdoc_cli.errors import FlexdocWarning
from flexdoc_cli.text.weighting import document_frequency
from flexdoc_cli.topics import levels
from flexdoc_cli.topics.assignment import Nesting
from flexdoc_cli.topics.guides import Guides
from flexdoc_cli.topics.mixture import Placement
from flexdoc_cli.topics.partition import Partition, find_partition
from flexdoc_cli.topics.placer import Placer
from flexdoc_cli.topics.refinement import refine
from flexdoc_cli.topics.rows import PassageRows, consecutive, look_up
from flexdoc_cli.topics.sample import Sample
from flexdoc_cli.topics.settings import TopicSettings
from flexdoc_cli.topics.typicality import OUTLIER_THRESHOLD, typicality_idf


class FittedTopics(NamedTuple):
    placer: Placer
    nesting: Nesting  # with the topics in the order of the components
    placed: Placement  # of all the rows
    guide_names: list[str]  # of the first components


def fit_topics(
    rows: PassageRows,
    n_topics: int | None,
    given: Mapping[str, PassageRows],
    term_weights: np.ndarray,
    sample_size: int,
    settings: TopicSettings,
    random: np.random.Generator,
) -> FittedTopics:
    """`n_topics` is None to choose it. `given` has each guided topic's words or example texts."""
    sample = Sample.draw(rows, n_topics or len(given), sample_size, settings, random)
    own = sample.rows
    idf = typicality_idf(document_frequency(own.counts), len(own), settings)
    partition = find_partition(sample, term_weights, n_topics, len(given), settings, random)
    space = partition.space
    topics, guides = _guided(own, partition, given, n_topics is None, idf, settings)
    _warn_of_unsupported(sorted(given.keys() - guides.names))

    def fitted(topics: np.ndarray) -> FittedTopics:
        subtopics, topic_of = levels.find_subtopics(space, topics, settings, random)
        placer = Placer.of(own, subtopics, topic_of, idf, settings)
        # A guide's words go with its topic's first subtopic, which is the largest.
        homes = np.searchsorted(topic_of, np.arange(len(guides.names)))
        extra = guides.profiles(homes, len(topic_of), settings)
        placer = replace(placer, profiles=placer.profiles + extra)
        placer, placed = placer.calibrated(rows, sample.chosen)
        area_of = levels.find_areas(sample, space, topics, partition.n_areas, settings)
        return FittedTopics(placer, Nesting(topic_of, area_of), placed, guides.names)

    result = fitted(topics)
    if n_topics is None:
        # A few rows, or rows that are typical of nothing, can end up together without a subject.
        typicality = result.placer.scale(result.placed.likeness[sample.chosen], own.n_distinct)
        n_typical = np.bincount(topics, typicality >= OUTLIER_THRESHOLD)
        fewest = settings.fewest_members(len(own))
        is_real = n_typical >= np.maximum(np.bincount(topics) / 2, fewest)
        is_real[: len(guides.names)] = True
        if is_real.any() and not is_real.all():
            return fitted(look_up(np.where(is_real, np.cumsum(is_real) - 1, -1), topics))
    return result


def _guided(
    rows: PassageRows,
    partition: Partition,
    given: Mapping[str, PassageRows],
    may_add: bool,
    idf: np.ndarray,
    settings: TopicSettings,
) -> tuple[np.ndarray, Guides]:
    """The rows' refined topics, and the guides that hold the first of them."""
    space = partition.space
    guides = Guides.of(given, rows, space)
    is_apart = np.zeros(len(guides.names), bool)
    while True:
        topics = guides.anchor(space.points, partition.topics, is_apart, may_add, settings)
        if np.isin(np.arange(len(guides.names)), topics).all():
            topics = refine(rows, consecutive(topics), space.graph, guides, idf, settings)
        needed = np.where(is_apart, settings.guide_support, settings.takeover_support)
        supported = guides.support(rows, topics, idf, settings) >= needed
        if supported.all():
            return topics, guides
        # A guide that does not suit the topic it took over gets one more try, on its own.
        kept = supported | ~is_apart
        guides, is_apart = guides.only(kept), (is_apart | ~supported)[kept]


def _warn_of_unsupported(names: list[str]) -> None:
    for name in names:
        warnings.warn(
            f"the seed topic {name!r} is left out, because no group of documents is like its "
            "words or examples; give it words that its documents use, or ask for more topics.",
            FlexdocWarning,
            stacklevel=5,
        )
