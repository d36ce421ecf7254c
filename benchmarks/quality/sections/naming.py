"""The words that describe topics: their labels, and their descriptors."""

from functools import partial

from benchmarks.quality.collections import NAMES, Benchmark
from benchmarks.quality.measures import Run, label_agreement, label_length
from benchmarks.quality.metrics import coherence
from benchmarks.quality.ours import run_flexdoc
from benchmarks.quality.peers import run_peer
from benchmarks.quality.scorecard import Scorecard, above_all, at_least
from benchmarks.quality.scores import Seeds, means, score_all, score_table

# `label_agreement` of flexdoc 0.1.0, as means of seeds 0 to 2.
FIRST_RELEASE = {"reuters": 0.555, "20newsgroups": 0.607, "banking77": 0.660, "clinc150": 0.594}
LABEL_GAIN = 0.06


def labels(seeds: Seeds) -> Scorecard:
    bertopic = partial(run_peer, "BERTopic")

    def at_equal_length(benchmark: Benchmark, seed: int) -> float:
        n_words = round(label_length(run_flexdoc, benchmark, seed))
        return label_agreement(bertopic, benchmark, seed, n_words)

    scorers = {
        "flexdoc": partial(label_agreement, run_flexdoc),
        "BERTopic, equal length": at_equal_length,
        "BERTopic, six words": partial(label_agreement, bertopic),
    }
    names = list(FIRST_RELEASE)
    scores = score_all(scorers, names, seeds) | {"flexdoc 0.1.0": FIRST_RELEASE}
    lengths = score_all({"flexdoc": partial(label_length, run_flexdoc)}, names, seeds)
    mean = means(scores)
    title = "Documents nearest to their own topic's label"
    compared = {name: mean[name] for name in ("flexdoc", "BERTopic, equal length")}
    targets = [
        at_least(f"{title}, mean", mean["flexdoc 0.1.0"] + LABEL_GAIN, mean["flexdoc"], ".1%"),
        above_all(f"The same, at {means(lengths)['flexdoc']:.1f} words a label", compared, ".1%"),
    ]
    return Scorecard([score_table(title, scores, ".1%")], targets)


def descriptors(seeds: Seeds) -> Scorecard:
    def score(run: Run, benchmark: Benchmark, seed: int) -> float:
        topics = run(benchmark, seed)["descriptors"]
        return coherence(benchmark, [topic.splitlines() for topic in topics])

    runs = {"flexdoc": run_flexdoc, "NMF": partial(run_peer, "NMF")}
    scores = score_all({name: partial(score, run) for name, run in runs.items()}, NAMES, seeds)
    title = "Coherence of the top ten descriptors (NPMI)"
    return Scorecard([score_table(title, scores)], [above_all(f"{title}, mean", means(scores))])
