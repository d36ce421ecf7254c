"""From rows and profiles to degrees: the likeliest topic, and any further ones."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy import sparse

from flexdoc_cli.threads import map_threads
from flexdoc_cli.topics.profiles import Profiles
from flexdoc_cli.topics.rows import PassageRows
from flexdoc_cli.topics.settings import TopicSettings

if TYPE_CHECKING:
    from flexdoc_cli.topics.evidence import Evidence

_BLOCK_DOCUMENTS = 1024
_BEHIND = 0.99  # keeps the order of degrees the same as that of the decisions


class Placement(NamedTuple):
    """Where rows lie, before typicality has a say."""

    degrees: np.ndarray  # rows x topics; a row sums to 1
    belongs: np.ndarray
    likeness: np.ndarray  # the cosine with its topics; 0 if it shares nothing with any


class Mixture:
    """`fitted_in` gives, for each row, the topic whose profile holds it, or -1."""

    def __init__(self, profiles: Profiles, idf: np.ndarray, settings: TopicSettings) -> None:
        from flexdoc_cli.topics.evidence import Constants, ProfileTable  # Numba is slow to import

        self._profiles, self._settings = profiles, settings
        self._squared_idf = (idf**2).astype(np.float32)  # of each term, then of an unknown word
        sums, n_topics = profiles.terms, len(profiles.sizes)
        self._constants = Constants(
            float(settings.topic_odds * np.count_nonzero(sums.getnnz(axis=1))),
            float(profiles.sizes.sum() / profiles.n_rows.sum()),
            *(float(getattr(settings, name)) for name in Constants._fields[2:]),
        )
        self._table = ProfileTable(
            sums.indptr,
            sums.indices,
            sums.data,
            np.bincount(sums.indices, sums.data, n_topics).astype(np.float32),
            profiles.sizes,
            self._squared_idf[:-1].astype(float) @ sums.power(2),
            np.zeros(n_topics, np.float32),
        )
        self._table = self._table._replace(baselines=settings.baseline * self._baselines())

    def log_odds(self, rows: PassageRows, fitted_in: np.ndarray) -> np.ndarray:
        """Rows x topics: that a topic is the row's only one, up to a constant for each row."""
        return self._evidence(rows, fitted_in, is_mixed=False).log_odds

    def cosines(self, rows: PassageRows, fitted_in: np.ndarray) -> np.ndarray:
        """Rows x topics."""
        return self._evidence(rows, fitted_in, is_mixed=False).cosines

    def place(self, rows: PassageRows, fitted_in: np.ndarray) -> Placement:
        log_odds, cosines, shares, belongs, _ = self._evidence(rows, fitted_in, is_mixed=True)
        likeliest = np.arange(len(rows)), log_odds.argmax(axis=1)
        # Relative to the likeliest topic: a further one by its share, any other by its odds.
        shares /= shares[likeliest][:, None]
        shares.clip(max=_BEHIND, out=shares)
        shares[likeliest] = 1
        log_odds -= log_odds[likeliest][:, None]
        degrees = np.exp(log_odds.clip(min=-30, out=log_odds), out=log_odds)
        degrees *= _BEHIND * shares.min(axis=1, where=belongs, initial=1, keepdims=True)
        np.copyto(degrees, shares, where=belongs)
        degrees /= degrees.sum(axis=1, keepdims=True)
        common = cosines.sum(axis=1, where=~belongs) / (~belongs).sum(axis=1).clip(min=1)
        # A text on two subjects is less like either. The 2-norm would also excuse vague ones.
        likeness = np.power(cosines, 4, out=cosines).sum(axis=1, where=belongs) ** 0.25
        # Words that every topic uses say little, but a row that has any keeps some likeness.
        likeness = np.maximum(likeness - self._settings.common_likeness * common, likeness / 10)
        return Placement(degrees, belongs, likeness.astype(np.float32))

    def _baselines(self) -> np.ndarray:
        """Each topic's log odds for one word of the whole collection.

        A large topic has seen more of the rare words, and would draw rows by that alone.
        """
        totals = self._profiles.terms @ np.ones(len(self._profiles.sizes), np.float32)
        no_vector = np.zeros((1, len(self._profiles.vectors)), np.float32)
        whole = replace(PassageRows.of(totals[None], no_vector), is_weighted=True)
        found = self._evidence(whole, np.array([-1]), is_mixed=False)
        return found.log_odds[0] / found.total_weights[0].clip(min=1e-3)

    def _evidence(self, rows: PassageRows, fitted_in: np.ndarray, is_mixed: bool) -> "Evidence":
        from flexdoc_cli.topics.evidence import Batch, Evidence, gather_evidence

        settings, weights, squared_idf = self._settings, rows.weights, self._squared_idf[:-1]
        vector_cosines = self._vector_cosines(rows, fitted_in)
        lead = vector_cosines - vector_cosines.max(axis=1, keepdims=True, initial=-np.inf)
        squares = weights.power(2) @ squared_idf + rows.unknown * self._squared_idf[-1]
        batch = Batch(
            weights.indptr,
            weights.indices,
            weights.data,
            np.sqrt(squares.clip(min=1e-9), dtype=np.float32),
            rows.influence,
            settings.shortness(rows.lengths),
            fitted_in.astype(np.int32),
            np.exp((settings.vector_sharpness * lead).clip(min=-30), dtype=np.float32),
            settings.vector_words / rows.influence * bool(lead.size),
        )
        n_rows, n_topics = len(rows), len(self._profiles.sizes)
        found = Evidence(
            np.zeros((n_rows, n_topics), np.float32),
            np.zeros((n_rows, n_topics), np.float32),
            np.zeros((n_rows * is_mixed, n_topics), np.float32),
            np.zeros((n_rows * is_mixed, n_topics), bool),
            np.zeros(n_rows, np.float32),
        )

        def fill(start: int) -> None:
            documents = rows.bounds[start : start + _BLOCK_DOCUMENTS + 1]
            gather_evidence(documents, batch, self._table, squared_idf, self._constants, found)

        map_threads(fill, range(0, len(rows.bounds) - 1, _BLOCK_DOCUMENTS))
        if vector_cosines.size:
            # The vector alone can make a paraphrase typical. The root allows for its being further
            # from a tight topic than the topic's own wordings are.
            np.sqrt(vector_cosines.clip(min=0), out=found.cosines)
        return found

    def _vector_cosines(self, rows: PassageRows, fitted_in: np.ndarray) -> np.ndarray:
        """With each topic's other rows, rescaled so that an unrelated text has about 0."""
        sums, sizes = self._profiles.vectors, self._profiles.sizes
        if not len(sums):
            return np.zeros((len(rows), 0), np.float32)
        # BLAS would round a row differently in different batches.
        dots = sparse.csr_matrix(rows.vectors) @ sums
        squares = np.tile((sums**2).sum(axis=0), (len(rows), 1))
        fitted = np.flatnonzero(fitted_in >= 0)
        own, influence = (fitted, fitted_in[fitted]), rows.influence[fitted]
        part = influence * (1 - (influence / sizes[own[1]]) ** 2)
        squares[own] += part * (part - 2 * dots[own])
        dots[own] -= part
        # Models differ widely in that cosine, but it is somewhat below that of two random rows.
        chance = min(((sums.sum(axis=1) / sizes.sum()) ** 2).sum(), 0.9) ** 1.5
        cosines = (dots / np.sqrt(squares.clip(min=1e-9)) - chance) / (1 - chance)
        return cosines * (rows.lengths > 0)[:, None]
