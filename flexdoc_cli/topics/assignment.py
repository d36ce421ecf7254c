"""Where documents and their passages lie."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from flexdoc_cli.topics.rows import indicator, look_up


class Nesting(NamedTuple):
    """Each subtopic's topic, and each topic's area."""

    topic_of: np.ndarray
    area_of: np.ndarray

    def first_subtopics(self) -> np.ndarray:
        """For each topic. A fit puts the largest first."""
        return np.unique(self.topic_of, return_index=True)[1]


@dataclass(frozen=True)
class Passages:
    """The passages of the documents that were cut, in order. Offsets count characters."""

    document: np.ndarray
    start: np.ndarray
    end: np.ndarray
    topic: np.ndarray  # the strongest, or -1
    degree: np.ndarray
    typicality: np.ndarray

    @classmethod
    def none(cls) -> "Passages":
        return cls(*np.zeros((4, 0), int), *np.zeros((2, 0), np.float32))


@dataclass(frozen=True)
class Assignment:
    """Topics, areas and subtopics are positions from 0, and -1 is none."""

    degrees: np.ndarray  # documents x topics; a row sums to 1, or to 0 for an empty document
    belongs: np.ndarray  # documents x topics, true or false; an outlier belongs nowhere
    strongest: np.ndarray  # an outlier's too, unless it shares no word with any topic
    typicality: np.ndarray  # 0.5 for the median document, 0 with no word of any topic
    outlier: np.ndarray
    empty: np.ndarray
    area: np.ndarray  # that of the strongest topic
    subtopic: np.ndarray  # one of the strongest topic's
    likeliest_subtopic: np.ndarray  # the same, unless a merge gave it another strongest topic
    passages: Passages

    def area_sizes(self, area_of: np.ndarray) -> np.ndarray:
        """How many documents belong to any topic of each area."""
        areas = range(area_of.max() + 1)
        return np.array([self.belongs[:, area_of == area].any(axis=1).sum() for area in areas])

    def with_outliers(self, threshold: float) -> "Assignment":
        """With the documents of a lower typicality flagged, and taken out of their topics."""
        outlier = (self.typicality < threshold) & ~self.empty
        return replace(self, outlier=outlier, belongs=self.belongs & ~outlier[:, None])

    def regrouped(self, targets: np.ndarray, nesting: Nesting) -> "Assignment":
        """With each topic as the one that `targets` names; merged ones add their degrees."""
        moves, documents = indicator(targets, len(nesting.area_of)), np.arange(len(self.empty))
        degrees = np.ascontiguousarray(self.degrees @ moves).clip(max=1)
        belongs, strongest = self.belongs @ moves > 0, look_up(targets, self.strongest)
        best = np.where(belongs, degrees, 0).argmax(axis=1)
        outweighed = belongs.any(axis=1) & (
            degrees[documents, best] > degrees[documents, strongest]
        )
        strongest[outweighed] = best[outweighed]
        is_inside = look_up(nesting.topic_of, self.likeliest_subtopic) == strongest
        firsts = nesting.first_subtopics()[strongest]
        return replace(
            self,
            degrees=degrees,
            belongs=belongs,
            strongest=strongest,
            area=look_up(nesting.area_of, strongest),
            subtopic=np.where(is_inside, self.likeliest_subtopic, firsts),
            passages=replace(self.passages, topic=look_up(targets, self.passages.topic)),
        )

    @classmethod
    def join(cls, parts: Sequence["Assignment"]) -> "Assignment":
        """The assignment of several batches of documents, one after the other."""
        firsts = np.cumsum([0, *(len(part.empty) for part in parts)])
        passages = [
            replace(part.passages, document=part.passages.document + first)
            for part, first in zip(parts, firsts, strict=False)
        ]
        return cls(
            **_joined(parts, DOCUMENT_FIELDS),
            passages=Passages(**_joined(passages, PASSAGE_FIELDS)),
        )


DOCUMENT_FIELDS = [field.name for field in fields(Assignment) if field.name != "passages"]
PASSAGE_FIELDS = [field.name for field in fields(Passages)]


def _joined(parts: Sequence[object], names: list[str]) -> dict[str, np.ndarray]:
    return {name: np.concatenate([getattr(part, name) for part in parts]) for name in names}
