"""Matrices written by PreTexT, the tool that Nogueira et al. used, inside a 7z archive."""

import io
import re

import numpy as np
from scipy.sparse import csr_matrix


def read_pretext(archive: bytes, folder: str) -> tuple[list[str], csr_matrix, list[str]]:
    """Each row's file name, the weights, and the terms."""
    from py7zr import SevenZipFile
    from py7zr.io import BytesIOFactory

    names, data = f"{folder}/discover.names", f"{folder}/discover.data"
    members = BytesIOFactory(limit=2**31)
    with SevenZipFile(io.BytesIO(archive)) as opened:
        opened.extract(targets=[names, data], factory=members)
    for member in members.products.values():
        member.seek(0)
    terms = re.findall(r'^"(.*)":', members.get(names).read().decode("latin-1"), re.MULTILINE)
    files, columns, weights, ends = [], [], [], [0]
    for line in io.BytesIO(members.get(data).read()):
        file, _, values = line[1:].partition(b'",')
        files.append(file.decode("latin-1"))
        for column, weight in _non_zeros(values, len(terms)):
            columns.append(column)
            weights.append(weight)
        ends.append(len(columns))
    return files, csr_matrix((weights, columns, ends), shape=(len(files), len(terms))), terms


def _non_zeros(values: bytes, n_terms: int) -> list[tuple[int, float]]:
    """Some 99% of the values are `0.00`, so only those with another digit are parsed."""
    characters = np.frombuffer(b"," + values + b",", np.uint8)
    commas = np.flatnonzero(characters == ord(","))[: n_terms + 1]
    digits = np.flatnonzero(characters[: commas[-1]] > ord("0"))
    columns = np.unique(np.searchsorted(commas, digits) - 1)
    spans = zip(
        columns.tolist(), commas[columns].tolist(), commas[columns + 1].tolist(), strict=True
    )
    return [(column, float(values[start : end - 1])) for column, start, end in spans]
