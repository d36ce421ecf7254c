"""The equations of Nogueira et al. (2015), on arrays of documents x clusters.

NumPy only, so that commands which merely place documents start quickly.
"""

import numpy as np


def dissimilarities(cosines: np.ndarray) -> np.ndarray:
    """Nogueira et al., Eq 2: one minus the cosine. What is only rounding becomes exactly 0."""
    distances = 1 - cosines
    distances[distances < max(1e-12, 8 * np.finfo(distances.dtype).eps)] = 0
    return distances


def prototype_weights(degrees: np.ndarray, fuzzifier: float) -> np.ndarray:
    """Nogueira et al., Eq 5: each document's weight in a prototype, its degree to the power m.

    Weights have a tiny floor, so that a cluster with no document still has a prototype.
    """
    weights = _power(degrees, fuzzifier)
    return np.maximum(weights, np.sqrt(np.finfo(weights.dtype).tiny), out=weights)


def fuzzy_memberships(distances: np.ndarray, fuzzifier: float) -> np.ndarray:
    """Nogueira et al., Eq 6: degrees that sum to 1 over a document's clusters.

    Ratios are taken to the nearest prototype, so no power overflows as m nears 1. A document
    at distance 0 belongs only to the prototypes that it lies on.
    """
    with np.errstate(invalid="ignore"):
        ratios = distances.min(axis=1, keepdims=True) / distances
    degrees = _power(np.fmin(ratios, 1, out=ratios), 1 / (fuzzifier - 1))  # fmin makes 0/0 a 1
    degrees /= degrees.sum(axis=1, keepdims=True)
    return degrees


def fuzzy_objective(distances: np.ndarray, degrees: np.ndarray, fuzzifier: float) -> float:
    """Nogueira et al., Eq 7."""
    return float((_power(degrees, fuzzifier) * distances).sum(dtype=np.float64))


def typicalities(
    distances: np.ndarray, gamma: np.ndarray, fuzzifier: float | np.ndarray
) -> np.ndarray:
    """Nogueira et al., Eq 8: 1 on a prototype, one half at its distance `gamma`, 0 far off."""
    odds = _power(distances / gamma, 1 / (fuzzifier - 1))
    odds += 1
    return np.reciprocal(odds, out=odds)


def cluster_gammas(distances: np.ndarray, memberships: np.ndarray, fuzzifier: float) -> np.ndarray:
    """Nogueira et al., Eq 9: each cluster's weighted mean distance.

    Eq 8 divides by it, so a cluster of copies gets a tiny positive value in place of 0.
    """
    weights = prototype_weights(memberships, fuzzifier)
    spread = (weights * distances).sum(axis=0, dtype=np.float64)
    return np.maximum(spread / weights.sum(axis=0, dtype=np.float64), 1e-9)


def possibilistic_penalty(degrees: np.ndarray, gamma: np.ndarray, fuzzifier: float) -> float:
    """Nogueira et al., Eq 10's second term; its first is Eq 7."""
    return float((_power(1 - degrees, fuzzifier).sum(axis=0) * gamma).sum())


def _power(base: np.ndarray, exponent: float | np.ndarray) -> np.ndarray:
    # NumPy vectorises log and exp on more processors than it does power.
    with np.errstate(divide="ignore", over="ignore", under="ignore"):
        logarithm = np.log(base)
        logarithm *= exponent
        return np.exp(logarithm, out=logarithm)
