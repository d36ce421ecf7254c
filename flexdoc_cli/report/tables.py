"""A table of text, as Markdown and as LaTeX. What the cells say stays text in both."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from flexdoc_cli.report.terminal_table import harmless

_NUMBER = re.compile(r"([+-]?[0-9][0-9,.]*( ± [0-9.]+)?%?\*?|[<-] ?[0-9.]*|)")
_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>|$~&]")
_LATEX_MARKS = str.maketrans(
    {mark: "\\" + mark for mark in "&%$#_{}"}
    | {"[": "{[}", "]": "{]}", "*": "{*}", "±": r"$\pm$", "|": r"\textbar{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}"}
)
_WRAP_ABOVE = 45


@dataclass(frozen=True)
class Table:
    """`name` is the stem of its files."""

    name: str
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    folded: bool = False
    """Whether a page shows it only on request."""

    def numeric_columns(self) -> list[bool]:
        places = range(len(self.header))
        return [all(_NUMBER.fullmatch(row[place]) for row in self.rows) for place in places]


def as_markdown(table: Table) -> str:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(map(_markdown_text, cells)) + " |"

    rule = "|" + "|".join("--:" if numeric else "---" for numeric in table.numeric_columns()) + "|"
    lines = [_markdown_text(table.caption), "", line(table.header), rule, *map(line, table.rows)]
    return "\n".join(lines) + "\n"


def as_latex(table: Table) -> str:
    """A `table` environment; it needs the booktabs package."""

    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(_latex_text, cells)) + r" \\"

    def column(place: int, numeric: bool) -> str:
        wide = any(len(row[place]) > _WRAP_ABOVE for row in table.rows)
        return r"p{0.4\linewidth}" if wide else "lr"[numeric]

    columns = "".join(column(*each) for each in enumerate(table.numeric_columns()))
    lines = [
        r"\begin{table}",
        r"\centering\small",
        rf"\caption{{{_latex_text(table.caption)}}}",
        rf"\begin{{tabular}}{{{columns}}}",
        *(r"\toprule", line(table.header), r"\midrule", *map(line, table.rows), r"\bottomrule"),
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _markdown_text(text: str) -> str:
    return _MARKDOWN_MARKS.sub(r"\\\g<0>", harmless(text))


def _latex_text(text: str) -> str:
    return harmless(text).translate(_LATEX_MARKS)
