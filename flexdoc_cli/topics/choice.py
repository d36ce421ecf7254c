"""Choosing among partitions, and so the number of topics."""

from collections.abc import Callable
from functools import cache

import numpy as np
from scipy import sparse

from flexdoc_cli.clustering.silhouette import unit_silhouette
from flexdoc_cli.threads import map_threads
from flexdoc_cli.topics.partition import agreed_partition, anchored, quick_partition
from flexdoc_cli.topics.space import Space

_CANDIDATES = (2, 3, 4, 5, 6, 8, 10, 12, 15, 19, 24, 30, 38, 48, 60)
_DETAIL = 8  # more directions would let every small clique look like a topic
_SILHOUETTE_DOCUMENTS = 5000
_LEAST_MODULARITY = 0.22  # random texts on one subject reach nearly this
_CLEAR_SILHOUETTE = 0.45
_FAR_BETTER = 1.4


def most_topics(n_documents: int) -> int:
    """The largest number worth trying."""
    return int(max(min(_CANDIDATES[-1], n_documents // 2, 1.5 * n_documents**0.5), 1))


def choose_number(space: Space, examples: np.ndarray, most: int, seed: int) -> int:
    """The number with the highest product of modularity and silhouette; 1 if none is good.

    Alone, the modularity cuts up clear subjects, and the silhouette prefers two broad halves.
    `examples` is documents x seeded topics, and there are at least as many topics.
    """

    @cache
    def scores(n_topics: int) -> tuple[float, float]:
        points = space.points(n_topics, _DETAIL)
        memberships = anchored(points, quick_partition(points, n_topics, seed), examples)
        return _scores(space, points, memberships)

    def merit(n_topics: int) -> float:
        return _merit(*scores(n_topics))

    fewest = max(examples.shape[1], 2)
    if most < fewest:
        return most
    # Of near ties, a small collection is better served by fewer topics, and a large one by more.
    leaning = float(np.interp(len(space.coordinates), [5_000, 50_000], [-0.15, 0.2]))
    best = _peak(merit, fewest, most, leaning)
    links, silhouette = scores(best)
    # One large subject keeps the modularity low, however clear the small ones are.
    is_real = links >= _LEAST_MODULARITY or silhouette >= _CLEAR_SILHOUETTE
    return best if examples.size or is_real else 1


def choose_partition(space: Space, n_topics: int, seed: int) -> np.ndarray:
    """The partition that detailed runs agree on, unless a coarse one is far better.

    That happens when one subject is so large that most of the detail is noise within it.
    """
    points = space.points(n_topics, _DETAIL)
    agreed = agreed_partition(space.points(n_topics), n_topics, seed)
    coarse = quick_partition(points, n_topics, seed)
    merits = [_merit(*_scores(space, points, found)) for found in (agreed, coarse)]
    return coarse if merits[1] > _FAR_BETTER * merits[0] else agreed


def modularity(graph: sparse.csr_matrix, labels: np.ndarray) -> float:
    """Newman and Girvan (2004): the share of link weight within topics, less that by chance."""
    sources, targets = np.repeat(labels, np.diff(graph.indptr)), labels[graph.indices]
    weights = graph.data / max(graph.data.sum(), 1e-9)
    leaving, arriving = (np.bincount(ends, weights, len(labels)) for ends in (sources, targets))
    return float(weights @ (sources == targets) - leaving @ arriving)


def _scores(space: Space, points: np.ndarray, memberships: np.ndarray) -> tuple[float, float]:
    first = slice(_SILHOUETTE_DOCUMENTS)
    silhouette = unit_silhouette(points[first], memberships[first], alpha=0)
    return modularity(space.graph, memberships.argmax(axis=1)), np.nan_to_num(silhouette)


def _merit(links: float, silhouette: float) -> float:
    return max(links, 0) * silhouette


def _peak(merit: Callable[[int], float], fewest: int, most: int, leaning: float) -> int:
    """The best of a coarse grid, weighted by number**leaning; then single steps while they gain."""
    grid = [fewest, *(number for number in _CANDIDATES if fewest < number <= most)]
    best, last = grid[np.argmax(np.power(grid, leaning) * map_threads(merit, grid))], 0
    while best != last:
        steps = [number for number in (best, best - 1, best + 1) if fewest <= number <= most]
        best, last = steps[np.argmax(map_threads(merit, steps))], best
    return best
