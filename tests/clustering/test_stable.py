"""The automatic fuzzifier and gamma keep clusters apart, on made and on real collections."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import normalized_mutual_info_score
from sklearn.preprocessing import normalize

from flexdoc_cli import FuzzyCMeans, PossibilisticCMeans, PossibilisticFuzzyCMeans
from flexdoc_cli.clustering.fuzzifier import merging_spectrum
from flexdoc_cli.clustering.selection import choose_clusters
from flexdoc_cli.corpus.catalogue import load_collection
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.counting import count_terms
from flexdoc_cli.text.weighting import tfidf
from tests.clustering.samples import subjects

ESTIMATORS = {
    "fcm": FuzzyCMeans(),
    "pcm": PossibilisticCMeans(),
    "pfcm": PossibilisticFuzzyCMeans(),
}
pytestmark = pytest.mark.filterwarnings("ignore::flexdoc_cli.errors.FlexdocWarning")


def weights_and_classes(name):
    collection = load_collection(name)
    if collection.texts is not None:
        counts = count_terms(collection.texts, Analyzer(stemmer="porter"), min_df=2).matrix
        return tfidf(counts), collection.classes
    return collection.matrix if collection.weighted else tfidf(
        collection.matrix
    ), collection.classes


@pytest.mark.parametrize(("n_documents", "n_terms"), [(20, 200), (80, 200), (200, 80), (200, 16)])
def test_the_spectrum_is_that_of_the_explicit_operator(n_documents, n_terms):
    unit = normalize(subjects(n_documents, n_terms=n_terms, length=8)[0])
    X = unit.toarray()
    length = np.linalg.norm(X.sum(axis=0))
    mean = X.sum(axis=0) / length
    across = X - np.outer(X @ mean, mean)
    expected = np.linalg.eigvalsh(across.T @ (across / (1 - X @ mean)[:, None]) / length)
    assert_allclose(merging_spectrum(unit, 5), expected[::-1][:5], rtol=1e-3)


def test_the_largest_eigenvalue_says_where_clusters_merge():
    X, _ = subjects()
    (largest,) = merging_spectrum(normalize(X), 1)
    for share, distinct in [(0.8, 2), (1.2, 1)]:
        model = FuzzyCMeans(2, fuzzifier=1 + share * largest / (1 - largest), init="random", tol=0)
        assert model.fit(X).n_distinct_ == distinct


@pytest.mark.parametrize("n_clusters", [2, 5, 9, 30])
@pytest.mark.parametrize("on_subject", [0, 0.5])
def test_clusters_stay_distinct_whatever_the_true_number(n_clusters, on_subject):
    X, _ = subjects(400, n_terms=400, on_subject=on_subject)
    for choice in choose_clusters(X, ESTIMATORS, [n_clusters]).values():
        assert choice.model.n_distinct_ == n_clusters


def test_automatic_gamma_parts_what_eq_9_merges_and_prototypes_still_move():
    X, _ = weights_and_classes("demo")
    printed = PossibilisticCMeans(6, fuzzifier=1.12, gamma_scale=1).fit(X)
    stable = PossibilisticCMeans(6, fuzzifier=1.12).fit(X)
    assert printed.n_distinct_ < stable.n_distinct_ == 6
    assert (stable.gamma_ <= printed.gamma_).all()
    weights = stable.memberships_**1.12
    means = weights.T @ normalize(X) / weights.sum(axis=0)[:, None]
    assert_allclose(stable.cluster_centers_, means, atol=1e-3)


@pytest.mark.parametrize(
    "name", ["opinosis", "opinosis-pretext", "20newsgroups", "wap", "hitech", "nsf", "webkb"]
)
def test_public_collections_keep_distinct_and_fuzzy_clusters(corpora, name):
    X, classes = weights_and_classes(name)
    choices = choose_clusters(X, ESTIMATORS, [2, len(set(classes))])
    assert all(t.distinct == t.clusters for choice in choices.values() for t in choice.trials)
    largest = choices["fcm"].model.memberships_.max(axis=1).mean()
    assert 1 / choices["fcm"].model.n_clusters + 0.1 < largest < 0.98


def test_reuters_under_the_stable_and_the_printed_settings(corpora):
    X, classes = weights_and_classes("reuters")
    choices = choose_clusters(X, ESTIMATORS, range(2, 44))
    for name, least in [("fcm", 0.50), ("pcm", 0.45), ("pfcm", 0.50)]:
        assert all(trial.distinct == trial.clusters for trial in choices[name].trials)
        assert normalized_mutual_info_score(classes, choices[name].model.labels_) >= least
    printed = FuzzyCMeans(43, fuzzifier=2.5, scale_rows=False, init="random", tol=0.01, n_init=5)
    assert printed.fit(X).n_distinct_ < 15
