"""Choose the number of clusters by the fuzzy silhouette."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import inf, isnan, nan
from threading import Lock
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
    """The best fitted model, and every trial in the order of the candidates."""

    model: Any
    trials: list[Trial]


def choose_clusters(
    X: Any, estimators: Mapping[str, Any], candidates: Sequence[int], alpha: float = 1.0
) -> dict[str, Choice]:
    """Fit each estimator at each candidate `n_clusters`, and keep its best silhouette.

    An undefined silhouette ranks last and a tie goes to fewer clusters. With automatic settings,
    a fit whose clusters are all distinct comes before any in which some merged.
    """
    if not len(candidates):
        raise FlexdocError("There is no number of clusters to choose from; give at least one.")
    X = check_array(X, accept_sparse="csr", dtype=np.float64)
    problem = Problem(X, max(candidates))
    unit = problem.unit[problem.filled]
    # Only the best model so far is kept: all of them together would not fit in memory.
    best: dict[str, tuple[tuple[bool, float, int], Any]] = {}
    lock = Lock()

    def try_all(n_clusters: int) -> dict[str, Trial]:
        shared_fcm = cache(fit_fuzzy)
        trials = {}
        for name, estimator in estimators.items():
            model = clone(estimator).set_params(n_clusters=n_clusters)
            if isinstance(model, FuzzyCMeans):
                model.fit_problem(problem, shared_fcm if isinstance(model.init, str) else fit_fuzzy)
            else:
                model.fit(X)
            trials[name] = _judge(model, unit, degrees_of(model, X)[problem.filled], alpha)
            rank = _rank(model, trials[name])
            with lock:
                if name not in best or rank > best[name][0]:
                    best[name] = rank, model
        return trials

    with serial_blas():
        found = map_threads(try_all, map(int, candidates))
    return {name: Choice(best[name][1], [trials[name] for trials in found]) for name in estimators}


def degrees_of(model: Any, X: Any) -> np.ndarray:
    """Documents x clusters for a model fitted on X; one-hot for a crisp clusterer."""
    if hasattr(model, "memberships_"):
        return np.asarray(model.memberships_)
    labels = np.asarray(model.labels_ if hasattr(model, "labels_") else model.predict(X))
    return (labels[:, None] == np.arange(max(model.n_clusters, labels.max() + 1))).astype(float)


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
    return not failed, -inf if isnan(trial.silhouette) else trial.silhouette, -trial.clusters
