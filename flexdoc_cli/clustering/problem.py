"""One matrix, with the work that every fit on it can share."""

from collections.abc import Callable, Hashable
from threading import RLock
from typing import Any

import numpy as np
from scipy import sparse

from flexdoc_cli.clustering.equations import dissimilarities
from flexdoc_cli.clustering.fuzzifier import fuzzifiers_to_try, merging_spectrum
from flexdoc_cli.clustering.rows import Rows, lay_out
from flexdoc_cli.text.weighting import unit_rows

# Single precision is twice as fast, but cannot resolve a change of degree much below this.
_FINEST_SINGLE_TOL = 1e-5


class Problem:
    """Validated documents x terms, to be split into at most `most_clusters` clusters."""

    def __init__(self, X: Any, most_clusters: int) -> None:
        self.unit = unit_rows(X)
        products = self.unit.multiply(X) if sparse.issparse(X) else self.unit * X
        lengths = np.asarray(products.sum(axis=1)).ravel()
        self.filled = lengths > 0
        self.row_lengths = lengths[self.filled]
        self.n_filled = len(self.row_lengths)
        self.most_clusters = most_clusters
        self._known: dict[Hashable, Any] = {}
        self._lock = RLock()

    def rows(self, tol: float = _FINEST_SINGLE_TOL) -> Rows:
        """The non-empty rows, in the precision that `tol` calls for."""
        dtype = np.float32 if tol >= _FINEST_SINGLE_TOL else np.float64
        return self.once(
            dtype,
            lambda: lay_out(self.unit if self.filled.all() else self.unit[self.filled], dtype),
        )

    def fuzzifiers(self, n_clusters: int) -> list[float]:
        """The values that fuzzifier="auto" tries, in order."""
        spectrum = self.once(
            "spectrum",
            lambda: merging_spectrum(self.rows().unit, self.most_clusters - 1),
        )
        return fuzzifiers_to_try(spectrum[: n_clusters - 1])

    def once(self, key: Hashable, compute: Callable[[], Any]) -> Any:
        """The result of `compute`, which only the first caller with this key pays for."""
        with self._lock:
            if key not in self._known:
                self._known[key] = compute()
            return self._known[key]


def center_distances(unit: Any, centers: np.ndarray) -> np.ndarray:
    """Eq 1 and 2 in double precision, for the degrees that are reported. Empty rows get 1."""
    return dissimilarities(np.asfortranarray(unit @ unit_rows(centers).T))
