"""Documents on several subjects: as people classed them, joined in pairs, and long."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from benchmarks.quality import measures, metrics
from benchmarks.quality.collections import (
    LONG_TEXT_GROUPS,
    Benchmark,
    long_texts,
    multi_intent_requests,
    multi_topic_stories,
    overlap_set,
)
from benchmarks.quality.ours import run_flexdoc
from benchmarks.quality.peers import OVERLAPPING, run_peer
from benchmarks.quality.scorecard import Scorecard, at_least, at_most, best_figure
from benchmarks.quality.scores import Seeds, cells, seed_means
from benchmarks.tables import BenchmarkTable

MICRO_F1 = {"NLU++": 0.65, "Reuters": 0.56}
SECOND_WHERE_DUE = 0.65
SECOND_WHERE_NOT = 0.20
EXACT_RATES = {"one-subject": 0.90, "two-subject": 0.83}
PASSAGES_BEHIND = 0.1


def real_overlap(seeds: Seeds) -> Scorecard:
    scores = {
        name: _by_method(measures.overlap_scores, metrics.best_overlap_scores, benchmark, seeds)
        for name, benchmark in [
            ("NLU++", multi_intent_requests()),
            ("Reuters", multi_topic_stories()),
        ]
    }
    rows = [
        [name, method, f"{f1:.3f}", *cells(seconds, ".1%")]
        for name in scores
        for method, (f1, *seconds) in scores[name].items()
    ]
    header = ["Collection", "Method", "Micro-F1", "Second topic where due", "Where not due"]
    targets = []
    for name, wanted in MICRO_F1.items():
        f1 = {method: figures[0] for method, figures in scores[name].items()}
        targets.append(at_least(f"{name}: micro-F1", wanted, f1["flexdoc"], peers=best_figure(f1)))
    _, due, not_due = scores["NLU++"]["flexdoc"]
    targets += [
        at_least("NLU++: a second topic where due", SECOND_WHERE_DUE, due, ".1%"),
        at_most("NLU++: a second topic where not due", SECOND_WHERE_NOT, not_due, ".1%"),
    ]
    return Scorecard(
        [BenchmarkTable("Texts that people gave several classes", header, rows)], targets
    )


def joined_articles(seeds: Seeds) -> Scorecard:
    scores = _by_method(measures.exact_rates, metrics.best_exact_rates, overlap_set(), seeds)
    table = BenchmarkTable(
        "Joined articles with exactly the right topics",
        ["Method", "One subject", "Two subjects"],
        [[method, *cells(rates, ".1%")] for method, rates in scores.items()],
    )
    targets = []
    for column, (kind, wanted) in enumerate(EXACT_RATES.items()):
        rates = {method: pair[column] for method, pair in scores.items()}
        measure = f"Exactly the right topics, {kind} articles"
        targets.append(
            at_least(measure, wanted, rates["flexdoc"], ".1%", best_figure(rates, ".1%"))
        )
    return Scorecard([table], targets)


def passages(seeds: Seeds) -> Scorecard:
    rows, targets = [], []
    for groups in LONG_TEXT_GROUPS:
        singly, joined = seed_means(partial(measures.position_nmi, run_flexdoc, groups), seeds)
        counts = (f"{len(benchmark.texts):,}" for benchmark in long_texts(groups))
        rows.append([groups, *counts, *cells([singly, joined])])
        measure = f"Long texts of {groups} groups: NMI lost against their articles singly"
        targets.append(at_most(measure, PASSAGES_BEHIND, singly - joined))
    header = ["Groups", "Articles", "Texts", "Articles singly", "Passages of the texts"]
    return Scorecard([BenchmarkTable("Long texts, NMI over positions", header, rows)], targets)


def _by_method(
    measure: Callable[[measures.Run, Benchmark, int], Sequence[float]],
    at_best_threshold: Callable[[np.ndarray, np.ndarray], Sequence[float]],
    benchmark: Benchmark,
    seeds: Seeds,
) -> dict[str, list[float]]:
    """flexdoc's figures by its own rule, and each peer's at the threshold that suits it best."""

    def of_peer(name: str, seed: int) -> Sequence[float]:
        return at_best_threshold(benchmark.truth, run_peer(name, benchmark, seed)["weights"])

    return {
        "flexdoc": seed_means(partial(measure, run_flexdoc, benchmark), seeds),
        **{name: seed_means(partial(of_peer, name), seeds) for name in OVERLAPPING},
    }
