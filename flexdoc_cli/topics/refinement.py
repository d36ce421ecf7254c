"""Move rows between topics by all their words, of which the space kept only a sketch."""

import numpy as np
from scipy import sparse
from scipy.special import softmax

from flexdoc_cli.topics.guides import Guides
from flexdoc_cli.topics.mixture import Mixture
from flexdoc_cli.topics.products import sparse_product
from flexdoc_cli.topics.profiles import Profiles
from flexdoc_cli.topics.rows import PassageRows
from flexdoc_cli.topics.settings import TopicSettings


def refine(
    rows: PassageRows,
    topics: np.ndarray,
    graph: sparse.csr_matrix,
    guides: Guides,
    idf: np.ndarray,
    settings: TopicSettings,
) -> np.ndarray:
    """Classification EM with leave-one-out, in which a row and its neighbours vote."""
    n_topics, n_guides = topics.max() + 1, len(guides.names)
    guide_words = guides.profiles(np.arange(n_guides), n_topics, settings)
    for _ in range(settings.refinement_rounds):
        mixture = Mixture(Profiles.of(rows, topics, n_topics) + guide_words, idf, settings)
        per_word = mixture.log_odds(rows, topics) / rows.lengths[:, None]
        votes = softmax(settings.vote_words * per_word, axis=1)
        votes += settings.neighbour_share * (sparse_product(graph, votes) - votes)
        votes[:, :n_guides] += guides.examples
        topics = _unless_emptied(votes.argmax(axis=1), topics)
    return topics


def _unless_emptied(moved: np.ndarray, topics: np.ndarray) -> np.ndarray:
    """`moved`, but a topic that it would leave without rows keeps those that it has."""
    while len(lost := np.setdiff1d(topics, moved)):
        moved = np.where(np.isin(topics, lost), topics, moved)
    return moved
