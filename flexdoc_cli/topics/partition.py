"""Fuzzy c-means on the documents' points."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment

from flexdoc_cli.clustering.equations import dissimilarities, fuzzy_memberships, prototype_weights
from flexdoc_cli.clustering.fitting import Settings, fit_fuzzy
from flexdoc_cli.clustering.iteration import Stop
from flexdoc_cli.clustering.problem import Problem
from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.threads import map_threads

_FUZZIFIER = 1.1
_VOTE_FUZZIFIER = 1.2
_STOP = Stop(tol=0.02, max_iter=15)
_STARTS = 3
_RUNS = 8
_RUN_DOCUMENTS = 4000
_QUICK_DOCUMENTS = 2500
_PARTS_PER_TOPIC = 3
_SIZE_POWER = 0.4  # 1 is Ward's criterion, which evens out sizes; 0 ignores them
_ANCHOR_PULL = 4
_ANCHORED_ROUNDS = 5


def agreed_partition(points: np.ndarray, n_topics: int, seed: int) -> np.ndarray:
    """Memberships, documents x topics, on which several runs agree."""
    size = max(_RUN_DOCUMENTS, 20 * n_topics)

    def run(number: int) -> np.ndarray:
        random = np.random.default_rng([seed, number])
        sample = points[random.permutation(len(points))[:size]]
        centers = _joined_centers(sample, n_topics, int(random.integers(2**32)))
        return number * n_topics + (points @ centers.T).argmax(axis=1)

    # Each document becomes the set of clusters that the runs put it in, and those are clustered.
    clusters = np.column_stack(map_threads(run, range(_RUNS))).ravel()
    entries = np.full(len(clusters), _RUNS**-0.5), clusters, np.arange(len(points) + 1) * _RUNS
    votes = sparse.csr_matrix(entries, (len(points), _RUNS * n_topics), np.float32)
    centers = _centers(votes[:size], n_topics, _STARTS, seed)
    return fuzzy_memberships(dissimilarities(votes @ centers.T), _VOTE_FUZZIFIER)


def quick_partition(points: np.ndarray, n_topics: int, seed: int) -> np.ndarray:
    """Memberships by one run on the first documents, which are a random sample."""
    sample = points[: max(_QUICK_DOCUMENTS, n_topics)]
    return _memberships(points, _joined_centers(sample, n_topics, seed))


def anchored(points: np.ndarray, memberships: np.ndarray, examples: np.ndarray) -> np.ndarray:
    """The memberships once the first topics are held near their examples.

    `examples` is documents x seeded topics. Each takes the place of the cluster most like it.
    """
    if not examples.size:
        return memberships
    anchors = unit_rows(examples.T @ points)
    centers = unit_rows(memberships.T @ points)
    taken = linear_sum_assignment(anchors @ centers.T, maximize=True)[1]
    centers = np.vstack([anchors, np.delete(centers, taken, axis=0)])
    for _ in range(_ANCHORED_ROUNDS):
        centers = _moved(points, centers)
        centers[: len(anchors)] = unit_rows(centers[: len(anchors)] + _ANCHOR_PULL * anchors)
    return _memberships(points, centers)


def join_nearest(sums: np.ndarray, sizes: np.ndarray, n_left: int) -> np.ndarray:
    """Unit centres of `n_left` clusters, from the sums and sizes of more."""
    sums, sizes = sums.copy(), sizes + 1e-9
    centers, is_left = unit_rows(sums), np.ones(len(sums), bool)

    def costs_of(cluster: int) -> np.ndarray:
        weight = (sizes * sizes[cluster] / (sizes + sizes[cluster])) ** _SIZE_POWER
        row = np.where(is_left, (1 - centers @ centers[cluster]) * weight, np.inf)
        row[cluster] = np.inf
        return row

    costs = np.array([costs_of(cluster) for cluster in range(len(sums))])
    for _ in range(len(sums) - n_left):
        kept, gone = divmod(int(costs.argmin()), len(sums))
        sums[kept] += sums[gone]
        sizes[kept] += sizes[gone]
        centers[kept], is_left[gone] = unit_rows(sums[[kept]]), False
        costs[gone] = costs[:, gone] = np.inf
        costs[kept] = costs[:, kept] = costs_of(kept)
    return centers[is_left]


def _joined_centers(points: np.ndarray, n_topics: int, seed: int) -> np.ndarray:
    """One run. FCM would sooner cut a large subject in two than give a small one a cluster, so
    it finds more parts than topics, and the nearest are joined.
    """
    n_parts = min(_PARTS_PER_TOPIC * n_topics + 1, len(points))
    parts = _memberships(points, _centers(points, n_parts, 1, seed))
    centers = join_nearest(parts.T @ points, parts.sum(axis=0), n_topics)
    return _moved(points, _moved(points, centers))


def _centers(points: Any, n_clusters: int, n_starts: int, seed: int) -> np.ndarray:
    settings = Settings(n_clusters, _FUZZIFIER, _STOP, n_starts, seed, True, "k-means++")
    return unit_rows(fit_fuzzy(Problem(points, n_clusters), settings).centers).astype(np.float32)


def _moved(points: np.ndarray, centers: np.ndarray) -> np.ndarray:
    """One step of FCM."""
    return unit_rows(prototype_weights(_memberships(points, centers), _FUZZIFIER).T @ points)


def _memberships(points: np.ndarray, centers: np.ndarray) -> np.ndarray:
    degrees = fuzzy_memberships(dissimilarities((centers @ points.T).T), _FUZZIFIER)
    return np.maximum(degrees, 1e-9, out=degrees)  # subnormal numbers are slow
