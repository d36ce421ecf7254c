"""The fit's numerical steps, against hand-worked values and dense arithmetic."""

import numpy as np
import pytest
from scipy import sparse

from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.topics.bottleneck import move_blocks
from flexdoc_cli.topics.neighbours import term_graph, vector_graph
from flexdoc_cli.topics.products import sparse_product
from flexdoc_cli.topics.rows import PassageRows
from flexdoc_cli.topics.sample import thinned_rows, within_quota
from flexdoc_cli.topics.space import Space
from flexdoc_cli.topics.tree import PartTree, agglomerate


def random_rows(n_rows, n_columns):
    return unit_rows(sparse.random(n_rows, n_columns, 0.2, "csr", np.float32, random_state=0))


@pytest.mark.parametrize("width", [1, 33])
def test_it_is_the_matrix_product(width):
    matrix, dense = random_rows(2100, 30), np.random.default_rng(0).random((30, width))
    np.testing.assert_allclose(sparse_product(matrix, dense), matrix @ dense, atol=1e-5)


def test_both_graphs_link_the_fifteen_nearest():
    unit = random_rows(300, 80)
    cosines = (unit @ unit.T).toarray()
    np.fill_diagonal(cosines, 0)
    links = np.where(cosines >= np.sort(cosines)[:, [-15]], cosines, 0)
    links = np.maximum(links, links.T)
    links /= links.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(term_graph(unit, 15).toarray(), links, atol=1e-6)
    np.testing.assert_allclose(vector_graph(unit.toarray(), 15).toarray(), links, atol=1e-6)


def test_modularity_of_two_triangles_with_a_bridge():
    links = np.kron(np.eye(2), 1 - np.eye(3))
    links[2, 3] = links[3, 2] = 1
    points = np.repeat(np.eye(2, dtype=np.float32), 3, axis=0)
    tree = PartTree.of(Space(None, None, None, sparse.csr_matrix(links), points), np.arange(6), 1)
    assert tree.groups(2).tolist() == [0, 0, 0, 1, 1, 1]
    np.testing.assert_allclose(tree.modularity(2, resolution=1), [0, 6 / 7 - 1 / 2], atol=1e-7)
    np.testing.assert_allclose(tree.modularity(2, resolution=2), [-1, 6 / 7 - 1], atol=1e-7)
    assert tree.largest_shares(2) == pytest.approx([1, 0.5])
    assert tree.silhouette(2) == pytest.approx(1)


def test_joining_keeps_a_small_distant_cluster_unless_sizes_count_in_full():
    sums, sizes = np.array([[100.0, 0, 0], [0, 0, 3], [80, 60, 0]]), np.array([100, 3, 100])
    assert agglomerate(sums, sizes, 0.4).tolist() == [[0, 0, 0], [0, 1, 0], [0, 1, 2]]
    assert agglomerate(sums, sizes, 1)[1].tolist() == [0, 0, 1]


def test_a_large_enough_block_moves_to_the_group_with_its_words():
    blocks = np.repeat([0, 1, 2], [6, 3, 6])
    rows = PassageRows.of(np.array([[1, 1, 0, 0], [0, 0, 1, 1], [0, 1, 1, 1]])[blocks])
    groups = np.array([0, 0, 1])[blocks]
    assert move_blocks(rows, np.arange(4), blocks, groups, 3).tolist() == [0] * 6 + [1] * 9
    assert move_blocks(rows, np.arange(4), blocks, groups, 4).tolist() == groups.tolist()


def test_a_long_document_is_fitted_on_about_the_mean_number_of_passages():
    keys, document = np.array([9, 4, 8, 1, 7, 3], np.uint64), np.array([0, 1, 1, 1, 1, 2])
    assert keys[within_quota(keys, document, 1)].tolist() == [9, 4, 1, 3]


def test_copies_are_thinned_to_their_square_root():
    keys = np.array([5, *[2] * 9, 1, 7], np.uint64)
    assert keys[thinned_rows(keys, keys != 7)].tolist() == [1, 2, 2, 2, 5]
