"""Each topic's prototype in term space, against which typicality is measured."""

import numpy as np
from scipy import sparse

from flexdoc_cli.topics.products import times
from flexdoc_cli.topics.profiles import TRIM, largest_parts

_COMMON_SHARE = 0.7  # of a term's mean weight in the collection, which says nothing of a topic
_EMPHASIS = 1.75  # a power that lets a topic's main terms count for more than its many rare ones
_FEW = 6  # the mean of a topic of so many documents is halved
_FEW_SHARE = 0.1  # of the collection, if that is less
_OTHER_TOPICS = 0.5  # what a term counts for in every topic, of its weight in its best one
_USUAL = 0.3  # a quantile of likeness; the median would let one tight subject set the standard


def fit_prototypes(rows: sparse.csr_matrix, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The prototypes (terms x topics), and each one's gamma: the distance of a usual document.

    `rows` come from `typicality_rows`, and `weights` is documents x topics.
    """
    by_term = rows.T.tocsr()
    sizes = weights.sum(axis=0).clip(min=1)
    weights = weights / sizes
    means = times(by_term, weights)
    # Lengths are taken before trimming, so that documents which share nothing match nothing.
    lengths = np.linalg.norm(_emphasised(_excess(means, sizes)), axis=0).clip(min=1e-20)
    excess = _excess(means - TRIM * largest_parts(by_term, weights), sizes)
    # A few strays can get a topic of their own, which must not make them typical.
    excess *= sizes / (sizes + min(_FEW, _FEW_SHARE * len(weights)))
    prototypes = _emphasised(excess) / lengths
    # A document on two subjects is no stranger to either.
    prototypes += _OTHER_TOPICS * (prototypes.max(axis=1, keepdims=True) - prototypes)
    # One gamma for all: by its own standard, even a topic of strays would fit its documents.
    usual = max(np.quantile(times(rows, prototypes).max(axis=1), _USUAL), 1e-9)
    return prototypes, np.full(len(sizes), 1 / usual, np.float32)


def _excess(means: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return means - _COMMON_SHARE * (means @ (sizes / sizes.sum()))[:, None]


def _emphasised(excess: np.ndarray) -> np.ndarray:
    return excess.clip(min=0) ** _EMPHASIS
