"""Fuzzy c-means on the documents' points, and the choice of the number of topics."""

from collections.abc import Callable
from functools import cache

import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment

from flexdoc_cli.clustering.equations import dissimilarities, fuzzy_memberships, prototype_weights
from flexdoc_cli.clustering.fitting import Settings, fit_fuzzy
from flexdoc_cli.clustering.iteration import Stop
from flexdoc_cli.clustering.problem import Problem
from flexdoc_cli.clustering.silhouette import unit_silhouette
from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.threads import map_threads
from flexdoc_cli.topics.space import Space

_FUZZIFIER = 1.1
_STOP = Stop(tol=0.02, max_iter=15)
_STARTS = 8
_TRIAL_STARTS = 3
_START_DOCUMENTS = 5000
_TRIAL_DOCUMENTS = 2500
_FINAL_ROUNDS = 10
_ANCHOR_PULL = 1.0
_CANDIDATES = (2, 3, 4, 5, 6, 8, 10, 12, 15, 19, 24, 30, 38, 48, 60)
_LEAST_MODULARITY = 0.22
_ALPHA = 0


def partition(
    space: Space, n_topics: int, examples: sparse.csr_matrix, seed: int, trial: bool = False
) -> np.ndarray:
    """Memberships, documents x topics.

    `examples` (seeded topics x documents) weighs the documents that stand for the first topics.
    """
    points = space.points(n_topics)
    starts, size = (_TRIAL_STARTS, _TRIAL_DOCUMENTS) if trial else (_STARTS, _START_DOCUMENTS)
    # The documents are in random order, so the first of them are a sample.
    problem = Problem(points[: max(size, 20 * n_topics)], n_topics)
    settings = Settings(n_topics, _FUZZIFIER, _STOP, starts, seed, True, "k-means++")
    centers = unit_rows(fit_fuzzy(problem, settings).centers).astype(np.float32)
    anchors = unit_rows(examples @ points)
    taken = linear_sum_assignment(anchors @ centers.T, maximize=True)[1]
    centers = np.vstack([anchors, np.delete(centers, taken, axis=0)])
    for _ in range(0 if trial and not len(anchors) else _FINAL_ROUNDS):
        weights = prototype_weights(_memberships(points, centers), _FUZZIFIER)
        centers = unit_rows(weights.T @ points)
        centers[: len(anchors)] = unit_rows(centers[: len(anchors)] + _ANCHOR_PULL * anchors)
    return _memberships(points, centers)


def most_topics(n_documents: int) -> int:
    """The largest number that `choose_number` tries."""
    return int(max(min(_CANDIDATES[-1], n_documents // 2, 1.5 * n_documents**0.5), 1))


def choose_number(space: Space, examples: sparse.csr_matrix, most: int, seed: int) -> int:
    """The number of topics whose partition is both compact and true to the neighbours."""

    @cache
    def scores(n_topics: int) -> tuple[float, float]:
        memberships = partition(space, n_topics, examples, seed, trial=True)
        silhouette = unit_silhouette(space.points(n_topics)[:5000], memberships[:5000], _ALPHA)
        return modularity(space.graph, memberships.argmax(axis=1)), np.nan_to_num(silhouette)

    def merit(n_topics: int) -> float:
        links, silhouette = scores(n_topics)
        return max(links, 0) * silhouette

    fewest = max(examples.shape[0], 2)
    if most < fewest:
        return most
    best = _peak(merit, fewest, most)
    return best if examples.shape[0] or scores(best)[0] >= _LEAST_MODULARITY else 1


def modularity(graph: sparse.csr_matrix, labels: np.ndarray) -> float:
    """Newman and Girvan (2004): the share of link weight within topics, less that by chance."""
    links = graph.tocoo()
    sources, targets = labels[links.row], labels[links.col]
    weights = links.data / max(links.data.sum(), 1e-9)
    leaving, arriving = (np.bincount(ends, weights, len(labels)) for ends in (sources, targets))
    return float(weights[sources == targets].sum() - leaving @ arriving)


def _peak(merit: Callable[[int], float], fewest: int, most: int) -> int:
    """The best of a coarse grid, then single steps while they gain."""
    grid = [fewest, *(number for number in _CANDIDATES if fewest < number <= most)]
    best, last = grid[np.argmax(map_threads(merit, grid))], 0
    while best != last:
        steps = [number for number in (best, best - 1, best + 1) if fewest <= number <= most]
        best, last = steps[np.argmax(map_threads(merit, steps))], best
    return best


def _memberships(points: np.ndarray, centers: np.ndarray) -> np.ndarray:
    return fuzzy_memberships(dissimilarities((centers @ points.T).T), _FUZZIFIER)
