"""Tables of results, for the terminal and as Markdown, and their place in a page of the docs."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from flexdoc_cli.report.terminal_table import format_table


@dataclass
class BenchmarkTable:
    title: str
    header: list[str]
    rows: list[list[str]]

    def text(self) -> str:
        return f"{self.title}\n\n{format_table(self.header, self.rows)}\n"

    def markdown(self) -> str:
        lines = (self.header, ["---"] * len(self.header), *self.rows)
        return f"### {self.title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def write_markdown(page: Path, name: str, blocks: Iterable[str]) -> None:
    """Put `blocks` between the comments in `page` that are marked `name`, or else at its end."""
    start, end = f"<!-- {name}: generated -->\n", f"<!-- {name}: end -->\n"
    before, _, rest = (page.read_text("utf-8") if page.exists() else "").partition(start)
    after = rest.partition(end)[2]
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text("\n".join([before + start, *blocks, end + after]), "utf-8")
