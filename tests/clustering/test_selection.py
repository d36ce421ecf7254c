"""The fuzzy silhouette, and choosing the number of clusters by it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.cluster import DBSCAN, KMeans
from sklearn.metrics import silhouette_samples
from sklearn.mixture import GaussianMixture

from flexdoc_cli import FlexdocError, FuzzyCMeans, PossibilisticCMeans, fuzzy_silhouette
from flexdoc_cli.clustering.selection import choose_clusters, degrees_of
from tests.clustering.samples import small_dense, subjects


def test_silhouette_by_hand():
    # Dissimilarities 0.2, 1 and 0.4 give silhouettes 0.8, 0.5 and, alone in its cluster, 0.
    X = np.array([[1, 0], [4, 3], [0, 2]])
    degrees = np.array([[0.9, 0.1], [0.6, 0.4], [0.2, 0.8]])
    assert fuzzy_silhouette(X, degrees) == pytest.approx((0.8 * 0.8 + 0.2 * 0.5) / 1.6)
    assert fuzzy_silhouette(X, degrees, alpha=0) == pytest.approx(1.3 / 3)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("layout", [np.array, sparse.coo_matrix])
def test_silhouette_agrees_with_scikit_learn(seed, layout):
    random = np.random.default_rng(seed)
    X, alpha = random.normal(size=(25, 6)), random.uniform(0, 2)
    degrees = random.dirichlet(np.ones(2 + 2 * seed), size=25)
    second, first = np.sort(degrees)[:, -2:].T
    widths = silhouette_samples(X, degrees.argmax(axis=1), metric="cosine")
    expected = np.average(widths, weights=(first - second) ** alpha)
    assert fuzzy_silhouette(layout(X), degrees, alpha) == pytest.approx(expected)
    with_empty = layout(np.vstack([X, np.zeros(6)])), np.vstack([degrees, degrees[0]])
    assert fuzzy_silhouette(*with_empty, alpha) == pytest.approx(expected)


def test_silhouette_at_its_edges():
    assert np.isnan(fuzzy_silhouette(np.eye(3), [[0.6, 0.4]] * 3))
    assert fuzzy_silhouette(np.ones((4, 3)), np.eye(2)[[0, 0, 1, 1]]) == 0
    with pytest.raises(FlexdocError, match=r"\(2, 3\).* 3 documents"):
        fuzzy_silhouette(np.eye(3), np.ones((2, 3)))


@pytest.mark.parametrize("candidates", [range(2, 7), range(2, 12)])
def test_the_choice_is_the_plain_fit_with_the_best_silhouette(candidates):
    X, _ = subjects(n_subjects=5)
    estimators = {"fcm": FuzzyCMeans(), "pcm": PossibilisticCMeans(), "k": KMeans(random_state=0)}
    choices = choose_clusters(X, estimators, candidates)
    assert choices["fcm"].model.n_clusters == 5
    for name, choice in choices.items():
        best = max(choice.trials, key=lambda trial: trial.silhouette)
        plain = degrees_of(clone(estimators[name]).set_params(n_clusters=best.clusters).fit(X), X)
        assert [trial.clusters for trial in choice.trials] == list(candidates)
        assert_array_equal(degrees_of(choice.model, X), plain)
        assert best.silhouette == pytest.approx(fuzzy_silhouette(X, plain))


@pytest.mark.filterwarnings("error")
def test_merged_clusters_are_in_the_trials_and_one_cluster_ranks_last():
    choice = choose_clusters(subjects()[0], {"fcm": FuzzyCMeans(fuzzifier=2.5)}, [1, 4])["fcm"]
    assert choice.model.n_clusters == 4
    assert np.isnan(choice.trials[0].silhouette)
    assert (choice.trials[1].distinct, choice.trials[1].fuzzifier) == (1, 2.5)


def test_degrees_of_other_clusterers():
    X = np.array([[0.0], [0.1], [9]])
    assert_array_equal(degrees_of(DBSCAN(min_samples=2).fit(X), X), [[1], [1], [0]])
    assert_array_equal(degrees_of(DBSCAN().fit(X), X), [[0], [0], [0]])
    X = small_dense()
    mixture = GaussianMixture(2, random_state=0).fit(X)
    assert_allclose(degrees_of(mixture, X), mixture.predict_proba(X))
