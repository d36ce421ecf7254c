"""How large the fuzzifier may be before clusters merge, from the documents alone.

With every prototype at the mean direction v of the unit rows x, Eq 5 and 6 multiply a small
difference between prototypes by m / (m - 1) times the operator P (sum x x' / d) P / |sum x|,
where d = 1 - x.v and P removes v. The direction with eigenvalue L grows only if m < 1 / (1 - L),
and c clusters need c - 1 such directions.
"""

from typing import Any

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh

# The range of m - 1.
_MOST_EXCESS = 0.5
_LEAST_EXCESS = 0.001


def merging_spectrum(unit: Any, count: int) -> np.ndarray:
    """The operator's `count` largest eigenvalues, descending; zeros past its rank."""
    if not count:
        return np.zeros(0)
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


def fuzzifiers_to_try(spectrum: np.ndarray) -> list[float]:
    """Falling values for the c - 1 eigenvalues of c clusters, to try until none merge.

    The first puts m - 1 at log(c + 1) / 3 of its bound. The bound is local: many small clusters
    that start apart outlive it and would be nearly crisp below it, while a few large ones blur
    well before it.
    """
    if not len(spectrum):
        return [1 + _MOST_EXCESS]
    last = min(float(spectrum[-1]), 0.99)
    excess = min(np.log(len(spectrum) + 2) / 3 * last / (1 - last), _MOST_EXCESS)
    values = []
    while excess > _LEAST_EXCESS:
        # Two digits, so that the eigenvalue solver's last digits do not reach the result.
        values.append(round(1 + float(f"{excess:.2g}"), 4))
        excess /= 2
    return [*values, 1 + _LEAST_EXCESS]
