"""Documents laid out for the two products of an iteration: Eq 1's cosines and Eq 5's sums."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from flexdoc_cli.clustering.equations import dissimilarities
from flexdoc_cli.clustering.sparse_product import LANES, multiply_rows
from flexdoc_cli.threads import map_threads, row_blocks

_BLOCK_ROWS = 2560
_BLOCK_ENTRIES = 250_000


@dataclass(frozen=True)
class Prototypes:
    """Terms x clusters, padded with columns on the right, and each real column's length.

    A cosine ignores length, so the iteration never spends a pass on scaling this array.
    """

    sums: np.ndarray
    lengths: np.ndarray


class Rows:
    """Non-empty rows of unit length. Subclasses supply the products."""

    lanes = 1

    def __init__(self, unit: Any, dtype: type) -> None:
        self.unit = unit.astype(dtype, copy=False)
        self.dtype = dtype
        self.count, self.n_terms = unit.shape
        self.blocks = row_blocks(self.count, _BLOCK_ROWS)

    def padded(self, n_rows: int, n_clusters: int) -> np.ndarray:
        """Zeros with a column per cluster and padding, starting on a cache line."""
        width = -(-n_clusters // self.lanes) * self.lanes
        store: np.ndarray = np.zeros(n_rows * width + 16, self.dtype)
        start = -store.ctypes.data % 64 // store.itemsize
        return store[start : start + n_rows * width].reshape(n_rows, width)

    def block_distances(self, block: slice, prototypes: Prototypes) -> np.ndarray:
        """Nogueira et al., Eq 1 and 2, for the documents of one block."""
        lengths = prototypes.lengths
        dots = self._dots(block, prototypes.sums)[:, : len(lengths)]
        # Column-major, because NumPy reduces along short rows slowly.
        cosines = np.asfortranarray(dots)
        cosines /= np.where(lengths > 0, lengths, 1)
        return dissimilarities(cosines)

    def distances(self, centers: Any) -> np.ndarray:
        """Documents x clusters, from `centers` of clusters x terms with rows of unit length."""
        n_clusters = centers.shape[0]
        sums = self.padded(self.n_terms, n_clusters)
        if sparse.issparse(centers):
            entries = centers.tocoo()
            sums[entries.col, entries.row] = entries.data
        else:
            sums[:, :n_clusters] = centers.T
        prototypes = Prototypes(sums, np.ones(n_clusters, self.dtype))
        return np.concatenate(
            map_threads(lambda block: self.block_distances(block, prototypes), self.blocks)
        )

    def weighted_sums(self, weights: np.ndarray, out: Prototypes) -> None:
        """Nogueira et al., Eq 5's numerator, from padded weights of documents x clusters."""
        squares = self._sums(weights, out.sums)
        out.lengths[:] = np.sqrt(squares[: len(out.lengths)])

    def _dots(self, block: slice, sums: np.ndarray) -> np.ndarray:
        return self.unit[block] @ sums

    def _sums(self, weights: np.ndarray, out: np.ndarray) -> np.ndarray:
        out[:] = sum(map_threads(lambda block: self.unit[block].T @ weights[block], self.blocks))
        return np.square(out, dtype=np.float64).sum(axis=0)


class SparseRows(Rows):
    """Kept by document and by term, so that no two threads ever add to the same number."""

    lanes = LANES

    def __init__(self, unit: Any, dtype: type) -> None:
        super().__init__(unit, dtype)
        self._by_term = self.unit.tocsc()
        marks = np.arange(_BLOCK_ENTRIES, unit.nnz, _BLOCK_ENTRIES)
        edges = np.unique([0, *np.searchsorted(self._by_term.indptr, marks), self.n_terms])
        self._term_blocks = list(map(slice, edges[:-1], edges[1:]))

    def _dots(self, block: slice, sums: np.ndarray) -> np.ndarray:
        dots = np.empty((block.stop - block.start, sums.shape[1]), self.dtype)
        _multiply(self.unit, block, sums, dots)
        return dots

    def _sums(self, weights: np.ndarray, out: np.ndarray) -> np.ndarray:
        def fill(block: slice) -> np.ndarray:
            return _multiply(self._by_term, block, weights, out[block])

        return sum(map_threads(fill, self._term_blocks), np.zeros(out.shape[1]))


def _multiply(matrix: Any, block: slice, dense: np.ndarray, out: np.ndarray) -> np.ndarray:
    return multiply_rows(
        matrix.indptr[block.start : block.stop + 1], matrix.indices, matrix.data, dense, out
    )


def lay_out(unit: Any, dtype: type) -> Rows:
    """Sparse or dense unit rows, ready to iterate on in the given precision."""
    return SparseRows(unit, dtype) if sparse.issparse(unit) else Rows(unit, dtype)
