"""Possibilistic typicality, on a scale that held-out rows set."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from flexdoc_cli.clustering.equations import typicalities
from flexdoc_cli.text.weighting import document_frequency
from flexdoc_cli.topics.settings import TopicSettings

OUTLIER_THRESHOLD = 0.25

_SLOPE_SHRINKAGE = 5  # ridge regression's penalty: a few rows of like length give no slope
_ONE_DEVIATION = 0.16  # the quantile of a normal distribution


def typicality_idf(counts: sparse.csr_matrix) -> np.ndarray:
    """For each term and then for an unknown word. A word of every row keeps some weight.

    Terms of two rows or fewer weigh the same, so it does not matter whether a row was counted.
    """
    return idf_of_frequencies(document_frequency(counts), counts.shape[0])


def idf_of_frequencies(frequencies: np.ndarray, n_rows: float) -> np.ndarray:
    return (np.log((n_rows + 1) / np.append(frequencies, 0).clip(min=2)) + 0.3).astype(np.float32)


@dataclass(frozen=True)
class TypicalityScale:
    """The likeness that is usual at each length in terms, and the part of it that marks an outlier.

    The defaults are for a model with no documents to calibrate on, and flag only plain strays.
    """

    usual: float = 0.15  # at the shortest length
    slope: float = 0.0  # of log likeness on log length
    shortest: float = 1.0
    longest: float = 1.0
    outlier_part: float = 0.25

    @classmethod
    def calibrate(
        cls, likeness: np.ndarray, lengths: np.ndarray, settings: TopicSettings
    ) -> "TypicalityScale":
        """From rows that were left out of their topics. Quantiles keep strays from having a say."""
        known = likeness > 0
        if not known.any():
            return cls()
        shortest, longest = np.quantile(lengths[known], [0.02, 0.98]).tolist()
        x, y = np.log(lengths[known].clip(shortest, longest) / shortest), np.log(likeness[known])
        centred = x - x.mean()
        slope = centred @ y.clip(min=np.quantile(y, 0.05)) / (centred @ centred + _SLOPE_SHRINKAGE)
        low, median = np.quantile(y - slope * x, [_ONE_DEVIATION, 0.5])
        part = np.exp(settings.outlier_deviations * (low - median))
        part = part.clip(settings.least_outlier_part, settings.most_outlier_part)
        return cls(float(np.exp(median)), float(slope), shortest, longest, float(part))

    def __call__(self, likeness: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """Nogueira et al., Eq 8, with one over the likeness as the distance.

        Gamma is the usual distance, and the fuzzifier puts `outlier_part` at the threshold.
        """
        within = lengths.clip(self.shortest, self.longest)
        # A random part of a text has a cosine in proportion to the root of its length.
        usual = self.usual * (within / self.shortest) ** self.slope
        usual *= np.sqrt(np.minimum(lengths.clip(min=1) / self.shortest, 1))
        fuzzifier = 1 + np.log(1 / self.outlier_part) / np.log(1 / OUTLIER_THRESHOLD - 1)
        with np.errstate(divide="ignore"):
            return typicalities(1 / likeness, 1 / usual, float(fuzzifier)).astype(np.float32)
