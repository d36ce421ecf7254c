"""Rank documents for a query, by its words and by its topics."""

from typing import Any

import numpy as np
from scipy import sparse

from flexdoc_cli.text.weighting import document_frequency, tfidf, unit_rows

_SATURATION = 1.2  # BM25's k1
_LENGTH_WEIGHT = 0.75  # BM25's b
_FEEDBACK_DOCUMENTS = 20
_TOPIC_WEIGHT = 0.3
_VOCABULARY_WEIGHT = 0.7


def search_scores(query: Any, counts: Any, degrees: np.ndarray) -> np.ndarray:
    """Each document's score between 0 and 1; all 0 when no document has a word of the query.

    `query` (1 x terms) and `counts` (documents x terms) hold counts; `degrees` is documents x
    topics. The best matches by words stand for the query: they tell its topics and its vocabulary.
    """
    counts = sparse.csr_matrix(counts)
    by_words = bm25_scores(query, counts)
    if not by_words.any():
        return by_words
    by_words /= by_words.max()
    # Ties at the cut are all taken, so that the order of the documents does not matter.
    cut = np.sort(by_words)[-_FEEDBACK_DOCUMENTS:][0]
    feedback = np.where(by_words >= cut, by_words, 0) ** 2
    by_topics = _likeness(unit_rows(degrees), feedback)
    by_vocabulary = _likeness(unit_rows(tfidf(counts, sublinear=True)), feedback)
    scores = by_words + _TOPIC_WEIGHT * by_topics + _VOCABULARY_WEIGHT * by_vocabulary
    return scores / (1 + _TOPIC_WEIGHT + _VOCABULARY_WEIGHT)


def bm25_scores(query: Any, counts: sparse.csr_matrix) -> np.ndarray:
    """Okapi BM25 with Lucene's idf, of each document for the distinct terms of the query."""
    n_documents = counts.shape[0]
    lengths = np.asarray(counts.sum(axis=1)).ravel()
    hits = counts[:, np.unique(query.nonzero()[1])].tocoo()
    if not hits.nnz:
        return np.zeros(n_documents)
    frequency = document_frequency(hits)
    idf = np.log1p((n_documents - frequency + 0.5) / (frequency + 0.5))
    damping = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths[hits.row] / lengths.mean()
    weights = idf[hits.col] * hits.data / (hits.data + _SATURATION * damping)
    return np.bincount(hits.row, weights, minlength=n_documents)


def _likeness(rows: Any, feedback: np.ndarray) -> np.ndarray:
    """Each row's cosine with the weighted mean of the feedback rows, as a share of the best."""
    cosines = rows @ (rows.T @ feedback)
    return cosines / (cosines.max() or 1)
