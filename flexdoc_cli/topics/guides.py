"""Topics that the user named by words or example texts. They are the first ones of a fit."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy import sparse

from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.topics.consensus import centers_of, fcm_step, nearest
from flexdoc_cli.topics.mixture import Mixture
from flexdoc_cli.topics.profiles import FittedRows, Profiles
from flexdoc_cli.topics.rows import PassageRows, consecutive, indicator
from flexdoc_cli.topics.settings import TopicSettings
from flexdoc_cli.topics.space import Space, unit_tfidf
from flexdoc_cli.topics.tree import agglomerate

_USUAL_ROWS = 1000  # enough for the median likeness


@dataclass(frozen=True)
class Guides:
    names: list[str]
    items: PassageRows  # the words and texts that the user gave
    guide_of: np.ndarray  # for each item
    examples: np.ndarray  # rows x guides: how far a row stands for a guide, at most 1

    @classmethod
    def of(cls, given: Mapping[str, PassageRows], rows: PassageRows, space: Space) -> "Guides":
        """Those of `given` that share a word with the space's `rows`."""
        parts = [rows[:0], *given.values()]
        items = PassageRows.of(
            sparse.vstack([part.counts for part in parts]),
            np.vstack([part.vectors for part in parts]),
            np.concatenate([part.unknown for part in parts]),
        )
        guide_of = np.repeat(np.arange(len(given)), [len(own) for own in given.values()])
        # Each item shares one vote by the fourth power of its cosines, so that the many slight
        # likenesses do not outweigh the close ones.
        cosines = unit_tfidf(items, space.term_weights) @ space.unit.T
        votes = (unit_rows(cosines.power(2)).power(2).T @ indicator(guide_of, len(given))).toarray()
        most = votes.max(axis=0)
        return cls(list(given), items, guide_of, votes / most.clip(min=1e-30)).only(most > 0)

    def only(self, kept: np.ndarray) -> "Guides":
        is_kept = kept[self.guide_of]
        names, guide_of = list(compress(self.names, kept)), consecutive(self.guide_of[is_kept])
        return Guides(names, self.items[is_kept], guide_of, self.examples[:, kept])

    def anchor(
        self, points: np.ndarray, topics: np.ndarray, may_add: bool, settings: TopicSettings
    ) -> np.ndarray:
        """The rows' topics once the first ones are held near the guides' examples.

        A guide takes the place of a topic like it. Where there is none, it gets a further topic if
        `may_add`, and else two others are joined to make room.
        """
        if not self.names:
            return topics
        anchors, centers = unit_rows(self.examples.T @ points), centers_of(points, topics)
        n_guides, cosines = len(anchors), anchors @ centers.T
        matched = set(cosines.argmax(axis=1)[cosines.max(axis=1) >= settings.guide_match])
        n_topics = max(len(centers) + may_add * (n_guides - len(matched)), n_guides)
        centers = np.vstack([anchors, centers])
        groups = agglomerate(centers, np.ones(len(centers)), 0, n_guides)[n_topics - 1]
        centers = centers_of(centers, groups)
        for _ in range(settings.guide_rounds):
            centers = fcm_step(points, centers, settings.fuzzifier)
            centers[:n_guides] = unit_rows(centers[:n_guides] + settings.guide_pull * anchors)
        return nearest(points, centers)

    def supported(
        self, rows: PassageRows, topics: np.ndarray, idf: np.ndarray, settings: TopicSettings
    ) -> np.ndarray:
        """Whether each guide is like its topic's rows, beyond its likeness to any topic."""
        if not self.names:
            return np.zeros(0, bool)
        n_guides = len(self.names)
        n_topics = max(topics.max() + 1, n_guides)
        mixture = Mixture(Profiles.of(rows, topics, n_topics), idf, settings)

        def excess(some: PassageRows, own: np.ndarray) -> np.ndarray:
            cosines = mixture.cosines(some, FittedRows.of(rows, topics).groups_of(some))
            at_own = cosines[np.arange(len(some)), own]
            return at_own - (cosines.sum(axis=1) - at_own) / max(n_topics - 1, 1)

        usual = np.median(excess(rows[:_USUAL_ROWS], topics[:_USUAL_ROWS]))
        # For single words, this is the cosine of them all as one text.
        sums = np.bincount(self.guide_of, excess(self.items, self.guide_of).clip(min=0))
        likeness = sums / np.sqrt(np.bincount(self.guide_of))
        has_rows = np.bincount(topics, minlength=n_guides)[:n_guides] > 0
        least = np.clip(settings.guide_support * usual, 0, settings.guide_likeness)
        return has_rows & (likeness > least)

    def profiles(self, homes: np.ndarray, n_groups: int, settings: TopicSettings) -> Profiles:
        """What each guide's own words add to the group that `homes` names."""
        own = Profiles.of(self.items, homes[self.guide_of], n_groups)
        return Profiles(
            settings.guide_rows * own.terms, 0 * own.vectors, 0 * own.sizes, 0 * own.n_rows
        )
