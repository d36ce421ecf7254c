"""Paper 2's tables and figures, published beside measured."""

from itertools import product
from math import nan

import pandas as pd

from flexdoc_cli.experiment.presentation.panels import method_lines
from flexdoc_cli.experiment.presentation.results import Results, where
from flexdoc_cli.experiment.presentation.wording import UNDEFINED, amount, decimal, named, percent
from flexdoc_cli.experiment.reproduction.published import papers
from flexdoc_cli.experiment.reproduction.zhou_claims import Runs
from flexdoc_cli.report.charts import Chart, Panel
from flexdoc_cli.report.tables import Table
from flexdoc_cli.report.write_up import Block, Section

READING = "selection.reading"
AXES = {"selection.centroids": "Centroids per class, k", "selection.terms": "Terms per centroid, v"}


def sections(runs: Runs) -> list[Section]:
    paper = papers()[2]
    own = {name: runs[name] for name in paper.collections if name in runs}
    tables: list[Block] = [f"{paper.citation}.", _table_1(runs)]
    for name, printed in paper.collections.items():
        absent = f"Table {printed['table']} ({name}) is missing, as its file could not be had."
        tables.append(_scores(name, own[name]) if name in own else absent)
    tables += [_scores(name, runs[name]) for name in paper.variants]
    figures = [_figure(name, own[name]) for name in own if "figure" in paper.printed(name)]
    fitted = (
        "The paper states neither its weighting, nor its row scaling, nor its classifiers' "
        "distances, nor its SVM's kernel (ours is linear, C = 1). "
        "For each collection the tables use a reading chosen to be near the published "
        "numbers, so that agreement is partly fitted. Compare k-NN on all terms with unit rows "
        "against k-NN after KMF without them: scaling alone can give what selection gives."
    )
    return [
        Section("Paper 2: tables", tables),
        Section("Paper 2: figures", figures),
        Section("Paper 2: readings", [fitted, _readings(own)]),
    ]


def mean_gap(name: str, rows: pd.DataFrame) -> float:
    """The mean distance in points from the published micro-F1, over a table's nine rows."""
    measured = rows.set_index(["classifier", "method"])["micro_f1"]
    gaps = [
        abs(100 * measured[classifier, method] - micro_f1)
        for classifier, methods in papers()[2].printed(name)["scores"].items()
        for method, (_, micro_f1, _) in methods.items()
    ]
    return sum(gaps) / len(gaps)


def _table_1(runs: Runs) -> Table:
    rows = []
    for name in papers()[2].experiments:
        printed = papers()[2].collections.get(name, {})
        ours = {}
        if name in runs:
            data = runs[name].data
            train = len(data.classes) // 2
            ours = {"classes": len(data.class_names), "terms": len(data.terms)}
            ours |= {"train": train, "test": len(data.classes) - train}
        pairs = product(("classes", "terms", "train", "test"), (printed, ours))
        rows.append(
            [name, *(amount(side[key]) if key in side else UNDEFINED for key, side in pairs)]
        )
    sizes = ("Classes", "Terms", "Train", "Test")
    header = ["Collection", *(title for size in sizes for title in (f"{size}, published", "Ours"))]
    return Table("paper2-table-1", "Table 1: the collections.", header, rows)


def _scores(name: str, results: Results) -> Table:
    """One of Tables 2-5, or the same for a collection that the paper does not have."""
    printed = papers()[2].collections.get(name, {})
    halves = results.rows("results", protocol="paper")
    rows = []
    for _, cells in halves.groupby("classifier", sort=False):
        for row in cells.itertuples():
            known = printed.get("scores", {}).get(row.classifier, {}).get(row.method)
            macro, micro, seconds = map(decimal, known or [nan] * 3, (2, 2, 3))
            cv10 = results.rows(
                "results", protocol="cv10", method=row.method, classifier=row.classifier
            )
            rows.append(
                [
                    *(named(row.classifier), named(row.method)),
                    *(macro, percent(row.macro_f1, row.macro_f1_sd)),
                    *(micro, percent(row.micro_f1, row.accuracy_sd)),
                    percent(cv10["micro_f1"].item(), cv10["accuracy_sd"].item()),
                    *(seconds, decimal(row.seconds, 4), decimal(row.selection_seconds, 3)),
                ]
            )
    header = [
        *("Classifier", "Terms", "Macro-F1, published", "Ours", "Micro-F1, published", "Ours"),
        *("Ours, cv10", "Seconds, published", "Ours", "Selecting"),
    ]
    scores = (
        "Percent ± the standard deviation over splits; majority rate "
        f"{percent(halves['majority'].mean())}%."
    )
    if not printed:
        caption = f"{name}: {results.catalogue_note} Not in the paper, so no verdict. {scores}"
        return Table(f"paper2-{name}", caption, header, rows)
    caption = (
        f"Table {printed['table']}: {name}. {results.catalogue_note} {scores} Mean gap to the "
        f"published micro-F1: {mean_gap(name, halves):.1f} points."
    )
    return Table(f"paper2-table-{printed['table']}", caption, header, rows)


def _figure(name: str, results: Results) -> Chart:
    number = papers()[2].printed(name)["figure"]
    classifiers = results.rows("sweeps", key=list(AXES))["classifier"].unique()
    panels = []
    for classifier, (key, label) in product(classifiers, AXES.items()):
        rows = results.rows("sweeps", key=key, classifier=classifier)
        lines = method_lines(rows, "value", "micro_f1", 100, spread="accuracy_sd")
        panels.append(Panel(f"KMF + {named(classifier)}", label, "Micro-F1 (%)", lines))
    caption = (
        f"Figure {number}: {name}. Left, v = 50; right, k = "
        f"{results.settings.selection.centroids}. Whiskers: standard deviation over the splits."
    )
    return Chart(f"paper2-figure-{number}", caption, panels, columns=2)


def _readings(runs: Runs) -> Table:
    rows = []
    for name, results in runs.items():
        for variant in results.experiment.variants:
            if variant.key == READING:
                reading = variant.experiment.settings.selection.reading
                cells = results.rows("sweeps", key=READING, value=variant.value)
                knn = (
                    where(cells, classifier="knn", method=method)["micro_f1"].item()
                    for method in ("all-terms", "kmf-cosine")
                )
                rows.append(
                    [
                        *(name, reading.weighting, reading.unit_rows, reading.nc, reading.knn),
                        decimal(mean_gap(name, cells), 1),
                        *map(percent, knn),
                        "yes" if reading == results.settings.selection.reading else "",
                    ]
                )
    header = [
        *("Collection", "Weighting", "Unit rows", "NC", "k-NN", "Mean gap"),
        *("k-NN, all terms", "k-NN, cosine KMF", "Used"),
    ]
    caption = "The readings tried: mean gap to the published micro-F1 in points, and two scores."
    return Table("paper2-readings", caption, header, rows)
