"""Write a labelled matrix in WEKA's sparse ARFF format."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from scipy.sparse import csr_matrix

ESCAPES = str.maketrans(
    {"\\": r"\\", "'": r"\'", '"': r"\"", "%": r"\%", "\n": r"\n", "\r": r"\r", "\t": r"\t"}
)


def write_arff(
    path: Path, relation: str, matrix: Any, terms: Sequence[str], classes: Sequence[Any]
) -> None:
    """A numeric attribute per term, then the class, whose values are declared in sorted order."""
    rows = csr_matrix(matrix, dtype=float, copy=True)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    class_name = "class"
    while class_name in terms:
        class_name += "_"
    declared = ",".join(map(_quoted, sorted(set(classes))))
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"@relation {_quoted(relation)}\n\n")
        file.writelines(f"@attribute {_quoted(term)} numeric\n" for term in terms)
        file.write(f"@attribute {class_name} {{{declared}}}\n\n@data\n")
        for (start, end), class_ in zip(pairwise(rows.indptr), classes, strict=True):
            pairs = zip(
                rows.indices[start:end].tolist(), rows.data[start:end].tolist(), strict=True
            )
            values = "".join(f"{column} {value!r}," for column, value in pairs)
            file.write(f"{{{values}{len(terms)} {_quoted(class_)}}}\n")


def _quoted(name: object) -> str:
    return f"'{str(name).translate(ESCAPES)}'"
