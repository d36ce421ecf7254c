"""The benchmark's documents and right answers, cut from the catalogue's collections."""

import csv
import hashlib
import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from flexdoc_cli.corpus.catalogue import load_collection
from flexdoc_cli.corpus.collection import Collection

# Defaults are chosen on the first five only.
TUNING = ("reuters", "20newsgroups", "banking77", "stackoverflow", "ag-news")
HELD_OUT = ("wap", "hitech", "webkb", "clinc150")
NAMES = (*TUNING, *HELD_OUT)
RAW_TEXT_NAMES = (*TUNING, "clinc150")
_CATALOGUE_NAMES = {"20newsgroups": "20newsgroups-all", "hitech": "hitech-all"}

# Its terms of use are unknown, so the catalogue does not offer it.
REVIEWS_FILE = "amazon_alexa.tsv"

REUTERS_CLASSES = 20
# Two thirds of all stories; they would drown the other topics.
REUTERS_LEFT_OUT = ("earn", "acq")

OVERLAP_GROUPS = (
    "comp.graphics",
    "rec.autos",
    "rec.sport.hockey",
    "sci.space",
    "talk.politics.mideast",
)
OVERLAP_MIN_WORDS = 100
# The upper limit keeps a few very long articles from holding most of the positions.
LONG_TEXT_GROUPS = ("five", "all")
MOST_LONG_TEXTS = 200
LONG_ARTICLE_WORDS = range(200, 1001)
ARTICLES_PER_TEXT = 15

QUERY_MIN_STORIES = 20
# Reuters' topic codes that are not simply their words joined by hyphens.
_WRITTEN_OUT = {
    "acq": "mergers and acquisitions",
    "alum": "aluminium",
    "bop": "balance of payments",
    "cpi": "consumer price index",
    "crude": "crude oil",
    "dlr": "dollar",
    "earn": "earnings",
    "fuel": "fuel oil",
    "gas": "gasoline",
    "gnp": "gross national product",
    "housing": "housing starts",
    "interest": "interest rates",
    "ipi": "industrial production index",
    "jobs": "unemployment",
    "money-fx": "money and foreign exchange",
    "nat-gas": "natural gas",
    "pet-chem": "petrochemicals",
    "retail": "retail sales",
    "ship": "shipping",
    "soy-meal": "soybean meal",
    "soy-oil": "soybean oil",
    "veg-oil": "vegetable oil",
    "wpi": "wholesale price index",
}


@dataclass(frozen=True, eq=False)
class Benchmark:
    """Texts, and for each the classes that it truly belongs to."""

    name: str
    texts: list[str]
    subjects: list[list[str]]

    @cached_property
    def classes(self) -> list[str]:
        return sorted({subject for subjects in self.subjects for subject in subjects})

    @property
    def n_classes(self) -> int:
        return len(self.classes)

    @cached_property
    def truth(self) -> np.ndarray:
        """Documents x classes, true where the document belongs to the class."""
        return np.array([[name in own for name in self.classes] for own in self.subjects])

    @cached_property
    def class_of(self) -> np.ndarray:
        """Each document's class as a number, for benchmarks with one class a document."""
        return self.truth.argmax(axis=1)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps([self.texts, self.subjects]).encode()).hexdigest()

    def subset(self, name: str, rows: Iterable[int]) -> "Benchmark":
        kept = list(rows)
        return Benchmark(name, [self.texts[i] for i in kept], [self.subjects[i] for i in kept])


@cache
def labelled(name: str) -> Benchmark:
    """One of `NAMES`, or another of the catalogue's collections with one class a document."""
    if name == "reuters":
        return _stories_within_largest_topics(name, most_topics=1)
    collection = load_collection(_CATALOGUE_NAMES.get(name, name))
    return Benchmark(name, _texts(collection), [[class_] for class_ in collection.classes])


@cache
def reviews() -> Benchmark | None:
    """Product reviews, which have no classes, if their file is in the folder FLEXDOC_DATA."""
    folder = os.environ.get("FLEXDOC_DATA")
    if not folder or not (path := Path(folder, REVIEWS_FILE).expanduser()).is_file():
        return None
    with path.open(encoding="utf-8-sig", newline="") as file:
        texts = [row["verified_reviews"] for row in csv.DictReader(file, delimiter="\t")]
    return Benchmark("reviews", texts, [[] for _ in texts])


def multi_intent_requests() -> Benchmark:
    """NLU++'s banking requests, each once, with all its intents."""
    return _with_all_classes("nlupp-banking")


@cache
def multi_topic_stories() -> Benchmark:
    """`labelled("reuters")`, and the stories that Reuters gave several of the same topics."""
    return _stories_within_largest_topics("reuters-multi-topic", most_topics=REUTERS_CLASSES)


@cache
def overlap_set() -> Benchmark:
    """Articles of five newsgroups: two thirds as they are, the rest joined in unlike pairs."""
    news = labelled("20newsgroups")
    articles = [
        (group, text)
        for (group,), text in zip(news.subjects, news.texts, strict=True)
        if group in OVERLAP_GROUPS and len(text.split()) >= OVERLAP_MIN_WORDS
    ]
    articles = [articles[i] for i in np.random.default_rng(0).permutation(len(articles))]
    n_kept = 2 * len(articles) // 3
    texts = [text for _, text in articles[:n_kept]]
    subjects = [[group] for group, _ in articles[:n_kept]]
    waiting: list[tuple[str, str]] = []  # always of one group
    for group, text in articles[n_kept:]:
        if not waiting or waiting[-1][0] == group:
            waiting.append((group, text))
        else:
            other_group, other_text = waiting.pop()
            texts.append(_join_equal_parts(other_text, text))
            subjects.append([other_group, group])
    return Benchmark("joined-newsgroups", texts, subjects)


@cache
def long_texts(groups: str) -> tuple[Benchmark, Benchmark]:
    """Long articles of "five" or "all" newsgroups, and the same joined in order, 15 to a text."""
    news = labelled("20newsgroups")
    rows = [
        row
        for row, (group,) in enumerate(news.subjects)
        if (groups == "all" or group in OVERLAP_GROUPS)
        and len(news.texts[row].split()) in LONG_ARTICLE_WORDS
    ]
    n_texts = min(len(rows) // ARTICLES_PER_TEXT, MOST_LONG_TEXTS)
    chosen = np.random.default_rng(0).choice(rows, (n_texts, ARTICLES_PER_TEXT), replace=False)
    joined = Benchmark(
        f"joined-long-articles-{groups}",
        ["\n\n".join(news.texts[row] for row in parts) for parts in chosen],
        [sorted({news.subjects[row][0] for row in parts}) for parts in chosen],
    )
    return news.subset(f"long-articles-{groups}", chosen.flat), joined


def all_stories() -> Benchmark:
    """Every Reuters story once, with all its topics."""
    return _with_all_classes("reuters-all")


def search_set() -> tuple[Benchmark, dict[str, np.ndarray]]:
    """All Reuters stories, and for each query (a topic's name in words) the relevant ones."""
    stories = all_stories()
    return stories, {
        _WRITTEN_OUT.get(topic, topic.replace("-", " ")): relevant
        for topic, relevant in zip(stories.classes, stories.truth.T, strict=True)
        if relevant.sum() >= QUERY_MIN_STORIES
    }


def draw_examples(benchmark: Benchmark, per_class: int, seed: int) -> list[np.ndarray]:
    """For each class, the rows of `per_class` random members, but at most half of the class."""
    random = np.random.default_rng(seed)
    members = map(np.flatnonzero, benchmark.truth.T)
    return [random.permutation(rows)[: min(per_class, len(rows) // 2)] for rows in members]


@cache
def _with_all_classes(name: str) -> Benchmark:
    """The documents of a collection that has a row, `document:class`, for each of their classes."""
    rows = load_collection(name)
    texts: dict[str, str] = {}
    classes = defaultdict(list)
    for row_id, text, label in zip(rows.ids, _texts(rows), rows.classes, strict=True):
        document = row_id.rpartition(":")[0]
        texts[document] = text
        classes[document].append(label)
    return Benchmark(name, list(texts.values()), list(classes.values()))


def _stories_within_largest_topics(name: str, most_topics: int) -> Benchmark:
    stories = all_stories()
    sizes = Counter(
        topics[0]
        for topics in stories.subjects
        if len(topics) == 1 and topics[0] not in REUTERS_LEFT_OUT
    )
    largest = {topic for topic, _ in sizes.most_common(REUTERS_CLASSES)}
    rows = [
        row
        for row, topics in enumerate(stories.subjects)
        if len(topics) <= most_topics and largest.issuperset(topics)
    ]
    return stories.subset(name, rows)


def _join_equal_parts(first: str, second: str) -> str:
    parts = first.split(), second.split()
    length = min(map(len, parts))
    return "\n\n".join(" ".join(words[:length]) for words in parts)


def _texts(collection: Collection) -> list[str]:
    """The texts, or for a matrix each term repeated by its count."""
    if collection.texts is not None:
        return collection.texts
    assert collection.matrix is not None and collection.terms is not None
    terms = np.array(collection.terms, dtype=object)
    rows = collection.matrix.tolil()
    return [
        " ".join(np.repeat(terms[columns], np.array(counts, dtype=int)))
        for columns, counts in zip(rows.rows, rows.data, strict=True)
    ]
