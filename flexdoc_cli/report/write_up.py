"""A write-up of results: one self-contained page, with its tables and figures as files too."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from flexdoc_cli.report.charts import Chart, draw
from flexdoc_cli.report.csv_files import write_csv
from flexdoc_cli.report.pages import render
from flexdoc_cli.report.tables import Table, as_latex, as_markdown
from flexdoc_cli.tasks import run_tasks

Block = str | Table | Chart


@dataclass(frozen=True)
class Section:
    """Paragraphs, tables and charts under a heading."""

    title: str
    blocks: Sequence[Block]


def write_up(folder: Path, title: str, sections: Sequence[Section]) -> None:
    """Write `report.html`, `tables/` and `figures/`. Sections with no blocks are left out."""
    blocks = [block for section in sections for block in section.blocks]
    (folder / "tables").mkdir()
    for table in (block for block in blocks if isinstance(block, Table)):
        write_csv(folder / "tables" / f"{table.name}.csv", table.header, table.rows)
        (folder / "tables" / f"{table.name}.md").write_text(as_markdown(table), "utf-8")
        (folder / "tables" / f"{table.name}.tex").write_text(as_latex(table), "utf-8")
    (folder / "figures").mkdir()
    charts = [block for block in blocks if isinstance(block, Chart)]
    images = {}
    drawn = run_tasks([partial(draw, chart) for chart in charts], "Drawing")
    for chart, files in zip(charts, drawn, strict=True):
        images[chart.name] = b64encode(files[".png"]).decode()
        for suffix, content in files.items():
            (folder / "figures" / f"{chart.name}{suffix}").write_bytes(content)
    shown = [section for section in sections if section.blocks]
    page = render("write_up.html", title=title, sections=shown, images=images)
    (folder / "report.html").write_text(page, "utf-8", errors="backslashreplace")
