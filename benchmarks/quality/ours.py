"""flexdoc's side: `Organizer` with its defaults, told only what the peers are told."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np

import flexdoc_cli
from benchmarks.quality.cache import Arrays, cached
from benchmarks.quality.collections import Benchmark
from benchmarks.quality.vectors import MODEL, cached_encoder
from flexdoc_cli.storage.files import file_digest
from flexdoc_cli.text.counting import count_known
from flexdoc_cli.topics.organizer import Organizer
from flexdoc_cli.topics.search import search_scores

METHOD_PACKAGES = ("text", "clustering", "features", "topics")


def run_flexdoc(
    benchmark: Benchmark,
    seed: int,
    *,
    automatic: bool = False,
    examples: list[np.ndarray] | None = None,
    pretrained: bool = False,
) -> Arrays:
    """Each document's `strongest` topic and those it `belongs` to, and the `descriptors`.

    `examples` holds, for each class, the rows whose texts are given as seeds.
    """
    seeds = {
        f"topic {number}": [benchmark.texts[row] for row in rows]
        for number, rows in enumerate(examples or [])
    }

    def fit() -> Arrays:
        organizer = Organizer(
            n_topics="auto" if automatic else benchmark.n_classes,
            seeds=seeds,
            embeddings=cached_encoder() if pretrained else None,
            random_state=seed,
        ).fit(benchmark.texts)
        return {
            "strongest": organizer.assignment_.strongest,
            "belongs": organizer.assignment_.belongs,
            "descriptors": np.array(["\n".join(topic) for topic in organizer.model_.descriptors]),
        }

    options = {"automatic": automatic, "guided": bool(seeds), MODEL: pretrained}
    title = ", ".join([f"flexdoc on {benchmark.name}, seed {seed}", *filter(options.get, options)])
    return cached(title, [benchmark.digest, seeds, _code()], fit)


def flexdoc_scores(benchmark: Benchmark, queries: list[str], seed: int) -> np.ndarray:
    """Queries x documents: the scores of `search`, after `organize` with no options."""

    def search() -> Arrays:
        organizer = Organizer(random_state=seed).fit(benchmark.texts)
        index = organizer.counts_
        rows, _ = count_known(queries, organizer.model_.analyzer, index.terms)
        scores = [search_scores(row, index.matrix, organizer.memberships_) for row in rows]
        return {"scores": np.array(scores)}

    title = f"flexdoc's search on {benchmark.name}, seed {seed}"
    return cached(title, [benchmark.digest, queries, _code()], search)["scores"]


@cache
def _code() -> list[str]:
    """Everything that could change a result: the methods' source, this file, the libraries."""
    package = Path(flexdoc_cli.__file__).parent
    sources = [path for name in METHOD_PACKAGES for path in sorted((package / name).rglob("*.py"))]
    libraries = ("numpy", "scipy", "numba", "scikit-learn", "PyStemmer")
    return [*map(file_digest, [*sources, Path(__file__)]), *map(version, libraries)]
