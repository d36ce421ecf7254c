"""Fuzzy c-means on the documents' points."""

import numpy as np

from flexdoc_cli.clustering.equations import dissimilarities, fuzzy_memberships
from flexdoc_cli.clustering.fitting import Settings, fit_fuzzy
from flexdoc_cli.clustering.iteration import Stop
from flexdoc_cli.clustering.problem import Problem
from flexdoc_cli.text.weighting import unit_rows

FUZZIFIER = 1.15


def partition(points: np.ndarray, n_topics: int, random: np.random.Generator) -> np.ndarray:
    """Memberships, documents x topics."""
    settings = Settings(
        n_topics, FUZZIFIER, Stop(0.02, 30), 5, int(random.integers(2**32)), True, "k-means++"
    )
    centers = unit_rows(fit_fuzzy(Problem(points + 1e-6, n_topics), settings).centers)
    return fuzzy_memberships(dissimilarities(points @ centers.T.astype(np.float32)), FUZZIFIER)
