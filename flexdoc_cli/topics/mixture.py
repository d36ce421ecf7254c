"""A document's degrees: the shares of its words that each topic explains."""

import numpy as np
from numba import njit
from scipy import sparse

_STEPS = 15


def mixture_degrees(
    weights: sparse.csr_matrix, profiles: np.ndarray, leaning: np.ndarray, strength: np.ndarray
) -> np.ndarray:
    """Documents x topics, by expectation maximisation over fixed `profiles` (terms x topics).

    Each document has `strength` extra words, which go to the topics as in `leaning`.
    """
    degrees = np.empty_like(leaning)
    _estimate(
        weights.indptr,
        weights.indices,
        weights.data,
        profiles,
        leaning * strength[:, None],
        degrees,
    )
    return degrees


@njit(cache=True, nogil=True, fastmath=True)
def _estimate(
    bounds: np.ndarray,
    terms: np.ndarray,
    weights: np.ndarray,
    profiles: np.ndarray,
    extra: np.ndarray,
    degrees: np.ndarray,
) -> None:
    n_topics = profiles.shape[1]
    shares = np.empty(n_topics, np.float32)
    support = np.empty(n_topics, np.float32)
    for row in range(len(degrees)):
        for topic in range(n_topics):
            shares[topic] = 1 / n_topics
        for _ in range(_STEPS):
            for topic in range(n_topics):
                support[topic] = 0
            for entry in range(bounds[row], bounds[row + 1]):
                term = np.uint32(terms[entry])
                chance = np.float32(0)
                for topic in range(n_topics):
                    chance += shares[topic] * profiles[term, topic]
                weight = weights[entry] / chance
                for topic in range(n_topics):
                    support[topic] += weight * profiles[term, topic]
            total = np.float32(0)
            for topic in range(n_topics):
                shares[topic] = (
                    shares[topic] * support[topic] + extra[row, topic] + np.float32(1e-9)
                )
                total += shares[topic]
            for topic in range(n_topics):
                shares[topic] /= total
        for topic in range(n_topics):
            degrees[row, topic] = shares[topic]
