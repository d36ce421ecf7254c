"""Whole commands, from the start of the process to its end."""

import csv
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks.speed.harness import Case, Measurement, Turn, python_command
from benchmarks.speed.inputs import texts_table
from flexdoc_cli.evaluation.scores import agreement

flexdoc = partial(python_command, "flexdoc_cli")


def _with_nmi(cost: Measurement, classes: list[str], table: Path) -> Measurement:
    with table.open(encoding="utf-8", newline="") as file:
        topics = [row["topic"] for row in csv.DictReader(file)]
    return cost._replace(score=agreement(classes, topics)["nmi"])


def _organize(name: str, folder: Path) -> Turn:
    table, classes = texts_table(name, folder)
    numbers = count()

    def turn() -> Measurement:
        out = folder / f"topics-{next(numbers)}"
        cost = flexdoc("organize", table, "--topics", len(set(classes)), "--out", out)
        return _with_nmi(cost, classes, out / "documents.csv")

    return turn


def _sib(name: str, folder: Path) -> Turn:
    table, classes = texts_table(name, folder)
    out = folder / "topics.csv"
    command = partial(python_command, "benchmarks.speed.sib_command", table, len(set(classes)), out)
    return lambda: _with_nmi(command(), classes, out)


def _help(folder: Path) -> Turn:
    return partial(flexdoc, "--help")


def _repeated_run(folder: Path) -> Turn:
    run = partial(flexdoc, "run", "reuters", "--out", folder / "results")
    run()
    return run


def _organized(folder: Path) -> Path:
    table, classes = texts_table("20newsgroups-all", folder)
    flexdoc("organize", table, "--topics", len(set(classes)), "--out", folder / "topics")
    return folder / "topics"


def _search(folder: Path) -> Turn:
    return partial(flexdoc, "search", _organized(folder), "space shuttle launch")


def _assign(folder: Path) -> Turn:
    document = folder / "new.txt"
    document.write_text("The shuttle's launch was put off until the weather clears.", "utf-8")
    return partial(flexdoc, "assign", _organized(folder), document, "--out", folder / "assigned")


CASES = [
    *(
        Case(
            f"organize-{size}",
            f"`organize`, the whole command, {title}",
            partial(_organize, name),
            partial(_sib, name),
            "CountVectorizer and sIB",
            target,
            "NMI",
            least_nmi,
            rounds=2,
            warm_peer=False,
        )
        for size, name, title, target, least_nmi in [
            ("large", "20newsgroups-all", "20 Newsgroups", 2, 0.70),
            ("small", "20newsgroups", "2,000 science articles", None, None),
        ]
    ),
    Case("latency-help", "`flexdoc --help`", _help, target=0.2),
    Case("latency-run", "A repeated `run reuters`", _repeated_run, target=1),
    Case("latency-search", "`search`, 20 Newsgroups", _search, target=1),
    Case("latency-assign", "`assign` of one document, 20 Newsgroups", _assign, target=1.5),
]
