"""Choose the terms that describe each group of units."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from flexdoc_cli.text.sequences import ranges
from flexdoc_cli.text.weighting import document_frequency

N_CANDIDATES = 20
N_ANCHORS = 3
# A term must be this much commoner in a group than outside it. By F1 alone, a word that is in
# every unit would lead each large group.
CONTRAST = 1.5

_ONE_USE = 32  # emphasis is in fixed point
_ONE_HIT = 1 << 36


@dataclass(frozen=True)
class RankedTerms:
    """A group's best terms by either of two scores, in column order."""

    terms: np.ndarray
    f1: np.ndarray
    scores: np.ndarray  # F1 times the term's weight and its mean emphasis
    # For a subtopic: those of `terms` that its siblings use less, and the terms of their topic.
    distinctive: frozenset[int] = frozenset()
    anchors: tuple[int, ...] = ()


@dataclass(frozen=True)
class _GroupCounts:
    """The terms of one group, and how many of its units have each: plainly and by emphasis."""

    terms: np.ndarray
    hits: np.ndarray
    emphasis: np.ndarray
    size: int


class TermRanker:
    """Scores terms by F1, and by F1 times a weight for each term and its mean emphasis.

    A term's emphasis in a unit is its count there to the power `repetition` (sublinear tf).
    Groups are the rows of a CSR matrix of ones, groups x units.
    """

    def __init__(self, counts: sparse.csr_matrix, weights: np.ndarray, repetition: float) -> None:
        # Each entry packs a hit and an emphasis, so that one product sums both. The sums of whole
        # numbers do not depend on the order of the units.
        packed = np.rint(_ONE_USE * counts.data**repetition).astype(np.int64) + _ONE_HIT
        self._matrix = sparse.csr_matrix((packed, counts.indices, counts.indptr), counts.shape)
        self._frequency = document_frequency(counts)
        self._weights = weights

    def rank(self, groups: sparse.csr_matrix, parents: np.ndarray | None) -> list[RankedTerms]:
        """The best terms of each group. Groups with the same parent are siblings."""
        own_counts = list(self._count(groups))
        ranked = [self._ranked(own) for own in own_counts]
        if parents is None:
            return ranked
        children = np.unique(parents)[:, None] == parents
        families = (sparse.csr_matrix(children, dtype=groups.dtype) @ groups).sign()
        for family, is_child in zip(self._count(families), children, strict=True):
            family_hits, family_scores = np.zeros((2, len(self._frequency)))
            family_hits[family.terms] = family.hits
            family_scores[family.terms] = self._scores(family)[1]
            for group in np.flatnonzero(is_child).tolist():
                own, best = own_counts[group], ranked[group]
                distinctive = own.terms[_is_commoner(own, family_hits, family.size)]
                reach = own.hits * (own.hits >= fewest_hits(own.size))
                anchors = _top(own.terms, family_scores[own.terms] * reach, N_ANCHORS)
                ranked[group] = replace(
                    best,
                    distinctive=frozenset(best.terms[np.isin(best.terms, distinctive)].tolist()),
                    anchors=tuple(own.terms[anchors].tolist()),
                )
        return ranked

    def incidence(self, terms: np.ndarray, units: np.ndarray) -> np.ndarray:
        """Which of a few terms each of a few units has: terms x units, of ones and zeros."""
        starts = self._matrix.indptr[units]
        sizes = self._matrix.indptr[units + 1] - starts
        place_of = np.full(len(self._frequency), len(terms), np.uint8)
        place_of[terms] = np.arange(len(terms))
        places = place_of[self._matrix.indices[ranges(starts, sizes)]]
        incidence = np.zeros((len(terms) + 1, len(units)))  # the last row takes all other terms
        incidence[places, np.repeat(np.arange(len(units)), sizes)] = 1
        return incidence[:-1]

    def _count(self, groups: sparse.csr_matrix) -> Iterator[_GroupCounts]:
        # Sparse, unlike `f1_scores`: hundreds of groups x all terms would take gigabytes.
        sums = groups @ self._matrix
        hits, emphasis = np.divmod(sums.data, _ONE_HIT)
        for group, size in enumerate(np.diff(groups.indptr).tolist()):
            row = slice(*sums.indptr[group : group + 2])
            yield _GroupCounts(sums.indices[row], hits[row], emphasis[row] / _ONE_USE, size)

    def _scores(self, own: _GroupCounts) -> tuple[np.ndarray, np.ndarray]:
        """F1 (Nogueira et al., Eq 13), and F1 times the term's weight and its mean emphasis."""
        weights = self._weights[own.terms]
        f1 = 2 * own.hits / (own.size + self._frequency[own.terms]) * (weights > 0)
        telling = _is_commoner(own, self._frequency, self._matrix.shape[0])
        if f1[telling].any():
            f1 *= telling
        return f1, f1 * weights * own.emphasis / own.hits

    def _ranked(self, own: _GroupCounts) -> RankedTerms:
        f1, scores = self._scores(own)
        best = np.union1d(_top(own.terms, f1, N_CANDIDATES), _top(own.terms, scores, N_CANDIDATES))
        best = best[np.argsort(own.terms[best])]
        return RankedTerms(own.terms[best], f1[best], scores[best])


def fewest_hits(n_units: int) -> float:
    """In how many of a group's units a term must be to name it; rarer ones are mostly accidents."""
    return n_units**0.5


def greedy_order(incidence: np.ndarray, scores: np.ndarray, factor: float) -> Iterator[int]:
    """The rows of positive score in `incidence` (terms x units), each time the one of most gain.

    A term's gain is its score times the mean weight of its units, and choosing it multiplies their
    weights by `factor`. Below 1 this is greedy maximum coverage, which gives each part of a group
    a term; above 1 it favours terms that occur together.
    """
    rows = np.flatnonzero(scores > 0)
    incidence = incidence[rows]
    worth = scores[rows] / np.maximum(incidence.sum(axis=1), 1)
    factors = np.where(incidence > 0, factor, 1)
    unit_weights = np.ones(incidence.shape[1])
    chosen = np.zeros(len(rows))
    for _ in rows:
        gains = worth * np.einsum("ij,j", incidence, unit_weights)  # not BLAS, which has threads
        best = (gains + chosen).argmax()
        yield int(rows[best])
        chosen[best] = -np.inf
        unit_weights *= factors[best]


def _is_commoner(own: _GroupCounts, all_hits: np.ndarray, n_units: int) -> np.ndarray:
    """Which terms are clearly commoner in the group than in the rest of `n_units` around it."""
    other_hits = all_hits[own.terms] - own.hits
    return own.hits * (n_units - own.size) >= CONTRAST * other_hits * own.size


def _top(terms: np.ndarray, scores: np.ndarray, n: int) -> np.ndarray:
    """The places of the `n` best positive scores, best first; a tie goes to the lower column."""
    least = np.partition(scores, -n)[-n] if len(scores) > n else 0
    best = np.flatnonzero((scores >= least) & (scores > 0))
    return best[np.lexsort((terms[best], -scores[best]))[:n]]
