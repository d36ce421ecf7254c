"""The sections of the benchmark. Every figure is a mean over the given seeds."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from statistics import fmean

import numpy as np

from benchmarks.quality import peers
from benchmarks.quality.cache import Arrays
from benchmarks.quality.collections import (
    NAMES,
    RAW_TEXT_NAMES,
    Benchmark,
    draw_examples,
    labelled,
    multi_topic_stories,
    overlap_set,
    search_set,
)
from benchmarks.quality.findings import Findings, Target
from benchmarks.quality.metrics import (
    best_exact_rates,
    coherence,
    exact_rates,
    mean_average_precision,
    nmi,
)
from benchmarks.quality.ours import flexdoc_scores, run_flexdoc
from benchmarks.quality.peers import run_peer
from benchmarks.tables import Table

MEAN_NMI = 0.57
MOST_BEHIND = 0.02
NEWSGROUPS_NMI = 0.70
AUTOMATIC_SHARE = 0.90
EXACT_RATES = {"one-subject": 0.92, "two-subject": 0.80}
ONE_TOPIC_SHARE = 0.85
EXAMPLES_PER_CLASS = 10

Seeds = Sequence[int]
Method = Callable[[Benchmark, int], Arrays]
Scores = dict[str, dict[str, float]]  # by method, then by collection


def known_number(seeds: Seeds) -> Findings:
    scores = _nmi_scores({"flexdoc": run_flexdoc, **_peers(peers.LEXICAL)}, NAMES, seeds)
    ours, means = scores["flexdoc"], _means(scores)
    best = {name: _best(_on(scores, name), peers.LEXICAL) for name in NAMES}
    leads = {name: ours[name] - scores[best[name]][name] for name in NAMES}
    worst = min(leads, key=leads.__getitem__)
    targets = [
        Target(
            "NMI at the true number of topics, mean",
            f"{MEAN_NMI:.2f}",
            f"{means['flexdoc']:.3f}",
            _best_figure(means, peers.LEXICAL),
            means["flexdoc"] >= MEAN_NMI,
        ),
        Target(
            f"The same where flexdoc stands worst ({worst})",
            f"at most {MOST_BEHIND} behind",
            f"{ours[worst]:.3f}",
            _best_figure(_on(scores, worst), peers.LEXICAL),
            leads[worst] >= -MOST_BEHIND,
        ),
        Target(
            "The same, 20newsgroups",
            f"{NEWSGROUPS_NMI:.2f}",
            f"{ours['20newsgroups']:.3f}",
            _best_figure(_on(scores, "20newsgroups"), peers.LEXICAL),
            ours["20newsgroups"] >= NEWSGROUPS_NMI,
        ),
    ]
    return Findings(_score_table("NMI at the true number of topics", scores), targets)


def automatic_number(seeds: Seeds) -> Findings:
    automatic = partial(run_flexdoc, automatic=True)
    scores = _nmi_scores({"Automatic": automatic, "True number": run_flexdoc}, NAMES, seeds)
    table = _score_table("NMI with the number of topics chosen automatically", scores)
    table.header += ["Topics chosen", "Classes"]
    for row, benchmark in zip(table.rows, map(labelled, NAMES), strict=False):
        chosen = (automatic(benchmark, seed)["belongs"].shape[1] for seed in seeds)
        row += [", ".join(map(str, chosen)), str(benchmark.n_classes)]
    table.rows[-1] += ["", ""]
    means = _means(scores)
    share = means["Automatic"] / means["True number"]
    target = Target(
        "NMI with the number chosen automatically, mean",
        f"{AUTOMATIC_SHARE:.0%} of the above",
        f"{means['Automatic']:.3f} ({share:.1%})",
        "",
        share >= AUTOMATIC_SHARE,
    )
    return Findings(table, [target])


def overlap(seeds: Seeds) -> Findings:
    joined, stories = (_exact_rates(each, seeds) for each in (overlap_set(), multi_topic_stories()))
    table = Table(
        "Documents with exactly the right topics",
        ["Method", "Articles: one", "Articles: two", "Reuters: one", "Reuters: several"],
        [[name, *(f"{rate:.1%}" for rate in (*joined[name], *stories[name]))] for name in joined],
    )
    targets = []
    for column, (kind, wanted) in enumerate(EXACT_RATES.items()):
        rates = {name: pair[column] for name, pair in joined.items()}
        targets.append(
            Target(
                f"Exactly the right topics, {kind} documents",
                f"{wanted:.0%}",
                f"{rates['flexdoc']:.1%}",
                _best_figure(rates, peers.OVERLAPPING, ".1%"),
                rates["flexdoc"] >= wanted,
            )
        )
    return Findings(table, targets)


def short_texts(seeds: Seeds) -> Findings:
    def one_topic_share(automatic: bool) -> float:
        runs = (run_flexdoc(labelled("banking77"), seed, automatic=automatic) for seed in seeds)
        return fmean((run["belongs"].sum(axis=1) == 1).mean() for run in runs)

    shares = {"True number": one_topic_share(False), "Automatic": one_topic_share(True)}
    title = "Banking77 queries that get one topic"
    table = Table(title, list(shares), [[f"{share:.1%}" for share in shares.values()]])
    lowest = min(shares.values())
    target = Target(title, f"{ONE_TOPIC_SHARE:.0%}", f"{lowest:.1%}", "", lowest >= ONE_TOPIC_SHARE)
    return Findings(table, [target])


def descriptors(seeds: Seeds) -> Findings:
    def score(method: Method, benchmark: Benchmark, seed: int) -> float:
        topics = method(benchmark, seed)["descriptors"]
        return coherence(benchmark, [topic.splitlines() for topic in topics])

    methods = {"flexdoc": run_flexdoc, **_peers(["NMF"])}
    scores = _scores({name: partial(score, run) for name, run in methods.items()}, NAMES, seeds)
    title = "Coherence of the top ten descriptors (NPMI)"
    return Findings(_score_table(title, scores), [_above_all(f"{title}, mean", _means(scores))])


def guidance(seeds: Seeds) -> Findings:
    def score(method: str, benchmark: Benchmark, seed: int) -> float:
        examples = draw_examples(benchmark, EXAMPLES_PER_CLASS, seed)
        if method == "nearest centroid":
            topics = peers.nearest_centroid(benchmark, examples)
        else:
            given = examples if method == "flexdoc" else None
            topics = run_flexdoc(benchmark, seed, examples=given)["strongest"]
        shown = np.concatenate(examples)
        return nmi(np.delete(benchmark.labels, shown), np.delete(topics, shown))

    methods = ("flexdoc", "flexdoc unguided", "nearest centroid")
    scores = _scores({name: partial(score, name) for name in methods}, NAMES, seeds)
    title = "NMI with ten examples a class as seeds"
    return Findings(_score_table(title, scores), [_above_all(f"{title}, mean", _means(scores))])


def search(seeds: Seeds) -> Findings:
    stories, relevant = search_set()
    queries = list(relevant)
    precision = partial(mean_average_precision, list(relevant.values()))
    scores = {
        "flexdoc": fmean(precision(flexdoc_scores(stories, queries, seed)) for seed in seeds),
        "bm25s": precision(peers.bm25_scores(stories.texts, queries)),
    }
    title = "Search, mean average precision"
    row = [f"{len(stories.texts):,}", str(len(queries)), *(f"{x:.3f}" for x in scores.values())]
    table = Table(title, ["Stories", "Queries", *scores], [row])
    return Findings(table, [_above_all(title, scores)])


def embeddings(seeds: Seeds) -> Findings:
    ours: Method = partial(run_flexdoc, pretrained=True)
    scores = _nmi_scores({"flexdoc": ours, **_peers(peers.PRETRAINED)}, RAW_TEXT_NAMES, seeds)
    title = "NMI with a pretrained model"
    targets = [_above_all(f"{title}, {name}", _on(scores, name)) for name in RAW_TEXT_NAMES]
    return Findings(_score_table(title, scores), targets)


SECTIONS: dict[str, Callable[[Seeds], Findings]] = {
    "nmi": known_number,
    "automatic": automatic_number,
    "overlap": overlap,
    "short-texts": short_texts,
    "coherence": descriptors,
    "guidance": guidance,
    "search": search,
    "embeddings": embeddings,
}


def _peers(names: Sequence[str]) -> dict[str, Method]:
    return {name: partial(run_peer, name) for name in names}


def _scores(
    scorers: Mapping[str, Callable[[Benchmark, int], float]], names: Sequence[str], seeds: Seeds
) -> Scores:
    return {
        method: {name: fmean(score(labelled(name), seed) for seed in seeds) for name in names}
        for method, score in scorers.items()
    }


def _nmi_scores(methods: Mapping[str, Method], names: Sequence[str], seeds: Seeds) -> Scores:
    def score(method: Method, benchmark: Benchmark, seed: int) -> float:
        return nmi(benchmark.labels, method(benchmark, seed)["strongest"])

    return _scores({name: partial(score, run) for name, run in methods.items()}, names, seeds)


def _exact_rates(benchmark: Benchmark, seeds: Seeds) -> dict[str, np.ndarray]:
    fits = (run_flexdoc(benchmark, seed) for seed in seeds)
    rates = {"flexdoc": [exact_rates(benchmark.truth, f["strongest"], f["belongs"]) for f in fits]}
    for name in peers.OVERLAPPING:
        weights = (run_peer(name, benchmark, seed)["weights"] for seed in seeds)
        rates[name] = [best_exact_rates(benchmark.truth, each) for each in weights]
    return {name: np.mean(pairs, axis=0) for name, pairs in rates.items()}


def _means(scores: Scores) -> dict[str, float]:
    return {method: fmean(figures.values()) for method, figures in scores.items()}


def _on(scores: Scores, collection: str) -> dict[str, float]:
    return {method: figures[collection] for method, figures in scores.items()}


def _best(figures: Mapping[str, float], among: Sequence[str]) -> str:
    return max(among, key=figures.__getitem__)


def _best_figure(figures: Mapping[str, float], among: Sequence[str], form: str = ".3f") -> str:
    best = _best(figures, among)
    return f"{figures[best]:{form}} ({best})"


def _above_all(measure: str, figures: Mapping[str, float]) -> Target:
    others = {name: figure for name, figure in figures.items() if name != "flexdoc"}
    return Target(
        measure,
        "above " + " and ".join(others),
        f"{figures['flexdoc']:.3f}",
        "; ".join(f"{figure:.3f}" for figure in others.values()),
        figures["flexdoc"] > max(others.values()),
    )


def _score_table(title: str, scores: Scores) -> Table:
    lines = {name: _on(scores, name) for name in next(iter(scores.values()))}
    lines["mean"] = _means(scores)
    rows = [[name, *(f"{x:.3f}" for x in figures.values())] for name, figures in lines.items()]
    return Table(title, ["Collection", *scores], rows)
