"""Paper 2's six claims, each as the comparisons that it predicts."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

from flexdoc_cli.evaluation.significance import friedman_test
from flexdoc_cli.experiment.config.settings import KMF_METRICS
from flexdoc_cli.experiment.presentation.results import (
    Results,
    accuracy_difference,
    by_fold,
    fold_difference,
    where,
)
from flexdoc_cli.experiment.presentation.wording import listed, named, p_value, percent
from flexdoc_cli.experiment.reproduction.published import papers
from flexdoc_cli.experiment.reproduction.verdicts import Claim, Comparison

KMF = list(KMF_METRICS)
CLASSIFIERS = ["nc", "knn", "svm"]
SYMBOLS = {"centroids": "k", "terms": "v"}
# The paper calls its own loss of 3.9 points on Farm-ads comparable.
COMPARABLE = 0.05
Runs = dict[str, Results]


def claims(runs: Runs) -> list[Claim]:
    """`runs` are the experiments on the paper's collections."""
    judges = (_improves, _comparable, _faster, _cosine, _ranking, _best_settings)
    return [judge(runs) for judge in judges]


def _each(runs: Runs) -> Iterator[tuple[str, str, pd.DataFrame]]:
    """The folds of the paper's own methods, by protocol and collection."""
    for protocol, (name, results) in product(("paper", "cv10"), runs.items()):
        yield protocol, name, results.rows("folds", protocol=protocol, method=["all-terms", *KMF])


def _against_all_terms(
    runs: Runs, classifiers: list[str]
) -> Iterator[tuple[tuple[str, str, str], pd.DataFrame, pd.DataFrame]]:
    for (protocol, name, folds), classifier, method in product(_each(runs), classifiers, KMF):
        rows = where(folds, classifier=classifier)
        place = (protocol, name, f"{named(method)} + {named(classifier)} against all terms")
        yield place, where(rows, method=method), where(rows, method="all-terms")


def _improves(runs: Runs) -> Claim:
    return Claim(
        "KMF improves nearest centroid and k-NN.",
        [
            Comparison(*place, accuracy_difference(kmf, plain))
            for place, kmf, plain in _against_all_terms(runs, ["nc", "knn"])
        ],
    )


def _comparable(runs: Runs) -> Claim:
    comparisons = []
    for (protocol, name, what), kmf, plain in _against_all_terms(runs, ["svm"]):
        slack = fold_difference(by_fold(kmf) - by_fold(plain) + COMPARABLE, kmf)
        comparisons.append(Comparison(protocol, name, f"{what}, plus {100 * COMPARABLE:g}", slack))
    return Claim(
        "With the SVM, KMF is comparable to all terms.",
        comparisons,
        f"Comparable is read as losing less than {100 * COMPARABLE:g} points.",
    )


def _faster(runs: Runs) -> Claim:
    comparisons, faster_in_all = [], 0
    for place, kmf, plain in _against_all_terms(runs, CLASSIFIERS):
        # The floor is the tick of the coarsest clocks.
        own, other = (by_fold(rows, "seconds").clip(lower=1e-6) for rows in (kmf, plain))
        comparisons.append(
            Comparison(*place, fold_difference(np.log2(other / own), kmf), "log2 speed-up")
        )
        faster_in_all += (own + by_fold(kmf, "selection_seconds")).median() < other.median()
    return Claim(
        "Classifying on KMF's terms is always faster.",
        comparisons,
        f"Selection is not counted. With it, KMF is faster in {faster_in_all} of "
        f"{len(comparisons)} cases. Times, and so this verdict, depend on the machine.",
    )


def _cosine(runs: Runs) -> Claim:
    comparisons = []
    for (protocol, name, folds), classifier in product(_each(runs), CLASSIFIERS):
        euclidean, cosine = (where(folds, classifier=classifier, method=method) for method in KMF)
        what = f"Cosine above Euclidean KMF, with {named(classifier)}"
        comparisons.append(Comparison(protocol, name, what, accuracy_difference(cosine, euclidean)))
    printed = [row for each in papers()[2].collections.values() for row in each["scores"].values()]
    behind = sum(row["kmf-cosine"][1] < row["kmf-euclidean"][1] for row in printed)
    return Claim(
        "Cosine KMF always beats Euclidean KMF.",
        comparisons,
        f"In the paper's own tables, cosine is behind in {behind} of {len(printed)} cases.",
    )


def _ranking(runs: Runs) -> Claim:
    comparisons = []
    order = (("svm", "nc"), ("svm", "knn"), ("nc", "knn"))
    for (protocol, name, folds), pair in product(_each(runs), order):
        lead = accuracy_difference(*(where(folds, classifier=classifier) for classifier in pair))
        comparisons.append(Comparison(protocol, name, " above ".join(map(named, pair)), lead))
    table = pd.DataFrame(
        folds.groupby("classifier")["accuracy"].mean()[CLASSIFIERS]
        for protocol, _, folds in _each(runs)
        if protocol == "paper"
    )
    means = listed(f"{named(name)} {percent(mean)}%" for name, mean in table.mean().items())
    return Claim(
        "The SVM is the best classifier, and nearest centroid beats k-NN.",
        comparisons,
        f"Means across collections under paper: {means}; Friedman's test gives "
        f"{p_value(friedman_test(table))}.",
    )


def _best_settings(runs: Runs) -> Claim:
    comparisons, found = [], []
    for name, results in runs.items():
        for key, best in papers()[2].printed(name).get("best", {}).items():
            swept = results.rows("sweep-folds", key=f"selection.{key}", method=KMF)
            claimed, symbol = where(swept, value=str(best)), SYMBOLS[key]
            for (protocol, value), folds in swept.groupby(["protocol", "value"], sort=False):
                if value != str(best):
                    lead = accuracy_difference(where(claimed, protocol=protocol), folds)
                    what = f"{symbol} = {best} above {symbol} = {value}"
                    comparisons.append(Comparison(protocol, name, what, lead))
            found.append(
                f"{symbol} = {swept.groupby('value')['accuracy'].mean().idxmax()} on {name}"
            )
    return Claim(
        "The best (k, v) is (3, 20) on DBWorld and (4, 50) on Farm-ads.",
        comparisons,
        f"The best that we measure: {listed(found)}.",
    )
