"""Agglomerative clustering of parts, and how good each cut of its tree is."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from flexdoc_cli.clustering.silhouette import unit_silhouette
from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.topics.rows import consecutive, indicator, places_among
from flexdoc_cli.topics.space import Space, directions

_SILHOUETTE_ROWS = 2000
_SILHOUETTE_DIMENSIONS = 8  # besides two a group; more would blur even clear groups


@dataclass(frozen=True)
class PartTree:
    """Parts of a space's rows, joined two at a time."""

    space: Space
    part_of: np.ndarray  # for each row
    cuts: np.ndarray  # row k - 1 has each part's group when there are k groups

    @classmethod
    def of(cls, space: Space, part_of: np.ndarray, size_power: float) -> "PartTree":
        part_of = consecutive(part_of)
        sums = indicator(part_of, part_of.max() + 1).T @ space.points
        return cls(space, part_of, agglomerate(sums, np.bincount(part_of), size_power))

    def groups(self, n_groups: int) -> np.ndarray:
        """Each row's group."""
        return self._cut(n_groups)[self.part_of]

    def modularity(self, most: int, resolution: float) -> np.ndarray:
        """For 1 to `most` groups: the share of link weight within them, less that by chance.

        Newman and Girvan (2004), with the resolution of Reichardt and Bornholdt (2006).
        """
        links = self._links
        gains = links - resolution * np.outer(links.sum(axis=1), links.sum(axis=0))
        cuts = map(self._cut, range(1, most + 1))
        return np.array([gains.sum(where=cut[:, None] == cut) for cut in cuts])

    def largest_shares(self, most: int) -> np.ndarray:
        """For 1 to `most` groups: the largest one's share of the rows."""
        shares = np.bincount(self.part_of) / len(self.part_of)
        return np.array([np.bincount(self._cut(n), shares).max() for n in range(1, most + 1)])

    def silhouette(self, n_groups: int) -> float:
        """Of the first rows, which are a random sample; 0 for one group."""
        width = 2 * n_groups + _SILHOUETTE_DIMENSIONS
        points = directions(self.space.points[:_SILHOUETTE_ROWS, :width])
        members = np.eye(n_groups)[self._cut(n_groups)[self.part_of[:_SILHOUETTE_ROWS]]]
        return float(np.nan_to_num(unit_silhouette(points, members, alpha=0)))

    @cached_property
    def _links(self) -> np.ndarray:
        """Parts x parts: the shares of the graph's weight."""
        parts = indicator(self.part_of, len(self.cuts))
        links = (parts.T.tocsr() @ self.space.graph @ parts).toarray()
        return links / max(links.sum(), 1e-9)

    def _cut(self, n_groups: int) -> np.ndarray:
        return self.cuts[min(n_groups, len(self.cuts)) - 1]


def agglomerate(sums: np.ndarray, sizes: np.ndarray, size_power: float) -> np.ndarray:
    """Row k - 1 has each part's group when k are left, with groups in the order of their parts.

    The cost of a join is the centres' cosine distance, times Ward's weight to `size_power`.
    """
    sums, sizes, n_parts = sums.copy(), sizes.astype(float), len(sizes)
    centers, is_left = unit_rows(sums), np.ones(n_parts, bool)

    def costs_of(part: int) -> np.ndarray:
        weight = (sizes * sizes[part] / (sizes + sizes[part])) ** size_power
        row = (1 - centers @ centers[part]) * weight
        row[~is_left] = row[part] = np.inf
        return row

    costs = np.array([costs_of(part) for part in range(n_parts)])
    cuts, groups = np.zeros((n_parts, n_parts), np.int32), np.arange(n_parts)
    for n_left in range(n_parts, 1, -1):
        cuts[n_left - 1] = places_among(is_left)[groups]
        kept, gone = sorted(divmod(int(costs.argmin()), n_parts))
        sums[kept] += sums[gone]
        sizes[kept] += sizes[gone]
        centers[kept], is_left[gone] = unit_rows(sums[[kept]]), False
        groups[groups == gone] = kept
        costs[gone] = costs[:, gone] = np.inf
        costs[kept] = costs[:, kept] = costs_of(kept)
    return cuts
