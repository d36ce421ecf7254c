"""Find the runs of words that many texts repeat."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from flexdoc_cli.text.pieces import text_ends
from flexdoc_cli.text.sequences import ranges
from flexdoc_cli.text.shingles import Shingles, find_shingles

FEWEST_TEXTS = 5
NEARLY_ALL = 0.8

_SMALLEST_SHARE = 0.02
_SHORTEST_REPEAT = 24  # bytes: anything shorter is a turn of phrase
_LONGEST_SENTENCE = 100
_CAPITALISED = re.compile(rb"[A-Z][a-z]")


@dataclass(frozen=True, eq=False)
class Repeat:
    """Shingles that occur in nearly the same texts."""

    hashes: np.ndarray
    holders: np.ndarray  # bool for each text
    n_texts: int
    position: float  # 0 at the start of its texts, 1 at their end
    is_sentence: bool  # unlike a signature's names, a form's fields or a long disclaimer


def repeated_runs(batch: bytes) -> Iterator[Repeat]:
    """The frequent shingles of a batch of texts, grouped by the texts that they are in."""
    shingles = find_shingles(batch)
    text_bounds = np.searchsorted(shingles.starts, [0, *text_ends(batch)])
    for hashes, holders in _groups(*shingle_holders(shingles, batch)):
        # A few of its texts are enough to see what the repeat looks like.
        rows = np.flatnonzero(holders)[:FEWEST_TEXTS]
        firsts, counts = text_bounds[rows], np.diff(text_bounds)[rows]
        places = ranges(firsts, counts)
        positions = (places - np.repeat(firsts, counts)) / np.repeat(counts, counts)
        within = np.isin(shingles.hashes[places], hashes)
        starts, ends = shingles.starts[places[within]], shingles.ends[places[within]]
        written = np.frombuffer(batch, np.uint8)[np.unique(ranges(starts, ends - starts))].tobytes()
        size, capitals = len(written) / len(rows), len(_CAPITALISED.findall(written)) / len(rows)
        # A long name in the middle of sentences is frequent too, but no repeat.
        at_edge = shingles.at_edge[places[within]].sum() >= NEARLY_ALL * len(rows)
        if size >= _SHORTEST_REPEAT * (1 if at_edge else 2):
            is_sentence = size <= _LONGEST_SENTENCE and capitals < 3
            yield Repeat(hashes, holders, holders.sum(), positions[within].mean(), is_sentence)


def shingle_holders(shingles: Shingles, batch: bytes) -> tuple[np.ndarray, sparse.csr_matrix]:
    """The distinct shingles of a batch, and which texts have each (shingles x texts)."""
    hashes, rows = np.unique(shingles.hashes, return_inverse=True)
    ends = text_ends(batch)
    entries = np.ones(len(rows), bool), (rows, np.searchsorted(ends, shingles.starts))
    return hashes, sparse.csr_matrix(entries, shape=(len(hashes), len(ends)))


def _groups(
    hashes: np.ndarray, holders: sparse.csr_matrix
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    frequency = holders.getnnz(axis=1)
    frequent = np.flatnonzero(frequency >= max(FEWEST_TEXTS, _SMALLEST_SHARE * holders.shape[1]))
    frequent = frequent[np.argsort(-frequency[frequent], kind="stable")]
    hashes, holders, frequency = hashes[frequent], holders[frequent], frequency[frequent]
    free = np.ones(len(hashes), bool)
    while free.any():
        leader = int(free.argmax())
        texts = holders[leader].toarray().ravel()
        members = free & (holders @ texts.astype(np.int32) >= NEARLY_ALL * frequency[leader])
        free &= ~members
        yield hashes[members], texts
