"""The classifiers by name, with the papers' settings."""

from collections.abc import Callable
from typing import Any

from sklearn.base import BaseEstimator

from flexdoc_cli.classifiers.base import require_choice
from flexdoc_cli.classifiers.bayes import MultinomialNaiveBayes, NaiveBayes
from flexdoc_cli.classifiers.centroids import NearestCentroid
from flexdoc_cli.classifiers.ibk import IBk
from flexdoc_cli.classifiers.j48 import J48
from flexdoc_cli.classifiers.neighbours import NearestNeighbours
from flexdoc_cli.classifiers.svm import SMO, SupportVectorMachine

CLASSIFIERS: dict[str, Callable[..., BaseEstimator]] = {
    "nb": NaiveBayes,
    "nb-multinomial": MultinomialNaiveBayes,
    "j48": J48,
    "ibk": IBk,
    "smo": SMO,
    "nc": NearestCentroid,
    "knn": NearestNeighbours,
    "svm": SupportVectorMachine,
}


def make_classifier(name: str, **parameters: Any) -> BaseEstimator:
    """A new scikit-learn classifier. `parameters` replace the papers' settings."""
    require_choice("classifier", name, CLASSIFIERS)
    return CLASSIFIERS[name](**parameters)
