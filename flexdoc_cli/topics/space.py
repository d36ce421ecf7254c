"""A dense space in which documents on one subject lie close together."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse

from flexdoc_cli.text.weighting import inverse_document_frequency, tfidf, unit_rows
from flexdoc_cli.topics.neighbours import term_graph, vector_graph
from flexdoc_cli.topics.products import times

_IDF_POWER = 0.75
_IDF_ADD = 0.5
_GP = 1
_SV = 1
_DM = 1
_D0 = 16
_DCAP = 60
_CEN = 1
_POWER_ITERATIONS = 3
_SPARE_DIMENSIONS = 10
_NEIGHBOURS_SHARE = 0.75
_SMOOTHING_ROUNDS = 6
_VECTOR_SHARE = 0.7
_VECTOR_GRAPH_SHARE = 0.7


@dataclass(frozen=True)
class Space:
    """Documents as tf-idf rows, as a graph of neighbours, and as coordinates smoothed over it."""

    rarity: np.ndarray
    unit: sparse.csr_matrix
    graph: sparse.csr_matrix
    coordinates: np.ndarray  # strongest direction first

    @classmethod
    def of(
        cls,
        counts: sparse.csr_matrix,
        vectors: np.ndarray,
        most_topics: int,
        random: np.random.Generator,
    ) -> "Space":
        """`vectors` holds a pretrained model's unit vectors, and has no columns without one."""
        rarity = (inverse_document_frequency(counts) + _IDF_ADD + 0.01) ** _IDF_POWER
        unit = _weigh(counts, rarity)
        size = _dimensions(most_topics)
        graph, own = term_graph(unit), _centred(_latent(unit, size, random))
        if vectors.size:
            graph = (1 - _VECTOR_GRAPH_SHARE) * graph + _VECTOR_GRAPH_SHARE * vector_graph(
                _centred(vectors)
            )
            both = np.hstack(
                [(1 - _VECTOR_SHARE) ** 0.5 * own, _VECTOR_SHARE**0.5 * _centred(vectors)]
            )
            own = _centred(_principal(both, both.T @ both, size))
        mixed = own
        for _ in range(_SMOOTHING_ROUNDS):
            mixed = (1 - _NEIGHBOURS_SHARE) * own + _NEIGHBOURS_SHARE * times(graph, mixed)
        return cls(rarity, unit, graph, mixed)

    def weigh(self, counts: sparse.csr_matrix) -> sparse.csr_matrix:
        """Other texts' counts as rows like those of `unit`."""
        return _weigh(counts, self.rarity)

    def points(self, n_topics: int) -> np.ndarray:
        """Unit rows to cluster, in as many directions as so many topics need."""
        points = unit_rows(self.coordinates[:, : _dimensions(n_topics)])
        points[~points.any(axis=1), 0] = 1  # a document at the very centre still needs a direction
        return points


def _weigh(counts: sparse.csr_matrix, rarity: np.ndarray) -> sparse.csr_matrix:
    return unit_rows(tfidf(counts, rarity, sublinear=True).astype(np.float32))


def _dimensions(n_topics: int) -> int:
    return n_topics + min(int(_DM * n_topics) + _D0, _DCAP)


def _centred(rows: np.ndarray) -> np.ndarray:
    return unit_rows(rows - _CEN * rows.mean(axis=0))


def _latent(unit: sparse.csr_matrix, size: int, random: np.random.Generator) -> np.ndarray:
    """Latent semantic analysis by a randomised SVD (Halko, Martinsson and Tropp 2011)."""
    n_documents = unit.shape[0]
    by_term = unit.T.tocsr()
    basis = random.standard_normal((n_documents, min(size + _SPARE_DIMENSIONS, n_documents)))
    for _ in range(_POWER_ITERATIONS):
        basis = linalg.qr(times(unit, times(by_term, basis)), mode="economic")[0]
    loadings = times(by_term, basis)
    gram = loadings.T @ loadings
    strengths = np.sqrt(np.linalg.eigvalsh(gram).clip(min=0))[::-1]
    return _principal(basis, gram, size) * strengths[:size] ** _SV


def _principal(rows: np.ndarray, gram: np.ndarray, size: int) -> np.ndarray:
    """`rows` along the `size` strongest eigenvectors of `gram`."""
    return rows @ np.linalg.eigh(gram)[1][:, ::-1][:, :size]
