"""Which documents the topics are fitted on, in an order that their contents alone decide."""

import numpy as np
from scipy import sparse

MOST_DOCUMENTS = 50_000


def fitting_rows(counts: sparse.csr_matrix, random: np.random.Generator) -> np.ndarray:
    """Rows of `counts` that have a term, shuffled, with copies thinned and their number capped.

    Of a document's copies, the square root are kept: a much-repeated message can still make a
    topic, but copies do not fill each other's neighbourhoods.
    """
    keys = content_keys(counts, random)
    filled = np.flatnonzero(np.diff(counts.indptr))
    _, first, copies = np.unique(keys[filled], return_index=True, return_counts=True)
    kept = np.sqrt(copies / np.quantile(copies, 0.5, method="lower")).astype(int).clip(min=1)
    return np.repeat(filled[first], kept)[:MOST_DOCUMENTS]


def content_keys(counts: sparse.csr_matrix, random: np.random.Generator) -> np.ndarray:
    """A random 64-bit number for each row, the same for equal rows."""
    return counts.astype(np.uint64) @ random.integers(2**64, size=counts.shape[1], dtype=np.uint64)
