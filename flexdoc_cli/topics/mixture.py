"""A document's degrees: the shares of its words that each topic explains."""

import numpy as np
from numba import njit
from scipy import sparse
from scipy.special import expit, softmax

_STEPS = 10
_LEAST_SHARE = 0.02
# A further topic is as likely as not once it makes the document's words e**3 times as probable.
_EVIDENCE = 3.0
_DECISIVENESS = 1.5  # on the log-likelihoods: a slight lead should not leave a document two topics


def mixture_degrees(
    weights: sparse.csr_matrix, profiles: np.ndarray, log_likelihoods: np.ndarray
) -> np.ndarray:
    """Documents x topics, from word `weights` and `profiles` (terms x topics).

    A topic keeps its share of the words as far as the evidence for it goes. The rest goes to
    the topics by their chance of being the document's only one, from `log_likelihoods`.
    """
    shares = np.full(log_likelihoods.shape, 1 / profiles.shape[1], np.float32)
    gains = np.zeros_like(shares)
    likeliest = log_likelihoods.argmax(axis=1)
    _estimate(weights.indptr, weights.indices, weights.data, profiles, likeliest, shares, gains)
    kept = shares * expit(gains - _EVIDENCE)
    rest = (1 - kept.sum(axis=1, keepdims=True)).clip(min=0)
    return kept + rest * softmax(_DECISIVENESS * log_likelihoods, axis=1)


@njit(cache=True, nogil=True, fastmath=True)
def _estimate(
    bounds: np.ndarray,
    terms: np.ndarray,
    weights: np.ndarray,
    profiles: np.ndarray,
    likeliest: np.ndarray,
    shares: np.ndarray,
    gains: np.ndarray,
) -> None:
    """Improve `shares` by expectation maximisation, and fill `gains`: how much each topic adds
    to the log-likelihood that the likeliest one has alone.
    """
    n_topics = profiles.shape[1]
    support = np.empty(n_topics, np.float32)
    for row in range(len(shares)):
        start, stop = bounds[row], bounds[row + 1]
        if start == stop:
            continue
        own = shares[row]
        for _ in range(_STEPS):
            for topic in range(n_topics):
                support[topic] = 0
            total = np.float32(0)
            for entry in range(start, stop):
                profile = profiles[terms[entry]]
                chance = np.float32(0)
                for topic in range(n_topics):
                    chance += own[topic] * profile[topic]
                total += weights[entry]
                weight = weights[entry] / chance
                for topic in range(n_topics):
                    support[topic] += weight * profile[topic]
            for topic in range(n_topics):
                # The floor keeps clear of subnormal numbers, which are slow.
                own[topic] = max(own[topic] * support[topic] / total, np.float32(1e-9))
        first = likeliest[row]
        for topic in range(n_topics):
            if topic != first and own[topic] >= _LEAST_SHARE:
                share = own[topic] / (own[topic] + own[first])
                for entry in range(start, stop):
                    ratio = profiles[terms[entry], topic] / profiles[terms[entry], first]
                    gains[row, topic] += weights[entry] * np.log(1 - share + share * ratio)
