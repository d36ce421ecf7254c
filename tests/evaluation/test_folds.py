import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from flexdoc_cli import FlexdocError, make_classifier
from flexdoc_cli.classifiers.registry import CLASSIFIERS
from flexdoc_cli.evaluation.folds import (
    copy_groups,
    grouped_folds,
    half_splits,
    small_classes,
    weka_folds,
)

labels = st.lists(st.sampled_from("abcd"), min_size=2, max_size=80).map(np.array)


def assert_partition(folds, n_rows):
    assert sorted(row for _, test in folds for row in test) == list(range(n_rows))
    for train, test in folds:
        assert len(train) > 0 and len(test) > 0
        assert sorted([*train, *test]) == list(range(n_rows))


@given(labels, st.integers(2, 12), st.integers(0, 2**32))
def test_folds_share_out_every_class_evenly(y, n_folds, seed):
    folds = weka_folds(y, n_folds, seed)
    assert len(folds) == min(n_folds, len(y))
    assert_partition(folds, len(y))
    for name in set(y):
        assert np.ptp([np.sum(y[test] == name) for _, test in folds]) <= 1


@given(labels, st.integers(0, 100))
def test_groups_stay_together(y, seed):
    groups = np.append([0, 1], np.random.default_rng(seed).integers(20, size=len(y) - 2))
    folds = grouped_folds(y, groups, 10, seed)
    assert_partition(folds, len(y))
    assert not any(set(groups[train]) & set(groups[test]) for train, test in folds)


def test_grouped_folds_are_stratified():
    groups = np.repeat(np.arange(200), np.tile([1, 1, 1, 2, 5], 40))
    y = groups < 50
    assert [(y[test].sum(), len(test)) for _, test in grouped_folds(y, groups)] == [(10, 40)] * 10


@given(labels)
def test_halves_are_stratified(y):
    for train, test in half_splits(y, 3, 0):
        assert sorted([*train, *test]) == list(range(len(y)))
        assert len(train) == len(y) // 2
        assert all(abs(np.sum(y[train] == name) - np.sum(y[test] == name)) <= 1 for name in y)


def test_halves_differ_by_repeat_and_seed_only():
    def halves(seed):
        return {tuple(train) for train, _ in half_splits(np.arange(60) % 3, 5, seed)}

    assert halves(0) == halves(0)
    assert len(halves(0) | halves(1)) == 10


@pytest.mark.parametrize("name", CLASSIFIERS)
@pytest.mark.parametrize(("sizes", "n_folds"), [((20, 20, 1), 10), ((3, 2, 1), 6)])
def test_tiny_classes_are_tested_like_any_other(name, sizes, n_folds):
    y = np.repeat([0, 1, 2], sizes)
    X = np.eye(3)[y]
    folds = weka_folds(y)
    assert len(folds) == n_folds
    assert_partition(folds, len(y))
    for train, test in folds:
        assert set(make_classifier(name).fit(X[train], y[train]).predict(X[test])) <= set(y[train])


def test_small_classes_are_named():
    assert small_classes(np.repeat(["a", "b", "c"], [10, 9, 1]), 10) == {"b": 9, "c": 1}


def test_copies_are_equal_in_value_not_in_storage():
    X = sparse.csr_matrix(([1, 2, 2, 1, 0, 1, 3], [0, 1, 1, 0, 1, 0, 1], [0, 2, 4, 5, 5, 7]))
    assert copy_groups(X).tolist() == copy_groups(X.toarray()).tolist() == [0, 0, 1, 1, 2]


def test_refusals():
    with pytest.raises(FlexdocError, match="at least 2 different documents"):
        grouped_folds(["a", "b"], [7, 7])
    with pytest.raises(FlexdocError, match="at least 2 different documents"):
        half_splits(["a"])
    with pytest.raises(FlexdocError, match="n_folds=1"):
        weka_folds(["a", "b"], 1)
