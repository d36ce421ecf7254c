"""The preprocessed collection that every later stage works on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from flexdoc_cli.evaluation.folds import small_classes
from flexdoc_cli.experiment.frames import REMEDY
from flexdoc_cli.experiment.workspace import RESULTS_FORMAT
from flexdoc_cli.report.arff import write_arff
from flexdoc_cli.storage.arrays import load_arrays, save_arrays
from flexdoc_cli.text.weighting import tfidf


@dataclass(frozen=True)
class Data:
    """Documents x terms: first the real documents, then any added noise, which has no class."""

    matrix: sparse.csr_matrix
    terms: list[str]
    words: list[str]
    ids: list[str]
    class_names: list[str]
    classes: np.ndarray
    """For each real document, its place in `class_names`."""
    groups: np.ndarray
    """For each real document, a number that it shares with its copies."""
    weighted: bool
    language: str | None
    left_out: dict[str, str]

    def values(self, weighting: str) -> sparse.csr_matrix:
        """The matrix as `counts`, `binary` or `tfidf`. A source's weights stand for its tf-idf."""
        values = self.matrix.astype(np.float64)
        if weighting == "binary":
            return (values != 0).astype(np.float64)
        return tfidf(values) if weighting == "tfidf" and not self.weighted else values

    def notes(self, n_folds: int | None, max_scored: int) -> list[str]:
        """What a reader should know about scores on these documents. None means no folds."""
        notes = []
        if n_empty := np.sum(self.matrix.getnnz(axis=1)[: len(self.classes)] == 0):
            notes.append(f"Documents with none of the terms: {n_empty:,}. They stay in.")
        if n_folds and (n_distinct := len(np.unique(self.groups))) < n_folds:
            notes.append(f"With {n_distinct} distinct documents, there are fewer folds than usual.")
        if n_folds and (sizes := small_classes(self.classes, n_folds)):
            small = ", ".join(f"{self.class_names[at]} ({size})" for at, size in sizes.items())
            notes.append(
                f"Classes with fewer documents than the {n_folds} folds: {small}. They stay in, "
                "and each of their documents is tested once, so some folds lack them."
            )
        if len(self.classes) > max_scored:
            notes.append(
                f"The classifiers are cross-validated on a random sample of {max_scored:,} of the "
                f"{len(self.classes):,} documents; `max_scored` sets its size."
            )
        return notes

    def save(self, folder: Path) -> None:
        sparse.save_npz(folder / "matrix.npz", self.matrix, compressed=False)
        lines = "".join(" ".join(term.splitlines()) + "\n" for term in self.terms)
        (folder / "terms.txt").write_text(lines, "utf-8", errors="backslashreplace")
        arrays = {"classes": self.classes, "groups": self.groups}
        header = {k: v for k, v in vars(self).items() if k not in ("matrix", *arrays)}
        save_arrays(folder / "documents.npz", RESULTS_FORMAT, arrays, header)

    def export(
        self, folder: Path, name: str, values: Any, columns: np.ndarray, classes: list[str]
    ) -> None:
        """Write some columns of `values` as `arff/<name>.arff`."""
        (folder / "arff").mkdir(exist_ok=True)
        terms = [self.terms[column] for column in columns]
        write_arff(folder / "arff" / f"{name}.arff", name, values[:, columns], terms, classes)

    @classmethod
    def load(cls, folder: Path) -> "Data":
        arrays, header = load_arrays(folder / "documents.npz", RESULTS_FORMAT, REMEDY)
        fields: dict[str, Any] = {k: v for k, v in (arrays | header).items() if k != "format"}
        return cls(sparse.load_npz(folder / "matrix.npz"), **fields)
