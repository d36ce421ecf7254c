"""The five classifiers beside WEKA, and KMF beside the same from scikit-learn's parts."""

import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.svm import SVC

from benchmarks import weka
from benchmarks.commands import measure_command
from benchmarks.speed.harness import Case, Measurement, Turn, timed
from flexdoc_cli import KMeansFeatureSelector, make_classifier
from flexdoc_cli.corpus.catalogue import load_collection
from flexdoc_cli.evaluation.folds import half_splits, weka_folds
from flexdoc_cli.features.baselines import chi_square
from flexdoc_cli.report.arff import write_arff
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.counting import count_terms
from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.threads import map_threads

N_ROWS, N_TERMS = 2000, 300
N_CENTROIDS, TERMS_PER_CENTROID = 4, 50


def _newsgroups(n_classes: int) -> tuple[sparse.csr_matrix, np.ndarray]:
    """Random articles of the first groups, as counts of the best terms by chi-square."""
    collection = load_collection("20newsgroups-all")
    _, y = np.unique(collection.classes, return_inverse=True)
    rows = np.random.default_rng(0).choice(np.flatnonzero(y < n_classes), N_ROWS, replace=False)
    X = count_terms([collection.texts[row] for row in rows], Analyzer(), min_df=2).matrix
    return X[:, chi_square(X, y[rows], 0)[:N_TERMS]], y[rows]


def _our_folds(names: Sequence[str], n_classes: int, folder: Path) -> Turn:
    X, y = _newsgroups(n_classes)

    def predict(fold: tuple[np.ndarray, np.ndarray]) -> list[np.ndarray]:
        train, test = fold
        return [make_classifier(name).fit(X[train], y[train]).predict(X[test]) for name in names]

    return lambda: Measurement(timed(lambda: map_threads(predict, weka_folds(y)))[0])


def _weka_folds(names: Sequence[str], n_classes: int, folder: Path) -> Turn:
    if not weka.is_installed():
        raise SystemExit(f"this case {weka.MISSING}")
    X, y = _newsgroups(n_classes)
    path = folder / "articles.arff"
    write_arff(path, "articles", X, [f"t{column}" for column in range(N_TERMS)], y.tolist())

    def turn() -> Measurement:
        # With -p, WEKA does only the ten folds, and fits no eleventh model to print.
        costs = [measure_command(weka.command(name, "-t", path, "-p", 0)) for name in names]
        seconds, peaks = zip(*costs, strict=True)
        return Measurement(sum(seconds), max(peaks))

    return turn


def _our_terms(X: sparse.csr_matrix, y: np.ndarray, metric: str) -> np.ndarray:
    selector = KMeansFeatureSelector(N_CENTROIDS, TERMS_PER_CENTROID, metric)
    return selector.fit(X, y).get_support(indices=True)


def _peer_terms(X: sparse.csr_matrix, y: np.ndarray, metric: str) -> np.ndarray:
    rows = unit_rows(X) if metric == "cosine" else X
    k_means = KMeans(N_CENTROIDS, init="random", n_init=1, random_state=0)
    centroids = np.vstack([k_means.fit(rows[y == code]).cluster_centers_ for code in np.unique(y)])
    return np.unique(np.argpartition(-centroids, TERMS_PER_CENTROID)[:, :TERMS_PER_CENTROID])


def _kmf(ours: bool, folder: Path) -> Turn:
    """Both selections of the paper's table, each with its three classifiers, on a half split."""
    collection = load_collection("farm-ads")
    X = sparse.csr_matrix(collection.matrix, dtype=float)
    _, y = np.unique(collection.classes, return_inverse=True)
    [(train, test)] = half_splits(y, 1)
    if ours:
        select, models = _our_terms, [make_classifier(name) for name in ("nc", "knn", "svm")]
    else:
        warnings.filterwarnings("ignore", "self.within_class_std_dev_")
        select = _peer_terms
        models = [NearestCentroid(), KNeighborsClassifier(n_jobs=-1), SVC(kernel="linear")]

    def work() -> None:
        for metric in ("euclidean", "cosine"):
            chosen = X[:, select(X[train], y[train], metric)]
            for model in models:
                model.fit(chosen[train], y[train]).predict(chosen[test])

    return lambda: Measurement(timed(work)[0])


def _weka_case(label: str, names: Sequence[str], n_classes: int, target: float) -> Case:
    return Case(
        f"weka-{label}-{n_classes}",
        f"Ten folds of {label}, {N_ROWS:,} x {N_TERMS}, {n_classes} classes",
        partial(_our_folds, names, n_classes),
        partial(_weka_folds, names, n_classes),
        "WEKA, with Java's start",
        target,
        rounds=1,
        warm_peer=False,
    )


CASES = [
    *(_weka_case("all-five", list(weka.SCHEMES), n_classes, 10) for n_classes in (5, 20)),
    *(_weka_case(name, [name], 5, 2) for name in weka.SCHEMES),
    Case(
        "kmf",
        "KMF and its three classifiers, Farm-ads",
        partial(_kmf, True),
        partial(_kmf, False),
        "scikit-learn's parts",
        2,
        rounds=3,
    ),
]
