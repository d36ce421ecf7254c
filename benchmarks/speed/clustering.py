"""One iteration, and choosing the number of clusters."""

import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_samples

from benchmarks.speed.harness import Case, Measurement, Turn, timed
from benchmarks.speed.inputs import unit_tfidf
from flexdoc_cli.clustering.estimators import FuzzyCMeans, PossibilisticCMeans
from flexdoc_cli.clustering.selection import choose_clusters

CLUSTERS = 20
FUZZIFIER = 1.02
ITERATIONS = 20
CANDIDATES = range(2, 44)


def _one_iteration(fit: Callable[[int], int]) -> Turn:
    """`fit` takes a limit and returns the iterations run. Two fits' difference drops the set-up."""
    warnings.simplefilter("ignore")  # Stopping before convergence is the point.

    def turn() -> Measurement:
        short, few = timed(lambda: fit(1))
        long, many = timed(lambda: fit(1 + ITERATIONS))
        return Measurement((long - short) / (many - few))

    return turn


def _single_precision(name: str) -> tuple[Any, np.ndarray]:
    # flexdoc iterates in single precision, so KMeans gets that advantage too.
    X = unit_tfidf(name).astype(np.float32)
    return X, X[np.random.default_rng(0).choice(X.shape[0], CLUSTERS, replace=False)].toarray()


def _fcm(name: str, folder: Path) -> Turn:
    X, start = _single_precision(name)
    model = FuzzyCMeans(CLUSTERS, fuzzifier=FUZZIFIER, init=start)
    return _one_iteration(lambda limit: model.set_params(max_iter=limit).fit(X).n_iter_)


def _pcm(name: str, folder: Path) -> Turn:
    X, start = _single_precision(name)
    # From a converged FCM, so that the FCM which PCM runs first adds no iterations of its own.
    fcm = FuzzyCMeans(CLUSTERS, fuzzifier=FUZZIFIER, init=start, tol=5e-5, max_iter=2000).fit(X)
    model = PossibilisticCMeans(
        CLUSTERS, fuzzifier=FUZZIFIER, gamma_scale=1, init=fcm.cluster_centers_
    )
    return _one_iteration(lambda limit: model.set_params(max_iter=limit).fit(X).n_iter_)


def _k_means(name: str, folder: Path) -> Turn:
    X, start = _single_precision(name)
    model = KMeans(CLUSTERS, init=start, n_init=1, tol=0)
    return _one_iteration(lambda limit: model.set_params(max_iter=limit).fit(X).n_iter_)


def _scikit_fuzzy(name: str, folder: Path) -> Turn:
    from skfuzzy import cmeans

    columns = unit_tfidf(name).toarray().T
    return _one_iteration(lambda limit: cmeans(columns, CLUSTERS, FUZZIFIER, 0, limit, seed=0)[5])


def _choose(folder: Path) -> Turn:
    X = unit_tfidf("reuters")

    def work() -> float:
        choice = choose_clusters(X, {"fcm": FuzzyCMeans()}, CANDIDATES)["fcm"]
        return next(t.silhouette for t in choice.trials if t.clusters == choice.model.n_clusters)

    return partial(_scored, work)


def _plain_loop(folder: Path) -> Turn:
    X = unit_tfidf("reuters")
    warnings.simplefilter("ignore")

    def silhouette(n_clusters: int) -> float:
        model = FuzzyCMeans(n_clusters).fit(X)
        second, first = np.sort(model.memberships_)[:, -2:].T
        widths = silhouette_samples(X, model.labels_, metric="cosine")
        return np.average(widths, weights=first - second)

    return partial(_scored, lambda: max(map(silhouette, CANDIDATES)))


def _scored(work: Callable[[], float]) -> Measurement:
    seconds, score = timed(work)
    return Measurement(seconds, score=score)


CASES = [
    *(
        Case(
            f"iteration-{method.lower()}-{suffix}",
            f"One {method} iteration, {title}, {CLUSTERS} clusters",
            partial(ours, name),
            partial(peer, name),
            peer_name,
            target,
            rounds=rounds,
        )
        for suffix, name, title, peer, peer_name, target, rounds in [
            ("large", "20newsgroups-all", "20 Newsgroups", _k_means, "KMeans", 2, 5),
            ("small", "wap", "WAP", _k_means, "KMeans", None, 5),
            ("skfuzzy", "wap", "WAP", _scikit_fuzzy, "scikit-fuzzy", 40, 3),
        ]
        for method, ours in [("FCM", _fcm), ("PCM", _pcm)]
    ),
    Case(
        "choose-c",
        "Choosing c over 2..43, Reuters",
        _choose,
        _plain_loop,
        "A loop of our fits with scikit-learn's silhouette",
        target=3,
        score_name="silhouette",
        rounds=3,
        warm_peer=False,
    ),
]
