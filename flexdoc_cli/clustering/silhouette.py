"""The fuzzy silhouette under the cosine dissimilarity, with no documents x documents array."""

from typing import Any

import numpy as np
from scipy import sparse

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.threads import serial_blas


def fuzzy_silhouette(X: Any, memberships: Any, alpha: float = 1.0) -> float:
    """Campello and Hruschka (2006): the mean silhouette, in which clear documents count more.

    X is documents x terms and `memberships` documents x clusters. A document weighs the gap
    between its two largest degrees, to the power `alpha`. Empty rows take no part. The result
    is NaN when fewer than two clusters are some document's strongest.
    """
    X = sparse.csr_array(X, dtype=np.float64) if sparse.issparse(X) else np.asarray(X, np.float64)
    degrees = np.asarray(memberships, dtype=np.float64)
    if degrees.ndim != 2 or len(degrees) != X.shape[0]:
        raise FlexdocError(
            f"memberships has shape {degrees.shape}; give a row for each of the "
            f"{X.shape[0]} documents and a column for each cluster."
        )
    filled = np.asarray(abs(X).sum(axis=1)).ravel() > 0
    with serial_blas():
        return unit_silhouette(unit_rows(X[filled]), degrees[filled], alpha)


def unit_silhouette(unit: Any, degrees: np.ndarray, alpha: float) -> float:
    """`fuzzy_silhouette` of rows that all have unit length."""
    in_use, labels = np.unique(degrees.argmax(axis=1), return_inverse=True)
    if len(in_use) < 2:
        return float("nan")
    second, first = np.partition(degrees, -2, axis=1)[:, -2:].T
    weights = (first - second) ** alpha
    if not weights.any():
        return 0.0
    return float(np.average(_crisp_silhouettes(unit, labels), weights=weights))


def _crisp_silhouettes(unit: Any, labels: np.ndarray) -> np.ndarray:
    # The mean cosine to a cluster's documents is the product with their sum, over their number.
    sizes = np.bincount(labels)
    everyone = np.arange(len(labels))
    cosine_sums = unit @ (unit.T @ np.eye(len(sizes))[labels])
    others = sizes[labels] - 1
    within = 1 - (cosine_sums[everyone, labels] - 1) / np.maximum(others, 1)
    cosine_sums[everyone, labels] = -np.inf
    between = 1 - (cosine_sums / sizes).max(axis=1)
    larger = np.maximum(within, between)
    defined = (others > 0) & (larger > 1e-12)
    return np.divide(between - within, larger, out=np.zeros(len(labels)), where=defined)
