"""The quality benchmark's measures, against values worked by hand, and its inputs."""

import math
from itertools import islice

import numpy as np
import pytest

from benchmarks.large_inputs import PASSAGES, recombine
from benchmarks.quality import cache, collections, metrics
from benchmarks.quality.collections import Benchmark
from benchmarks.tables import write_markdown


def unlabelled(*texts):
    return Benchmark("test", list(texts), [["a"]] * len(texts))


def test_exact_rates_match_topics_to_classes_first():
    truth = np.array([[1, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [0, 1, 1]], bool)
    # Topics 0, 1, 2 are classes 2, 0, 1. Row 1 has a topic too many, row 5 one too few.
    belongs = np.array([[0, 1, 0], [1, 1, 0], [0, 0, 1], [1, 0, 0], [0, 1, 1], [1, 0, 0]], bool)
    assert metrics.exact_rates(truth, np.array([1, 1, 2, 0, 1, 0]), belongs) == (0.75, 0.5)


def test_a_topic_that_matches_no_class_is_wrong():
    truth = np.array([[1, 0], [0, 1], [1, 1]], bool)
    belongs = np.array([[1, 0, 1], [0, 1, 0], [1, 1, 0]], bool)
    assert metrics.exact_rates(truth, np.array([0, 1, 0]), belongs) == (0.5, 1.0)


def test_peers_get_their_best_threshold():
    truth = np.array([[1, 0], [0, 1], [1, 1]], bool)
    assert metrics.best_exact_rates(truth, np.array([[7, 3], [0, 0.1], [66, 34]])) == (1.0, 1.0)


def test_coherence_by_hand():
    benchmark = unlabelled("oil price", "oil prices", "oil", "wheat", "price")
    oil_price = math.log((2 / 5) / (3 / 5 * 3 / 5)) / -math.log(2 / 5)
    found = metrics.coherence(benchmark, [["Oil", "prices", "wheat"]])
    assert found == pytest.approx((oil_price - 1 - 1) / 3)


def test_a_phrase_gains_nothing_from_its_own_words():
    benchmark = unlabelled("crude oil barrel", "crude oil", "oil", "barrel")
    assert metrics.coherence(benchmark, [["crude oil", "oil", "crude"]]) == pytest.approx(
        metrics.coherence(benchmark, [["oil", "crude"]])
    )
    assert metrics.coherence(benchmark, [["crude oil", "barrel"]]) == pytest.approx(0)


def test_average_precision_by_hand():
    relevant = np.array([True, False, True, False])
    rankings = [np.array([4, 3, 2, 1]), np.array([1, 0, 0, 0])]
    expected = ((1 + 2 / 3) / 2 + (1 + 2 / 4) / 2) / 2
    assert metrics.mean_average_precision([relevant] * 2, rankings) == pytest.approx(expected)


def test_examples_leave_half_of_a_small_class_to_score():
    benchmark = Benchmark("test", [""] * 35, [["big"]] * 30 + [["small"]] * 5)
    big, small = collections.draw_examples(benchmark, 10, seed=0)
    assert len(set(big)) == 10 and big.max() < 30
    assert len(set(small)) == 2 and small.min() >= 30


def test_a_method_runs_again_only_when_its_inputs_change(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path)
    runs = iter(range(3))
    results = [
        cache.cached("peer", [version], lambda: {"run": np.array(next(runs))})["run"]
        for version in ("1.0", "1.0", "1.1")
    ]
    assert results == [0, 0, 1]


def test_tables_replace_only_their_own_part_of_a_page(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("before\n")
    write_markdown(page, "quality", ["old\n"])
    page.write_text(page.read_text() + "after\n")
    write_markdown(page, "quality", ["new\n"])
    lines = [line for line in page.read_text().splitlines() if line and "<!--" not in line]
    assert lines == ["before", "new", "after"]


def test_large_inputs_recombine_texts_of_one_label():
    labels = ["a", "b"] * 5
    texts = [" ".join(f"{label}{i}_{n}" for n in range(99)) for i, label in enumerate(labels)]
    rows = list(islice(recombine(texts, labels, seed=0), 200))
    assert rows == list(islice(recombine(texts, labels, seed=0), 200))
    assert len({text for _, text, _ in rows}) == 200
    for _, text, label in rows:
        sources = {word.partition("_")[0] for word in text.split()}
        assert len(sources) == PASSAGES
        assert {source[0] for source in sources} == {label}


def test_the_reuters_benchmarks(corpora):
    single, several = collections.labelled("reuters"), collections.multi_topic_stories()
    assert single.truth.shape == (2472, 20)
    assert not {"earn", "acq"} & set(single.classes)
    assert several.classes == single.classes
    assert (several.truth.sum(axis=1) == 1).sum() == 2472 < len(several.texts)
    stories, relevant = collections.search_set()
    assert len(stories.texts) == 10_788
    assert relevant["crude oil"].sum() == 578
