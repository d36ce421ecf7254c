"""The explorer: one offline page for browsing topics and their documents."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup

from flexdoc_cli.report.pages import render
from flexdoc_cli.topics.findings import Findings

# Past these a browser is slow to open and search the page, so it holds a part and says so.
MAX_DOCUMENTS = 50_000
MAX_CHARACTERS = 40_000_000
MAX_GROUPS = 60
# What a page that holds only some documents always has of each topic, and of each status.
ALWAYS_SHOWN = 100


def write_explorer(path: Path, findings: Findings) -> None:
    """Write the page. Its counts cover every document, even if it holds only some."""
    shown = _choose_documents(findings)
    texts = [findings.documents.texts[row] for row in shown]
    length = longest_allowed(np.array([len(text) for text in texts]))
    groups = _choose_groups(findings)
    data = {
        "topics": [
            {"number": own.number, "label": own.label, "size": size, "descriptors": own.descriptors}
            for own, size in zip(findings.model.topics, findings.sizes, strict=True)
        ],
        "shared": findings.shared.tolist(),
        "total": len(findings.documents.ids),
        "groups": groups,
        "documents": _documents(findings, shown, [text[:length] for text in texts]),
        "cut": [place for place, text in enumerate(texts) if len(text) > length],
    }
    page = render(
        "explorer/page.html",
        findings=findings,
        data=data,
        # Only "<" can end a script element. Jinja's `tojson` copies the texts five times more.
        json=Markup(json.dumps(data, ensure_ascii=False, allow_nan=False).replace("<", "\\u003c")),
        n_shown=len(shown),
        length=length,
    )
    # Inside the page's JSON, the escape of a lone surrogate is read back as that surrogate.
    path.write_text(page, encoding="utf-8", errors="backslashreplace", newline="")


def _choose_documents(findings: Findings) -> list[int]:
    """All rows, or the most typical of each topic, some of each status and an even sample."""
    n_documents = len(findings.documents.ids)
    if n_documents <= MAX_DOCUMENTS:
        return list(range(n_documents))
    statuses = np.array(findings.statuses)
    kinds: list[Any] = [
        *findings.most_typical(ALWAYS_SHOWN),
        *(np.flatnonzero(statuses == status)[:ALWAYS_SHOWN] for status in findings.status_counts),
    ]
    rows = np.unique(np.concatenate(kinds)).astype(int)
    others = np.setdiff1d(np.arange(n_documents), rows)
    sample = np.linspace(0, len(others) - 1, max(0, MAX_DOCUMENTS - len(rows)), dtype=int)
    return np.union1d(rows, others[sample]).tolist()


def longest_allowed(lengths: np.ndarray) -> int:
    """The greatest length to cut texts at for them to fit MAX_CHARACTERS together."""
    rising = np.sort(lengths)
    shares = (MAX_CHARACTERS - (np.cumsum(rising) - rising)) // np.arange(len(rising), 0, -1)
    return int(shares.max())


def _choose_groups(findings: Findings) -> dict[str, Any] | None:
    """The chart's rows: the latest months, or the largest groups."""
    groups = findings.groups
    if groups is None:
        return None
    numbers = np.arange(len(groups.names))
    chosen = numbers[-MAX_GROUPS:] if groups.by_month else numbers[:MAX_GROUPS]
    counts = findings.group_counts[chosen].toarray().tolist()
    sizes = groups.sizes[chosen].tolist()
    return {
        "total": len(groups.names),
        "rows": [
            {"number": number, "name": groups.names[number], "size": size, "counts": row}
            for number, size, row in zip(chosen.tolist(), sizes, counts, strict=True)
        ],
    }


def _documents(findings: Findings, rows: list[int], texts: list[str]) -> list[list[Any]]:
    documents, assignment = findings.documents, findings.assignment
    # The page ranks by this: like `most_typical`, it puts stubs and copies last.
    standing = assignment.typicality * np.where(assignment.outlier, 1, findings.substance)
    firsts = dict(zip(texts[::-1], rows[::-1], strict=True)).values()
    standing[np.setdiff1d(rows, list(firsts))] = 0
    return [
        [
            documents.ids[row],
            findings.statuses[row],
            documents.problems[row],
            text,
            findings.memberships[row],
            round(float(standing[row]), 4),
            int(findings.groups.of_document[row]) if findings.groups else None,
            int(assignment.strongest[row]),
        ]
        for row, text in zip(rows, texts, strict=True)
    ]
