"""Bar and line charts, described as data and drawn at a journal's column width."""

import io
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np

# Okabe and Ito's colours stay apart under colour blindness; the markers do so in grey print.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000", "#999999")
MARKERS = "os^Dv<>P"
PAGE_INCHES = 7.2
STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "text.parse_math": False,
}


@dataclass(frozen=True)
class Series:
    label: str
    x: Sequence[Any]
    y: Sequence[float]
    spread: Sequence[float] | None = None
    majority: float | None = None
    """Drawn as a dashed line, in a dark shade of the series' colour."""


@dataclass(frozen=True)
class Panel:
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    bars: bool = False
    y_range: tuple[float | None, float | None] = (None, None)


@dataclass(frozen=True)
class Chart:
    """Panels in a grid, under one legend. `name` is the stem of its files."""

    name: str
    caption: str
    panels: Sequence[Panel]
    columns: int = 3


def draw(chart: Chart) -> dict[str, bytes]:
    """The chart as PNG and PDF, by suffix. Equal charts give equal bytes."""
    from matplotlib import style
    from matplotlib.figure import Figure

    columns = min(chart.columns, len(chart.panels))
    rows = ceil(len(chart.panels) / columns)
    labels = list(dict.fromkeys(each.label for panel in chart.panels for each in panel.series))
    size = (min(PAGE_INCHES, 4.4 * columns), 2.3 * rows + 0.4)
    with style.context(STYLE, after_reset=True), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=size, layout="constrained")
        legend: dict[str, Any] = {}
        for place, panel in enumerate(chart.panels, start=1):
            legend |= _draw_panel(figure.add_subplot(rows, columns, place), panel, labels)
        _add_legend(figure, legend, chart)
        files = {".png": io.BytesIO(), ".pdf": io.BytesIO()}
        figure.savefig(files[".png"], format="png", dpi=200, metadata={"Software": None})
        figure.set_layout_engine("none")  # Laying out again would double the time.
        figure.savefig(files[".pdf"], format="pdf", metadata={"CreationDate": None})
    return {suffix: file.getvalue() for suffix, file in files.items()}


def _draw_panel(axes: Any, panel: Panel, labels: list[str]) -> dict[str, Any]:
    from matplotlib.colors import to_rgb
    from matplotlib.ticker import MaxNLocator

    ticks = list(dict.fromkeys(x for series in panel.series for x in series.x))
    named = any(isinstance(tick, str) for tick in ticks)
    handles = {}
    for order, series in enumerate(panel.series):
        look = labels.index(series.label) % len(COLOURS)
        x = np.array([ticks.index(value) for value in series.x] if named else series.x, float)
        common = {"color": COLOURS[look], "yerr": series.spread}
        if panel.bars:
            width = 0.8 / len(panel.series)
            x += width * (order + 0.5) - 0.4
            whiskers = {"elinewidth": 0.6, "ecolor": "#333333"}
            handle = axes.bar(x, series.y, width, alpha=0.75, error_kw=whiskers, **common)
        else:
            line = {"marker": MARKERS[look], "markersize": 3, "linewidth": 1, "elinewidth": 0.5}
            handle = axes.errorbar(x, series.y, **line, **common)
        handles[series.label] = handle
        if series.majority is not None:
            shared = len({each.majority for each in panel.series}) == 1
            colour = "#333333" if shared else 0.6 * np.array(to_rgb(COLOURS[look]))
            axes.axhline(series.majority, color=colour, linestyle="--", linewidth=0.9)
    if named:
        crowded = len(ticks) * max(map(len, ticks)) > 28
        slant = {"rotation": 30, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
        axes.set_xticks(range(len(ticks)), ticks, **slant)
    else:
        whole = all(float(tick).is_integer() for tick in ticks)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=whole, steps=[1, 2, 5, 10]))
    axes.set(title=panel.title, xlabel=panel.x_label, ylabel=panel.y_label)
    axes.set_ylim(*panel.y_range)
    return handles


def _add_legend(figure: Any, handles: dict[str, Any], chart: Chart) -> None:
    from matplotlib.lines import Line2D

    if any(each.majority is not None for panel in chart.panels for each in panel.series):
        handles["Majority rate"] = Line2D([], [], color="#333333", linestyle="--", linewidth=0.9)
    figure.legend(handles.values(), handles, loc="outside lower center", ncols=4)
