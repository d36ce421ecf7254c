"""A dense space in which documents on one subject lie close together."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse

from flexdoc_cli.text.weighting import inverse_document_frequency, tfidf, unit_rows
from flexdoc_cli.topics.neighbours import term_graph, vector_graph
from flexdoc_cli.topics.products import times

_DETAIL = 30
_POWER_ITERATIONS = 3
_SPARE_DIMENSIONS = 10
_SMOOTHING_ROUNDS = 10
_VECTOR_SHARE = 0.85  # of a pretrained model's vectors, beside the words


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
        # In a small collection rare words link documents by chance, so they count for less.
        power = np.interp(counts.shape[0], [5_000, 15_000], [0.75, 1])
        rarity = (inverse_document_frequency(counts) + 0.5) ** power
        unit, size = _weigh(counts, rarity), _dimensions(most_topics)
        graph, own = term_graph(unit), _centred(_latent(unit, size, random))
        if vectors.size:
            vectors, rest = _centred(vectors), 1 - _VECTOR_SHARE
            graph = rest * graph + _VECTOR_SHARE * vector_graph(vectors)
            both = np.hstack([rest**0.5 * own, _VECTOR_SHARE**0.5 * vectors])
            own = _centred(both @ _strongest(both, size)[1])
        return cls(rarity, unit, graph, _smoothed(own, graph))

    def weigh(self, counts: sparse.csr_matrix) -> sparse.csr_matrix:
        """Other texts' counts as rows like those of `unit`."""
        return _weigh(counts, self.rarity)

    def points(self, n_topics: int, detail: int = _DETAIL) -> np.ndarray:
        """Unit rows to cluster, in the directions that so many topics need and `detail` more."""
        points = unit_rows(self.coordinates[:, : _dimensions(n_topics, detail)])
        points[~points.any(axis=1), 0] = 1  # a document at the very centre still needs a direction
        return points


def _weigh(counts: sparse.csr_matrix, rarity: np.ndarray) -> sparse.csr_matrix:
    return unit_rows(tfidf(counts, rarity, sublinear=True).astype(np.float32))


def _dimensions(n_topics: int, detail: int = _DETAIL) -> int:
    return n_topics + min(n_topics + detail, 58)


def _centred(rows: np.ndarray) -> np.ndarray:
    return unit_rows(rows - rows.mean(axis=0))


def _smoothed(own: np.ndarray, graph: sparse.csr_matrix) -> np.ndarray:
    """Each row mixed with its neighbours', and theirs in turn."""
    # In a small collection, a few steps already lead out of a subject.
    share = float(np.interp(np.log10(len(own)), [3, 4], [0.7, 0.85]))
    kept, mixed = (1 - share) * own, own
    for _ in range(_SMOOTHING_ROUNDS):
        mixed = kept + share * times(graph, mixed)
    return mixed


def _latent(unit: sparse.csr_matrix, size: int, random: np.random.Generator) -> np.ndarray:
    """Latent semantic analysis by a randomised SVD (Halko, Martinsson and Tropp 2011)."""
    n_documents = unit.shape[0]
    by_term = unit.T.tocsr()
    basis = random.standard_normal((n_documents, min(size + _SPARE_DIMENSIONS, n_documents)))
    for _ in range(_POWER_ITERATIONS):
        basis = linalg.qr(times(unit, times(by_term, basis)), mode="economic")[0]
    strengths, directions = _strongest(times(by_term, basis), size)
    return basis @ (directions * strengths)


def _strongest(rows: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The largest singular values of `rows`, and their directions as columns."""
    squares, directions = np.linalg.eigh(rows.T @ rows)
    return np.sqrt(squares.clip(min=0))[::-1][:size], directions[:, ::-1][:, :size]
