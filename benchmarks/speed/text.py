"""From text to tf-idf."""

from functools import partial
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.speed.harness import Case, Measurement, Turn, timed
from flexdoc_cli.corpus.catalogue import load_collection
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.counting import count_terms
from flexdoc_cli.text.weighting import tfidf, unit_rows


def _ours(name: str, folder: Path) -> Turn:
    texts = load_collection(name).texts

    def work() -> object:
        return unit_rows(tfidf(count_terms(texts, Analyzer(), min_df=2).matrix))

    return lambda: Measurement(timed(work)[0])


def _peer(name: str, folder: Path) -> Turn:
    texts = load_collection(name).texts
    vectorizer = TfidfVectorizer(stop_words="english", min_df=2)
    return lambda: Measurement(timed(lambda: vectorizer.fit_transform(texts))[0])


CASES = [
    Case(
        f"tfidf-{size}",
        f"Text to stemmed tf-idf, {title}",
        partial(_ours, name),
        partial(_peer, name),
        "TfidfVectorizer, unstemmed",
        target,
        rounds=3,
    )
    for size, name, title, target in [
        ("large", "20newsgroups-all", "20 Newsgroups", 2),
        ("small", "reuters", "Reuters", None),
    ]
]
