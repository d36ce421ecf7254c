"""From a collection's counts to the arrays that place a document."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.text.weighting import document_frequency, inverse_document_frequency, unit_rows
from flexdoc_cli.topics.choice import choose_number, choose_partition, most_topics
from flexdoc_cli.topics.partition import anchored
from flexdoc_cli.topics.placer import Placer, typicality_rows
from flexdoc_cli.topics.profiles import fit_profiles
from flexdoc_cli.topics.prototypes import fit_prototypes
from flexdoc_cli.topics.sample import content_keys, thinned_rows
from flexdoc_cli.topics.seeds import Seeds
from flexdoc_cli.topics.space import Space

_FEW_DOCUMENTS = 20  # among fewer than these, a word that is in only one still counts


def fit_placer(
    counts: sparse.csr_matrix,
    vectors: np.ndarray,
    seeds: Mapping[str, sparse.csr_matrix],
    n_topics: int | None,
    sample_size: int,
    random: np.random.Generator,
) -> tuple[Placer, Sequence[str]]:
    """The fitted topics, and the names of the first of them, which `seeds` gave.

    `vectors` has no columns without a pretrained model; `n_topics` is None to choose it.
    """
    _require_shared_words(counts)
    keys = content_keys(counts, vectors, random)
    rows = thinned_rows(keys, np.diff(counts.indptr) > 0)[:sample_size]
    sample = counts[rows]
    columns = _modelled_columns(sample)
    idf = _typicality_idf(sample)
    rows = rows[np.diff(sample[:, columns].indptr) > 0]
    n_distinct = len(np.unique(keys[rows]))
    most = n_topics or max(most_topics(n_distinct), len(seeds))
    if most > n_distinct:
        raise FlexdocError(
            f"cannot make {most} topics of {counts.shape[0]} documents, of which {n_distinct} are "
            "distinct and share words with others; ask for fewer (--topics, --seeds)."
        )

    sample, vectors = counts[rows], vectors[rows]
    known = sample[:, columns]
    space = Space.of(known, vectors, most, random)
    guide = Seeds.of({name: own[:, columns] for name, own in seeds.items()}, space)
    seed = int(random.integers(2**32))
    n_topics = n_topics or choose_number(space, guide.documents, most, seed)
    points = space.points(n_topics)
    memberships = anchored(points, choose_partition(space, n_topics, seed), guide.documents)
    profiles, weights = fit_profiles(known, vectors, space, memberships, guide)
    typical_rows = typicality_rows(sample, np.zeros(len(rows)), idf)[:, columns]
    prototypes, gamma = fit_prototypes(typical_rows, weights)
    centers = np.ascontiguousarray(unit_rows(weights.T @ vectors).T)
    return Placer(columns, idf, profiles, prototypes, gamma, centers), guide.names


def _require_shared_words(counts: sparse.csr_matrix) -> None:
    n_filled = np.count_nonzero(np.diff(counts.indptr))
    if n_filled < 2:
        raise FlexdocError(
            "only one document has words that are not stop words, and topics come from words that "
            "2 or more share: add documents, or check the text column (--text-column)."
        )
    if document_frequency(counts).max() < 2:
        raise FlexdocError(
            f"the {n_filled} documents have no word in common, stop words aside, and topics come "
            "from words that 2 or more share: add documents, or check --text-column and --language."
        )


def _typicality_idf(sample: sparse.csr_matrix) -> np.ndarray:
    """For each term and then for an unknown word. A word of every document keeps some weight."""
    rarest = np.log(sample.shape[0])
    idf = np.where(document_frequency(sample) > 0, inverse_document_frequency(sample), rarest)
    return np.append(idf, rarest) + 0.1


def _modelled_columns(sample: sparse.csr_matrix) -> np.ndarray:
    frequency = document_frequency(sample)
    is_enough = sample.shape[0] >= _FEW_DOCUMENTS and frequency.max() > 1
    return np.flatnonzero(frequency >= (2 if is_enough else 1))
