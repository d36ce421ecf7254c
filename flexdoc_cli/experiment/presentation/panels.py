"""Chart panels from rows of results."""

from typing import Any

import pandas as pd

from flexdoc_cli.experiment.presentation.wording import named
from flexdoc_cli.report.charts import Panel, Series


def accuracy_bars(title: str, rows: pd.DataFrame, y_label: str = "Accuracy (%)") -> Panel:
    """Accuracy by classifier, with a bar per method, its spread and its majority line."""
    series = [
        Series(
            named(method),
            [named(classifier) for classifier in cells["classifier"]],
            list(100 * cells["accuracy"]),
            list(100 * cells["accuracy_sd"].fillna(0)),
            majority=100 * cells["majority"].mean() if cells["majority"].notna().any() else None,
        )
        for method, cells in rows.groupby("method", sort=False)
    ]
    return Panel(title, "", y_label, series, bars=True, y_range=(0, 103))


def method_lines(
    rows: pd.DataFrame, x: str, y: str, scale: float = 1, spread: str | None = None
) -> list[Series]:
    """The mean of `y` at each `x`, a line per method."""
    lines = []
    for method, cells in rows.groupby("method", sort=False):
        means = scale * cells.groupby(x, sort=False)[[y, *filter(None, [spread])]].mean()
        whiskers = list(means[spread]) if spread else None
        lines.append(Series(named(method), _positions(means.index), list(means[y]), whiskers))
    return lines


def _positions(values: Any) -> list[Any]:
    """Numbers if all values are numbers; otherwise names."""
    numbers = pd.to_numeric(pd.Series(values), errors="coerce")
    return list(numbers if numbers.notna().all() else values)
