"""Each topic as a distribution over terms, learnt from the fuzzy memberships."""

import numpy as np
from scipy import sparse
from scipy.special import softmax

from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.topics.placer import word_weights
from flexdoc_cli.topics.products import times
from flexdoc_cli.topics.seeds import Seeds
from flexdoc_cli.topics.space import Space

TRIM = 0.9  # how much of `largest_parts` is taken off
_SMOOTHING = 0.01  # what a term gets in every topic, on average, in documents of length 1
_ROUNDS = 3
_SHARPNESS = 25  # a vote is as sure as that of a document of so many words
_VECTOR_SHARPNESS = 20
_WORDS_BESIDE_VECTORS = 0.5
_NEIGHBOURS_SHARE = 0.6
_SEED_WEIGHT = 2  # in documents


def largest_parts(by_term: sparse.csr_matrix, weights: np.ndarray) -> np.ndarray:
    """Terms x topics: the most that one of a topic's documents adds to `by_term @ weights`.

    Taking it off leaves what documents share. No document then gets its topic from its own
    words, and a new document fares much as the fitted ones did.
    """
    n_terms, n_topics = by_term.shape[0], weights.shape[1]
    cells = np.repeat(np.arange(n_terms) * n_topics, np.diff(by_term.indptr))
    cells += weights.argmax(axis=1)[by_term.indices]
    largest = np.zeros(n_terms * n_topics, np.float32)
    np.maximum.at(largest, cells, by_term.data * weights.max(axis=1)[by_term.indices])
    return largest.reshape(n_terms, n_topics)


def fit_profiles(
    counts: sparse.csr_matrix,
    vectors: np.ndarray,
    space: Space,
    memberships: np.ndarray,
    seeds: Seeds,
) -> tuple[np.ndarray, np.ndarray]:
    """The profiles (terms x topics), and each document's weight in each.

    The memberships are first refined by all the words, of which the space kept only a sketch:
    each document and its neighbours vote for the profile that explains them best.
    """
    rows = unit_rows(word_weights(counts))
    by_term = rows.T.tocsr()
    lengths = np.asarray(rows.sum(axis=1))
    for _ in range(_ROUNDS):
        weights = memberships**2
        scores = _SHARPNESS * times(rows, np.log(_profiles(by_term, weights, seeds))) / lengths
        if vectors.size:
            scores *= _WORDS_BESIDE_VECTORS
            scores += _VECTOR_SHARPNESS * vectors @ unit_rows(weights.T @ vectors).T
        votes = softmax(scores, axis=1)
        moved = (1 - _NEIGHBOURS_SHARE) * votes + _NEIGHBOURS_SHARE * times(space.graph, votes)
        moved[:, : len(seeds.names)] += seeds.documents
        if _n_in_use(moved) < _n_in_use(memberships):
            break
        # The floor keeps clear of subnormal numbers, which are slow.
        memberships = np.maximum(moved / moved.sum(axis=1, keepdims=True), 1e-6)
    return _profiles(by_term, memberships**2, seeds), memberships**2


def _profiles(by_term: sparse.csr_matrix, weights: np.ndarray, seeds: Seeds) -> np.ndarray:
    # A topic of one document has nothing else to go by, so it is not trimmed.
    trim = TRIM * (1 - 1 / weights.sum(axis=0).clip(min=1))
    sums = times(by_term, weights) - trim * largest_parts(by_term, weights)
    sums[:, : len(seeds.names)] += _SEED_WEIGHT * seeds.words
    prior = np.sqrt(np.asarray(by_term.sum(axis=1)))
    sums += prior * (_SMOOTHING / prior.mean())
    return sums / sums.sum(axis=0)


def _n_in_use(memberships: np.ndarray) -> int:
    return len(np.unique(memberships.argmax(axis=1)))
