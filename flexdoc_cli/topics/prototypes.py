"""Each topic's prototype in term space, against which typicality is measured."""

import numpy as np
from scipy import sparse

from flexdoc_cli.topics.products import times
from flexdoc_cli.topics.profiles import TRIM, largest_parts

_COMMON_SHARE = 0.9  # of a term's mean weight in the collection, which says nothing of a topic
_EMPHASIS = 1.5  # a power that lets a topic's main terms count for more than its many rare ones
_LEAST_LEFT = 0.3  # in a tiny topic, leaving one document out would leave nothing


def fit_prototypes(rows: sparse.csr_matrix, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The prototypes (terms x topics), and each one's gamma: the distance of a usual document.

    `rows` come from `typicality_rows`, and `weights` is documents x topics.
    """
    by_term = rows.T.tocsr()
    topics, sizes = weights.argmax(axis=1), weights.sum(axis=0).clip(min=1)
    weights = weights / sizes
    means = times(by_term, weights)
    # Lengths are taken before trimming, so that documents which share nothing match nothing.
    lengths = np.linalg.norm(_emphasised(_excess(means, sizes)), axis=0).clip(min=1e-20)
    excess = _excess(means - TRIM * largest_parts(by_term, weights), sizes)

    # A document is measured with its own part left out, as a new one would be.
    entries = rows.tocoo()
    topic = topics[entries.row]
    whole = excess[entries.col, topic]
    others = np.maximum(whole - entries.data * weights[entries.row, topic], _LEAST_LEFT * whole)
    likeness = np.bincount(entries.row, entries.data * _emphasised(others)) / lengths[topics]
    overall = max(np.median(likeness), 1e-9)
    own = [np.median(np.append(likeness[topics == t], overall)) for t in range(len(lengths))]
    # Halfway to the whole collection's, so that a topic of strays does not make them typical.
    usual = overall * np.sqrt(np.clip(np.divide(own, overall), 0.25, 4))
    return _emphasised(excess) / lengths, (1 / usual).astype(np.float32)


def _excess(means: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return means - _COMMON_SHARE * (means @ (sizes / sizes.sum()))[:, None]


def _emphasised(excess: np.ndarray) -> np.ndarray:
    return excess.clip(min=0) ** _EMPHASIS
