"""An experiment's stored tables, and paired comparisons between their rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from flexdoc_cli.corpus.catalogue import find_entry
from flexdoc_cli.evaluation.significance import corrected_t_test
from flexdoc_cli.experiment.data import Data
from flexdoc_cli.experiment.frames import load_frame
from flexdoc_cli.experiment.plan import Experiment

LEVEL = 0.05


@dataclass
class Results:
    """What an experiment wrote to `folders`, the first of which holds its matrix."""

    experiment: Experiment
    folders: Sequence[Path]

    def __post_init__(self) -> None:
        self.settings = self.experiment.settings
        self._frames: dict[str, pd.DataFrame] = {}

    @cached_property
    def data(self) -> Data:
        return Data.load(self.folders[0])

    @property
    def catalogue_note(self) -> str:
        """What the catalogue says that a reader must know about the collection."""
        name = self.settings.dataset.name
        return find_entry(name).note if name else ""

    def rows(self, name: str, **wanted: Any) -> pd.DataFrame:
        """A table's rows with the wanted values. Empty if no stage made that table."""
        if name not in self._frames:
            homes = [home for home in self.folders if (home / "arrays" / f"{name}.npz").exists()]
            self._frames[name] = load_frame(homes[0], name) if homes else pd.DataFrame()
        return where(self._frames[name], **wanted)

    def clustering_rows(self, name: str = "results", **wanted: Any) -> pd.DataFrame:
        """The rows of paper 1's methods, which are those with a number of clusters."""
        rows = self.rows(name, **wanted)
        return rows if rows.empty else rows[rows["clusters"].notna()]

    def selection_rows(self, name: str = "results", **wanted: Any) -> pd.DataFrame:
        """The rows of paper 2's methods."""
        rows = self.rows(name, **wanted)
        return rows if rows.empty else rows[rows["clusters"].isna()]


@dataclass(frozen=True)
class Difference:
    """The mean of a paired difference, and its two-sided p-value."""

    mean: float
    p: float


def where(frame: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """The rows whose columns have the wanted value, or one of a list of them."""
    for column, value in wanted.items():
        if not frame.empty:
            frame = frame[frame[column].isin(value if isinstance(value, list) else [value])]
    return frame


def by_fold(folds: pd.DataFrame, column: str = "accuracy") -> pd.Series:
    """A column's mean over the classifiers and methods of each fold."""
    if folds.empty:
        return pd.Series([], index=pd.MultiIndex.from_arrays([[], []], names=["repeat", "fold"]))
    return folds.groupby(["repeat", "fold"])[column].mean()


def fold_difference(differences: pd.Series, folds: pd.DataFrame) -> Difference:
    """The corrected resampled t-test on per-fold differences, leaving out unpaired folds.

    The folds of one seed share a clustering, so they are not further samples of it. With several
    seeds, a difference must stand both across the folds' means and across the seeds' means.
    """
    paired = differences.dropna()
    if paired.empty:
        return Difference(float("nan"), 1.0)
    test_share = folds["test_share"].mean()
    seeds, parts = (paired.groupby(level).mean() for level in ("repeat", "fold"))
    if len(seeds) > 1 and len(parts) > 1:
        p = max(corrected_t_test(parts, test_share), corrected_t_test(seeds, 0))
    else:
        p = corrected_t_test(paired, test_share)
    return Difference(paired.mean(), p)


def accuracy_difference(first: pd.DataFrame, second: pd.DataFrame) -> Difference:
    """Accuracy in the `first` fold rows minus that in the `second`."""
    return fold_difference(by_fold(first) - by_fold(second), first)
