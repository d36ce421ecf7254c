"""What `Organizer` finds, and what its result may depend on."""

import subprocess
import sys
import zlib

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from flexdoc_cli import Organizer, save_model
from flexdoc_cli.errors import FlexdocError, FlexdocWarning
from flexdoc_cli.threads import thread_limit
from tests.text.tickets import BOILERPLATE_WORDS, SENTENCES, bodies, dressed
from tests.topics.made_up import collection, document, same_groups, vocabulary

pytestmark = pytest.mark.filterwarnings("error")


def tickets(n, sentences=2):
    subjects, texts = zip(*bodies(n, sentences), strict=True)
    return list(texts), list(subjects)


@pytest.mark.parametrize(
    "sizes", [[50] * 4, [6] * 4, [30, 30], [25] * 7, [300, 60, 30, 15], [500, 30, 30], [200]]
)
def test_clear_subjects_give_as_many_topics(sizes):
    texts, subjects = collection(sizes)
    assert same_groups(Organizer().fit_predict(texts), subjects)


def test_topics_are_numbered_by_size():
    texts, subjects = collection([20, 80, 40])
    assert Organizer(3).fit(texts).labels_.tolist() == np.array([2, 0, 1])[subjects].tolist()


def test_a_document_on_two_subjects_gets_both():
    texts, _ = collection([80, 70, 60, 50])
    random = np.random.default_rng(1)
    pairs = [(0, 1), (2, 3), (0, 3)] * 5
    found = Organizer(4).fit(texts + [document(pair, 90, random) for pair in pairs]).assignment_
    assert (found.belongs[: len(texts)].sum(axis=1) == 1).all()
    assert [tuple(np.flatnonzero(row)) for row in found.belongs[len(texts) :]] == pairs
    np.testing.assert_allclose(found.degrees.sum(axis=1), 1, atol=1e-5)


def test_one_sentence_gets_one_topic_and_two_get_two():
    texts, subjects = tickets(200)
    organizer = Organizer().fit(texts)
    assert same_groups(organizer.labels_, subjects)
    sentences = [sentence for own in SENTENCES.values() for sentence in own]
    assert (organizer.model_.assign(sentences).belongs.sum(axis=1) == 1).all()
    both = f"{SENTENCES['printer'][1]}. {SENTENCES['invoice'][1]}."
    assert organizer.model_.assign([both]).belongs.sum() == 2


def test_order_white_space_and_threads_change_nothing():
    texts, _ = collection([900, 800, 700], length=8)
    texts += texts[:40]
    first = Organizer(5, sample_size=2200).fit(texts)
    order = np.random.default_rng(0).permutation(len(texts))
    with thread_limit(1):
        second = Organizer(5, sample_size=2200).fit(
            [texts[row].replace(" ", "\r\n", 2).replace(" ", " \t") + "\n" for row in order]
        )
    np.testing.assert_array_equal(second.memberships_, first.memberships_[order])
    assert second.model_.descriptors == first.model_.descriptors
    other = Organizer(5, sample_size=2200, random_state=1).fit(texts)
    assert not np.array_equal(other.memberships_, first.memberships_)


def test_a_sample_places_every_document():
    texts, subjects = collection([300] * 3)
    assert same_groups(Organizer(sample_size=100).fit_predict(texts), subjects)


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's count of peak memory")
def test_80_000_lines_need_no_square_array():
    script = """
import numpy as np
from flexdoc_cli import Organizer
from tests.topics.made_up import same_groups, vocabulary
subjects = np.arange(80_000) % 5
words = np.array([vocabulary(s) for s in range(5)])
picks = np.random.default_rng(0).integers(60, size=(80_000, 7))
texts = list(map(" ".join, words[subjects[:, None], picks].tolist()))
assert same_groups(Organizer(5).fit_predict(texts), subjects)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    root = __file__.rsplit("/tests/", 1)[0]
    assert int(subprocess.check_output([sys.executable, "-c", script], cwd=root)) < 2**20  # KiB


def test_unrelated_documents_are_outliers_with_a_nearest_topic():
    texts, _ = collection([100] * 3)
    random = np.random.default_rng(1)
    texts += [document([subject], 60, random) for subject in range(10, 20)]
    found = Organizer().fit(texts).assignment_
    assert found.degrees.shape[1] == 3
    assert np.flatnonzero(found.outlier).tolist() == list(range(300, 310))
    assert (found.strongest >= 0).all()
    assert not Organizer(outlier_threshold=0).fit(texts).assignment_.outlier.any()
    strict = Organizer(outlier_threshold=0.55).fit(texts).assignment_
    assert strict.outlier.sum() > 20
    np.testing.assert_array_equal(strict.degrees, found.degrees)


def test_empty_documents_form_no_topic():
    organizer = Organizer().fit(tickets(30)[0] + ["", " \n", "?!", "the", None] * 2)
    found = organizer.assignment_
    assert organizer.n_topics_ == 4
    assert found.empty.tolist() == [False] * 30 + [True] * 10
    assert (found.strongest[30:] == -1).all()
    assert not (found.degrees[30:].any() or found.belongs[30:].any() or found.outlier[30:].any())


@pytest.mark.parametrize("n", [2, 3, 5, 12, 99])
@pytest.mark.parametrize("n_topics", ["auto", 1, 2])
def test_small_collections_give_a_result(n, n_topics):
    texts = [f"{text} Ticket" for text in tickets(n)[0]]
    found = Organizer(n_topics).fit(texts).assignment_
    np.testing.assert_allclose(found.degrees.sum(axis=1), 1, atol=1e-5)
    assert found.belongs.any(axis=0).all()
    assert found.outlier.mean() < 0.5


def test_nearly_equal_documents_give_one_topic():
    organizer = Organizer().fit([f"Sales grew in region {number}" for number in range(30)])
    assert organizer.n_topics_ == 1
    assert not organizer.assignment_.outlier.any()


def test_copies_share_a_topic_and_hide_no_other():
    texts = ["printer toner jams"] * 10 + ["invoice refund late", "invoice refund wrong"]
    found = Organizer(2).fit(texts).assignment_
    assert found.belongs.tolist() == [[True, False]] * 10 + [[False, True]] * 2
    assert not found.outlier.any()


def test_a_collection_of_copies_keeps_its_subjects():
    texts, subjects = collection([20] * 3)
    assert same_groups(Organizer().fit_predict(texts * 20), np.tile(subjects, 20))


def test_boilerplate_forms_no_topic_and_is_stripped_from_new_documents():
    texts, subjects = tickets(200)
    organizer = Organizer().fit(dressed(texts, "everything"))
    assert same_groups(organizer.labels_, subjects)
    words = {word for own in organizer.model_.descriptors for word in " ".join(own).lower().split()}
    assert not words & BOILERPLATE_WORDS
    again = organizer.transform(dressed(texts[:8], "everything", seed=1))
    np.testing.assert_array_equal(again, organizer.memberships_[:8])


def test_stop_words_are_dropped():
    model = Organizer(stop_words=["Printers", "toner"]).fit(tickets(80)[0]).model_
    assert "paper" in model.terms
    assert not {"printer", "toner"} & set(model.terms)


def test_chinese_topics_are_found():
    subjects = [
        ["足球比赛", "球队教练", "联赛冠军", "进球得分"],
        ["银行利率", "股票市场", "经济增长", "投资基金"],
    ]
    random = np.random.default_rng(0)
    texts = ["".join(random.choice(subjects[row % 2], 4)) for row in range(60)]
    assert same_groups(Organizer(2).fit_predict(texts), np.arange(60) % 2)


def test_seeds_name_topics_and_the_rest_are_discovered():
    texts, subjects = tickets(200)
    seeds = {"Money": ["refund", "invoices"], "Access": [texts[1], texts[5]]}
    organizer = Organizer(seeds=seeds).fit(texts)
    assert same_groups(organizer.labels_, subjects)
    label_of = dict(
        zip(subjects, organizer.get_feature_names_out()[organizer.labels_], strict=True)
    )
    assert (label_of["invoice"], label_of["password"]) == ("Money", "Access")


def test_seeds_decide_how_subjects_are_grouped():
    texts, subjects = collection([40] * 4)
    for partner in (1, 2):
        seeds = {"pair": vocabulary(0)[:3] + vocabulary(partner)[:3]}
        organizer = Organizer(3, seeds=seeds).fit(texts)
        in_pair = organizer.get_feature_names_out()[organizer.labels_] == "pair"
        assert in_pair.tolist() == np.isin(subjects, [0, partner]).tolist()


def test_a_seed_that_does_not_occur_is_reported():
    with pytest.warns(FlexdocWarning, match="'Zoo' is left out"):
        organizer = Organizer(seeds={"Zoo": ["zebra"]}).fit(tickets(80)[0])
    assert organizer.n_topics_ == 4


def test_embeddings_group_what_the_words_cannot(tmp_path):
    texts, _ = collection([120])
    side_of = {text: row % 2 for row, text in enumerate(texts)}

    def encode(batch):
        noise = [np.random.default_rng(zlib.crc32(t.encode())).normal(0, 0.1, 16) for t in batch]
        return np.eye(16)[[side_of[text] for text in batch]] + noise

    organizer = Organizer(embeddings=encode).fit(texts)
    assert same_groups(organizer.labels_, np.arange(120) % 2)
    np.testing.assert_array_equal(organizer.transform(texts[3:4]), organizer.memberships_[3:4])
    assert organizer.transform([]).shape == (0, 2)
    with pytest.raises(FlexdocError, match="cannot be saved"):
        save_model(organizer.model_, tmp_path / "model.npz")


def test_it_is_a_scikit_learn_transformer():
    texts, subjects = tickets(120)
    pipeline = make_pipeline(clone(Organizer(4)), LogisticRegression())
    assert pipeline.fit(texts[:80], subjects[:80]).score(texts[80:], subjects[80:]) == 1
    with pytest.raises(NotFittedError):
        Organizer().transform(texts)


@pytest.mark.parametrize(
    ("settings", "texts", "message"),
    [
        ({}, [], "no words"),
        ({}, ["the and", "of the"], "stop word"),
        ({}, ["printer toner", "invoice refund"], "no word in common"),
        ({}, ["printer toner"], "only one document"),
        ({}, "printer toner", "list of texts"),
        ({}, ["printer", 3], "document 1 is of type int"),
        ({"n_topics": 14}, tickets(4)[0] + ["printer"], "14 topics of 5 documents"),
        ({"n_topics": 0}, [], "n_topics=0"),
        ({"n_topics": 1, "seeds": {"a": ["x"], "b": ["y"]}}, [], "2 topics, more than the 1"),
        ({"seeds": ["printer"]}, [], "dictionary"),
        ({"outlier_threshold": 2}, [], "outlier_threshold=2"),
        ({"sample_size": 0}, [], "sample_size=0"),
        ({"embeddings": lambda texts: np.ones((1, 3))}, tickets(8)[0], r"shape \(1, 3\)"),
    ],
)
def test_bad_input_is_refused_with_its_cause(settings, texts, message):
    with pytest.raises(FlexdocError, match=message):
        Organizer(**settings).fit(texts)
