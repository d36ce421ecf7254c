"""Documents to fit, and others that the fit never sees."""

from dataclasses import dataclass

import numpy as np

from benchmarks.quality.collections import Benchmark, labelled

# For each collection, the number of topics and the most documents to draw.
RANDOM_SPLITS = {
    "reuters": (20, None),
    "banking77": (77, None),
    "hadoop": (14, None),
    "20newsgroups": (20, 3000),
}
FITTED_SHARE = 0.7

WITHHELD_GROUPS = {
    "hockey and baseball": ("rec.sport.hockey", "rec.sport.baseball"),
    "space": ("sci.space",),
    "Middle East": ("talk.politics.mideast",),
}
FITTED_POSTS = 4000
UNSEEN_POSTS = 1000


@dataclass(frozen=True)
class Split:
    fitted: Benchmark
    unseen: Benchmark


def random_split(name: str, seed: int) -> Split:
    """One of `RANDOM_SPLITS`, cut 70 to 30."""
    whole = labelled(name)
    _, most = RANDOM_SPLITS[name]
    rows = np.random.default_rng(seed).permutation(len(whole.texts))[:most]
    fitted, unseen = np.split(rows, [round(FITTED_SHARE * len(rows))])
    return Split(whole.subset(f"part of {name}", fitted), whole.subset(f"rest of {name}", unseen))


def withheld_split(subject: str, seed: int) -> tuple[Split, np.ndarray]:
    """Posts to fit that lack one of `WITHHELD_GROUPS`, and which unseen posts are of it.

    Half of the unseen posts are.
    """
    news = labelled("20newsgroups")
    rows = np.random.default_rng(seed).permutation(len(news.texts))
    withheld = np.array([news.subjects[row][0] in WITHHELD_GROUPS[subject] for row in rows])
    fitted, familiar = np.split(rows[~withheld][: FITTED_POSTS + UNSEEN_POSTS], [FITTED_POSTS])
    unseen = np.concatenate([familiar, rows[withheld][:UNSEEN_POSTS]])
    split = Split(news.subset(f"posts without {subject}", fitted), news.subset("posts", unseen))
    return split, np.arange(len(unseen)) >= len(familiar)
