"""The topic estimator, on matrices."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

from flexdoc_cli import FlexdocError, TopicEstimator
from tests.topics.made_up import collection, same_groups

TEXTS, SUBJECTS = collection([60, 40, 30])
COUNTS = CountVectorizer().fit_transform(TEXTS)


def test_it_follows_a_vectorizer():
    pipeline = make_pipeline(CountVectorizer(), TopicEstimator()).fit(TEXTS)
    assert same_groups(pipeline[-1].labels_, SUBJECTS)
    texts, subjects = collection([5] * 3, seed=1)
    assert pipeline.predict(texts).tolist() == subjects.tolist()


def test_dense_and_sparse_counts_agree_and_fitting_is_transforming():
    fitted = TopicEstimator(3).fit(COUNTS)
    np.testing.assert_array_equal(
        TopicEstimator(3).fit_transform(COUNTS.toarray()), fitted.memberships_
    )


def test_other_terms_and_negative_counts_are_refused():
    with pytest.raises(FlexdocError, match="X has 10 terms"):
        TopicEstimator(3).fit(COUNTS).transform(COUNTS[:, :10])
    with pytest.raises(ValueError, match="Negative"):
        TopicEstimator().fit(-COUNTS)
