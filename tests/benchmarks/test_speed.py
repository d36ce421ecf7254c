"""The speed benchmark's turns and verdicts, on made-up measurements."""

import os
from functools import partial

import pytest

from benchmarks.speed.harness import Case, Measurement, Result, run_case
from benchmarks.speed.table import HEADER, row


def scripted(name, seconds, log, folder):
    turns = iter(seconds)

    def turn():
        with log.open("a") as file:
            print(name, os.getpid(), os.environ["NUMBA_CACHE_DIR"], file=file)
        return Measurement(next(turns))

    return turn


def test_sides_alternate_in_their_own_processes_and_the_warm_up_is_left_out(tmp_path):
    log = tmp_path / "log"
    ours = partial(scripted, "ours", [99, 1, 2, 6], log)
    peer = partial(scripted, "peer", [99, 5, 4, 9], log)
    result = run_case(Case("name", "work", ours, peer, rounds=3))
    assert (result.ours.seconds, result.peer.seconds) == (2, 5)
    assert result.ours.peak_bytes > 2**20
    names, processes, _ = zip(*map(str.split, log.read_text().splitlines()), strict=True)
    assert names == ("ours", "peer") * 4
    assert len({*processes, str(os.getpid())}) == 3


@pytest.mark.parametrize(
    ("terms", "peer", "verdict"),
    [
        ({"target": 2}, Measurement(2, 1), "met"),
        ({"target": 2}, Measurement(1.9, 1), "**missed**"),
        ({}, Measurement(1.9, 1), ""),
        ({"target": 2, "score_name": "NMI"}, Measurement(9, 1, 0.5), "met"),
        ({"target": 2, "score_name": "NMI"}, Measurement(9, 1, 0.6), "**missed**"),
        (
            {"target": 2, "score_name": "NMI", "least_score": 0.7},
            Measurement(9, 1, 0),
            "**missed**",
        ),
        ({"target": 1.5}, None, "met"),
        ({"target": 0.2}, None, "**missed**"),
    ],
)
def test_verdicts(terms, peer, verdict):
    case = Case("name", "work", scripted, peer and scripted, **terms)
    cells = row(case, Result(Measurement(1, 1, 0.5), peer, 0))
    assert cells[HEADER.index("Met")] == verdict
