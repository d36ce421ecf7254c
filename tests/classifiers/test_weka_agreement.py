"""The five classifiers and the folds against the real WEKA. `-s` shows the agreement."""

from functools import cache

import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import load_digits, load_wine

from benchmarks import weka
from flexdoc_cli import make_classifier
from flexdoc_cli.corpus.catalogue import load_collection
from flexdoc_cli.evaluation.folds import weka_folds
from flexdoc_cli.features.baselines import most_frequent
from flexdoc_cli.report.arff import write_arff
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.counting import count_terms
from flexdoc_cli.text.weighting import tfidf

pytestmark = pytest.mark.skipif(not weka.is_installed(), reason=weka.MISSING)


def sample(name, n_rows, columns, n_classes=None):
    """Random rows of a collection's largest classes, and a slice of its most frequent terms."""
    collection = load_collection(name)
    _, y, sizes = np.unique(collection.classes, return_inverse=True, return_counts=True)
    allowed = np.flatnonzero(np.isin(y, np.argsort(-sizes, kind="stable")[:n_classes]))
    rows = np.random.default_rng(0).permutation(allowed)[:n_rows]
    if collection.texts is None:
        X = collection.matrix[rows]
    else:
        X = count_terms([collection.texts[row] for row in rows], Analyzer()).matrix
    return X[:, most_frequent(X, y[rows], 0)[columns]], y[rows]


def weighted(X, y):
    return tfidf(X), y


COLLECTIONS = {
    "reuters": lambda: sample("reuters", 300, slice(200), n_classes=8),
    # Rare terms: many empty rows and exact ties, and classes of one or two rows.
    "wap": lambda: weighted(*sample("wap", 200, slice(300, 360), n_classes=12)),
    # Wide enough for NaiveBayes to underflow.
    "webkb": lambda: sample("webkb", 200, slice(1500)),
    "wine": lambda: load_wine(return_X_y=True),
}


def write(path, X, y):
    names = [f"t{column}" for column in range(X.shape[1])]
    write_arff(path, "sample", X, names, [f"c{code:03}" for code in y])
    return path


@cache
def collection(name):
    X, y = COLLECTIONS[name]()
    return sparse.csr_matrix(X), np.unique(y, return_inverse=True)[1]


def agreement(name, X, y, folder):
    """The share of equal predictions over ten folds, which must be the same folds."""
    true, theirs = weka.predictions(name, "-t", write(folder / "all.arff", X, y), "-x", 10, "-s", 1)
    folds = weka_folds(y)
    model = make_classifier(name, classes=np.unique(y))
    ours = [model.fit(X[train], y[train]).predict(X[test]) for train, test in folds]
    assert true.tolist() == [y[row] for _, test in folds for row in test]
    same = np.concatenate(ours) == theirs
    print(f"{name}: {same.sum()} of {len(same)}")
    return same.mean()


@pytest.mark.parametrize("name", weka.SCHEMES)
@pytest.mark.parametrize("source", COLLECTIONS)
def test_predictions_are_wekas(source, name, tmp_path, request):
    if source != "wine":
        request.getfixturevalue("corpora")
    assert agreement(name, *collection(source), tmp_path) >= 0.99


@pytest.mark.parametrize("name", ["nb", "j48", "ibk", "smo"])
def test_signed_values_and_a_class_of_one(name, tmp_path):
    X, y = load_digits(n_class=5, return_X_y=True)
    signs = np.random.default_rng(0).choice([-1, 1, 1], (300, 64))
    y = np.append(0, y[1:300] + 1)
    assert agreement(name, X[:300] * signs, y, tmp_path) >= 0.99


def test_ibk_ranges_stay_widened_through_a_long_test_set(tmp_path):
    X, y = load_digits(return_X_y=True)
    train, test = write(tmp_path / "a.arff", X[:60], y[:60]), write(tmp_path / "b.arff", X, y)
    _, theirs = weka.predictions("ibk", "-t", train, "-T", test)
    assert make_classifier("ibk").fit(X[:60], y[:60]).predict(X).tolist() == theirs.tolist()


@pytest.mark.parametrize(("n_rows", "n_folds", "seed"), [(64, 10, 1), (131, 7, 42)])
def test_folds_are_wekas(n_rows, n_folds, seed, tmp_path):
    y = np.random.default_rng(seed).integers(4, size=n_rows)
    path = write(tmp_path / "rows.arff", np.arange(1, n_rows + 1)[:, None], y)
    shown = weka.output("nb", "-t", path, "-x", n_folds, "-s", seed, "-p", 1)
    rows = [int(line.split("(")[1][:-1]) - 1 for line in shown.splitlines() if ":c0" in line]
    assert rows == [row for _, test in weka_folds(y, n_folds, seed) for row in test]
