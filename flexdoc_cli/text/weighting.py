"""Term weights."""

from typing import Any

import numpy as np
from scipy import sparse


def document_frequency(counts: Any) -> np.ndarray:
    """In how many documents (rows) each term (column) occurs."""
    matrix = sparse.csr_matrix(counts)
    return np.bincount(matrix.indices[matrix.data != 0], minlength=matrix.shape[1])


def inverse_document_frequency(counts: Any) -> np.ndarray:
    """log(n / df), unsmoothed as in Nogueira et al.; 0 for a term that never occurs."""
    frequency = document_frequency(counts)
    n_documents = max(counts.shape[0], 1)
    return np.log(n_documents / np.where(frequency > 0, frequency, n_documents))


def tfidf(counts: Any, idf: np.ndarray | None = None, sublinear: bool = False) -> sparse.csr_matrix:
    """tf * idf, documents x terms, in float64. `sublinear` takes 1 + log(tf) for tf."""
    weights = sparse.csr_matrix(counts, dtype=np.float64, copy=True)
    if idf is None:
        idf = inverse_document_frequency(weights)
    if sublinear:
        weights.eliminate_zeros()
        weights.data = 1 + np.log(weights.data)
    weights.data *= idf[weights.indices]
    weights.eliminate_zeros()
    return weights


def unit_rows(X: Any) -> Any:
    """A copy of X, sparse (CSR) or dense, with rows of length 1. Empty rows stay empty."""
    dtype: Any = np.float32 if getattr(X, "dtype", None) == np.float32 else np.float64
    if not sparse.issparse(X):
        rows = np.asarray(X, dtype=dtype)
        return rows / _divisors(np.einsum("ij,ij->i", rows, rows))[:, None]
    matrix = sparse.csr_matrix(X, dtype=dtype, copy=True)
    matrix.sum_duplicates()
    sizes = np.diff(matrix.indptr)
    filled = sizes > 0
    squares = np.add.reduceat(matrix.data**2, matrix.indptr[:-1][filled])
    matrix.data /= np.repeat(_divisors(squares), sizes[filled])
    return matrix


def _divisors(squared_lengths: np.ndarray) -> np.ndarray:
    return np.sqrt(np.where(squared_lengths > 0, squared_lengths, 1))
