"""Possibilistic typicality, on a scale that held-out rows set."""

from dataclasses import dataclass

import numpy as np

from flexdoc_cli.clustering.equations import typicalities
from flexdoc_cli.topics.settings import TopicSettings

OUTLIER_THRESHOLD = 0.25

_SLOPE_SHRINKAGE = 5  # ridge regression's penalty: a few rows of like length give no slope
_TRUSTED_ROWS = 1000
_ONE_DEVIATION = 0.16  # the quantile of a normal distribution
_NO_LIKENESS = 1e-3


def typicality_idf(frequencies: np.ndarray, n_rows: float, settings: TopicSettings) -> np.ndarray:
    """For each term and then for an unknown word. A word of every row keeps some weight.

    Terms of two rows or fewer weigh the same, so it does not matter whether a row was counted.
    """
    idf = np.log((n_rows + 1) / np.append(frequencies, 0).clip(min=2)) + 0.3
    return (idf**settings.likeness_idf_power).astype(np.float32)


@dataclass(frozen=True)
class TypicalityScale:
    """At the shortest and the longest fitted length, in terms: the usual likeness, and the part
    of it that marks an outlier.

    The defaults are for a model with no documents to calibrate on, and flag only plain strays.
    """

    lengths: tuple[float, float] = (1, 1)
    usual: tuple[float, float] = (0.12, 0.12)
    outlier_part: tuple[float, float] = (0.2, 0.2)

    @classmethod
    def calibrate(
        cls, likeness: np.ndarray, lengths: np.ndarray, settings: TopicSettings
    ) -> "TypicalityScale":
        """From rows that were left out of their topics, by a location-scale regression on logs.

        A fixed share of them are outliers: more if they lie far off, and fewer if none does.
        """
        if not likeness.any():
            return cls()
        ends = np.quantile(lengths, [0.02, 0.98])
        x, x_ends = np.log(lengths.clip(*ends)), np.log(ends)
        y, is_known = np.log(likeness.clip(min=_NO_LIKENESS)), likeness > 0
        slope = _slope(x[is_known], y[is_known])
        intercept = np.median((y - slope * x)[is_known])
        shortfalls = intercept + slope * x - y
        below = is_known & (shortfalls > 0)
        spread_slope = _slope(x[below], np.log(shortfalls[below] + 0.1))
        cut = _outlier_cut(shortfalls / np.exp(spread_slope * x), settings)
        # In a small collection a handful of rows show how much short ones vary: shrink that.
        trust = min(np.sqrt(len(x) / _TRUSTED_ROWS), 1)
        shortest = trust * x_ends[0] + (1 - trust) * np.median(x)
        parts = np.exp(-cut * np.exp(spread_slope * np.array([shortest, x_ends[1]])))
        parts = parts.clip(settings.least_outlier_part, settings.most_outlier_part)
        usual = np.exp(intercept + slope * x_ends)
        return cls(*(tuple(pair.tolist()) for pair in (ends, usual, parts)))

    def __call__(self, likeness: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """Nogueira et al., Eq 8, with one over the likeness as the distance.

        Gamma is the usual distance, and the fuzzifier puts `outlier_part` at the threshold.
        """
        x, x_ends = np.log(lengths.clip(min=1)), np.log(self.lengths)
        # A random part of a text has a cosine in proportion to the root of its length.
        log_usual = np.interp(x, x_ends, np.log(self.usual)) + np.minimum(x - x_ends[0], 0) / 2
        log_part = np.interp(x, x_ends, np.log(self.outlier_part))
        fuzzifier = 1 - log_part / np.log(1 / OUTLIER_THRESHOLD - 1)
        with np.errstate(divide="ignore"):
            return typicalities(1 / likeness, np.exp(-log_usual), fuzzifier).astype(np.float32)


def _outlier_cut(shortfalls: np.ndarray, settings: TopicSettings) -> float:
    """A quantile. Strays among the rows would move that, so the spread of the rest bounds it."""
    share = settings.outlier_share
    leeway = 3 * np.sqrt(share * (1 - share) / len(shortfalls))  # standard errors of the share
    tails = np.clip([_ONE_DEVIATION, share, share + leeway], 0, 0.5)
    deviation, usual, nearest = np.quantile(shortfalls, 1 - tails)
    near, far = settings.near_deviations * deviation, settings.far_deviations * deviation
    return min(usual, max(near, nearest), far)


def _slope(x: np.ndarray, y: np.ndarray) -> float:
    centred = x - x.sum() / max(len(x), 1)
    return float(centred @ y / (centred @ centred + _SLOPE_SHRINKAGE))
