"""Documents with their ids, problems and columns, and how batches of them are put together."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from flexdoc_cli.corpus.columns import find_column, find_text_columns, fold
from flexdoc_cli.corpus.formats.markup import plain_text
from flexdoc_cli.corpus.limits import Unreadable
from flexdoc_cli.corpus.table import Table

# What bibliographic exports write instead of leaving a cell empty.
PLACEHOLDERS = {"", "[No abstract available]"}


@dataclass
class Documents:
    """Every document of the input, readable or not, in order."""

    ids: list[str]
    texts: list[str]
    """Empty where there is a problem."""
    problems: list[str | None]
    """Why each unreadable document is so."""
    labels: list[str] | None = None
    """Empty for a document that has none."""
    columns: dict[str, list[str]] = field(default_factory=dict)
    """The source's own columns."""
    text_columns: list[str] = field(default_factory=list)

    def column(self, name: str) -> list[str]:
        """A column by its name in any letter case."""
        return self.columns[find_column(name, self.columns)]


def unreadable(name: str, reason: object) -> Documents:
    return Documents([name], [""], [str(reason)])


def documents_of_table(
    table: Table, prefix: str, text_columns: Sequence[str], other_columns: Sequence[str]
) -> Documents:
    """A document per row, with `prefix` and the row's number as its id."""
    if not len(table):
        raise Unreadable("the table has no rows")
    taken = [find_column(name, table.columns) for name in other_columns]
    names = list(dict.fromkeys(find_column(name, table.columns) for name in text_columns))
    names = names or find_text_columns(table.columns, taken)
    parts = [
        ["" if cell in PLACEHOLDERS else plain_text(cell) for cell in table.columns[name]]
        for name in names
    ]
    texts = parts[0]
    if len(parts) > 1:
        texts = ["\n\n".join(filter(None, cells)) for cells in zip(*parts, strict=True)]
    problems: list[str | None] = [None] * len(table)
    for row, problem in table.problems.items():
        texts[row], problems[row] = "", problem
    ids = [f"{prefix}{number}" for number in range(1, len(table) + 1)]
    return Documents(ids, texts, problems, None, table.columns, names)


def concatenate(batches: Sequence[Documents]) -> Documents:
    """One batch after another. Columns are matched by name, and blank where a batch lacks them."""
    if len(batches) == 1:
        return batches[0]
    whole = Documents([], [], [])
    labels = []
    spellings: dict[str, str] = {}
    for batch in batches:
        for name, cells in batch.columns.items():
            shared = name if name in whole.columns else spellings.setdefault(fold(name), name)
            shared = name if shared in batch.columns else shared
            column = whole.columns.setdefault(shared, [])
            column += [""] * (len(whole.ids) - len(column)) + cells
            if name in batch.text_columns and shared not in whole.text_columns:
                whole.text_columns.append(shared)
        whole.ids += batch.ids
        whole.texts += batch.texts
        whole.problems += batch.problems
        labels += batch.labels or [""] * len(batch.ids)
    for column in whole.columns.values():
        column += [""] * (len(whole.ids) - len(column))
    whole.labels = labels if any(labels) else None
    return whole
