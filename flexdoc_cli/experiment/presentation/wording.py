"""Names and numbers as reports show them."""

from collections.abc import Iterable
from math import isnan, nan

NAMES = {
    "fcm": "FCM", "pcm": "PCM", "pfcm": "PFCM", "organizer": "Organizer",
    "all-terms": "All terms", "kmf-euclidean": "Euclidean KMF", "kmf-cosine": "Cosine KMF",
    "nb": "NB", "nb-multinomial": "NB-Multi", "j48": "J48", "ibk": "IBk", "smo": "SMO",
    "nc": "NC", "knn": "k-NN", "svm": "SVM",
    "chi2": "Chi-square", "information-gain": "Information gain",
    "document-frequency": "Document frequency", "random": "Random",
    "prototype": "Prototype", "c-tf-idf": "c-TF-IDF",
}  # fmt: skip
TARGETS = {"cluster": "own clusters", "class": "true classes"}
UNDEFINED = "-"


def named(name: str) -> str:
    """A method's, classifier's or baseline's name for people. A plugin keeps its own."""
    return NAMES.get(name, name)


def decimal(value: float, digits: int = 2) -> str:
    return UNDEFINED if isnan(value) else f"{round(value, digits) + 0:,.{digits}f}"


def amount(value: float) -> str:
    """A count, or a mean of counts."""
    return decimal(value, 0 if value >= 100 else 1).removesuffix(".0")


def percent(share: float, spread: float = nan) -> str:
    """A fraction in percent, without the sign."""
    shown = decimal(100 * share, 1)
    return shown if isnan(share + spread) else f"{shown} ± {decimal(100 * spread, 1)}"


def points(difference: float) -> str:
    """A difference of fractions in percentage points, signed."""
    return UNDEFINED if isnan(difference) else f"{round(100 * difference, 1) + 0:+.1f}"


def p_cell(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def p_value(p: float) -> str:
    return f"p {'' if p < 0.001 else '= '}{p_cell(p)}"


def listed(items: Iterable[str]) -> str:
    *first, last = list(items) or ["none"]
    return f"{', '.join(first)} and {last}" if first else last
