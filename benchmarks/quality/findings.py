"""What a section of the benchmark reports: a table of measurements, and targets held against it."""

from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.tables import Table


@dataclass(frozen=True)
class Target:
    measure: str
    wanted: str
    flexdoc: str
    peers: str
    met: bool


@dataclass(frozen=True)
class Findings:
    table: Table
    targets: list[Target]


def summary(findings: Sequence[Findings]) -> Table:
    """Every target, and whether it was met."""
    return Table(
        "Targets",
        ["Measure", "Target", "flexdoc", "Peers", "Met"],
        [
            [row.measure, row.wanted, row.flexdoc, row.peers, "yes" if row.met else "NO"]
            for section in findings
            for row in section.targets
        ],
    )
