"""First degrees for FCM, as documents x clusters."""

import numpy as np
from scipy import sparse

from flexdoc_cli.clustering.equations import fuzzy_memberships
from flexdoc_cli.clustering.rows import Rows

_SEED_FUZZIFIER = 1.02


def random_partition(rows: Rows, n_clusters: int, random: np.random.RandomState) -> np.ndarray:
    """A random fuzzy pseudo-partition (Nogueira et al., Definition 2.4)."""
    degrees = random.random_sample((rows.count, n_clusters))
    return degrees / degrees.sum(axis=1, keepdims=True)


def spread_partition(rows: Rows, n_clusters: int, random: np.random.RandomState) -> np.ndarray:
    """Nearly crisp degrees around documents picked by greedy k-means++."""
    distances = np.empty((rows.count, n_clusters), rows.dtype, order="F")
    nearest = np.full(rows.count, 2, rows.dtype)
    n_candidates = 2 + int(np.log(n_clusters))
    for cluster in range(n_clusters):
        reach = np.cumsum(nearest, dtype=np.float64)
        picks = np.searchsorted(reach, random.random_sample(n_candidates) * reach[-1])
        candidates = rows.unit[picks]
        if sparse.issparse(candidates):
            candidates = candidates.toarray()
        found = rows.distances(rows.prototypes(candidates))
        best = np.minimum(found, nearest[:, None]).sum(axis=0).argmin()
        distances[:, cluster] = found[:, best]
        nearest = np.minimum(nearest, found[:, best])
    return fuzzy_memberships(distances, _SEED_FUZZIFIER)


STARTS = {"k-means++": spread_partition, "random": random_partition}
