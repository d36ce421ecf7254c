"""The quality benchmark's measures, against values worked by hand, and its inputs."""

import math
from itertools import islice

import numpy as np
import pytest

from benchmarks.large_inputs import PASSAGES, recombine
from benchmarks.quality import cache, collections, metrics, scores, splits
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
    assert metrics.best_overlap_scores(truth, np.array([[7, 3], [0, 0.1], [66, 34]])) == (1, 1, 0)


def test_micro_f1_and_second_topics_by_hand():
    truth = np.array([[1, 0], [1, 0], [0, 1], [1, 1], [1, 1]], bool)
    # Topics 0 and 1 are classes 1 and 0. Topic 2 matches none, and row 4 is an outlier.
    belongs = np.array([[0, 1, 0], [0, 1, 1], [1, 0, 0], [1, 1, 0], [0, 0, 0]], bool)
    assert metrics.overlap_scores(truth, belongs) == pytest.approx((2 * 5 / (6 + 7), 1 / 2, 1 / 3))
    assert metrics.largest_share(belongs) == 3 / 5


def test_strays_are_counted_at_a_fixed_rate_of_false_flags():
    typicality = np.array([*range(1, 11), 0, 2.5, 3, 9])
    assert metrics.flagged_at(0.2, typicality, np.arange(14) >= 10) == 0.5


def test_each_word_gets_the_topic_of_its_passage():
    texts = ["not cut", "one two\n\nleft last"]
    passages = np.array([[1, 0, 7, 4], [1, 14, 18, 5]])
    found = metrics.topics_of_words(texts, np.array([2, 3]), passages)
    assert found.tolist() == [2, 2, 4, 4, -1, 5]


def test_labels_are_cut_and_judged_by_their_nearest_documents():
    assert (
        metrics.shortened("crude oil, opec, barrels a day, prices")
        == "crude oil, opec, barrels a day"
    )
    documents = np.array([[1, 0], [0.6, 0.8], [0, 1], [0, 1]])
    assert metrics.label_agreement(documents, np.eye(2), np.array([0, 0, 1, -1])) == 0.5


def test_held_out_collections_are_reported_apart():
    table = scores.score_table("NMI", {"a": {"wap": 0.1, "reuters": 0.3, "ag-news": 0.5}}, ".1f")
    assert dict(table.rows) == {
        "reuters": "0.3",
        "ag-news": "0.5",
        "mean, tuning": "0.4",
        "wap": "0.1",
        "mean, held out": "0.1",
        "mean, all": "0.3",
    }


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


def test_requests_keep_all_their_intents(corpora):
    truth = collections.multi_intent_requests().truth
    assert truth.shape == (1400, 23) and truth.sum() == 2151


def test_long_texts_hold_their_articles_word_for_word(corpora):
    articles, joined = collections.long_texts("five")
    assert (len(articles.texts), len(joined.texts)) == (1830, 122)
    assert " ".join(articles.texts).split() == " ".join(joined.texts).split()
    assert articles.classes == joined.classes == list(collections.OVERLAP_GROUPS)


def test_a_withheld_group_is_only_among_the_strays(corpora):
    split, stray = splits.withheld_split("space", seed=0)
    assert (len(split.fitted.texts), (~stray).sum(), stray.sum()) == (4000, 1000, 1000)
    assert "sci.space" not in split.fitted.classes
    assert [groups == ["sci.space"] for groups in split.unseen.subjects] == stray.tolist()


def test_a_random_split_shares_out_the_documents(corpora):
    split = splits.random_split("hadoop", seed=0)
    assert len(split.fitted.texts) == 1752
    whole = collections.labelled("hadoop").texts
    assert sorted(split.fitted.texts + split.unseen.texts) == sorted(whole)


def test_the_reviews_may_be_absent(tmp_path, monkeypatch):
    monkeypatch.setenv("FLEXDOC_DATA", str(tmp_path))
    read = collections.reviews.__wrapped__
    assert read() is None
    (tmp_path / collections.REVIEWS_FILE).write_text("rating\tverified_reviews\n5\tLoud, clear\n")
    assert read().texts == ["Loud, clear"]
