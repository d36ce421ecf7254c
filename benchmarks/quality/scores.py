"""Figures by method and collection, as means over seeds, and their tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean

import numpy as np

from benchmarks.quality.collections import HELD_OUT, TUNING, Benchmark, labelled
from benchmarks.tables import BenchmarkTable

Seeds = Sequence[int]
Scorer = Callable[[Benchmark, int], float]
Scores = dict[str, dict[str, float]]  # by method, then by collection


def seed_means(figures: Callable[[int], Sequence[float]], seeds: Seeds) -> list[float]:
    """The mean of each of the figures that a seed gives."""
    return np.mean([figures(seed) for seed in seeds], axis=0).tolist()


def score_all(scorers: Mapping[str, Scorer], names: Sequence[str], seeds: Seeds) -> Scores:
    return {
        method: {name: fmean(score(labelled(name), seed) for seed in seeds) for name in names}
        for method, score in scorers.items()
    }


def means(scores: Scores, *names: str) -> dict[str, float]:
    """Each method's mean over the named collections, or over all."""
    return {
        method: fmean(figures[name] for name in names or figures)
        for method, figures in scores.items()
    }


def score_table(title: str, scores: Scores, form: str = ".3f") -> BenchmarkTable:
    """A row per collection, with the tuning and the held-out ones apart, and their means."""
    measured = next(iter(scores.values()))
    lines = {}
    for kind, group in {"tuning": TUNING, "held out": HELD_OUT}.items():
        if names := [name for name in group if name in measured]:
            lines |= {name: means(scores, name) for name in names}
            lines[f"mean, {kind}"] = means(scores, *names)
    lines["mean, all"] = means(scores)
    rows = [[name, *cells(figures.values(), form)] for name, figures in lines.items()]
    return BenchmarkTable(title, ["Collection", *scores], rows)


def cells(figures: Iterable[float], form: str = ".3f") -> list[str]:
    return [f"{figure:{form}}" for figure in figures]
