"""Run trials, and turn their predictions into a row per fold and a row per table cell."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import nan
from typing import Any

import numpy as np
import pandas as pd

from flexdoc_cli.evaluation.folds import Split
from flexdoc_cli.evaluation.scores import accuracy_ceiling, classification_scores, majority_rate
from flexdoc_cli.experiment.data import Data
from flexdoc_cli.experiment.trials import ClassificationTrial, Outcome
from flexdoc_cli.tasks import run_tasks

CELL = ["protocol", "method", "classifier", "target", "selector"]
SCORES = ["accuracy", "macro_f1", "micro_f1"]
MEANS = [*SCORES, "majority", "n_features"]
BESIDE = ["clusters", "distinct", "nmi", "ami", "ceiling"]
FOLD_COLUMNS = [*CELL, "repeat", "fold", *MEANS, "seconds", "selection_seconds", "test_share"]
ONE_CLUSTER = "not meaningful: one cluster in use"


def score_trials(
    trials: list[ClassificationTrial],
    run: Callable[[ClassificationTrial, Split], list[Outcome]],
    data: Data,
    description: str,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The table cells and the single folds."""
    tasks: list[Callable[[], list[Outcome]]] = [
        partial(run, trial, split) for trial in trials for split in trial.splits
    ]
    done = iter(list(run_tasks(tasks, description)))
    fold_rows: list[dict[str, Any]] = []
    repeat_rows = []
    for trial in trials:
        by_cell = defaultdict(list)
        for outcomes in islice(done, len(trial.splits)):
            for outcome in outcomes:
                by_cell[outcome.selector, outcome.classifier].append(outcome)
        beside = dict.fromkeys(BESIDE, nan) | (trial.measures or {})
        if trial.target == "class":
            beside["ceiling"] = accuracy_ceiling(trial.y, data.groups)
        # A trial without splits still has its cells, with no scores.
        for selector, name in by_cell or [(trial.method, name) for name in trial.classifiers]:
            values = (trial.protocol, trial.method, name, trial.target, selector)
            cell = dict(zip(CELL, values, strict=True))
            outcomes = by_cell[selector, name]
            fold_rows += [cell | row for row in _fold_rows(trial, outcomes)]
            repeat_rows.append(cell | beside | _pooled(trial, outcomes))
    folds = pd.DataFrame(fold_rows, columns=FOLD_COLUMNS)
    return _cells(pd.DataFrame(repeat_rows), folds), folds


def _fold_rows(trial: ClassificationTrial, outcomes: list[Outcome]) -> Iterator[dict[str, Any]]:
    commonest = np.bincount(trial.y).argmax()
    for fold, ((train, test), outcome) in enumerate(zip(trial.splits, outcomes, strict=True)):
        yield {
            "repeat": trial.repeat,
            "fold": fold,
            **classification_scores(trial.y[test], outcome.predicted),
            "majority": float(np.mean(trial.y[test] == commonest)),
            "n_features": outcome.n_features,
            "seconds": outcome.seconds,
            "selection_seconds": outcome.selection_seconds,
            "test_share": len(test) / len(train),
        }


def _pooled(trial: ClassificationTrial, outcomes: list[Outcome]) -> dict[str, float]:
    """Scores over all of a trial's test rows at once, as WEKA computes them."""
    if not outcomes:
        return dict.fromkeys(MEANS, nan)
    truth = trial.y[np.concatenate([test for _, test in trial.splits])]
    return {
        **classification_scores(truth, np.concatenate([each.predicted for each in outcomes])),
        "majority": majority_rate(truth),
        "n_features": float(np.mean([each.n_features for each in outcomes])),
    }


def _cells(repeats: pd.DataFrame, folds: pd.DataFrame) -> pd.DataFrame:
    by_repeat = repeats.groupby(CELL, sort=False)
    by_fold = folds.astype(dict.fromkeys(FOLD_COLUMNS[len(CELL) :], float)).groupby(CELL)
    cells = by_repeat[MEANS].mean()
    # Medians, because the first fold in a process also pays for loading compiled code.
    cells["seconds"] = by_fold["seconds"].median()
    cells["selection_seconds"] = by_fold["selection_seconds"].median()
    cells["accuracy_sd"] = by_fold["accuracy"].std()
    cells["macro_f1_sd"] = by_fold["macro_f1"].std()
    cells["repeats"] = by_repeat["accuracy"].count()
    cells["accuracy_repeat_sd"] = by_repeat["accuracy"].std()
    cells["macro_f1_repeat_sd"] = by_repeat["macro_f1"].std()
    cells[BESIDE] = by_repeat[BESIDE].mean()
    cells["note"] = np.where(cells["repeats"] == 0, ONE_CLUSTER, "")
    return cells.reset_index()
