"""Placing rows among profiles, against scikit-learn, refitting and hand-worked values."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.naive_bayes import MultinomialNB

from flexdoc_cli.topics.mixture import Mixture
from flexdoc_cli.topics.profiles import FittedRows, Profiles
from flexdoc_cli.topics.rows import PassageRows
from flexdoc_cli.topics.settings import TopicSettings
from flexdoc_cli.topics.typicality import OUTLIER_THRESHOLD, TypicalityScale

PLAIN = TopicSettings(specificity=0, ownership=0, short_ownership=0, baseline=0)
RANDOM = np.random.default_rng(0)
TOPICS = np.arange(600) % 3
ROWS = PassageRows.of(RANDOM.poisson(RANDOM.gamma(0.3, 1, (3, 40))[TOPICS] + 0.05))
IDF = RANDOM.uniform(1, 3, 41)


def unfitted(rows):
    return np.full(len(rows), -1)


def test_with_a_faint_background_the_odds_are_those_of_naive_bayes():
    mixture = Mixture(Profiles.of(ROWS, TOPICS, 3), IDF, replace(PLAIN, topic_odds=1e6))
    found = mixture.log_odds(ROWS, unfitted(ROWS))
    oracle = MultinomialNB(alpha=1e-9, fit_prior=False).fit(ROWS.weights, TOPICS, ROWS.influence)
    wanted = oracle.predict_joint_log_proba(ROWS.weights)
    np.testing.assert_allclose(found - found[:, :1], wanted - wanted[:, :1], atol=0.01)


def test_cosines_are_those_of_the_tf_idf_sums():
    profiles = Profiles.of(ROWS, TOPICS, 3)
    found = Mixture(profiles, IDF, PLAIN).cosines(ROWS, unfitted(ROWS))
    wanted = cosine_similarity(ROWS.weights.multiply(IDF[:-1]), profiles.terms.T.multiply(IDF[:-1]))
    np.testing.assert_allclose(found, wanted, atol=1e-5)


def test_a_fitted_document_is_placed_as_if_it_had_not_been_fitted():
    settings, own = TopicSettings(baseline=0), np.arange(600) < 4
    document = replace(ROWS[own], document=np.zeros(4, int))

    def log_odds(topics, fitted_in):
        return Mixture(Profiles.of(ROWS, topics, 3), IDF, settings).log_odds(document, fitted_in)

    wanted = log_odds(np.where(own, -1, TOPICS), unfitted(document))
    np.testing.assert_allclose(log_odds(TOPICS, TOPICS[own]), wanted, atol=2e-3)
    assert np.abs(log_odds(TOPICS, unfitted(document)) - wanted).max() > 0.05


def test_fitted_rows_are_known_by_their_counts():
    fitted = FittedRows.of(ROWS[:50], TOPICS[:50])
    assert fitted.groups_of(ROWS[48:52]).tolist() == [0, 1, -1, -1]
    assert fitted.groups_of(replace(ROWS[:1], unknown=np.ones(1))).tolist() == [-1]


def test_degrees_are_the_shares_of_the_words_and_a_small_share_gives_no_topic():
    halves = PassageRows.of(np.kron(np.eye(2), np.ones((1, 100))))
    mixture = Mixture(
        Profiles.of(halves, np.arange(2), 2), np.ones(201), replace(PLAIN, topic_odds=1e4)
    )
    rows = PassageRows.of([np.repeat([1, 0, 1, 0], [n, 100 - n, 100 - n, n]) for n in (70, 95)])
    placed = mixture.place(rows, unfitted(rows))
    np.testing.assert_allclose(placed.degrees, [[0.7, 0.3], [1, 0]], atol=1e-3)
    assert placed.belongs.tolist() == [[True, True], [True, False]]


def test_typicality_is_a_half_at_the_usual_likeness_and_the_threshold_at_the_cut():
    scale = TypicalityScale((10, 40), (0.2, 0.4), (0.25, 0.5))
    found = scale(np.array([0.2, 0.05, 0.4, 0.2, 0.1, 0]), np.array([10, 10, 99, 40, 2.5, 10]))
    np.testing.assert_allclose(found, [0.5, 0.25, 0.5, 0.25, 0.5, 0], atol=1e-6)


def test_calibration_flags_the_same_share_of_short_and_long_rows():
    lengths = np.exp(RANDOM.uniform(2, 5, 40_000))
    likeness = 0.02 * lengths**0.4 * np.exp(RANDOM.normal(0, 1.5 * lengths**-0.25))
    scale = TypicalityScale.calibrate(likeness, lengths, TopicSettings())
    typicality = scale(likeness, lengths)
    for rows in (lengths < 30, lengths > 30):
        assert (typicality[rows] < OUTLIER_THRESHOLD).mean() == pytest.approx(0.04, abs=0.012)
        assert np.median(typicality[rows]) == pytest.approx(0.5, abs=0.02)


def test_calibration_flags_none_of_a_tight_collection_and_all_that_lie_far_off():
    lengths, likeness = np.full(1000, 20.0), RANDOM.uniform(0.5, 0.6, 1000)
    for n_strays in (0, 100):
        likeness[:n_strays] = 0.2
        scale = TypicalityScale.calibrate(likeness, lengths, TopicSettings())
        assert (scale(likeness, lengths) < OUTLIER_THRESHOLD).sum() == n_strays
