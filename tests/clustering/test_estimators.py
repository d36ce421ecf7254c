"""Whole fits against scikit-fuzzy, the printed equations and scikit-learn's conventions."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.preprocessing import normalize
from sklearn.utils.estimator_checks import parametrize_with_checks

from flexdoc_cli import FuzzyCMeans, PossibilisticCMeans, PossibilisticFuzzyCMeans
from flexdoc_cli.clustering.sparse_product import LANES, multiply_rows
from tests.clustering.samples import small_dense, subjects

METHODS = [FuzzyCMeans, PossibilisticCMeans, PossibilisticFuzzyCMeans]
pytestmark = pytest.mark.filterwarnings("ignore::flexdoc_cli.errors.FlexdocWarning")


@parametrize_with_checks([method(3) for method in METHODS])
def test_scikit_learn_conventions(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # Without it, one check skips itself.
    check(estimator)


@pytest.mark.parametrize("layout", [np.array, sparse.csr_array])
@pytest.mark.parametrize("scale_rows", [True, False])
@pytest.mark.parametrize(("tol", "within"), [(1e-10, 1e-8), (1e-5, 1e-4)])
def test_fcm_agrees_with_scikit_fuzzy(layout, scale_rows, tol, within):
    skfuzzy = pytest.importorskip("skfuzzy")
    X = small_dense()
    start = X[:3] + 1
    centers, degrees, *_ = skfuzzy.cmeans(
        (normalize(X) if scale_rows else X).T,
        3,
        2.5,
        error=1e-12,
        maxiter=100,
        # Its exponent is 2 / (m - 1) where Eq 6 has 1 / (m - 1).
        metric=lambda a, b: np.sqrt(1 - a @ b / np.sqrt((a @ a) * (b @ b))),
        init=printed_eq_6(cdist(X, start, "cosine"), 2.5).T,
    )
    model = FuzzyCMeans(3, fuzzifier=2.5, tol=tol, scale_rows=scale_rows, init=start).fit(layout(X))
    assert_allclose(model.memberships_, degrees.T, atol=within)
    assert_allclose(model.cluster_centers_, centers, rtol=10 * within)


def printed_eq_6(distances, m):
    return 1 / ((distances[:, :, None] / distances[:, None, :]) ** (1 / (m - 1))).sum(axis=2)


@pytest.mark.parametrize("method", METHODS[1:])
@pytest.mark.parametrize("gamma_scale", [1, 0.5])
def test_possibilistic_fits_follow_the_printed_equations(method, gamma_scale):
    X, m = small_dense(), 1.7
    settings = {"fuzzifier": m, "tol": 0, "max_iter": 6, "scale_rows": False, "init": "random"}
    fcm = FuzzyCMeans(3, **settings).fit(X)
    centers, weights = fcm.cluster_centers_, fcm.memberships_**m
    gamma = gamma_scale * (weights * cdist(X, centers, "cosine")).sum(0) / weights.sum(0)
    for step in range(7):
        if step:
            centers = weights.T @ X / weights.sum(0)[:, None]
        distances = cdist(X, centers, "cosine")
        typicalities = 1 / (1 + (distances / gamma) ** (1 / (m - 1)))
        memberships = printed_eq_6(distances, m)
        weights = typicalities**m + (memberships**m if method is PossibilisticFuzzyCMeans else 0)

    model = method(3, gamma_scale=gamma_scale, **settings).fit(X)
    assert_allclose(model.gamma_, gamma)
    assert_allclose(model.cluster_centers_, centers)
    assert_allclose(model.typicalities_, typicalities)
    assert_allclose(
        model.memberships_, memberships if method is PossibilisticFuzzyCMeans else typicalities
    )
    objective = (weights * distances).sum() + (gamma * (1 - typicalities) ** m).sum()
    assert model.objective_ == pytest.approx(objective)


@pytest.mark.parametrize("seed", range(3))
def test_the_objective_falls_at_every_iteration(seed):
    X, _ = subjects(60, seed=seed)
    model = FuzzyCMeans(5, fuzzifier=1.1, tol=0, init="random", random_state=seed)
    objectives = [model.set_params(max_iter=limit).fit(X).objective_ for limit in range(1, 9)]
    assert (np.diff(objectives) < 0).all()


def test_the_best_of_several_starts_is_kept():
    X, _ = subjects(120, 8, on_subject=0.25)
    model = FuzzyCMeans(8, fuzzifier=1.01, init="random")
    objectives = [model.set_params(n_init=n).fit(X).objective_ for n in (1, 2, 4, 8)]
    assert objectives == sorted(objectives, reverse=True)
    assert objectives[-1] < objectives[0]


@pytest.mark.parametrize("method", METHODS)
def test_sparse_and_dense_agree_over_several_blocks(method):
    X, _ = subjects(6000, n_terms=400, length=80)
    assert X.nnz > 300_000
    fits = [method(4, tol=1e-7, max_iter=10).fit(rows) for rows in (X, X.toarray())]
    assert_allclose(fits[0].memberships_, fits[1].memberships_, atol=1e-5)


@pytest.mark.parametrize("method", METHODS)
def test_fitted_documents_get_the_same_degrees_again(method):
    X, _ = subjects()
    model = method(4).fit(X)
    assert_array_equal(model.transform(X), model.memberships_)
    assert_array_equal(model.predict(X), model.memberships_.argmax(axis=1))
    assert_allclose(model.transform(3 * X[7]), model.memberships_[[7]])


def test_signed_rows_with_no_mean_direction():
    random = np.random.default_rng(0)
    classes = np.arange(300) % 6
    X = np.vstack([np.eye(3, 100), -np.eye(3, 100)])[classes] + random.normal(0, 0.1, (300, 100))
    labels = FuzzyCMeans(6).fit(X - X.mean(axis=0)).labels_
    assert len(set(labels)) == len(set(zip(classes, labels, strict=True))) == 6


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("index", [np.int32, np.int64])
def test_the_sparse_product_agrees_with_scipy(dtype, index):
    matrix = sparse.random(50, 30, 0.05, "csr", dtype, random_state=0)
    dense = np.random.default_rng(0).standard_normal((30, 3 * LANES), dtype)
    out = np.full((50, 3 * LANES), np.nan, dtype)
    bounds, columns = matrix.indptr.astype(index), matrix.indices.astype(index)
    squares = multiply_rows(bounds, columns, matrix.data, dense, out)
    assert_allclose(out, matrix @ dense, atol=1e-6)
    assert_allclose(squares, ((matrix @ dense) ** 2).sum(axis=0), rtol=1e-5)
