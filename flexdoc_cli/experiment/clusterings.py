"""The clusterings of an experiment: fitted as tasks, and each kept as soon as it is done."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from math import nan
from pathlib import Path
from typing import Any

import numpy as np

from flexdoc_cli.clustering.estimators import (
    FuzzyCMeans,
    PossibilisticCMeans,
    PossibilisticFuzzyCMeans,
)
from flexdoc_cli.clustering.merging import distinct_clusters
from flexdoc_cli.clustering.selection import Choice, Trial, choose_clusters, degrees_of
from flexdoc_cli.clustering.silhouette import fuzzy_silhouette
from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.evaluation.scores import agreement
from flexdoc_cli.experiment.config.settings import Clustering, StableProtocol
from flexdoc_cli.experiment.data import Data
from flexdoc_cli.experiment.frames import REMEDY
from flexdoc_cli.experiment.plan import Experiment, Fit
from flexdoc_cli.experiment.plugins import as_accepted, blaming, fresh_copy
from flexdoc_cli.experiment.stages.preprocess import load_data
from flexdoc_cli.experiment.workspace import RESULTS_FORMAT, Workspace
from flexdoc_cli.storage.arrays import load_arrays, save_arrays
from flexdoc_cli.tasks import run_tasks
from flexdoc_cli.text.weighting import unit_rows

C_MEANS = {"fcm": FuzzyCMeans, "pcm": PossibilisticCMeans, "pfcm": PossibilisticFuzzyCMeans}


@dataclass(frozen=True)
class Partition:
    """A fitted clustering, its measures, and the numbers of clusters tried for it."""

    memberships: np.ndarray
    prototypes: np.ndarray
    labels: np.ndarray
    measures: dict[str, float]
    trials: list[dict[str, float]]

    def save(self, path: Path, ids: list[str]) -> None:
        arrays = {name: getattr(self, name) for name in ("memberships", "prototypes", "labels")}
        header = {"measures": self.measures, "trials": self.trials}
        save_arrays(path, RESULTS_FORMAT, arrays | {"ids": np.array(ids)}, header)

    @classmethod
    def load(cls, path: Path) -> "Partition":
        arrays, header = load_arrays(path, RESULTS_FORMAT, REMEDY)
        del arrays["ids"]
        return cls(**arrays, measures=header["measures"], trials=header["trials"])


def partitions(experiment: Experiment, workspace: Workspace) -> dict[Fit, Partition]:
    """Every clustering of the experiment, fitting those that are not yet kept."""
    missing = [fit for fit in experiment.fits if not workspace.has(experiment.fit_key(fit))]
    if missing:
        data = load_data(experiment, workspace)
        if not data.values("tfidf").nnz:
            raise FlexdocError(
                f"{experiment.config.source}: every term is in every document, so all tf-idf "
                "weights are 0 and there is nothing to cluster; check the collection."
            )
        # The c-means methods of one seed go together, as they start from the same FCM fits.
        batches: dict[Any, list[Fit]] = {}
        for fit in missing:
            together = (fit.protocol, fit.repeat) if fit.method in C_MEANS else fit
            batches.setdefault(together, []).append(fit)
        tasks = [_task(experiment, data, batch) for batch in batches.values()]
        for batch, found in zip(batches.values(), run_tasks(tasks, "Clustering"), strict=True):
            for fit in batch:
                with workspace.writing(experiment.fit_key(fit)) as folder:
                    found[fit.method].save(folder / "partition.npz", data.ids)
    return {
        fit: Partition.load(workspace.path(experiment.fit_key(fit)) / "partition.npz")
        for fit in experiment.fits
    }


def c_means(method: str, protocol: StableProtocol, seed: int) -> Any:
    """An unfitted FCM, PCM or PFCM with a protocol's settings."""
    estimator = C_MEANS[method](
        fuzzifier=protocol.fuzzifier,
        tol=protocol.tol,
        max_iter=protocol.max_iter,
        n_init=protocol.starts,
        scale_rows=protocol.scale_rows,
        random_state=seed,
    )
    if protocol.random_start:
        estimator.set_params(init="random")
    return estimator if method == "fcm" else estimator.set_params(gamma_scale=protocol.gamma_scale)


def fit_clusterers(
    data: Data, estimators: dict[str, Any], settings: Clustering
) -> dict[str, Partition]:
    """Each estimator at its own number of clusters, or else at FCM's."""
    weights = data.values("tfidf")
    candidates = _candidates(data, settings)
    if settings.share_clusters and "fcm" in estimators:
        leader = choose_clusters(weights, {"fcm": estimators["fcm"]}, candidates, settings.alpha)
        followers = {name: model for name, model in estimators.items() if name != "fcm"}
        shared = [leader["fcm"].model.n_clusters]
        choices = leader | choose_clusters(weights, followers, shared, settings.alpha)
    else:
        choices = choose_clusters(weights, estimators, candidates, settings.alpha)
    return {
        name: _partition(data, choice.model, weights, choice.trials, settings.alpha)
        for name, choice in choices.items()
    }


def _task(
    experiment: Experiment, data: Data, batch: list[Fit]
) -> Callable[[], dict[str, Partition]]:
    settings = experiment.settings
    protocol, method, repeat = batch[0]
    seed = int(np.random.SeedSequence([settings.seed, repeat]).generate_state(1)[0])
    seed = seed if repeat else settings.seed
    if method == "organizer":
        from flexdoc_cli.topics.estimator import TopicEstimator

        model = TopicEstimator(random_state=seed)
        if settings.clustering.clusters != "auto":
            model.set_params(n_topics=_candidates(data, settings.clustering)[0])
        return partial(_fit_organizer, data, model, settings.clustering.alpha)
    if method in C_MEANS:
        methods = [fit.method for fit in batch] + ["fcm"] * settings.clustering.share_clusters
        estimators = {name: c_means(name, experiment.protocol(protocol), seed) for name in methods}
        return partial(fit_clusterers, data, estimators, settings.clustering)
    estimator = fresh_copy(experiment.plugins.clusterers[method], seed)
    return partial(_fit_plugin, data, method, estimator, settings.clustering)


def _fit_organizer(data: Data, model: Any, alpha: float) -> dict[str, Partition]:
    counts = data.values("binary" if data.weighted else "counts")
    return {"organizer": _partition(data, model.fit(counts), None, [], alpha)}


def _fit_plugin(
    data: Data, name: str, estimator: Any, settings: Clustering
) -> dict[str, Partition]:
    with blaming(estimator):
        # Rows of unit length make a Euclidean clusterer agree with the cosine.
        rows = as_accepted(estimator, unit_rows(data.values("tfidf")))
        if "n_clusters" in estimator.get_params():
            candidates = _candidates(data, settings)
            choice = choose_clusters(rows, {name: estimator}, candidates, settings.alpha)[name]
        else:
            choice = Choice(estimator.fit(rows), [])
        return {name: _partition(data, choice.model, rows, choice.trials, settings.alpha)}


def _candidates(data: Data, settings: Clustering) -> list[int]:
    n_classes = len(data.class_names)
    if settings.clusters == "auto":
        return list(range(2, (settings.max_clusters or n_classes) + 1))
    return [n_classes if settings.clusters == "classes" else settings.clusters]


def _partition(data: Data, model: Any, rows: Any, trials: list[Trial], alpha: float) -> Partition:
    weights = data.values("tfidf")
    degrees = degrees_of(model, rows)
    labels = np.asarray(model.labels_) if hasattr(model, "labels_") else degrees.argmax(axis=1)
    prototypes = np.asarray(getattr(model, "cluster_centers_", []))
    if prototypes.shape != (degrees.shape[1], weights.shape[1]):
        prototypes = (unit_rows(weights).T @ degrees / np.maximum(degrees.sum(axis=0), 1e-12)).T
    real = labels[: len(data.classes)]
    measures = {
        "fuzzifier": getattr(model, "fuzzifier_", nan),
        "clusters": degrees.shape[1],
        "distinct": distinct_clusters(prototypes),
        "in_use": len(np.unique(real[real >= 0])),
        "silhouette": fuzzy_silhouette(weights, degrees, alpha),
        **agreement(data.classes, real),
    }
    return Partition(
        degrees,
        prototypes,
        labels,
        {name: float(value) for name, value in measures.items()},
        [asdict(trial) for trial in trials],
    )
