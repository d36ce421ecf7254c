"""Whole fits: restarts, and the automatic settings that keep clusters distinct."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from flexdoc_cli.clustering import equations
from flexdoc_cli.clustering.fuzzifier import SMALLEST_FUZZIFIER, lower_fuzzifier
from flexdoc_cli.clustering.iteration import Rule, Run, Stop, iterate
from flexdoc_cli.clustering.merging import distinct_clusters, merged_groups
from flexdoc_cli.clustering.problem import Problem
from flexdoc_cli.clustering.starts import STARTS
from flexdoc_cli.text.weighting import unit_rows

_GAMMA_ROUNDS = 8


@dataclass(frozen=True)
class Settings:
    """All that decides an FCM fit; see `FuzzyCMeans`."""

    n_clusters: int
    fuzzifier: float | str
    stop: Stop
    n_init: int
    random_state: Any
    scale_rows: bool
    init: Any


def fit_fuzzy(problem: Problem, settings: Settings) -> Run:
    """FCM. An automatic fuzzifier is lowered until the fitted clusters are distinct."""
    if settings.fuzzifier != "auto":
        return _best_start(problem, settings, float(settings.fuzzifier))
    fuzzifier = problem.fuzzifier(settings.n_clusters)
    while True:
        run = _best_start(problem, settings, fuzzifier)
        if fuzzifier <= SMALLEST_FUZZIFIER or distinct_clusters(run.centers) == settings.n_clusters:
            return run
        fuzzifier = lower_fuzzifier(fuzzifier)


def fit_possibilistic(
    problem: Problem, settings: Settings, fcm: Run, rule: Rule, gamma_scale: float | str
) -> Run:
    """PCM or PFCM, as `rule` says, from the end state of `fcm` and with gamma by Eq 9."""
    distances = _distances(problem, settings, fcm.centers)
    memberships = equations.fuzzy_memberships(distances, rule.fuzzifier)
    gamma = equations.cluster_gammas(distances, memberships, rule.fuzzifier)

    def run_with(scale: float | np.ndarray) -> Run:
        scaled = replace(rule, gamma=gamma * scale)
        return _iterate(problem, settings, scaled, scaled.degrees(distances))

    if gamma_scale != "auto":
        return run_with(float(gamma_scale))
    halvings = np.zeros(settings.n_clusters)
    for _ in range(_GAMMA_ROUNDS):
        run = run_with(0.5 ** (halvings * (rule.fuzzifier - 1)))
        groups = merged_groups(run.centers)
        merged = np.bincount(groups)[groups] > 1
        if not merged.any():
            break
        halvings[merged] = halvings[merged] * 1.5 + 1
    return run


def _best_start(problem: Problem, settings: Settings, fuzzifier: float) -> Run:
    rule = Rule(fuzzifier)
    if not isinstance(settings.init, str):
        start = rule.degrees(_distances(problem, settings, settings.init))
        return _iterate(problem, settings, rule, start)

    def objective(run: Run) -> float:
        distances = _distances(problem, settings, run.centers)
        return rule.objective(distances, rule.degrees(distances))

    rows, random = problem.rows(settings.stop.tol), check_random_state(settings.random_state)
    starts = (
        STARTS[settings.init](rows, settings.n_clusters, random) for _ in range(settings.n_init)
    )
    runs = (_iterate(problem, settings, rule, [start]) for start in starts)
    return min(runs, key=objective) if settings.n_init > 1 else next(runs)


def _distances(problem: Problem, settings: Settings, centers: np.ndarray) -> np.ndarray:
    rows = problem.rows(settings.stop.tol)
    return rows.distances(rows.prototypes(unit_rows(centers)))


def _iterate(problem: Problem, settings: Settings, rule: Rule, start: list[np.ndarray]) -> Run:
    row_lengths = None if settings.scale_rows else problem.row_lengths
    return iterate(problem.rows(settings.stop.tol), rule, start, settings.stop, row_lengths)
