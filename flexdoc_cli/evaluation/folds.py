"""Splits of a collection into training and test rows.

Small classes follow one rule: no row is dropped and no class is merged. A class's rows are dealt
to the folds in turn, so a class with fewer rows than folds is missing from some test folds, and
the only row of a class is tested by a model that never saw that class.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from flexdoc_cli.classifiers.matrices import canonical_rows
from flexdoc_cli.errors import FlexdocError

Split = tuple[np.ndarray, np.ndarray]


def weka_folds(y: ArrayLike, n_folds: int = 10, seed: int = 1) -> list[Split]:
    """WEKA's stratified folds as (train, test), with the test rows in WEKA's order.

    With fewer rows than `n_folds`, each row is a fold.
    """
    classes = np.asarray(y)
    return grouped_folds(classes, np.arange(len(classes)), n_folds, seed)


def grouped_folds(y: ArrayLike, groups: ArrayLike, n_folds: int = 10, seed: int = 1) -> list[Split]:
    """Stratified folds that keep the rows of a group together; WEKA's if no two share one.

    A group counts for the class of its first row. Class by class, and largest first, each group
    goes to the fold that has the fewest rows.
    """
    members: dict[Any, list[int]] = {}
    for row, group in enumerate(np.asarray(groups).tolist()):
        members.setdefault(group, []).append(row)
    if n_folds < 2:
        raise FlexdocError(f"n_folds={n_folds}: cross-validation needs at least 2 folds.")
    _require_two(len(members))

    folds: list[list[int]] = [[] for _ in range(min(n_folds, len(members)))]
    shuffled = _java_shuffle(list(members.values()), seed)
    for same_class in _gather_classes(shuffled, np.asarray(y).tolist()):
        for rows in sorted(same_class, key=len, reverse=True):
            min(folds, key=len).extend(rows)
    tests = [np.array(fold) for fold in folds]
    return [(np.concatenate(tests[:at] + tests[at + 1 :]), test) for at, test in enumerate(tests)]


def half_splits(y: ArrayLike, repeats: int = 10, seed: int = 0) -> list[Split]:
    """Random stratified halves as (train, test). The test half gets an odd row."""
    classes = np.asarray(y)
    _require_two(len(classes))
    generator = np.random.default_rng(seed)
    splits = []
    for _ in range(repeats):
        shuffled = generator.permutation(len(classes))
        by_class = shuffled[np.argsort(classes[shuffled], kind="stable")]
        splits.append((np.sort(by_class[1::2]), np.sort(by_class[::2])))
    return splits


def copy_groups(X: Any) -> np.ndarray:
    """A number for each row, shared by equal rows, counting up from 0."""
    rows = canonical_rows(X)
    numbers: dict[tuple[bytes, bytes], int] = {}
    contents = (
        (rows.indices[start:stop].tobytes(), rows.data[start:stop].tobytes())
        for start, stop in zip(rows.indptr[:-1], rows.indptr[1:], strict=True)
    )
    return np.array([numbers.setdefault(content, len(numbers)) for content in contents], dtype=int)


def small_classes(y: ArrayLike, n_folds: int) -> dict[Any, int]:
    """The classes that are too small to reach every test fold, with their sizes."""
    names, sizes = np.unique(y, return_counts=True)
    small = sizes < n_folds
    return dict(zip(names[small].tolist(), sizes[small].tolist(), strict=True))


def _require_two(n_documents: int) -> None:
    if n_documents < 2:
        raise FlexdocError(
            "testing a classifier needs at least 2 different documents, one to learn from and "
            f"one to test, but there are {n_documents}; add documents."
        )


def _java_shuffle(items: list[list[int]], seed: int) -> list[list[int]]:
    """A Fisher-Yates shuffle, in place, that draws as `java.util.Random.nextInt` does."""
    stream = _java_random_bits(seed)
    for last in range(len(items) - 1, 0, -1):
        bound = last + 1
        if bound.bit_count() == 1:
            other = (bound * next(stream)) >> 31
        else:
            other = next(bits % bound for bits in stream if bits - bits % bound + last < 2**31)
        items[last], items[other] = items[other], items[last]
    return items


def _java_random_bits(seed: int) -> Iterator[int]:
    multiplier = 0x5DEECE66D
    state = int(seed) ^ multiplier
    while True:
        state = (state * multiplier + 11) % 2**48
        yield state >> 17


def _gather_classes(groups: list[list[int]], classes: list[Any]) -> Iterator[list[list[int]]]:
    """The groups of each class in turn. WEKA gathers them by swaps, which is no stable sort."""
    stop = 0
    while stop < len(groups):
        start = stop
        class_ = classes[groups[start][0]]
        stop += 1
        for position in range(stop, len(groups)):
            if classes[groups[position][0]] == class_:
                groups[stop], groups[position] = groups[position], groups[stop]
                stop += 1
        yield groups[start:stop]
