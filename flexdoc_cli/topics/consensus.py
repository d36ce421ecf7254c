"""Fuzzy c-means on the rows' points: several runs, and the partition that they agree on."""

from typing import Any

import numpy as np
from scipy import sparse

from flexdoc_cli.clustering.equations import dissimilarities, fuzzy_memberships, prototype_weights
from flexdoc_cli.clustering.fitting import FcmSettings, fit_fuzzy
from flexdoc_cli.clustering.iteration import Stop
from flexdoc_cli.clustering.problem import Problem
from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.topics.rows import indicator
from flexdoc_cli.topics.settings import TopicSettings
from flexdoc_cli.topics.space import Space
from flexdoc_cli.topics.tree import PartTree

_STOP = Stop(tol=0.02, max_iter=15)
_CONSENSUS_STARTS = 3
_ROWS_PER_PART = 7  # the fewest that a run's sample has


def grow_tree(
    space: Space, n_parts: int, settings: TopicSettings, random: np.random.Generator
) -> PartTree:
    """One run, on a sample. FCM would sooner cut a large subject in two than give a small one a
    cluster, so it finds many small parts, and the nearest are joined.
    """
    size = max(settings.run_rows, _ROWS_PER_PART * n_parts)
    sample = space.points[random.permutation(len(space.points))[:size]]
    centers = _fcm_centers(sample, min(n_parts, len(sample)), 1, settings, random)
    return PartTree.of(space, nearest(space.points, centers), settings.size_power)


def agreed_groups(
    trees: list[PartTree], n_groups: int, settings: TopicSettings, random: np.random.Generator
) -> np.ndarray:
    """Each row's group: FCM clusters the rows by the groups that the runs gave them."""
    size = max(settings.run_rows, 20 * n_groups)
    votes = sparse.hstack([indicator(tree.groups(n_groups), n_groups) for tree in trees], "csr")
    return nearest(votes, _fcm_centers(votes[:size], n_groups, _CONSENSUS_STARTS, settings, random))


def centers_of(points: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return unit_rows(indicator(groups, groups.max() + 1).T @ points)


def nearest(points: Any, centers: np.ndarray) -> np.ndarray:
    return (points @ centers.T).argmax(axis=1)


def fcm_step(points: np.ndarray, centers: np.ndarray, fuzzifier: float) -> np.ndarray:
    degrees = fuzzy_memberships(dissimilarities((centers @ points.T).T), fuzzifier)
    return unit_rows(prototype_weights(degrees, fuzzifier).T @ points)


def _fcm_centers(
    points: Any,
    n_clusters: int,
    n_starts: int,
    settings: TopicSettings,
    random: np.random.Generator,
) -> np.ndarray:
    seed = int(random.integers(2**32))
    fcm = FcmSettings(n_clusters, settings.fuzzifier, _STOP, n_starts, seed, True, "k-means++")
    return unit_rows(fit_fuzzy(Problem(points, n_clusters), fcm).centers).astype(np.float32)
