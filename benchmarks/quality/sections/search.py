"""How well `search` ranks a collection."""

from functools import partial
from statistics import fmean

from benchmarks.quality.collections import search_set
from benchmarks.quality.metrics import mean_average_precision
from benchmarks.quality.ours import flexdoc_scores
from benchmarks.quality.peers import bm25_scores
from benchmarks.quality.scorecard import Scorecard, above_all
from benchmarks.quality.scores import Seeds, cells
from benchmarks.tables import BenchmarkTable


def search(seeds: Seeds) -> Scorecard:
    stories, relevant = search_set()
    queries = list(relevant)
    precision = partial(mean_average_precision, list(relevant.values()))
    scores = {
        "flexdoc": fmean(precision(flexdoc_scores(stories, queries, seed)) for seed in seeds),
        "bm25s": precision(bm25_scores(stories.texts, queries)),
    }
    title = "Search, mean average precision"
    row = [f"{len(stories.texts):,}", str(len(queries)), *cells(scores.values())]
    table = BenchmarkTable(title, ["Stories", "Queries", *scores], [row])
    return Scorecard([table], [above_all(title, scores)])
