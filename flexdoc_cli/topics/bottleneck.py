"""Move whole blocks of rows between groups, by the sequential information bottleneck."""

import numpy as np
from scipy.special import xlogy

from flexdoc_cli.topics.rows import PassageRows, indicator


def move_blocks(
    rows: PassageRows, columns: np.ndarray, blocks: np.ndarray, groups: np.ndarray, fewest_rows: int
) -> np.ndarray:
    """Each row's group, after one pass over the blocks (Slonim, Friedman and Tishby 2002).

    A block lies within one group. It moves to the group whose distribution of the terms `columns`
    loses least by taking it in, if it has `fewest_rows` and is the lesser part of its own.
    """
    sizes, homes = np.bincount(blocks), np.zeros(blocks.max() + 1, int)
    homes[blocks] = groups
    shares = indicator(blocks, len(sizes), 1 / rows.lengths).T.tocsr()
    by_block = (shares @ rows.weights)[:, columns].astype(float)
    by_group = (indicator(homes, homes.max() + 1).T @ by_block).toarray()
    for block in np.flatnonzero(sizes >= fewest_rows):
        if 2 * sizes[block] < sizes[homes == homes[block]].sum():
            terms, own = by_block[block].indices, by_block[block].data
            by_group[homes[block], terms] = (by_group[homes[block], terms] - own).clip(min=0)
            others, totals = by_group[:, terms], by_group.sum(axis=1)
            loss = _growth(totals, own.sum()) - _growth(others, own).sum(axis=1)
            homes[block] = loss.argmin()
            by_group[homes[block], terms] += own
    return homes[blocks]


def _growth(old: np.ndarray, added: np.ndarray | float) -> np.ndarray:
    """Of x log x."""
    return xlogy(old + added, old + added) - xlogy(old, old)
