"""Placing documents with a fitted model, and editing and saving it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from flexdoc_cli import Organizer, load_model, save_model
from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.topics.assignment import DOCUMENT_FIELDS
from tests.topics.made_up import collection, document, vocabulary

TEXTS, SUBJECTS = collection([90, 70, 50, 30], length=40)


@pytest.fixture(scope="module")
def fitted():
    return Organizer(4).fit(TEXTS)


@pytest.fixture
def reopened(tmp_path):
    def save_and_load(model):
        save_model(model, tmp_path / "model.npz")
        return load_model(tmp_path / "model.npz")

    return save_and_load


def test_a_fitted_document_gets_the_same_again_in_any_batch(fitted, reopened):
    model = reopened(fitted.model_)
    for rows in ([7], [200, 3, 3], list(range(len(TEXTS))) * 10):
        again = model.assign([TEXTS[row] for row in rows])
        for name in DOCUMENT_FIELDS:
            wanted = getattr(fitted.assignment_, name)[rows]
            np.testing.assert_array_equal(getattr(again, name), wanted)


def test_ordinary_new_documents_are_placed_and_not_flagged(fitted):
    texts, subjects = collection([25] * 4, length=40, seed=1)
    found = fitted.model_.assign(texts)
    assert found.strongest.tolist() == subjects.tolist()
    assert found.outlier.sum() <= 2
    assert np.median(found.typicality) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(
    "text",
    [
        "zebra quagga okapi",
        "Der Drucker im zweiten Stock zieht kein Papier mehr ein",
        document([50], 40, np.random.default_rng(0)),
        " ".join([vocabulary(0)[40], *vocabulary(60)[:30]]),
    ],
    ids=["unknown words", "another language", "another subject", "one known word"],
)
def test_strange_documents_are_flagged_and_get_no_confident_topic(fitted, text):
    found = fitted.model_.assign([text])
    assert found.outlier[0] and not found.empty[0]
    assert found.degrees.max() < 0.5
    assert not found.belongs.any()


@given(st.lists(st.one_of(st.text(), st.sampled_from(TEXTS)), max_size=4))
def test_any_text_gets_degrees_that_sum_to_one_or_is_empty(fitted, texts):
    found = fitted.model_.assign(texts)
    np.testing.assert_allclose(found.degrees.sum(axis=1), ~found.empty, atol=1e-5)
    assert ((found.typicality >= 0) & (found.typicality <= 1)).all()


def test_merging_adds_degrees_and_keeps_the_numbers(fitted, reopened):
    old = fitted.model_
    model = reopened(old.merged([2, 0]))
    assert model.labels == [old.labels[topic] for topic in (0, 1, 3)]
    assert (model.numbers, model.last_number) == ([1, 2, 4], 4)
    assert model.descriptors[0][:2] == [old.descriptors[0][0], old.descriptors[2][0]]
    degrees = fitted.memberships_
    wanted = np.column_stack([degrees[:, 0] + degrees[:, 2], degrees[:, 1], degrees[:, 3]])
    np.testing.assert_allclose(model.assign(TEXTS).degrees, wanted, atol=1e-6)
    twice = model.merged([1, 2]).assign(TEXTS).strongest
    assert twice.tolist() == (SUBJECTS % 2).tolist()


def test_renaming_changes_one_label_of_a_copy(fitted):
    old = list(fitted.model_.labels)
    assert fitted.model_.renamed(1, "Mine").labels == [old[0], "Mine", *old[2:]]
    assert fitted.model_.labels == old


def test_edits_need_real_topics(fitted):
    with pytest.raises(FlexdocError, match="no topic 4"):
        fitted.model_.renamed(4, "Mine")
    with pytest.raises(FlexdocError, match="no topic -1"):
        fitted.model_.merged([0, -1])
    with pytest.raises(FlexdocError, match="two different"):
        fitted.model_.merged([1, 1])
