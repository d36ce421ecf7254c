"""The usual ways to rank terms, to compare the papers' selections with.

Each takes documents x terms, classes and a seed, and returns all columns, best first. They read
only whether a document has a term, so weighting does not matter. Ties keep the columns' order.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from flexdoc_cli.classifiers.matrices import canonical_rows, group_sums
from flexdoc_cli.text.weighting import document_frequency


def chi_square(X: Any, y: ArrayLike, seed: int) -> np.ndarray:
    """By Pearson's statistic for the term's table of presence against class."""
    observed, expected = _contingency_tables(X, y)
    return _best_first(np.sum((observed - expected) ** 2 / expected, axis=(0, 1)))


def information_gain(X: Any, y: ArrayLike, seed: int) -> np.ndarray:
    """By the mutual information of the term's presence and the class."""
    observed, expected = _contingency_tables(X, y)
    return _best_first(np.sum(xlogy(observed, observed / expected), axis=(0, 1)))


def most_frequent(X: Any, y: ArrayLike, seed: int) -> np.ndarray:
    """By the number of documents that have the term."""
    return _best_first(document_frequency(X))


def random_terms(X: Any, y: ArrayLike, seed: int) -> np.ndarray:
    """In random order, with the terms that no document has at the end."""
    occurs = document_frequency(X) > 0
    shuffled = np.random.default_rng(seed).permutation(len(occurs))
    return shuffled[np.argsort(~occurs[shuffled], kind="stable")]


BASELINES: dict[str, Callable[[Any, ArrayLike, int], np.ndarray]] = {
    "chi2": chi_square,
    "information-gain": information_gain,
    "document-frequency": most_frequent,
    "random": random_terms,
}


def _contingency_tables(X: Any, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Observed and expected documents, as (with the term, without it) x classes x terms."""
    _, codes, sizes = np.unique(y, return_inverse=True, return_counts=True)
    presence = canonical_rows(X)
    presence.data[:] = 1
    with_term = group_sums(presence, codes, len(sizes))
    observed = np.stack([with_term, sizes[:, None] - with_term])
    expected = observed.sum(axis=1, keepdims=True) * sizes[:, None] / len(codes)
    # Where nothing is expected nothing is observed, and the cell must add nothing.
    return observed, np.maximum(expected, np.finfo(float).tiny)


def _best_first(scores: np.ndarray) -> np.ndarray:
    # Rounded, as equal scores can differ in the order in which their cells were added.
    return np.argsort(-np.round(scores, 9), kind="stable")
