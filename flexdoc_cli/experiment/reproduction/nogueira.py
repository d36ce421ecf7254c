"""Paper 1's tables and figures, published beside measured."""

from flexdoc_cli.experiment.presentation.clusters import (
    CLUSTER_HEADER,
    accuracy_cells,
    accuracy_chart,
    cluster_cells,
)
from flexdoc_cli.experiment.presentation.panels import method_lines
from flexdoc_cli.experiment.presentation.results import Results, where
from flexdoc_cli.experiment.presentation.wording import (
    TARGETS,
    UNDEFINED,
    amount,
    decimal,
    named,
    p_cell,
    percent,
)
from flexdoc_cli.experiment.reproduction.nogueira_claims import (
    NEIGHBOURS,
    NOISE,
    PAIR,
    PROTOCOLS,
    Runs,
    fcm_lead,
)
from flexdoc_cli.experiment.reproduction.published import papers
from flexdoc_cli.report.charts import Chart, Panel
from flexdoc_cli.report.tables import Table
from flexdoc_cli.report.write_up import Block, Section

# File name, key, axis label, and the target whose accuracy is drawn.
SWEEPS = (
    ("neighbours", NEIGHBOURS, "IBk's k", "cluster"),
    ("descriptors", "clustering.descriptors", "Descriptors per cluster", "class"),
    ("noise", NOISE, "Added noise, as a share", "class"),
)


def sections(runs: Runs) -> list[Section]:
    paper = papers()[1]
    own = {name: runs[name] for name in paper.collections}
    figures = [
        accuracy_chart(
            own[name],
            f"paper1-figure-{printed['figure']}",
            f"Figure {printed['figure']}: {name}. The paper's own values are not known to us.",
        )
        for name, printed in sorted(paper.collections.items(), key=lambda each: each[1]["figure"])
    ]
    return [
        Section(
            "Paper 1: tables",
            [f"{paper.citation}.", _table_5(runs), _table_6(runs), _clusters(runs)],
        ),
        Section("Paper 1: figures", [*figures, _accuracies(runs)]),
        Section("Paper 1: sweeps", [_sweep(own, *sweep) for sweep in SWEEPS]),
    ]


def _table_5(runs: Runs) -> Table:
    rows = []
    for name, results in runs.items():
        printed, data = papers()[1].printed(name), results.data
        sizes = (printed["classes"], len(data.class_names), printed["documents"], len(data.classes))
        rows.append([name, *map(amount, (*sizes, len(data.terms)))])
    header = ["Collection", "Classes, published", "Ours", "Documents, published", "Ours", "Terms"]
    return Table("paper1-table-v", "Table V: the collections.", header, rows)


def _table_6(runs: Runs) -> Table:
    header = [
        *("Protocol", "Collection", "Published", "Ours", "p", "FCM", "PCM"),
        *("Majority", "Distinct", "NMI", "AMI", "PCM is ahead with"),
    ]
    rows = [_winner_row(name, runs[name], protocol) for protocol in PROTOCOLS for name in runs]
    caption = (
        "Table VI: the winner by the classifiers' mean accuracy on each method's own clusters, in "
        "percent ± the standard deviation over folds and seeds. Pairs are FCM / PCM. "
        "With p above 0.05, the winner could be either."
    )
    return Table("paper1-table-vi", caption, header, rows)


def _winner_row(name: str, results: Results, protocol: str) -> list[str]:
    scope = {"protocol": protocol, "target": "cluster"}
    fcm, pcm = (results.rows("results", method=m, **scope).set_index("classifier") for m in PAIR)
    folds = results.rows("folds", **scope).groupby(["method", "repeat", "fold"], as_index=False)
    fold_means = folds["accuracy"].mean()
    lead = fcm["accuracy"] - pcm["accuracy"]
    winner = "FCM" if lead.mean() > 0 else "PCM" if lead.mean() < 0 else UNDEFINED
    shown = (("majority", percent), ("distinct", amount), ("nmi", decimal), ("ami", decimal))
    return [
        *(protocol, name, named(papers()[1].printed(name)["winner"]), winner),
        p_cell(fcm_lead(results, protocol).p),
        *(
            percent(cells["accuracy"].mean(), where(fold_means, method=method)["accuracy"].std())
            for method, cells in zip(PAIR, (fcm, pcm), strict=True)
        ),
        *(f"{show(fcm[key].mean())} / {show(pcm[key].mean())}" for key, show in shown),
        "all" if (lead < 0).all() else ", ".join(map(named, lead.index[lead < 0])) or "none",
    ]


def _clusters(runs: Runs) -> Table:
    rows = [[name, *row] for name, results in runs.items() for row in cluster_cells(results)]
    caption = "Every clustering, PFCM included. Rows under paper are means over seeds."
    return Table("paper1-clusters", caption, ["Collection", *CLUSTER_HEADER], rows, folded=True)


def _accuracies(runs: Runs) -> Table:
    tables = {name: accuracy_cells(results) for name, results in runs.items()}
    header = next(iter(tables.values()))[0]
    rows = [[name, *row] for name, (_, cells) in tables.items() for row in cells]
    caption = "The values of Figures 2-7, and the same on the PreTexT matrices, in percent."
    return Table("paper1-accuracy", caption, ["Collection", *header], rows, folded=True)


def _sweep(runs: Runs, name: str, key: str, label: str, target: str) -> Block:
    panels = []
    for collection, results in runs.items():
        rows = results.rows("sweeps", key=key, protocol="stable", target=target)
        lines = method_lines(rows, "value", "accuracy", 100)
        panels.append(Panel(collection, label, "Accuracy (%)", lines))
    classifiers = ", ".join(map(named, rows["classifier"].unique()))
    caption = (
        f"Sweep of {key}: accuracy on {TARGETS[target]} under stable ({classifiers}). "
        "Each collection's "
        "own report has the sweep under paper too, with its distinct clusters, NMI and AMI."
    )
    return Chart(f"paper1-sweep-{name}", caption, panels)
