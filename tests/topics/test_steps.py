"""The fit's numerical steps, against hand-worked values and dense arithmetic."""

import numpy as np
import pytest
from scipy import sparse

from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.topics.choice import modularity
from flexdoc_cli.topics.mixture import mixture_degrees
from flexdoc_cli.topics.neighbours import term_graph, vector_graph
from flexdoc_cli.topics.partition import join_nearest
from flexdoc_cli.topics.products import times
from flexdoc_cli.topics.profiles import largest_parts
from flexdoc_cli.topics.sample import thinned_rows


def random_rows(n_rows, n_columns):
    return unit_rows(sparse.random(n_rows, n_columns, 0.2, "csr", np.float32, random_state=0))


@pytest.mark.parametrize("width", [1, 33])
def test_times_is_the_matrix_product(width):
    matrix, dense = random_rows(2100, 30), np.random.default_rng(0).random((30, width))
    np.testing.assert_allclose(times(matrix, dense), matrix @ dense, atol=1e-5)


def test_both_graphs_link_the_fifteen_nearest():
    unit = random_rows(300, 80)
    cosines = (unit @ unit.T).toarray()
    np.fill_diagonal(cosines, 0)
    links = np.where(cosines >= np.sort(cosines)[:, [-15]], cosines, 0)
    links = np.maximum(links, links.T)
    links /= links.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(term_graph(unit).toarray(), links, atol=1e-6)
    np.testing.assert_allclose(vector_graph(unit.toarray()).toarray(), links, atol=1e-6)


def test_modularity_of_two_triangles_with_a_bridge():
    links = np.kron(np.eye(2), 1 - np.eye(3))
    links[2, 3] = links[3, 2] = 1
    graph = sparse.csr_matrix(links)
    assert modularity(graph, np.array([0, 0, 0, 1, 1, 1])) == pytest.approx(6 / 7 - 1 / 2)
    assert modularity(graph, np.zeros(6, int)) == pytest.approx(0)


def test_joining_keeps_a_small_distant_cluster():
    sums = np.array([[100.0, 0, 0], [0, 0, 3], [80, 60, 0]])
    centers = join_nearest(sums, np.array([100.0, 3, 100]), 2)
    np.testing.assert_allclose(centers, [np.array([3, 1, 0]) / 10**0.5, [0, 0, 1]])


def test_largest_parts():
    by_term = sparse.csr_matrix(np.array([[1, 4, 2], [3, 0, 0]], np.float32))
    weights = np.array([[1, 0], [0.5, 0.25], [0, 1]], np.float32)
    assert largest_parts(by_term, weights).tolist() == [[2, 2], [3, 0]]


def test_a_second_topic_needs_evidence_as_well_as_a_share():
    profiles = np.array([[0.9, 0.1], [0.1, 0.9]], np.float32)
    weights = sparse.csr_matrix(np.array([[66, 34], [2, 1], [0, 0]], np.float32))
    degrees = mixture_degrees(weights, profiles, weights @ np.log(profiles))
    # 0.7 * 0.9 + 0.3 * 0.1 = 0.66
    np.testing.assert_allclose(degrees[0], [0.7, 0.3], atol=1e-3)
    assert degrees[1, 0] > 0.9
    np.testing.assert_allclose(degrees[2], [0.5, 0.5])


def test_copies_are_thinned_to_their_square_root():
    keys = np.array([5, *[2] * 9, 1, 7], np.uint64)
    assert keys[thinned_rows(keys, keys != 7)].tolist() == [1, 2, 2, 2, 5]
