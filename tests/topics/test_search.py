import bm25s
import numpy as np
import pytest

from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.counting import count_known, count_terms
from flexdoc_cli.topics.search import bm25_scores, search_scores
from tests.text.tickets import SENTENCES, bodies

SUBJECTS, TEXTS = map(np.array, zip(*bodies(80), strict=True))
DEGREES = (SUBJECTS[:, None] == list(SENTENCES)).astype(np.float32)


def search(query, texts=TEXTS, degrees=DEGREES):
    counts = count_terms(list(texts), Analyzer())
    return search_scores(count_known([query], Analyzer(), counts.terms)[0], counts.matrix, degrees)


def test_bm25_equals_bm25s():
    counts = count_terms(list(TEXTS), Analyzer())
    peer = bm25s.BM25(k1=1.2, b=0.75)
    tokens = [np.repeat(counts.terms, row).tolist() for row in counts.matrix.toarray()]
    peer.index(tokens, show_progress=False)
    query, _ = count_known(["toner refund"], Analyzer(), counts.terms)
    expected = peer.get_scores(["toner", "refund"])
    assert bm25_scores(query, counts.matrix) == pytest.approx(expected, rel=1e-5)


def test_matches_come_first_and_then_their_topic():
    scores = search("Cartridges")
    has_word = np.char.find(TEXTS, "cartridge") >= 0
    same_topic = (SUBJECTS == "printer") & ~has_word
    assert scores[has_word].min() > scores[same_topic].max()
    assert scores[same_topic].min() > scores[SUBJECTS != "printer"].max()
    assert scores.min() >= 0
    assert scores.max() <= 1


def test_a_document_is_found_by_its_topic_alone():
    scores = search("toner", ["toner", "paper", "invoice", ""], np.eye(3)[[0, 0, 1, 2]][:, :2])
    assert scores[0] > scores[1] > scores[2] == scores[3] == 0


@pytest.mark.parametrize("query", ["zebra", "the", ""])
def test_a_query_without_a_known_word_finds_nothing(query):
    assert search(query).tolist() == [0] * len(TEXTS)


def test_order_of_documents_does_not_matter():
    query = "paper password"
    assert search(query, TEXTS[::-1], DEGREES[::-1])[::-1] == pytest.approx(search(query))
