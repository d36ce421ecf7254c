"""One figure, or a few, from one seed: what the sections average and the tests put floors under.

`run` is `run_flexdoc`, perhaps with some of its options set, or a peer where that makes sense.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.quality import metrics
from benchmarks.quality.cache import Arrays
from benchmarks.quality.collections import Benchmark, labelled, long_texts
from benchmarks.quality.splits import RANDOM_SPLITS, random_split, withheld_split
from benchmarks.quality.vectors import cached_encoder

Run = Callable[..., Arrays]

# Each level of flexdoc's topics, and the array that holds a document's place in it.
LEVELS = {"Areas": "area", "Topics": "strongest", "Subtopics": "subtopic"}
FALSE_FLAGS = 0.05
LABELLED_TOPICS = 20


def true_number_nmi(run: Run, benchmark: Benchmark, seed: int) -> float:
    return metrics.nmi(benchmark.class_of, run(benchmark, seed)["strongest"])


def level_nmi(run: Run, level: str, benchmark: Benchmark, seed: int) -> float:
    """The NMI of one of `LEVELS`, with no options."""
    return metrics.nmi(benchmark.class_of, run(benchmark, seed, n_topics="auto")[LEVELS[level]])


def domain_nmi(run: Run, seed: int) -> float:
    """The NMI of CLINC150's areas with its ten domains, with no options."""
    areas = run(labelled("clinc150"), seed, n_topics="auto")["area"]
    return metrics.nmi(labelled("clinc150-domains").class_of, areas)


def largest_topic(run: Run, benchmark: Benchmark, seed: int) -> float:
    """Its share of the documents, with no options."""
    return metrics.largest_share(run(benchmark, seed, n_topics="auto")["belongs"])


def seed_agreement(run: Run, benchmark: Benchmark, seeds: Sequence[int]) -> float:
    """The ARI of the strongest topics with no options: the mean over pairs of seeds.

    A single seed is paired with the next.
    """
    seeds = seeds if len(seeds) > 1 else [seeds[0], seeds[0] + 1]
    partitions = [run(benchmark, seed, n_topics="auto")["strongest"] for seed in seeds]
    return fmean(adjusted_rand_score(*pair) for pair in combinations(partitions, 2))


def overlap_scores(run: Run, benchmark: Benchmark, seed: int) -> metrics.OverlapScores:
    return metrics.overlap_scores(benchmark.truth, run(benchmark, seed)["belongs"])


def exact_rates(run: Run, benchmark: Benchmark, seed: int) -> tuple[float, float]:
    found = run(benchmark, seed)
    return metrics.exact_rates(benchmark.truth, found["strongest"], found["belongs"])


def several_topics(run: Run, name: str, seed: int) -> tuple[float, float]:
    """The shares of fitted and of new documents that are in several topics."""
    split = random_split(name, seed)
    n_topics, _ = RANDOM_SPLITS[name]
    found = run(split.fitted, seed, n_topics=n_topics, unseen=split.unseen)
    fitted, new = (metrics.share_in_several(found[key]) for key in ("belongs", "unseen_belongs"))
    return fitted, new


class Flags(NamedTuple):
    """Shares of unseen posts that are flagged as outliers."""

    withheld: float
    familiar: float
    withheld_at_fixed_rate: float
    """With the threshold moved until it flags `FALSE_FLAGS` of the familiar posts."""


def outlier_flags(run: Run, subject: str, seed: int) -> Flags:
    split, stray = withheld_split(subject, seed)
    found = run(split.fitted, seed, n_topics="auto", unseen=split.unseen)
    return Flags(
        float(found["unseen_outlier"][stray].mean()),
        float(found["unseen_outlier"][~stray].mean()),
        metrics.flagged_at(FALSE_FLAGS, found["unseen_typicality"], stray),
    )


def position_nmi(run: Run, groups: str, seed: int) -> tuple[float, float]:
    """NMI over the words of the long articles: organized singly, and joined into long texts."""
    articles, joined = long_texts(groups)
    lengths = [len(text.split()) for text in articles.texts]
    truth = np.repeat(articles.class_of, lengths)
    singly = np.repeat(run(articles, seed)["strongest"], lengths)
    found = run(joined, seed)
    in_passages = metrics.topics_of_words(joined.texts, found["strongest"], found["passages"])
    return metrics.nmi(truth, singly), metrics.nmi(truth, in_passages)


def label_agreement(
    run: Run, benchmark: Benchmark, seed: int, n_words: int = metrics.LABEL_WORDS
) -> float:
    """With MiniLM as the judge of the labels' first `n_words`."""
    found = run(benchmark, seed, n_topics=LABELLED_TOPICS)
    labels = [metrics.shortened(label, n_words) for label in found["labels"]]
    encode = cached_encoder()
    return metrics.label_agreement(encode(benchmark.texts), encode(labels), found["strongest"])


def label_length(run: Run, benchmark: Benchmark, seed: int) -> float:
    """The mean number of words that the judge sees of a label."""
    labels = run(benchmark, seed, n_topics=LABELLED_TOPICS)["labels"]
    return fmean(len(metrics.shortened(label).split()) for label in labels)
