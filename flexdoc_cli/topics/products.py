"""A sparse matrix times a dense one, on all cores."""

import numpy as np
from scipy import sparse

from flexdoc_cli.clustering.sparse_product import LANES, multiply_rows
from flexdoc_cli.threads import map_threads, row_blocks

_BLOCK_ROWS = 2048


def sparse_product(matrix: sparse.csr_matrix, dense: np.ndarray) -> np.ndarray:
    """`matrix @ dense` for a float32 matrix."""
    width = dense.shape[1]
    padded = np.zeros((len(dense), -(-width // LANES) * LANES), np.float32)
    padded[:, :width] = dense
    product = np.empty((matrix.shape[0], padded.shape[1]), np.float32)

    def fill(block: slice) -> None:
        bounds = matrix.indptr[block.start : block.stop + 1]
        multiply_rows(bounds, matrix.indices, matrix.data, padded, product[block])

    map_threads(fill, row_blocks(len(product), _BLOCK_ROWS))
    return product[:, :width]
