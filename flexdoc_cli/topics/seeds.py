"""The documents that stand for topics which the user named by words or examples."""

import warnings
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from flexdoc_cli.errors import FlexdocWarning
from flexdoc_cli.text.weighting import unit_rows
from flexdoc_cli.topics.space import Space

_FOCUS = 4  # a power on cosines, so that the many slight likenesses do not outweigh the close ones


def example_weights(
    seeds: Mapping[str, sparse.csr_matrix], space: Space
) -> tuple[Sequence[str], sparse.csr_matrix]:
    """The names of the seeds that occur, and for each a row of weights over the documents.

    `seeds` holds the counts of each topic's words or example texts, a row for each.
    """
    names, rows = [], [sparse.csr_matrix((0, space.unit.shape[0]), dtype=np.float32)]
    for name, counts in seeds.items():
        if not counts.nnz:
            warnings.warn(
                f"the seed topic {name!r} is left out, because none of its words is in two or "
                "more documents; give it words that the documents use.",
                FlexdocWarning,
                stacklevel=4,
            )
            continue
        likeness = (space.weigh(counts) @ space.unit.T).power(_FOCUS / 2)
        names.append(name)
        rows.append(sparse.csr_matrix(unit_rows(likeness).power(2).sum(axis=0)))
    return names, sparse.vstack(rows, format="csr")
