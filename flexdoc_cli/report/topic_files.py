"""The tables that `organize` and `assign` write."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from flexdoc_cli.report.csv_files import csv_line, write_csv, write_lines
from flexdoc_cli.report.findings import Findings
from flexdoc_cli.report.workbook import Row, write_workbook
from flexdoc_cli.threads import row_blocks

DECIMALS = 6
ROWS_PER_BLOCK = 5_000
TYPICAL_DOCUMENTS = 3


def write_documents_csv(path: Path, findings: Findings) -> None:
    source, assignment = findings.source, findings.assignment
    rows = zip(
        source.ids,
        (topic + 1 if topic >= 0 else None for topic in assignment.strongest.tolist()),
        (";".join([str(topic + 1) for topic, _ in own]) for own in findings.memberships),
        findings.statuses,
        assignment.typicality.astype(float).round(DECIMALS).tolist(),
        source.problems,
        strict=True,
    )
    write_csv(path, ["id", "topic", "topics", "status", "typicality", "reason"], rows)


def write_memberships_csv(path: Path, findings: Findings) -> None:
    degrees = findings.assignment.degrees
    blocks = row_blocks(len(degrees), ROWS_PER_BLOCK)
    numbers = (line for block in blocks for line in _decimal_lines(degrees[block]))
    lines = (
        f"{csv_line([id_])},{line}" for id_, line in zip(findings.source.ids, numbers, strict=True)
    )
    write_lines(path, ["id", *range(1, degrees.shape[1] + 1)], lines)


def _decimal_lines(fractions: np.ndarray) -> list[str]:
    """Rows of numbers from 0 to 1 as CSV. Formatting each in Python would take most of a run."""
    remaining = np.rint(fractions.astype(float) * 10**DECIMALS).astype(np.uint32)
    zero = "0." + "0" * DECIMALS
    characters = np.tile(np.frombuffer(f"{zero},".encode(), np.uint8), (*fractions.shape, 1))
    for place in (*range(len(zero) - 1, 1, -1), 0):
        characters[..., place] += (remaining % 10).astype(np.uint8)
        remaining //= 10
    characters[:, -1, -1] = ord("\n")
    return characters.tobytes().decode().replace(zero, "0").splitlines()


def write_topics_csv(path: Path, findings: Findings) -> None:
    ids = findings.source.ids
    typical = (";".join(ids[r] for r in rows) for rows in findings.most_typical(TYPICAL_DOCUMENTS))
    rows = (
        (number, topic.label, topic.size, ";".join(topic.descriptors), next(typical))
        for number, topic in enumerate(findings.topics, start=1)
    )
    write_csv(path, ["topic", "label", "size", "descriptors", "most_typical"], rows)


def write_groups_csv(path: Path, findings: Findings) -> None:
    """A row for each group and each topic that it has documents in."""
    groups = findings.source.groups
    assert groups is not None
    counts, sizes, labels = (
        findings.group_counts.tocoo(),
        groups.sizes.tolist(),
        findings.model.labels,
    )
    cells = zip(counts.row.tolist(), counts.col.tolist(), counts.data.tolist(), strict=True)
    rows = (
        (groups.names[group], topic + 1, labels[topic], count, sizes[group])
        for group, topic, count in cells
    )
    write_csv(path, ["group", "topic", "label", "documents", "group_size"], rows)


def write_documents_xlsx(path: Path, findings: Findings) -> None:
    """The source's own columns, then the topics in words, then a column of degrees per topic."""
    source, labels = findings.source, findings.model.labels
    own = dict(source.columns)
    taken = {name.casefold() for name in own}

    def unused(name: str) -> str:
        return unused(f"flexdoc {name}") if name.casefold() in taken else name

    if not any(column == source.ids for column in own.values()):
        own = {unused("id"): source.ids, **own}
    added = ["topic", "topic label", "degree", "all topics", "status", "reason"]
    added += [f"{number}: {label}" for number, label in enumerate(labels, start=1)]

    def rows() -> Iterator[Row]:
        for *cells, memberships, status, problem in zip(
            *own.values(), findings.memberships, findings.statuses, source.problems, strict=True
        ):
            if memberships:
                strongest, degree = memberships[0]
                names = "; ".join([labels[topic] for topic, _ in memberships])
                cells += [strongest + 1, labels[strongest], degree, names, status, problem]
            else:
                cells += ["", "", "", "", status, problem]
            row = dict(enumerate(cells))
            for topic, degree in sorted(memberships):
                row[len(cells) + topic] = degree
            yield row

    write_workbook(path, [*own, *map(unused, added)], rows())
