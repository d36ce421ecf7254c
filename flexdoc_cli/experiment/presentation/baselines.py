"""Do the methods beat simpler ways of choosing as many terms?"""

from collections.abc import Iterable
from typing import NamedTuple

from flexdoc_cli.experiment.presentation.results import (
    LEVEL,
    Difference,
    Results,
    accuracy_difference,
)
from flexdoc_cli.experiment.presentation.wording import UNDEFINED, named, percent, points
from flexdoc_cli.report.tables import Table

CAPTION = (
    "The method's accuracy on the true classes in percent, as a mean over the classifiers and "
    "folds, and its lead in points over each baseline at the same number of terms. A star marks "
    f"p < {LEVEL} by the corrected resampled t-test. Chi-square and information gain read the "
    "training rows' classes, which descriptors never see."
)


class Contest(NamedTuple):
    """One method on one collection, and its lead over each baseline."""

    collection: str
    method: str
    accuracy: float
    leads: dict[str, Difference]


def contests(results: Results) -> list[Contest]:
    rivals, found = results.rows("baseline-folds"), []
    if rivals.empty:
        return []
    for (protocol, method), rows in rivals.groupby(["protocol", "method"], sort=False):
        own = results.rows("folds", protocol=protocol, method=method, target="class")
        leads = {
            selector: accuracy_difference(own, folds)
            for selector, folds in rows.groupby("selector", sort=False)
        }
        found.append(Contest(results.settings.name, method, own["accuracy"].mean(), leads))
    return found


def baseline_table(name: str, found: list[Contest]) -> Table:
    def lead(difference: Difference | None) -> str:
        return points(difference.mean) + "*" * (difference.p < LEVEL) if difference else UNDEFINED

    rivals = list(dict.fromkeys(rival for contest in found for rival in contest.leads))
    rows = [
        [
            *(contest.collection, named(contest.method), percent(contest.accuracy)),
            *(lead(contest.leads.get(rival)) for rival in rivals),
        ]
        for contest in found
    ]
    return Table(name, CAPTION, ["Collection", "Method", "Accuracy", *map(named, rivals)], rows)


def tally(leads: Iterable[Difference]) -> tuple[int, int, int]:
    """How many leads are significantly positive, significantly negative, and neither."""
    signs = [(lead.p < LEVEL) * (1 if lead.mean > 0 else -1) for lead in leads]
    return signs.count(1), signs.count(-1), signs.count(0)
