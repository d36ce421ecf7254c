"""Documents with their topics, as every output of `organize` and `assign` sees them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from flexdoc_cli.topics.model import Assignment, TopicModel

STATUSES = ("ok", "outlier", "empty", "unreadable")

# (topic, degree) for each topic that a document belongs to, strongest first.
Memberships = list[tuple[int, float]]


@dataclass(frozen=True)
class Topic:
    label: str
    size: int
    descriptors: list[str]


@dataclass(frozen=True)
class Groups:
    """A division of the documents by one column: months in order, or values, largest first."""

    column: str
    by_month: bool
    names: list[str]
    of_document: np.ndarray

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.of_document, minlength=len(self.names))


@dataclass(frozen=True)
class Source:
    """The documents as they were read. `problems` says why one could not be, else it is ""."""

    name: str
    ids: Sequence[str]
    texts: Sequence[str]
    problems: Sequence[str]
    columns: Mapping[str, Sequence[str]]
    text_columns: Sequence[str] = ()
    groups: Groups | None = None


@dataclass(frozen=True)
class Findings:
    source: Source
    model: TopicModel
    assignment: Assignment

    @cached_property
    def topics(self) -> list[Topic]:
        """A topic's size counts every document that belongs to it, outliers included."""
        sizes = self.assignment.belongs.sum(axis=0).tolist()
        described = zip(self.model.labels, sizes, self.model.descriptors, strict=True)
        return [Topic(label, size, list(words)) for label, size, words in described]

    @cached_property
    def statuses(self) -> list[str]:
        unreadable = np.array([bool(problem) for problem in self.source.problems], dtype=bool)
        worst_first = [unreadable, self.assignment.empty, self.assignment.outlier]
        return [STATUSES[number] for number in np.select(worst_first, [3, 2, 1]).tolist()]

    @cached_property
    def status_counts(self) -> dict[str, int]:
        counts = Counter(self.statuses)
        return {status: counts[status] for status in STATUSES}

    @property
    def n_in_several(self) -> int:
        """How many documents belong to more than one topic."""
        return int((np.diff(self._members.indptr) > 1).sum())

    @property
    def shared(self) -> np.ndarray:
        """Topics x topics: how many documents belong to both."""
        return (self._members.T @ self._members).toarray()

    @cached_property
    def group_counts(self) -> sparse.csr_array:
        """Groups x topics: how many of a group's documents belong to the topic."""
        groups = self.source.groups
        assert groups is not None
        rows, topics = self._members.nonzero()
        shape = (len(groups.names), len(self.topics))
        return sparse.csr_array((self._members.data, (groups.of_document[rows], topics)), shape)

    @cached_property
    def memberships(self) -> list[Memberships]:
        return self.memberships_of(slice(None))

    def memberships_of(self, rows: np.ndarray | slice) -> list[Memberships]:
        belongs = self.assignment.belongs[rows]
        places, topics = belongs.nonzero()
        degrees = self.assignment.degrees[rows][places, topics].astype(float)
        order = np.lexsort((-degrees, places))
        pairs = list(zip(topics[order].tolist(), degrees[order].round(4).tolist(), strict=True))
        bounds = [0, *belongs.sum(axis=1).cumsum().tolist()]
        return [pairs[start:end] for start, end in pairwise(bounds)]

    def most_typical(self, count: int) -> list[list[int]]:
        """For each topic, the rows of the documents that stand for it best."""
        members = self._members.tocsc()
        chosen = []
        for topic, (start, end) in enumerate(pairwise(members.indptr)):
            rows = members.indices[start:end]
            scores = self.assignment.degrees[rows, topic] * self.assignment.typicality[rows]
            close = scores >= np.sort(scores)[-count:].min(initial=1)
            # Ties go by id, so that the order of the input does not matter.
            ids = [self.source.ids[row] for row in rows[close]]
            ranked = sorted(zip((-scores[close]).tolist(), ids, rows[close].tolist(), strict=True))
            chosen.append([row for *_, row in ranked[:count]])
        return chosen

    @cached_property
    def _members(self) -> sparse.csr_array:
        return sparse.csr_array(self.assignment.belongs, dtype=np.int64)
