"""`flexdoc search`: the organized documents that best answer a query."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from flexdoc_cli.organize.result import load_result
from flexdoc_cli.text.counting import count_known
from flexdoc_cli.topics.search import search_scores

PASSAGE_CHARACTERS = 100
LEAD_IN = 30
# Edges of a word. Letters of other scripts are left out, as some are written without spaces.
_WORD_START, _WORD_END = r"(?<![0-9a-zß-ɏ])", r"(?![0-9a-zß-ɏ])"
_WITHOUT_PUNCTUATION = re.compile(r"\w(?:\S*\w)?")


@dataclass(frozen=True)
class Hit:
    """The numbers of its `topics` and their `labels` come strongest first."""

    rank: int
    id: str
    score: float
    topics: list[int]
    labels: list[str]
    passage: str


def search(path: Path, query: str, limit: int) -> list[Hit]:
    """At most `limit` documents, best first; none if no document has a word of the query."""
    result = load_result(path)
    documents, terms = result.documents, result.model.terms
    written = list(dict.fromkeys(_WITHOUT_PUNCTUATION.findall(query.lower())))
    known, unknown = count_known([query, *written], result.model.analyzer, terms)
    wanted, counts = known[0], result.counts
    # The topics know no numbers, and no words of signatures, but people search for both.
    verbatim = [w for w, n in zip(written, unknown[1:], strict=True) if n or re.search(r"\d", w)]
    words = [*verbatim, *query.split(), *(terms[column] for column in wanted.indices)]
    if verbatim:
        wanted = sparse.hstack([wanted, sparse.csr_matrix([[1] * len(verbatim)])], "csr")
        counts = sparse.hstack([counts, _count_verbatim(documents.texts, verbatim)], "csr")
    scores = search_scores(wanted, counts, result.assignment.degrees)
    rows = np.argsort(-scores, kind="stable")[:limit]
    rows = rows[scores[rows] > 0]
    pattern = re.compile("|".join(re.escape(word) for word in words if len(word) > 1), re.I)
    found = zip(rows, result.memberships_of(rows), strict=True)
    return [
        Hit(
            rank,
            documents.ids[row],
            round(float(scores[row]), 6),
            [result.model.topics[topic].number for topic, _ in own],
            [result.model.topics[topic].label for topic, _ in own],
            _passage(documents.texts[row], pattern),
        )
        for rank, (row, own) in enumerate(found, start=1)
    ]


def _count_verbatim(texts: Sequence[str], words: list[str]) -> sparse.csr_matrix:
    """Texts x words: 1 where the text has the word, whole and in any letter case."""
    patterns = [re.compile(_WORD_START + re.escape(word) + _WORD_END) for word in words]
    found = np.zeros((len(texts), len(words)), np.int8)
    for row, text in enumerate(map(str.lower, texts)):
        for column, word in enumerate(words):
            if (start := text.find(word)) >= 0 and patterns[column].search(text, start):
                found[row, column] = 1
    return sparse.csr_matrix(found)


def _passage(text: str, pattern: re.Pattern[str]) -> str:
    """One line of the text: from just before the first word of the query, or else its start."""
    text = " ".join(text.split())
    found = pattern.search(text)
    start = max(0, found.start() - LEAD_IN) if found else 0
    start = text.rfind(" ", max(0, start - LEAD_IN), start) + 1 or (start if start > LEAD_IN else 0)
    end = start + PASSAGE_CHARACTERS
    return ("…" if start else "") + text[start:end] + ("…" if end < len(text) else "")
