"""Rank the terms that describe each cluster. Scores are arrays of clusters x terms."""

from typing import Any

import numpy as np
from scipy import sparse

from flexdoc_cli.errors import FlexdocError


def descriptor_scores(X: Any, memberships: Any) -> np.ndarray:
    """Nogueira et al., Eq 11-13, from documents x terms and degrees of documents x clusters."""
    return f1_scores(X, cluster_members(memberships))


def cluster_members(memberships: Any) -> np.ndarray:
    """Nogueira et al., Section II-C: a document belongs where its degree is at least 1/c."""
    degrees = np.asarray(memberships)
    # The slack lets a degree of exactly 1/c survive rounding, in either precision.
    slack = 1e-6 if degrees.dtype == np.float32 else 1e-12
    return degrees >= (1 - slack) / degrees.shape[-1]


def f1_scores(X: Any, belongs: Any) -> np.ndarray:
    """Nogueira et al., Eq 13, for boolean `belongs` of documents x clusters.

    The harmonic mean of Eq 11 and 12 is 2 hits / (documents with the term + documents in the
    cluster), which is also defined, as 0, where there is no hit.
    """
    present = _presence(X)
    hits = _cluster_sums(present, belongs)
    sizes = np.asarray(belongs.sum(axis=0)).reshape(-1, 1)
    return 2 * hits / np.maximum(present.sum(axis=0) + sizes, 1)


def ctfidf_scores(X: Any, belongs: Any) -> np.ndarray:
    """Class-based tf-idf (Grootendorst 2022), from counts.

    A term's share of its cluster, times log(1 + mean cluster length / its count in all clusters).
    """
    counts = _cluster_sums(sparse.csr_array(X, dtype=np.float64), belongs)
    lengths, totals = counts.sum(axis=1, keepdims=True), counts.sum(axis=0)
    rarity = np.log1p(lengths.mean() / np.where(totals > 0, totals, 1))
    return counts / np.where(lengths > 0, lengths, 1) * rarity


def top_terms(scores: np.ndarray, X: Any, n: int) -> list[np.ndarray]:
    """Each cluster's `n` best columns of positive score, best first.

    A tie goes to the term in more documents of X, then to the lower column.
    """
    frequency = _presence(X).sum(axis=0)
    ranked = []
    for row in scores:
        columns = np.flatnonzero(row > 0)
        if 0 < n < len(columns):
            columns = columns[row[columns] >= np.partition(row[columns], -n)[-n]]
        ranked.append(columns[np.lexsort((-frequency[columns], -row[columns]))][:n])
    return ranked


def _presence(X: Any) -> sparse.csr_array:
    return (sparse.csr_array(X) != 0).astype(np.float64)


def _cluster_sums(X: sparse.csr_array, belongs: Any) -> np.ndarray:
    if belongs.ndim != 2 or belongs.shape[0] != X.shape[0]:
        raise FlexdocError(
            f"The degrees have shape {belongs.shape}; give a row for each of the "
            f"{X.shape[0]} documents and a column for each cluster."
        )
    return (sparse.csr_array(belongs.T, dtype=np.float64) @ X).toarray()
