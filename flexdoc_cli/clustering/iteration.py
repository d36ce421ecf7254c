"""The one loop behind FCM, PCM and PFCM: prototypes from degrees, degrees from prototypes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from flexdoc_cli.clustering import equations
from flexdoc_cli.clustering.merging import distinct_clusters
from flexdoc_cli.clustering.rows import Prototypes, Rows
from flexdoc_cli.threads import map_threads


@dataclass(frozen=True)
class Rule:
    """A method's update. FCM is `fuzzy`, PCM has a `gamma`, and PFCM is both."""

    fuzzifier: float
    fuzzy: bool = True
    gamma: np.ndarray | None = None

    def degrees(self, distances: np.ndarray) -> list[np.ndarray]:
        """The memberships, then the typicalities, of those that the method has."""
        found = [equations.fuzzy_memberships(distances, self.fuzzifier)] if self.fuzzy else []
        if self.gamma is not None:
            # Narrower than a long row's rounding, a cluster of copies would lose its own documents.
            narrowest = 512 * np.finfo(distances.dtype).eps
            gamma = np.clip(self.gamma, narrowest, 1e30).astype(distances.dtype)
            found.append(equations.typicalities(distances, gamma, self.fuzzifier))
        return found

    def weights(self, degrees: list[np.ndarray]) -> np.ndarray:
        """Each document's weight in each prototype; u^m + t^m in Pal et al. (2005)."""
        return reduce(np.add, (equations.prototype_weights(d, self.fuzzifier) for d in degrees))

    def objective(self, distances: np.ndarray, degrees: list[np.ndarray]) -> float:
        """Nogueira et al.'s Eq 7 for FCM and Eq 10 for PCM; their sum is Pal et al.'s."""
        total = sum(equations.fuzzy_objective(distances, d, self.fuzzifier) for d in degrees)
        if self.gamma is not None:
            total += equations.possibilistic_penalty(degrees[-1], self.gamma, self.fuzzifier)
        return total


class Stop(NamedTuple):
    """Stop once no degree changes by `tol`, or after `max_iter` iterations.

    `hopeless` sees the prototypes now and then, and may end the run early.
    """

    tol: float
    max_iter: int
    hopeless: Callable[[np.ndarray], np.bool_] | None = None


@dataclass(frozen=True)
class Run:
    """Where an iteration ended. `centers` is clusters x terms, by Eq 5."""

    rule: Rule
    centers: np.ndarray
    n_iter: int
    converged: bool

    @cached_property
    def n_distinct(self) -> int:
        """The clusters left when merged ones count once."""
        return distinct_clusters(self.centers)


def iterate(
    rows: Rows, rule: Rule, start: list[np.ndarray], stop: Stop, row_lengths: np.ndarray | None
) -> Run:
    """Alternate from the degrees `start`. `row_lengths` undoes the rows' scaling in Eq 5."""
    n_clusters = start[0].shape[1]
    padded_weights = rows.padded(rows.count, n_clusters)
    weights = padded_weights[:, :n_clusters]
    prototypes = Prototypes(rows.padded(rows.n_terms, n_clusters), np.empty(n_clusters, rows.dtype))
    degrees: list[list[np.ndarray]] = [
        [np.asfortranarray(part[block], rows.dtype) for part in start] for block in rows.blocks
    ]
    longest = 1.0 if row_lengths is None else row_lengths.max()

    def weigh(number: int) -> np.ndarray:
        block = rows.blocks[number]
        found = rule.weights(degrees[number])
        totals = found.sum(axis=0)
        if row_lengths is not None:
            found *= (row_lengths[block, None] / longest).astype(rows.dtype)
        weights[block] = found
        return totals

    def update(number: int) -> tuple[float, np.ndarray]:
        old = degrees[number]
        degrees[number] = rule.degrees(rows.block_distances(rows.blocks[number], prototypes))
        change = max(np.abs(a - b).max() for a, b in zip(old, degrees[number], strict=True))
        return change, weigh(number)

    def centers() -> np.ndarray:
        scale = longest / np.sum(totals, axis=0, dtype=np.float64)
        return (prototypes.sums[:, :n_clusters] * scale).T

    numbers = range(len(rows.blocks))
    next_totals = tuple(map_threads(weigh, numbers))
    n_iter, converged = 0, False
    while n_iter < stop.max_iter and not converged:
        totals = next_totals
        rows.weighted_sums(padded_weights, prototypes)
        changes, next_totals = zip(*map_threads(update, numbers), strict=True)
        n_iter, converged = n_iter + 1, bool(max(changes) < stop.tol)
        if stop.hopeless and n_iter % 10 == 0 and stop.hopeless(centers()):
            break
    return Run(rule, centers(), n_iter, converged)
