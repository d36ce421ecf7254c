"""Many lists of numbers in two arrays."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class Sequences:
    """Lists of numbers laid end to end: list i is `items[bounds[i]:bounds[i + 1]]`."""

    items: np.ndarray
    bounds: np.ndarray

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def owners(self) -> np.ndarray:
        """For each item, the list that it is in."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.bounds))

    def expand(self, parts: "Sequences") -> "Sequences":
        """The same lists with each item i replaced by list i of `parts`."""
        sizes = np.diff(parts.bounds)[self.items]
        bounds = np.concatenate([[0], np.cumsum(sizes)])[self.bounds]
        return Sequences(parts.items[ranges(parts.bounds[self.items], sizes)], bounds)

    def joined(self, names: list[str]) -> list[str]:
        """Each list, none of them empty, as its items' names with spaces between them."""
        parts = np.full((len(self.items), 2), " ", object)
        parts[:, 0] = [names[item] for item in self.items.tolist()]
        parts[self.bounds[1:] - 1, 1] = "\n"
        return "".join(parts.ravel().tolist()).split("\n")[:-1]

    def as_rows(self, n_columns: int) -> sparse.csr_matrix:
        """A row for each list, with an entry 1 for each item; repeats are not added up."""
        entries = np.ones(len(self.items), np.int32), self.items, self.bounds
        return sparse.csr_matrix(entries, shape=(len(self), n_columns))


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """`arange(start, start + size)` for each start and size, joined."""
    return np.repeat(starts + sizes - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
