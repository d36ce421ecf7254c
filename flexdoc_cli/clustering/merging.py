"""Notice clusters whose prototypes have run together."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from flexdoc_cli.text.weighting import unit_rows

MERGED_COSINE = 0.999


def merged_groups(prototypes: np.ndarray) -> np.ndarray:
    """A number for each row, shared by those that a chain of near-equal prototypes joins."""
    unit = unit_rows(np.asarray(prototypes, dtype=np.float64))
    return connected_components(unit @ unit.T >= MERGED_COSINE, directed=False)[1]


def distinct_clusters(prototypes: np.ndarray) -> int:
    """How many clusters are left when prototypes with a cosine of 0.999 or more count as one."""
    return int(merged_groups(prototypes).max()) + 1
