"""Seeded matrices with a known structure."""

import numpy as np
from scipy import sparse

from flexdoc_cli.text.weighting import tfidf


def subjects(n_documents=200, n_subjects=4, n_terms=4000, length=60, on_subject=0.5, seed=0):
    """Sparse tf-idf of documents that mix one subject's words with everyone's, and the subjects."""
    random = np.random.default_rng(seed)
    classes = np.arange(n_documents) % n_subjects
    share = n_terms // n_subjects
    own = classes[:, None] * share + random.integers(share // 4, size=(n_documents, length))
    anyones = random.integers(n_terms, size=own.shape)
    words = np.where(random.random(own.shape) < on_subject, own, anyones).ravel()
    rows = np.repeat(np.arange(n_documents), length)
    counts = sparse.csr_matrix((np.ones(len(words)), (rows, words)), (n_documents, n_terms))
    return tfidf(counts), classes


def small_dense(seed=0):
    """Sixty rows of unequal length around three directions."""
    random = np.random.default_rng(seed)
    rows = np.eye(3, 7)[np.arange(60) % 3] + 0.5 * random.random((60, 7))
    return rows * random.uniform(1, 9, (60, 1))
