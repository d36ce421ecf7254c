"""A sparse matrix times a narrow dense one: nearly all the work of an iteration."""

import numpy as np
from numba import njit

LANES = 32


@njit(cache=True, nogil=True, fastmath={"contract"})
def multiply_rows(
    indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, dense: np.ndarray, out: np.ndarray
) -> None:
    """Fill `out` with the CSR rows that `indptr` delimits, times `dense`."""
    width = dense.shape[1]
    for row in range(len(out)):
        for lane in range(width):
            out[row, lane] = 0
        for entry in range(indptr[row], indptr[row + 1]):
            column, value = indices[entry], data[entry]
            for lane in range(width):
                out[row, lane] += value * dense[column, lane]
