"""The graph of each document's most similar documents."""

import numpy as np
from numba import njit
from scipy import sparse

from flexdoc_cli.threads import map_threads, row_blocks

N_NEIGHBOURS = 15
# A term links a document only to the documents in which it weighs most. That keeps the search
# linear, and loses little: a term that is in more documents than this has a low weight.
_LINKS_PER_TERM = 600
_BLOCK_ROWS = 1024


def neighbour_graph(unit: sparse.csr_matrix) -> sparse.csr_matrix:
    """Documents x documents: symmetric links weighted by cosine, each row scaled to sum to 1."""
    n_documents = unit.shape[0]
    width = int(np.clip(n_documents // 8, 1, N_NEIGHBOURS))
    by_term = _heaviest_links(unit)
    neighbours = np.zeros((n_documents, width), np.int32)
    cosines = np.zeros((n_documents, width), np.float32)

    def search(block: slice) -> None:
        _nearest(
            (unit.indptr, unit.indices, unit.data),
            (by_term.indptr, by_term.indices, by_term.data),
            block.start,
            block.stop,
            neighbours,
            cosines,
        )

    map_threads(search, row_blocks(n_documents, _BLOCK_ROWS))
    entries = cosines.ravel(), neighbours.ravel(), np.arange(n_documents + 1) * width
    links = sparse.csr_matrix(entries, shape=(n_documents, n_documents))
    links = links.maximum(links.T)
    totals = np.asarray(links.sum(axis=1)).ravel()
    return (sparse.diags(1 / np.maximum(totals, 1e-9)) @ links).tocsr()


def _heaviest_links(unit: sparse.csr_matrix) -> sparse.csc_matrix:
    by_term = unit.tocsc()
    for term in np.flatnonzero(np.diff(by_term.indptr) > _LINKS_PER_TERM):
        weights = by_term.data[by_term.indptr[term] : by_term.indptr[term + 1]]
        weights[np.argsort(-weights, kind="stable")[_LINKS_PER_TERM:]] = 0
    by_term.eliminate_zeros()
    return by_term


@njit(cache=True, nogil=True)
def _nearest(
    by_document: tuple,
    by_term: tuple,
    start: int,
    stop: int,
    neighbours: np.ndarray,
    cosines: np.ndarray,
) -> None:
    """Fill rows `start` to `stop` of `neighbours` and `cosines`, the nearest first."""
    bounds, terms, weights = by_document
    term_bounds, holders, held = by_term
    sums = np.zeros(len(neighbours), np.float32)
    met = np.empty(len(neighbours) + 1, np.uint32)
    last = neighbours.shape[1] - 1
    for row in range(start, stop):
        n_met = 0
        for entry in range(bounds[row], bounds[row + 1]):
            term, weight = terms[entry], weights[entry]
            for link in range(np.uint64(term_bounds[term]), np.uint64(term_bounds[term + 1])):
                other = np.uint32(holders[link])
                met[n_met] = other
                n_met += sums[other] == 0
                sums[other] += weight * held[link]
        sums[row] = 0
        for number in range(n_met):
            other = met[number]
            cosine = sums[other]
            sums[other] = 0
            if cosine > cosines[row, last]:
                place = last
                while place and cosines[row, place - 1] < cosine:
                    cosines[row, place] = cosines[row, place - 1]
                    neighbours[row, place] = neighbours[row, place - 1]
                    place -= 1
                cosines[row, place] = cosine
                neighbours[row, place] = other
