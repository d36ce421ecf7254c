import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.boilerplate import Boilerplate
from flexdoc_cli.text.counting import count_terms
from flexdoc_cli.topics.labels import describe_topics
from tests.text.tickets import BOILERPLATE_WORDS, SENTENCES, bodies, dressed

OTHERS = ["Quiet evening", "Rainy morning", "Windy night"]


def describe(texts, belongs, language="en"):
    analyzer = Analyzer(language)
    return describe_topics(texts, count_terms(texts, analyzer), analyzer, belongs)


def first_topic(texts, language="en", others=OTHERS):
    in_first = np.arange(len(texts) + len(others)) < len(texts)
    return describe([*texts, *others], np.column_stack([in_first, ~in_first]), language)[0]


def tickets():
    subjects, texts = zip(*bodies(120), strict=True)
    return list(texts), np.array(subjects)[:, None] == list(SENTENCES)


def test_descriptors_are_ranked_by_f1():
    # F1 by hand: apple 6/6, pear 4/5, plum 4/6, fig 2/4.
    topic = first_topic(
        ["plum, pear, apple", "apple, plum, pear", "fig, apple"], others=["plum", *OTHERS]
    )
    assert topic.descriptors == ["apple", "pear", "plum", "fig"]
    assert topic.label == "apple, pear, plum"


def test_one_real_word_stands_for_its_inflections():
    texts = ["Painting, studies", "painted, studied", "a painting, studies", "paints, painters"]
    assert first_topic(texts).descriptors == ["painting", "studies"]


def test_names_keep_their_capitals_and_stay_whole():
    texts = [
        "Rockets from NASA reached Hong Kong.",
        "Rockets, said the Bank of England, please NASA.",
        "In Hong Kong the Bank of England funds NASA.",
        "ROCKETS SHOWN IN HONG KONG\nThe Bank of England likes NASA.",
    ]
    assert set(first_topic(texts).descriptors[:4]) == {
        "NASA",
        "Hong Kong",
        "Bank of England",
        "rockets",
    }


def test_a_word_gives_way_to_its_phrase_ranked_next():
    texts = [f"{word} artificial intelligence" for word in ("study", "fear", "build")]
    texts += [f"{word}, intelligence" for word in ("animal", "military", "test", "swarm")]
    assert first_topic(texts).descriptors[:2] == ["artificial intelligence", "animal"]


def test_a_copied_sentence_makes_no_phrase():
    texts = [f"Kittens chase yarn. Day {i}." for i in range(9)] + ["Kittens"]
    assert first_topic(texts).descriptors[0] == "kittens"


def test_accents_stay():
    texts = ["L'e\u0301le\u0300ve lit", "un élève", "les élèves"]
    assert first_topic(texts, "fr").descriptors[0] == "élève"


@pytest.mark.parametrize(
    ("language", "texts", "word"),
    [
        ("zh", ["机器学习需要数据。", "我研究机器学习。", "这是机器学习课程。"], "机器学习"),
        ("ja", ["機械学習を勉強する。", "今日は機械学習です。", "機械学習の本"], "機械学習"),
        ("th", ["ทีมฟุตบอลชนะ", "เล่นฟุตบอลทุกวัน", "ดูฟุตบอล"], "ฟุตบอล"),
    ],
)
def test_character_ngrams_are_joined_into_words(language, texts, word):
    first, *rest = first_topic(texts, language).descriptors
    assert first == word
    assert not any(other in word for other in rest)


def test_neither_common_words_nor_addresses_describe_a_topic():
    texts = [f"Ticket desk@example.com {word}" for word in ("toner", "paper", "tray")]
    topic = first_topic(texts, others=[f"Ticket: {text}" for text in OTHERS])
    assert topic.descriptors == ["paper", "toner", "tray"]


@pytest.mark.parametrize("one_line", [False, True])
def test_no_boilerplate_in_descriptors(one_line):
    texts, belongs = tickets()
    texts = dressed(texts, "everything", one_line)
    topics = describe(Boilerplate.learn(texts).strip_all(texts), belongs)
    shown = " ".join(word for topic in topics for word in topic.descriptors).lower().split()
    assert BOILERPLATE_WORDS.isdisjoint(shown)
    assert set(SENTENCES) <= set(shown)


def test_labels_differ_even_for_equal_and_empty_topics():
    belongs = np.array([[True, True, False, False]] * 2)
    labels = [topic.label for topic in describe(["red apples", "red pears"], belongs)]
    assert len(set(labels)) == 4
    assert all(labels)


def test_order_and_container_do_not_matter():
    texts, belongs = tickets()
    assert describe(texts, belongs) == describe(texts[::-1], sparse.csr_array(belongs[::-1]))


@given(st.lists(st.text("ab AB机器学习ฟุตบอลねネ.-'\n", max_size=30), max_size=8))
def test_any_texts_give_descriptors_without_repeats(texts):
    descriptors = first_topic([*texts, "word"]).descriptors
    assert all(descriptors)
    assert len(set(descriptors)) == len(descriptors) > 0
