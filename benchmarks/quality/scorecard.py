"""What a section of the benchmark reports: measurements, and targets held against them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from benchmarks.tables import BenchmarkTable


@dataclass(frozen=True)
class Target:
    measure: str
    wanted: str
    flexdoc: str
    peers: str
    met: bool


@dataclass(frozen=True)
class Scorecard:
    tables: list[BenchmarkTable]
    targets: list[Target]


def at_least(
    measure: str, wanted: float, found: float, form: str = ".3f", peers: str = ""
) -> Target:
    return Target(measure, f"at least {wanted:{form}}", f"{found:{form}}", peers, found >= wanted)


def at_most(measure: str, wanted: float, found: float, form: str = ".3f") -> Target:
    return Target(measure, f"at most {wanted:{form}}", f"{found:{form}}", "", found <= wanted)


def above_all(measure: str, figures: Mapping[str, float], form: str = ".3f") -> Target:
    """That the figure of "flexdoc" is the highest."""
    ours = figures["flexdoc"]
    met = ours > figures[best_peer(figures)]
    return Target(measure, "above the others", f"{ours:{form}}", best_figure(figures, form), met)


def best_peer(figures: Mapping[str, float]) -> str:
    return max((name for name in figures if name != "flexdoc"), key=figures.__getitem__)


def best_figure(figures: Mapping[str, float], form: str = ".3f") -> str:
    best = best_peer(figures)
    return f"{figures[best]:{form}} ({best})"


def summary(scorecards: Sequence[Scorecard]) -> BenchmarkTable:
    """Every target, and whether it was met."""
    return BenchmarkTable(
        "Targets",
        ["Measure", "Target", "flexdoc", "Best of the others", "Met"],
        [
            [row.measure, row.wanted, row.flexdoc, row.peers, "yes" if row.met else "NO"]
            for section in scorecards
            for row in section.targets
        ],
    )
