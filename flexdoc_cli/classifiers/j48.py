"""WEKA's J48."""

import numpy as np
from scipy import sparse

from flexdoc_cli.classifiers.base import WekaClassifier
from flexdoc_cli.classifiers.matrices import lines_of
from flexdoc_cli.classifiers.tree import find_leaves
from flexdoc_cli.classifiers.tree_growing import grow_tree
from flexdoc_cli.classifiers.tree_pruning import collapse, prune


class J48(WekaClassifier):
    """A C4.5 decision tree with WEKA's defaults: confidence 0.25, at least two rows a leaf."""

    def _learn(self, X: sparse.csr_matrix, codes: np.ndarray) -> None:
        rows = lines_of(X)
        self.tree_ = grow_tree(X, rows, codes, len(self.classes_))
        collapse(self.tree_)
        prune(self.tree_, rows, codes, np.arange(len(codes)))

    def _class_scores(self, X: sparse.csr_matrix) -> np.ndarray:
        return self.tree_.counts[find_leaves(self.tree_, 0, lines_of(X), np.arange(X.shape[0]))]
