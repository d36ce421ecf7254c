"""WEKA's ARFF format."""

import re
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from flexdoc_cli.corpus.formats.matrices import tidy
from flexdoc_cli.corpus.limits import Unreadable, check_cells, reading
from flexdoc_cli.corpus.table import InputTable

NUMERIC = ("NUMERIC", "REAL", "INTEGER")
FIRST_ROW_IS_SPARSE = re.compile(r"^[ \t]*@data\b.*\n(?:[ \t]*(?:%.*)?\n)*[ \t]*\{", re.I | re.M)


class Relation(NamedTuple):
    """Attributes as (name, type or nominal values), and rows as {attribute's position: value}."""

    attributes: list[tuple[str, str | list[str]]]
    rows: list[dict[int, Any]]

    def column(self, position: int) -> list[str]:
        """An attribute's values as text; a missing one is empty."""
        kind = self.attributes[position][1]
        # What a sparse row leaves out is zero, which for a nominal attribute is its first value.
        default = kind[0] if isinstance(kind, list) else 0.0 if kind in NUMERIC else ""
        values = (row.get(position, default) for row in self.rows)
        return [
            f"{value:.15g}" if isinstance(value, int | float) else value or "" for value in values
        ]

    def table(self) -> InputTable:
        """The attributes as columns, for a relation that holds text."""
        if all(kind != "STRING" for _, kind in self.attributes):
            raise Unreadable(
                "unsupported: it has no string attribute, and a matrix can only be the dataset "
                "of an experiment"
            )
        check_cells(len(self.rows), len(self.attributes))
        return InputTable({name: self.column(at) for at, (name, _) in enumerate(self.attributes)})

    def matrix(self, positions: list[int]) -> csr_matrix:
        """Those attributes as numbers. Nominal ones, like `{0,1}`, must be named by numbers."""
        column_of = {position: column for column, position in enumerate(positions)}
        columns, values, ends = [], [], [0]
        for number, row in enumerate(self.rows, start=1):
            for position, value in row.items():
                if position not in column_of or value == 0:
                    continue
                try:
                    values.append(float(value))
                except (TypeError, ValueError):
                    raise Unreadable(
                        f"row {number} has {value or '?'!r} for {self.attributes[position][0]!r}; "
                        "every attribute but the class must be a term's count or weight."
                    ) from None
                columns.append(column_of[position])
            ends.append(len(values))
        shape = len(self.rows), len(positions)
        return tidy(csr_matrix((np.array(values), np.array(columns, np.int32), ends), shape=shape))


def parse_arff(text: str) -> Relation:
    """A dense or sparse relation."""
    import arff

    sparse = FIRST_ROW_IS_SPARSE.search(text)
    with reading("ARFF file"):
        try:
            parsed = arff.loads(text, return_type=arff.LOD if sparse else arff.DENSE_GEN)
            rows = [
                row if sparse else {at: value for at, value in enumerate(row) if value != 0}
                for row in parsed["data"]
            ]
        except arff.ArffException as error:
            # Its own way of filling in the line fails when the message quotes a `%`.
            line = str(error.line) if error.line > 0 else "?"
            raise ValueError(error.message.replace("%d", line)) from None
    return Relation(parsed["attributes"], rows)
