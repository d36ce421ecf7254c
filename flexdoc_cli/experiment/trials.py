"""Cross-validation for both papers: choose terms in each fold, then classify with them."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import thread_time
from typing import Any

import numpy as np

from flexdoc_cli.classifiers.registry import make_classifier
from flexdoc_cli.evaluation.folds import Split, grouped_folds, half_splits, weka_folds
from flexdoc_cli.experiment.choosers import (
    Chooser,
    descriptors_of,
    selection_matrix,
    selector_of,
)
from flexdoc_cli.experiment.clusterings import partitions
from flexdoc_cli.experiment.config.settings import ExperimentSettings
from flexdoc_cli.experiment.data import Data
from flexdoc_cli.experiment.plan import Experiment
from flexdoc_cli.experiment.plugins import as_accepted, blaming, fresh_copy
from flexdoc_cli.experiment.workspace import Workspace
from flexdoc_cli.features.baselines import BASELINES
from flexdoc_cli.text.weighting import unit_rows


@dataclass(frozen=True)
class Outcome:
    """What one classifier predicted for a fold's test rows, on one choice of terms."""

    selector: str
    classifier: str
    predicted: np.ndarray
    n_features: int
    seconds: float
    selection_seconds: float


@dataclass(frozen=True)
class ClassificationTrial:
    """One method predicting one target, over splits whose predictions are pooled."""

    protocol: str
    method: str
    target: str
    repeat: int
    X: Any
    y: np.ndarray
    splits: list[Split]
    chooser: Chooser
    classifiers: dict[str, Any]
    seed: int
    rescale: bool = False
    """Whether rows are scaled to unit length again once columns are dropped."""
    measures: dict[str, float] | None = None
    """Those of the clustering that the terms come from."""

    def run(self, split: Split) -> list[Outcome]:
        """Classify one fold on the method's own terms."""
        start = thread_time()
        columns = self.chooser.columns(self.X, self.y, split[0])
        return list(self._classify(self.method, columns, split, thread_time() - start))

    def run_baselines(self, split: Split) -> list[Outcome]:
        """Classify one fold on as many terms, chosen in each simpler way."""
        train = split[0]
        n_terms = len(self.chooser.columns(self.X, self.y, train))
        rivals = {
            name: np.sort(rank(self.X[train], self.y[train], self.seed)[:n_terms])
            for name, rank in BASELINES.items()
        } | self.chooser.rivals(self.X, train, n_terms)
        return [each for name in rivals for each in self._classify(name, rivals[name], split, 0)]

    def _classify(
        self, selector: str, columns: np.ndarray, split: Split, selection_seconds: float
    ) -> Iterator[Outcome]:
        attributes = unit_rows(self.X[:, columns]) if self.rescale else self.X[:, columns]
        known, unknown = (attributes[rows] for rows in split)
        truth = self.y[split[0]]
        for name, classifier in self.classifiers.items():
            model = fresh_copy(classifier, self.seed)
            start = thread_time()
            if len(columns) and np.ptp(truth):
                with blaming(model):
                    model.fit(as_accepted(model, known), truth)
                    predicted = np.asarray(model.predict(as_accepted(model, unknown)))
                    if not np.isin(predicted, self.y).all():
                        raise ValueError("its predictions are not classes")
            else:  # With no terms or one class there is nothing to learn but the majority.
                predicted = np.full(unknown.shape[0], np.bincount(truth).argmax())
            seconds = thread_time() - start
            yield Outcome(selector, name, predicted, len(columns), seconds, selection_seconds)


def plan_trials(
    experiment: Experiment, workspace: Workspace, data: Data
) -> list[ClassificationTrial]:
    return [*_descriptor_trials(experiment, workspace, data), *_selection_trials(experiment, data)]


def _descriptor_trials(
    experiment: Experiment, workspace: Workspace, data: Data
) -> Iterator[ClassificationTrial]:
    settings, clustering = experiment.settings, experiment.settings.clustering
    values = data.values(clustering.attributes)
    for fit, partition in partitions(experiment, workspace).items():
        protocol = experiment.protocol(fit.protocol)
        for target in protocol.targets:
            labels = data.classes if target == "class" else partition.labels[: len(data.classes)]
            declared, y = np.unique(labels, return_inverse=True)
            # Documents in no cluster have the label -1, which is predicted but is not a cluster.
            scheme = "grouped" if protocol.held_out else "weka"
            splits = _splits(scheme, y, data, settings) if np.sum(declared >= 0) > 1 else []
            yield ClassificationTrial(
                *(fit.protocol, fit.method, target, fit.repeat, values, y, splits),
                descriptors_of(experiment, data, fit.protocol, partition.memberships),
                _classifiers(
                    experiment,
                    clustering.classifiers,
                    n_neighbors=clustering.neighbours,
                    classes=list(range(len(declared))),
                ),
                settings.seed,
                measures=partition.measures,
            )


def _selection_trials(experiment: Experiment, data: Data) -> Iterator[ClassificationTrial]:
    settings, selection = experiment.settings, experiment.settings.selection
    if not experiment.selections:
        return
    values, y = selection_matrix(experiment, data), data.classes
    classifiers = _classifiers(experiment, selection.classifiers, n_neighbors=selection.neighbours)
    for name in classifiers.keys() & {"nc", "knn"}:
        classifiers[name].set_params(metric=getattr(selection.reading, name))
    for protocol, method in experiment.selections:
        found = _splits("halves" if protocol == "paper" else "grouped", y, data, settings)
        repeats = [[split] for split in found] if protocol == "paper" else [found]
        for repeat, splits in enumerate(repeats):
            yield ClassificationTrial(
                *(protocol, method, "class", repeat, values, y, splits),
                selector_of(experiment, method),
                classifiers,
                settings.seed,
                rescale=selection.reading.unit_rows == "after",
            )


def _splits(scheme: str, y: np.ndarray, data: Data, settings: ExperimentSettings) -> list[Split]:
    """Splits of all documents, or of the same sample for every trial."""
    rows = np.sort(np.random.default_rng(settings.seed).permutation(len(y))[: settings.max_scored])
    if scheme == "halves":
        splits = half_splits(y[rows], settings.selection.repeats, settings.seed)
    elif scheme == "grouped":
        splits = grouped_folds(y[rows], data.groups[rows], settings.folds, settings.seed)
    else:  # WEKA's default seed is 1, and ours 0.
        splits = weka_folds(y[rows], settings.folds, settings.seed + 1)
    return [(rows[train], rows[test]) for train, test in splits]


def _classifiers(experiment: Experiment, names: list[str], **offered: Any) -> dict[str, Any]:
    """The named classifiers, each with the offered parameters that it has; then the plugins."""
    built = {name: make_classifier(name) for name in names}
    for classifier in built.values():
        classifier.set_params(**{k: v for k, v in offered.items() if k in classifier.get_params()})
    return built | experiment.plugins.classifiers
