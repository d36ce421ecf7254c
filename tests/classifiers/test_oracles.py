"""The classifiers against hand-worked values, plain NumPy and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from flexdoc_cli import make_classifier
from flexdoc_cli.classifiers import kernels
from flexdoc_cli.classifiers.tree import LEAF
from flexdoc_cli.errors import FlexdocWarning


@pytest.fixture(scope="module")
def digits():
    """Training rows, their classes and test rows, with weights that leave no ties."""
    X, y = load_digits(return_X_y=True)
    X = X * np.random.default_rng(0).uniform(0.01, 0.2, X.shape)
    return X[:400], y[:400], X[400:1000]


def test_naive_bayes_by_hand():
    model = make_classifier("nb", classes=[0, 1, 2]).fit([[0], [1], [5], [6]], [0, 0, 1, 1])
    # The step is 6 / 3, and halves round to even: 0, 0, 4, 6.
    assert model.precisions_.tolist() == [2]
    assert model.means_.ravel().tolist() == [0, 5, 0]
    assert model.deviations_.ravel() == pytest.approx([1 / 3, 1, 1 / 3])
    assert model.priors_ == pytest.approx([3 / 7, 3 / 7, 1 / 7])


def test_multinomial_by_hand():
    model = make_classifier("nb-multinomial").fit([[2, 0], [1, 1], [0, 3]], [0, 0, 1])
    assert np.exp(model.log_probabilities_).ravel() == pytest.approx([4 / 6, 2 / 6, 1 / 5, 4 / 5])
    assert np.exp(model.log_priors_) == pytest.approx([3 / 5, 2 / 5])


def test_j48_cuts_at_a_training_value_not_at_the_midpoint():
    model = make_classifier("j48").fit([[-2], [0], [1], [9], [10], [11]], list("aaabbb"))
    assert model.predict([[1], [1.5]]).tolist() == ["a", "b"]


def test_j48_prunes_a_split_that_gains_one_row():
    # As a leaf, 16 rows with 7 errors are estimated at 8.83 errors; split, at 4.44 + 4.44.
    X = np.repeat([[0], [1]], 8, axis=0)
    assert make_classifier("j48").fit(X, list("aaaaabbb" + "aaaabbbb")).tree_.attributes[0] == LEAF
    assert make_classifier("j48").fit(X, list("aaaaaaab" + "aabbbbbb")).tree_.attributes[0] == 0


def test_ibk_depends_on_the_order_of_the_test_rows():
    model = make_classifier("ibk", n_neighbors=1).fit([[0, 0], [1, 1]], ["a", "b"])
    row, far = [1, 0.25], [100, 0]
    assert model.predict([row, far])[0] == "b"
    assert model.predict([far, row])[1] == "a"
    assert model.predict([row])[0] == "b"


def plain_ibk(train, y, tests, k):
    low, high = train.min(axis=0), train.max(axis=0)
    for row in tests:
        low, high = np.minimum(low, row), np.maximum(high, row)
        widths = np.where(high > low, high - low, np.inf)
        distances = np.cumsum(((row - low) / widths - (train - low) / widths) ** 2, axis=1)[:, -1]
        yield np.bincount(y[distances <= np.sort(distances)[:k][-1]]).argmax()


@given(st.integers(0, 1000), st.integers(1, 30), st.sampled_from([0, -1, 1e9]))
def test_ibk_screening_loses_no_neighbour(seed, n_train, offset):
    generator = np.random.default_rng(seed)
    X = generator.poisson(0.4, (n_train + 20, 12)) * generator.choice([0.1, 1, 7], 12)
    X[:, ::3] += offset
    train, tests, y = X[:n_train], X[n_train:], generator.integers(4, size=n_train)
    found = make_classifier("ibk").fit(train, y).predict_each(tests, [1, 7, 2])
    assert found.tolist() == [list(plain_ibk(train, y, tests, k)) for k in (1, 7, 2)]


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_nearest_centroid(digits, metric):
    train, y, tests = digits
    means = [train[y == code].mean(axis=0) for code in range(10)]
    found = make_classifier("nc", metric=metric).fit(train, y).predict(tests)
    assert found.tolist() == cdist(tests, means, metric).argmin(axis=1).tolist()


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_nearest_neighbours(digits, metric):
    train, y, tests = digits
    found = make_classifier("knn", metric=metric).fit(train, y).predict(tests)
    assert (found == KNeighborsClassifier(metric=metric).fit(train, y).predict(tests)).all()


def test_of_equally_near_rows_the_earlier_ones_vote():
    model = make_classifier("knn", n_neighbors=3).fit([[1]] * 7, list("bbaaaaa"))
    assert model.predict([[0]]).tolist() == ["b"]


@pytest.mark.parametrize(("kernel", "C"), [("linear", 1), ("linear", 0.02), ("rbf", 3)])
def test_svm_is_libsvms(digits, kernel, C):
    train, y, tests = digits
    found = make_classifier("svm", kernel=kernel, C=C).fit(train, y).predict(tests)
    assert np.mean(found == SVC(kernel=kernel, C=C).fit(train, y).predict(tests)) >= 0.995


def test_smo_reaches_the_optimum_with_copies_in_other_classes(digits):
    train, y, tests = digits
    train, y = np.vstack([train, train[:150]]), np.append(y, (y[:150] + 1) % 10)
    found = make_classifier("smo").fit(train, y).predict(tests)
    # The digits' minima are 0, and an attribute that is constant in training is ignored.
    widths = np.where(np.ptp(train, axis=0) > 0, np.ptp(train, axis=0), np.inf)
    exact = SVC(C=2, tol=1e-8, kernel=lambda a, b: (1 - cdist(a, b, "cosine")) ** 2)
    assert np.mean(found == exact.fit(train / widths, y).predict(tests / widths)) >= 0.995


@pytest.mark.parametrize("name", ["svm", "smo"])
def test_a_small_kernel_cache_changes_nothing(digits, name, monkeypatch):
    train, y, tests = digits
    expected = make_classifier(name).fit(train, y).predict(tests)
    monkeypatch.setattr(kernels, "CACHED_VALUES", 300)
    assert (make_classifier(name).fit(train, y).predict(tests) == expected).all()


def test_an_svm_that_cannot_converge_says_so():
    generator = np.random.default_rng(0)
    with pytest.warns(FlexdocWarning, match="scale the attributes"):
        make_classifier("svm").fit(generator.normal(size=(12, 2)) * 1e6, np.arange(12) % 2)
