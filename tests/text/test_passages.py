"""Cutting long texts."""

from itertools import combinations, pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.passages import Cutter, count_words
from flexdoc_cli.text.segmentation import best_cuts
from tests.topics.made_up import document

CUTTER = Cutter(Analyzer("en"), 300, 40, 600, 1000, 2)


def paragraphs(subjects, seed=0):
    random = np.random.default_rng(seed)
    return [document([subject], 70, random) + "\n\n" for subject in subjects]


def test_cuts_fall_where_the_subject_changes():
    parts = paragraphs([0] * 4 + [1] + [2] * 3)
    ends = np.cumsum(list(map(len, parts)))
    assert set(ends[[3, 4, 7]]) <= set(CUTTER.ends(["".join(parts)])[0]) <= set(ends)


def test_only_long_texts_are_cut_and_alike_in_any_batch():
    long, other = "".join(paragraphs([0, 0, 1, 1, 1])), "".join(paragraphs([1, 2] * 5, seed=1))
    found = CUTTER.ends([other, "a short one", long])
    assert list(found) == [0, 2]
    assert found[2].tolist() == CUTTER.ends([long])[0].tolist()


def test_text_without_spaces_is_cut():
    text = "足球比赛球队教练联赛冠军。" * 60 + "银行利率股票市场经济增长。" * 60
    assert 13 * 60 in CUTTER.ends([text])[0]


@given(
    st.lists(
        st.sampled_from(["kiwi ", "plum. ", "\n", "\r\n\r\n", "the ", "東京", "- "]), min_size=1
    )
)
def test_passages_cover_any_text_and_none_is_too_long(pieces):
    text = "".join(pieces) * 700
    for ends in CUTTER.ends([text]).values():
        assert ends[-1] == len(text) and (np.diff(ends) > 0).all()
        # A cut inside a run without spaces makes two words of one.
        assert max(count_words(text[a:b]) for a, b in pairwise([0, *ends])) <= 600 + 1


def test_the_cuts_are_the_likeliest_of_all():
    random = np.random.default_rng(0)
    units = [random.choice(np.arange(4) + 2 * (unit // 3), 5) for unit in range(8)]
    terms = np.unique(np.concatenate(units), return_inverse=True)[1]
    prior = 6 * np.bincount(terms) / len(terms)

    def log_likelihood(cuts):
        total = 0
        for start, end in pairwise([0, *cuts, 8]):
            own = terms[5 * start : 5 * end].tolist()
            for place, term in enumerate(own):
                total += np.log((own[:place].count(term) + prior[term]) / (6 + place // 5 * 5))
            total -= 0.5
        return total

    best = max((c for n in range(8) for c in combinations(range(1, 8), n)), key=log_likelihood)
    found = best_cuts(np.arange(0, 41, 5), terms, np.full(8, 5), np.full(8, 0.5), 0, 99, 6.0)
    assert best and (np.flatnonzero(found) + 1).tolist() == [*best, 8]
