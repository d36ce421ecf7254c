"""How well topics agree with the classes when every method is told how many there are."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from benchmarks.quality import peers
from benchmarks.quality.collections import NAMES, RAW_TEXT_NAMES, Benchmark, draw_examples
from benchmarks.quality.measures import Run, true_number_nmi
from benchmarks.quality.metrics import nmi
from benchmarks.quality.ours import run_flexdoc
from benchmarks.quality.scorecard import (
    Scorecard,
    Target,
    above_all,
    at_least,
    best_figure,
    best_peer,
)
from benchmarks.quality.scores import Scores, Seeds, means, score_all, score_table

MEAN_NMI = 0.63
MOST_BEHIND = 0.015
NEWSGROUPS_NMI = 0.70
EXAMPLES_PER_CLASS = 10


def lexical(seeds: Seeds) -> Scorecard:
    scores = _nmi_scores(run_flexdoc, peers.LEXICAL, NAMES, seeds)

    def lead(name: str) -> float:
        figures = means(scores, name)
        return figures["flexdoc"] - figures[best_peer(figures)]

    worst = min(NAMES, key=lead)
    mean, news = means(scores), means(scores, "20newsgroups")
    title = "NMI at the true number of topics"
    targets = [
        at_least(f"{title}, mean", MEAN_NMI, mean["flexdoc"], peers=best_figure(mean)),
        Target(
            f"The same where flexdoc stands worst ({worst})",
            f"at most {MOST_BEHIND} behind",
            f"{scores['flexdoc'][worst]:.3f}",
            best_figure(means(scores, worst)),
            lead(worst) >= -MOST_BEHIND,
        ),
        at_least(
            "The same, 20newsgroups", NEWSGROUPS_NMI, news["flexdoc"], peers=best_figure(news)
        ),
    ]
    return Scorecard([score_table(title, scores)], targets)


def guidance(seeds: Seeds) -> Scorecard:
    def score(method: str, benchmark: Benchmark, seed: int) -> float:
        examples = draw_examples(benchmark, EXAMPLES_PER_CLASS, seed)
        if method == "nearest centroid":
            topics = peers.nearest_centroid(benchmark, examples)
        else:
            given = examples if method == "flexdoc" else None
            topics = run_flexdoc(benchmark, seed, examples=given)["strongest"]
        shown = np.concatenate(examples)
        return nmi(np.delete(benchmark.class_of, shown), np.delete(topics, shown))

    methods = ("flexdoc", "flexdoc unguided", "nearest centroid")
    scores = score_all({name: partial(score, name) for name in methods}, NAMES, seeds)
    title = "NMI with ten examples a class as seeds"
    return Scorecard([score_table(title, scores)], [above_all(f"{title}, mean", means(scores))])


def embeddings(seeds: Seeds) -> Scorecard:
    ours = partial(run_flexdoc, pretrained=True)
    scores = _nmi_scores(ours, peers.PRETRAINED, RAW_TEXT_NAMES, seeds)
    title = "NMI with a pretrained model"
    targets = [above_all(f"{title}, {name}", means(scores, name)) for name in RAW_TEXT_NAMES]
    return Scorecard([score_table(title, scores)], targets)


def _nmi_scores(ours: Run, others: Sequence[str], names: Sequence[str], seeds: Seeds) -> Scores:
    runs = {"flexdoc": ours, **{peer: partial(peers.run_peer, peer) for peer in others}}
    scorers = {method: partial(true_number_nmi, run) for method, run in runs.items()}
    return score_all(scorers, names, seeds)
