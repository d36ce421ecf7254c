"""Notice clusters whose prototypes have run together."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from flexdoc_cli.text.weighting import unit_rows

_MERGED_GAP = 0.001
_CROWDED_SHARE = 0.1


def distinct_clusters(prototypes: np.ndarray) -> int:
    """How many clusters are left when prototypes with a cosine of 0.999 or more count as one."""
    return int(connected_components(prototype_gaps(prototypes) <= _MERGED_GAP, directed=False)[0])


def prototype_gaps(prototypes: np.ndarray) -> np.ndarray:
    """One minus the cosine of each pair of rows."""
    unit = unit_rows(prototypes)
    return 1 - unit @ unit.T


def crowded_clusters(prototypes: np.ndarray, first_gaps: np.ndarray) -> np.ndarray:
    """Which prototypes have merged with another, or closed nine tenths of their first gap to it.

    Pairs that had merged from the first are beyond help, and do not count.
    """
    close = prototype_gaps(prototypes) <= np.maximum(_CROWDED_SHARE * first_gaps, _MERGED_GAP)
    return (close & (first_gaps > _MERGED_GAP)).any(axis=1)
