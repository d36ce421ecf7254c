"""What each step of the topic model is worth: the tuning measures with that step switched off."""

from functools import partial
from statistics import fmean

from benchmarks.quality import measures
from benchmarks.quality.collections import (
    TUNING,
    labelled,
    multi_intent_requests,
    multi_topic_stories,
    overlap_set,
)
from benchmarks.quality.ours import run_flexdoc
from benchmarks.quality.scorecard import Scorecard
from benchmarks.quality.scores import Seeds, cells, seed_means
from benchmarks.tables import BenchmarkTable

STEPS = {
    "Nothing": {},
    "Damped idf": {"idf_power": 1},
    "Everyday words' weight": {"everyday_weight": 1},
    "Smoothing over neighbours": {"smoothing": 0},
    "Fuzziness (k-means in its place)": {"fuzzifier": 1.0001},
    "Joining small parts": {"parts_per_topic": 1},
    "Consensus of runs": {"runs": 1},
    "Moving blocks": {"block_rounds": 0},
    "Refinement": {"refinement_rounds": 0},
    "Specificity": {"specificity": 0},
    "Ownership": {"ownership": 0, "short_ownership": 0},
    "Baseline": {"baseline": 0},
    "A further topic's share": {"further_share": 0},
    "A further topic's gain": {"further_gain": 0},
    "A further topic's support": {"further_support": 0},
}
HEADER = ["Without", "NMI", "500 posts", "NLU++", "Reuters", "Joined: one", "Joined: two", "ARI"]


def ablation(seeds: Seeds) -> Scorecard:
    rows = []
    for step, settings in STEPS.items():
        run = partial(run_flexdoc, settings=settings)
        agreement = measures.seed_agreement(run, labelled("hadoop"), seeds)
        rows.append([step, *cells([*seed_means(partial(_figures, run), seeds), agreement])])
    return Scorecard([BenchmarkTable("Each step switched off", HEADER, rows)], [])


def _figures(run: measures.Run, seed: int) -> list[float]:
    news = labelled("20newsgroups")
    overlapping = multi_intent_requests(), multi_topic_stories()
    return [
        fmean(measures.true_number_nmi(run, labelled(name), seed) for name in TUNING),
        measures.true_number_nmi(
            run, news.subset("500 posts", range(0, len(news.texts), 40)), seed
        ),
        *(measures.overlap_scores(run, each, seed).micro_f1 for each in overlapping),
        *measures.exact_rates(run, overlap_set(), seed),
    ]
