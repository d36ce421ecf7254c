"""From one document's counts to its degrees and typicality, whatever others come with it."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from flexdoc_cli.clustering.equations import typicalities
from flexdoc_cli.text.weighting import tfidf
from flexdoc_cli.threads import map_threads, row_blocks

_BLOCK_ROWS = 2048
_VECTOR_WORDS = 2  # times the root of the number of words
_VECTOR_SHARPNESS = 12


@dataclass(frozen=True)
class Placer:
    """The fitted arrays. Their last axis is the topics as they were found, before any merge."""

    columns: np.ndarray  # which of the model's terms the arrays below have a row for
    idf: np.ndarray  # of all the model's terms, then of a word that it has never seen
    profiles: np.ndarray  # terms x topics: a word's probability in a topic
    prototypes: np.ndarray  # terms x topics: for typicality
    gamma: np.ndarray
    centers: np.ndarray  # dimensions x topics, for a pretrained model; no rows without one

    def place(
        self, counts: sparse.csr_matrix, unknown: np.ndarray, vectors: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The degrees (documents x topics) and each document's highest typicality."""
        from flexdoc_cli.topics.mixture import mixture_degrees  # Numba is slow to import

        degrees = np.empty((len(unknown), len(self.gamma)), np.float32)
        typicality = np.empty(len(unknown), np.float32)
        log_profiles = np.log(self.profiles)

        def fill(block: slice) -> None:
            weights, profiles = word_weights(counts[block][:, self.columns]), self.profiles
            log_likelihoods = weights @ log_profiles
            if vectors.size:
                # A vector counts as a few more words, of a term that only its document has.
                logs = self._vector_log_chances(vectors[block])
                words = _VECTOR_WORDS * np.sqrt(np.asarray(weights.sum(axis=1)).clip(min=1))
                log_likelihoods += words * logs
                weights = sparse.hstack([weights, sparse.diags(words.ravel())], format="csr")
                profiles = np.vstack([profiles, np.exp(logs)])
            degrees[block] = mixture_degrees(weights, profiles, log_likelihoods)
            typicality[block] = self._typicality(counts[block], unknown[block])

        map_threads(fill, row_blocks(len(unknown), _BLOCK_ROWS))
        return degrees, typicality

    def _typicality(self, counts: sparse.csr_matrix, unknown: np.ndarray) -> np.ndarray:
        """Eq 8 with m = 2, and as the distance one over the likeness to a prototype."""
        likeness = typicality_rows(counts, unknown, self.idf)[:, self.columns] @ self.prototypes
        return typicalities(1 / likeness.clip(min=1e-30), self.gamma, fuzzifier=2).max(axis=1)

    def _vector_log_chances(self, vectors: np.ndarray) -> np.ndarray:
        # BLAS would round a row differently in different batches.
        cosines = sparse.csr_matrix(vectors) @ self.centers
        return _VECTOR_SHARPNESS * (cosines - cosines.max(axis=1, keepdims=True))


def word_weights(counts: sparse.csr_matrix) -> sparse.csr_matrix:
    """1 + log(count): a word's repeats are weaker evidence than its first use."""
    return tfidf(counts, np.ones(counts.shape[1]), sublinear=True).astype(np.float32)


def typicality_rows(
    counts: sparse.csr_matrix, unknown: np.ndarray, idf: np.ndarray
) -> sparse.csr_matrix:
    """Tf-idf over a document's whole length, to which its unknown words add.

    The length lies between the Euclidean one, which favours long texts, and the plain sum, which
    favours short ones.
    """
    rows = tfidf(counts, idf, sublinear=True)
    ones = np.ones(rows.shape[1])
    squares, total = rows.power(2) @ ones + unknown * idf[-1] ** 2, rows @ ones + unknown * idf[-1]
    rows.data /= np.repeat(squares**0.3 * total**0.4, np.diff(rows.indptr))
    return rows.astype(np.float32)
