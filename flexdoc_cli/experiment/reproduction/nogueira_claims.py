"""Paper 1's six claims, each as the comparisons that it predicts."""

from collections.abc import Iterator
from itertools import product
from math import isnan

import pandas as pd
from scipy.stats import kendalltau

from flexdoc_cli.evaluation.significance import friedman_test, wilcoxon_test
from flexdoc_cli.experiment.presentation.results import (
    Difference,
    Results,
    accuracy_difference,
    by_fold,
    fold_difference,
    where,
)
from flexdoc_cli.experiment.presentation.wording import (
    TARGETS,
    amount,
    listed,
    named,
    p_value,
    percent,
    points,
)
from flexdoc_cli.experiment.reproduction.published import papers
from flexdoc_cli.experiment.reproduction.verdicts import Claim, Comparison

PROTOCOLS = ("paper", "stable")
PAIR = ["fcm", "pcm"]
NOISE, NEIGHBOURS = "preprocess.noise", "clustering.neighbours"
Runs = dict[str, Results]


def claims(runs: Runs) -> list[Claim]:
    """`runs` are the experiments on the paper's six collections."""
    judges = (_good_attributes, _winners, _few_and_many, _coincidence, _noise, _neighbours)
    return [judge(runs) for judge in judges]


def fcm_lead(results: Results, protocol: str) -> Difference:
    """FCM's accuracy minus PCM's as the paper measures it: on their own clusters."""
    folds = results.rows("folds", protocol=protocol, target="cluster")
    return accuracy_difference(where(folds, method="fcm"), where(folds, method="pcm"))


def _good_attributes(runs: Runs) -> Claim:
    comparisons = []
    for name, results in runs.items():
        groups = results.rows("folds", method=PAIR).groupby(
            ["protocol", "method", "target"], sort=False
        )
        for (protocol, method, target), folds in groups:
            lead = fold_difference(by_fold(folds) - by_fold(folds, "majority"), folds)
            what = f"{named(method)} on {TARGETS[target]}, above the majority rate"
            comparisons.append(Comparison(protocol, name, what, lead))
    fits = pd.concat(results.rows("clusters", method=PAIR) for results in runs.values())
    merged = (fits["distinct"] < fits["clusters"]).groupby(fits["protocol"]).agg(["sum", "size"])
    remark = listed(
        f"{count} of {size} clusterings under {protocol}"
        for protocol, count, size in merged.itertuples()
    )
    return Claim(
        "Descriptors from both FCM and PCM are good attributes for categorisation.",
        comparisons,
        f"Good is read as beating the majority rate. Clusters merge in {remark}.",
    )


def _winner_leads(runs: Runs, protocol: str) -> Iterator[Comparison]:
    for name, results in runs.items():
        lead = fcm_lead(results, protocol)
        if papers()[1].printed(name)["winner"] == "fcm":
            yield Comparison(protocol, name, "FCM above PCM", lead)
        else:
            yield Comparison(protocol, name, "PCM above FCM", Difference(-lead.mean, lead.p))


def _winners(runs: Runs) -> Claim:
    comparisons = [each for protocol in PROTOCOLS for each in _winner_leads(runs, protocol)]
    ahead = listed(
        f"{sum(each.difference.mean > 0 for each in _winner_leads(runs, protocol))} of "
        f"{len(runs)} collections under {protocol}"
        for protocol in PROTOCOLS
    )
    printed = (
        results.rows("results", protocol="paper", method=PAIR).fillna(0).groupby("method")
        for results in runs.values()
    )
    lopsided = sum(
        each["accuracy"].mean().argmax() == each["majority"].mean().argmax() for each in printed
    )
    return Claim(
        "PCM wins on Opinosis, 20 Newsgroups and Hitech; FCM on NSF, WAP and Reuters (Table VI).",
        comparisons,
        f"The published winner is ahead on {ahead}. Under paper, our winner is the method with "
        f"the higher majority rate on {lopsided}.",
    )


def _few_and_many(runs: Runs) -> Claim:
    comparisons = []
    for protocol in PROTOCOLS:
        # Table VI's PCM collections are those with few classes, so its leads are this claim's.
        means = (each.difference.mean for each in _winner_leads(runs, protocol))
        leads = pd.Series([mean for mean in means if not isnan(mean)], dtype=float)
        what = "PCM's lead with up to 6 classes, and FCM's with more"
        comparisons.append(
            Comparison(protocol, "all", what, Difference(leads.mean(), wilcoxon_test(leads)))
        )
    return Claim(
        "PCM does better with few classes, FCM with many.",
        comparisons,
        "With six collections, the test is significant only if all six agree.",
    )


def _coincidence(runs: Runs) -> Claim:
    comparisons, remarks = [], []
    classes = [len(results.data.class_names) for results in runs.values()]
    for protocol in PROTOCOLS:
        fits = pd.concat(
            each.rows("clusters", protocol=protocol, method="pcm") for each in runs.values()
        )
        coincident = fits["clusters"] - fits["distinct"]
        trend = kendalltau(classes, coincident) if coincident.nunique() > 1 else (0.0, 1.0)
        what = "Coincident clusters rise with the classes"
        comparisons.append(Comparison(protocol, "all", what, Difference(*trend), "tau"))
        remarks.append(f"{', '.join(map(amount, coincident))} under {protocol}")
    return Claim(
        "PCM's coincident clusters grow with the number of classes.",
        comparisons,
        f"At {', '.join(map(str, classes))} classes, the clusters lost by merging are "
        f"{'; '.join(remarks)}. Where nearly all clusters merge, this count only follows c, "
        "which the number of classes bounds.",
    )


def _noise(runs: Runs) -> Claim:
    comparisons, leads = [], []
    for protocol, (name, results) in product(PROTOCOLS, runs.items()):
        shares = sorted(map(str, results.settings.sweep[NOISE].values), key=float)
        swept = results.rows("sweep-folds", key=NOISE, protocol=protocol, target="class")
        clean, noisy = (
            accuracy_difference(*(where(swept, value=share, method=m) for m in ("pcm", "fcm")))
            for share in (shares[0], shares[-1])
        )
        what = f"PCM above FCM on true classes, with {float(shares[-1]):.0%} noise"
        comparisons.append(Comparison(protocol, name, what, noisy))
        if protocol == "stable":
            leads.append({"clean": clean.mean, "noisy": noisy.mean})
    table = pd.DataFrame(leads)
    return Claim(
        "PCM is the better choice on noisy collections.",
        comparisons,
        "The paper runs no experiment on this; ours adds documents of randomly drawn terms. "
        f"Under stable, PCM's mean lead is {points(table['clean'].mean())} points without them "
        f"and {points(table['noisy'].mean())} with them; Wilcoxon's test on that change gives "
        f"{p_value(wilcoxon_test(table['noisy'] - table['clean']))}.",
    )


def _neighbours(runs: Runs) -> Claim:
    best, comparisons, means = str(papers()[1].best_neighbours), [], []
    for name, results in runs.items():
        swept = results.rows("sweep-folds", key=NEIGHBOURS, method=PAIR, target="cluster")
        means.append(swept.groupby("value")["accuracy"].mean())
        for (protocol, k), folds in swept.groupby(["protocol", "value"], sort=False):
            if k != best:
                lead = accuracy_difference(where(swept, protocol=protocol, value=best), folds)
                comparisons.append(Comparison(protocol, name, f"k = {best} above k = {k}", lead))
    table = pd.DataFrame(means)
    return Claim(
        f"IBk is best at k = {best}.",
        comparisons,
        f"Across collections, k = {table.mean().idxmax()} is best ({percent(table.mean().max())}% "
        f"against {percent(table[best].mean())}%); Friedman's test over k gives "
        f"{p_value(friedman_test(table))}.",
    )
