"""The one rule by which every claim is judged."""

from collections.abc import Sequence
from dataclasses import dataclass

from flexdoc_cli.experiment.presentation.results import LEVEL, Difference

HOLDS, FAILS, UNDECIDED = "holds", "does not hold", "cannot be decided"
RULE = (
    "A claim is split into the comparisons that it predicts. Within a collection each is tested "
    "by the corrected resampled t-test; across collections, by Wilcoxon's signed-rank test or, "
    "for a trend, Kendall's tau. The claim holds if every comparison goes the predicted way at "
    f"p < {LEVEL}. It does not hold if any goes the opposite way at p < {LEVEL} divided by the "
    "number of comparisons. Otherwise it cannot be decided."
)


@dataclass(frozen=True)
class Comparison:
    """A difference that a claim says is positive."""

    protocol: str
    collection: str
    what: str
    difference: Difference
    unit: str = "points"


@dataclass(frozen=True)
class Claim:
    """`remark` adds evidence that takes no part in the verdict."""

    statement: str
    comparisons: Sequence[Comparison]
    remark: str = ""


def outcomes(comparisons: Sequence[Comparison]) -> list[str]:
    """For each comparison: "for", "against" or "open"."""

    def outcome(difference: Difference) -> str:
        if difference.mean > 0 and difference.p < LEVEL:
            return "for"
        if difference.mean < 0 and difference.p < LEVEL / len(comparisons):
            return "against"
        return "open"

    return [outcome(comparison.difference) for comparison in comparisons]


def verdict(comparisons: Sequence[Comparison]) -> str:
    found = set(outcomes(comparisons))
    if "against" in found:
        return FAILS
    return HOLDS if found == {"for"} else UNDECIDED
