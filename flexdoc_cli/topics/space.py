"""A dense space in which documents on one subject lie close together."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse

from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.topics.neighbours import neighbour_graph

_POWER_ITERATIONS = 3
_SPARE_DIMENSIONS = 10
_NEIGHBOURS_SHARE = 0.75
_SMOOTHING_ROUNDS = 8


@dataclass(frozen=True)
class Space:
    """The documents' latent coordinates, strongest direction first, and their neighbours."""

    coordinates: np.ndarray
    graph: sparse.csr_matrix

    @classmethod
    def of(cls, unit: sparse.csr_matrix, most_topics: int, random: np.random.Generator) -> "Space":
        return cls(_latent(unit, _dimensions(most_topics), random), neighbour_graph(unit))

    def points(self, n_topics: int) -> np.ndarray:
        """Unit rows to cluster: as many directions as the topics need, smoothed over the graph."""
        own = self.coordinates[:, : _dimensions(n_topics)]
        return unit_rows(self.smoothed(unit_rows(own - own.mean(axis=0))))

    def smoothed(self, own: np.ndarray) -> np.ndarray:
        """Each row mixed with its neighbours', and theirs in turn (Zhou et al. 2004)."""
        mixed = own
        for _ in range(_SMOOTHING_ROUNDS):
            mixed = (1 - _NEIGHBOURS_SHARE) * own + _NEIGHBOURS_SHARE * (self.graph @ mixed)
        return mixed


def _dimensions(n_topics: int) -> int:
    return min(2 * n_topics + 8, 200)


def _latent(unit: sparse.csr_matrix, size: int, random: np.random.Generator) -> np.ndarray:
    """Latent semantic analysis by a randomised SVD (Halko, Martinsson and Tropp 2011)."""
    n_documents = unit.shape[0]
    width = min(size + _SPARE_DIMENSIONS, n_documents)
    by_term = unit.T.tocsr()
    basis = random.standard_normal((n_documents, width), np.float32)
    for _ in range(_POWER_ITERATIONS):
        basis = linalg.qr(unit @ (by_term @ basis), mode="economic")[0]
    loadings = by_term @ basis
    values, vectors = np.linalg.eigh((loadings.T @ loadings).astype(np.float64))
    return basis @ (vectors * np.sqrt(values.clip(min=0)))[:, ::-1][:, :size].astype(np.float32)
