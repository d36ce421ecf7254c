"""Paper 2 on one collection: classifiers on the selected terms, against all terms."""

from flexdoc_cli.experiment.presentation.panels import accuracy_bars
from flexdoc_cli.experiment.presentation.results import LEVEL, Results, accuracy_difference, where
from flexdoc_cli.experiment.presentation.wording import (
    amount,
    decimal,
    listed,
    named,
    percent,
    points,
)
from flexdoc_cli.report.charts import Chart
from flexdoc_cli.report.tables import Table
from flexdoc_cli.report.write_up import Block, Section

TERMS_SHOWN = 15


def selection_conclusions(results: Results) -> list[str]:
    """What selecting terms did to each classifier, in plain words."""
    sentences = []
    for protocol in dict.fromkeys(protocol for protocol, _ in results.experiment.selections):
        rows = results.selection_rows(protocol=protocol)
        best = rows.loc[rows["micro_f1"].idxmax()]
        sentence = (
            f"Under protocol {protocol}, the best micro-F1 is {percent(best['micro_f1'])}%, from "
            f"{named(best['classifier'])} ({named(best['method'])}); the majority rate is "
            f"{percent(best['majority'])}%."
        )
        methods = list(rows["method"].unique())
        if "all-terms" in methods and len(methods) > 1:
            methods.remove("all-terms")
            changes = " ".join(_changes(results, protocol, method) for method in methods)
            sentence += f" {changes} A star marks p < {LEVEL} by the corrected resampled t-test."
        sentences.append(sentence)
    return sentences


def selection_sections(results: Results) -> list[Section]:
    rows = results.selection_rows()
    if rows.empty:
        return []
    panels = [
        accuracy_bars(protocol, cells, "Micro-F1 (%)")
        for protocol, cells in rows.groupby("protocol", sort=False)
    ]
    caption = "Micro-F1 by classifier. Whiskers: standard deviation over splits."
    table = Table(
        "selection",
        "Scores in percent, ± the standard deviation over splits. Times are the median CPU "
        "seconds of a split: training and testing, and selection apart.",
        [
            *("Protocol", "Method", "Classifier", "Macro-F1", "Micro-F1", "Majority", "Terms"),
            *("Classifying (s)", "Selecting (s)"),
        ],
        [
            [
                *(row.protocol, named(row.method), named(row.classifier)),
                *(percent(row.macro_f1, row.macro_f1_sd), percent(row.micro_f1, row.accuracy_sd)),
                *(percent(row.majority), amount(row.n_features)),
                *(decimal(row.seconds, 4), decimal(row.selection_seconds, 4)),
            ]
            for row in rows.itertuples()
        ],
    )
    blocks = [Chart("selection", caption, panels), table, *_term_table(results)]
    return [Section("Selected terms", blocks)]


def _changes(results: Results, protocol: str, method: str) -> str:
    folds = results.rows("folds", protocol=protocol)
    own, changes = where(folds, method=method), []
    for classifier, rows in own.groupby("classifier", sort=False):
        change = accuracy_difference(rows, where(folds, method="all-terms", classifier=classifier))
        changes.append(f"{named(classifier)} by {points(change.mean)}{'*' * (change.p < LEVEL)}")
    return (
        f"{named(method)} keeps {amount(own['n_features'].mean())} of "
        f"{len(results.data.terms):,} terms and moves {listed(changes)} points."
    )


def _term_table(results: Results) -> list[Block]:
    features = results.rows("features")
    if features.empty:
        return []
    centroids = features.groupby(["method", "class", "centroid"], sort=False, dropna=False)
    rows = [
        [named(method), owner, amount(number), ", ".join(terms["term"][:TERMS_SHOWN])]
        for (method, owner, number), terms in centroids
    ]
    caption = f"The {TERMS_SHOWN} heaviest terms of each centroid, selected on all documents."
    return [Table("features", caption, ["Method", "Class", "Centroid", "Terms"], rows, folded=True)]
