"""How many topics a collection has."""

from collections.abc import Callable
from functools import cache

import numpy as np
from scipy import sparse

from flexdoc_cli.clustering.silhouette import unit_silhouette
from flexdoc_cli.threads import map_threads
from flexdoc_cli.topics.partition import anchored, quick_partition
from flexdoc_cli.topics.space import Space

_CANDIDATES = (2, 3, 4, 5, 6, 8, 10, 12, 15, 19, 24, 30, 38, 48, 60)
_DETAIL = 8  # more directions would let every small clique look like a topic
_THRIFT = 0.1  # of nearly equal merits, the fewer topics win
_SILHOUETTE_DOCUMENTS = 5000
_LEAST_MODULARITY = 0.22  # random texts on one subject reach nearly this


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
        first = slice(_SILHOUETTE_DOCUMENTS)
        silhouette = unit_silhouette(points[first], memberships[first], alpha=0)
        return modularity(space.graph, memberships.argmax(axis=1)), np.nan_to_num(silhouette)

    def merit(n_topics: int) -> float:
        links, silhouette = scores(n_topics)
        return max(links, 0) * silhouette / n_topics**_THRIFT

    fewest = max(examples.shape[1], 2)
    if most < fewest:
        return most
    best = _peak(merit, fewest, most)
    return best if examples.size or scores(best)[0] >= _LEAST_MODULARITY else 1


def modularity(graph: sparse.csr_matrix, labels: np.ndarray) -> float:
    """Newman and Girvan (2004): the share of link weight within topics, less that by chance."""
    sources, targets = np.repeat(labels, np.diff(graph.indptr)), labels[graph.indices]
    weights = graph.data / max(graph.data.sum(), 1e-9)
    leaving, arriving = (np.bincount(ends, weights, len(labels)) for ends in (sources, targets))
    return float(weights @ (sources == targets) - leaving @ arriving)


def _peak(merit: Callable[[int], float], fewest: int, most: int) -> int:
    """The best of a coarse grid, then single steps while they gain."""
    grid = [fewest, *(number for number in _CANDIDATES if fewest < number <= most)]
    best, last = grid[np.argmax(map_threads(merit, grid))], 0
    while best != last:
        steps = [number for number in (best, best - 1, best + 1) if fewest <= number <= most]
        best, last = steps[np.argmax(map_threads(merit, steps))], best
    return best
