"""Outliers in real text, where unrelated documents share everyday words with the rest."""

from functools import cache

import numpy as np
import pytest

from flexdoc_cli import Organizer
from flexdoc_cli.corpus.catalogue import load_collection

pytestmark = pytest.mark.usefixtures("corpora")

loaded = cache(load_collection)

OTHER_LANGUAGES = [
    "Der Drucker im zweiten Stock zieht seit gestern kein Papier mehr ein.",
    "Les enfants jouent dans le jardin pendant que leur mère prépare le dîner.",
]


def shuffled(name, subjects, random):
    """A collection's distinct texts on `subjects`, or on any if none is given."""
    collection = loaded(name)
    pairs = zip(collection.texts, collection.classes, strict=True)
    texts = sorted({text for text, label in pairs if not subjects or label in subjects})
    return [texts[row] for row in random.permutation(len(texts))]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "subjects", "n"),
    [
        ("reuters-all", ("crude", "trade", "coffee", "sugar"), 300),
        ("demo", (), 200),
    ],
    ids=["posts among news", "posts among manuals"],
)
def test_unrelated_documents_are_flagged_and_few_others(name, subjects, n, seed):
    random = np.random.default_rng(seed)
    usual, unrelated = shuffled(name, subjects, random), shuffled("20newsgroups-all", (), random)
    organizer = Organizer().fit(usual[:n] + unrelated[:10])
    flagged = organizer.assignment_.outlier
    assert flagged[n:].sum() >= 7
    assert flagged[:n].mean() < 0.05

    assign = organizer.model_.assign
    assert assign(usual[n : n + 200]).outlier.mean() < 0.1
    assert assign(unrelated[10:110]).outlier.mean() > 0.8
    assert assign(OTHER_LANGUAGES).outlier.all()
