"""Paper 1 on one collection: the clusters, their descriptors, and what those predict."""

from typing import Any

import pandas as pd

from flexdoc_cli.experiment.presentation.panels import accuracy_bars, method_lines
from flexdoc_cli.experiment.presentation.results import Results, where
from flexdoc_cli.experiment.presentation.wording import (
    TARGETS,
    amount,
    decimal,
    listed,
    named,
    percent,
)
from flexdoc_cli.report.charts import Chart, Panel
from flexdoc_cli.report.tables import Table
from flexdoc_cli.report.write_up import Block, Section

CLUSTER_HEADER = [
    *("Protocol", "Method", "Fuzzifier", "Clusters", "Distinct", "In use"),
    *("Silhouette", "NMI", "AMI"),
]
BESIDE_HEADER = ["Majority", "Distinct", "NMI", "AMI", "Terms"]


def cluster_conclusions(results: Results) -> list[str]:
    """What the clusters are worth, in plain words."""
    clusters, sentences = results.rows("clusters"), []
    for protocol in dict.fromkeys(clusters.get("protocol", [])):
        rows = where(clusters, protocol=protocol)
        merged = (rows["distinct"] < rows["clusters"]).any()
        seeds = rows["repeats"].max()
        kept = "; ".join(
            f"{named(row.method)} keeps {amount(row.distinct)} of {amount(row.clusters)} distinct "
            f"(NMI {decimal(row.nmi)}, AMI {decimal(row.ami)})"
            for row in rows.itertuples()
        )
        sentences.append(
            f"Under protocol {protocol}, "
            + ("clusters merge" if merged else "all clusters stay distinct")
            + (f" (means of {seeds} seeds)" if seeds > 1 else "")
            + f": {kept}. "
            + _predictions(results.clustering_rows(protocol=protocol))
        )
    if sentences:
        sentences.append(
            "NMI and AMI measure agreement with the true classes: 1 is perfect, and an AMI of 0 "
            "is chance. Predicting a clustering's own labels is easy when few clusters are in "
            "use, so that accuracy means something only beside the majority rate and the AMI."
        )
    return sentences


def cluster_sections(results: Results) -> list[Section]:
    if results.rows("clusters").empty:
        return []
    clusters = Table(
        "clusters",
        "The clusterings. Prototypes with a cosine of 0.999 or more count as one; a cluster is in "
        "use if it is some document's strongest.",
        CLUSTER_HEADER,
        cluster_cells(results),
    )
    accuracy = Table(
        "accuracy",
        "Accuracy in percent, ± the standard deviation over folds and seeds. A dash: one cluster "
        "is in use, so accuracy is not meaningful.",
        *accuracy_cells(results),
    )
    caption = "Accuracy of each classifier on the descriptors."
    return [
        Section("Clusters", [clusters, *_silhouette_chart(results), *_fuzzifier_chart(results)]),
        Section("Accuracy", [accuracy_chart(results, "accuracy", caption), accuracy]),
        Section("Descriptors", _descriptor_tables(results)),
    ]


def cluster_cells(results: Results) -> list[list[str]]:
    return [
        [
            *(row.protocol, named(row.method), decimal(row.fuzzifier, 3)),
            *map(amount, (row.clusters, row.distinct, row.in_use)),
            *(decimal(row.silhouette, 3), decimal(row.nmi), decimal(row.ami)),
        ]
        for row in results.rows("clusters").itertuples()
    ]


def accuracy_cells(results: Results) -> tuple[list[str], list[list[str]]]:
    """A header, and a row per clustering and target with a column per classifier."""
    rows = results.clustering_rows()
    classifiers = map(named, rows["classifier"].unique())
    table = []
    for (protocol, target, method), cells in rows.groupby(
        ["protocol", "target", "method"], sort=False
    ):
        first = cells.iloc[0]
        table.append(
            [
                *(protocol, named(method), TARGETS[target]),
                *map(percent, cells["accuracy"], cells["accuracy_sd"]),
                percent(first["majority"]),
                f"{amount(first['distinct'])} of {amount(first['clusters'])}",
                *(decimal(first["nmi"]), decimal(first["ami"]), amount(first["n_features"])),
            ]
        )
    return ["Protocol", "Method", "Predicting", *classifiers, *BESIDE_HEADER], table


def accuracy_chart(results: Results, name: str, caption: str) -> Chart:
    """The paper's figure, with a panel per protocol and target."""
    groups = results.clustering_rows().groupby(["protocol", "target"], sort=False)
    panels = [
        accuracy_bars(f"{protocol}: {TARGETS[target]}\n{_distinct(rows)}", rows)
        for (protocol, target), rows in groups
    ]
    key = " Whiskers: standard deviation over folds and seeds. Dashes: the majority rate."
    return Chart(name, caption + key, panels, columns=2 if len(panels) == 4 else 3)


def _distinct(rows: pd.DataFrame) -> str:
    firsts = rows.drop_duplicates("method")
    shown = (f"{amount(row.distinct)}/{amount(row.clusters)}" for row in firsts.itertuples())
    return "distinct " + ", ".join(shown)


def _predictions(rows: pd.DataFrame) -> str:
    def score(method: str, cells: Any) -> str:
        if cells["accuracy"].isna().all():
            return f"not meaningful for {named(method)} (one cluster in use)"
        accuracy, majority = percent(cells["accuracy"].mean()), percent(cells["majority"].mean())
        return f"{accuracy}% for {named(method)} (majority {majority}%)"

    return " ".join(
        f"Predicting {TARGETS[target]}, mean accuracy is "
        + listed(score(*each) for each in cells.groupby("method", sort=False))
        + "."
        for target, cells in rows.groupby("target", sort=False)
    )


def _silhouette_chart(results: Results) -> list[Block]:
    trials = results.rows("silhouettes")
    if trials.empty:
        return []
    panels = [
        Panel(
            protocol,
            "Clusters, c",
            "Fuzzy silhouette",
            method_lines(rows, "clusters", "silhouette"),
        )
        for protocol, rows in trials.groupby("protocol", sort=False)
    ]
    caption = "The fuzzy silhouette of each number of clusters tried, as a mean over seeds."
    return [Chart("silhouette", caption, panels)]


def _fuzzifier_chart(results: Results) -> list[Block]:
    curve = results.rows("fuzzifiers")
    if curve.empty:
        return []
    panels = [
        Panel(
            "", "Fuzzifier, m", label, method_lines(curve, "fuzzifier", column), y_range=(0, None)
        )
        for column, label in (("distinct", "Distinct clusters"), ("nmi", "NMI with the classes"))
    ]
    caption = (
        f"What is left of {len(results.data.class_names)} clusters, one per class, as the "
        "fuzzifier grows (unit rows, random start, gamma from Eq 9). The paper's m is 2.5."
    )
    return [Chart("fuzzifier", caption, panels)]


def _descriptor_tables(results: Results) -> list[Table]:
    tables: list[Table] = []
    for fit in results.rows("cluster-repeats", repeat=0).itertuples():
        described = results.rows("descriptors", protocol=fit.protocol, method=fit.method)
        rows = [
            [str(cluster), decimal(terms["f1"].max()), ", ".join(terms["term"])]
            for cluster, terms in described.groupby("cluster")
        ]
        caption = (
            f"{named(fit.method)} under {fit.protocol}, first seed: descriptors from all "
            f"documents, best first. Clusters that no document reaches 1/c in, and that so have "
            f"none: {int(fit.clusters) - len(rows)} of {int(fit.clusters)}."
        )
        name = f"descriptors-{fit.protocol}-{fit.method}"
        shown = fit.protocol == "stable" and all(table.folded for table in tables)
        tables.append(Table(name, caption, ["Cluster", "Best F1", "Descriptors"], rows, not shown))
    return tables
