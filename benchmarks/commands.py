"""Run a command, and measure its wall time and peak memory."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import psutil

SAMPLE_SECONDS = 0.2
_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def measure_command(arguments: Sequence[object]) -> Cost:
    """The cost of a command that must succeed. Memory counts its worker processes too."""
    words = [str(argument) for argument in arguments]
    # Linux counts a parent's peak as its child's, so a small process of our own is the parent.
    launch = [sys.executable, "-P", __file__, *words]
    done = subprocess.run(launch, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(words)} failed:\n{done.stderr}")
    return Cost(*json.loads(done.stdout))


def _run(words: list[str]) -> Cost:
    totals = [0]

    def sample(root: psutil.Process) -> None:
        while True:
            time.sleep(SAMPLE_SECONDS)
            with suppress(psutil.NoSuchProcess):
                family = [root, *root.children(recursive=True)]
                totals.append(sum(member.memory_info().rss for member in family))

    start = time.perf_counter()
    process = psutil.Popen(words, stdout=subprocess.DEVNULL)
    threading.Thread(target=sample, args=[process], daemon=True).start()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"exit status {os.waitstatus_to_exitcode(status)}")
    # The kernel's figure catches a short peak between samples, but covers one process only.
    return Cost(seconds, max(*totals, usage.ru_maxrss * _MAXRSS_BYTES))


if __name__ == "__main__":
    print(json.dumps(_run(sys.argv[1:])))
