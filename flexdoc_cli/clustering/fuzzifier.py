"""How large the fuzzifier may be before clusters merge, from the documents alone.

With every prototype at the mean direction v of the unit rows x, Eq 5 and 6 multiply a small
difference between prototypes by m / (m - 1) times the operator P (sum x x' / d) P / |sum x|,
where d = 1 - x.v and P removes v. The direction with eigenvalue L grows only if m < 1 / (1 - L),
and c clusters need c - 1 such directions.
"""

from typing import Any

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh

LARGEST_FUZZIFIER = 1.5
SMALLEST_FUZZIFIER = 1.001
_MARGIN = 0.8


def merging_spectrum(unit: Any, count: int) -> np.ndarray:
    """The operator's `count` largest eigenvalues, descending; zeros past its rank."""
    n_rows, n_terms = unit.shape
    total = np.asarray(unit.sum(axis=0)).ravel()
    length = max(float(np.linalg.norm(total)), 1e-6)
    mean = (total / length)[:, None]
    along = unit @ mean
    scale = 1 / np.sqrt(np.maximum(1 - along, 1e-6) * length)
    transposed = unit.T

    def forward(directions: np.ndarray) -> np.ndarray:
        return scale * (unit @ directions - along * (mean.T @ directions))

    def backward(loads: np.ndarray) -> np.ndarray:
        loads = scale * loads
        return transposed @ loads - mean * (along.T @ loads)

    # Both orders have the same non-zero eigenvalues; take the smaller space.
    size = min(n_rows, n_terms)
    first, second = (forward, backward) if size == n_terms else (backward, forward)

    def apply(vectors: np.ndarray) -> np.ndarray:
        vectors = vectors.reshape(size, -1).astype(unit.dtype, copy=False)
        # The shift keeps ARPACK going where the operator is zero: on a collection of copies.
        return second(first(vectors)) + 1e-3 * vectors

    if size <= 2 * count + 20:
        values = np.linalg.eigvalsh(apply(np.eye(size)))
    else:
        operator = LinearOperator((size, size), matvec=apply, dtype=np.float64)
        start = np.random.default_rng(0).standard_normal(size)
        values = eigsh(operator, count, which="LA", v0=start, tol=1e-3, return_eigenvectors=False)
    values = np.sort(np.maximum(values - 1e-3, 0))[::-1][:count]
    return np.pad(values, (0, count - len(values)))


def safe_fuzzifier(eigenvalue: float) -> float:
    """A fuzzifier a margin below 1 / (1 - eigenvalue)."""
    if eigenvalue >= 1:
        return LARGEST_FUZZIFIER
    return _tidy(_MARGIN * eigenvalue / (1 - eigenvalue))


def lower_fuzzifier(fuzzifier: float) -> float:
    """The next one to try after clusters merged."""
    return _tidy(0.6 * (fuzzifier - 1))


def _tidy(excess: float) -> float:
    # Two digits, so that the eigenvalue solver's last digits do not reach the result.
    return min(max(round(1 + float(f"{excess:.2g}"), 6), SMALLEST_FUZZIFIER), LARGEST_FUZZIFIER)
