"""Descriptors against the paper's worked example, recomputed, and scikit-learn's F1."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.metrics import f1_score

from flexdoc_cli import FlexdocError, descriptor_scores
from flexdoc_cli.features.descriptors import cluster_members, ctfidf_scores, f1_scores, top_terms

TABLE_II = np.array([[0, 0, 1], [1, 1, 1], [0, 1, 1]])


@pytest.mark.parametrize("layout", [np.array, sparse.csr_matrix, sparse.csc_array])
@pytest.mark.parametrize(
    ("first_document", "expected"),
    [
        ([0.5, 0.5], [[0, 1 / 2, 4 / 5], [2 / 3, 1 / 2, 4 / 5]]),
        ([0.3, 0.3], [[0, 2 / 3, 1 / 2], [1, 2 / 3, 1 / 2]]),
    ],
    ids=["table-iii", "table-iv"],
)
def test_the_worked_example(layout, first_document, expected):
    degrees = [first_document, [0.3, 0.7], [0.6, 0.4]]
    assert_allclose(descriptor_scores(layout(TABLE_II), degrees), expected)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("layout", [np.array, sparse.csr_matrix])
def test_f1_agrees_with_scikit_learn(seed, layout):
    random = np.random.default_rng(seed)
    X = random.poisson([0, 0.3, 1, 9], (300, 4))
    belongs = random.random((300, 3)) < [0, 0.4, 1]
    expected = [[f1_score(b, term > 0, zero_division=0) for term in X.T] for b in belongs.T]
    assert_allclose(f1_scores(X, layout(belongs)), expected)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_degree_of_one_over_c_survives_rounding(dtype):
    for n_clusters in range(2, 60):
        degrees = np.full((1, n_clusters), 0.1, dtype)
        assert cluster_members(degrees / degrees.sum()).all()
        assert not cluster_members(0.9999 * degrees / degrees.sum()).any()


def test_a_stored_zero_is_an_absent_term():
    X = sparse.csr_matrix(np.ones((2, 1)))
    X.data[0] = 0
    assert_array_equal(f1_scores(X, np.eye(2, dtype=bool)), [[0], [1]])


def test_ctfidf_by_hand():
    belongs = np.array([[1, 0, 0], [1, 0, 0], [0, 1, 0]], dtype=bool)
    # The clusters hold (1, 1, 2), (0, 1, 1) and nothing: 2 words on average.
    shares = np.array([[1 / 4, 1 / 4, 1 / 2], [0, 1 / 2, 1 / 2], [0, 0, 0]])
    assert_allclose(ctfidf_scores(TABLE_II, belongs), shares * np.log([3, 2, 5 / 3]))


def test_ties_go_to_the_more_frequent_term_then_the_lower_column():
    X = np.array([[1, 1, 1, 1, 1], [0, 0, 1, 0, 1]])
    scores = np.array([[0.5, 0.5, 0.5, 0.9, 0], [0, 0, 0, 0, 0]])
    assert [list(columns) for columns in top_terms(scores, X, 3)] == [[3, 2, 0], []]
    assert list(top_terms(scores, X, 9)[0]) == [3, 2, 0, 1]


def test_transposed_degrees_are_refused_with_the_shapes():
    with pytest.raises(FlexdocError, match=r"\(2, 3\).* 3 documents"):
        descriptor_scores(TABLE_II, np.ones((2, 3)))
