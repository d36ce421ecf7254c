import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from flexdoc_cli import FlexdocError, KMeansFeatureSelector, make_classifier
from flexdoc_cli.threads import thread_limit

each_metric = pytest.mark.parametrize("metric", ["euclidean", "cosine"])


@parametrize_with_checks([KMeansFeatureSelector()])
def test_estimator_checks(estimator, check, monkeypatch):
    # Without it scikit-learn skips its array API check.
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")
    check(estimator)


def ranked(selector):
    return [terms.tolist() for terms in selector.ranked_terms_]


def test_union_of_the_heaviest_terms_by_hand():
    X = [[4, 1, 0, 2, 0], [2, 1, 0, 2, 0], [0, 0, 1, 3, 5]]
    selector = KMeansFeatureSelector(1, 2).fit(X, ["a", "a", "b"])
    assert selector.centroids_.tolist() == [[3, 1, 0, 2, 0], [0, 0, 1, 3, 5]]
    assert ranked(selector) == [[0, 3], [4, 3]]
    assert selector.get_support(indices=True).tolist() == [0, 3, 4]


@each_metric
def test_few_documents_and_few_terms(metric):
    X = [[1, 2, 0, 0]] * 5 + [[0, 0, 3, 0], [0, 0, 0, 0]]
    selector = KMeansFeatureSelector(3, 50, metric).fit(X, ["copies"] * 5 + ["one", "void"])
    assert selector.centroid_classes_.tolist() == ["copies", "one", "void"]
    assert ranked(selector) == [[1, 0], [2], []]
    assert selector.get_support().tolist() == [True, True, True, False]


def test_a_tie_goes_to_the_more_frequent_term_then_the_earlier():
    selector = KMeansFeatureSelector(1, 2).fit([[1, 1, 1], [0, 0, 1]], [0, 1])
    assert ranked(selector)[0] == [2, 0]


@each_metric
def test_each_centroid_is_the_mean_of_the_rows_nearest_to_it(metric):
    X, y = load_digits(n_class=3, return_X_y=True)
    X *= np.random.default_rng(0).uniform(1, 3, (len(X), 1))
    selector = KMeansFeatureSelector(4, 5, metric).fit(X, y)
    for code in range(3):
        rows, centroids = X[y == code], selector.centroids_[selector.centroid_classes_ == code]
        nearest = cdist(rows, centroids, metric).argmin(axis=1)
        np.testing.assert_allclose(centroids, [rows[nearest == at].mean(axis=0) for at in range(4)])


def test_only_the_seed_changes_the_result():
    X, y = load_digits(return_X_y=True)
    with thread_limit(1):
        expected = KMeansFeatureSelector().fit(X, y).centroids_
    assert np.array_equal(KMeansFeatureSelector().fit(sparse.csc_array(X), y).centroids_, expected)
    assert not np.array_equal(KMeansFeatureSelector(random_state=1).fit(X, y).centroids_, expected)


def test_in_a_pipeline_it_removes_noise():
    y = np.arange(120) % 3
    noise = np.random.default_rng(0).random((120, 2000)) < 0.03
    X = sparse.csr_matrix(np.hstack([noise, np.eye(3)[y]]))
    pipeline = make_pipeline(KMeansFeatureSelector(1, 2), make_classifier("knn"))
    assert cross_val_score(pipeline, X, y).mean() == 1
    assert cross_val_score(make_classifier("knn"), X, y).mean() < 0.8


@pytest.mark.parametrize("wrong", [{"n_centroids": 0}, {"n_terms": 1.5}, {"metric": "l1"}])
def test_refusals_name_the_parameter(wrong):
    with pytest.raises(FlexdocError, match=next(iter(wrong))):
        KMeansFeatureSelector(**wrong).fit([[1], [2]], [0, 1])
