"""What a run with no options gives: its three levels, their sizes, and how they vary by seed."""

from functools import partial
from statistics import fmean

from benchmarks.quality import measures
from benchmarks.quality.collections import NAMES, REVIEWS_FILE, Benchmark, labelled, reviews
from benchmarks.quality.measures import LEVELS
from benchmarks.quality.ours import run_flexdoc
from benchmarks.quality.scorecard import Scorecard, at_least, at_most
from benchmarks.quality.scores import Seeds, means, score_all, score_table
from benchmarks.tables import BenchmarkTable

BEST_LEVEL_SHARE = 0.98
DOMAIN_NMI = 0.45
LARGEST_TOPIC = 0.30
SEED_AGREEMENT = 0.75
VARIED = ("hadoop", "banking77", "clinc150", "20newsgroups")


def levels(seeds: Seeds) -> Scorecard:
    scorers = {level: partial(measures.level_nmi, run_flexdoc, level) for level in LEVELS}
    scores = score_all(scorers, NAMES, seeds)
    scores["Best level"] = {name: max(means(scores, name).values()) for name in NAMES}
    told = {"True number": partial(measures.true_number_nmi, run_flexdoc)}
    scores |= score_all(told, NAMES, seeds)
    share = means(scores)["Best level"] / means(scores)["True number"]
    domains = fmean(measures.domain_nmi(run_flexdoc, seed) for seed in seeds)
    sizes = BenchmarkTable(
        "Numbers chosen with no options, by seed",
        ["Collection", "Classes", *LEVELS],
        [[each.name, str(each.n_classes), *_sizes(each, seeds)] for each in map(labelled, NAMES)],
    )
    targets = [
        at_least(
            "No options: the best level's NMI, as a share of that", BEST_LEVEL_SHARE, share, ".1%"
        ),
        at_least("No options: NMI of clinc150's areas with its domains", DOMAIN_NMI, domains),
    ]
    return Scorecard([score_table("NMI with no options", scores), sizes], targets)


def stability(seeds: Seeds) -> Scorecard:
    largest, agreement, rows = {}, {}, []
    for benchmark in filter(None, [*map(labelled, VARIED), reviews()]):
        name = benchmark.name
        largest[name] = fmean(
            measures.largest_topic(run_flexdoc, benchmark, seed) for seed in seeds
        )
        agreement[name] = measures.seed_agreement(run_flexdoc, benchmark, seeds)
        _, n_topics, _ = _sizes(benchmark, seeds)
        rows.append([name, n_topics, f"{largest[name]:.1%}", f"{agreement[name]:.3f}"])
    gap = ""
    if not reviews():
        gap = ", without the reviews"
        rows.append(["reviews", f"not measured: {REVIEWS_FILE} is not in FLEXDOC_DATA", "", ""])
    worst = max(largest, key=largest.__getitem__)
    header = ["Collection", "Topics, by seed", "Largest topic", "ARI between seeds"]
    targets = [
        at_most(
            f"No options: the largest topic ({worst}){gap}", LARGEST_TOPIC, largest[worst], ".1%"
        ),
        at_least(
            f"No options: ARI between seeds, mean{gap}", SEED_AGREEMENT, fmean(agreement.values())
        ),
    ]
    return Scorecard(
        [BenchmarkTable("Balance and stability with no options", header, rows)], targets
    )


def _sizes(benchmark: Benchmark, seeds: Seeds) -> list[str]:
    """For each level, its number of groups under each seed."""
    by_seed = (run_flexdoc(benchmark, seed, n_topics="auto")["level_sizes"] for seed in seeds)
    return [", ".join(map(str, level)) for level in zip(*by_seed, strict=True)]
