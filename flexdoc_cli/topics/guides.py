"""Topics that the user named by words or example texts. They are the first ones of a fit."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment

from flexdoc_cli.features.descriptors import f1_scores
from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.topics.consensus import centers_of, fcm_step, nearest
from flexdoc_cli.topics.mixture import Mixture
from flexdoc_cli.topics.profiles import FittedRows, Profiles
from flexdoc_cli.topics.rows import PassageRows, consecutive, indicator
from flexdoc_cli.topics.settings import TopicSettings
from flexdoc_cli.topics.space import Space, unit_tfidf
from flexdoc_cli.topics.tree import agglomerate

_TRUSTED_ROWS = 20
_NEARLY_BEST = 0.5  # an item points to a topic with this part of its best cosine...
_FAINT = 0.12  # ...and this part of the cosine of its guide's best item
_WORDS_PER_ITEM = 2  # a longer item is an example text
_USUAL_F1 = 0.8  # of a small topic's best descriptor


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
        # A word of only a few rows has only a part of a vote.
        trust = (cosines.getnnz(axis=1) / _TRUSTED_ROWS).clip(max=1)
        by_guide = indicator(guide_of, len(given), trust)
        votes = (unit_rows(cosines.power(2)).power(2).T @ by_guide).toarray()
        most = votes.max(axis=0)
        return cls(list(given), items, guide_of, votes / most.clip(min=1e-30)).only(most > 0)

    def only(self, kept: np.ndarray) -> "Guides":
        is_kept = kept[self.guide_of]
        names, guide_of = list(compress(self.names, kept)), consecutive(self.guide_of[is_kept])
        return Guides(names, self.items[is_kept], guide_of, self.examples[:, kept])

    def anchor(
        self,
        points: np.ndarray,
        topics: np.ndarray,
        is_apart: np.ndarray,
        may_add: bool,
        settings: TopicSettings,
    ) -> np.ndarray:
        """The rows' topics once the first ones are held near the guides' examples.

        A guide takes over the topic that is nearest to it, unless it `is_apart`. Then it gets a
        further topic if `may_add`, and else two others are joined to make room.
        """
        if not self.names:
            return topics
        anchors, found = unit_rows(self.examples.T @ points), centers_of(points, topics)
        n_guides = len(anchors)
        taken = linear_sum_assignment(anchors[~is_apart] @ found.T, maximize=True)[1]
        free = np.delete(found, taken, axis=0)
        n_free = len(free) if may_add else max(len(found) - n_guides, 0)
        if 0 < n_free < len(free):
            free = centers_of(free, agglomerate(free, np.ones(len(free)), 0)[n_free - 1])
        centers = np.vstack([anchors, free[:n_free]])
        for _ in range(settings.guide_rounds):
            centers = fcm_step(points, centers, settings.fuzzifier)
            centers[:n_guides] = unit_rows(centers[:n_guides] + settings.guide_pull * anchors)
        return nearest(points, centers)

    def support(
        self, rows: PassageRows, topics: np.ndarray, idf: np.ndarray, settings: TopicSettings
    ) -> np.ndarray:
        """How well each guide's words describe its topic; 0 if its whole items are unlike it."""
        if not self.names:
            return np.zeros(0)
        n_topics = max(topics.max() + 1, len(self.names))
        mixture = Mixture(Profiles.of(rows, topics, n_topics), idf, settings)
        fitted_in = FittedRows.of(rows, topics).groups_of(self.items)
        cosines = mixture.cosines(self.items, fitted_in)
        present = rows.counts.sign()
        described = [
            _relative_f1(
                self.items.counts[self.guide_of == guide], present, topics == guide, settings
            )
            for guide in range(len(self.names))
        ]
        # Documents of the collection that the user gave as examples are a subject in any case.
        is_example = (fitted_in == self.guide_of) & (self.items.n_distinct > _WORDS_PER_ITEM)
        least = settings.guide_support * self._have_enough(is_example)
        return np.maximum(self._point_home(cosines, settings) * np.array(described), least)

    def _point_home(self, cosines: np.ndarray, settings: TopicSettings) -> np.ndarray:
        """Whether each guide's items are like its own topic, by their cosines with all topics."""
        own = cosines[np.arange(len(cosines)), self.guide_of]
        excess = own - (cosines.sum(axis=1) - own) / max(cosines.shape[1] - 1, 1)
        # For single words, this is the cosine of them all as one text.
        likeness = np.bincount(self.guide_of, excess.clip(min=0)) / np.sqrt(self._sizes)
        leading = np.zeros(len(self.names))
        np.maximum.at(leading, self.guide_of, own)
        least = np.maximum(_NEARLY_BEST * cosines.max(axis=1), _FAINT * leading[self.guide_of])
        return (likeness >= settings.guide_likeness) & self._have_enough(own > least)

    def _have_enough(self, marked: np.ndarray) -> np.ndarray:
        """Over a third of each guide's items, or three. One word can have another sense here."""
        return np.bincount(self.guide_of, marked) >= np.minimum(self._sizes // 3 + 1, 3)

    @property
    def _sizes(self) -> np.ndarray:
        return np.bincount(self.guide_of)

    def profiles(self, homes: np.ndarray, n_groups: int, settings: TopicSettings) -> Profiles:
        """What each guide's own words add to the group that `homes` names."""
        own = Profiles.of(self.items, homes[self.guide_of], n_groups)
        return Profiles(
            settings.guide_rows * own.terms, 0 * own.vectors, 0 * own.sizes, 0 * own.n_rows
        )


def _relative_f1(
    items: sparse.csr_matrix,
    present: sparse.csr_matrix,
    is_member: np.ndarray,
    settings: TopicSettings,
) -> float:
    """The F1 of the items' terms, singly or together, over that of the topic's best descriptor.

    Together they are those that are mostly in the topic, so that many narrow words can name it.
    """
    terms = np.unique(items.indices)
    alone = present[:, terms]
    is_precise = 2 * (is_member @ alone) > alone.getnnz(axis=0)
    found = sparse.hstack([alone, sparse.csr_matrix(alone @ is_precise[:, None]).sign()], "csr")
    scores = f1_scores(found, is_member[:, None])[0]
    scores[is_member @ found < settings.fewest_members(len(is_member))] = 0
    # A few rows that were gathered for one word may have no good descriptor at all.
    is_word_list = items.nnz <= _WORDS_PER_ITEM * items.shape[0]
    least = _USUAL_F1 if is_word_list and is_member.sum() < 2 * settings.small_rows else 1e-9
    return float(scores.max() / f1_scores(present, is_member[:, None]).max(initial=least))
