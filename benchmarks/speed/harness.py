"""Time flexdoc and a peer in turns, each in a process of its own."""

import os
import resource
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from benchmarks.commands import measure_command

Value = TypeVar("Value")

# Long enough for the other side's idle BLAS and OpenMP threads to stop spinning.
_SETTLE_SECONDS = 0.2
_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class Measurement(NamedTuple):
    """One turn. Without `peak_bytes`, the peak of the side's own process is taken."""

    seconds: float
    peak_bytes: int | None = None
    score: float | None = None


# Called once, untimed, with an empty folder; what it returns is called for each turn.
# It must be a module's function, or a `partial` of one, to reach its process.
Turn = Callable[[], Measurement]
Side = Callable[[Path], Turn]


@dataclass(frozen=True)
class Case:
    """One row of the table. `target` is a speed-up over the peer or, with no peer, seconds.

    With a `score_name`, flexdoc's score must also reach `least_score`, or else the peer's.
    A peer that is a fresh process in every turn needs no warm-up.
    """

    name: str
    work: str
    ours: Side
    peer: Side | None = None
    peer_name: str = ""
    target: float | None = None
    score_name: str = ""
    least_score: float | None = None
    rounds: int = 5
    warm_peer: bool = True


class Result(NamedTuple):
    """Medians over the rounds, and what flexdoc's first turn took beyond a later one."""

    ours: Measurement
    peer: Measurement | None
    first_run_extra: float


def timed(function: Callable[[], Value]) -> tuple[float, Value]:
    """The wall time of a call, and what it returned."""
    start = time.perf_counter()
    value = function()
    return time.perf_counter() - start, value


def python_command(*arguments: object) -> Measurement:
    """The cost of `python -m` with these arguments."""
    return Measurement(*measure_command([sys.executable, "-m", *arguments]))


def run_case(case: Case) -> Result:
    """Measure a case, starting with nothing compiled."""
    sides = [case.ours, case.peer] if case.peer else [case.ours]
    with ExitStack() as stack:
        root = Path(stack.enter_context(TemporaryDirectory(prefix="flexdoc-bench-")))
        workers = [stack.enter_context(_worker(root / "compiled")) for _ in sides]

        def turn(number: int) -> tuple[float, Measurement]:
            time.sleep(_SETTLE_SECONDS)
            return workers[number].submit(_take_turn, sides[number], root / str(number)).result()

        first, _ = turn(0)
        if case.peer and case.warm_peer:
            turn(1)
        rounds = [[turn(number) for number in range(len(sides))] for _ in range(case.rounds)]
    ours, *peer = (_median([found for _, found in turns]) for turns in zip(*rounds, strict=True))
    later = median(turns[0][0] for turns in rounds)
    return Result(ours, peer[0] if peer else None, max(first - later, 0))


def _worker(compiled: Path) -> ProcessPoolExecutor:
    # Forked from a bare server, as Linux would count this process's peak as a child's own.
    context = get_context("forkserver")
    context.set_forkserver_preload([])
    return ProcessPoolExecutor(1, context, _compile_into, (compiled,))


def _compile_into(folder: Path) -> None:
    os.environ["NUMBA_CACHE_DIR"] = str(folder)


_prepared: list[Turn] = []


def _take_turn(side: Side, folder: Path) -> tuple[float, Measurement]:
    if not _prepared:
        folder.mkdir()
        _prepared.append(side(folder))
    whole, found = timed(_prepared[0])
    own_peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _MAXRSS_BYTES
    return whole, found._replace(peak_bytes=found.peak_bytes or own_peak)


def _median(turns: Sequence[Measurement]) -> Measurement:
    peak = max(turn.peak_bytes or 0 for turn in turns)
    return Measurement(median(turn.seconds for turn in turns), peak, turns[-1].score)
