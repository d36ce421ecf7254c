"""What holds for all classifiers."""

import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import load_digits
from sklearn.utils.estimator_checks import parametrize_with_checks

from flexdoc_cli import FlexdocError, make_classifier
from flexdoc_cli.classifiers import kernels
from flexdoc_cli.classifiers.registry import CLASSIFIERS
from flexdoc_cli.threads import thread_limit

each_classifier = pytest.mark.parametrize("name", CLASSIFIERS)


@parametrize_with_checks([make_classifier(name) for name in CLASSIFIERS])
def test_estimator_checks(estimator, check, monkeypatch):
    # Without it scikit-learn skips its array API check.
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")
    check(estimator)


@each_classifier
def test_storage_and_threads_change_nothing(name):
    X, y = load_digits(return_X_y=True)
    with thread_limit(1):
        expected = make_classifier(name).fit(X[:200], y[:200]).predict(X)
    # Every value stored as two halves, zeros too, from the last column to the first.
    indices = np.tile(np.arange(64)[::-1], 2 * len(X))
    halves = np.tile(X[:, ::-1] / 2, 2).ravel()
    untidy = sparse.csr_matrix((halves, indices, np.arange(len(X) + 1) * 128))
    found = make_classifier(name).fit(untidy[:200], y[:200]).predict(untidy)
    assert found.tolist() == expected.tolist()
    assert untidy.nnz == 2 * X.size
    assert np.mean(found == y) > 0.6


@each_classifier
def test_one_training_row(name):
    model = make_classifier(name).fit([[1, 2]], ["only"])
    assert model.predict([[0, 0], [5, 1]]).tolist() == ["only", "only"]


@each_classifier
def test_only_empty_rows_give_the_larger_class(name):
    model = make_classifier(name).fit(np.zeros((4, 3)), ["01", "01", "1", "01"])
    assert model.predict(np.zeros((1, 3))).tolist() == ["01"]


@each_classifier
def test_memory_does_not_grow_with_the_square_of_the_rows(name, monkeypatch):
    monkeypatch.setattr(kernels, "CACHED_VALUES", 2**18)
    n_rows = 6000
    y = np.arange(n_rows) % 3
    own_term = sparse.csr_matrix((np.ones(n_rows), (np.arange(n_rows), y)))
    X = sparse.hstack([own_term, sparse.random(n_rows, 200, 0.005, random_state=0)]).tocsr()
    model = make_classifier(name)
    model.fit(X[:30], y[:30]).predict(X[:30])
    tracemalloc.start()
    try:
        accuracy = model.fit(X, y).score(X, y)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert accuracy > 0.9
    assert peak < n_rows**2 / 2


@pytest.mark.parametrize("name", ["nb", "nb-multinomial", "j48", "ibk", "smo"])
@pytest.mark.parametrize("declared", [["a", "b"], ["b", "a"]])
def test_a_tie_goes_to_the_class_declared_first(name, declared):
    model = make_classifier(name, classes=declared).fit([[1], [1]], ["a", "b"])
    assert model.predict([[1]]).tolist() == declared[:1]


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("j84", {}, "did you mean 'j48'"),
        ("nc", {"metric": "cosin"}, "did you mean 'cosine'"),
        ("knn", {"n_neighbors": 0}, "n_neighbors=0"),
        ("ibk", {"n_neighbors": 2.5}, "n_neighbors=2.5"),
        ("svm", {"kernel": "poly"}, "choose from 'linear', 'rbf'"),
        ("smo", {"C": 0}, "C=0"),
        ("j48", {"classes": ["a"]}, r"\['b'\]; add them"),
        ("nb", {"classes": ["a", "b", "a"]}, "twice"),
        ("nb-multinomial", {}, "Negative values"),
    ],
)
def test_refusals_name_the_cause(name, parameters, message):
    with pytest.raises(FlexdocError, match=message):
        make_classifier(name, **parameters).fit([[1], [-1]], ["a", "b"])
