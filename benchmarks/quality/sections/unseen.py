"""Documents that the fit never saw: like the fitted ones, and on a subject that it lacked."""

from functools import partial

import numpy as np

from benchmarks.quality.measures import FALSE_FLAGS, outlier_flags, several_topics
from benchmarks.quality.ours import run_flexdoc
from benchmarks.quality.scorecard import Scorecard, at_least, at_most
from benchmarks.quality.scores import Seeds, cells, seed_means
from benchmarks.quality.splits import RANDOM_SPLITS, WITHHELD_GROUPS
from benchmarks.tables import BenchmarkTable

MOST_APART = 0.05
WITHHELD_FLAGGED = 0.50


def new_documents(seeds: Seeds) -> Scorecard:
    shares = {
        name: seed_means(partial(several_topics, run_flexdoc, name), seeds)
        for name in RANDOM_SPLITS
    }
    gaps = {name: abs(new - fitted) for name, (fitted, new) in shares.items()}
    worst = max(gaps, key=gaps.__getitem__)
    title = "Share of documents in several topics"
    rows = [[name, *cells([*shares[name], gaps[name]], ".1%")] for name in shares]
    target = at_most(
        f"{title}: new against fitted, widest gap ({worst})", MOST_APART, gaps[worst], ".1%"
    )
    return Scorecard(
        [BenchmarkTable(title, ["Collection", "Fitted", "New", "Gap"], rows)], [target]
    )


def outliers(seeds: Seeds) -> Scorecard:
    shares = {
        subject: seed_means(partial(outlier_flags, run_flexdoc, subject), seeds)
        for subject in WITHHELD_GROUPS
    }
    shares["mean"] = np.mean(list(shares.values()), axis=0).tolist()
    withheld, familiar, _ = shares["mean"]
    table = BenchmarkTable(
        "Unseen posts flagged as outliers",
        ["Withheld", "Its posts", "Other posts", f"Its posts, at {FALSE_FLAGS:.0%} of the others"],
        [[subject, *cells(figures, ".1%")] for subject, figures in shares.items()],
    )
    targets = [
        at_least("Posts of a withheld newsgroup flagged, mean", WITHHELD_FLAGGED, withheld, ".1%"),
        at_most("Unseen posts of the fitted groups flagged, mean", FALSE_FLAGS, familiar, ".1%"),
    ]
    return Scorecard([table], targets)
