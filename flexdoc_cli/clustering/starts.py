"""First degrees for FCM, as non-empty documents x clusters."""

import numpy as np

from flexdoc_cli.clustering.equations import fuzzy_memberships
from flexdoc_cli.clustering.problem import Problem
from flexdoc_cli.clustering.rows import Rows

_CANDIDATES = 6
# Nearly crisp whatever the fit's own fuzzifier, lest each seed keep its prototype to itself.
_SEED_FUZZIFIER = 1.02


def random_partition(problem: Problem, n_clusters: int, seed: int) -> np.ndarray:
    """A random fuzzy pseudo-partition (Nogueira et al., Definition 2.4)."""
    degrees = np.random.default_rng(seed).random((problem.n_filled, n_clusters))
    return degrees / degrees.sum(axis=1, keepdims=True)


def spread_partition(problem: Problem, n_clusters: int, seed: int) -> np.ndarray:
    """Degrees around documents picked by greedy k-means++."""
    rows = problem.rows()
    # The picks for fewer clusters are the first of those for more.
    picks = problem.once(("picks", seed), lambda: _pick(rows, problem.most_clusters, seed))
    return fuzzy_memberships(rows.distances(rows.unit[picks[:n_clusters]]), _SEED_FUZZIFIER)


def _pick(rows: Rows, count: int, seed: int) -> list[int]:
    random = np.random.default_rng(seed)
    nearest = np.full((rows.count, 1), 2, rows.dtype)
    picks = []
    for _ in range(count):
        reach = np.cumsum(nearest, dtype=np.float64)
        candidates = np.searchsorted(reach, random.random(_CANDIDATES) * reach[-1])
        outcomes = np.minimum(rows.distances(rows.unit[candidates]), nearest)
        best = outcomes.sum(axis=0, dtype=np.float64).argmin()
        picks.append(candidates[best])
        nearest = outcomes[:, [best]]
    return picks


STARTS = {"k-means++": spread_partition, "random": random_partition}
