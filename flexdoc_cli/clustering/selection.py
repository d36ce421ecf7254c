"""Choose the number of clusters by the fuzzy silhouette."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import inf, isnan, nan
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils import check_array

from flexdoc_cli.clustering.estimators import FuzzyCMeans
from flexdoc_cli.clustering.fitting import fit_fuzzy
from flexdoc_cli.clustering.problem import Problem
from flexdoc_cli.clustering.silhouette import unit_silhouette
from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.threads import map_threads, serial_blas

# Most iterations of a fit come after its silhouette has all but stopped changing.
_ROUGH_TOL = 0.02
_FINALISTS = 2
_FEW_CANDIDATES = 6


@dataclass(frozen=True)
class Trial:
    """One fit. `in_use` counts the clusters that are some document's strongest.

    `silhouette` is NaN with one cluster in use, and `fuzzifier` for a clusterer without one.
    """

    clusters: int
    fuzzifier: float
    silhouette: float
    distinct: int
    in_use: int


@dataclass(frozen=True)
class Choice:
    """The best fitted model, and every trial by rising number of clusters."""

    model: Any
    trials: list[Trial]


def choose_clusters(
    X: Any, estimators: Mapping[str, Any], candidates: Sequence[int], alpha: float = 1.0
) -> dict[str, Choice]:
    """Fit each estimator at each candidate `n_clusters`, and keep its best silhouette.

    An undefined silhouette ranks last and a tie goes to fewer clusters. With automatic settings,
    a fit whose clusters are all distinct comes before any in which some merged. Of many
    candidates, all are first fitted to a rough tolerance, and the leaders then to their own.
    """
    counts = sorted(set(map(int, candidates)))
    if not counts:
        raise FlexdocError("There is no number of clusters to choose from; give at least one.")
    search = _Search(
        check_array(X, accept_sparse="csr", dtype=np.float64), estimators, counts, alpha
    )
    with serial_blas():
        search.run(dict.fromkeys(counts, estimators), rough=len(counts) > _FEW_CANDIDATES)
        while unfinished := search.unfinished_leaders():
            search.run(unfinished, rough=False)
    return {
        name: Choice(
            search.models[name, search.ranking(name)[0]],
            [search.trials[name, count] for count in counts],
        )
        for name in estimators
    }


def degrees_of(model: Any, X: Any) -> np.ndarray:
    """Documents x clusters for a model fitted on X.

    A crisp clusterer's are one-hot, and all zero for a document that it calls noise (-1).
    """
    if hasattr(model, "memberships_"):
        return np.asarray(model.memberships_)
    if hasattr(model, "predict_proba"):
        return np.asarray(model.predict_proba(X))
    labels = np.asarray(model.labels_ if hasattr(model, "labels_") else model.predict(X))
    n_clusters = max(getattr(model, "n_clusters", None) or 1, labels.max() + 1)
    return (labels[:, None] == np.arange(n_clusters)).astype(float)


class _Search:
    """Trials by estimator name and number of clusters, and the models of those that are final."""

    def __init__(self, X: Any, estimators: Mapping[str, Any], counts: list[int], alpha: float):
        self.X, self.estimators, self.counts, self.alpha = X, estimators, counts, alpha
        self.problem = Problem(X, counts[-1])
        self.unit = self.problem.unit[self.problem.filled]
        self.trials: dict[tuple[str, int], Trial] = {}
        self.models: dict[tuple[str, int], Any] = {}

    def run(self, names: Mapping[int, Iterable[str]], rough: bool) -> None:
        """Fit the named estimators at each number of clusters, the slowest first."""
        map_threads(lambda count: self._fit(count, names[count], rough), sorted(names)[::-1])

    def ranking(self, name: str) -> list[int]:
        """The numbers of clusters, best first."""
        return sorted(self.counts, key=lambda c: _rank(self.estimators[name], self.trials[name, c]))

    def unfinished_leaders(self) -> dict[int, list[str]]:
        """The best trials that have only had a rough fit."""
        names: dict[int, list[str]] = {}
        for name in self.estimators:
            for count in self.ranking(name)[:_FINALISTS]:
                if (name, count) not in self.models:
                    names.setdefault(count, []).append(name)
        return names

    def _fit(self, count: int, names: Iterable[str], rough: bool) -> None:
        shared_fcm = cache(fit_fuzzy)
        for name in names:
            model = clone(self.estimators[name]).set_params(n_clusters=count)
            if isinstance(model, FuzzyCMeans):
                model.tol = max(model.tol, _ROUGH_TOL) if rough else model.tol
                fcm = shared_fcm if isinstance(model.init, str) else fit_fuzzy
                model.fit_problem(self.problem, fcm)
            else:
                model.fit(self.X)
            degrees = degrees_of(model, self.X)[self.problem.filled]
            self.trials[name, count] = _judge(model, self.unit, degrees, self.alpha)
            if not rough:  # Every candidate's model together would not fit in memory.
                self.models[name, count] = model


def _judge(model: Any, unit: Any, degrees: np.ndarray, alpha: float) -> Trial:
    in_use = len(np.unique(degrees.argmax(axis=1)))
    return Trial(
        clusters=model.n_clusters,
        fuzzifier=getattr(model, "fuzzifier_", nan),
        silhouette=unit_silhouette(unit, degrees, alpha),
        distinct=getattr(model, "n_distinct_", in_use),
        in_use=in_use,
    )


def _rank(model: Any, trial: Trial) -> tuple[bool, float, int]:
    automatic = isinstance(model, FuzzyCMeans) and model.is_automatic()
    failed = automatic and trial.distinct < trial.clusters
    return failed, inf if isnan(trial.silhouette) else -trial.silhouette, trial.clusters
