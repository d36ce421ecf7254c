"""Measure the cases and print a Markdown table."""

import argparse
import sys
from pathlib import Path

from benchmarks.speed import classifiers, clustering, command_line, text
from benchmarks.speed.harness import run_case
from benchmarks.speed.machine import describe_machine
from benchmarks.speed.table import HEADER, row
from benchmarks.tables import BenchmarkTable, write_markdown

CASES = [*text.CASES, *clustering.CASES, *classifiers.CASES, *command_line.CASES]

METHOD = (
    "Times are wall times: medians of turns that flexdoc and the peer take alternately, each in "
    "its own process and free to use every core. Memory is that process's peak, with the "
    'interpreter and the input. "First run" is what flexdoc\'s first turn adds, with nothing '
    "compiled yet.\n"
)


def main() -> None:
    names = [case.name for case in CASES]
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.speed", description=__doc__, epilog="cases: " + ", ".join(names)
    )
    parser.add_argument("prefixes", nargs="*", metavar="CASE", help="a name, or its beginning")
    parser.add_argument("--markdown", type=Path, metavar="PAGE", help="put the table in this page")
    options = parser.parse_args()
    for prefix in options.prefixes:
        if not any(name.startswith(prefix) for name in names):
            parser.error(f"no case starts with {prefix!r}; see --help")

    rows = []
    for case in CASES:
        if case.name.startswith(tuple(options.prefixes or [""])):
            rows.append(row(case, run_case(case)))
            print(" | ".join(rows[-1]), file=sys.stderr)
    blocks = [
        BenchmarkTable("Beside the peers", HEADER, rows).markdown(),
        METHOD,
        describe_machine(),
    ]
    print("\n".join(blocks))
    if options.markdown:
        write_markdown(options.markdown, "speed", blocks)


if __name__ == "__main__":
    main()
