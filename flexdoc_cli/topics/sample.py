"""Which documents the topics are fitted on, in an order that their contents alone decide."""

import numpy as np
from scipy import sparse


def content_keys(
    counts: sparse.csr_matrix, vectors: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """A random 64-bit number for each document, shared by those with equal counts and vectors."""
    by_term = random.integers(2**64, size=counts.shape[1], dtype=np.uint64)
    keys = counts.astype(np.uint64) @ by_term + vectors.view(np.uint32).sum(axis=1, dtype=np.uint64)
    # A plain sum would put documents with the same few words side by side.
    return (keys ^ (keys >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)


def thinned_rows(keys: np.ndarray, usable: np.ndarray) -> np.ndarray:
    """The usable rows in the order of their keys, with the square root of each one's copies.

    A much-repeated message can still make a topic, but copies do not crowd out the rest.
    """
    rows = np.flatnonzero(usable)
    _, first, copies = np.unique(keys[rows], return_index=True, return_counts=True)
    kept = np.sqrt(copies / np.quantile(copies, 0.5, method="lower")).astype(int).clip(min=1)
    return np.repeat(rows[first], kept)
