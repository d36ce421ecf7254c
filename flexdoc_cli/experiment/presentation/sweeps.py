"""How the scores move with each swept key."""

import re

import pandas as pd

from flexdoc_cli.experiment.presentation.panels import method_lines
from flexdoc_cli.experiment.presentation.results import Results
from flexdoc_cli.experiment.presentation.wording import TARGETS, amount, decimal, named, percent
from flexdoc_cli.report.charts import Chart, Panel
from flexdoc_cli.report.tables import Table
from flexdoc_cli.report.write_up import Block

# Longer values do not fit under an axis, so they are numbered and given in the caption.
LONGEST_TICK = 24


def sweep_blocks(results: Results) -> list[Block]:
    blocks: list[Block] = []
    for key in results.settings.sweep:
        rows = results.rows("sweeps", key=key)
        name = "sweep-" + re.sub(r"\W+", "-", key)
        if rows["value"].str.len().max() > LONGEST_TICK:
            numbers = {value: str(n) for n, value in enumerate(rows["value"].unique(), start=1)}
            legend = " " + " ".join(f"({n}) {value}." for value, n in numbers.items())
            shown = rows.assign(value="(" + rows["value"].map(numbers) + ")")
        else:
            legend, shown = "", rows
        caption = f"Accuracy against {key}, as a mean over the classifiers.{legend}"
        blocks += [Chart(name, caption, _panels(shown, key)), _table(name, key, rows)]
    return blocks


def _panels(rows: pd.DataFrame, key: str) -> list[Panel]:
    lines = (
        (f"{protocol}: {TARGETS[target]}", method_lines(cells, "value", "accuracy", 100))
        for (protocol, target), cells in rows.groupby(["protocol", "target"], sort=False)
    )
    return [Panel(title, key, "Accuracy (%)", series) for title, series in lines]


def _table(name: str, key: str, rows: pd.DataFrame) -> Table:
    header = [
        *(key, "Protocol", "Method", "Predicting", "Classifier"),
        *("Accuracy", "Majority", "Distinct", "NMI", "AMI"),
    ]
    cells = [
        [
            *(row.value, row.protocol, named(row.method), TARGETS[row.target]),
            *(named(row.classifier), percent(row.accuracy, row.accuracy_sd), percent(row.majority)),
            *(amount(row.distinct), decimal(row.nmi), decimal(row.ami)),
        ]
        for row in rows.itertuples()
    ]
    return Table(name, f"Every score of the sweep over {key}, in percent.", header, cells, True)
