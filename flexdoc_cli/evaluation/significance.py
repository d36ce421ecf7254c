"""Two-sided p-values for comparing methods. Data that can show no difference give 1, not NaN."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats


def corrected_t_test(differences: ArrayLike, test_share: float) -> float:
    """The corrected resampled t-test of Nadeau and Bengio (2003).

    `differences` has a value per split, and `test_share` is n_test / n_train. It widens the
    variance of the mean, as splits that share training rows are not independent.
    """
    values = _without_noise(differences)
    if len(values) < 2 or not values.any():
        return 1.0
    error = np.sqrt((1 / len(values) + test_share) * values.var(ddof=1))
    if error == 0:
        return 0.0
    return float(2 * stats.t.sf(abs(values.mean()) / error, len(values) - 1))


def wilcoxon_test(differences: ArrayLike) -> float:
    """Wilcoxon's signed-rank test on a difference per collection, leaving out zeros."""
    values = _without_noise(differences)
    values = values[values != 0]
    return float(stats.wilcoxon(values).pvalue) if len(values) > 1 else 1.0


def friedman_test(table: ArrayLike) -> float:
    """Friedman's test on blocks x treatments, corrected for ties.

    Unlike SciPy's, it also takes two treatments.
    """
    scores = _without_noise(table)
    if scores.size == 0:
        return 1.0
    freedom = scores.shape[1] - 1
    ranks = stats.rankdata(scores, axis=1) - (freedom + 2) / 2
    if not ranks.any():
        return 1.0
    statistic = freedom * np.sum(ranks.sum(axis=0) ** 2) / np.sum(ranks**2)
    return float(stats.chi2.sf(statistic, freedom))


def _without_noise(values: ArrayLike) -> np.ndarray:
    """Scores that differ only by floating-point rounding become ties."""
    return np.round(np.asarray(values, dtype=float), 12)
