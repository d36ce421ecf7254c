"""A labelled collection, as the experiments take it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix


@dataclass(frozen=True)
class Collection:
    """Documents and their classes: either `texts`, or a `matrix` with its `terms`."""

    name: str
    ids: list[str]
    labels: list[str]
    texts: list[str] | None = None
    matrix: "csr_matrix | None" = None
    terms: list[str] | None = None
    weighted: bool = False
    """Whether the matrix holds weights rather than counts."""
    left_out: dict[str, str] = field(default_factory=dict)
    """Why each document of the source that is not here was left out, by id."""
